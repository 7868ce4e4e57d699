"""Offering a result as the fixture that its two players still have to play."""

from typing import NamedTuple

from django import forms
from django.utils.translation import gettext as _

from ladder.club import cycles, progress
from ladder.club.events import Event, Fixture
from ladder.models.records import Result
from ladder.recording import arranged
from ladder.web.idempotency import values_sent


class FixtureTick(NamedTuple):
    event: Event
    fixture: Fixture
    key: str
    # The players who must be chosen for it to be shown.
    players: str
    is_shown: bool
    is_ticked: bool


def key_of(event: Event, fixture: Fixture) -> str:
    return f"{event.id} {fixture.key}"


class FixtureChoice(forms.Form):
    """Its page has a tick for each open fixture, and fixtures.js shows the chosen players'.

    A tick that was in sight also sends `offered`. Any other is shown before the result is saved.
    """

    # The player who is in every result of this form, if one is.
    reporter = 0
    _due: dict[str, tuple[Event, Fixture]] = {}

    @property
    def fixture_ticks(self) -> list[FixtureTick]:
        offered, ticked = values_sent(self, "offered"), values_sent(self, "fixture")
        ticks, is_one_ticked = [], not self._due.keys().isdisjoint(ticked)
        games = {key_of(*game): game for game in progress.open_fixtures()} | self._due
        for key, (event, fixture) in games.items():
            if not self.reporter or self.reporter in fixture.players:
                players = " ".join(map(str, fixture.players - {self.reporter}))
                is_shown = key in self._due or (key in offered and not self._due)
                is_ticked = key in ticked or (key not in offered and not is_one_ticked)
                ticks.append(FixtureTick(event, fixture, key, players, is_shown, is_ticked))
        return ticks

    def with_fixture(self, result: Result) -> Result:
        """Return the result in the event and round that are ticked, or else ask."""
        due = {key_of(*game): game for game in arranged.open_fixtures(result)}
        offered, sent = values_sent(self, "offered"), values_sent(self, "fixture")
        # The page may be from before the next cycle was published.
        ended = cycles.replaced() if not due.keys() >= {*sent} else []
        late = {key_of(*game): game for game in arranged.late_fixtures(result, ended)}
        late = {key: late[key] for key in sent if key in late and key not in due}
        self._due = due = late | due
        is_unseen = not due.keys() <= {*offered}
        ticked = [due[key] for key in sent if key in due]
        arranged_now = {
            key_of(one.event, game) for one in progress.running() for game in one.arranged
        }
        if not arranged_now.union(due).issuperset(sent):
            self.add_error(
                None,
                _("That game is no longer in its event. Save again to count it outside it."),
            )
        elif len(ticked) > 1:
            self.add_error(None, _("One game can’t count twice. Leave only one event ticked."))
        elif ticked and not (late and is_unseen):
            ((event, fixture),) = ticked
            return result._replace(event=event.name, round=fixture.round or None)
        elif result.ranked and is_unseen:
            if (seated := arranged.in_its_boards_event(result)).event:
                return seated
            self.add_error(
                None,
                _("These two have a game to play in an event. Check the tick, and save again."),
            )
        return result
