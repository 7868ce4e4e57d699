"""The forms of the Settings pages."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ladder.club import club_settings
from ladder.config.variables import CLUB_VARIABLES, Variable
from ladder.setup.fields import field_for
from ladder.text.names import is_visible


class SettingsForm(forms.Form):
    """It changes only what was changed on the page, so two admins don't undo each other."""

    def __init__(self, data: QueryDict | None, variables: Iterable[Variable] = ()) -> None:
        super().__init__(data, label_suffix="")
        self.club = club_settings.current()
        # The settings that this page would have, but that the environment fixes.
        self.fixed: list[str] = []
        for variable in variables:
            self.add_setting(variable.name)

    def may_change(self, name: str) -> bool:
        """Whether a setting is the club's to change. If not, the page says so."""
        if name in self.club.fixed:
            self.fixed.append(name)
        return name not in self.club.fixed

    def add_setting(self, name: str) -> None:
        if self.may_change(name):
            variable, text = CLUB_VARIABLES[name], self.club.text(name)
            # A menu must show some zone, so saving it is a choice.
            shown = self.club.time_zone if name == "TIME_ZONE" else text
            self.add_field(name, field_for(variable, shown), text or variable.default)

    def add_field(self, name: str, field: forms.Field, saved: object) -> None:
        """`saved` is what the field gives back if it is left alone."""
        self.fields[name] = field
        self.fields[f"saved_{name}"] = forms.CharField(
            initial=saved, required=False, widget=forms.HiddenInput
        )

    def is_edited(self, name: str) -> bool:
        if name not in self.cleaned_data:
            return False
        variable = CLUB_VARIABLES.get(name)
        text = str(self.cleaned_data[name]) or (variable.default if variable else "")
        return text != self.cleaned_data.get(f"saved_{name}")

    def changes(self) -> dict[str, str]:
        """Return the texts to save, by variable."""
        return {name: self.cleaned_data[name] for name in CLUB_VARIABLES if self.is_edited(name)}


class AudienceForm(SettingsForm):
    """A form that asks who may see the site."""

    def add_audience(self) -> None:
        if not self.may_change("CLUB_PASSCODE"):
            return
        saved = "members" if self.club.passcode else "anyone"
        audience = forms.ChoiceField(
            label=_("Who may see the site?"),
            choices=[
                ("anyone", _("Anyone who has its address")),
                ("members", _("Only those who know a passcode")),
            ],
            initial=saved,
            widget=forms.RadioSelect,
        )
        self.add_field("audience", audience, saved)
        keeping = _("Leave it blank to keep the one you have. It can’t be shown again.")
        self.fields["passcode"] = forms.CharField(
            label=_("New passcode") if self.club.passcode else _("Passcode"),
            help_text=keeping if self.club.passcode else _(CLUB_VARIABLES["CLUB_PASSCODE"].meaning),
            required=False,
            max_length=100,
            widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
        )

    def clean_passcode(self) -> str:
        typed: str = self.cleaned_data["passcode"]
        if self.cleaned_data.get("audience") != "members":
            return ""
        if not is_visible(typed) and (typed or not self.club.passcode):
            raise forms.ValidationError(_("Choose a passcode."))
        return typed

    def changes(self) -> dict[str, str]:
        changes = super().changes()
        is_opened = self.is_edited("audience") and self.cleaned_data["audience"] == "anyone"
        if is_opened or self.cleaned_data.get("passcode"):
            changes["CLUB_PASSCODE"] = self.cleaned_data["passcode"]
        return changes


class PrivacyForm(AudienceForm):
    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.add_audience()
        self.add_setting("SEARCH_ENGINES")
        self.add_setting("EMBED_SITES")
