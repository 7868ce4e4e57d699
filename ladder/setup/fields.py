"""A control for each kind of setting. Each shows a setting's text, and gives such a text back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import groupby
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms
from django.core.validators import EmailValidator, URLValidator
from django.template.loader import render_to_string
from django.utils.dates import MONTHS
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ladder.admin.forms import TypedNumberField
from ladder.config import readers
from ladder.config.variables import Variable
from ladder.web.fields import NameField
from ratings.breaks import Breaks
from ratings.periods import Seasons
from ratings.settings import Number

# The theme's own `--accent`.
USUAL_COLOUR = "#1a4f8b"
_CONTINENTS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
Rows = list[list[str]]


class ClubNameField(NameField):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        widget = forms.TextInput({"placeholder": variable.default})
        super().__init__(initial=text, widget=widget, **options)


class NumberField(TypedNumberField):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        self.number = number = cast(Number, variable.read)
        self.scale = 100 if number.is_share else 1
        low, high = (f"{limit * self.scale:g}" for limit in (number.low, number.high))
        wanted = _("Give a whole number from %(low)s to %(high)s.")
        if not number.whole:
            wanted = _("Give a number from %(low)s to %(high)s.")
        if number.is_share:
            options["label"] = f"{options['label']} (%)"
        super().__init__(
            initial=f"{variable.value_of(text) * self.scale:.10g}",
            widget=forms.TextInput({"inputmode": "numeric" if number.whole else "decimal"}),
            error_messages={"invalid": wanted % {"low": low, "high": high}},
            **options,
        )

    def clean(self, value: Any) -> str:
        typed = super().clean((value or "").strip().removesuffix("%"))
        if typed is None:
            return ""
        text = f"{typed / self.scale:.10g}"
        try:
            self.number(text)
        except ValueError:
            raise forms.ValidationError(self.error_messages["invalid"]) from None
        return text


@cache
def _zones() -> list[str]:
    continents = _CONTINENTS.split()
    return sorted(zone for zone in available_timezones() if zone.partition("/")[0] in continents)


class ZoneField(forms.ChoiceField):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        others = [(zone, zone) for zone in dict.fromkeys(["UTC", text]) if zone not in _zones()]
        by_continent = [
            (continent, [(zone, zone.partition("/")[2].replace("_", " ")) for zone in zones])
            for continent, zones in groupby(_zones(), lambda zone: zone.partition("/")[0])
        ]
        super().__init__(initial=text, choices=[*others, *by_continent], **options)


class LanguageField(forms.ChoiceField):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        choices = [(code.partition("-")[0], name) for code, name in readers.LANGUAGES]
        initial = variable.value_of(text).partition("-")[0]
        super().__init__(initial=initial, choices=choices, **options)


class ColourField(forms.RegexField):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        initial = variable.value_of(text) or USUAL_COLOUR
        super().__init__("^#[0-9a-fA-F]{6}$", initial=initial, widget=forms.ColorInput, **options)

    def clean(self, value: Any) -> str:
        colour = str(super().clean(value)).lower()
        return "" if colour == USUAL_COLOUR else colour


class SwitchField(forms.BooleanField):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        super().__init__(initial=variable.value_of(text), **options)

    def clean(self, value: Any) -> str:
        return "true" if super().clean(value) else "false"


class SitesField(forms.CharField):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        hints = {"placeholder": variable.example, "autocapitalize": "none", "inputmode": "url"}
        super().__init__(initial=text, max_length=2000, widget=forms.TextInput(hints), **options)

    def validate(self, value: str) -> None:
        try:
            readers.sites(value)
        except ValueError:
            message = _("Give each site’s address alone, such as https://www.example.org.")
            raise forms.ValidationError(message) from None


class RowsWidget(forms.Widget):
    """Rows of controls, with blank ones to spare. The style sheet shows one of those at a time."""

    SPARE_ROWS = 4
    use_fieldset = True

    def __init__(self, cells: Sequence[forms.Widget]) -> None:
        super().__init__()
        self.cells = cells

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Rows:
        columns = (data.getlist(f"{name}-{at}") for at in range(len(self.cells)))
        rows = ([cell.strip() for cell in row] for row in zip(*columns, strict=False))
        return [row for row in rows if any(row)]

    def id_for_label(self, id_: str) -> str:
        return ""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        blank = [""] * len(self.cells)
        rows = [
            [cell.render(f"{name}-{at}", row[at]) for at, cell in enumerate(self.cells)]
            for row in [*value, *[blank] * self.SPARE_ROWS]
        ]
        return render_to_string("setup/parts/rows.html", {"rows": rows})


def _day_and_month(blank: Any, day_label: Any, month_label: Any) -> list[forms.Widget]:
    """Menus and not a calendar, since the day comes round each year."""
    days = [("", blank), *((day, day) for day in range(1, 32))]
    months = [("", _("Month")), *MONTHS.items()]
    return [
        forms.Select({"aria-label": day_label, "class": "day"}, days),
        forms.Select({"aria-label": month_label}, months),
    ]


def _day_of_year(day: str, month: str, in_year: int) -> str:
    if not (day and month):
        raise forms.ValidationError(_("Choose both a day and a month, or neither."))
    try:
        return f"{date(in_year, int(month), int(day)):%m-%d}"
    except (ValueError, OverflowError):
        raise forms.ValidationError(_("Choose a day that every year has.")) from None


class SeasonsField(forms.Field):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        rows = [[day, month] for month, day in variable.value_of(text).starts]
        widget = RowsWidget(_day_and_month(_("Day"), _("Day"), _("Month")))
        super().__init__(initial=rows, widget=widget, **options)

    def clean(self, value: Rows) -> str:
        return ",".join(sorted({_day_of_year(day, month, 2001) for day, month in value}))


class BreaksField(forms.Field):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        spans = variable.value_of(text).examples()
        rows = [[first.day, first.month, last.day, last.month] for first, last in spans]
        first = _day_and_month(
            pgettext_lazy("a break’s first day", "From"), _("First day"), _("First day’s month")
        )
        last = _day_and_month(
            pgettext_lazy("a break’s last day", "To"), _("Last day"), _("Last day’s month")
        )
        super().__init__(initial=rows, widget=RowsWidget([*first, *last]), **options)

    def clean(self, value: Rows) -> str:
        if not all(any(row[:2]) and any(row[2:]) for row in value):
            raise forms.ValidationError(_("A break needs a first day and a last day."))
        # A break may end on 29 February.
        return ",".join(
            f"{_day_of_year(row[0], row[1], 2004)}..{_day_of_year(row[2], row[3], 2004)}"
            for row in value
        )


class LinksField(forms.Field):
    def __init__(self, variable: Variable, text: str, **options: Any) -> None:
        label = {"aria-label": _("Label"), "placeholder": _("Label"), "maxlength": 80}
        address = {"aria-label": _("Address"), "placeholder": "https://…", "maxlength": 500}
        address |= {"autocapitalize": "none", "inputmode": "url"}
        widget = RowsWidget([forms.TextInput(label), forms.TextInput(address)])
        super().__init__(initial=variable.value_of(text), widget=widget, **options)

    def clean(self, value: Rows) -> str:
        if not all(map(all, value)):
            raise forms.ValidationError(_("A link needs a label and an address."))
        links = [(label, _full_address(address)) for label, address in value]
        text = ", ".join(f"{label}={address}" for label, address in links)
        with suppress(ValueError):
            if readers.links(text) == links:
                return text
        raise forms.ValidationError(_("Write each label in words, with no comma, semicolon or =."))


def _full_address(typed: str) -> str:
    """Complete "example.org/legal" and "ann@example.org"."""
    message = _("“%(value)s” is no web or email address.")
    if "@" in typed and "/" not in typed:
        mailbox = typed.removeprefix("mailto:")
        EmailValidator(message)(mailbox.partition("?")[0])
        return f"mailto:{mailbox}"
    address = typed if "://" in typed else f"https://{typed}"
    URLValidator(["http", "https"], message=message)(address)
    return address


# By the function that reads the setting.
_FIELDS: dict[Callable[[str], Any], Callable[..., forms.Field]] = {
    str: ClubNameField,
    readers.time_zone: ZoneField,
    readers.language: LanguageField,
    readers.colour: ColourField,
    readers.switch: SwitchField,
    readers.sites: SitesField,
    readers.links: LinksField,
    Seasons.read: SeasonsField,
    Breaks.read: BreaksField,
}


def field_for(variable: Variable, text: str) -> forms.Field:
    field = NumberField if isinstance(variable.read, Number) else _FIELDS[variable.read]
    return field(
        variable, text, label=_(variable.label), help_text=_(variable.meaning), required=False
    )
