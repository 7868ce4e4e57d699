"""A cup's bracket, as the pages show it."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.club.cups import Cup
from ladder.templatetags.events import cup_round
from ladder.templatetags.formatting import event_points
from ratings.knockout import BYE, Tie
from ratings.results import Entrant, Roster


class Seat(NamedTuple):
    # None is a bye, or a place that waits for the tie before.
    player: Entrant | None
    is_bye: bool = False
    # The two who play for it, where those are known.
    awaited: tuple[Entrant, ...] = ()
    figure: str = ""
    is_through: bool = False


class ShownTie(NamedTuple):
    tie: Tie
    round_name: str
    a: Seat
    b: Seat
    # Why someone is through, where the results don't say.
    note: str

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return self.a, self.b

    @property
    def key(self) -> tuple[int, frozenset[int | None]]:
        return self.tie.round, frozenset((self.tie.a, self.tie.b))

    @property
    def last_result(self) -> int | None:
        return self.tie.results[-1].id if self.tie.results else None

    @property
    def through(self) -> Entrant | None:
        return next((seat.player for seat in self.seats if seat.is_through), None)


class ShownRound(NamedTuple):
    name: str
    last_day: date | None
    ties: list[ShownTie]


def shown_rounds(cup: Cup, roster: Roster) -> list[ShownRound]:
    def seat(tie: Tie, player: int | None, place: int) -> Seat:
        if player:
            return Seat(roster[player], False, (), _figure(tie, player), tie.through == player)
        if player == BYE:
            return Seat(None, is_bye=True)
        before = cup.rounds[tie.round - 2][place]
        awaited = (roster[before.a], roster[before.b]) if before.a and before.b else ()
        return Seat(None, awaited=awaited)

    in_doubt = cup.ties_in_doubt

    def note(tie: Tie) -> str:
        if tie in in_doubt:
            return _("Stands, having played on")
        return (
            _("By the organiser’s decision") if tie.through != tie.winner and tie.is_named else ""
        )

    rounds = []
    for number, ties in enumerate(cup.rounds, 1):
        name = cup_round(number, len(cup.rounds))
        shown = [
            ShownTie(tie, name, seat(tie, tie.a, 2 * at), seat(tie, tie.b, 2 * at + 1), note(tie))
            for at, tie in enumerate(ties)
        ]
        rounds.append(ShownRound(name, cup.last_day_of(number), shown))
    return rounds


def _figure(tie: Tie, player: int) -> str:
    """A tie of one game shows its sets, and a longer one its points."""
    if not tie.results:
        return ""
    if any(result.score is None for result in tie.results):
        return "?"
    only, *more = tie.results
    if only.walkover and not more:
        return "+" if tie.points(player) else "−"
    if only.sets and not more:
        return str(only.sets[only.b == (player,)])
    return event_points(tie.points(player))
