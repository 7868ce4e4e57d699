"""Asking gacrux's own commands about an event whose players are numbered from 1."""

import io
import json
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

from ratings.events import turns_by_side

PLAYED, WALKOVER, BYE = {1: "1", 0.5: "=", 0: "0"}, {1: "+", 0: "-"}, {1: "U", 0.5: "H", 0: "Z"}


def _cell(turn):
    if not turn.opponent:
        return f"0000 - {BYE[turn.points]}"
    codes = WALKOVER if turn.walkover else PLAYED
    return f"{turn.opponent[0]:4} {'w' if turn.colour > 0 else 'b'} {codes[turn.points]}"


def trf(results):
    rounds = max(result.round for result in results)
    lines = ["012 Test", f"142 {rounds}", "152 W", "192 FIDE_DUTCH"]
    for (player,), turns in sorted(turns_by_side(results).items()):
        cells = {turn.round: _cell(turn) for turn in turns}
        start = f"001 {player:4}".ljust(80) + f"{sum(turn.points for turn in turns):4.1f}    1"
        lines.append("  ".join([start, *(cells.get(n + 1, "0000 - Z") for n in range(rounds))]))
    return "\n".join(lines)


def ask(checker, results, *options):
    """Run the command in this process, which is many times quicker."""
    file = io.TextIOWrapper(io.BytesIO(trf(results).encode()))
    with (
        patch.multiple(sys, argv=["", *options], stdin=file),
        redirect_stdout(io.StringIO()) as out,
    ):
        command = checker()
        command.common_main()
    return json.loads(out.getvalue())[command.resulttype]
