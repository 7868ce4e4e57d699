"""The orders and placements of the challenge ladders. Each is one decision."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ladder.club import decisions
from ladder.club.decisions import Document
from ladder.models import everyone
from ladder.text.names import loose_key
from ladder.trail.models import Edit, Kind

# The number of the order that was set before the first result. It opens every game's ladder.
OPENING = 0


class Moment(NamedTuple):
    """When a placement was made. Moments sort oldest first."""

    day: date
    # Where it stands in its day, on the scale of `Match.place`.
    place: int
    # Results can share a place, so the newest id tells those entered before from those after.
    newest_result: int


class Placement(NamedTuple):
    """From its moment, `players` hold `rung` and the rungs below it, in that order."""

    game: str
    moment: Moment
    players: Sequence[int]
    # It counts the retired too.
    rung: int = 1
    taken_off: Sequence[int] = ()

    @classmethod
    def from_json(cls, document: Document) -> "Placement":
        day, place, newest_result = document["moment"]
        moment = Moment(date.fromisoformat(day), place, newest_result)
        return cls(**document)._replace(moment=moment)

    def is_in(self, game: str) -> bool:
        """A game that had no results at the time may be spelt another way since."""
        return self.game == game or loose_key(self.game) == loose_key(game)

    def save(self, edit: Edit, number: int | None = None) -> None:
        decisions.decide(
            edit, Kind.RUNGS, number or decisions.next_number(Kind.RUNGS), self._asdict()
        )


def placements() -> dict[int, Placement]:
    """Return them by number, in the order made. Their players may since have merged or gone."""
    documents = sorted(decisions.all_of(Kind.RUNGS).items())
    return {
        number: Placement.from_json(placed) for number, placed in documents if number != OPENING
    }


def has_been_placed(player: int, game: str) -> bool:
    """Whether the player was given a rung in this game, and has not been taken off since."""
    present = everyone.successors()
    for placement in reversed(placements().values()):
        if placement.is_in(game):
            if player in map(present.get, placement.players):
                return True
            if player in map(present.get, placement.taken_off):
                return False
    return player in starting_rungs()


def follow_game(edit: Edit, old: str, new: str) -> None:
    """Move placements to the game's new name. A merge keeps both games', as with results."""
    for number, placement in placements().items():
        if placement.is_in(old):
            placement._replace(game=new).save(edit, number)


def starting_rungs() -> dict[int, int]:
    """Return the opening order's players from the top, each with the rung that a file gave."""
    opening = decisions.all_of(Kind.RUNGS).get(OPENING, {"rungs": []})["rungs"]
    present = everyone.successors() if opening else {}
    rungs: dict[int, int] = {}
    for rung, player in opening:
        if player in present:
            rungs.setdefault(present[player], rung)
    return rungs


def add_starting_rungs(edit: Edit, rungs: Mapping[int, int]) -> None:
    """Put these players in the opening order. Equal rungs go by name."""
    empty: Document = {"rungs": []}
    opening = (decisions.get(Kind.RUNGS, OPENING) or empty)["rungs"]
    opening = [*opening, *([rung, player] for player, rung in rungs.items())]
    names = {player.id: player.name.casefold() for player in everyone.basics()}
    opening.sort(key=lambda pair: (pair[0], names.get(pair[1], "")))
    decisions.decide(edit, Kind.RUNGS, OPENING, {"rungs": opening}, default=empty)
