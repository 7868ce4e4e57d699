"""The forms of an import. Nothing waits on the server between steps: the file rides along."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import fields
from hashlib import sha256
from typing import Any, NamedTuple, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.clock import EARLIEST_YEAR
from ladder.club.events import EventKind
from ladder.club.games import Games
from ladder.importing.columns.table import Table
from ladder.importing.options import Limits, Options, Question, Refusal
from ladder.importing.spellings.date_spellings import ORDERS
from ladder.web.game_choice import GameChoice
from ladder.web.idempotency import SubmissionField, values_sent

# Small enough for a slow host to finish well inside its 30 seconds.
LIMITS = Limits(megabytes=5, rows=50_000, unpacked_megabytes=25)
_ORDER_LABELS = (
    _("Day first: 31/12/2025"),
    _("Month first: 12/31/2025"),
    _("Year first: 25-12-31"),
    _("Spreadsheet day numbers: 46022"),
)
_YES_OR_NO = (("yes", _("Yes")), ("no", _("No")))
_ENCODINGS = {
    "windows-1252": _("Western European (windows-1252)"),
    "windows-1250": _("Central European (windows-1250)"),
    "iso-8859-2": _("Central European (iso-8859-2)"),
    "windows-1251": _("Cyrillic (windows-1251)"),
    "windows-1253": _("Greek (windows-1253)"),
    "windows-1254": _("Turkish (windows-1254)"),
    "windows-1257": _("Baltic (windows-1257)"),
    "macintosh": _("Western European (macintosh)"),
    "gbk": _("Chinese (gbk)"),
    "shift_jis": _("Japanese (shift_jis)"),
    "euc-kr": _("Korean (euc-kr)"),
}


class ColumnChoice(NamedTuple):
    label: str
    role: str
    sample: list[str]


def column_choices(table: Table, guess: Sequence[str] = ()) -> list[ColumnChoice]:
    return [
        ColumnChoice(table.label(at), role, [*filter(None, column.sample)][:2])
        for at, (column, role) in enumerate(zip(table.columns, guess or table.roles, strict=True))
    ]


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        help_text=_("CSV, TSV, xlsx, xls, ods, PGN, TRF or JSON."),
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
        """Return the first answers of the preview's form."""
        answers = {"submission": SubmissionField().initial()}
        if file := self.cleaned_data["file"]:
            data = file.read(LIMITS.megabytes * 1_000_000 + 1)
            return answers | {"payload": b64encode(data).decode(), "source": file.name}
        return answers | {"text": self.cleaned_data["text"], "source": gettext("pasted")}


def _choice(label: Any, *choices: tuple[str, Any]) -> forms.ChoiceField:
    """Return a question that stays hidden until it matters."""
    return forms.ChoiceField(
        label=label, required=False, choices=[("", "–"), *choices], widget=forms.HiddenInput
    )


class AnswersForm(GameChoice):
    # A file, or else pasted rows, which can be mended here.
    payload = forms.CharField(required=False, widget=forms.HiddenInput)
    text = forms.CharField(
        label=_("The pasted rows"), required=False, strip=False, widget=forms.Textarea({"rows": 6})
    )
    source = forms.CharField(widget=forms.HiddenInput)
    submission = SubmissionField()
    # What the preview was drawn from, to tell whether the answers have changed since.
    layout = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)
    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False)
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
    event = forms.CharField(
        label=_("Event"),
        required=False,
        help_text=_("Only for a tournament or championship. Every row goes in it."),
    )
    event_kind = forms.ChoiceField(
        label=_("Kind of event"), required=False, choices=[("", "–"), *EventKind.choices]
    )
    header_line = forms.IntegerField(
        label=_("Header line"),
        required=False,
        min_value=0,
        help_text=_("Only if it was not found. 0 is no header."),
    )
    encoding = _choice(_("Encoding"), *_ENCODINGS.items())
    listed_twice = _choice(_("Each game is listed twice"), *_YES_OR_NO)
    same_sheet = _choice(
        _("This file is"), ("yes", _("An update of that sheet")), ("no", _("A new sheet"))
    )
    start_ratings = forms.BooleanField(
        label=_("Start each player from their first rating in the file"), required=False
    )
    delete_gone = forms.BooleanField(label=_("Delete them"), required=False)
    skip_bad_rows = forms.BooleanField(label=_("Skip the bad lines"), required=False)
    add_repeats = forms.BooleanField(label=_("Add them anyway"), required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        # The fields that answer the open question, or have an error.
        self.asked: list[str] = []
        self.offer_games(Games(), blank="–")
        self.fields["game"].help_text = _("For rows that name none.")
        if not self.has_games:
            self.fields["game"].widget = forms.HiddenInput()

    def clean(self) -> dict[str, Any]:
        self.clean_game_choice(required=False)
        return self.cleaned_data

    def clean_payload(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["payload"])
        except ValueError:
            raise forms.ValidationError(
                gettext("The file was lost on the way. Upload it again.")
            ) from None

    def check_file(self) -> None:
        if self.has_error("payload") or self.has_error("source"):
            raise Refusal(gettext("The file was lost on the way. Upload it again."))

    def hide_questions_about_results(self) -> None:
        for name in ("date_order", "first_year", "date", "event", "event_kind"):
            self.fields[name].widget = forms.HiddenInput()
        self.fields["game"].help_text = ""

    @property
    def data_to_import(self) -> bytes:
        return bytes(self.cleaned_data["payload"] or self.cleaned_data.get("text", "").encode())

    def digest(self, *shown: object) -> str:
        """Return a hash of the file, and of what its preview showed."""
        # Browsers and pages differ over a textarea's line ends.
        data = self.data_to_import.replace(b"\r\n", b"\n")
        return sha256(repr(shown).encode() + data).hexdigest()

    def show_questions(
        self, table: Table | None, question: Question | None, *, recognised: bool
    ) -> None:
        """Show the questions that matter for this file, with any suggested answer."""
        asked = question.option if question else ""
        self.asked = ["new_game" if asked == "game" and not self.has_games else asked, *self.errors]
        if question and question.suggestion:
            is_new = asked == "game" and not self.games.called(question.suggestion)
            self.data = dict(self.data.items()) | {
                "new_game" if is_new else asked: question.suggestion
            }
        sheets = (
            question.choices if question and asked == "sheet" else table.sheets if table else []
        )
        choices = [("", "–"), *((name, name) for name in sheets)]
        self.fields["sheet"].widget = (
            forms.Select(choices=choices) if len(sheets) > 1 else forms.HiddenInput()
        )
        matters = {asked: True, "same_sheet": recognised or asked == "same_sheet"}
        matters.setdefault("encoding", bool(table and table.encoding))
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField) and (matters.get(name) or self.data.get(name)):
                field.widget = forms.Select(choices=cast(Any, field.choices))

    def _lines_answered(self, answer: str) -> list[str]:
        lines = (name for name in self.data if name.startswith("line-"))
        return [name.removeprefix("line-") for name in lines if self.data[name] == answer]

    @property
    def chosen_layout(self) -> str:
        return f"{self.cleaned_data.get('sheet')}/{self.cleaned_data.get('header_line')}"

    def options(self) -> Options:
        answers = self.cleaned_data
        # Roles chosen for another sheet's columns mean nothing on this one.
        roles = values_sent(self, "role") if answers.get("layout") == self.chosen_layout else []
        merges = (choice.partition("\t") for choice in values_sent(self, "same"))
        answered = (choice.rpartition("\t") for choice in values_sent(self, "means"))
        plain = {field.name for field in fields(Options)}
        return Options(
            columns=[(role, str(at)) for at, role in enumerate(roles, 1)],
            same={written: meant for written, _tab, meant in merges if meant},
            means={value: answer for value, _tab, answer in answered if answer},
            right=values_sent(self, "right"),
            changed=self._lines_answered("changed"),
            known=self._lines_answered("known"),
            new=self._lines_answered("new"),
            **{name: answers[name] for name in plain if name in answers},
        )


def forms_sent(request: HttpRequest) -> tuple[UploadForm, AnswersForm | None]:
    """Return the form to upload with, and the preview's form once there is a file."""
    upload = UploadForm(initial={"text": request.POST.get("text", "")})
    if "source" in request.POST:
        return upload, AnswersForm(request.POST)
    if request.method == "POST":
        upload = UploadForm(request.POST, request.FILES)
    return upload, AnswersForm(upload.carried()) if upload.is_valid() else None


def was_previewed(request: HttpRequest, digest: str) -> bool:
    """Whether what is being confirmed is what was shown. If not, the next page says so."""
    if request.POST.get("previewed") == digest:
        return True
    message = gettext("Something has changed, so nothing is saved yet. Check the new preview.")
    messages.warning(request, message)
    return False
