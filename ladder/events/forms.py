"""The form that starts an event of any kind."""

from itertools import chain
from random import SystemRandom
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.club.event_list import Events
from ladder.club.events import Event, EventKind
from ladder.club.games import Games
from ladder.events import pasted_lists
from ladder.events.fields import MOST_ENTRANTS, DayField, check_days
from ladder.events.round_forms import FormatForm
from ladder.loading import history, rosters, seeding
from ladder.loading.ladders import Ladder, challenge_ladders, club_ladders
from ladder.recording.boxes import name_for
from ladder.web.fields import PLAYER_GONE, NameField
from ladder.web.game_choice import GameChoice
from ladder.web.idempotency import SubmissionField
from ratings import boxes, knockout
from ratings.results import Entrant

USUAL_BOX = 5


class NewEventForm(FormatForm, GameChoice):
    """Its page shows only the fields of the kind that is chosen."""

    submission = SubmissionField()
    name = NameField(label=_("Name"))
    kind = forms.ChoiceField(label=_("Kind"), choices=EventKind.choices, initial=EventKind.SWISS)
    entrants = forms.TypedMultipleChoiceField(
        label=_("Who plays in it"),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": PLAYER_GONE},
    )
    starts_on = DayField(label=_("First day"), required=False, initial=clock.today)
    ends_on = DayField(label=_("Last day"), required=False)
    box_size = forms.TypedChoiceField(
        label=_("Players in a box"),
        choices=[(size, size) for size in range(3, 13)],
        coerce=int,
        required=False,
        initial=USUAL_BOX,
    )
    order = forms.ChoiceField(label=_("Drafted from"), required=False)
    pasted = forms.CharField(
        label=_("One name on each line, best first. An empty line starts a box."),
        required=False,
        max_length=100 * MOST_ENTRANTS,
        widget=forms.Textarea({"rows": 8}),
    )
    draw = forms.ChoiceField(
        label=_("The draw"),
        choices=[("seeded", _("Seeded by rating")), ("random", _("At random"))],
        required=False,
    )

    def __init__(self, data: QueryDict | None, game: str) -> None:
        games = Games()
        super().__init__(data, initial={"game": games.called(game) or games.home})
        self.offer_games(games)
        self.active = rosters.active()
        self.fields["entrants"].choices = [(player.id, "") for player in self.active]  # type: ignore[attr-defined]
        orders = {"ratings": _("The ratings"), "rungs": _("The rungs"), "list": _("A pasted list")}
        if not challenge_ladders(club_ladders()):
            del orders["rungs"]
        self.fields["order"].choices = orders  # type: ignore[attr-defined]

    @property
    def players(self) -> list[tuple[Entrant, bool]]:
        ticked = set(self["entrants"].value() or ())
        return [(player, str(player.id) in ticked) for player in self.active]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        self.clean_game_choice()
        kind, data["box_size"] = data.get("kind"), data.get("box_size") or USUAL_BOX
        if kind != EventKind.SWISS:
            data["rounds"] = None
        elif not (data.get("rounds") or self.has_error("rounds")):
            self.add_error("rounds", gettext("Say how many rounds the Swiss has."))
        if kind == EventKind.BOXES:
            check_days(self)
        elif data.get("name") and (other := Events().called(data["name"], data.get("game", ""))):
            message = gettext("There is an event called %(name)s already. Add a year, say.")
            self.add_error("name", message % {"name": other.name})
        if kind == EventKind.BOXES and data.get("order") == "list":
            self._clean_list()
        elif "entrants" in data:
            data["entrants"] = list(dict.fromkeys(data["entrants"]))
            if not 2 <= len(data["entrants"]) <= MOST_ENTRANTS:
                message = gettext("Tick from 2 to %(most)s players. Others can enter later.")
                self.add_error("entrants", message % {"most": MOST_ENTRANTS})
        return data

    def _clean_list(self) -> None:
        data = self.cleaned_data
        try:
            data["boxes"] = pasted_lists.boxes_in(data.get("pasted", ""), data["box_size"])
        except forms.ValidationError as error:
            self.add_error("pasted", error)
        else:
            if not 2 <= len([*chain(*data["boxes"])]) <= MOST_ENTRANTS:
                message = gettext("Paste from 2 to %(most)s names.")
                self.add_error("pasted", message % {"most": MOST_ENTRANTS})

    def event(self) -> Event:
        data = self.cleaned_data
        event = Event(data["name"], data["game"], kind=data["kind"], rounds=data["rounds"])
        if event.kind == EventKind.BOXES:
            self._draft_boxes(event)
        else:
            event.entrants = data["entrants"]
        if event.kind == EventKind.KNOCKOUT:
            self._make_draw(event)
        return event

    def _draft_boxes(self, event: Event) -> None:
        data, ladder = self.cleaned_data, Ladder(*event.ladder_key)
        event.name = name_for(event.name, event.game, data["starts_on"])
        event.starts_on, event.ends_on = data["starts_on"], data["ends_on"]
        event.sets_to_win = ladder.sport.sets_to_win
        in_order = seeding.by_rung if data["order"] == "rungs" else seeding.by_rating
        event.boxes = data.get("boxes") or boxes.draft(
            in_order(ladder, data["entrants"]), data["box_size"]
        )

    def _make_draw(self, event: Event) -> None:
        ladder = Ladder(*event.ladder_key)
        if self.cleaned_data["draw"] == "random":
            seeds = SystemRandom().sample(event.entrants, len(event.entrants))
        else:
            seeds = seeding.by_rating(ladder, event.entrants)
        event.draw, event.has_colours = knockout.draw(seeds), history.has_colours(ladder)
