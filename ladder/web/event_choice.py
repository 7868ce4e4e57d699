"""Choosing a result's event on a form."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club import plans
from ladder.club.events import Event, Events
from ladder.events import doubts
from ladder.models.records import Result
from ladder.models.sizes import ladder_sizes
from ladder.recording import arranged
from ladder.web.fields import RoundField, is_ticked

EVENT_GONE = _("That event has been renamed since this form was opened. Choose again.")


class ResultEventForm(forms.Form):
    """A form that has these fields calls `offer_events`, and later `clean_event_choice`."""

    event = forms.ChoiceField(
        label=_("Event"), required=False, error_messages={"invalid_choice": EVENT_GONE}
    )
    round = RoundField()
    event_stands = forms.CharField(required=False, widget=forms.HiddenInput)

    def offer_events(self) -> None:
        self.plans = [plan for plan in plans.load_all() if plan.fixtures]
        self.events = [*Events().under_way(), *(plan.event for plan in self.plans)]
        labels = {event.name: self._label_of(event.name) for event in self.events}
        menu = self.fields["event"]
        menu.choices = [("", _("No event")), *labels.items()]  # type: ignore[attr-defined]
        menu.widget.attrs["aria-label"] = _("Event")

    def _label_of(self, name: str) -> str:
        """Name an event's game too, unless that is all that the club plays."""
        games = dict.fromkeys(event.game for event in self.events if event.name == name)
        plays_others = any(game not in games for game, _doubles in ladder_sizes())
        return f"{name} · {', '.join(games)}" if plays_others else name

    def clean_event_choice(self, result: Result) -> None:
        """Ask about a game that is unlikely to be in its event, or likely to be in one."""
        doubt = ""
        if result.event:
            own = Event(result.event, result.game, result.doubles)
            if own.key not in [event.key for event in self.events]:
                message = gettext("%(event)s is an event of another ladder.")
                self.add_error("event", message % {"event": result.event})
                return
            doubt, answer = doubts.about(result), gettext("Put it in the event all the same")
        elif result.round:
            self.add_error("round", gettext("Only a result in an event has a round."))
        elif (
            result.ranked
            and not arranged.open_board(result)
            and (due := arranged.open_fixture(result))
        ):
            message = gettext(
                "These two have a game to play in %(event)s. If this is it, choose that."
            )
            doubt, answer = message % {"event": due[0].name}, gettext("This is another game")
        if doubt:
            self.fields["event_stands"].label = answer
            if not is_ticked(self, "event_stands", about=f"{sorted(result.players)} {doubt}"):
                self.add_error("event", doubt)
