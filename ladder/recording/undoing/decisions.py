"""Taking back what was decided."""

from ladder.club import decisions
from ladder.club.decisions import Document
from ladder.models import Match
from ladder.recording import games
from ladder.recording.refusals import Overtaken
from ladder.recording.undoing.fields import reverted
from ladder.trail.models import Change, ChangeQuerySet, Edit, Kind


def take_decisions_back(edit: Edit, changes: ChangeQuerySet) -> None:
    """Call it once the results have been taken back."""
    for change in changes.decisions().in_order().reverse():
        kind = Kind(change.kind)
        earlier = _earlier(change, decisions.get(kind, change.row_id))
        if earlier and "game" in earlier and not change.after:
            earlier |= {"game": games.present_name(earlier["game"], change.edit_id)}
        decisions.decide(edit, kind, change.row_id, earlier)


def _earlier(change: Change, now: Document | None) -> Document | None:
    """Return the decision with the change taken back, and later changes left alone."""
    if change.kind == Kind.SHEET:
        # Its answers stay for as long as any of its results do.
        is_needed = now and Match.with_byes.filter(sheet=change.row_id).exists()
        return now if is_needed else change.before
    if change.before and change.after:
        earlier = (now or {}) | reverted(change, change.before, change.after, now)
        # A part that the change brought in goes with it.
        return {
            name: value
            for name, value in earlier.items()
            if name in change.before or name not in change.after
        }
    if change.kind == Kind.EVENT and now != change.after:
        raise Overtaken(change)
    return change.before
