"""An event as FIDE's Tournament Report File, TRF16. The importer reads one by the same columns.

It is ASCII, since some programs read it as Latin-1 and others as UTF-8.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from anyascii import anyascii
from django.utils.translation import gettext as _

from ladder.club.events import Event, EventKind
from ladder.models import Player, sources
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
_TIE_BREAKS = {"buchholz_cut": "BH/C1", "buchholz": "BH", "sonneborn_berger": "SB", "wins": "WIN"}
_MOST_PLAYERS, _MOST_POINTS = 9999, 99.5
_DEGREES = re.compile(r"(?<=\S),\s*((Prof|Dr)\.\s*)+$")


class Unwritable(Exception):
    """The format can't hold this event. The message tells an admin why."""


def in_ascii(text: str) -> str:
    return tidy(anyascii(tidy(text)))


def surname_of(player: Player) -> str:
    """Where none was given, only a name of two words shows which it is. Otherwise return ""."""
    words = player.name.split()
    is_plain = len(words) == 2 and "," not in player.name
    return player.surname or surname_in(player.name) or (words[1] if is_plain else "")


def written_name(player: Player) -> str:
    name = player.name
    if surname := surname_of(player):
        before, found, after = f" {name.replace(',', ' ')} ".rpartition(f" {surname} ")
        if found and (given := tidy(f"{before} {after}")):
            name = f"{surname}, {given}"
    return in_ascii(name)[: NAME.stop - NAME.start].strip()


def surname_in(written: str) -> str:
    """Return what stands before the comma of "de la Cruz, María", or "" if there is none."""
    return written.partition(",")[0].strip() if given_first(written) != written else ""


def read_name(written: str) -> str:
    return given_first(_DEGREES.sub("", written)) or written


def write(event: Event, table: Table) -> str:
    """Only the rounds that count are written, so a bye that is booked ahead is not."""
    if event.doubles:
        raise Unwritable(_("A TRF file can’t hold doubles."))
    if event.kind in (EventKind.BOXES, EventKind.KNOCKOUT):
        raise Unwritable(_("A TRF file can hold only a Swiss or an all play all."))
    players = Player.objects.in_bulk({side[0] for result in table.results for side in result.sides})
    _check_results(table, players)
    rows = {row.side[0]: row for row in table.rows}
    players = {player: players[player] for player in rows}
    _check_players(table, players)
    ratings = {player.pk: _rating(player, event.game) for player in players.values()}
    by_rating = sorted(players, key=lambda player: (-ratings[player], players[player].sort_key))
    seeded = [player for player in dict.fromkeys([*event.entrants, *by_rating]) if player in rows]
    numbers = {player: number for number, player in enumerate(seeded, 1)}
    places = round_places(table.round_numbers)
    results = [
        result._replace(round=places[result.round])
        for result in table.results
        if result.round in places
    ]
    rounds = _Rounds(event, numbers)
    for result in results:
        rounds.add(result)
    lines = _heading(event, table, results, rated=sum(map(bool, ratings.values())))
    lines += _rules(event, table, rounds.first_colour())
    if rounds.without_colours:
        lines.append(" ".join([NO_COLOURS, *rounds.without_colours]))
    for player in seeded:
        start = _player_line(numbers[player], players[player], ratings[player], rows[player])
        lines.append(_with_rounds(start, rounds.cells[player], table.rounds))
    return "".join(f"{line}\r\n" for line in lines)


def round_places(round_numbers: Iterable[int]) -> dict[int, int]:
    """Return each round's number in the file. A gap would count as a round that everyone missed."""
    return {number: place for place, number in enumerate(sorted(round_numbers), 1)}


def _check_results(table: Table, players: dict[int, Player]) -> None:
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
    if not table.rows:
        raise Unwritable(_("This event has no results yet."))


def _check_players(table: Table, players: dict[int, Player]) -> None:
    if len(players) > _MOST_PLAYERS or table.rows[0].points > _MOST_POINTS:
        raise Unwritable(_("This event has too many players or rounds for a TRF file."))
    by_name: dict[str, Player] = {}
    for player in players.values():
        other = by_name.setdefault(name_key(read_name(written_name(player))), player)
        if other != player:
            message = _("%(one)s and %(other)s would have the same name in a TRF file. Rename one.")
            raise Unwritable(message % {"one": other.name, "other": player.name})


class _Rounds:
    """What each player's line says of each round. Add the results in the order of their rounds."""

    def __init__(self, event: Event, numbers: dict[int, int]) -> None:
        self.numbers, matches = numbers, event.matches()
        self.casual_ids = set(matches.filter(ranked=False).values_list("id", flat=True))
        # Where the rounds were paired here, any bye but the pairing's own was asked for.
        booked = matches.byes().exclude(entered_by=sources.BOARD)
        self.booked_ids = set(booked.values_list("id", flat=True) if event.fixtures else ())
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
            if result.id in self.booked_ids or result.round in self._rounds_with_a_bye:
                code = "F"
            else:
                self._rounds_with_a_bye.add(result.round)
        self.cells[result.a[0]][result.round] = f"0000 - {code}"

    def first_colour(self) -> str:
        """Return the colour of the top seed among those who have a game in round 1."""
        cells = (self.cells[player].get(1, "").split() for player in self.numbers)
        return next(cell[1].upper() for cell in cells if "w" in cell or "b" in cell)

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


def _heading(event: Event, table: Table, results: list[EventResult], rated: int) -> list[str]:
    days: dict[int, list[date]] = defaultdict(list)
    # A bye may have been booked long before its round.
    for result in results:
        if result.b:
            days[result.round].append(result.day or event.last_day)
    starts = {number: f"{min(own):%y/%m/%d}" for number, own in days.items()}
    records = {
        "012": event.name,
        "022": event.city,
        "032": event.federation,
        "042": f"{min(map(min, days.values())):%Y/%m/%d}",
        "052": f"{max(map(max, days.values())):%Y/%m/%d}",
        "062": str(len(table.rows)),
        "072": str(rated),
        "092": f"Individual: {'Swiss-System' if table.kind == EventKind.SWISS else 'Round-Robin'}",
        "102": event.arbiter,
    }
    lines = [f"{code} {in_ascii(text)}" for code, text in records.items() if text]
    return [*lines, _with_rounds("132", starts, table.rounds)]


def _rules(event: Event, table: Table, first_colour: str) -> list[str]:
    """Return what a program needs to check the pairings and the table."""
    rounds, system = table.rounds, "CUSTOM_ROUNDROBIN"
    if table.kind == EventKind.SWISS:
        # Only rounds that Gacrux paired are known to follow FIDE's system.
        system = "FIDE_DUTCH" if event.fixtures and not event.has_own_pairings else "CUSTOM_SWISS"
        if event.rounds and not event.is_finished:
            rounds = max(rounds, event.rounds)
    return [
        f"142 {rounds}",
        f"152 {first_colour}",
        "162  W 1.0    D 0.5    L 0.0    A 0.0    P 1.0",
        f"192 {system}",
        f"202 DE,{','.join(_TIE_BREAKS[name] for name in table.tie_breaks)}",
        # Older programs know the number of rounds only by this code.
        f"XXR {rounds}",
    ]


def _rating(player: Player, game: str) -> int:
    """Return 0 for a player who has none that fits the column."""
    rating = round(player.start_rating_in(game) or 0)
    return rating if 0 < rating <= 9999 else 0


def _player_line(number: int, player: Player, rating: int, row: Row) -> str:
    line = "001"
    for column, text in (
        (NUMBER, str(number)),
        (NAME, written_name(player).ljust(NAME.stop - NAME.start)),
        (RATING, str(rating or "")),
        (FIDE_ID, player.fide_id),
        (SCORE, f"{row.points:.1f}"),
        (RANK, str(row.rank)),
    ):
        line += text.rjust(column.stop - len(line))
    return line


def _with_rounds(start: str, cells: dict[int, str], rounds: int) -> str:
    """A round that a player missed is left blank, which counts as a bye for no points."""
    texts = (cells.get(number, "").rjust(ROUND_WIDTH) for number in range(1, rounds + 1))
    return start.ljust(FIRST_ROUND - 2) + "".join(texts)
