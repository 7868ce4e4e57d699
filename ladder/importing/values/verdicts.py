"""What one cell says of who won, as side A's score."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from django.utils.translation import gettext as _

from ladder.importing.columns import headers
from ladder.importing.columns.table import Table
from ladder.importing.options import BadOutcome, BadRow, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import CELL_WORDS, OUTCOME_LETTERS, means, plain
from ladder.text import scores
from ladder.text.names import name_key

Names = tuple[str, ...]
# The words by which a cell may name a side, each with A's score if that side won.
Labels = dict[str, float]

GO_RESULT = re.compile(r"([a-z]|black|white)\s*\+\s*(\S*)", re.IGNORECASE)
_DRAW_MARKS = {"x", "=", "½", "1/2", "0.5", ".5", "0,5"}
_ENGLISH_LETTERS = {"w": 1.0, "y": 1.0, "d": 0.5, "l": 0.0, "n": 0.0}
_WON = re.compile(rf"\s({'|'.join(CELL_WORDS['win'])})$", re.IGNORECASE)


def is_draw(text: str) -> bool:
    return text.lower() in _DRAW_MARKS or means(text, "draw")


class Verdicts:
    """Reads the result and winner cells of one table. `key` gives the key of a name cell."""

    def __init__(self, table: Table, key: Callable[[str], str]) -> None:
        self.key = key
        has_sides = "player_a" in table.roles and not table.is_results_file
        self.labels = _side_labels(table) if has_sides else {}
        results = {cell.lower() for cell in table.column("result").filled}
        self.letters = _letters(results - self.labels.keys(), results)
        # W is White, unless the column also holds losses.
        self.w_is_a_win = any(
            self._as_outcome(one) == 0 for one in results - self.labels.keys()
        ) or ("colour" in table.roles and "b" not in results)
        self.go_colours = {go[1] for go in map(GO_RESULT.fullmatch, results) if go}
        others = results - {"1", "2", "d"}
        self.two_is_b = has_sides and "2" in results and all(map(is_draw, others))

    def labels_with(self, colour: str) -> Labels:
        """Return the labels for a row in which A had this colour."""
        own = headers.colour_of(colour)
        if not own:
            raise BadRow(_("%(colour)s is not white or black.") % {"colour": quoted(colour)})
        white, black = float(own == "white"), float(own == "black")
        words = {"w": white, "white": white, "1-0": white, "b": black, "black": black, "0-1": black}
        return self.labels | words

    def of_result(self, text: str, labels: Labels) -> float | None:
        """Read a cell of the result column, unless it holds a name or a score."""
        word = text.lower()
        if (value := scores.number(word)) is not None:
            return 0.0 if self.two_is_b and value == 2 else abs(value) if 0 <= value <= 1 else None
        if is_draw(word):
            return 0.5
        if go := GO_RESULT.fullmatch(word):
            return self._go_winner(go[1], labels)
        if cells.is_chess_result(word):
            own, other = scores.pairs(word)[0]
            return labels.get(f"{own:g}-{other:g}", own)
        if scores.pairs(word):
            return None
        side = labels.get(headers.squashed(_WON.sub("", word)))
        if side is not None and not (word == "w" and self.w_is_a_win):
            return side
        return self._as_outcome(word)

    def _go_winner(self, colour: str, labels: Labels) -> float | None:
        """Read a go result. B means Black beside W, and Blanc (White) beside N."""
        own, english = labels.get(colour), labels.get(headers.colour_of(colour))
        if own is None or (english is not None and "w" in self.go_colours):
            return english
        if english not in (None, own) and len(self.go_colours) == 1:
            raise BadOutcome(_("B may be Black or White in this language. Name the winner."))
        return own

    def _as_outcome(self, word: str) -> float | None:
        if means(word, "win") or means(word, "yes"):
            return 1.0
        return 0.0 if means(word, "loss") or means(word, "no") else self.letters.get(word)

    def of_name(self, text: str, a: Names, b: Names) -> float | None:
        """Read a cell that names the winning side, or one of its players."""
        for written in (text, _WON.sub("", text)):
            for named in (
                {self.key(written)},
                set(map(self.key, re.split(r"[&/+,]| and ", written))),
            ):
                for side, score in ((a, 1.0), (b, 0.0)):
                    if named <= set(map(self.key, side)):
                        return score
        return None

    @staticmethod
    def of_part_of_a_name(text: str, a: Names, b: Names) -> float | None:
        """Read a cell that has a first name or a surname, which only one side has."""
        words = set(name_key(_WON.sub("", text)).split())
        in_a, in_b = (any(words <= set(name_key(name).split()) for name in side) for side in (a, b))
        return float(in_a) if in_a != in_b and len(text) > 1 else None

    def of_winner(self, text: str, labels: Labels, a: Names, b: Names) -> float:
        """Read a cell of the winner column."""
        if (side := self.of_name(text, a, b)) is not None:
            return side
        # Beside a Rémi, "Remi" is a slip and not Swedish for a draw.
        if plain(text) not in map(plain, a + b):
            if (side := labels.get(headers.squashed(text))) is not None:
                return side
            if is_draw(text) or text.lower() == "d":
                return 0.5
        if (side := self.of_part_of_a_name(text, a, b)) is not None:
            return side
        message = _("%(name)s did not play in this game.") % {"name": quoted(text)}
        players = {name_key(name): name for name in a + b}
        close = get_close_matches(name_key(text[:100]), players, n=1, cutoff=0.7)
        if not close or _are_namesakes(name_key(text), close[0]):
            raise BadOutcome(message)
        meant = players[close[0]]
        raise BadOutcome(
            " ".join([message, _("Did you mean %(name)s?") % {"name": meant}]), (text, meant)
        )


def _are_namesakes(one: str, other: str) -> bool:
    """Whether only an initial or a number tells two names apart."""
    return one[:-1] == other[:-1] and not one[-2:].isalpha()


def _letters(unlabelled: set[str], results: set[str]) -> dict[str, float]:
    """Return what single letters mean: D is a draw beside W and L, and a defeat beside V and N."""
    used = {one for one in unlabelled if len(one) == 1 and one.isalpha()} - _DRAW_MARKS
    if used <= _ENGLISH_LETTERS.keys():
        return _ENGLISH_LETTERS
    schemes = [dict(zip(one, (1.0, 0.5, 0.0), strict=True)) for one in OUTCOME_LETTERS]
    fitting = [one for one in schemes if used <= one.keys()]
    # G and V are a win and a loss in German, and would be only draws and losses in Dutch.
    if len(used) > 1:
        fitting = [one for one in fitting if 1 in map(one.get, used)] or fitting
    if not fitting:
        return _ENGLISH_LETTERS if results & {"w", "y", "l"} else {}
    return {one: fitting[0][one] for one in used if len({it[one] for it in fitting}) == 1}


def _side_labels(table: Table) -> Labels:
    marks = {"a": 1.0, "1": 1.0, "b": 0.0, "2": 0.0}
    initials, own = {}, {}
    for role, score in (("player_a", 1.0), ("player_b", 0.0)):
        text = table.column(role).header
        own[headers.squashed(text)] = score
        if (header := headers.parsed(text)) and header.side:
            own[header.side] = score
            initials[headers.initial(text, header.side)] = score
    numbered = {
        start + mark: score for start in ("player", "team", "p") for mark, score in marks.items()
    }
    own.pop("", None)
    return numbered | (initials if len(initials) == 2 else marks) | own
