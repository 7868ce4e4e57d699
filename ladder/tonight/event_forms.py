"""Choosing the event that a night pairs."""

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club import plans
from ladder.club.events import Event, Events
from ladder.club.plans import PairingSystem, Plan
from ladder.nights import Night
from ladder.recording import events
from ladder.web.event_choice import EVENT_GONE
from ladder.web.fields import NameField

# Of a ladder's events, the latest so many can be paired again.
MOST_OFFERED = 20


class NightEventForm(forms.Form):
    """A form that has these fields calls `offer_events`, and later `apply_event`."""

    event = forms.ChoiceField(
        label=_("Event"), required=False, error_messages={"invalid_choice": EVENT_GONE}
    )
    new_event = NameField(label=_("Name a new event"), required=False)
    system = forms.ChoiceField(label=_("Pair it as"), required=False)
    # Those who are here and don't play in the event, now and when the form was drawn.
    outside = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    was_outside = forms.CharField(required=False, widget=forms.HiddenInput)

    def offer_events(self, night: Night) -> None:
        self.night, self.events = night, Events()
        paired = (plan for plan in plans.load_all() if plan.system)
        self.plans = {plan.name: plan for plan in paired if plan.game == night.game}
        self.plan = next((plan for plan in self.plans.values() if plan.id == night.plan_id), None)
        played = [event.name for event in self.events.all if event.is_on(night.game, False)]
        planned = [name for name, plan in self.plans.items() if plan.fixtures or plan is self.plan]
        self.event_names = list(dict.fromkeys([*planned, *played[:MOST_OFFERED]]))
        self.fields["event"].choices = [  # type: ignore[attr-defined]
            ("", _("No event")),
            *((name, self._label(name)) for name in self.event_names),
        ]
        self.fields["system"].choices = [  # type: ignore[attr-defined]
            ("", _("As before") if self.plans else _("Choose")),
            *PairingSystem.choices,
        ]
        self.fields["event"].show_hidden_initial = True
        if self.plan:
            self.initial["event"] = self.plan.name
            outside = [player for player in night.present if player in self.plan.outsiders]
            self.initial["was_outside"] = " ".join(map(str, outside))

    def _label(self, name: str) -> str:
        return f"{name} · {self.plans[name].system_name}" if name in self.plans else name

    def clean_new_event(self) -> str:
        name: str = self.cleaned_data["new_event"]
        is_tonights = self.plan and self.plan.name == name
        if name and not is_tonights and self.events.called(name, self.night.game):
            message = gettext(
                "There is an event called %(name)s already. Choose it, or add a year."
            )
            raise forms.ValidationError(message % {"name": name})
        return name

    def clean_event_choice(self, *, doubles: bool) -> None:
        """Leave the event that the night is to pair in `cleaned_data["event"]`."""
        data = self.cleaned_data
        if data.get("new_event"):
            data["event"] = data["new_event"]
        elif "event" not in self.changed_data:
            # Another organiser may have chosen one since this form was drawn.
            data["event"] = self.plan.name if self.plan else ""
        if data.get("event") and doubles:
            self.add_error("event", gettext("Only singles can be paired as an event."))
        elif data.get("event") and not (self._plan_named(data["event"]) or data.get("system")):
            self.add_error("system", gettext("Choose Swiss or all play all for the event."))

    def _plan_named(self, name: str) -> Plan | None:
        """A new name for tonight's event mends a slip, so long as that has no result."""
        is_slip = self.plan and self.cleaned_data.get("new_event") and not self.plan.event.matches()
        return self.plans.get(name) or (self.plan if is_slip else None)

    def apply_event(self, author: User) -> None:
        data, night = self.cleaned_data, self.night
        name = data["event"]
        plan = self._plan_named(name) if name else None
        if name and not plan:
            plan = plans.of(Event(name, night.game)) or Plan(name, night.game)
        if plan is not self.plan:
            night.plan_id = night.event_round = 0
        if not plan:
            return
        plan.name, plan.is_over = name, False
        plan.system = data["system"] or plan.system
        if plan is self.plan:
            now, before = (
                {player for player in night.present if str(player) in ticked}
                for ticked in (data["outside"] or (), data["was_outside"].split())
            )
            plan.outsiders = sorted({*plan.outsiders, *(now - before)} - (before - now))
            plan.entrants = sorted({*plan.entrants, *(before - now)})
        events.arrange(author, plan)
        night.plan_id = plan.id
