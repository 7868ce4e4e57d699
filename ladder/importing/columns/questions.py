"""When the columns must be asked about, and the guess to offer.

A guess is complete, and passes these same checks, so taking it never brings the question back.
"""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _

from ladder.importing.columns import headerless, headers
from ladder.importing.columns.roles import IGNORE, shortfall
from ladder.importing.columns.table import Table
from ladder.importing.options import Question, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import means
from ladder.text import scores

# A round in a Swiss table: 12w1, W12, +5, 3-/b.
_ROUND = re.compile(r"\d+ ?[wbs] ?[10½+=-]|[wdl+=-] ?\d+|\d+[-+=](/[bw]\d?)?", re.IGNORECASE)


def check(table: Table, answered: Collection[int]) -> None:
    """Raise a question unless the roles are sure. `answered` holds the columns that were given."""
    if reason := shortfall(table.roles):
        if advice := _other_kind_of_table(table):
            raise Question(advice, "columns")
        raise Question(reason, "columns", roles=_guess(table))
    if (at := _unread_winner(table)) is not None and at not in answered:
        message = _("Does %(column)s name the winner? Say what it is, or ignore it.")
        roles = [*table.roles[:at], "winner", *table.roles[at + 1 :]]
        raise Question(message % {"column": quoted(table.label(at))}, "columns", roles=roles)
    if not {*table.places("player_a"), *table.places("player_b")} & {*answered}:
        _check_black_first(table)


def _unread_winner(table: Table) -> int | None:
    """Look for an unused column that names the winner, who may not be the first player."""
    if "player_a" not in table.roles or {"winner", "loser", "result"} & {*table.roles}:
        return None
    players = table.column("player_a"), table.column("player_b")
    unused = table.places(IGNORE)
    # Two columns of points are surer, and a venue may often name the home side.
    share = 0.95 if "score_a" in table.roles else 0.5
    return next(
        (at for at in unused if table.columns[at].repeats_one_of(*players, share=share)), None
    )


def _check_black_first(table: Table) -> None:
    header, results = headers.parsed(table.column("player_a").header), table.column("result")
    written = [cells.without_forfeit(cell)[0] for cell in results.filled]
    uneven = [one for one in written if scores.by_sets(scores.sets_in(one)) in (0, 1)]
    if header and header.side == "black" and (results.numeric or uneven):
        # In chess, 1-0 is White's win wherever White's name stands.
        swapped = {"player_a": "player_b", "player_b": "player_a"}
        roles = [swapped.get(role, role) for role in table.roles]
        message = _(
            "Black comes first, so is 1-0 a win for Black or for White? Say who is player A."
        )
        is_chess = any(map(cells.is_chess_result, uneven))
        raise Question(message, "columns", roles=roles if is_chess else [])


def _guess(table: Table) -> list[str]:
    """Return roles by what the columns hold, or nothing if that leaves the winner in doubt."""
    roles = headerless.by_content(table.columns)
    for at, known in enumerate(table.roles):
        if roles[at] == IGNORE and known not in roles and not shortfall([*roles, known]):
            roles[at] = known
    if not shortfall(roles):
        return roles
    unused = [at for at, role in enumerate(roles) if role == IGNORE and table.columns[at].wordy]
    draws = [at for at in unused if any(means(cell, "draw") for cell in table.columns[at].filled)]
    if table.header or unused != draws[:1] or "player_a" not in roles or "partner_a" in roles:
        return []
    # Two bare names are most often the winner and the loser.
    outcome = {"player_a": "winner", "player_b": "loser"}
    guess = ["draw" if at in draws else outcome.get(role, role) for at, role in enumerate(roles)]
    return [] if shortfall(guess) else guess


def _other_kind_of_table(table: Table) -> str:
    names = {column.header for column in table.columns if column.header}
    rounds = sum(column.mostly(_ROUND.fullmatch) and not column.numeric for column in table.columns)
    lines = [*table.above, *filter(None, [table.header]), *table.lines[:100]]
    down_the_side = len(
        {line.cells[0] for line in lines[1:]}.intersection(filter(None, lines[0].cells))
    )
    numbered = {"1", "2", "3"} <= names
    people = sum(column.names_people for column in table.columns)
    if rounds > 1 or down_the_side > 2 or (numbered and people < 2):
        return _(
            "This looks like a cross table, which is not read. "
            "Export the pairings or the games, one to a row."
        )
    if sum(means(name, "standing") for name in names) > 1 and people < 2:
        return _("These look like standings, which hold no games. Export the games, one to a row.")
    return ""
