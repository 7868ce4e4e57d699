"""JSON that lists games: an array of objects, an object that holds one, or one object a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from ladder.importing.formats.lines import MOST_COLUMNS, Numbered
from ladder.importing.refusals import Refusal


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def rows_of(text: str) -> Iterator[Numbered]:
    """Return the games as lines, each numbered by its place in the list."""
    try:
        games = [dict(_fields(game)) for game in _games(text)]
    except (ValueError, RecursionError) as error:
        raise Refusal(_("This JSON can’t be read: %(error)s") % {"error": error}) from None
    names = [*dict.fromkeys(name for game in games for name in game)][: MOST_COLUMNS + 1]
    yield 0, names
    for number, game in enumerate(games, 1):
        yield number, [game.get(name, "") for name in names]


def _games(text: str) -> list[Any]:
    if re.match(r"\s*\{.*\}\s*\n\{", text):
        found = [json.loads(line) for line in text.split("\n") if line.strip()]
    elif isinstance(found := json.loads(text), dict):
        found = max(filter(_lists_objects, found.values()), key=len, default=[found])
    return [_unwrapped(game) for game in found if isinstance(game, dict)]


def _unwrapped(game: dict[str, Any]) -> Any:
    """Some sites put each game inside an object of one key, such as "match"."""
    inner = next(iter(game.values()), None)
    return inner if len(game) == 1 and isinstance(inner, dict) else game


def _lists_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _fields(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """Yield each plain value under its path, such as "white name" or "winners 2"."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _fields(inner, f"{name} {key}".strip())
    elif value is not None:
        text = value if isinstance(value, str) else json.dumps(value)
        # JSON can hold halves of characters, and NUL, which no database takes.
        yield name, text.encode(errors="replace").decode().replace("\0", "")
