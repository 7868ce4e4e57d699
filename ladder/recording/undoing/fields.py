"""Taking one change back, field by field."""

from typing import Any

from ladder.models import SEATS
from ladder.models.field_groups import METADATA
from ladder.recording.refusals import Overtaken
from ladder.trail.models import Change

# Who sat where and who won mean something only together.
_OUTCOME = {*SEATS, "result", "walkover"}


def reverted(change: Change, before: Any, after: Any, now: Any) -> dict[str, Any]:
    """Return the fields that the change set, as they were. Refuse if any has changed since."""
    if not now:
        raise Overtaken(change)
    names = {name for name in before | after if before.get(name) != after.get(name)}
    if names & _OUTCOME:
        names |= _OUTCOME
    earlier = {}
    for name in names:
        old, new, present = before.get(name), after.get(name), now.get(name)
        if present in (old, new):
            earlier[name] = old
        elif isinstance(new, list) and all(item in new for item in old or ()):
            # What a change only added to a list can be taken out, whatever has joined it since.
            added = [item for item in new if item not in (old or ())]
            earlier[name] = [item for item in present or () if item not in added]
        elif name == "place" or name not in METADATA:
            raise Overtaken(change, change.overtaken_by(name))
    return earlier
