"""What each kind of event has of its own. The views ask here, and never which kind it is."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from ladder.boards.scope import Scope
from ladder.club.cups import Cup
from ladder.club.cycles import Cycle
from ladder.club.progress import Progress
from ladder.club.rounds import Rounds
from ladder.events import (
    box_actions,
    box_views,
    cup_actions,
    cup_views,
    round_actions,
    round_views,
)
from ladder.events.actions import Action


class Kind(NamedTuple):
    # Its name, under both `events/` and `events/admin/`.
    template: str
    # Each is given the event's progress. The first two get its table too.
    page: Callable[[Scope, Any, Any], dict[str, Any]]
    download: Callable[[Scope, Any, Any], HttpResponse]
    admin_page: Callable[[HttpRequest, Any], dict[str, Any]]
    actions: Mapping[str, Action]


_KINDS = {
    progress: Kind(template, views.page, views.download, views.admin_page, actions.ACTIONS)
    for progress, template, views, actions in (
        (Rounds, "rounds.html", round_views, round_actions),
        (Cycle, "cycle.html", box_views, box_actions),
        (Cup, "cup.html", cup_views, cup_actions),
    )
}


def of(progress: Progress) -> Kind:
    return _KINDS[type(progress)]
