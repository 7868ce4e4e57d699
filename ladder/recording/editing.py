"""Writing results and players, each change onto the trail. Only anonymising goes round this."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice, repeat
from typing import Any

import orjson
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import JSONField
from django.dispatch import Signal

from ladder import clock
from ladder.club import events
from ladder.models import Match, Player, sources
from ladder.models.game_names import GameNames
from ladder.models.player import slugs_in_use
from ladder.models.records import BATCH_SIZE, TIMES, Result, as_sheet_row, in_batches, results_in
from ladder.models.time_fields import place_by_time
from ladder.recording import places
from ladder.storage import bulk, tickets, transactions
from ladder.text.names import free_slug
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import PlayerState, state_of, stored_states

# Takes a batch of ids with their present results, and returns what each should be. None is gone.
Revision = Callable[[Mapping[int, Result | None]], Mapping[int, Result | None]]


class Api:
    """The author of whatever a script does with the API's token."""


# None is the command line.
Author = User | Player | Api | None

# Sent with `edit` as the last thing in its transaction, which may yet be rolled back.
edited = Signal()

_JSON_FIELDS = [field.name for field in Match._meta.fields if isinstance(field, JSONField)]


@contextmanager
def editing(author: Author, action: Action, **fields: Any) -> Iterator[Edit]:
    """Open a transaction and an edit. An edit that changed nothing is dropped, and has no pk."""
    with transactions.write_transaction():
        if isinstance(author, Player):
            fields |= {"player_id": author.pk, "author_name": author.name}
        elif isinstance(author, Api):
            fields |= {"author_name": "API"}
        elif author:
            fields |= {"author": author, "author_name": author.get_username()}
        edit = Edit.objects.create(action=action, **fields)
        yield edit
        if edit.changes.exists():
            edited.send(Edit, edit=edit)
        else:
            edit.delete()


def add_result(edit: Edit, result: Result, source: str) -> Match:
    match = places.placed(result)._replace(entered_at=edit.at, entered_by=source).as_match()
    match.save()
    edit.changes.create(kind=Kind.RESULT, row_id=match.pk, after=Result.of(match).as_json())
    return match


def add_rows(edit: Edit, sheet: int, rows: Iterable[Result], cells: Iterable[str]) -> None:
    """Add a sheet's rows in order, each with its cells. Their games must be spelt already."""
    entered: dict[str, Any] = {"entered_at": edit.at, "entered_by": sources.SHEET, "sheet": sheet}
    entered_as_json = entered | {"entered_at": edit.at.isoformat()}
    waiting = zip(places.with_places(rows), cells, strict=True)
    while batch := list(islice(waiting, BATCH_SIZE)):
        results, states = [], []
        for (row, place), digest in batch:
            fields = row.as_json()
            kept = as_sheet_row(fields, digest)
            results.append(row._replace(**entered, place=place, sheet_row=kept))
            # Adding to the row's own JSON is far quicker than writing the result's.
            moved = {} if place == place_by_time(row.played_at) else {"place": place}
            states.append(_encode({**fields, **entered_as_json, **moved, "sheet_row": kept}))
        newest = Match.with_byes.newest_id()
        bulk.insert_columns(Match, _columns(results))
        # Under the write lock, every later id is one of these.
        added = Match.with_byes.filter(id__gt=newest).order_by("id").values_list("id", flat=True)
        changes = zip(repeat(edit.pk), repeat(Kind.RESULT.value), added, states)
        bulk.insert(Change, ["edit", "kind", "row_id", "after"], list(changes))


def change_results(edit: Edit, ids: Iterable[int], change: Callable[[Result], Result]) -> None:
    """Replace each of these results, if it is still there, by what `change` makes of it."""

    def revision(present: Mapping[int, Result | None]) -> dict[int, Result]:
        return {result_id: change(result) for result_id, result in present.items() if result}

    revise_results(edit, ids, revision)


def delete_results(edit: Edit, ids: Iterable[int]) -> None:
    revise_results(edit, ids, lambda present: dict.fromkeys(present, None))


def revise_results(edit: Edit, ids: Iterable[int], revision: Revision) -> None:
    """Change, delete and restore results in one pass, as an undo must. Each keeps its id."""
    batches = list(in_batches(ids))
    # Read only if a game changes, since that means counting every result.
    games = cache(lambda: _games_besides(batches))
    spelling = cache(lambda game: games().spelling(game))
    # A batch at a time, since an edit may touch more results than memory holds.
    for batch in batches:
        present: dict[int, Result | None] = dict.fromkeys(batch, None)
        present.update(results_in(Match.with_byes.filter(id__in=batch)))
        changes = []
        for result_id, after in revision(present).items():
            before = present[result_id]
            if after and not (before and before.game == after.game):
                after = after._replace(game=spelling(after.game))
            if after != before:
                changes.append((result_id, before, after))
        _write(edit, changes)


def _games_besides(batches: Iterable[Sequence[int]]) -> GameNames:
    sizes = Match.objects.game_sizes()
    for ids in batches:
        sizes -= Match.objects.filter(id__in=ids).game_sizes()
    return GameNames(sizes)


def _write(edit: Edit, changes: Sequence[tuple[int, Result | None, Result | None]]) -> None:
    deleted, corrected, restored = [], [], {}
    for result_id, before, after in changes:
        if not after:
            deleted.append(result_id)
        elif before:
            corrected.append((result_id, before, after))
        else:
            restored[result_id] = after
    if deleted:
        Match.with_byes.filter(id__in=deleted).delete()
    if corrected:
        _update(corrected)
    # An undo puts the fixtures back itself.
    if corrected and edit.action not in (Action.UNDO, Action.RESTORE):
        leaving = (old for _id, old, new in corrected if old.event not in ("", new.event))
        events.call_off(edit, leaving)
    if restored:
        bulk.insert_columns(Match, {**_columns(list(restored.values())), "id": list(restored)})
    Change.objects.bulk_create(
        Change(
            edit_id=edit.pk,
            kind=Kind.RESULT,
            row_id=result_id,
            before=before.as_json() if before else None,
            after=after.as_json() if after else None,
        )
        for result_id, before, after in changes
    )


def _update(changes: Sequence[tuple[int, Result, Result]]) -> None:
    """Set only the columns that change, which spares the database most of its indexes."""
    ids, before, after = zip(*changes, strict=True)
    old, new = _columns(before), _columns(after)
    bulk.update(Match, ids, {name: new[name] for name in new if new[name] != old[name]})


def _columns(results: Sequence[Result]) -> dict[str, Sequence[Any]]:
    """Return the results' values by their fields, ready for the database."""
    columns: dict[str, Sequence[Any]] = dict(
        zip(Result._fields, zip(*results, strict=True), strict=True)
    )
    # Many results share a day, and the time of their entry.
    adapt_day = cache(connection.ops.adapt_datefield_value)
    adapt_time = cache(connection.ops.adapt_datetimefield_value)
    columns["played_on"] = [adapt_day(moment.date()) for moment in columns["played_at"]]
    columns["utc_offset"] = list(map(clock.offset_of, columns["played_at"]))
    for name in TIMES:
        columns[name] = list(map(adapt_time, columns[name]))
    for name in _JSON_FIELDS:
        columns[name] = [_encode(value) if value else None for value in columns[name]]
    return columns


def _encode(value: object) -> str:
    # A large edit would spend a tenth of its time in the standard library's encoder.
    return orjson.dumps(value).decode()


def add_players(edit: Edit, players: Sequence[Player]) -> None:
    taken = slugs_in_use() if players else set()
    for player in players:
        player.slug = free_slug(player.name, taken)
        taken.add(player.slug)
    Player.objects.bulk_create(players, batch_size=2000)
    Change.objects.bulk_create(
        (
            Change(edit=edit, kind=Kind.PLAYER, row_id=player.pk, after=state_of(player))
            for player in players
        ),
        batch_size=2000,
    )


def save_player(edit: Edit, player: Player) -> PlayerState | None:
    """Save the player, and return their state before."""
    before = stored_states([player.pk]).get(player.pk) if player.pk else None
    if player.phones:
        player.joined = True
    player.save()
    if player.retired:
        tickets.withdraw_invitations_of({player.pk})
    if (after := state_of(player)) != before:
        edit.changes.create(kind=Kind.PLAYER, row_id=player.pk, before=before, after=after)
    return before


def delete_players(edit: Edit, ids: Collection[int]) -> None:
    for batch in in_batches(ids):
        Change.objects.bulk_create(
            Change(edit=edit, kind=Kind.PLAYER, row_id=player_id, before=state)
            for player_id, state in stored_states(batch).items()
        )
        Player.objects.filter(id__in=batch).delete()
    tickets.withdraw_invitations_of(set(ids))
