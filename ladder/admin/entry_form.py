"""The form that records a result: tap the winner, tap the loser, save. It saves what it shows."""

from datetime import date
from itertools import chain, count
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.admin.choices import Choices
from ladder.club.games import Games
from ladder.loading import rosters
from ladder.models import Match, Player
from ladder.models.field_groups import DETAILS, RARE_DETAILS
from ladder.models.match import DRAWN_WALKOVER
from ladder.models.records import Result
from ladder.recording import places, sides
from ladder.recording.entries import A_NIGHT
from ladder.text.dates import written
from ladder.text.names import name_key
from ladder.web.fields import PLAYER_GONE, NameField, ScoreStandsField, check_score
from ladder.web.fixture_choice import FixtureChoice
from ladder.web.game_choice import GameWithSportFields
from ladder.web.idempotency import SubmissionField
from ladder.web.typed_names import TypedNames
from ratings.results import Entrant

SIDES = {"winner": _("Winner"), "loser": _("Loser")}
_MATCH_FIELDS = ("score", "walkover", *DETAILS)


class SideColumn(NamedTuple):
    """One side's fields, and the players to tap, each with whether they are ticked."""

    field: forms.BoundField
    name: forms.BoundField
    partner: forms.BoundField
    players: list[tuple[Entrant, bool]]


def _seconds_now() -> int:
    return int(timezone.now().timestamp())


class EntryForm(GameWithSportFields, FixtureChoice):
    submission = SubmissionField()
    opened_at = forms.IntegerField(required=False, initial=_seconds_now, widget=forms.HiddenInput)
    day = forms.DateField(label=_("Date"), required=False, validators=[clock.validate_day])
    draw = forms.BooleanField(label=_("Draw"), required=False)
    casual = forms.BooleanField(label=_("Casual"), required=False)
    doubles = forms.BooleanField(label=_("Doubles"), required=False)
    score_stands = ScoreStandsField()

    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        kept: Choices,
        board_sizes: dict[str, int],
        may_add_players: bool,
        new_game: str = "",
    ) -> None:
        if data and "meant_day" in data:
            data = data.copy()
            data["day"], data["opened_at"] = str(data["meant_day"]), str(_seconds_now())
        day = (kept.day or clock.today()).isoformat()
        super().__init__(data, initial=kept._asdict() | {"day": day})
        self.typed_names = TypedNames(self, may_add=may_add_players)
        games = Games()
        game = kept.game
        if games.meant_by(new_game) not in games.names:
            self.initial["new_game"] = new_game
        self.offer_games(games)
        for name, option in self.fields["game"].widget.option_data.items():
            option["data-boards-query"] = self._boards_query_for(name)
        self.offer_sport_fields(board_sizes | ({game: kept.board_size} if kept.board_size else {}))
        self.initial["doubles"] = self.opens_on_doubles(game)
        self.everyone = list(rosters.roster().values())
        self.active = [player for player in self.everyone if not player.retired]
        # The day that the form shows, if it was left open so long that today may be meant.
        self.doubtful_day: date | None = None
        self._add_details()
        self._add_sides()

    def _add_details(self) -> None:
        self.add_match_fields(_MATCH_FIELDS)
        for field in Match._meta.fields:
            if field.name in _MATCH_FIELDS and not field.choices:
                checks = self.fields[field.name].validators
                checks += [check for check in field.validators if check not in checks]
        self.fields["score"].help_text = _("Winner first: 11-7 9-11 11-4.")
        self.fields["handicap"].label = _("Stones")
        self.fields["white"].help_text = ""
        self.fields["white"].widget.choices = [
            ("", _("Not recorded")),
            ("a", _("The winner")),
            ("b", _("The loser")),
        ]

    def _add_sides(self) -> None:
        choices = [(player.id, player.name) for player in self.everyone]
        for side, label in SIDES.items():
            self.fields[side] = forms.TypedMultipleChoiceField(
                label=label,
                choices=choices,
                coerce=int,
                required=False,
                error_messages={"invalid_choice": PLAYER_GONE},
            )
            for name in (f"{side}_name", f"{side}_partner"):
                self.fields[name] = NameField(label=label, required=False)

    @property
    def columns(self) -> list[SideColumn]:
        ticked = {side: set(map(str, self[side].value() or ())) for side in SIDES}
        offered = sides.offered(self.active)
        wanted = set.union(*ticked.values())
        offered += [
            player for player in self.active if str(player.id) in wanted and player not in offered
        ]
        return [
            SideColumn(
                self[side],
                self[f"{side}_name"],
                self[f"{side}_partner"],
                [(player, str(player.id) in ticked[side]) for player in offered],
            )
            for side in SIDES
        ]

    def _boards_query_for(self, game: str) -> str:
        games = self.games.names
        return f"?{urlencode({'game': game})}" if len(games) > 1 and game in games else ""

    @property
    def boards_query(self) -> str:
        """What makes a link to the boards open the chosen game."""
        return self._boards_query_for(self["game"].value())

    @property
    def shows_another_day(self) -> bool:
        return str(self["day"].value()) != clock.today().isoformat()

    @property
    def rare_details(self) -> list[forms.BoundField]:
        return [self[name] for name in RARE_DETAILS]

    @property
    def has_rare_details(self) -> bool:
        return any(field.value() for field in self.rare_details)

    @property
    def has_details(self) -> bool:
        # A club's first game is asked for at the top, and not under More.
        names = ["score", "walkover", *(["new_game"] if self.has_games else [])]
        return self.has_rare_details or any(self[name].value() for name in names)

    def is_valid(self) -> bool:
        return super().is_valid() and not self.typed_names.unanswered

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        self._check_day()
        self.clean_game_choice()
        check_score(self, 0.5 if data["draw"] else 1.0)
        if data["walkover"] and data["draw"]:
            self.add_error("walkover", DRAWN_WALKOVER)
        if not any(self.has_error(name) for name in self.fields if name.startswith(tuple(SIDES))):
            data["sides"] = winners, losers = [self._side(side) for side in SIDES]
            if not any(map(self.has_error, SIDES)):
                self._check_sides(winners, losers)
            if not self.errors:
                result = self.with_fixture(self._result(data["game"], data["day"]))
                data["event"], data["round"] = result.event, result.round
        return data

    def _check_day(self) -> None:
        day, opened_at = self.cleaned_data.get("day"), self.cleaned_data.get("opened_at")
        stale = opened_at and _seconds_now() - opened_at > A_NIGHT.total_seconds()
        if stale and day and day != clock.today():
            self.doubtful_day = day
            message = gettext(
                "This form has been open for a long time. Is %(day)s meant, or today?"
            )
            self.add_error("day", message % {"day": written(day, "weekday")})

    def _side(self, side: str) -> list[Player]:
        chosen = list(Player.objects.filter(id__in=self.cleaned_data[side]))
        for player in chosen:
            if player.retired:
                self.add_error(side, sides.has_retired(player))
        typed = (self.cleaned_data[f"{side}_name"], self.cleaned_data[f"{side}_partner"])
        for name in filter(name_key, typed):
            try:
                chosen.append(self.typed_names.player(name, ask_if_unlike_anyone=True))
            except forms.ValidationError as error:
                self.add_error(side, error)
        return list({name_key(player.name): player for player in chosen}.values())

    def _check_sides(self, winners: list[Player], losers: list[Player]) -> None:
        size = 2 if self.cleaned_data["doubles"] or len(winners) == len(losers) == 2 else 1
        wanted = gettext("Choose two players.") if size == 2 else gettext("Choose one player.")
        for side, players in zip(SIDES, (winners, losers), strict=True):
            if len(players) != size:
                self.add_error(side, wanted)
        if {name_key(player.name) for player in winners} & {
            name_key(player.name) for player in losers
        }:
            self.add_error("loser", gettext("The same player is on both sides."))

    def choices(self) -> Choices:
        """Return what should stay for the next entry, whether or not this one is valid."""
        self.is_valid()
        data = self.cleaned_data
        return Choices(
            None if data.get("day") == clock.today() else data.get("day"),
            "" if self.has_error("new_game") else data.get("game", ""),
            data.get("board_size"),
        )

    @property
    def newcomers(self) -> list[Player]:
        return [player for player in chain(*self.cleaned_data["sides"]) if not player.pk]

    def result(self) -> Result:
        """Return the result to save. Call it after the newcomers are saved."""
        choices = self.choices()
        return places.last_in_its_day(self._result(choices.game, choices.day))

    def _result(self, game: str, day: date | None) -> Result:
        data, stand_ins = self.cleaned_data, count(-1, -1)
        # Until a newcomer is saved, a number that is nobody's stands for them.
        winners, losers = (
            [player.pk or next(stand_ins) for player in side] for side in data["sides"]
        )
        return Result.between(
            winners,
            losers,
            places.moment_on(day or clock.today()),
            0.5 if data["draw"] else 1.0,
            game=game,
            ranked=not data["casual"],
            **{name: data[name] for name in (*_MATCH_FIELDS, "event", "round") if name in data},
        )
