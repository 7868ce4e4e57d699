"""A placement on a challenge ladder, as `Player.placements` keeps it."""

from datetime import date
from typing import Any, NamedTuple

from ladder.text.names import loose_key


class Moment(NamedTuple):
    """When placements were made. Those of one save share it, and moments sort oldest first."""

    day: date
    # Where it stands in its day, on the scale of `Match.place`.
    place: int
    # Results can share a place, so the newest id tells those entered before from those after.
    newest_result: int
    # Tells apart two saves within one second.
    number: int


class Placement(NamedTuple):
    game: str
    moment: Moment
    # It counts the retired too. None takes the player off the ladder.
    rung: int | None
    # Part of an order that was set from the top, which closes up if one of its players goes.
    in_order: bool = False

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Placement":
        day = date.fromisoformat(stored["day"])
        moment = Moment(day, stored["place"], stored["newest_result"], stored["number"])
        return cls(stored["game"], moment, stored["rung"], stored["in_order"])

    def as_json(self) -> dict[str, Any]:
        moment = self.moment._asdict() | {"day": self.moment.day.isoformat()}
        return {"game": self.game, **moment, "rung": self.rung, "in_order": self.in_order}

    def is_in(self, game: str) -> bool:
        """A game that had no results at the time may be spelt another way since."""
        return self.game == game or loose_key(self.game) == loose_key(game)
