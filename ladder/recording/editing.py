"""Writing results and players, each change onto the trail. Only anonymising goes round this."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Max
from django.dispatch import Signal

from ladder import clock
from ladder.models import Match, Player
from ladder.models.match import GameNames
from ladder.models.player import slugs_in_use
from ladder.models.records import BATCH_SIZE, Result, in_batches, results_in
from ladder.reporting.invitations import shut_out
from ladder.storage import bulk, transactions
from ladder.text.names import free_slug
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.player_states import PlayerState, state_of, stored_states

# Takes a batch of ids with their present results, and returns what each should be. None is gone.
Revision = Callable[[Mapping[int, Result | None]], Mapping[int, Result | None]]

# An account, a signed-in player, or None for the command line.
Author = User | Player | None

# Sent with `edit` once its transaction has committed. A preview, which is rolled back, sends none.
committed = Signal()

_COLUMNS = ("played_on", "utc_offset", *Result._fields)


@contextmanager
def editing(author: Author, action: Action, **fields: Any) -> Iterator[Edit]:
    """Open a transaction and an edit. An edit that changed nothing is dropped, and has no pk."""
    with transactions.writing():
        if isinstance(author, Player):
            fields |= {"player_id": author.pk, "author_name": author.name}
        elif author:
            fields |= {"author": author, "author_name": author.get_username()}
        edit = Edit.objects.create(action=action, **fields)
        yield edit
        if edit.changes.exists():
            transaction.on_commit(lambda: committed.send_robust(Edit, edit=edit))
        else:
            edit.delete()


def add_result(edit: Edit, result: Result) -> Match:
    match = result.as_match()
    match.save()
    edit.changes.create(kind=Kind.RESULT, row_id=match.pk, after=Result.of(match).as_json())
    return match


def import_results(edit: Edit, results: Iterable[Result]) -> list[int]:
    """Add many results in this order, and return their ids. Their games must be spelt already."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    edit_id, kind, remaining = edit.pk, Kind.RESULT.value, iter(results)
    ids = [Match.objects.aggregate(last=Max("id"))["last"] or 0]
    while batch := list(islice(remaining, BATCH_SIZE)):
        bulk.insert(Match, _COLUMNS, map(_columns, batch))
        # Under the write lock, every later id is one of these.
        added = list(
            Match.objects.filter(id__gt=ids[-1]).order_by("id").values_list("id", flat=True)
        )
        changes = (
            (edit_id, kind, one, encode(it.as_json())) for one, it in zip(added, batch, strict=True)
        )
        bulk.insert(Change, ["edit", "kind", "row_id", "after"], changes)
        ids += added
    return ids[1:]


def revise_results(edit: Edit, ids: Iterable[int], revision: Revision) -> None:
    """Correct, delete or restore results. Each keeps its id, and so its place in the order."""
    batches = list(in_batches(ids))
    # Read only if a game changes, since that means counting every result.
    games = cache(lambda: GameNames(ignoring=batches))
    spelling = cache(lambda game: games().spelling(game))
    # A batch at a time, since an edit may touch more results than memory holds.
    for batch in batches:
        present = dict(results_in(Match.objects.filter(id__in=batch)))
        changes = []
        for result_id, after in revision({one: present.get(one) for one in batch}).items():
            before = present.get(result_id)
            if after and not (before and before.game == after.game):
                after = after._replace(game=spelling(after.game))
            if after != before:
                changes.append((result_id, before, after))
        _write(edit, changes)


def _write(edit: Edit, changes: Sequence[tuple[int, Result | None, Result | None]]) -> None:
    deleted = [result_id for result_id, _before, after in changes if not after]
    corrected = [(one, before, after) for one, before, after in changes if before and after]
    restored = [(*_columns(after), one) for one, before, after in changes if after and not before]
    if deleted:
        Match.objects.filter(id__in=deleted).delete()
    if corrected:
        _update(corrected)
    if restored:
        bulk.insert(Match, (*_COLUMNS, "id"), restored)
    Change.objects.bulk_create(
        Change(
            edit_id=edit.pk,
            kind=Kind.RESULT,
            row_id=result_id,
            before=before and before.as_json(),
            after=after and after.as_json(),
        )
        for result_id, before, after in changes
    )


def _update(changes: Sequence[tuple[int, Result, Result]]) -> None:
    """Set only the columns that change, which spares the database most of its indexes."""
    rows = [(one, _columns(before), _columns(after)) for one, before, after in changes]
    places = [at for at in range(len(_COLUMNS)) if any(old[at] != new[at] for _, old, new in rows)]
    values = [[*(new[at] for at in places), one] for one, _old, new in rows]
    bulk.update(Match, [_COLUMNS[at] for at in places], values)


def _columns(result: Result) -> tuple[Any, ...]:
    adapt = connection.ops
    return (
        adapt.adapt_datefield_value(result.day),
        clock.offset_of(result.played_at),
        adapt.adapt_datetimefield_value(result.played_at),
        *result[1:],
    )


def add_players(edit: Edit, players: Sequence[Player]) -> None:
    taken = slugs_in_use() if players else set()
    for player in players:
        player.slug = free_slug(player.name, taken)
        taken.add(player.slug)
    Player.objects.bulk_create(players, batch_size=2000)
    Change.objects.bulk_create(
        (
            Change(edit=edit, kind=Kind.PLAYER, row_id=one.pk, after=state_of(one))
            for one in players
        ),
        batch_size=2000,
    )


def save_player(edit: Edit, player: Player) -> PlayerState | None:
    """Save the player, and return their state before."""
    before = stored_states([player.pk]).get(player.pk) if player.pk else None
    player.save()
    if player.retired:
        shut_out({player.pk})
    if (after := state_of(player)) != before:
        edit.changes.create(kind=Kind.PLAYER, row_id=player.pk, before=before, after=after)
    return before


def delete_players(edit: Edit, successors: Mapping[int, int | None]) -> None:
    """Delete the players with these ids. One who is merged away has the id of who is kept."""
    for batch in in_batches(successors):
        Change.objects.bulk_create(
            Change(edit=edit, kind=Kind.PLAYER, row_id=one, before=state, successor=successors[one])
            for one, state in stored_states(batch).items()
        )
        Player.objects.filter(id__in=batch).delete()
    shut_out(successors.keys())
