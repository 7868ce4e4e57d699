"""An event as FIDE's Tournament Report File, TRF16. The importer reads one by the same columns."""

import re
from collections import Counter, defaultdict
from datetime import date

from django.utils.translation import gettext as _

from ladder.club.events import Event
from ladder.models import Player
from ladder.text.names import given_first, name_key, tidy
from ratings.events import EventResult, Row, Table

# Where things stand in a player's line. Line 132 has each round's date above that round.
NUMBER, NAME, RATING, FIDE_ID = slice(4, 8), slice(14, 47), slice(48, 52), slice(57, 68)
SCORE, RANK = slice(80, 84), slice(85, 89)
FIRST_ROUND, ROUND_WIDTH = 91, 10
# A comment, which lists games by their round and White's number.
NO_COLOURS = "### Colours were not recorded, and are made up, for round/player:"

_RATED = {1.0: "1", 0.5: "=", 0.0: "0"}
_CASUAL = {1.0: "W", 0.5: "D", 0.0: "L"}
_WALKOVER = {1.0: "+", 0.0: "-"}
_BYE = {1.0: "U", 0.5: "H", 0.0: "Z"}
_MOST_PLAYERS, _MOST_POINTS = 9999, 99.5
_DEGREES = re.compile(r"(?<=\S),\s*((Prof|Dr)\.\s*)+$")


class Unwritable(Exception):
    """The format can't hold this event. The message tells an admin why."""


def written_name(name: str) -> str:
    """Return a name as its column has it. The last word is taken for the surname."""
    name = tidy(name)
    given, _space, surname = name.rpartition(" ")
    turned = f"{surname}, {given}"
    can_be_turned = given and "," not in name and given_first(turned) == name
    return (turned if can_be_turned else name)[: NAME.stop - NAME.start].strip()


def surname_in(written: str) -> str:
    """Return what stands before the comma of "de la Cruz, María", or "" if there is none."""
    return written.partition(",")[0].strip() if given_first(written) != written else ""


def read_name(written: str) -> str:
    return given_first(_DEGREES.sub("", written)) or written


def write(event: Event, table: Table) -> str:
    if event.doubles:
        raise Unwritable(_("A TRF file can’t hold doubles."))
    players = Player.objects.in_bulk({side[0] for result in table.results for side in result.sides})
    _check_results(table, players)
    _check_players(table, players)
    ratings = {player.pk: _rating(player, event.game) for player in players.values()}
    seeded = sorted(players, key=lambda player: (-ratings[player], players[player].sort_key))
    numbers = {player: number for number, player in enumerate(seeded, 1)}
    rounds = _Rounds(
        numbers, set(event.matches().filter(ranked=False).values_list("id", flat=True))
    )
    for result in table.results:
        rounds.add(result)
    rows = {row.side[0]: row for row in table.rows}
    lines = _heading(event, table, rated=sum(map(bool, ratings.values())))
    if rounds.without_colours:
        lines.append(" ".join([NO_COLOURS, *rounds.without_colours]))
    for number in seeded:
        start = _player_line(numbers[number], players[number], ratings[number], rows[number])
        lines.append(_with_rounds(start, rounds.cells[number], table.rounds))
    return "".join(f"{line}\r\n" for line in lines)


def _check_results(table: Table, players: dict[int, Player]) -> None:
    if not table.results:
        raise Unwritable(_("This event has no results yet."))
    seen = set()
    for result in table.results:
        for player in (players[side[0]] for side in result.sides):
            values = {"name": player.name, "round": result.round}
            if result.score is None:
                message = _(
                    "The game of %(name)s in round %(round)s is postponed or disputed. "
                    "A TRF file needs its result."
                )
                raise Unwritable(message % values)
            if (player, result.round) in seen:
                message = _(
                    "%(name)s has two results in round %(round)s. A TRF file holds only one."
                )
                raise Unwritable(message % values)
            seen.add((player, result.round))


def _check_players(table: Table, players: dict[int, Player]) -> None:
    if len(players) > _MOST_PLAYERS or table.rows[0].points > _MOST_POINTS:
        raise Unwritable(_("This event has too many players or rounds for a TRF file."))
    by_name: dict[str, Player] = {}
    for player in players.values():
        other = by_name.setdefault(name_key(read_name(written_name(player.name))), player)
        if other != player:
            message = _("%(one)s and %(other)s would have the same name in a TRF file. Rename one.")
            raise Unwritable(message % {"one": other.name, "other": player.name})


class _Rounds:
    """What each player's line says of each round. Add the results in the order of their rounds."""

    def __init__(self, numbers: dict[int, int], casual_ids: set[int]) -> None:
        self.numbers, self.casual_ids = numbers, casual_ids
        self.cells: dict[int, dict[int, str]] = defaultdict(dict)
        self.without_colours: list[str] = []
        self._extra_whites: Counter[int] = Counter()
        self._rounds_with_a_bye: set[int] = set()

    def add(self, result: EventResult) -> None:
        points = result.points or 0
        if result.b:
            self._add_game(result, points)
            return
        code = _BYE[points]
        if points == 1:
            # The pairing gives only one bye in a round. Any other is a full point that was granted.
            code = "F" if result.round in self._rounds_with_a_bye else code
            self._rounds_with_a_bye.add(result.round)
        self.cells[result.a[0]][result.round] = f"0000 - {code}"

    def _add_game(self, result: EventResult, points: float) -> None:
        a, b = result.a[0], result.b[0]
        # The format demands colours, so where there are none they are dealt out evenly.
        due = "a" if self._extra_whites[a] <= self._extra_whites[b] else "b"
        white, black = (a, b) if (result.white or due) == "a" else (b, a)
        if not result.white:
            self.without_colours.append(f"{result.round}/{self.numbers[white]}")
        self._extra_whites.update({white: 1, black: -1})
        codes = (
            _WALKOVER if result.walkover else _CASUAL if result.id in self.casual_ids else _RATED
        )
        for player, opponent, own in ((a, b, points), (b, a, 1 - points)):
            colour = "w" if player == white else "b"
            self.cells[player][result.round] = f"{self.numbers[opponent]:4} {colour} {codes[own]}"


def _heading(event: Event, table: Table, rated: int) -> list[str]:
    days: dict[int, list[date]] = defaultdict(list)
    for result in table.results:
        days[result.round].append(result.day or event.last_day)
    starts = {number: f"{min(own):%y/%m/%d}" for number, own in days.items()}
    return [
        f"012 {tidy(event.name)}",
        f"042 {min(map(min, days.values())):%Y/%m/%d}",
        f"052 {max(map(max, days.values())):%Y/%m/%d}",
        f"062 {len(table.rows)}",
        f"072 {rated}",
        f"092 Individual: {'Round-Robin' if table.everyone_has_met else 'Swiss-System'}",
        _with_rounds("132", starts, table.rounds),
    ]


def _rating(player: Player, game: str) -> int:
    """Return 0 for a player who has none that fits the column."""
    rating = round(player.start_rating_in(game) or 0)
    return rating if 0 < rating <= 9999 else 0


def _player_line(number: int, player: Player, rating: int, row: Row) -> str:
    # An id of another kind is not FIDE's.
    is_fide_id = re.fullmatch("[0-9]{1,11}", player.federation_id)
    line = "001"
    for column, text in (
        (NUMBER, str(number)),
        (NAME, written_name(player.name).ljust(NAME.stop - NAME.start)),
        (RATING, str(rating or "")),
        (FIDE_ID, player.federation_id if is_fide_id else ""),
        (SCORE, f"{row.points:.1f}"),
        (RANK, str(row.rank)),
    ):
        line += text.rjust(column.stop - len(line))
    return line


def _with_rounds(start: str, cells: dict[int, str], rounds: int) -> str:
    """A round that a player missed is left blank, which counts as a bye for no points."""
    texts = (cells.get(number, "").rjust(ROUND_WIDTH) for number in range(1, rounds + 1))
    return start.ljust(FIRST_ROUND - 2) + "".join(texts)
