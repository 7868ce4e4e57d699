"""What has been decided of an event, in words, for the list of edits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from django.utils.translation import gettext as _

from ladder.club.decisions import Document
from ladder.club.events import TIE_BREAKS, Event, EventKind
from ladder.templatetags.events import box_name, points_label
from ladder.text.dates import written
from ladder.text.punctuation import labelled, with_semicolons


def event_in_words(
    document: Document, names_of: Callable[[list[int]], Mapping[int, str]]
) -> dict[str, str]:
    """Return its parts by their labels. Those that it lacks are blank."""
    event = Event.as_stored(0, document)
    paired = (player for game in event.fixtures for player in game[1:3])
    sent = (player for _round, player in event.sent_through)
    mentioned = chain(event.entrants, event.withdrawn, paired, sent, *event.boxes, event.draw)
    names = {**names_of([*filter(None, mentioned)]), 0: _("bye")}

    def listed(players: Iterable[int]) -> str:
        return ", ".join(names[player] for player in players)

    pairings: dict[str, list[str]] = defaultdict(list)
    for round_, a, b, _has_colours in event.fixtures:
        pairings[_round(round_)].append(f"{names[a]} – {names[b]}")
    ties = zip(event.draw[::2], event.draw[1::2], strict=True)
    return {
        _("Name"): event.name,
        _("Game"): event.game,
        _("Kind"): str(EventKind(event.kind).label) if event.kind else "",
        _("Number of rounds"): str(event.rounds or ""),
        _("Tie-breaks"): ", ".join(str(TIE_BREAKS[name][0]) for name in event.tie_breaks),
        _("Players"): ", ".join(sorted(names[player] for player in event.entrants)),
        _("Withdrawn"): listed(event.withdrawn),
        _("TRF, for the federation"): ", ".join(
            filter(None, [event.city, event.federation, event.arbiter])
        ),
        _("Finished"): _("yes") if event.is_finished else "",
        **{label: with_semicolons(pairs) for label, pairs in pairings.items()},
        **{box_name(number): listed(box) for number, box in enumerate(event.boxes, 1)},
        _("The draw"): with_semicolons([f"{names[a]} – {names[b]}" for a, b in ties]),
        _("Sent through"): with_semicolons(
            [labelled(_round(round_), names[player]) for round_, player in event.sent_through]
        ),
        **_rules(event),
    }


def _rules(event: Event) -> dict[str, str]:
    sets = event.sets_to_win or 1
    days = [written(day, "short") for day in (event.starts_on, event.ends_on) if day]
    last_days = [labelled(_round(round_), written(day, "short")) for round_, day in event.last_days]
    points = [
        labelled(points_label(score, sets), f"{for_winner:g}/{for_loser:g}")
        for score, (for_winner, for_loser) in event.points.items()
    ]
    return {
        _("Dates"): " – ".join(days) or with_semicolons(last_days),
        _("A match is"): _("Best of %(sets)s") % {"sets": 2 * sets - 1} if sets > 1 else "",
        _("Points"): with_semicolons(points),
        _("Games in a tie"): str(event.games_in_a_tie) if event.games_in_a_tie > 1 else "",
    }


def _round(number: int) -> str:
    return _("Round %(number)s") % {"number": number}
