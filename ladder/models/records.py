"""A result as a value, which is how it travels between forms, files, the trail and the table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import QuerySet

from ladder import clock
from ladder.models import SEATS, Match
from ladder.text import scores

# Below every database's limit on the parameters of one query.
BATCH_SIZE = 5000


class Result(NamedTuple):
    """The fields of a `Match`, with players by id. `played_at` is a moment: see `clock`."""

    played_at: datetime
    player_a: int
    player_b: int
    result: float
    game: str = ""
    partner_a: int | None = None
    partner_b: int | None = None
    ranked: bool = True
    walkover: bool = False
    white: str = ""
    score: str = ""
    variant: str = ""
    board_size: int | None = None
    handicap: int | None = None
    moves: int | None = None
    timeout: bool = False
    notes: str = ""
    disputed: bool = False

    @classmethod
    def between(
        cls, a: Sequence[int], b: Sequence[int], played_at: datetime, result: float, **details: Any
    ) -> "Result":
        if a[1:]:
            details.update(partner_a=a[1], partner_b=b[1])
        return cls(played_at, a[0], b[0], result, **details)

    @classmethod
    def of(cls, match: Match) -> "Result":
        return cls(match.moment, *map(match.serializable_value, cls._fields[1:]))

    @classmethod
    def from_json(cls, fields: Any) -> "Result":
        return cls(**fields | {"played_at": datetime.fromisoformat(fields["played_at"])})

    def as_json(self) -> dict[str, Any]:
        """Return the fields as the trail keeps them, without those left at their defaults."""
        fields = {
            name: value
            for name, value, default in zip(self._fields, self, _DEFAULTS, strict=True)
            if value != default
        }
        return fields | {"played_at": self.played_at.isoformat()}

    def as_match(self) -> Match:
        fields = self._asdict()
        match = Match(**{f"{name}_id" if name in SEATS else name: fields[name] for name in fields})
        match.moment = self.played_at
        return match

    @property
    def day(self) -> date:
        return self.played_at.date()

    @property
    def doubles(self) -> bool:
        return self.partner_a is not None

    @property
    def is_rated(self) -> bool:
        """Whether the replay reads it, as one of `Match.objects.played()`."""
        return self.ranked and not (self.walkover or self.disputed)

    @property
    def sides(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        if self.partner_a and self.partner_b:
            return (self.player_a, self.partner_a), (self.player_b, self.partner_b)
        return (self.player_a,), (self.player_b,)

    @property
    def players(self) -> tuple[int, ...]:
        a, b = self.sides
        return a + b

    def opponents_of(self, player: int) -> tuple[int, ...]:
        a, b = self.sides
        return b if player in a else a if player in b else ()

    @property
    def lineup(self) -> tuple[Any, ...]:
        """Who played whom, whichever way round and whoever won."""
        return self.pairing[:2]

    @property
    def pairing(self) -> tuple[Any, ...]:
        return pairing(*self.sides, self.result)

    @property
    def version(self) -> str:
        """A text that changes whenever what happened does, so that an old page can be told."""
        return sha256(repr(self._replace(notes="")).encode()).hexdigest()[:20]

    def corrects(self, earlier: "Result") -> bool:
        """Whether it says that something else happened. A note or a game's new name does not."""
        return self._replace(notes="", game="", disputed=False) != earlier._replace(
            notes="", game="", disputed=False
        )

    def mirrored(self) -> "Result":
        """Return the same game with its sides the other way round."""
        return self._replace(
            player_a=self.player_b,
            player_b=self.player_a,
            partner_a=self.partner_b,
            partner_b=self.partner_a,
            result=round(1 - self.result, 9),
            white={"a": "b", "b": "a", "": ""}[self.white],
            score=scores.flipped(self.score),
        )

    def reseated(self, replacements: Mapping[int, int]) -> "Result":
        """Return the result with some of its players replaced by others."""
        if not replacements:
            return self
        seats = {seat: getattr(self, seat) for seat in SEATS}
        moved: Any = {seat: replacements[one] for seat, one in seats.items() if one in replacements}
        return self._replace(**moved) if moved else self


_DEFAULTS = [Result._field_defaults.get(name) for name in Result._fields]


def pairing(a: Iterable[Any], b: Iterable[Any], score: float) -> tuple[Any, ...]:
    """Return who played whom and how it went, the same whichever way round it is written."""
    one, other = tuple(sorted(a)), tuple(sorted(b))
    return (
        (one, other, round(float(score), 9)) if one < other else (other, one, round(1.0 - score, 9))
    )


def results_in(matches: QuerySet[Match]) -> Iterator[tuple[int, Result]]:
    """Yield each result with its id."""
    rows = matches.values_list("id", "utc_offset", *Result._fields).iterator()
    for result_id, utc_offset, instant, *fields in rows:
        yield result_id, Result(clock.at_offset(instant, utc_offset), *fields)


def in_batches(ids: Iterable[int]) -> Iterator[Sequence[int]]:
    listed = list(ids)
    return (listed[at : at + BATCH_SIZE] for at in range(0, len(listed), BATCH_SIZE))
