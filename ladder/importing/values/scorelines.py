"""A row's points, and whether they agree with its winner."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ladder.importing.refusals import BadOutcome, quoted
from ladder.importing.values import verdicts
from ladder.importing.values.meanings import PLAYED, UNPLAYED, Glossary, Meaning
from ladder.text import scores
from ladder.text.scores import Pair
from ratings.results import outcome

# Each set's two cells.
Points = Sequence[tuple[str, str]]

# What a spreadsheet makes of a score such as 3-1.
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def sets_of(points: Points, glossary: Glossary) -> tuple[list[Pair], list[Meaning | None]]:
    """Return the sets, or else the meanings of what stands in place of some points."""
    sets = []
    for own, other in filter(any, points):
        first, second = scores.number(own), scores.number(other)
        meanings = [
            _of_points(text, glossary, is_second=bool(side))
            for side, (text, number) in enumerate([(own, first), (other, second)])
            if text and (number is None or number < 0)
        ]
        if any(meaning != PLAYED for meaning in meanings):
            return [], meanings
        if first is None or second is None:
            raise BadOutcome(unreadable(f"{own}-{other}"))
        sets.append((first, second))
    # Among several sets, 0-0 is one that wasn't played.
    return [pair for pair in sets if any(pair)] if len(points) > 1 else sets, []


def _of_points(text: str, glossary: Glossary, *, is_second: bool) -> Meaning | None:
    """Read a cell that stands where a side's points should."""
    known = UNPLAYED if text == "P" else verdicts.of_ending(text)
    meaning = glossary.meaning("points", text, known)
    return meaning.mirrored() if meaning and is_second else meaning


def from_a(score: str, sets: list[Pair], declared: float | None) -> tuple[str, list[Pair]]:
    """Turn round points that are given winner first."""
    if declared is None and scores.by_sets(sets) != 0.5:
        raise BadOutcome(_("There is a score, but no winner."))
    if declared is None or declared >= 0.5:
        return score, sets
    return scores.flipped(score), [(other, own) for own, other in sets]


def settled(declared: float | None, sets: Sequence[Pair], score: str) -> tuple[float, bool]:
    """Return A's score, and whether the game's own score is against it."""
    by_score = scores.by_sets(sets)
    if declared is None:
        if by_score is None:
            raise BadOutcome(unreadable(score))
        return by_score, False
    # A last set that stops short of the others was given up, perhaps by the side that led.
    given_up = len(sets) > 1 and max(sets[-1]) < min(map(max, sets[:-1]))
    if by_score is None or outcome(by_score) == outcome(declared) or given_up:
        return declared, False
    if 0.5 in (by_score, declared):
        raise BadOutcome(contradiction(score))
    return declared, True


def contradiction(score: str) -> str:
    return _("The score %(score)s contradicts the result.") % {"score": quoted(score)}


def unreadable(text: str) -> str:
    if not text:
        return _("It does not say who won.")
    if ISO_DATE.match(text):
        return _("A spreadsheet turned this score into the date %(text)s.") % {"text": quoted(text)}
    return _("%(text)s is not a result such as 1, 0.5, 0 or 11-7.") % {"text": quoted(text)}
