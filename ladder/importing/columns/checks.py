"""When the columns must be asked about, and the guess to offer.

A guess is complete, and passes these same checks, so taking it never brings the question back.
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.columns import headerless, headers
from ladder.importing.columns.column import Column
from ladder.importing.columns.roles import IGNORE, members_shortfall, shortfall
from ladder.importing.columns.table import Table
from ladder.importing.questions import Question
from ladder.importing.refusals import ListOfPlayers, NoRowsOfGames, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.date_spellings import readings_of, split
from ladder.importing.spellings.vocabulary import means
from ladder.text import scores

_OLDEST, _YOUNGEST = 95, 4


def question(table: Table, answered: Collection[int]) -> Question | None:
    """Return a question, unless the roles are sure. `answered` has the columns that were given."""
    if table.is_members:
        return _about_members(table, answered)
    if reason := shortfall(table.roles):
        return _ask(reason, _guess(table))
    checks = _about_unread_winner, _about_partners, _about_black_first, _about_two_dates
    return next(filter(None, (check(table, answered) for check in checks)), None)


def _ask(text: str, guess: Sequence[str] = ()) -> Question:
    return Question("column", text, suggestion=" ".join(guess))


def _about_members(table: Table, answered: Collection[int]) -> Question | None:
    if reason := members_shortfall(table.roles):
        return _ask(reason, _guess_members(table))
    values = table.places("rating", "rank", "id")
    names = table.places("name") or table.places("surname", "given")
    # Nothing else can be meant by a name and one value, as in "Hall, Ann 1850".
    first = table.columns[0]
    is_numbered = first.numeric and not first.exceeds(len(table.lines)) and table.roles[0] == IGNORE
    is_given_first = table.roles[names[0]] == "given"
    is_plain = len(values) <= 1 and len(table.ignored) <= is_numbered and not is_given_first
    if not (table.header or answered) and (not is_plain or _are_no_ratings(table.column("rating"))):
        return _ask(_("The list has no header, so check what each column holds."), table.roles)
    return None


def _guess_members(table: Table) -> list[str]:
    roles = table.roles.copy()
    if {"name", "given", "surname"}.isdisjoint(roles):
        for at in [at for at, column in enumerate(table.columns) if column.wordy][:1]:
            roles[at] = "name"
    for role in set(roles) - {IGNORE}:
        rivals = [at for at, own in enumerate(roles) if own == role]
        best = min(rivals, key=lambda at: role == "rating" and _are_no_ratings(table.columns[at]))
        roles = [IGNORE if at in rivals and at != best else own for at, own in enumerate(roles)]
    return [] if members_shortfall(roles) else roles


def _are_no_ratings(column: Column) -> bool:
    """Whether the numbers count the lines, as members' numbers do, or are years of birth."""
    numbers = [number for cell in column.filled if (number := scores.number(cell))]
    are_years = all(_YOUNGEST <= clock.today().year - number <= _OLDEST for number in numbers)
    count_up = all(0 < after - before < 10 for before, after in pairwise(numbers))
    return len(numbers) > 1 and (are_years or count_up)


def _about_partners(table: Table, answered: Collection[int]) -> Question | None:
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
                return _ask(message % {"header": quoted(header)})
    return None


def _about_two_dates(table: Table, answered: Collection[int]) -> Question | None:
    chosen = table.column("played_at")
    is_named = re.search("played|match|game|utc", headers.squashed(chosen.header))
    is_answered = any(at in answered for at in table.places("played_at"))
    if is_named or is_answered or table.is_literal or not chosen.dated:
        return None

    def days(column: Column) -> list[object]:
        return [readings_of(split(cell)[0]) for cell in column.sample]

    for at in table.places(IGNORE):
        other = table.columns[at]
        is_of_people = re.search("birth|dob|born|updat|modif|join", headers.squashed(other.header))
        if other.plainly_dated and not is_of_people and days(other) != days(chosen):
            message = _("Which is the day of play: %(one)s or %(other)s?")
            first = quoted(table.label(table.roles.index("played_at")))
            return _ask(message % {"one": first, "other": quoted(table.label(at))}, table.roles)
    return None


def _about_unread_winner(table: Table, answered: Collection[int]) -> Question | None:
    """Look for an unused column that names the winner, who may not be the first player."""
    if "player_a" not in table.roles or {"winner", "loser", "result"} & {*table.roles}:
        return None
    players = table.column("player_a"), table.column("player_b")
    unused = _without_echoes(table, table.places(IGNORE))
    # Two columns of points are surer, and a venue may often name the home side.
    share = 0.95 if "score_a" in table.roles else 0.5
    naming = (at for at in unused if table.columns[at].repeats_one_of(*players, share=share))
    if (at := next(naming, None)) is None or at in answered:
        return None
    message = _("Does %(column)s name the winner? Say what it is, or ignore it.")
    roles = [*table.roles[:at], "winner", *table.roles[at + 1 :]]
    return _ask(message % {"column": quoted(table.label(at))}, roles)


def _without_echoes(table: Table, places: list[int]) -> list[int]:
    """Leave out the columns that only name player A again, and with them those that name B."""

    def echoes(role: str) -> list[int]:
        player = table.column(role)
        return [at for at in places if table.columns[at].repeats_one_of(player, share=0.95)]

    of_a = echoes("player_a")
    repeated = {*of_a, *echoes("player_b")} if of_a else set()
    return [at for at in places if at not in repeated]


def _about_black_first(table: Table, answered: Collection[int]) -> Question | None:
    if {*table.places("player_a", "player_b")} & {*answered}:
        return None
    header, results = headers.parsed(table.column("player_a").header), table.column("result")
    written = [cells.without_forfeit(cell)[0] for cell in results.filled]
    uneven = [score for score in written if scores.by_sets(scores.sets_in(score)) in (0, 1)]
    if not (header and header.side == "black" and (results.numeric or uneven)):
        return None
    # In chess, 1-0 is White's win wherever White's name stands.
    swapped = {"player_a": "player_b", "player_b": "player_a"}
    roles = [swapped.get(role, role) for role in table.roles]
    message = _("Black comes first, so is 1-0 a win for Black or for White? Say who is player A.")
    return _ask(message, roles if any(map(cells.is_chess_result, uneven)) else [])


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


def check_for_games(table: Table) -> None:
    """Refuse a table in which no two columns can be the players, since no answer would be right."""
    rounds = [column for column in table.columns if column.is_a_round]
    if len(rounds) > 2:
        raise NoRowsOfGames
    if {"player_a", "winner"}.intersection(table.roles):
        return
    people = [column for column in table.columns if column.names_people]
    down_the_side = {line.cells[0] for line in table.lines[:100]}
    along_the_top = {column.header for column in table.columns}
    is_grid = len(rounds) > 1 or len(down_the_side & along_the_top) > 2
    if is_grid or not people:
        raise NoRowsOfGames
    if len(people) <= 1:
        is_named = headers.parsed(people[0].header) and "played_at" not in table.roles
        names = people[0].filled
        raise ListOfPlayers if is_named and len(set(names)) == len(names) else NoRowsOfGames
