"""What an objector says is right, as `Match.claim` keeps it.

It is JSON of the fields that differ, or `NEVER_PLAYED`. Blank says only that something is wrong.
"""

import json
from datetime import datetime

from ladder.models.records import Result

NEVER_PLAYED = "never played"
_FIELDS = ("played_at", "result", "game", "ranked", "walkover", "score", "event", "round")


def of_version(stored: Result, version: Result) -> str:
    differing = {
        name: getattr(version, name)
        for name in _FIELDS
        if getattr(version, name) != getattr(stored, name)
    }
    return json.dumps(differing, default=datetime.isoformat) if differing else ""


def version_in(result: Result) -> Result | None:
    """Return the game as the objector has it, if they say that it was played otherwise."""
    if result.claim in ("", NEVER_PLAYED):
        return None
    fields = json.loads(result.claim)
    if "played_at" in fields:
        fields["played_at"] = datetime.fromisoformat(fields["played_at"])
    return result._replace(**fields)
