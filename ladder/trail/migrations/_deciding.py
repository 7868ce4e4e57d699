"""What the migrations that make decisions share. Like them, it must not change once released."""

from typing import Any


class Decisions:
    """Writes the decisions of one kind, each onto the edit that made it."""

    def __init__(self, apps: Any, kind: str) -> None:
        self.edits = apps.get_model("trail", "Edit").objects
        self.changes = apps.get_model("trail", "Change").objects
        self.kind = kind
        # What holds so far, by number.
        self.held: dict[int, Any] = {}

    def next_number(self) -> int:
        return max(self.held, default=0) + 1

    def decide(self, edit_id: int, number: int, after: Any, default: Any = None) -> None:
        before = self.held.get(number) or default
        self.held[number] = after
        if after != before:
            self.changes.create(
                edit_id=edit_id, kind=self.kind, row_id=number, before=before, after=after
            )

    def settle(self, number: int, document: Any) -> None:
        """Make the document hold, by an edit of its own if none of the club's left it so."""
        if self.held.get(number) != document:
            self.decide(self.edits.create(action="arrange").id, number, document)

    def chains(self) -> dict[int, list[int]]:
        """Return each edit's chain up to itself: the first edit, its undo, the undo of that…"""
        chains: dict[int, list[int]] = {}
        for edit_id, undoes in self.edits.order_by("id").values_list("id", "undoes"):
            chains[edit_id] = [*chains.get(undoes, []), edit_id]
        return chains
