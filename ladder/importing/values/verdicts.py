"""What one cell surely says of a game: who won, as side A's score, or how it ended."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from ladder.importing.columns import headers
from ladder.importing.columns.table import Table
from ladder.importing.refusals import BadOutcome, BadRow, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import CELL_WORDS, means, plain
from ladder.importing.values.meanings import MEANINGS, PLAYED, Meaning
from ladder.text import scores
from ladder.text.names import name_key
from ladder.text.similar_names import NameMatcher

Names = tuple[str, ...]
# The words by which a cell may name a side, each with A's score if that side won.
Labels = dict[str, float]

GO_RESULT = re.compile(r"([a-z]|black|white)\s*\+\s*(\S*)", re.IGNORECASE)
_DRAW_MARKS = {"x", "=", "½", "1/2", "0.5", ".5", "0,5"}
_LETTERS = ({"w": 1.0, "d": 0.5, "l": 0.0}, {"y": 1.0, "n": 0.0})
_WON = re.compile(rf"\s({'|'.join(CELL_WORDS['win'])})$", re.IGNORECASE)
# How it ended: "0-1 (time)", "Draw by agreement".
_REMARK = re.compile(
    rf"(.*\S)\s*\(([^\d()]*)\)|(.*?\S)\s(?:{'|'.join(CELL_WORDS['remark_starts'])})\s(\D*)",
    re.IGNORECASE,
)
_ENDINGS = ("timeout", "draw", "unplayed", "casual", "played")


def is_draw(text: str) -> bool:
    return text.lower() in _DRAW_MARKS or means(text, "draw")


@lru_cache(4096)
def of_ending(text: str) -> Meaning | None:
    """Read a word for how a game ended."""
    if cells.is_forfeit(text):
        return MEANINGS["walkover"]
    for word in _ENDINGS:
        if len(text) > 1 and means(text, word):
            return MEANINGS[word]
    return PLAYED if means(text, "ranked") else None


@lru_cache(4096)
def without_ending(text: str) -> tuple[str, Meaning | None]:
    """Part a cell into what it says of the winner, and how the game ended, if that is known."""
    if ending := of_ending(text):
        return "", ending
    if remark := _REMARK.fullmatch(text[:100]):
        ending = of_ending(remark[2] or remark[4] or "")
        return remark[1] or remark[3], ending and ending._replace(result=None)
    if go := GO_RESULT.fullmatch(text):
        how = go[2].lower()
        return text, Meaning(walkover=how in ("f", "forfeit"), timeout=how in ("t", "time"))
    rest, is_forfeit = cells.without_forfeit(text)
    return rest, Meaning(walkover=is_forfeit)


@lru_cache(4096)
def of_column(role: str, text: str) -> Meaning | None:
    """Read a cell that can't name a winner, such as one under Draw, Ranked or Status."""
    if role == "ending":
        verdict, ending = without_ending(text)
        # As in "Ada won by resignation".
        return ending if not verdict or _REMARK.fullmatch(text[:100]) else None
    if (is_ticked := cells.flag(text)) is not None:
        if role == "ranked":
            return Meaning(casual=not is_ticked)
        return MEANINGS[role] if is_ticked else PLAYED
    if role == "draw" and is_draw(text.split()[0]):
        return MEANINGS["draw"]
    return of_ending(text)


@lru_cache(4096)
def is_telling(note: str) -> bool:
    """Whether a note may say that its game should not count, as "no show, gave it to Bo" does."""
    words = re.findall(r"[\w/]+", note[:200])
    return any(map(cells.bears_on_counting, [*words, *map(" ".join, pairwise(words))]))


def with_seats(text: str, a: Names, b: Names) -> str:
    """Return the text with [A] or [B] in place of each word that names one of the sides."""
    in_a, in_b = (set(name_key(" ".join(side)).split()) for side in (a, b))
    seats = dict.fromkeys(in_a - in_b, "[A]") | dict.fromkeys(in_b - in_a, "[B]")
    keys = ((word, name_key(word.strip(".,()"))) for word in text.split())
    words = (seats.get(key, word) if len(word) > 1 else word for word, key in keys)
    return " ".join(word for word, _same in groupby(words))


class Verdicts:
    """Reads the result and winner cells of one table. `key` gives the key of a name cell."""

    def __init__(self, table: Table, key: Callable[[str], str]) -> None:
        self.key = key
        has_sides = "player_a" in table.roles and not table.is_results_file
        self.labels = _side_labels(table) if has_sides else {}
        places = table.places("result") + table.places("player_b")
        picked = (line.pick(places) for line in table.lines if "result" in table.roles)
        results = {texts[0].lower() for texts in picked if all(texts)}
        unlabelled = results - self.labels.keys()
        # D is a draw beside W and L, and a defeat beside V and N.
        used = {word for word in unlabelled if len(word) == 1 and word.isalpha()} - _DRAW_MARKS
        self.letters = next((scheme for scheme in _LETTERS if used <= scheme.keys()), {})
        # W is White, unless the column also holds losses.
        has_losses = any(self._as_outcome(word) == 0 for word in unlabelled)
        self.w_is_a_win = has_losses or ("colour" in table.roles and "b" not in results)
        self.go_colours = {go[1] for go in map(GO_RESULT.fullmatch, results) if go}
        others = results - {"1", "2", "d"}
        self.two_is_b = has_sides and "2" in results and all(map(is_draw, others))
        # Where a win is 2 or 3, a 1 is a draw.
        self.wins_count_more = not self.two_is_b and bool(results & {"2", "3"})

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
            if self.two_is_b and value == 2:
                return 0.0
            return abs(value) if 0 <= value <= 1 and not self.wins_count_more else None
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
            return None
        return own

    def _as_outcome(self, word: str) -> float | None:
        if means(word, "win") or means(word, "yes"):
            return 1.0
        return 0.0 if means(word, "loss") or means(word, "no") else self.letters.get(word)

    def of_name(self, text: str, a: Names, b: Names) -> float | None:
        """Read a cell that names the winning side, or one of its players."""
        for written in (text, _WON.sub("", text)):
            partners = re.split(r"[&/+,]| and ", written)
            for named in ({self.key(written)}, set(map(self.key, partners))):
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
        likely = NameMatcher(a + b).likely(text[:100])
        if len(likely) != 1:
            raise BadOutcome(message)
        hint = _("Did you mean %(name)s?") % {"name": likely[0]}
        raise BadOutcome(f"{message} {hint}", (text, likely[0]))


def _side_labels(table: Table) -> Labels:
    marks = {"a": 1.0, "1": 1.0, "b": 0.0, "2": 0.0}
    initials, own = {}, {}
    for role, score in (("player_a", 1.0), ("player_b", 0.0)):
        text = table.column(role).header
        own[headers.squashed(text)] = score
        if (header := headers.parsed(text)) and header.side:
            own[header.side] = score
            initials[headers.initial(text, header.side)] = score
    starts = ("player", "team", "p")
    numbered = {start + mark: score for start in starts for mark, score in marks.items()}
    own.pop("", None)
    return numbered | (initials if len(initials) == 2 else marks) | own
