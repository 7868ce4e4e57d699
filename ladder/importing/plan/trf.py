"""What the club knows better than a TRF file, which cuts names short and dates only rounds."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from ladder.club.event_list import UNDER_WAY_FOR
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.events import trf
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.plan.matching import Rows
from ladder.importing.plan.players import FilePlayers
from ladder.models import Player
from ladder.models.records import results_in
from ladder.text.names import name_key


def with_club_names(table: Table, players: Mapping[str, Player]) -> Table:
    """Name each player as the club does, or else with the given name first."""
    ids = {
        name: federation_id
        for line in table.lines
        for side in "ab"
        for name in line.pick(table.places(f"player_{side}"))
        for federation_id in line.pick(table.places(f"federation_id_{side}")) or [""]
        if name
    }
    names, seats = _club_names(ids, players), table.places("player_a", "player_b")

    def renamed(line: SheetLine) -> SheetLine:
        cells = enumerate(line.cells)
        return line._replace(cells=[names.get(x, x) if at in seats else x for at, x in cells])

    return replace(table, lines=list(map(renamed, table.lines)))


def _club_names(ids: Mapping[str, str], players: Mapping[str, Player]) -> dict[str, str]:
    """`ids` has each written name with its id, which decides only if nobody has that name."""
    as_written = {name_key(trf.written_name(player.name)): player for player in players.values()}
    found = {
        name: players.get(name_key(name))
        or players.get(name_key(trf.read_name(name)))
        or as_written.get(name_key(name))
        for name in ids
    }
    others = set(players.values()).difference(found.values())
    by_id = {player.federation_id: player for player in others if player.federation_id}
    names = {}
    for name, federation_id in ids.items():
        player = found[name] or by_id.pop(federation_id, None)
        names[name] = player.name if player else trf.read_name(name)
    return names


def on_stored_days(rows: Rows, file_players: FilePlayers, game: str) -> Rows:
    """Give each row the day of its round's stored game, which may have been played late."""
    names = {row.event for row in rows.values()}
    dated = dict(rows)
    for event in file_players.events.all:
        is_named = any(file_players.event_today(name, event.game) == event.name for name in names)
        if not is_named or (game and file_players.game_today(game) != event.game):
            continue
        moments = _moments(event)
        for line, row in rows.items():
            # Next year's championship may have the same name and pairings.
            if event.first_day - UNDER_WAY_FOR <= row.day <= event.last_day + UNDER_WAY_FOR:
                moment = moments.get((row.round, row.lineup), dated[line].played_at)
                dated[line] = row._replace(played_at=moment)
    return dated


def _moments(event: Event) -> dict[tuple[object, object], datetime]:
    """Return when each result was played, by its round and its sides."""
    rounds = {result.id: result.round for result in Rounds.of(event).results}
    stored = results_in(event.matches())
    return {(rounds[result_id], result.lineup): result.played_at for result_id, result in stored}
