"""What only the whole file can settle: the order of its scores, and games listed twice."""

from collections import Counter, defaultdict
from functools import cache

from django.utils.translation import gettext as _

from ladder.importing.columns import headers
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.questions import YES_OR_NO, Answers, Question
from ladder.importing.refusals import listed
from ladder.importing.values.rows import ParsedRow
from ladder.models.records import pairing
from ladder.text import scores
from ladder.text.names import name_key

# With fewer, every game may have had an identical rematch.
_FEWEST_TO_ASK = 4


def against_their_scores(
    table: Table, rows: list[ParsedRow], notes: list[str]
) -> tuple[list[ParsedRow], list[ParsedRow]]:
    """Return the good rows and the bad ones.

    A score that names the other winner is a slip, unless the file never puts A's score first.
    """
    against = [row for row in rows if row.outcome.against]
    if not against:
        return rows, []
    written = [row.outcome.score for row in rows if row.outcome.score]
    winner_first = "score" in table.roles and all(
        scores.by_sets(scores.pairs(score)) != 0 for score in written
    )
    if not winner_first and len(against) < max(2, len(written) / 5):
        return [row for row in rows if not row.outcome.against], against
    notes.append(_("The scores are not in the players’ order, so the named winner decides."))
    return [_turned(row) if row.outcome.against else row for row in rows], []


def _turned(row: ParsedRow) -> ParsedRow:
    return row._replace(outcome=row.outcome._replace(score=scores.flipped(row.outcome.score)))


def second_listings(table: Table, rows: list[ParsedRow], answers: Answers) -> set[int]:
    """Return the lines that list a game again, as a file does that has each from both sides."""
    if table.is_literal:
        return set()
    header = headers.parsed(table.column("player_b").header)
    # Each row is then one player's own account, which may come at any time of the day.
    is_own_view = bool(header and header.side == "opponent")
    games = defaultdict(list)
    pairing_of = cache(lambda a, b, result: pairing(map(name_key, a), map(name_key, b), result))
    for row in rows:
        who = pairing_of(row.a, row.b, row.outcome.result)
        when = row.played_at.date() if is_own_view else row.played_at
        games[when, who, row.details.get("game")].append(row)
    listings = list(games.values())
    mirrored = {line for same in listings for line in _from_the_other_side(same) if is_own_view}
    seconds = mirrored or {row.line.number for same in listings for row in same[1::2]}
    is_plain = len(seconds) >= 0.4 * len(rows) and (mirrored or _ids_pair_up(table, listings))
    doubled = len(listings) >= _FEWEST_TO_ASK and all(len(same) == 2 for same in listings)
    # With the colours changed, the second is a return game.
    may_be = mirrored or (doubled and not any(x.outcome.white and x.a != y.a for x, y in listings))
    usual = "yes" if is_plain else "" if may_be else "no"
    if not seconds:
        return seconds
    message = _("Lines %(lines)s repeat earlier results. Are those games listed twice?")
    text, reading = message % {"lines": listed(sorted(seconds))}, YES_OR_NO.get(usual, "")
    answer = answers.ask(Question("listed_twice", text, YES_OR_NO, reading=reading))
    return seconds if (answer or usual) == "yes" else set()


def _from_the_other_side(same: list[ParsedRow]) -> list[int]:
    own = sum(row.a == same[0].a for row in same)
    return [row.line.number for row in same if row.a != same[0].a][:own]


def _ids_pair_up(table: Table, listings: list[list[ParsedRow]]) -> bool:
    """Whether a column numbers the games, and each number stands twice with one result."""
    for at in table.places(IGNORE):
        if headers.squashed(table.columns[at].header) in ("id", "matchid", "gameid"):
            counts = (Counter(row.line.pick([at])[0] for row in same) for same in listings)
            if all(set(count.values()) == {2} and "" not in count for count in counts):
                return True
    return False
