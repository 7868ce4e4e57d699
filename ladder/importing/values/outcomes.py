"""Who won. Whatever a row says about that must agree, or the row is bad."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder import scores
from ladder.importing.columns import headers
from ladder.importing.columns.table import Table
from ladder.importing.options import BadRow, quoted
from ladder.importing.spellings import cells
from ladder.names import name_key
from ladder.scores import Pair, flipped
from ratings.results import outcome

Cells = dict[str, str]
Names = tuple[str, ...]

_WINS = {"w", "win", "won", "wins", "victory", "true", "yes", "y"}
_LOSSES = {"l", "loss", "lost", "lose", "defeat", "false", "no", "n"}
_DRAWS = cells.DRAW_WORDS | {"d", "x", "=", "½", "1/2", "0.5", ".5", "0,5"}
_VOID = {"cancelled", "canceled", "postponed", "abandoned", "void", "unfinished", "not played"}
# How it ended: "0-1 (time)", "Draw by agreement".
_REMARK = re.compile(r"(?<=\S)\s*\([^\d()]*\)$|\s(by|on)\s[^\d]*$", re.IGNORECASE)
_WON = re.compile(r"\s(wins?|won)$", re.IGNORECASE)
_GO_RESULT = re.compile(r"(b|w|black|white)\s*\+\s*(\S*)")
_COLOURS = {"w": "white", "b": "black", "white": "white", "black": "black"}


class Outcome(NamedTuple):
    """`against` says that the score, read A first, gives the game to the other side."""

    result: float
    score: str
    timeout: bool
    against: bool = False


class Outcomes:
    """Reads the rows of one table. `key` gives the key that a name cell is to be read as."""

    def __init__(self, table: Table, key: Callable[[str], str]) -> None:
        self.key = key
        self.winner_first = "player_a" not in table.roles
        self.score_is_free_text = table.is_results_file
        self.labels: dict[str, float] = {}
        if not (self.winner_first or table.is_results_file):
            self.labels = _side_labels(table)
        results = {cell.lower() for cell in table.column("result").sample}
        self.w_is_a_win = bool(_LOSSES & results) or (
            "colour" in table.roles and "b" not in results
        )
        self.two_is_b = "2" in results and results <= {"1", "2", *_DRAWS, ""} and bool(self.labels)

    def read(self, row: Cells, points: Sequence[tuple[str, str]], a: Names, b: Names) -> Outcome:
        sets = _sets(points)
        score = " ".join(f"{own:g}-{other:g}" for own, other in sets) or row.get("score", "")
        if row.get("tiebreak") and scores.by_sets(scores.pairs(score)) in (0.5, None):
            score = f"{score} {row['tiebreak']}".strip()
        remark = row.get("result", "")
        verdict = _REMARK.sub("", remark)
        forfeit = "white" in self.labels and "0-0" in (verdict, score)
        if (
            forfeit
            or verdict.lower() in _VOID
            or (self.winner_first and verdict.lower() in _LOSSES - {"no", "n", "false"})
        ):
            raise BadRow(
                _("%(text)s is not a game that was won or drawn.")
                % {"text": quoted(remark or score)}
            )
        labels = self._labels_of(row)
        said = self._said(verdict.lower(), labels) if verdict else None
        if verdict and (
            _GO_RESULT.fullmatch(verdict.lower()) or (said is None and scores.pairs(verdict))
        ):
            score = score or verdict
        timeout = bool(re.search(r"\+\s*t$|\btime\b", remark, re.IGNORECASE))
        declared = self._declared(row, said, labels, a, b)
        by_score = None if self.score_is_free_text else scores.by_sets(sets or scores.pairs(score))
        if by_score is not None and "winner_score" in row and not self.winner_first:
            if declared is not None and declared < 0.5:
                score, by_score = flipped(score), 1 - by_score
            elif declared is None and by_score != 0.5:
                by_score = None
        if declared is None:
            if by_score is None or (verdict and not scores.pairs(verdict)):
                raise BadRow(_unreadable(verdict or score))
            return Outcome(by_score, score, timeout)
        if by_score is not None and (by_score == 0.5) != (declared == 0.5):
            raise BadRow(contradiction(score))
        against = by_score is not None and outcome(by_score) != outcome(declared)
        return Outcome(declared, score, timeout, against)

    def _labels_of(self, row: Cells) -> dict[str, float]:
        if not row.get("colour") or self.winner_first:
            return self.labels
        own = _COLOURS.get(row["colour"].lower())
        if not own:
            raise BadRow(_("%(colour)s is not white or black.") % {"colour": quoted(row["colour"])})
        colours = {word: float(colour == own) for word, colour in _COLOURS.items()}
        return self.labels | colours | {"1-0": colours["white"], "0-1": colours["black"]}

    def _said(self, word: str, labels: dict[str, float]) -> float | None:
        """A's score according to a cell of the result column."""
        if word in _DRAWS:
            return 0.5
        if go := _GO_RESULT.fullmatch(word):
            return labels.get(_COLOURS[go[1]])
        if (value := scores.number(word)) is not None:
            return 0.0 if self.two_is_b and value == 2 else abs(value) if 0 <= value <= 1 else None
        if cells.is_chess_result(word):
            own, other = scores.pairs(word)[0]
            return labels.get(f"{own:g}-{other:g}", own)
        side = labels.get(headers.squashed(_WON.sub("", word)))
        if side is not None and not (word == "w" and self.w_is_a_win):
            return side
        return 1.0 if word in _WINS else 0.0 if word in _LOSSES else None

    def _declared(
        self, row: Cells, said: float | None, labels: dict[str, float], a: Names, b: Names
    ) -> float | None:
        drawn = bool(row.get("draw")) and _draw_flag(row["draw"])
        if self.winner_first:
            # The columns say who won; a result there can only call it a draw, or a partial win.
            return 0.5 if drawn else max(said, 1 - said) if said is not None else 1.0
        if said is None and row.get("result") and not self.score_is_free_text:
            said = self._side_named(_WON.sub("", row["result"]), a, b)
        claims = [0.5] if drawn else []
        claims += [said] if said is not None else []
        for role in ("winner", "loser"):
            if row.get(role):
                named = self._named(row[role], labels, a, b)
                claims.append(named if role == "winner" else 1 - named)
        if len(set(map(outcome, claims))) > 1:
            raise BadRow(_("The columns disagree about who won."))
        return claims[0] if claims else None

    def _side_named(self, text: str, a: Names, b: Names) -> float | None:
        for named in ({self.key(text)}, set(map(self.key, re.split(r"[&/+,]| and ", text)))):
            for side, score in ((a, 1.0), (b, 0.0)):
                if named <= set(map(self.key, side)):
                    return score
        return None

    def _named(self, text: str, labels: dict[str, float], a: Names, b: Names) -> float:
        if (side := self._side_named(text, a, b)) is not None:
            return side
        if text.lower() in _DRAWS:
            return 0.5
        if (side := labels.get(headers.squashed(text))) is not None:
            return side
        message = _("%(name)s did not play in this game.") % {"name": quoted(text)}
        players = {name_key(name): name for name in a + b}
        close = get_close_matches(name_key(text[:100]), players, n=1, cutoff=0.7)
        if close and name_key(text)[:-1] != close[0][:-1]:
            message += " " + _("Did you mean %(name)s?") % {"name": players[close[0]]}
        raise BadRow(message)


def _side_labels(table: Table) -> dict[str, float]:
    """The words by which a cell may name a side, each with A's score if that side won."""
    plain = {"a": 1.0, "1": 1.0, "b": 0.0, "2": 0.0}
    labels, own = {}, {}
    for role, score in (("player_a", 1.0), ("player_b", 0.0)):
        text = table.column(role).header
        header = headers.parsed(text)
        own[headers.squashed(text)] = score
        if header and header.side:
            own[header.side] = score
            labels[header.side[0]] = score
    if len(labels) < 2:
        labels = {}
    marks = {
        start + mark: score for start in ("player", "team", "p") for mark, score in plain.items()
    }
    return marks | (labels or plain) | {word: score for word, score in own.items() if word}


def _sets(points: Sequence[tuple[str, str]]) -> list[Pair]:
    sets = []
    for own, other in points:
        if own or other:
            first, second = scores.number(own), scores.number(other)
            if first is None or second is None:
                raise BadRow(_unreadable(f"{own}-{other}"))
            sets.append((first, second))
    # Among several sets, 0-0 is one that wasn't played.
    return [one for one in sets if any(one)] if points[1:] else sets


def _draw_flag(text: str) -> bool:
    drawn = text.lower() in _DRAWS or cells.flag(text)
    if drawn is None:
        raise BadRow(_("%(text)s is not yes or no, for a draw.") % {"text": quoted(text)})
    return drawn


def contradiction(score: str) -> str:
    return _("The score %(score)s contradicts the result.") % {"score": quoted(score)}


def _unreadable(text: str) -> str:
    if not text:
        return _("There is no result.")
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return _("A spreadsheet turned this score into the date %(text)s.") % {"text": quoted(text)}
    return _("%(text)s is not a result such as 1, 0.5, 0 or 11-7.") % {"text": quoted(text)}
