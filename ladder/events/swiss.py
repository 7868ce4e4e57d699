"""Pairing a round of a Swiss by FIDE's Dutch system, with FIDE's own engine, gacrux.

The engine runs in a process of its own, so that it can be stopped and the server never holds its
memory. This file is also that process's program. It is told pairing numbers, and no names or ids.
"""

import json
import logging
import subprocess
import sys
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from ratings.event_pairing import Round
from ratings.events import EventResult, turns_by_side

logger = logging.getLogger(__name__)

_SECONDS_ALLOWED = 15
# gacrux's letter for each number of points. "P" is a bye that rules out another.
_PLAYED, _WALKOVER = {1: "W", 0.5: "D", 0: "L"}, {1: "W", 0.5: "D", 0: "Z"}
_BYE = {1: "P", 0.5: "D", 0: "Z"}


class NoLegalRound(Exception):
    """FIDE's rules allow no round for these players, or there are fewer than two."""


class EngineFailed(Exception):
    """The engine crashed or ran out of time. The log says which."""


def pair(
    seeded: Sequence[int],
    results: Sequence[EventResult],
    round_: int,
    rounds: int,
    left_out: Collection[int],
) -> Round:
    """Pair `round_` of a planned `rounds`. The top board comes first.

    `seeded` is everyone who is or was in the event, by pairing number. Those who already have a
    game or a bye in this round are left out too. An undecided game is taken for a draw.
    """
    busy = chain(*(result.a + result.b for result in results if result.round == round_))
    to_pair = set(seeded).difference(left_out, busy)
    if len(to_pair) < 2:
        raise NoLegalRound
    history = _history(results, round_)
    players = list(dict.fromkeys(chain(seeded, *(result.a + result.b for result in history))))
    numbers = {player: number for number, player in enumerate(players, 1)}
    last_round = max((result.round for result in history), default=0)
    turns = turns_by_side(history)
    tournament = {
        "currentRound": last_round,
        "numRounds": last_round + 1 + rounds - round_,
        "competitors": [
            {
                "cid": numbers[player],
                "present": player in to_pair,
                "colours": [turn.colour for turn in turns[player,] if turn.was_played],
            }
            for player in players
        ],
        "gameList": [_game(result, numbers) for result in history],
    }
    pairs = _ask_engine(tournament)
    if not pairs:
        raise NoLegalRound
    games = [(players[white - 1], players[black - 1]) for white, black in pairs if black]
    return Round(games, next((players[white - 1] for white, black in pairs if not black), None))


def _history(results: Sequence[EventResult], round_: int) -> list[EventResult]:
    """Return what came before this round, in rounds from 1 with no gap and nobody in one twice.

    A game in a later round, or a player's second result in one, still has its points and its
    opponent. It moves back to a round that its players have free, before the first if need be.
    """
    taken: dict[int, set[int]] = defaultdict(set)
    placed = []
    for result in sorted(results, key=lambda result: result.round):
        is_booked_bye = result.round > round_ and not result.b
        if result.round == round_ or is_booked_bye:
            continue
        players = result.a + result.b
        earlier = count(min(result.round, round_ - 1), -1)
        free = next(number for number in earlier if taken[number].isdisjoint(players))
        taken[free].update(players)
        placed.append(result._replace(round=free))
    renumbered = {old: new for new, old in enumerate(sorted(taken), 1)}
    placed.sort(key=lambda result: result.round)
    return [result._replace(round=renumbered[result.round]) for result in placed]


def _game(result: EventResult, numbers: dict[int, int]) -> dict[str, Any]:
    """Side A is always written as White. The engine takes the real colours from each player."""
    points = 0.5 if result.points is None else result.points
    if result.b:
        letters, played = (_WALKOVER if result.walkover else _PLAYED), not result.walkover
        black = {"cid": numbers[result.b[0]], "result": letters[1 - points]}
    else:
        letters, played, black = _BYE, points == 1, None
    white = {"cid": numbers[result.a[0]], "result": letters[points]}
    return {"round": result.round, "played": played, "white": white, "black": black}


def _ask_engine(tournament: dict[str, Any]) -> list[list[int]]:
    try:
        reply = subprocess.run(
            [sys.executable, "-m", __name__],
            # In a checkout, this is where the packages are found.
            cwd=Path(__file__).parents[2],
            input=json.dumps(tournament).encode(),
            capture_output=True,
            timeout=_SECONDS_ALLOWED,
            check=True,
        )
        pairs: list[list[int]] = json.loads(reply.stdout)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        printed = getattr(error, "stderr", None) or b""
        logger.error("gacrux failed to pair: %s\n%s", error, printed.decode(errors="replace"))
        raise EngineFailed from error
    return pairs


def _run_engine(tournament: dict[str, Any]) -> list[tuple[int, int]]:
    """Return each board's White and Black, or nothing if no round is legal. A bye's Black is 0."""
    from gacrux.crosstable import COD, CSQ
    from gacrux.crosstabledutch import crosstable_dutch
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch
    from gacrux.scoresystem import scoresystem

    # gacrux's files can't say that a game had no colours. Made-up ones would keep players apart
    # for no reason, so each player's colour difference and sequence are put right here.
    class Crosstable(crosstable_dutch):  # type: ignore[misc]
        def compute_tiebreak(self, tournament: dict[str, Any], round_: int) -> Any:
            records = super().compute_tiebreak(tournament, round_)
            for player in tournament["competitors"]:
                colours = [colour for colour in player["colours"] if colour]
                details = records[player["cid"]]["tiebreakDetails"]
                details[COD]["val"] = sum(colours)
                details[CSQ]["val"] = "".join("w" if colour > 0 else "b" for colour in colours)
            return records

    tournament |= {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "scoreSystem": scoresystem().default_score,
        # Without this, the first colour is drawn by lot.
        "topColor": "w",
    }
    engine = pairing_dutch(
        tournament, tournament["currentRound"] + 1, {"experimental": [], "verbose": 0}
    )
    engine.get_crosstable = Crosstable
    try:
        brackets = engine.compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        return []
    boards = [board for bracket in brackets for board in bracket["pairs"]]
    return [(board["w"], board["b"]) for board in sorted(boards, key=lambda board: board["board"])]


if __name__ == "__main__":
    json.dump(_run_engine(json.load(sys.stdin)), sys.stdout)
