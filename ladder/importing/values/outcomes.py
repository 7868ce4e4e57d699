"""Who won a row's game. Whatever the row says about that must agree, or the row is bad."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.importing.columns.table import Table
from ladder.importing.formats.pgn import UNFINISHED
from ladder.importing.options import BadOutcome, NoGame, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import CELL_WORDS, means
from ladder.importing.values.verdicts import GO_RESULT, Labels, Names, Verdicts, is_draw
from ladder.text import scores
from ladder.text.scores import Pair
from ratings.results import outcome

# A row's cells, by their roles.
Cells = dict[str, str]

UNPLAYED = gettext_lazy("Games with no result")
UNFINISHED_GAMES = gettext_lazy("Unfinished games")
# How it ended: "0-1 (time)", "Draw by agreement".
_REMARK = re.compile(
    rf"(?<=\S)\s*\([^\d()]*\)$|\s({'|'.join(CELL_WORDS['remark_starts'])})\s[^\d]*$", re.IGNORECASE
)
_ON_TIME = re.compile(rf"\+\s*t$|\b({'|'.join(CELL_WORDS['timeout'])})\b(?! vs)", re.IGNORECASE)
_TELLING = ("result", "result_b", "score", "winner", "ending")


class RowOutcome(NamedTuple):
    result: float
    score: str
    timeout: bool = False
    walkover: bool = False
    # The side that had White: "a", "b" or "".
    white: str = ""
    # The score, read A first, gives the game to the other side.
    against: bool = False


class OutcomeReader:
    """Reads the rows of one table. `key` gives the key that a name cell is to be read as."""

    def __init__(self, table: Table, key: Callable[[str], str]) -> None:
        self.winner_first = "player_a" not in table.roles
        self.literal = table.is_results_file
        self.verdicts = Verdicts(table, key)

    def read(self, row: Cells, points: Sequence[tuple[str, str]], a: Names, b: Names) -> RowOutcome:
        if self.literal:
            return _as_written(row["result"], row.get("score", ""))
        row, points, walkover = self._without_forfeits(row, points, a + b)
        labels = self.verdicts.labels
        if row.get("colour") and not self.winner_first:
            labels = self.verdicts.labels_with(row["colour"])
        sets, verdict = _sets(points), _REMARK.sub("", row.get("result", ""))
        score = _score(row, sets)
        called_off = means(row.get("ending", ""), "unplayed")
        if "0-0" in (verdict, score) and (walkover or called_off or "white" in labels):
            raise NoGame(UNPLAYED)
        if called_off and self.winner_first and not score:
            raise NoGame(UNPLAYED)
        said = self.verdicts.of_result(verdict, labels) if verdict else None
        if GO_RESULT.fullmatch(verdict) or (said is None and scores.sets_in(verdict)):
            score = score or verdict
        declared = self._declared(row, said, labels, a, b)
        if declared is None and not (verdict or score or walkover):
            raise NoGame(UNPLAYED)
        if "winner_score" in row and not self.winner_first:
            score, sets = self._from_a(score, sets, declared)
        if declared is None and verdict and not scores.pairs(verdict):
            raise BadOutcome(_unreadable(verdict))
        result, against = _settled(declared, sets or scores.pairs(score), score)
        endings = " ".join(row.get(role, "") for role in ("result", "result_b", "ending"))
        white = {1.0: "a", 0.0: "b", None: ""}[labels.get("white")]
        return RowOutcome(result, score, bool(_ON_TIME.search(endings)), walkover, white, against)

    def _without_forfeits(
        self, row: Cells, points: Sequence[tuple[str, str]], names: Names
    ) -> tuple[Cells, Sequence[tuple[str, str]], bool]:
        """Return the row less its marks of a forfeit, and whether it had any."""
        row, walkover = row.copy(), cells.is_forfeit(row.get("notes", ""))
        for role in _TELLING:
            if (text := row.get(role)) and text not in names:
                if text == UNFINISHED:
                    raise NoGame(UNFINISHED_GAMES)
                # Some sites call a loss "abandoned", and then the other side's cell says who won.
                if (
                    len(text) > 1
                    and means(text, "unplayed")
                    and not (role == "ending" or "result_b" in row)
                ):
                    raise NoGame(UNPLAYED)
                row[role], forfeit = cells.without_forfeit(text)
                walkover |= forfeit or text.lower().endswith(("+f", "+forfeit"))
        if any(cells.is_forfeit(cell) for pair in points for cell in pair):
            return row, (), True
        return row, points, walkover

    def _declared(
        self, row: Cells, said: float | None, labels: Labels, a: Names, b: Names
    ) -> float | None:
        """Return A's score according to everything but the game's own score."""
        # Any words under Draw are its reason.
        drawn = bool(row.get("draw")) and cells.flag(row["draw"]) is not False
        drawn |= means(row.get("ending", ""), "draw")
        if self.winner_first:
            if said == 0 and means(row["result"], "loss"):
                raise BadOutcome(_("The columns disagree about who won."))
            # The columns say who won; a result there can only call it a draw, or a partial win.
            return 0.5 if drawn else max(said, 1 - said) if said is not None else 1.0
        named = self.verdicts.of_name(row["result"], a, b) if row.get("result") else None
        claims = [0.5 if drawn else None, said if named is None else named]
        if row.get("result_b"):
            other = self.verdicts.of_result(row["result_b"], {})
            claims.append(None if other is None else 1 - other)
        if row.get("winner"):
            claims.append(self.verdicts.of_winner(row["winner"], labels, a, b))
        if row.get("loser"):
            claims.append(1 - self.verdicts.of_winner(row["loser"], labels, a, b))
        given = [claim for claim in claims if claim is not None]
        if len(set(map(outcome, given))) > 1:
            raise BadOutcome(_("The columns disagree about who won."))
        return given[0] if given else None

    @staticmethod
    def _from_a(score: str, sets: list[Pair], declared: float | None) -> tuple[str, list[Pair]]:
        """Turn round points that are given winner first."""
        if declared is None and scores.by_sets(sets) != 0.5:
            raise BadOutcome(_("There is a score, but no winner."))
        if declared is None or declared >= 0.5:
            return score, sets
        return scores.flipped(score), [(other, own) for own, other in sets]


@lru_cache(4096)
def _as_written(result: str, score: str) -> RowOutcome:
    """Read a row of a results file, where the result is a number and the score is free text."""
    if not result:
        raise BadOutcome(_unreadable(result))
    value = 0.5 if is_draw(result) else scores.number(result)
    if cells.is_chess_result(result):
        value = scores.pairs(result)[0][0]
    if value is None or not 0 <= value <= 1:
        raise BadOutcome(_unreadable(result))
    return RowOutcome(abs(value), score)


def _sets(points: Sequence[tuple[str, str]]) -> list[Pair]:
    sets = []
    for own, other in points:
        if own or other:
            first, second = scores.number(own), scores.number(other)
            if first is None or second is None:
                if means(own, "unplayed") or own + other == "PP":
                    raise NoGame(UNPLAYED)
                raise BadOutcome(_unreadable(f"{own}-{other}"))
            sets.append((first, second))
    # Among several sets, 0-0 is one that wasn't played.
    return [one for one in sets if any(one)] if points[1:] else sets


def _score(row: Cells, sets: Sequence[Pair]) -> str:
    score = " ".join(f"{own:g}-{other:g}" for own, other in sets) or row.get("score", "")
    if row.get("tiebreak") and scores.by_sets(scores.pairs(score)) in (0.5, None):
        return f"{score} {row['tiebreak']}".strip()
    return score


def _settled(declared: float | None, sets: Sequence[Pair], score: str) -> tuple[float, bool]:
    """Return A's score, and whether the game's own score is against it."""
    by_score = scores.by_sets(sets)
    if declared is None:
        if by_score is None:
            raise BadOutcome(_unreadable(score))
        return by_score, False
    # A last set that stops short of the others was given up, perhaps by the side that led.
    given_up = sets[1:] and max(sets[-1]) < min(map(max, sets[:-1]))
    if by_score is None or outcome(by_score) == outcome(declared) or given_up:
        return declared, False
    if 0.5 in (by_score, declared):
        raise BadOutcome(contradiction(score))
    return declared, True


def contradiction(score: str) -> str:
    return _("The score %(score)s contradicts the result.") % {"score": quoted(score)}


def _unreadable(text: str) -> str:
    if not text:
        return _("It does not say who won.")
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return _("A spreadsheet turned this score into the date %(text)s.") % {"text": quoted(text)}
    return _("%(text)s is not a result such as 1, 0.5, 0 or 11-7.") % {"text": quoted(text)}
