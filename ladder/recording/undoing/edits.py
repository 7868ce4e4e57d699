"""Undoing a whole edit, or restoring some of its rows."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.models.records import Result
from ladder.recording import events, games
from ladder.recording.editing import Author, editing, revise_results
from ladder.recording.refusals import NothingLeft, Refused
from ladder.recording.undoing.decisions import take_decisions_back
from ladder.recording.undoing.events import check_events
from ladder.recording.undoing.players import (
    give_back_restored_results,
    put_players_back,
    remove_players,
)
from ladder.recording.undoing.results import Repeats, ResultUndoer
from ladder.storage.transactions import write_transaction
from ladder.trail.models import Action, ChangeQuerySet, Edit, Kind


class MayBeInAgain(Exception):
    """Nothing was changed, since games that would come back may have been entered again."""

    def __init__(self, pairs: list[tuple[Result, int]]) -> None:
        self.pairs = pairs


def undo(author: Author, original: Edit, repeats: Repeats = Repeats.ASK) -> Edit:
    with write_transaction():
        original = Edit.objects.get(pk=original.pk)
        if original.undone:
            raise Refused(_("This has been undone already."))
        if original.action == Action.ANONYMISE:
            raise Refused(_("Anonymising keeps no name to go back to."))
        last = original.chain_end
        with editing(author, Action.UNDO, undoes=last) as edit:
            if last.chain_start.action == Action.RENAME:
                games.rename_back(edit, last)
            elif last.chain_start.action == Action.RENAME_EVENT:
                events.rename_back(edit, last)
            else:
                _take_back(edit, last.changes.all(), repeats)
    return edit


def restore(author: User | None, changes: ChangeQuerySet, repeats: Repeats = Repeats.ASK) -> Edit:
    """Put single rows back as they were before these changes."""
    with editing(author, Action.RESTORE) as edit:
        edit.undoes = _undo_that_made(changes)
        edit.save()
        _take_back(edit, changes, repeats)
    return edit


def _undo_that_made(changes: ChangeQuerySet) -> Edit | None:
    """Return the undo whose only result this is. Restoring that redoes what it undid."""
    undoings = Edit.objects.undoings().filter(id__in=changes.values("edit"), undone_by=None)
    first = undoings.exclude(changes__kind=Kind.GAME).first()
    is_whole = first and changes.count() == first.changes.of_results().count() == 1
    return first if is_whole else None


def _take_back(edit: Edit, changes: ChangeQuerySet, repeats: Repeats) -> None:
    players = list(changes.of_players())
    results = dict(changes.of_results().in_order().values_list("row_id", "id"))
    # Players come back before their results, and leave after them.
    put_players_back(edit, [change for change in players if change.before])
    undoer = ResultUndoer(edit, results, repeats)
    revise_results(edit, results, undoer.revise)
    if undoer.repeated and repeats == Repeats.ASK:
        raise MayBeInAgain(undoer.repeated)
    take_decisions_back(edit, changes)
    check_events(edit)
    undoes_a_merge = edit.undoes and edit.undoes.chain_start.action == Action.MERGE
    for change in players:
        if undoes_a_merge and not change.after:
            give_back_restored_results(edit, change)
    remove_players(edit, [change for change in players if not change.before])
    if undoer.repeated and not edit.changes.exists():
        raise Refused(_("It is in already, so nothing was restored."))
    if not edit.changes.exclude(kind=Kind.SHEET).exists():
        raise NothingLeft
