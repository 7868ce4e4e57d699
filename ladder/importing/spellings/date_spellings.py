"""What the text of one date or time can mean."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from unicodedata import normalize

from dateutil import parser

from ladder.importing.spellings import vocabulary

ORDERS = ("day-first", "month-first", "year-first", "serial")
DAY_FIRST, MONTH_FIRST, YEAR_FIRST, SERIAL = ORDERS
# Stands in for a year that isn't written. It is a leap year, so 29 February fits.
NO_YEAR = 4
ANY_ORDER = ""
_TIME = re.compile(
    r"(?:^|(?<=\d)T|,?\s+(?:at\s+)?)(\d{1,2}(?::\d\d){1,2}(?:\.\d+)?(?:\s*[ap]\.?m\.?)?|\d{1,2}\s*[ap]m)"
    r"\s*(?:(?:GMT|UTC)?([+-]\d{1,2}(?::?\d\d){0,2})|(Z|UTC|GMT)\b|((?-i:[A-Z]{2,4}[TZ]))\b)?",
    re.IGNORECASE,
)
_ISO = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:[+-]\d\d:\d\d)?)", re.ASCII)
_HOUR_AND_MINUTE = re.compile(r"\b(\d{1,2}) ?h ?(\d\d)$")
_WORD = re.compile(r"[^\W\d_]+")
_ORDINALS = {"st", "nd", "rd", "th", "o", "a", "e"}
_ZONES: dict[str, int] = vocabulary.data_file("zones.toml")
_NUMERIC = re.compile(r"(\d{1,4})\s*([-./ ])\s*(\d{1,2})(?:\s*\2\s*(\d{4}|\d{1,2}))?\.?", re.ASCII)

# What a text means under each order that it fits.
Readings = dict[str, date]


class UnknownZone(ValueError):
    pass


def looks_like_date(text: str) -> bool:
    return len(text) < 80 and bool(readings_of(split(text)[0]))


def looks_like_time(text: str) -> bool:
    try:
        day, written_time = split(text)
        return not day and time_of(written_time) is not None
    except UnknownZone:
        return True
    except (ValueError, OverflowError):
        return False


def split(text: str) -> tuple[str, str]:
    """Split a text into its day, and its time with any offset."""
    text = text[:80]
    if iso := _ISO.fullmatch(text):
        return iso[1], iso[2]
    if re.fullmatch(r"1\d{9}(\d{3})?", text, re.ASCII):
        text = datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    text = re.sub(r"(?<=\d)[_T](\d\d)-(\d\d)-(\d\d)$", r" \1:\2:\3", text).replace(" @", "")
    text = _HOUR_AND_MINUTE.sub(r"\1:\2", text) if "h" in text else text
    if serial := re.fullmatch(r"(\d{5})[.,](\d+)", text, re.ASCII):
        seconds = min(round(float(f".{serial[2]}") * 86400), 86399)
        return serial[1], str(timedelta(seconds=seconds))
    match = _TIME.search(text) if len(text) != 10 or ":" in text else None
    if not match:
        return text, ""
    offset = match[2] or ("+00:00" if match[3] else "")
    if match[4]:
        # An unknown zone stays as it is written, and is refused when the time is read.
        offset = f"{_ZONES[match[4]]:+03}:00" if match[4] in _ZONES else f" {match[4]}"
    return f"{text[: match.start()]} {text[match.end() :]}".strip(), match[1] + offset


def readings_of(text: str) -> Readings:
    text = text.replace("??", "01") if text[:4].isdigit() else text
    if not re.search("[0-9]", text):
        return {}
    if _WORD.search(text):
        text = _in_english(normalize("NFC", text))
    if not text.isascii() or _WORD.search(text):
        return _with_month_name(text)
    serial = {}
    if text.isdigit() and len(text) in (5, 6, 8):
        if len(text) == 5 and text > "2":
            serial = {SERIAL: date(1899, 12, 30) + timedelta(int(text))}
        if len(text) == 8 and (plain := readings_of(f"{text[:4]}-{text[4:6]}-{text[6:]}")):
            return plain
        text = text.zfill(6)
        text = f"{text[:2]}-{text[2:4]}-{text[4:]}"
    match = _NUMERIC.fullmatch(text)
    if not match:
        return {}
    first, _separator, second, last = match.groups("")
    if len(first) == 4:
        return _valid({ANY_ORDER: (first, second, last or "0")})
    orders = {DAY_FIRST: (last, second, first), MONTH_FIRST: (last, first, second)}
    if len(first) == len(last) == 2:
        orders[YEAR_FIRST] = (first, second, last)
    return _valid(orders) | serial


def _valid(orders: dict[str, tuple[str, str, str]]) -> Readings:
    days = {}
    for order, (year, month, day) in orders.items():
        century = 0 if len(year) != 2 else 2000 if year < "50" else 1900
        with suppress(ValueError):
            if len(year) != 1 and year != f"{NO_YEAR:04}":
                days[order] = date(century + int(year or NO_YEAR), int(month), int(day))
    return days


def _in_english(text: str) -> str:
    """Return a date with its month in English, and without its weekday or small words."""
    months = vocabulary.months()
    words = [vocabulary.plain(word) for word in _WORD.findall(text)]
    # "Mar" is also Tuesday in three languages, and a weekday comes first.
    month_at = max((at for at, word in enumerate(words) if word in months), default=None)
    places = iter(range(len(words)))

    def replaced(written: re.Match[str]) -> str:
        word = words[at := next(places)]
        if at == month_at:
            return f" {parser.parserinfo.MONTHS[months[word] - 1][0]} "
        passed_over = word in vocabulary.DATE_FILLERS or word in vocabulary.weekdays()
        return " " if passed_over or word in _ORDINALS else written[0]

    english = re.sub(r"[()]|\s-\s(?=\s)", " ", _WORD.sub(replaced, text))
    if month_at is not None:
        english = re.sub(r"[.,°]", " ", english)
    return " ".join(english.split()).strip(" ,.-")


def _with_month_name(text: str) -> Readings:
    if not any(parser.parserinfo().month(word) for word in re.findall("[a-zA-Z]+", text)):
        return {}
    try:
        # Whatever the text leaves out shows as a difference between two defaults.
        one, other = (
            parser.parse(text, default=datetime(NO_YEAR, 1, day, tzinfo=UTC), ignoretz=True)
            for day in (1, 2)
        )
    except (ValueError, ArithmeticError):
        return {}
    return {ANY_ORDER: one.date()} if one == other else {}


def time_of(text: str) -> time | None:
    if not text:
        return None
    if text[-1] in "TZ" and re.search("[A-Z]{2,4}[TZ]$", text):
        raise UnknownZone(text.split()[-1])
    try:
        return time.fromisoformat(text if text[1] != ":" else f"0{text}")
    except ValueError:
        return parser.parse(text).timetz()
