"""The forms of an import. Nothing waits on the server between steps: the file rides along."""

from base64 import b64decode, b64encode
from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.clock import EARLIEST_YEAR
from ladder.importing.options import Limits, Options
from ladder.importing.spellings.date_spellings import ORDERS
from ladder.names import MAX_NAME
from ladder.recording.submissions import SubmissionField, values_sent

# Small enough for a slow host to finish well inside its 30 seconds.
LIMITS = Limits(megabytes=5, rows=50_000, unpacked_megabytes=25)
_ORDER_LABELS = (
    _("Day first: 31/12/2025"),
    _("Month first: 12/31/2025"),
    _("Year first: 25-12-31"),
    _("Spreadsheet day numbers: 46022"),
)


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("A file"), required=False, help_text=_("CSV, TSV, xlsx, xls, ods or PGN.")
    )
    text = forms.CharField(
        label=_("Or paste the rows"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError(gettext("Choose a file or paste some rows, but not both."))
        return self.cleaned_data

    def carried(self) -> dict[str, str]:
        """The first answers of the preview's form."""
        file = self.cleaned_data["file"]
        data = (
            file.read(LIMITS.megabytes * 1_000_000 + 1)
            if file
            else self.cleaned_data["text"].encode()
        )
        source = file.name if file else gettext("pasted")
        return {
            "payload": b64encode(data).decode(),
            "source": source,
            "submission": SubmissionField().initial(),
        }


class AnswersForm(forms.Form):
    payload = forms.CharField(widget=forms.HiddenInput)
    source = forms.CharField(widget=forms.HiddenInput)
    submission = SubmissionField()
    # What the preview was drawn from, to tell whether the answers have changed since.
    layout = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)
    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False)
    game = forms.CharField(
        label=_("Game"),
        required=False,
        max_length=MAX_NAME,
        help_text=_("For rows that name none."),
    )
    date_order = forms.ChoiceField(
        label=_("Date order"),
        required=False,
        choices=[("", _("As the dates show")), *zip(ORDERS, _ORDER_LABELS, strict=True)],
    )
    first_year = forms.IntegerField(
        label=_("First year"),
        required=False,
        min_value=EARLIEST_YEAR,
        max_value=2999,
        help_text=_("For dates that have no year."),
    )
    date = forms.DateField(
        label=_("Date for undated rows"), required=False, widget=forms.DateInput({"type": "date"})
    )
    header_line = forms.IntegerField(
        label=_("Header line"),
        required=False,
        min_value=0,
        help_text=_("Only if it was not found. 0 is no header."),
    )
    skip_bad_rows = forms.BooleanField(label=_("Skip the bad lines"), required=False)
    add_repeats = forms.BooleanField(label=_("Add them anyway"), required=False)

    def clean_payload(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["payload"])
        except ValueError:
            raise forms.ValidationError(
                gettext("The file was lost on the way. Upload it again.")
            ) from None

    @property
    def chosen_layout(self) -> str:
        return f"{self.cleaned_data.get('sheet')}/{self.cleaned_data.get('header_line')}"

    def options(self) -> Options:
        answers = self.cleaned_data
        # Roles chosen for another sheet's columns mean nothing on this one.
        roles = values_sent(self, "role") if answers.get("layout") == self.chosen_layout else []
        merges = (choice.partition("\t") for choice in values_sent(self, "same"))
        plain = {field.name for field in fields(Options)}
        return Options(
            columns=[(role, str(at)) for at, role in enumerate(roles, 1)],
            same={written: meant for written, _tab, meant in merges if meant},
            **{name: answers[name] for name in plain if name in answers},
        )
