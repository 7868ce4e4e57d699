"""The form of an import. Nothing waits on the server: the file and its answers ride along."""

import json
from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.clock import EARLIEST_YEAR
from ladder.importing.columns.roles import IGNORE, REPEATABLE
from ladder.importing.refusals import Limits
from ladder.web.idempotency import values_sent

# Small enough for a slow host to finish well inside its 30 seconds.
LIMITS = Limits(megabytes=5, rows=50_000, unpacked_megabytes=25)
# An answer to one of these may give the table other columns.
ABOUT_THE_TABLE = ("kind", "sheet", "header_line", "encoding")
# In a short menu, it asks for the long one.
MORE = "more"
_TYPED = {
    "date": forms.DateField(),
    "first_year": forms.IntegerField(min_value=EARLIEST_YEAR, max_value=2999),
    "header_line": forms.IntegerField(min_value=0),
}


class ImportForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the rows"), required=False, strip=False, widget=forms.Textarea({"rows": 6})
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=_("CSV, TSV, xlsx, xls, ods, PGN, TRF or JSON."),
    )
    # From the second page on: the file with its name, and the answers that the page was drawn from.
    payload = forms.CharField(required=False)
    source = forms.CharField(required=False)
    earlier = forms.JSONField(required=False)
    line_count = forms.IntegerField(required=False)

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        try:
            self.contents = b64decode(sent.get("payload", ""))
        except ValueError:
            message = gettext("The file was lost on the way. Upload it again.")
            raise forms.ValidationError(message) from None
        if file := sent.get("file"):
            self.contents, sent["source"] = file.read(LIMITS.megabytes * 1_000_000 + 1), file.name
        if not self.errors and bool(self.contents) == bool(sent["text"].strip()):
            raise forms.ValidationError(gettext("Choose a file or paste some rows, but not both."))
        # Browsers and pages differ over a textarea's line ends.
        self.contents = self.contents or sent.get("text", "").replace("\r\n", "\n").encode()
        return sent

    def carried(self, answers: dict[str, str]) -> dict[str, str]:
        """Return the next page's hidden fields."""
        is_pasted = self.cleaned_data["text"].strip()
        return {
            "payload": "" if is_pasted else b64encode(self.contents).decode(),
            "source": self.cleaned_data["source"],
            "earlier": json.dumps(answers),
            "line_count": str(self.contents.count(b"\n")),
        }

    def answers(self) -> tuple[dict[str, str], list[str]]:
        """Return the earlier answers with this page's, and the faults of any that were typed."""
        earlier, faults = self.cleaned_data["earlier"], []
        earlier = {key: str(earlier[key]) for key in earlier} if isinstance(earlier, dict) else {}
        answers = earlier | self._columns()
        for name in (name for name in self.data if name.startswith("answer:")):
            # Of a choice and something typed, the second counts.
            *_others, last = "", *filter(str.strip, values_sent(self, name))
            answers[name.removeprefix("answer:")] = last.strip()
        answers = {key: text.replace("\0", "") for key, text in answers.items() if text}
        for key in answers.keys() & _TYPED.keys():
            try:
                answers[key] = str(_TYPED[key].clean(answers.pop(key)))
            except forms.ValidationError as error:
                faults += error.messages
        stale = []
        if any(answers.get(key) != earlier.get(key) for key in ABOUT_THE_TABLE):
            stale += ["column:", "line:"]
        if self.cleaned_data["line_count"] != self.contents.count(b"\n"):
            stale += ["line:"]
        return {key: answers[key] for key in answers if not key.startswith(tuple(stale))}, faults

    def _columns(self) -> dict[str, str]:
        """The newest choice wins: a role leaves its column when it is chosen for another."""
        sent = zip(values_sent(self, "role"), values_sent(self, "shown_role"), strict=False)
        pairs = [(shown if role == MORE else role, shown) for role, shown in sent]
        chosen = {role for role, shown in pairs if role != shown} - REPEATABLE
        return {
            f"column:{number}": IGNORE if role == shown and role in chosen else role
            for number, (role, shown) in enumerate(pairs, 1)
        }
