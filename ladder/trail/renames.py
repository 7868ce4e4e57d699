"""The names that games once had. Only Rename and Merge leave one: moving results does not."""

from typing import Any, NamedTuple

from ladder.storage.transactions import once_per_snapshot
from ladder.trail.models import Action, Edit


class Rename(NamedTuple):
    edit_id: int
    old: str
    new: str
    # Otherwise the new name was another game's, and the two are now one.
    is_same_game: bool


@once_per_snapshot
def _renaming_edits() -> list[Any]:
    edits = Edit.objects.of_game_names().order_by("id")
    return list(edits.values_list("id", "action", "undoes", "renamed"))


class Renames:
    def __init__(self) -> None:
        self._renames: dict[int, Rename] = {}
        originals: dict[int, Rename] = {}
        is_undone: dict[int, bool] = {}
        for edit_id, action, undoes, renamed in _renaming_edits():
            old, new = renamed
            is_same_game = originals[undoes].is_same_game if undoes else action == Action.RENAME
            originals[edit_id] = (
                originals[undoes] if undoes else Rename(edit_id, old, new, is_same_game)
            )
            is_undone[edit_id] = bool(undoes) and not is_undone[undoes]
            if not is_undone[edit_id]:
                self._renames[edit_id] = Rename(edit_id, old, new, is_same_game)
            elif is_same_game:
                self._renames[edit_id] = Rename(edit_id, new, old, is_same_game)
            else:
                # An undone merge leaves two games again, as if it had not been.
                del self._renames[undoes]

    def present_name(self, game: str, since_edit: int = 0) -> str:
        """Return what a game is called now, which had this name after that edit."""
        for rename in self._renames.values():
            if rename.edit_id > since_edit and rename.old == game:
                game = rename.new
        return game

    def old_names(self) -> dict[str, str]:
        """Return each name that was given up, with the game that it last led to."""
        return {
            rename.old: self.present_name(rename.new, rename.edit_id)
            for rename in self._renames.values()
        }

    def earlier_names(self, game: str) -> tuple[str, ...]:
        """Return what this same game was called before, latest first."""
        names = [game]
        for rename in reversed(self._renames.values()):
            if rename.is_same_game and rename.new == names[-1]:
                names.append(rename.old)
        return tuple(names[1:])
