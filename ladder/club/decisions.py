"""The store of decisions. Each is a small document on the trail, and the last under its key holds.

So a decision has an author, an undo and a place in every backup. Its key is its kind and a number.
"""

import json
from datetime import date
from typing import Any

from django.db.models import Max

from ladder.storage.transactions import once_per_snapshot
from ladder.trail.models import Change, Edit, Kind

Document = dict[str, Any]


@once_per_snapshot
def all_of(kind: Kind) -> dict[int, Document]:
    """Return the documents that hold, by their numbers, the last decided last."""
    entries = Change.objects.decisions().filter(kind=kind)
    last_ids = entries.values("row_id").annotate(last=Max("id")).values("last")
    rows = Change.objects.filter(id__in=last_ids).in_order().values_list("row_id", "after")
    return {number: document for number, document in rows if document}


def get(kind: Kind, number: int) -> Document | None:
    entries = Change.objects.decisions().of_row(kind, number).in_order()
    return entries.values_list("after", flat=True).last()


def next_number(kind: Kind) -> int:
    """A number is never used again, since what was undone may be redone."""
    entries = Change.objects.decisions().filter(kind=kind)
    return int(entries.aggregate(last=Max("row_id", default=0))["last"]) + 1


def decide(
    edit: Edit, kind: Kind, number: int, document: Document | None, default: Document | None = None
) -> None:
    """Save the document, unless it holds already. None withdraws the decision.

    `default` is what held before anything was decided, and so what an undo goes back to.
    """
    before = get(kind, number) or default
    after = json.loads(json.dumps(document, default=date.isoformat))
    if after != before:
        edit.changes.create(kind=kind, row_id=number, before=before, after=after)
