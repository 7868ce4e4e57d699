"""Writing results and players, each change onto the trail. Only anonymising goes round this."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import repeat
from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Max

from ladder import clock, database
from ladder.models import Match, Player, slugs_in_use
from ladder.names import free_slug
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import State, fields_of, in_batches, state_of, stored

_BLANK_RESULT = {name: Match().serializable_value(name) for name in fields_of(Match)}
_RESULT_FIELDS = [*_BLANK_RESULT, "played_on", "utc_offset"]
_Entry = tuple[int, State | None, State | None, str]


@contextmanager
def editing(author: User | None, action: Action, **fields: Any) -> Iterator[Edit]:
    """One transaction and one edit. An edit that changed nothing is dropped, and has no pk."""
    with database.writing():
        name = author.get_username() if author else ""
        edit = Edit.objects.create(author=author, author_name=name, action=action, **fields)
        yield edit
        if not edit.changes.exists():
            edit.delete()


def add_results(
    edit: Edit, results: Sequence[State], fingerprints: Iterable[str] = repeat("")
) -> list[int]:
    """Add results in this order, and give their ids."""
    last = Match.objects.aggregate(last=Max("id"))["last"] or 0
    database.insert(Match, _RESULT_FIELDS, map(_columns, results))
    # Under the write lock, every later id is one of these.
    ids = list(Match.objects.filter(id__gt=last).order_by("id").values_list("id", flat=True))
    _log(edit, Kind.RESULT, zip(ids, repeat(None), results, fingerprints))
    return ids


def set_results(edit: Edit, wanted: Mapping[int, State | None]) -> None:
    """Correct, restore or (with None) delete. Each keeps its id, and so its place in the order."""
    before = stored(Match, wanted)
    changed = {row_id: after for row_id, after in wanted.items() if after != before.get(row_id)}
    for batch in in_batches(changed):
        Match.objects.filter(id__in=batch).delete()
    rows = ([row_id, *_columns(after)] for row_id, after in changed.items() if after)
    database.insert(Match, ["id", *_RESULT_FIELDS], rows)
    entries = ((row_id, before.get(row_id), after, "") for row_id, after in changed.items())
    _log(edit, Kind.RESULT, entries)


def add_players(edit: Edit, players: Sequence[Player]) -> None:
    taken = slugs_in_use() if players else set()
    for player in players:
        player.slug = free_slug(player.name, taken)
        taken.add(player.slug)
    Player.objects.bulk_create(players, batch_size=2000)
    _log(edit, Kind.PLAYER, ((player.pk, None, state_of(player), "") for player in players))


def save_player(edit: Edit, player: Player) -> State | None:
    """Save the player, and return their state before."""
    before = stored(Player, [player.pk]).get(player.pk)
    player.save()
    if state_of(player) != before:
        _log(edit, Kind.PLAYER, [(player.pk, before, state_of(player), "")])
    return before


def delete_player(edit: Edit, player: Player, successor: Player | None = None) -> None:
    heir = successor.pk if successor else None
    edit.changes.create(kind=Kind.PLAYER, row_id=player.pk, before=state_of(player), successor=heir)
    player.delete()


def _columns(result: State) -> list[Any]:
    moment = datetime.fromisoformat(result["played_at"])
    when = {
        "played_at": connection.ops.adapt_datetimefield_value(moment),
        "played_on": connection.ops.adapt_datefield_value(moment.date()),
        "utc_offset": clock.offset_of(moment),
    }
    return list((_BLANK_RESULT | result | when).values())


def _log(edit: Edit, kind: Kind, entries: Iterable[_Entry]) -> None:
    encode = json.JSONEncoder(separators=(",", ":")).encode
    edit_id, word = edit.pk, kind.value
    rows = (
        (edit_id, word, row_id, before and encode(before), after and encode(after), fingerprint)
        for row_id, before, after, fingerprint in entries
    )
    database.insert(Change, ["edit", "kind", "row_id", "before", "after", "fingerprint"], rows)
