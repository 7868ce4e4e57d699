"""What an objector says is right, as `Match.claim` keeps it.

It has the fields that differ, or is `NEVER_PLAYED`. None says only that something is wrong.
"""

from datetime import datetime

from ladder.models.records import Fields, Result

NEVER_PLAYED: Fields = {"played": False}
_FIELDS = ("played_at", "result", "game", "ranked", "walkover", "score", "event", "round")


def of_version(stored: Result, version: Result) -> Fields | None:
    implied = stored.with_outcome(version.result)._replace(result=stored.result)
    differing = {
        name: getattr(version, name)
        for name in _FIELDS
        if getattr(version, name) != getattr(implied, name)
    }
    if "played_at" in differing:
        differing["played_at"] = version.played_at.isoformat()
    return differing or None


def version_in(result: Result) -> Result | None:
    """Return the game as the objector has it, if they say that it was played otherwise."""
    if not result.claim or result.claim == NEVER_PLAYED:
        return None
    fields = dict(result.claim)
    if "played_at" in fields:
        fields["played_at"] = datetime.fromisoformat(fields["played_at"])
    # A score may have been filled in since the objection.
    return result.with_outcome(fields.get("result", result.result))._replace(**fields)


def gives_a_score(result: Result) -> bool:
    """Whether the objector gave one. If not, theirs is only the stored one turned round."""
    return "score" in (result.claim or ())
