"""The fields that several of an event's forms have."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _

from ladder import clock
from ladder.web.fields import PLAYER_GONE, PlayerSelect
from ratings.results import Entrant

MOST_ENTRANTS = 200


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    # A phone's picker can send a year of two digits.
    default_validators = [
        MinValueValidator(date(clock.EARLIEST_YEAR, 1, 1)),
        MaxValueValidator(date(2999, 12, 31)),
    ]


def player_field(label: str, players: Iterable[Entrant]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", _("Choose")), *((player.id, player.name) for player in players)],
        widget=PlayerSelect,
        coerce=int,
        error_messages={"required": _("Choose a player."), "invalid_choice": PLAYER_GONE},
    )


def check_days(form: forms.Form) -> None:
    """A cycle needs `starts_on` and `ends_on`, in that order."""
    data: dict[str, Any] = form.cleaned_data
    if form.has_error("starts_on") or form.has_error("ends_on"):
        return
    if not (data["starts_on"] and data["ends_on"] and data["starts_on"] <= data["ends_on"]):
        form.add_error("ends_on", _("Give a first day, and a last day that is not before it."))
