"""Chess games in PGN, of which only the tags are read."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _
from pgn_read.core.tagpair_parser import PGNTagPair, TagPairGame

from ladder.importing.formats.lines import Numbered
from ladder.importing.refusals import Refusal

UNFINISHED = "*"
_RATINGS = ("WhiteElo", "BlackElo")
# The tags for a day and its time, with the zone that they imply, in order of preference.
_STAMPS = (("UTCDate", "UTCTime", "Z"), ("Date", "UTCTime", "Z"), ("Date", "Time", ""))
_EVENT = ("Event", "Round")
_WHITE = re.compile(r'\[\s*White\s*"')


def is_pgn(text: str) -> bool:
    """Whether the text is PGN. A game inside a CSV cell is not, since its quotes are doubled."""
    return bool(re.search(r'^\s*\[\s*(Event|White)\s*"(?!"[^\]\s])', text[:20_000], re.MULTILINE))


def rows_of(text: str) -> Iterator[Numbered]:
    details = ["Timeout", "Casual", "Walkover", "Variant"]
    yield 0, ["Date", "White", "Black", "Result", *details, *_RATINGS, *_EVENT]
    lines = enumerate(text.splitlines(), 1)
    numbers = (number for number, line in lines for _tag in _WHITE.findall(line))
    # The extra marker ends a last game that lacks its own.
    for game in PGNTagPair(game_class=TagPairGame).read_games(f"{text}\n{UNFINISHED}\n"):
        tags = {name: re.sub(r"\\(.)", r"\1", value) for name, value in game.pgn_tags.items()}
        if tags.keys() & {"White", "Black", "Result"}:
            yield next(numbers, 0), _cells(tags)
    if next(numbers, None):
        message = _("Games in this PGN run together: look for an unclosed { or a missing result.")
        raise Refusal(message)


def _cells(tags: dict[str, str]) -> list[str]:
    ending = tags.get("Termination", "").lower()
    flags = (
        re.search("time forfeit|on time", ending),
        tags.get("Event", "").startswith("Casual "),
        ending in ("unplayed", "forfeit", "default"),
    )
    words = tags.get("Variant", "").split()
    # A result's variant is at most two words.
    variant = ("-" if len(words) > 2 else " ").join(words)
    return [
        _date(tags),
        *(tags.get(name, "") for name in ("White", "Black", "Result")),
        *("true" if flag else "" for flag in flags),
        "" if variant.lower() in ("standard", "normal", "chess") else variant,
        *(tags.get(name, "") for name in (*_RATINGS, *_EVENT)),
    ]


def _date(tags: dict[str, str]) -> str:
    for day, time, zone in _STAMPS:
        stamp = f"{tags.get(day)} {tags.get(time)}"
        if re.fullmatch(r"[\d.]+ [\d:]+", stamp):
            return stamp + zone
    days = (tags.get(name, "?") for name in ("Date", "UTCDate", "EventDate"))
    return next((day for day in days if day[:1].isdigit()), "")
