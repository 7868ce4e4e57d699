"""Whether a game that a script puts in an event can belong there."""

from ladder.club.event_list import Events
from ladder.club.rounds import Rounds
from ladder.models.records import Result
from ladder.recording import arranged


def about(arriving: Result) -> str:
    """Return why the game may not belong in its event, or "" if it fits."""
    event = Events().called(arriving.event, arriving.game, arriving.doubles)
    if not event or arranged.open_fixtures(arriving):
        return ""
    results, players = Rounds.of(event).results, {*arriving.players}
    sides = {tuple(sorted(side)) for side in arriving.sides}
    meetings = [result for result in results if {*result.sides} == sides]
    others = (result for result in results if result not in meetings)
    if any(other.round == arriving.round and players & {*other.a, *other.b} for other in others):
        return f"One of them has another game or a bye in round {arriving.round} of {event.name}."
    if not meetings and event.has_fixtures:
        return f"These two were not paired in {event.name}."
    if any(meeting.id for meeting in meetings):
        return f"These two have played in {event.name} already."
    return ""
