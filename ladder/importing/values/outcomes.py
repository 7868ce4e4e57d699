"""Who won a row's game. Whatever the row says about that must agree, or the row is bad."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.importing.columns.table import Table
from ladder.importing.formats.pgn import UNFINISHED
from ladder.importing.refusals import BadOutcome, NoGame
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import means
from ladder.importing.values import scorelines, verdicts
from ladder.importing.values.meanings import MEANINGS, PLAYED, UNPLAYED, Glossary, Meaning, Unsure
from ladder.importing.values.scorelines import ISO_DATE, Points, unreadable
from ladder.importing.values.verdicts import GO_RESULT, Labels, Names, Verdicts
from ladder.models import SEATS
from ladder.text import scores
from ladder.text.scores import Pair
from ratings.results import outcome

# A row's cells, by their roles.
Cells = dict[str, str]
# What a cell means, or None if that must be asked.
Finding = Meaning | None

NO_RESULT = gettext_lazy("Games with no result")
UNFINISHED_GAMES = gettext_lazy("Unfinished games")
# Stands for the empty side of a bye.
_NOBODY = ("bye",)
_WORDED = ("draw", "ending", "ranked", "casual", "walkover")


class RowOutcome(NamedTuple):
    result: float
    score: str
    timeout: bool = False
    walkover: bool = False
    ranked: bool = True
    # The side that had White: "a", "b" or "".
    white: str = ""
    # The score, read A first, gives the game to the other side.
    against: bool = False


class OutcomeReader:
    """Reads the rows of one table. `key` gives the key that a name cell is to be read as."""

    def __init__(self, table: Table, key: Callable[[str], str], glossary: Glossary) -> None:
        self.winner_first = "player_a" not in table.roles
        self.literal = table.is_literal
        self.is_trf = table.format == "trf"
        self.worded = [role for role in _WORDED if role in table.roles]
        players = [table.column(role) for role in SEATS if role in table.roles]
        named = {role: table.column(role) for role in ("winner", "loser") if role in table.roles}
        self.naming = {role for role in named if named[role].repeats_one_of(*players, share=0)}
        self.verdicts, self.glossary = Verdicts(table, key), glossary

    def read(self, row: Cells, points: Points, a: Names, b: Names) -> RowOutcome:
        self._sides = a, b
        found = [
            self._meaning(role, row[role], verdicts.of_column(role, row[role]))
            for role in self.worded
            if row[role]
        ]
        if self.is_trf and row["result"] == UNFINISHED:
            raise NoGame(UNFINISHED_GAMES)
        if self.is_trf and scores.number(row["result"]) is None:
            # The format's reader has put the reason there.
            raise BadOutcome(row["result"])
        if self.literal:
            as_written = _as_written(row["result"], row.get("score", ""))
            return _with_ending(as_written, _sure(found, a + b))
        labels = self.verdicts.labels
        if row.get("colour") and not self.winner_first:
            labels = self.verdicts.labels_with(row["colour"])
        if UNFINISHED in (row.get("result"), row.get("score")):
            raise NoGame(UNFINISHED_GAMES)
        found += self._of_results(row, labels, a, b)
        found += self._of_winners(row, labels, a, b)
        sets, in_place_of_points = scorelines.sets_of(points, self.glossary)
        found += in_place_of_points
        score = self._score(row, sets, found, is_chess="white" in labels)
        if (note := row.get("notes")) and verdicts.is_telling(note):
            found.append(self._meaning("notes", note, verdicts.of_ending(note)))
        meanings = _sure(found, a + b)
        declared = self._declared(meanings)
        is_walkover = any(meaning.walkover for meaning in meanings)
        if declared is None and not (score or row.get("result") or is_walkover):
            raise NoGame(NO_RESULT)
        if "winner_score" in row and not self.winner_first:
            score, sets = scorelines.from_a(score, sets, declared)
        result, against = scorelines.settled(declared, sets or scores.pairs(score), score)
        white = {1.0: "a", 0.0: "b", None: ""}[labels.get("white")]
        return _with_ending(RowOutcome(result, score, white=white, against=against), meanings)

    def read_bye(self, row: Cells, points: Points, a: Names, b: Names) -> RowOutcome:
        """Return the bye as the side that is not empty has it. It is 1 unless the row says."""
        if self.literal:
            found = self.read(row, points, a, b)
        elif (own := scores.number(row.get("score_a" if a else "score_b", ""))) is not None:
            # Often only the player's own points are filled in.
            found = RowOutcome(min(own, 1), "")
        elif self._says_who_won(row):
            result = self.read(row, points, a or _NOBODY, b or _NOBODY).result
            found = RowOutcome(result if a else 1 - result, "")
        elif any(means(row.get(role, ""), "half_bye") for role in (*SEATS, "winner", "loser")):
            found = RowOutcome(0.5, "")
        else:
            found = RowOutcome(0.0 if self.winner_first and b else 1.0, "")
        if found.result not in (0, 0.5, 1):
            raise BadOutcome(_("A bye is worth 1, ½ or 0."))
        return found

    def _says_who_won(self, row: Cells) -> bool:
        roles = ["result", "result_b", "score", "score_a", "score_b", "draw"]
        roles += [] if self.winner_first else ["winner"]
        # PGN gives a bye the mark of an unfinished game.
        said = {row.get(role, "") for role in roles} - {"", UNFINISHED}
        return not all(map(cells.is_nobody, said))

    def _meaning(self, role: str, text: str, known: Finding) -> Finding:
        """An answer about "Dan injured" holds for whoever sits where Dan does in this row."""
        value = text if known else verdicts.with_seats(text, *self._sides)
        return self.glossary.meaning(role, value, known)

    def _of_results(self, row: Cells, labels: Labels, a: Names, b: Names) -> Iterator[Finding]:
        for role in ("result", "result_b"):
            if not (text := row.get(role)):
                continue
            verdict, ending = (text, PLAYED) if text in a + b else verdicts.without_ending(text)
            said = self.verdicts.of_result(verdict, labels if role == "result" else {})
            named = self.verdicts.of_name(verdict, a, b) if verdict else None
            if named is None and said is None:
                named = self.verdicts.of_part_of_a_name(verdict, a, b)
            if ending and named is not None:
                yield ending._replace(result=named)
            elif ending and said is None and (scores.pairs(verdict) or ISO_DATE.match(verdict)):
                # It is read as the score.
                yield ending
            else:
                yield self._meaning(role, text, self._known(role, verdict, said, ending))

    def _known(self, role: str, verdict: str, said: float | None, ending: Finding) -> Finding:
        if not (verdict and ending):
            return ending
        if said is None or (self.winner_first and said == 0 and verdict.isalpha()):
            return None
        # Beside Winner and Loser, 0-1 says only which colour won.
        meaning = ending._replace(result=max(said, 1 - said) if self.winner_first else said)
        return meaning.mirrored() if role == "result_b" else meaning

    def _of_winners(self, row: Cells, labels: Labels, a: Names, b: Names) -> Iterator[Finding]:
        for role in () if self.winner_first else ("winner", "loser"):
            if not (text := row.get(role)):
                continue
            name, ending = (text, PLAYED) if text in a + b else verdicts.without_ending(text)
            if ending and not name and ending.result is None:
                yield ending
                continue
            # D may be a draw, or Dan.
            if name == "D" and any(player[0] == "D" for player in a + b):
                yield self.glossary.meaning(role, text, None)
                continue
            try:
                won = self.verdicts.of_winner(name if name and ending else text, labels, a, b)
            except BadOutcome as slip:
                # A name among names is a slip. Anything else is a word, such as "Me".
                is_a_name = slip.same or (role in self.naming and text.istitle())
                if is_a_name and not self.glossary.answer(role, verdicts.with_seats(text, a, b)):
                    raise
                yield self._meaning(role, text, None)
            else:
                meaning = (ending or PLAYED)._replace(result=won)
                yield meaning if role == "winner" else meaning.mirrored()

    def _score(self, row: Cells, sets: list[Pair], found: list[Finding], *, is_chess: bool) -> str:
        """Return the score, and add to `found` what it says besides."""
        written = row.get("score", "")
        text, ending = verdicts.without_ending(written) if written else ("", PLAYED)
        verdict = verdicts.without_ending(row.get("result", ""))[0]
        is_score = scores.sets_in(verdict) and not cells.is_chess_result(verdict)
        score = " ".join(f"{own:g}-{other:g}" for own, other in sets) or text
        if not score and (is_score or GO_RESULT.fullmatch(verdict) or ISO_DATE.match(verdict)):
            score = verdict
        if row.get("tiebreak") and scores.by_sets(scores.pairs(score)) in (0.5, None):
            score = f"{score} {row['tiebreak']}".strip()
        names_a_winner = any(not meaning or meaning.result is not None for meaning in found)
        is_decided = self.winner_first or names_a_winner
        has_points = sets or (scores.pairs(text) and text != "1/2") or ISO_DATE.match(text)
        if written and not (text and ending and (is_decided or has_points)):
            found.append(self._meaning("score", written, None if text else ending))
        else:
            found.append(ending)
        is_walkover = any(meaning and meaning.walkover for meaning in found)
        is_nil_all = scores.pairs(score) == ((0, 0),)
        if not is_nil_all or (is_decided and not is_walkover) or UNPLAYED in found:
            return score
        known = UNPLAYED if is_walkover or is_chess else None
        found += [] if is_decided else [self.glossary.meaning("score", "0-0", known)]
        return score if MEANINGS["draw"] in found else ""

    def _declared(self, meanings: Sequence[Meaning]) -> float | None:
        """Return A's score according to everything but the game's own score."""
        claims = [meaning.result for meaning in meanings if meaning.result is not None]
        # Under Winner and Loser, a column can only add that it was drawn.
        if self.winner_first:
            return min(claims, default=1.0)
        if len(set(map(outcome, claims))) > 1:
            raise BadOutcome(_("The columns disagree about who won."))
        return claims[0] if claims else None


def _sure(found: Sequence[Finding], names: Names) -> list[Meaning]:
    if UNPLAYED in found:
        raise NoGame(NO_RESULT)
    if None in found:
        raise Unsure(*names)
    return [meaning for meaning in found if meaning is not None]


def _with_ending(row: RowOutcome, meanings: Sequence[Meaning]) -> RowOutcome:
    if all(meaning == PLAYED for meaning in meanings):
        return row
    return row._replace(
        timeout=any(meaning.timeout for meaning in meanings),
        walkover=any(meaning.walkover for meaning in meanings),
        ranked=not any(meaning.casual for meaning in meanings),
    )


@lru_cache(4096)
def _as_written(result: str, score: str) -> RowOutcome:
    """Read a row of a results file, where the result is a number and the score is free text."""
    value = 0.5 if verdicts.is_draw(result) else scores.number(result)
    if value is None and cells.is_chess_result(result):
        value = scores.pairs(result)[0][0]
    if value is None or not 0 <= value <= 1:
        raise BadOutcome(unreadable(result))
    return RowOutcome(abs(value), score)
