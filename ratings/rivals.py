"""Players set against each other: records, meetings, the crosstable, whom to play next."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from ratings.replay import Replay, Stakes
from ratings.results import Entrant, Record, Results, Roster, Side

ACTIVE_DAYS = 60


class Rivalry(NamedTuple):
    player: Entrant
    record: Record


class Suggestion(NamedTuple):
    player: Entrant
    stakes: Stakes | None
    opens_gate: bool


class CrossRow(NamedTuple):
    """A player's record against each of several others. None stands where they meet themself."""

    player: Entrant
    cells: list[Rivalry | None]


def records_against(results: Results, player: int) -> dict[int, Record]:
    return _records_by(results, player, results.opponents)


def opponents(results: Results, roster: Roster, player: int) -> list[Rivalry]:
    return _most_played_first(records_against(results, player), roster)


def partners(results: Results, roster: Roster, player: int) -> list[Rivalry]:
    if not results.doubles:
        return []
    return _most_played_first(_records_by(results, player, results.partners), roster)


def _records_by(
    results: Results, player: int, others: Callable[[int, int], Side]
) -> dict[int, Record]:
    positions = results.played_by(player)
    scores = defaultdict(list)
    for position, score in zip(positions, results.scores_of(player, positions), strict=True):
        for other in others(player, position):
            scores[other].append(score)
    return {other: Record.of(theirs) for other, theirs in scores.items()}


def _most_played_first(records: dict[int, Record], roster: Roster) -> list[Rivalry]:
    rivalries = (Rivalry(roster[other], record) for other, record in records.items())
    return sorted(
        rivalries, key=lambda rivalry: (-rivalry.record.games, rivalry.player.alphabetical)
    )


def meetings(results: Results, player: int, opponent: int) -> list[int]:
    shared = set(results.played_by(player)).intersection(results.played_by(opponent))
    return [at for at in shared if opponent in results.opponents(player, at)]


def head_to_head(results: Results, player: int, opponent: int) -> Record:
    return Record.of(results.scores_of(player, meetings(results, player, opponent)))


def crosstable(results: Results, roster: Roster, size: int) -> list[CrossRow]:
    """Set the players with the most results against each other."""
    busiest = sorted(
        (roster[player] for player in results.players if not roster[player].retired),
        key=lambda player: (-len(results.played_by(player.id)), player.alphabetical),
    )[:size]
    return [
        CrossRow(
            player,
            [
                Rivalry(other, head_to_head(results, player.id, other.id))
                if other != player
                else None
                for other in busiest
            ],
        )
        for player in busiest
    ]


def common_opponents(
    results: Results, roster: Roster, players: Sequence[Entrant]
) -> list[CrossRow]:
    """Return everyone whom all the players have faced, with each player's record against them."""
    records = [records_against(results, player.id) for player in players]
    common = sorted(
        set.intersection(*map(set, records)),
        key=lambda other: (-sum(own[other].games for own in records), roster[other].alphabetical),
    )
    return [
        CrossRow(
            roster[other],
            [Rivalry(player, own[other]) for player, own in zip(players, records, strict=True)],
        )
        for other in common
    ]


def play_next(replay: Replay, player: int, day: date, gate: int, limit: int) -> list[Suggestion]:
    """Suggest active opponents, most even game first. New faces lead while the gate is shut."""
    results = replay.results
    if not results:
        return []
    # Counted from the last result, so that a club on its summer break still gets suggestions.
    since = date.fromordinal(min(day, results.day(-1)).toordinal() - ACTIVE_DAYS)
    active = results.within(range(results.count_before(since), len(results))).players
    gated = results.opponents_needed(player, gate, range(len(results))) > 0
    new_faces = active - set(records_against(results, player)) if gated else set()

    def priority(other: Entrant) -> tuple[bool, bool, float, str]:
        provisional = replay.system.value(replay.track(other.id)[-1]) is None
        expected = replay.odds(player, other.id, day) or 0
        return provisional, other.id not in new_faces, abs(expected - 0.5), other.alphabetical

    candidates = (other for other in replay.entrants([*active - {player}]) if not other.retired)
    return [
        Suggestion(other, replay.stakes(player, other.id, day), other.id in new_faces)
        for other in sorted(candidates, key=priority)[:limit]
    ]
