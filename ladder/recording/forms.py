"""The form that records a result: tap the winner, tap the loser, save."""

from datetime import date
from difflib import get_close_matches
from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.models import SEATS, GameNames, Match, Player, players_by_key
from ladder.names import MAX_NAME, name_key, tidy
from ladder.recording import results
from ladder.recording.submissions import SubmissionField, repeated
from ladder.records import Result

SIDES = ("winner", "loser")
DETAILS = ("score", "variant", "board_size", "handicap", "moves", "timeout")
# So many fit a small phone with no scrolling. As many again follow below them.
IN_SIGHT = 8


class EntryForm(forms.Form):
    submission = SubmissionField()
    game = forms.CharField(label=_("Game"), required=False, max_length=MAX_NAME)
    new_game = forms.CharField(label=_("Another game"), required=False, max_length=MAX_NAME)
    day = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    # A form left open past midnight still means "today" by the date that it was drawn with.
    drawn_on = forms.DateField(required=False, initial=clock.today, widget=forms.HiddenInput)
    draw = forms.BooleanField(label=_("Draw"), required=False)
    casual = forms.BooleanField(label=_("Casual"), required=False)
    doubles = forms.BooleanField(label=_("Doubles"), required=False)
    rematch = forms.BooleanField(required=False)

    def __init__(self, *args: Any, may_add_players: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.may_add_players = may_add_players
        self.games = GameNames()
        self.active = list(Player.objects.filter(retired=False))
        self.unknown: list[str] = []
        self.fields |= forms.fields_for_model(Match, DETAILS)
        for field in Match._meta.fields:
            if field.name in DETAILS and not field.choices:
                self.fields[field.name].validators = list(field.validators)
        self.fields["score"].help_text = _("Winner first: 11-7 9-11 11-4.")
        for side in SIDES:
            choices = [(player.pk, player.name) for player in self.active]
            self.fields[side] = forms.TypedMultipleChoiceField(
                choices=choices, coerce=int, required=False
            )
            for name in (f"{side}_name", f"{side}_partner"):
                self.fields[name] = forms.CharField(required=False, max_length=MAX_NAME)

    @property
    def columns(self) -> list[dict[str, Any]]:
        """For each side, its fields and the recent players to tap."""
        ticked = {side: set(map(str, self[side].value() or ())) for side in SIDES}
        offered = _recent(self.active)
        wanted = set.union(*ticked.values())
        offered += [one for one in self.active if str(one.pk) in wanted and one not in offered]
        return [
            {
                "field": self[side],
                "label": label,
                "name": self[f"{side}_name"],
                "partner": self[f"{side}_partner"],
                "players": [(player, str(player.pk) in ticked[side]) for player in offered],
            }
            for side, label in zip(SIDES, (_("Winner"), _("Loser")), strict=True)
        ]

    @property
    def wants_go(self) -> bool:
        """Whether to unfold these fields: they hold something, or an error."""
        return any(self[name].value() for name in DETAILS[1:])

    @property
    def wants_details(self) -> bool:
        return self.wants_go or any(self[name].value() for name in ("score", "new_game"))

    @property
    def confirmed(self) -> list[str]:
        """The unknown names that are ticked to be added."""
        return repeated(self, "add")

    @property
    def chosen_date(self) -> date | None:
        chosen: date | None = self.cleaned_data.get("day")
        return None if chosen in (clock.today(), self.cleaned_data.get("drawn_on")) else chosen

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]
        if day:
            clock.validate_day(day)
        return day

    def clean(self) -> dict[str, Any]:
        if any(self.has_error(name) for name in self.fields if name.startswith(SIDES)):
            return self.cleaned_data
        known = players_by_key()
        winners, losers = (self._side(side, known) for side in SIDES)
        if not any(map(self.has_error, SIDES)):
            self._check_sides(winners, losers)
        return self.cleaned_data | {"sides": (winners, losers)}

    def _side(self, side: str, known: dict[str, Player]) -> list[Player]:
        players = [player for player in self.active if player.pk in self.cleaned_data[side]]
        for typed in (self.cleaned_data[f"{side}_name"], self.cleaned_data[f"{side}_partner"]):
            key = name_key(typed)
            if not key:
                continue
            # A former name may be a newcomer's now, so it is only suggested.
            player = (
                known[key]
                if key in known and known[key].name_key == key
                else Player(name=tidy(typed))
            )
            if player.retired:
                self.add_error(
                    side,
                    gettext("%(name)s has retired. An admin can bring them back, under Players.")
                    % {"name": player},
                )
            elif not player.pk:
                self._offer_to_add(side, player, known)
            if key not in (name_key(one.name) for one in players):
                players.append(player)
        return players

    def _offer_to_add(self, side: str, player: Player, known: dict[str, Player]) -> None:
        if self.may_add_players:
            self.unknown.append(player.name)
            if player.name in self.confirmed:
                return
        message = gettext("There is no player %(name)s.") % {"name": player}
        names = {key: one.name for key, one in known.items() if not one.retired}
        key = name_key(player.name)
        if close := [one for one in names if key in one][:3] or get_close_matches(key, names):
            others = gettext(" or ").join(dict.fromkeys(names[one] for one in close))
            message += " " + gettext("Did you mean %(name)s?") % {"name": others}
        self.add_error(side, message)

    def _check_sides(self, winners: list[Player], losers: list[Player]) -> None:
        size = 2 if self.cleaned_data["doubles"] or len(winners) == len(losers) == 2 else 1
        for side, players in zip(SIDES, (winners, losers), strict=True):
            if len(players) != size:
                self.add_error(
                    side,
                    gettext("Choose two players.") if size == 2 else gettext("Choose one player."),
                )
        if {name_key(one.name) for one in winners} & {name_key(one.name) for one in losers}:
            self.add_error("loser", gettext("The same player is on both sides."))

    def result(self) -> Result:
        """Return the result to save. Call it after new players are saved."""
        data = self.cleaned_data
        winners, losers = ([player.pk for player in side] for side in data["sides"])
        return Result.between(
            winners,
            losers,
            results.next_moment_on(self.chosen_date or clock.today()),
            0.5 if data["draw"] else 1.0,
            game=self.games.spelling(data["new_game"] or data["game"]),
            ranked=not data["casual"],
            **{name: data[name] for name in DETAILS},
        )


def _recent(active: list[Player]) -> list[Player]:
    """By name within each screenful, so that nobody's place shifts between results."""
    latest = Match.objects.latest_first().values_list(*SEATS)[:300]
    # The newest entries count too: they are the players at hand when old results are typed in.
    entered = Match.objects.order_by("-id").values_list(*SEATS)[:4]
    order = {player: at for at, player in enumerate(dict.fromkeys(chain(*entered, *latest)))}
    recent = sorted(active, key=lambda one: (order.get(one.pk, len(order)), -one.pk))
    screens = recent[:IN_SIGHT], recent[IN_SIGHT : 2 * IN_SIGHT]
    return [player for screen in screens for player in sorted(screen, key=lambda one: one.name_key)]
