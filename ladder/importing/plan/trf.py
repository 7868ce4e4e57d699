"""What the club knows better than a TRF file, which cuts names, drops accents and dates rounds."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from ladder.club.event_list import UNDER_WAY_FOR, Events
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.events import trf
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.plan.games import ClubGames
from ladder.importing.plan.matching import Rows
from ladder.models import Player
from ladder.models.player import by_fide_id
from ladder.models.records import Result, results_in
from ladder.text.names import name_key


def with_club_names(table: Table, players: Mapping[str, Player]) -> tuple[Table, dict[str, str]]:
    """Name the event and each player as the club does, or else with the given name first.

    Return the surnames too, by their names' keys.
    """
    if table.format != "trf":
        return table, {}
    ids = {
        name: fide_id
        for line in table.lines
        for side in "ab"
        for name in line.pick(table.places(f"player_{side}"))
        for fide_id in line.pick(table.places(f"fide_id_{side}")) or [""]
        if name
    }
    names = _club_names(ids, players)
    by_place = dict.fromkeys(table.places("player_a", "player_b"), names)
    by_place |= dict.fromkeys(table.places("event"), _event_names())

    def renamed(line: SheetLine) -> SheetLine:
        cells = enumerate(line.cells)
        return line._replace(cells=[by_place.get(at, {}).get(cell, cell) for at, cell in cells])

    surnames = {name_key(name): trf.surname_in(written) for written, name in names.items()}
    return replace(table, lines=list(map(renamed, table.lines))), surnames


def _event_names() -> dict[str, str]:
    """Return each name that an event has or had, by its spelling in ASCII."""
    names = [name for event in Events().all for name in (event.name, *event.former_names)]
    return {trf.in_ascii(name): name for name in names} | {name: name for name in names}


def _club_names(ids: Mapping[str, str], players: Mapping[str, Player]) -> dict[str, str]:
    """`ids` has each written name's id, which decides between names alike in ASCII."""
    everyone = set(players.values())
    by_id, alike = by_fide_id(everyone), defaultdict(set)
    spellings = [*players.items(), *((trf.written_name(player), player) for player in everyone)]
    for spelling, player in spellings:
        alike[_ascii_key(spelling)].add(player)
    found: dict[str, Player | None] = {}
    for name, fide_id in ids.items():
        exact = players.get(name_key(name)) or players.get(name_key(trf.read_name(name)))
        # José and Jose may both be here.
        found[name] = by_id[fide_id] if by_id.get(fide_id) in alike[_ascii_key(name)] else exact
    taken, names = set(found.values()), {}
    for name, match in found.items():
        if not match:
            fitting = alike[_ascii_key(name)] - taken
            match = fitting.pop() if len(fitting) == 1 else None
            taken.add(match)
        names[name] = match.name if match else trf.read_name(name)
    return names


def _ascii_key(name: str) -> str:
    return name_key(trf.read_name(trf.in_ascii(name)))


def on_stored_days(rows: Rows, games: ClubGames, game: str) -> dict[int, Result]:
    """Give each row the day and round of its stored game, which may have been played late."""
    names = {row.event for row in rows.values()}
    dated = dict(rows)
    for event in games.events.all:
        is_named = any(games.event_today(name, event.game) == event.name for name in names)
        if not is_named or (game and games.game_today(game) != event.game):
            continue
        moments = _moments(event)
        for line, row in rows.items():
            # Next year's championship may have the same name and pairings.
            if event.first_day - UNDER_WAY_FOR <= row.day <= event.last_day + UNDER_WAY_FOR:
                own = dated[line].played_at, dated[line].round
                moment, round_ = moments.get((row.round, row.lineup), own)
                dated[line] = row._replace(played_at=moment, round=round_)
    return dated


def _moments(event: Event) -> dict[tuple[object, object], tuple[datetime, int | None]]:
    """Return each result's time and round, by its sides and the round that a file may give it."""
    results = Rounds.of(event).results
    rounds = {result.id: result.round for result in results}
    places = trf.round_places({result.round for result in results if result.b})
    stored = [(rounds[result_id], result) for result_id, result in results_in(event.matches())]
    moments: dict[tuple[object, object], tuple[datetime, int | None]] = {}
    for round_, result in stored:
        moments.setdefault((round_, result.lineup), (result.played_at, round_))
        if round_ in places:
            moments[places[round_], result.lineup] = result.played_at, round_
    return moments
