"""Every result as a results file, in replay order."""

import csv
from collections import Counter
from collections.abc import Mapping
from datetime import date
from itertools import product, starmap
from typing import Any, Protocol

from ladder import clock
from ladder.club import events, progress, rungs
from ladder.club.cycles import Cycle
from ladder.club.event_list import club_has_events
from ladder.club.events import EventKind
from ladder.importing.spellings.results_file import COLUMNS, PUBLIC_NAMES, START_RATINGS
from ladder.models import SEATS, Match, Player
from ladder.models.field_groups import DETAILS
from ladder.text.spreadsheet import BYTE_ORDER_MARK, guarded


class Output(Protocol):
    def write(self, text: str, /) -> Any: ...


def export(output: Output) -> None:
    players = Player.objects.in_bulk()
    # What the boards need to know of players, in columns that only such clubs get.
    extra = ["retired"] if any(player.retired for player in players.values()) else []
    known = {player.pk: player.ogs_start_rating for player in players.values()}
    traits: dict[str, Mapping[int, float | None]] = {
        "ogs_start_rating": known,
        "start_rung": rungs.starting_rungs(),
    }
    for trait, by_player in traits.items():
        if any(value is not None for value in by_player.values()):
            extra += [f"{trait}_a", f"{trait}_b"]
    if any(player.start_ratings for player in players.values()):
        extra += _for_each_seat(START_RATINGS)
    if any(player.public_name for player in players.values()):
        extra += _for_each_seat(PUBLIC_NAMES)
    details = (name for name in DETAILS if name not in COLUMNS)
    optional = Match.with_byes.fields_in_use(["walkover", *details, "disputed"])
    if club_has_events():
        optional += ["event", "round"]
    kinds = {event.key: event.kind for event in events.decided() if event.kind}
    extra += _columns_of_time()
    boxes = _boxes()
    of_events = [name for name, values in (("event_kind", kinds), ("box", boxes)) if values]
    columns = [*COLUMNS, *optional, *of_events, *extra]
    output.write(BYTE_ORDER_MARK)
    writer = csv.writer(output)
    writer.writerow(columns)
    numbered: Counter[date] = Counter()
    for values in (
        Match.with_byes.in_replay_order().values("id", *COLUMNS, *optional, "utc_offset").iterator()
    ):
        row: dict[str, Any] = dict(values)
        seated = {seat: players[row[seat]] for seat in SEATS if row[seat]}
        moment = clock.at_offset(row["played_at"], row["utc_offset"])
        timed = clock.is_timed(moment)
        row["played_at"] = (moment if timed else moment.date()).isoformat()
        numbered[moment.date()] += 1
        row["order_in_day"] = numbered[moment.date()]
        row["utc_offset"] = _hours(row["utc_offset"]) if timed else None
        row["result"] = int(row["result"]) if row["result"] in (0, 1) else row["result"]
        row["timeout"] = row["timeout"] or None
        row["event_kind"] = kinds.get((row.get("event", ""), row["game"], bool(row["partner_a"])))
        row["box"] = boxes.get(row["id"])
        row["retired"] = " ".join(seat for seat, player in seated.items() if player.retired)
        for trait, side in product(traits, "ab"):
            row[f"{trait}_{side}"] = traits[trait].get(row[f"player_{side}"])
        row |= dict.fromkeys([*START_RATINGS.values(), *PUBLIC_NAMES.values()])
        row |= {PUBLIC_NAMES[seat]: seated[seat].public_name for seat in seated}
        row |= {START_RATINGS[seat]: seated[seat].start_rating_in(row["game"]) for seat in seated}
        row |= {seat: player.name for seat, player in seated.items()}
        writer.writerow([guarded(row[column]) for column in columns])


def _boxes() -> dict[int | None, int]:
    """Return the box of each result that counts in one."""
    cycles = [event for event in events.decided() if event.kind == EventKind.BOXES]
    return {
        result.id: number
        for cycle in progress.of_each(cycles)
        if isinstance(cycle, Cycle)
        for number, box in enumerate(cycle.boxes, 1)
        for result in cycle.stored
        if {*result.a, *result.b} <= {*box}
    }


def _for_each_seat(columns: dict[str, str]) -> list[str]:
    has_doubles = Match.with_byes.filter(partner_a__isnull=False).exists()
    return [columns[seat] for seat in columns if has_doubles or seat.startswith("player")]


def _columns_of_time() -> list[str]:
    """Return the columns that are needed besides `played_at` to give the same days and order."""
    times = Match.with_byes.in_replay_order().values_list("played_at", "utc_offset").iterator()
    has_times = is_reordered = False
    previous = None
    for moment in starmap(clock.at_offset, times):
        has_times |= clock.is_timed(moment)
        if previous and previous.date() == moment.date() and moment < previous:
            is_reordered = True
        previous = moment
    needed = {"utc_offset": has_times, "order_in_day": is_reordered}
    return [column for column in needed if needed[column]]


def _hours(seconds: int) -> float:
    return round(seconds / 3600, 5) if seconds % 3600 else seconds // 3600
