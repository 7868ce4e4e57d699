"""When the columns must be asked about, and the guess to offer.

A guess is complete, and passes these same checks, so taking it never brings the question back.
"""

from collections.abc import Collection

from django.utils.translation import gettext as _

from ladder.importing.columns import headerless, headers
from ladder.importing.columns.roles import IGNORE, shortfall
from ladder.importing.columns.table import Table
from ladder.importing.options import ListOfPlayers, NoRowsOfGames, Options, Question, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import means
from ladder.text import scores


def check(table: Table, answered: Collection[int]) -> None:
    """Raise a question unless the roles are sure. `answered` holds the columns that were given."""
    if not answered and sum(column.is_a_round for column in table.columns) > 2:
        raise NoRowsOfGames
    if reason := shortfall(table.roles):
        if not answered:
            _check_for_players(table)
        raise Question(reason, "columns", roles=_guess(table))
    _check_partners(table, answered)
    if (at := _unread_winner(table)) is not None and at not in answered:
        message = _("Does %(column)s name the winner? Say what it is, or ignore it.")
        roles = [*table.roles[:at], "winner", *table.roles[at + 1 :]]
        raise Question(message % {"column": quoted(table.label(at))}, "columns", roles=roles)
    if not {*table.places("player_a"), *table.places("player_b")} & {*answered}:
        _check_black_first(table)


def check_event(table: Table, options: Options) -> None:
    lacks_one = table.format == "trf" and table.lines and table.column("event").empty
    if not options.event and (lacks_one or (options.event_kind and "event" not in table.roles)):
        raise Question(_("The file does not name its event."), "event")


def _check_partners(table: Table, answered: Collection[int]) -> None:
    """A header that comes again further on may start a second table, and not name a partner."""
    for player, partner in (("player_a", "partner_a"), ("winner", "winner_partner")):
        for at, again in zip(table.places(player), table.places(partner), strict=False):
            header = table.columns[at].header
            is_repeated = header and header == table.columns[again].header and again - at > 1
            if is_repeated and again not in answered:
                message = _(
                    "Two columns are headed %(header)s. Are they partners? "
                    "Tables that stand side by side must be imported one at a time."
                )
                raise Question(message % {"header": quoted(header)}, "columns")


def _unread_winner(table: Table) -> int | None:
    """Look for an unused column that names the winner, who may not be the first player."""
    if "player_a" not in table.roles or {"winner", "loser", "result"} & {*table.roles}:
        return None
    players = table.column("player_a"), table.column("player_b")
    unused = _without_echoes(table, table.places(IGNORE))
    # Two columns of points are surer, and a venue may often name the home side.
    share = 0.95 if "score_a" in table.roles else 0.5
    return next(
        (at for at in unused if table.columns[at].repeats_one_of(*players, share=share)), None
    )


def _without_echoes(table: Table, places: list[int]) -> list[int]:
    """Leave out the columns that only name player A again, and with them those that name B."""

    def echoes(role: str) -> list[int]:
        player = table.column(role)
        return [at for at in places if table.columns[at].repeats_one_of(player, share=0.95)]

    of_a = echoes("player_a")
    repeated = {*of_a, *echoes("player_b")} if of_a else set()
    return [at for at in places if at not in repeated]


def _check_black_first(table: Table) -> None:
    header, results = headers.parsed(table.column("player_a").header), table.column("result")
    written = [cells.without_forfeit(cell)[0] for cell in results.filled]
    uneven = [score for score in written if scores.by_sets(scores.sets_in(score)) in (0, 1)]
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


def _check_for_players(table: Table) -> None:
    """Refuse a table in which no two columns can be the players, since no answer would be right."""
    if {"player_a", "winner"}.intersection(table.roles):
        return
    rounds = [column for column in table.columns if column.is_a_round]
    people = [column for column in table.columns if column.names_people]
    down_the_side = {line.cells[0] for line in table.lines[:100]}
    is_grid = (
        len(rounds) > 1 or len(down_the_side & {column.header for column in table.columns}) > 2
    )
    if is_grid or not people:
        raise NoRowsOfGames
    if len(people) <= 1:
        is_named = headers.parsed(people[0].header) and "played_at" not in table.roles
        names = people[0].filled
        raise ListOfPlayers if is_named and len(set(names)) == len(names) else NoRowsOfGames
