"""Pairing an event's next round. It can take seconds, so it holds no lock and reads nothing."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.club.events import EventKind, Fixture
from ladder.club.rounds import Rounds
from ladder.events import swiss
from ladder.loading import seeding
from ladder.loading.ladders import Ladder
from ladder.recording.fixtures import PairedRound
from ladder.recording.refusals import Refused
from ratings.event_pairing import Contender, Round, all_play_all_round
from ratings.events import turns_by_side


class Draft(NamedTuple):
    """All that the pairing needs, read in one snapshot."""

    rounds: Rounds
    round: int
    seeded: list[int]
    # Those who are to get a game or the bye.
    due: list[int]
    has_colours: bool


def draft(rounds: Rounds, round_: int, left_out: Collection[int], has_colours: bool) -> Draft:
    due = [player for player in rounds.to_pair(round_) if player not in left_out]
    return Draft(rounds, round_, seeded(rounds), due, has_colours)


def seeded(rounds: Rounds) -> list[int]:
    """Pairing numbers are given once, by rating, and a late entrant gets the next."""
    if rounds.event.fixtures:
        return rounds.entrants
    return seeding.by_rating(Ladder(*rounds.event.ladder_key), rounds.entrants)


def pair(draft: Draft) -> PairedRound:
    rounds = draft.rounds
    if len(draft.due) < 2:
        raise Refused(_("There are too few players for a round."))
    paired = _all_play_all(draft) if rounds.event.kind == EventKind.ALL_PLAY_ALL else _swiss(draft)
    if not paired.games:
        message = _(
            "Round %(round)s can’t be paired by the rules, with these players. "
            "Pair it by hand on the event’s page."
        )
        raise Refused(message % {"round": draft.round})
    games = [Fixture(draft.round, a, b, draft.has_colours) for a, b in paired.games]
    return PairedRound(rounds, draft.seeded, games, paired.bye)


def _swiss(draft: Draft) -> Round:
    rounds = draft.rounds
    left_out = {*draft.seeded} - {*draft.due}
    planned = rounds.event.rounds or draft.round + 1
    try:
        return swiss.pair(draft.seeded, rounds.results, draft.round, planned, left_out)
    except swiss.NoLegalRound:
        return Round([])
    except swiss.EngineFailed:
        message = _(
            "The pairing program gave no answer. Try again, or pair by hand on the event’s page."
        )
        raise Refused(message) from None


def _all_play_all(draft: Draft) -> Round:
    turns = turns_by_side(draft.rounds.results)
    absent = [player for player in draft.rounds.playing if player not in draft.due]
    present, away = (
        [Contender(player, -draft.seeded.index(player), turns[player,]) for player in players]
        for players in (draft.due, absent)
    )
    return all_play_all_round(present, away)
