"""A setting's value in an organiser's words. A secret is never among them."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.chat import services
from ladder.club.games import Games, names_of
from ladder.config import per_game, readers, sports
from ladder.config.variables import CLUB_VARIABLES
from ladder.text.dates import written
from ladder.text.punctuation import labelled
from ratings.breaks import Breaks
from ratings.periods import Seasons
from ratings.settings import Number
from ratings.systems import SYSTEMS


def label_of(name: str) -> str:
    return _(CLUB_VARIABLES[name].label)


def in_words(name: str, text: str) -> str:
    variable = CLUB_VARIABLES[name]
    if name == "CHAT_URLS":
        return ", ".join(map(services.name_of, text.split())) or _("none")
    if variable.secret:
        return _("set") if text else _("none")
    value = variable.value_of(text)
    if isinstance(variable.read, Number):
        return f"{value * 100:g}%" if variable.read.is_share else f"{value:g}"
    if not text and name in ("TIME_ZONE", "ACCENT_COLOUR"):
        return _("the default")
    return _WORDS.get(variable.read, str)(value) or _("none")


def differences(name: str, before: str, after: str) -> list[tuple[str, str, str]]:
    """Return a label, and the value before and after. A setting by game has a row for each."""
    label = label_of(name)
    if name not in ("RATING_SYSTEM", "CHALLENGE_REACH"):
        was, now = in_words(name, before), in_words(name, after)
        is_another_secret = CLUB_VARIABLES[name].secret and was == now and before != after
        return [(label, was, _("a new one") if is_another_secret else now)]
    games, rows = Games(), []
    named = dict.fromkeys([*per_game.parse(before), *per_game.parse(after)])
    for game in dict.fromkeys(game and games.meant_by(game) for game in named):
        was, now = (per_game.value_for(text, names_of(game)) for text in (before, after))
        if was != now:
            heading = labelled(game, label) if game else label
            rows.append((heading, in_words(name, was), in_words(name, now)))
    return rows or [(label, in_words(name, before), in_words(name, after))]


def reach_in_words(reach: int) -> str:
    if reach in (0, readers.LONGEST_REACH):
        return _("Challenge anyone above") if reach else _("None")
    words = ngettext("Challenge %(count)s rung up", "Challenge up to %(count)s rungs up", reach)
    return words % {"count": reach}


def _games(text: str) -> str:
    games = sports.games_in(text).items()
    return ", ".join(f"{name} ({sport.name})" if sport else name for name, sport in games)


def _by_game(text: str, word_for: Callable[[str], str]) -> str:
    values = per_game.parse(text).items()
    return ", ".join(
        labelled(game, word_for(value)) if game else word_for(value) for game, value in values
    )


def _seasons(seasons: Seasons) -> str:
    return ", ".join(written(date(2001, *start), "day") for start in seasons.starts)


def _breaks(breaks: Breaks) -> str:
    spans = breaks.examples()
    return ", ".join(f"{written(first, 'day')} – {written(last, 'day')}" for first, last in spans)


# By the function that reads the setting.
_WORDS: dict[Callable[[str], Any], Callable[[Any], str]] = {
    readers.switch: lambda is_on: _("yes") if is_on else _("no"),
    readers.language: lambda code: dict(readers.LANGUAGES)[code],
    readers.links: lambda links: ", ".join(labelled(*link) for link in links),
    readers.sites: ", ".join,
    readers.games: _games,
    readers.rating_system: lambda text: _by_game(text, lambda key: _(SYSTEMS[key].name)),
    readers.challenge_reach: lambda text: _by_game(text, lambda reach: reach_in_words(int(reach))),
    Seasons.read: _seasons,
    Breaks.read: _breaks,
}
