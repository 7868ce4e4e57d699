"""What each sport's forms have in sight. The rest is under More."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext

from ladder.text.names import MAX_NAME, searchable, tidy
from ratings.settings import gettext_noop


class Sport(NamedTuple):
    # In English. It is translated where it is offered.
    label: str
    # Its other names in English, German, Spanish and French.
    names: str
    # Of draw, doubles, white, board_size and handicap.
    in_sight: str
    # Whether a form opens on Doubles, if that is what the club mostly plays.
    often_doubles: bool = False
    # In a box league's match, unless its organiser says otherwise. 1 is a game without sets.
    sets_to_win: int = 1

    @property
    def key(self) -> str:
        return self.label.lower()

    @property
    def name(self) -> str:
        """Its label in the reader's language."""
        return gettext("Another sport") if self is OTHER else gettext(self.label)

    @property
    def shows(self) -> list[str]:
        return self.in_sight.split()


OTHER = Sport("Other", "", "draw doubles")
GO = Sport(gettext_noop("Go"), "baduk, weiqi", "white board_size handicap")
SQUASH = Sport(gettext_noop("Squash"), "", "", sets_to_win=3)
SPORTS = (
    Sport(
        gettext_noop("Chess"), "schach, blitzschach, schnellschach, ajedrez, échecs", "draw white"
    ),
    GO,
    Sport(
        gettext_noop("Table tennis"),
        "ping pong, tischtennis, tenis de mesa, tennis de table",
        "doubles",
        sets_to_win=3,
    ),
    Sport(
        gettext_noop("Foosball"),
        "table football, table soccer, kicker, tischfußball, futbolín, baby-foot",
        "doubles",
        often_doubles=True,
    ),
    Sport(gettext_noop("Tennis"), "tenis", "doubles", sets_to_win=2),
    SQUASH,
    Sport(gettext_noop("Badminton"), "federball", "doubles", sets_to_win=2),
    Sport(gettext_noop("Padel"), "", "doubles", often_doubles=True, sets_to_win=2),
    Sport(gettext_noop("Pool"), "billiards, billard, poolbillard, billar", "doubles"),
    Sport(gettext_noop("Darts"), "dart, dardos, fléchettes", "doubles"),
)


@cache
def _named_in(text: str) -> Sport | None:
    """Find a sport among a name's words. Table tennis is listed, and so found, before tennis."""
    words = [searchable(word) for word in re.findall(r"[^\W\d_]+", text)]
    phrases = {
        "".join(words[first : first + length])
        for first in range(len(words))
        for length in (1, 2, 3)
    }
    for sport in SPORTS:
        if not phrases.isdisjoint(map(searchable, [sport.label, *sport.names.split(",")])):
            return sport
    return None


@cache
def games_in(setting: str) -> dict[str, Sport | None]:
    """Read GAMES: each name, with the sport that it is given, if any."""
    games = {}
    for part in filter(str.strip, re.split("[,;]", setting)):
        name, _colon, given = map(tidy, part.partition(":"))
        sport = OTHER if given.lower() == OTHER.key else _named_in(given)
        if not 0 < len(name) <= MAX_NAME or (given and not sport):
            keys = ", ".join(known.key for known in (*SPORTS, OTHER))
            raise ValueError(f"games’ names, each with or without a colon and one of {keys}")
        games[name] = sport
    return games


def sport_of(names: Iterable[str], setting: str) -> Sport:
    """Return the sport of a game, which has these names: its present one, and then any earlier."""
    given = {searchable(name): sport for name, sport in games_in(setting).items()}
    listed = list(names)
    found = [*(given.get(searchable(name)) for name in listed), *map(_named_in, listed)]
    return next(filter(None, found), OTHER)


def implied_by(name: str) -> Sport:
    """Return the sport that a game's name alone gives."""
    return _named_in(name) or OTHER
