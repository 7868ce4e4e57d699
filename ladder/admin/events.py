"""Naming the event that results are to be put in."""

from django import forms
from django.utils.translation import gettext_lazy as _

from ladder.club.event_list import Events
from ladder.web.fields import NameField, RoundField, SuggestingInput


def event_input() -> SuggestingInput:
    return SuggestingInput(lambda: dict.fromkeys(event.name for event in Events().all))


class EventForm(forms.Form):
    event = NameField(
        label=_("Event"),
        widget=event_input(),
        help_text=_("Choose one, or type a new name. The games still count on the ladder."),
    )
    round = RoundField()
