"""The one test of whether a stored result may be the game that is arriving, by whichever door."""

from collections.abc import Collection, Container, Mapping, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from ladder import clock
from ladder.models import Match, involving
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result, results_in
from ladder.models.sources import of_player, player_id
from ladder.recording import claims
from ladder.recording.comparing import differences, facing
from ladder.text import scores
from ratings.results import outcome

# Two people can give one game different days, or leave their usual game selected.
OTHER_DAY_WITHIN = timedelta(hours=12)
OTHER_GAME_WITHIN = timedelta(minutes=15)
# The reply to one's own last entry may have been lost.
OWN_ENTRY_WITHIN = timedelta(minutes=10)
A_DAY = timedelta(days=1)
_ASKED_ABOUT = ("outcome", "game", "day", "ranked", "score", "event")

# Stored results by their ids, oldest first.
Candidates = Mapping[int, Result]


class Unlikeliness(NamedTuple):
    """How far a stored result is from the arriving one. The likeliest candidate sorts first."""

    winner_differs: bool
    score_differs: bool
    lacks_same_points: bool
    differences: int


def may_be(stored: Result, arriving: Result) -> bool:
    """Whether the two may be one game, if they are from different sources.

    The arriving one may say who enters it, and when. Otherwise that is an organiser, now.
    """
    if stored.lineup != arriving.lineup or is_another_game(stored, arriving):
        return False
    days_apart, age = abs(stored.day - arriving.day), _age(stored, arriving)
    if stored.game != arriving.game:
        are_reports = all(player_id(version.entered_by) for version in (stored, arriving))
        is_soon = not days_apart and age <= OTHER_GAME_WITHIN
        return are_reports and is_soon and has_same_winner(stored, arriving)
    if days_apart == A_DAY:
        return age <= OTHER_DAY_WITHIN or _waits_for_word(stored, arriving.entered_by)
    return not days_apart


def is_another_game(stored: Result, arriving: Result) -> bool:
    """Whether the winners differ, and the scores show that neither is a wrong tap."""
    if _has_winner_of_either_version(stored, arriving):
        return False
    has_scores = bool(stored.score and arriving.score)
    return has_scores and not scores.are_one_either_way(stored.score, arriving.score)


def may_be_sent_again(stored: Result, arriving: Result, *, is_last_entry: bool) -> bool:
    """Whether a person may be repeating a result that they have submitted or confirmed."""
    if stored.lineup != arriving.lineup or is_another_game(stored, arriving):
        return False
    if is_last_entry and repeats_just_now(stored, arriving):
        return True
    return _is_near(stored, arriving) and (stored.disputed or has_same_points(stored, arriving))


def _is_near(stored: Result, arriving: Result) -> bool:
    return stored.game == arriving.game and abs(stored.day - arriving.day) <= A_DAY


def repeats_just_now(stored: Result, arriving: Result) -> bool:
    """Whether it agrees in everything with an entry whose reply may have been lost."""
    is_just_in = _age(stored, arriving) <= OWN_ENTRY_WITHIN
    return is_just_in and stored.lineup == arriving.lineup and not disagreements(stored, arriving)


def has_same_winner(stored: Result, arriving: Result) -> bool:
    return outcome(stored.result) == outcome(facing(arriving, stored).result)


def has_same_points(stored: Result, arriving: Result) -> bool:
    score = facing(arriving, stored).score
    return has_same_winner(stored, arriving) and scores.are_the_same_points(stored.score, score)


def _has_winner_of_either_version(stored: Result, arriving: Result) -> bool:
    """Whether its winner is the stored result's, or the one that an objector names."""
    versions = filter(None, (stored, claims.version_in(stored)))
    return any(has_same_winner(version, arriving) for version in versions)


def _age(stored: Result, arriving: Result) -> timedelta:
    if not stored.entered_at:
        return timedelta.max
    return (arriving.entered_at or timezone.now()) - stored.entered_at


def _waits_for_word(stored: Result, source: str) -> bool:
    """Whether it is a player's report, of which this player's side has said nothing."""
    player = player_id(source)
    if not (player and player_id(stored.entered_by)):
        return False
    return not is_submitted_by(stored, [*map(of_player, [player, *stored.partners_of(player)])])


def is_submitted_by(stored: Result, sources: Collection[str]) -> bool:
    """True if one of these sources entered or confirmed the result. Disputing does not count."""
    return not {stored.entered_by, *stored.confirmed_by}.isdisjoint(sources)


def _near(arriving: Result) -> dict[int, Result]:
    """Return the results of these two sides within a day."""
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
    return {
        result_id: stored
        for result_id, stored in _near(arriving).items()
        if may_be(stored, arriving)
        and not is_submitted_by(stored, sources)
        and result_id not in excluding
    }


def candidates_for_a_person(
    arriving: Result, sources: Sequence[str], *, has_played_several: bool = False
) -> Candidates:
    """As `candidates`, with what they may be sending again.

    `has_played_several` says that they have called a game of these sides another one that day.
    """
    arriving = arriving._replace(entered_by=sources[0])
    last_id = Match.objects.entered_by(*sources).order_by("id").values_list("id", flat=True).last()

    def is_open(result_id: int, stored: Result) -> bool:
        if has_played_several and not _has_winner_of_either_version(stored, arriving):
            return False
        if is_submitted_by(stored, sources):
            return may_be_sent_again(stored, arriving, is_last_entry=result_id == last_id)
        # The same points are worth a person's look, whoever entered them.
        has_points = _is_near(stored, arriving) and has_same_points(stored, arriving)
        return has_points or may_be(stored, arriving)

    return {
        result_id: stored
        for result_id, stored in _near(arriving).items()
        if is_open(result_id, stored)
    }


def is_latest(result_id: int, arriving: Result) -> bool:
    """Whether these sides have no later result within a day."""
    return result_id >= max(_near(arriving), default=0)


def unlikeliness(stored: Result, arriving: Result) -> Unlikeliness:
    claimed = claims.version_in(stored)
    if claimed and not claims.gives_a_score(stored):
        claimed = claimed._replace(score="")
    versions = filter(None, (stored, claimed))
    found = min((disagreements(version, arriving) for version in versions), key=len)
    lacks_points = not has_same_points(stored, arriving)
    return Unlikeliness("outcome" in found, "score" in found, lacks_points, len(found))


def disagreements(stored: Result, arriving: Result) -> list[str]:
    """Return those of outcome, game, day, ranked, score and event in which two versions differ."""
    found = set(differences(stored, arriving))
    if found & {"player", "partners", "winner", "walkover"}:
        found.add("outcome")
    return [aspect for aspect in _ASKED_ABOUT if aspect in found]


def taken_unasked(arriving: Result, found: Candidates) -> int | None:
    """Return the result that a board or a sheet's row takes with no question, if there is one."""
    if len(found) != 1:
        return None
    ((result_id, stored),) = found.items()
    return None if disagreements(stored, arriving) else result_id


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
    arriving, aspects = facing(arriving, stored), disagreements(stored, arriving)
    if "game" in aspects:
        return stored
    lacking: dict[str, Any] = {
        name: getattr(arriving, name)
        for name in (*DETAILS, "notes")
        if getattr(stored, name) == Result._field_defaults[name]
    }
    if arriving.event and not (stored.round or "event" in aspects):
        lacking |= {"event": arriving.event, "round": arriving.round}
    says_more = len(scores.sets_in(arriving.score)) > len(scores.sets_in(stored.score))
    if (says_more or not stored.score) and not {"outcome", "score"}.intersection(aspects):
        lacking["score"] = arriving.score
    return stored._replace(**lacking)


def overruled(stored: Result, arriving: Result) -> Result:
    """Return the stored result as the arriving one would have it, in all that they disagree on."""
    arriving = facing(arriving, stored)
    changed = stored.with_outcome(arriving.result)._replace(
        walkover=arriving.walkover, game=arriving.game, ranked=arriving.ranked
    )
    if "event" in disagreements(stored, arriving):
        changed = changed._replace(event=arriving.event, round=arriving.round)
    if arriving.day != stored.day:
        changed = changed._replace(played_at=arriving.played_at)
    return filled_in(changed._replace(score=arriving.score or changed.score), arriving)
