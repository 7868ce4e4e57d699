"""How a row compares with a recorded result."""

from collections.abc import Mapping, Sequence

from ladder.clock import same_time
from ladder.models.records import Result
from ladder.recording import same_game
from ladder.text import scores


def sets_of(result: Result) -> tuple[scores.Pair, ...]:
    """Return the score's sets, the same whichever way round the result is written."""
    sets = scores.sets_in(result.score)
    if not sets or result.is_bye:
        return sets
    a, b = result.sides
    return sets if min(a) < min(b) else tuple((other, own) for own, other in sets)


def agree(row: Result, recorded: Result, *, dated: bool) -> bool:
    """Whether a row is a result of the same pairing, as a sheet had it. It need name no game."""
    return row.game in ("", recorded.game) and same_game.sheets_agree(row, recorded, dated=dated)


def turned_to(row: Result, recorded: Result, namesakes: Mapping[int, Sequence[int]]) -> Result:
    """Return the row with its sides as the result has them, and its names read as they were."""
    missing = {*recorded.players} - {*row.players}
    for player in {*row.players} - {*recorded.players}:
        for meant in sorted(missing.intersection(namesakes.get(player, ())))[:1]:
            row = row.reseated({player: meant})
            missing.remove(meant)
    (a, b), (old_a, old_b) = (map(set, result.sides) for result in (row, recorded))
    crossed = len(a & old_b) + len(b & old_a) > len(a & old_a) + len(b & old_b)
    return row.mirrored() if crossed else row


def differences(row: Result, recorded: Result, *, dated: bool) -> list[str]:
    """Return what would have to be mended to make the result this row, which is turned to it."""
    has_other_seats = (row.doubles, row.is_bye) != (recorded.doubles, recorded.is_bye)
    found = ["name"] * max(len({*row.players} - {*recorded.players}), has_other_seats)
    if not found and {*row.sides[0]} != {*recorded.sides[0]}:
        found.append("partners")
    # A changed winner brings a changed score.
    if round(row.result - recorded.result, 9):
        found.append("winner")
    elif len({scores.sets_in(row.score), scores.sets_in(recorded.score)} - {()}) > 1:
        found.append("score")
    if dated and not same_time(row.played_at, recorded.played_at):
        found.append("date")
    if row.game not in ("", recorded.game):
        found.append("game")
    return found
