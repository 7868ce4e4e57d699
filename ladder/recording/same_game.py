"""The one test of whether a stored result may be the game that is arriving, by whichever door."""

from collections.abc import Collection, Container, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from ladder import clock
from ladder.models import Match, involving
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result, results_in
from ladder.text import scores

# Two people can give one game different days, or leave their usual game selected.
OTHER_DAY_WITHIN = timedelta(hours=12)
OTHER_GAME_WITHIN = timedelta(hours=1)
# The reply to one's own last entry may have been lost.
OWN_ENTRY_WITHIN = timedelta(minutes=10)
A_DAY = timedelta(days=1)

# Stored results by their ids, oldest first.
Candidates = Mapping[int, Result]


def may_be(stored: Result, arriving: Result, now: datetime) -> bool:
    """Whether the two may be one game, going by their sides, games and days. Who won is ignored."""
    if stored.lineup != arriving.lineup:
        return False
    same_game, days_apart = stored.game == arriving.game, abs(stored.day - arriving.day)
    age = now - stored.entered_at if stored.entered_at else timedelta.max
    if not days_apart:
        return same_game or age <= OTHER_GAME_WITHIN
    return same_game and days_apart == A_DAY and age <= OTHER_DAY_WITHIN


def is_submitted_by(stored: Result, sources: Collection[str]) -> bool:
    """True if one of these sources entered or confirmed the result. Disputing does not count."""
    return not {stored.entered_by, *stored.confirmed_by}.isdisjoint(sources)


def _near(arriving: Result) -> dict[int, Result]:
    days = arriving.day - A_DAY, arriving.day + A_DAY
    matches = Match.objects.filter(involving(arriving.player_a), played_on__range=days)
    return {
        result_id: stored
        for result_id, stored in results_in(matches.order_by("id"))
        if stored.lineup == arriving.lineup
    }


def candidates(
    arriving: Result, sources: Collection[str], excluding: Container[int] = ()
) -> Candidates:
    """Return the results that may be this game, and that these sources have not submitted."""
    now = timezone.now()
    return {
        result_id: stored
        for result_id, stored in _near(arriving).items()
        if may_be(stored, arriving, now)
        and not is_submitted_by(stored, sources)
        and result_id not in excluding
    }


def candidates_for_a_person(arriving: Result, sources: Collection[str]) -> Candidates:
    """As `candidates`, less those that they have called other games, and with their last entry."""
    near, now = _near(arriving), timezone.now()
    own = {result_id: stored for result_id, stored in near.items() if stored.entered_by in sources}
    last_id = Match.objects.entered_by(*sources).order_by("id").values_list("id", flat=True).last()

    def is_open(result_id: int, stored: Result) -> bool:
        if result_id == last_id:
            return now - (stored.entered_at or now) <= OWN_ENTRY_WITHIN
        if is_submitted_by(stored, sources):
            return False
        was_asked_about = any(
            later_id > result_id and may_be(stored, later, later.entered_at or now)
            for later_id, later in own.items()
        )
        # Someone who reports a match game by game may now have come to this one.
        return not was_asked_about or not differences(stored, arriving)

    return {
        result_id: stored
        for result_id, stored in near.items()
        if may_be(stored, arriving, now) and is_open(result_id, stored)
    }


def facing(arriving: Result, stored: Result) -> Result:
    """Return the arriving result with its sides the way round that the stored one has them."""
    return arriving if arriving.player_a in stored.sides[0] else arriving.mirrored()


def differences(stored: Result, arriving: Result) -> list[str]:
    """Return those of outcome, game, day, ranked, score and event in which two versions differ."""
    arriving = facing(arriving, stored)
    agrees = {
        "outcome": (stored.pairing, stored.walkover) == (arriving.pairing, arriving.walkover),
        "game": stored.game == arriving.game,
        "day": stored.day == arriving.day,
        "ranked": stored.ranked == arriving.ranked,
        "score": scores.can_be_one_game(stored.score, arriving.score),
        "event": stored.event == arriving.event or not (stored.event and arriving.event),
    }
    return [aspect for aspect in agrees if not agrees[aspect]]


def taken_unasked(arriving: Result, found: Candidates) -> int | None:
    """Return the result that a board or a sheet's row takes with no question, if there is one."""
    if len(found) != 1:
        return None
    ((result_id, stored),) = found.items()
    return None if differences(stored, arriving) else result_id


def sheets_agree(row: Result, other: Result, *, dated: bool = True) -> bool:
    """Whether two sheets' rows can be one game. Differing scores or times mean two."""
    if (
        row.score
        and other.score
        and not scores.can_be_one_game(other.score, facing(row, other).score)
    ):
        return False
    return not dated or clock.same_time(row.played_at, other.played_at)


def filled_in(stored: Result, arriving: Result) -> Result:
    """Return the stored result with the details that it lacks, and that fit its outcome."""
    arriving, disagreements = facing(arriving, stored), differences(stored, arriving)
    if "game" in disagreements:
        return stored
    lacking: dict[str, Any] = {
        name: getattr(arriving, name)
        for name in (*DETAILS, "notes")
        if getattr(stored, name) == Result._field_defaults[name]
    }
    if arriving.event and not (stored.round or "event" in disagreements):
        lacking |= {"event": arriving.event, "round": arriving.round}
    says_more = len(scores.sets_in(arriving.score)) > len(scores.sets_in(stored.score))
    if (says_more or not stored.score) and not {"outcome", "score"}.intersection(disagreements):
        lacking["score"] = arriving.score
    return stored._replace(**lacking)


def overruled(stored: Result, arriving: Result) -> Result:
    """Return the stored result as the arriving one would have it, in all that they disagree on."""
    arriving = facing(arriving, stored)
    changed = stored.with_outcome(arriving.result)._replace(
        walkover=arriving.walkover, game=arriving.game, ranked=arriving.ranked
    )
    if "event" in differences(stored, arriving):
        changed = changed._replace(event=arriving.event, round=arriving.round)
    if arriving.day != stored.day:
        changed = changed._replace(played_at=arriving.played_at)
    return filled_in(changed._replace(score=arriving.score or changed.score), arriving)
