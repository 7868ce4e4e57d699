"""The form by which a player reports a game: the opponent, and then how it went."""

from datetime import timedelta
from itertools import chain
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.models import SEATS, Match, Player, involving
from ladder.models.match import FIRST_GAME, GameNames
from ladder.models.records import Result
from ladder.recording import places, results
from ladder.text.dates import written
from ladder.web.fields import PLAYER_GONE, ScoreStandsField, check_score
from ladder.web.submissions import SubmissionField

IN_SIGHT = 8
_PLAYER_FIELDS = {
    "opponent": _("Opponent"),
    "other_opponent": _("Someone else"),
    "partner": _("My partner"),
    "second_opponent": _("Their partner"),
}


class ReportForm(forms.Form):
    """The reporter is always side A, and is no field of the form."""

    submission = SubmissionField()
    opened_on = forms.DateField(widget=forms.HiddenInput)
    opened_after = forms.IntegerField(initial=results.newest_id, widget=forms.HiddenInput)
    # The player has said that the results up to this id are other games.
    after_id = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    outcome = forms.TypedChoiceField(
        choices=[(one, one) for one in ("1", "0.5", "0")], coerce=float
    )
    doubles = forms.BooleanField(label=_("Doubles"), required=False)
    casual = forms.BooleanField(label=_("Casual"), required=False)
    yesterday = forms.BooleanField(label=_("Yesterday"), required=False)
    score = forms.CharField(label=_("Score, mine first"), required=False, max_length=100)
    score_stands = ScoreStandsField()

    def __init__(self, data: QueryDict | None, player: Player, game: str, doubles: bool) -> None:
        self.today = clock.today()
        # A page left open overnight would report today's game as yesterday's.
        self.is_stale = data is not None and data.get("opened_on") != self.today.isoformat()
        if data and self.is_stale:
            data = data.copy()
            data["opened_on"] = self.today.isoformat()
        initial = {"opened_on": self.today.isoformat(), "game": game, "doubles": doubles}
        super().__init__(data, initial=initial)
        self.player = player
        self.others = list(Player.objects.filter(retired=False).exclude(pk=player.pk))
        self.games = GameNames().names or [FIRST_GAME]
        self.fields["game"] = forms.ChoiceField(
            label=_("Game"),
            choices=[(name, name) for name in self.games],
            widget=forms.HiddenInput
            if self.games == [(data or initial).get("game")]
            else forms.Select,
            error_messages={"invalid_choice": _("That game has been renamed. Choose it again.")},
        )
        choices = [("", _("Choose")), *((one.pk, one.name) for one in self.others)]
        for name, label in _PLAYER_FIELDS.items():
            self.fields[name] = forms.TypedChoiceField(
                label=label,
                choices=choices,
                coerce=int,
                required=False,
                empty_value=None,
                error_messages={"invalid_choice": PLAYER_GONE},
            )

    @property
    def recent_opponents(self) -> list[Player]:
        """Those whom the player last played with or against, and then the club's latest players."""
        latest = Match.objects.latest_first().values_list(*SEATS)
        seated = chain(*latest.filter(involving(self.player.pk))[:100], *latest[:100])
        chosen = [int(one) for one in [str(self["opponent"].value())] if one.isdecimal()]
        order = {player: place for place, player in enumerate(dict.fromkeys(seated))}
        recent = sorted(self.others, key=lambda one: order.get(one.pk, len(order)))
        return [one for at, one in enumerate(recent) if at < IN_SIGHT or one.pk in chosen]

    @property
    def has_more_opponents(self) -> bool:
        return len(self.others) > IN_SIGHT

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.is_stale:
            message = gettext("This page was opened on an earlier day, and it is now %(day)s.")
            advice = gettext("Check “Yesterday”, and tap again.")
            self.add_error(None, f"{message % {'day': written(self.today, 'weekday')}} {advice}")
        if "outcome" in data:
            check_score(self, data["outcome"])
        if not any(map(self.has_error, _PLAYER_FIELDS)):
            data["sides"] = self._sides()
        return data

    def _sides(self) -> tuple[list[int], list[int]]:
        data = self.cleaned_data
        own, other = [self.player.pk], list({data["opponent"], data["other_opponent"]} - {None})
        if len(other) != 1:
            raise forms.ValidationError(gettext("Choose one opponent."))
        if data["doubles"]:
            own.append(data["partner"])
            other.append(data["second_opponent"])
            if len({*own, *other} - {None}) < 4:
                raise forms.ValidationError(gettext("Doubles needs four different players."))
        return own, other

    def result(self) -> Result:
        data = self.cleaned_data
        day = self.today - timedelta(data["yesterday"])
        own, other = data["sides"]
        details = {"game": data["game"], "ranked": not data["casual"], "score": data["score"]}
        return places.last_in_its_day(
            Result.between(own, other, places.moment_on(day), data["outcome"], **details)
        )
