"""Writing a date in the reader's language. Each pattern is a message, and is translated."""

from datetime import date, datetime

from django.utils.dateformat import format as by_pattern
from django.utils.translation import pgettext, pgettext_lazy

from ladder.text.by_language import kept_by_language

# Translators: The letters are those of Django's date filter. A backslash keeps a letter as it is.
_PATTERNS = {
    "long": pgettext_lazy("date: 5 March 2026", "j F Y"),
    "short": pgettext_lazy("date: 5 Mar 2026", "j M Y"),
    "long with weekday": pgettext_lazy("date: Thursday 5 March 2026", "l j F Y"),
    "short with weekday": pgettext_lazy("date: Thu 5 Mar 2026", "D j M Y"),
    "weekday": pgettext_lazy("date: Thursday 5 March", "l j F"),
    "day": pgettext_lazy("date: 5 March", "j F"),
    "short day": pgettext_lazy("date: 5 Mar", "j M"),
    "month": pgettext_lazy("date: March 2026", "F Y"),
    "short month": pgettext_lazy("date: Mar 2026", "M Y"),
    "shortest month": pgettext_lazy("date: Mar ’26", "M ’y"),
    "month alone": pgettext_lazy("date: March", "F"),
    "short month alone": pgettext_lazy("date: Mar", "M"),
    "year": "Y",
    "minute": pgettext_lazy("date: 5 Mar 2026, 19:30", "j M Y, H:i"),
    "second": pgettext_lazy("date: 5 Mar 2026, 19:30:15", "j M Y, H:i:s"),
}


def written(day: date, style: str = "long") -> str:
    # Two times in different zones can be equal, and yet read differently.
    return _written(day, style) if isinstance(day, datetime) else _kept(day, style)


def _written(day: date, style: str) -> str:
    pattern = str(_PATTERNS[style])
    if day.day == 1:
        pattern = pattern.replace("j", pgettext("date: the first of a month, as in 1er", "j"))
    return by_pattern(day, pattern)


_kept = kept_by_language(_written)
