"""Putting players in order of strength, for an event's pairing, draw or boxes."""

from collections.abc import Iterable
from math import inf

from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import Ladder


def by_rating(ladder: Ladder, players: Iterable[int]) -> list[int]:
    replay = LadderData.up_to_date(ladder).replay

    def strength(player: int) -> tuple[float, float, str]:
        entrant, rating = replay.roster[player], replay.system.value(replay.track(player)[-1])
        rating, rank = (-inf if value is None else value for value in (rating, entrant.start_rank))
        return -rating, -rank, entrant.alphabetical

    return sorted(players, key=strength)


def by_rung(ladder: Ladder, players: Iterable[int]) -> list[int]:
    """Those with no rung come last, by rating."""
    rows = LadderData.up_to_date(ladder).challenge_ladder().board.rows
    rungs = {row.player.id: rung for rung, row in enumerate(rows)}
    return sorted(by_rating(ladder, players), key=lambda player: rungs.get(player, inf))
