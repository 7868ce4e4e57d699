"""An event's rounds on a club night: its boards, its byes and its postponed games."""

from collections.abc import Collection, Iterable
from itertools import chain, combinations

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club import plans
from ladder.club.plans import Fixture, PairingSystem, Plan
from ladder.nights import Board, Night
from ladder.recording import events
from ladder.recording.refusals import Refused
from ladder.tonight import seating
from ladder.tonight.form_guide import FormGuide
from ratings import event_pairing
from ratings.event_pairing import Contender
from ratings.events import EventResult, next_round, turns_by_side, with_rounds


class EventRounds:
    """The event that a night pairs, as it stands. Make another after any change."""

    def __init__(self, night: Night, plan: Plan) -> None:
        self.night, self.plan = night, plan
        as_stored = plan.with_unplayed(plan.event.results())
        self.results, self.next_round = with_rounds(as_stored), next_round(as_stored)

    @classmethod
    def of(cls, night: Night) -> "EventRounds | None":
        plan = plans.by_id(night.plan_id)
        return cls(night, plan) if plan else None

    @property
    def entrants(self) -> set[int]:
        seated = chain(*(result.a + result.b for result in self.results))
        return {*seated, *self.plan.entrants} - {*self.plan.outsiders}

    @property
    def is_complete(self) -> bool:
        """Whether everyone has been paired with everyone."""
        met = {frozenset(result.a + result.b) for result in self.results}
        return bool(met) and met.issuperset(map(frozenset, combinations(self.entrants, 2)))

    @property
    def newcomers(self) -> list[int]:
        """Those who are here, and of whom nobody has said whether they play in it."""
        known = self.entrants | {*self.plan.outsiders}
        return [player for player in self.night.present if player not in known]

    @property
    def open_boards(self) -> list[Board]:
        return [board for board in self.night.open_boards if board.plan_id == self.plan.id]

    def byes(self, round_: int) -> dict[int, float]:
        own = (result for result in self.results if result.round == round_ and not result.b)
        return {result.a[0]: result.score or 0 for result in own}

    def without_a_game(self, round_: int) -> set[int]:
        games = (result for result in self.results if result.round == round_ and result.b)
        return self.entrants - set(chain(*(result.a + result.b for result in games)))

    def pair_next(self, author: User) -> None:
        night, round_ = self.night, self.next_round
        # A bye that was given ahead is a wish to sit this round out.
        free = self.entrants.intersection(night.free) - self.byes(round_).keys()
        guide = FormGuide(night)
        paired = self._paired(guide, free, round_)
        if not paired.games:
            raise Refused(_("No two of the event’s players are here, free and yet to meet."))
        seating.begin_round(night)
        night.event_round = round_
        self._seat(author, guide, paired.games)
        seating.seat_the_waiting(night, self.plan.outsiders)
        if paired.bye:
            self.set_bye(author, paired.bye, 1)

    def seat_the_waiting(self, author: User) -> None:
        """Add games to tonight's round. A bye passes from its holder to whoever is left over."""
        night = self.night
        if night.event_round:
            free = self.without_a_game(night.event_round).intersection(night.free)
            guide = FormGuide(night)
            paired = self._paired(guide, free, night.event_round)
            if paired.games:
                if not night.round:
                    seating.begin_round(night)
                self._seat(author, guide, paired.games)
                self._pass_byes_on(author, chain(*paired.games), paired.bye)
        seating.seat_the_waiting(night, self.plan.outsiders)

    def swap(self, author: User, one: int, other: int) -> None:
        """Exchange two players of tonight's round, of whom one may have no game in it."""
        round_, chosen = self.night.event_round, {one, other}
        boards = [board for board in self.open_boards if chosen.intersection(board.players)]
        seated = set(chain(*(board.players for board in boards)))
        joining = chosen - seated
        free = self.without_a_game(round_).intersection(self.night.free)
        if any(board.event_round != round_ for board in boards) or not joining <= free:
            raise Refused(_("Both must be in this round of the event, with a game still to play."))
        before = [frozenset(board.players) for board in boards]
        met = {frozenset(result.a + result.b) for result in self.results} - {*before}
        seating.swap(self.night, one, other)
        if any(frozenset(board.players) in met for board in boards):
            raise Refused(_("That would pair two players for a second time in this event."))
        for players in before:
            self.plan.drop(players)
        self._note(author, boards)
        if joining:
            (displaced,) = chosen & seated
            self._pass_byes_on(author, joining, displaced)

    def set_bye(self, author: User, player: int, points: float | None) -> None:
        night = self.night
        events.set_bye(author, self.plan.event, night.event_round, player, points, night.day)

    def _pass_byes_on(self, author: User, seated: Iterable[int], left_over: int | None) -> None:
        held = self.byes(self.night.event_round)
        given_up = {player: held[player] for player in seated if player in held}
        for player in given_up:
            self.set_bye(author, player, None)
        if left_over and left_over not in held and 1 in given_up.values():
            self.set_bye(author, left_over, 1)

    def _paired(self, guide: FormGuide, free: set[int], round_: int) -> event_pairing.Round:
        earlier = [result for result in self.results if result.b or result.round != round_]
        present = _contenders(sorted(free), earlier, guide)
        if self.plan.system == PairingSystem.SWISS:
            return event_pairing.swiss(present)
        absent = _contenders(sorted(self.entrants - free), earlier, guide)
        return event_pairing.all_play_all_round(present, absent)

    def _seat(self, author: User, guide: FormGuide, games: list[tuple[int, int]]) -> None:
        sides = [((white,), (black,)) for white, black in games]
        self._note(
            author, seating.seat(self.night, guide, sides, self.plan.id, self.night.event_round)
        )

    def _note(self, author: User, boards: list[Board]) -> None:
        """Keep the pairings in the plan, where an unplayed one outlasts the night."""
        for board in boards:
            self.plan.drop(board.players)
            (a,), (b,) = board.a, board.b
            self.plan.fixtures.append(Fixture(board.event_round, a, b, board.has_colours))
        events.arrange(author, self.plan)


def _contenders(
    players: list[int], results: list[EventResult], guide: FormGuide
) -> list[Contender]:
    turns = turns_by_side(results)
    return [Contender(player, guide.rating(player), turns[player,]) for player in players]


def unpair(author: User, night: Night, boards: Collection[Board]) -> None:
    """Call these games off. An event's round that is left with no game loses its byes too."""
    seating.unpair(night, boards)
    for board in boards:
        if plan := plans.by_id(board.plan_id):
            plan.drop(board.players)
            events.arrange(author, plan)
    event = EventRounds.of(night)
    if event and night.event_round >= event.next_round:
        for player in event.byes(night.event_round):
            event.set_bye(author, player, None)
        night.event_round = 0


def postponed(night: Night, all_plans: list[Plan]) -> list[tuple[Plan, Fixture]]:
    """Return the unplayed games of this game's events that are on none of tonight's boards."""
    seated = {(board.plan_id, frozenset(board.players)) for board in night.open_boards}
    return [
        (plan, fixture)
        for plan in all_plans
        if plan.game == night.game and plan.fixtures and not night.doubles
        for fixture in plan.unplayed(plan.event.results())
        if (plan.id, fixture.players) not in seated
    ]


def play_now(night: Night, plan: Plan, fixture: Fixture) -> None:
    """Give the game a board. That ticks nobody, since it may be for a walkover."""
    if any(fixture.players.intersection(board.players) for board in night.open_boards):
        raise Refused(_("One of the two is still on another board."))
    game = (fixture.a,), (fixture.b,)
    seating.seat(night, FormGuide(night), [game], plan.id, fixture.round)
