"""The forms of an event's admin pages."""

from itertools import permutations
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club.event_list import Events
from ladder.club.events import TIE_BREAKS, Event, EventKind
from ladder.club.games import Games
from ladder.club.rounds import Rounds
from ladder.loading import rosters
from ladder.web.fields import PLAYER_GONE, NameField, PlayerSelect
from ladder.web.game_choice import GameChoice
from ladder.web.idempotency import SubmissionField
from ratings.events import SWISS_TIE_BREAKS
from ratings.results import Entrant

MOST_ENTRANTS = 200
MOST_ROUNDS = 30


class FormatForm(forms.Form):
    kind = forms.ChoiceField(label=_("Kind"), choices=EventKind.choices, initial=EventKind.SWISS)
    rounds = forms.IntegerField(
        label=_("Number of rounds"), required=False, min_value=1, max_value=MOST_ROUNDS
    )


class NewEventForm(FormatForm, GameChoice):
    submission = SubmissionField()
    name = NameField(label=_("Name"))
    entrants = forms.TypedMultipleChoiceField(
        label=_("Who plays in it"),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": PLAYER_GONE},
    )

    def __init__(self, data: QueryDict | None, game: str) -> None:
        games = Games()
        super().__init__(data, initial={"game": games.called(game) or games.home})
        self.offer_games(games)
        self.active = rosters.active()
        self.fields["entrants"].choices = [(player.id, "") for player in self.active]  # type: ignore[attr-defined]

    @property
    def players(self) -> list[tuple[Entrant, bool]]:
        ticked = set(self["entrants"].value() or ())
        return [(player, str(player.id) in ticked) for player in self.active]

    def clean_entrants(self) -> list[int]:
        entrants = list(dict.fromkeys(self.cleaned_data["entrants"]))
        if not 2 <= len(entrants) <= MOST_ENTRANTS:
            message = gettext("Tick from 2 to %(most)s players. Others can enter later.")
            raise forms.ValidationError(message % {"most": MOST_ENTRANTS})
        return entrants

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        self.clean_game_choice()
        if data.get("kind") != EventKind.SWISS:
            data["rounds"] = None
        elif not (data.get("rounds") or self.has_error("rounds")):
            self.add_error("rounds", gettext("Say how many rounds the Swiss has."))
        if data.get("name") and (other := Events().called(data["name"], data.get("game", ""))):
            message = gettext("There is an event called %(name)s already. Add a year, say.")
            self.add_error("name", message % {"name": other.name})
        return data

    def event(self) -> Event:
        names = ("name", "game", "kind", "rounds", "entrants")
        return Event(**{name: self.cleaned_data[name] for name in names})


class RulesForm(FormatForm):
    tie_breaks = forms.ChoiceField(
        label=_("Tie-breaks, after the games between the tied"),
        choices=lambda: [
            (" ".join(order), ", ".join(str(TIE_BREAKS[name][0]) for name in order))
            for order in permutations(SWISS_TIE_BREAKS)
        ],
    )

    def __init__(self, data: QueryDict | None, rounds: Rounds, kind: str) -> None:
        self.last, event = rounds.last, rounds.event
        order = " ".join(event.tie_breaks or SWISS_TIE_BREAKS)
        super().__init__(data, initial={"kind": kind, "rounds": event.rounds, "tie_breaks": order})

    def clean_rounds(self) -> int | None:
        rounds: int | None = self.cleaned_data["rounds"]
        if rounds and rounds < self.last:
            message = gettext("Round %(round)s has been paired already.")
            raise forms.ValidationError(message % {"round": self.last})
        return rounds

    def clean_tie_breaks(self) -> list[str]:
        order = self.cleaned_data["tie_breaks"].split()
        return [] if order == [*SWISS_TIE_BREAKS] else list(order)


def _player_field(label: str, players: list[Entrant]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", gettext("Choose")), *((player.id, player.name) for player in players)],
        widget=PlayerSelect,
        coerce=int,
        error_messages={"required": gettext("Choose a player."), "invalid_choice": PLAYER_GONE},
    )


def _round_field(numbers: range, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Round"),
        choices=[(number, number) for number in numbers],
        coerce=int,
        initial=initial,
    )


def playing_in(rounds: Rounds) -> list[Entrant]:
    playing = set(rounds.playing)
    return [player for player in rosters.active() if player.id in playing]


class EntrantForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds) -> None:
        super().__init__(data, prefix="enter")
        entered = {*rounds.entrants} - {*rounds.event.withdrawn}
        self.others = [player for player in rosters.active() if player.id not in entered]
        self.fields["player"] = _player_field(gettext("Enter a player"), self.others)


class WithdrawalForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds) -> None:
        super().__init__(data, prefix="withdraw")
        self.fields["player"] = _player_field(gettext("Withdraw a player"), playing_in(rounds))


class ByeForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds) -> None:
        super().__init__(data, prefix="bye")
        last = rounds.event.rounds or rounds.next + 2
        self.fields["player"] = _player_field(gettext("Player"), playing_in(rounds))
        self.fields["round"] = _round_field(range(1, last + 1), min(rounds.next, last))
        self.fields["points"] = forms.TypedChoiceField(
            label=_("Points"), choices=[("0.5", "½"), ("1", "1"), ("0", "0")], coerce=float
        )


class GameByHandForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds, *, has_colours: bool) -> None:
        super().__init__(data, prefix="hand")
        labels = (
            (gettext("White"), gettext("Black"))
            if has_colours
            else (gettext("Player"), gettext("Opponent"))
        )
        for name, label in zip("ab", labels, strict=True):
            self.fields[name] = _player_field(label, playing_in(rounds))
        is_full = rounds.event.kind == EventKind.SWISS and rounds.last == rounds.event.rounds
        numbers = range(max(rounds.last, 1), rounds.next + (not is_full))
        has_room = len(rounds.without_a_game(numbers[0])) > 1
        self.fields["round"] = _round_field(numbers, numbers[0] if has_room else numbers[-1])
