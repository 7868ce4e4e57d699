"""The one comparison of two versions of a game. Each caller picks the aspects that it minds."""

from ladder import clock
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result
from ladder.text import scores

_PLAIN_FIELDS = ("walkover", "game", "ranked", *DETAILS)


def facing(arriving: Result, stored: Result) -> Result:
    """Return the arriving result with its sides the way round that the stored one has them."""
    (a, b), (stored_a, stored_b) = (map(set, result.sides) for result in (arriving, stored))
    is_crossed = len(a & stored_b) + len(b & stored_a) > len(a & stored_a) + len(b & stored_b)
    return arriving.mirrored() if is_crossed else arriving


def differences(stored: Result, arriving: Result) -> list[str]:
    """Return the aspects in which the two differ. "player" stands once for each other player."""
    arriving = facing(arriving, stored)
    has_other_seats = (arriving.doubles, arriving.is_bye) != (stored.doubles, stored.is_bye)
    strangers = max(len({*arriving.players} - {*stored.players}), has_other_seats)
    differs = {
        "partners": not strangers and arriving.lineup != stored.lineup,
        "winner": round(arriving.result - stored.result, 9),
        "day": arriving.day != stored.day,
        # As far as both go, since a sheet may hide the seconds or the whole time.
        "time": not clock.same_time(arriving.played_at, stored.played_at),
        "score": not scores.can_be_one_game(stored.score, arriving.score),
        # One may say more than the other, as four sets say more than 3-1.
        "sets": scores.sets_in(arriving.score) != scores.sets_in(stored.score),
        "event": arriving.event and stored.event and arriving.event != stored.event,
        **{name: getattr(arriving, name) != getattr(stored, name) for name in _PLAIN_FIELDS},
    }
    return ["player"] * strangers + [aspect for aspect in differs if differs[aspect]]
