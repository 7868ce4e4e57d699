"""The form that says who is here, and how the night is to be paired."""

import re
from functools import cached_property
from itertools import chain
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ladder.club import events, progress
from ladder.club.rounds import Rounds
from ladder.config import sports
from ladder.loading import history, rosters
from ladder.models import SEATS, Player
from ladder.models.match import BOARD_SIZES
from ladder.nights import Night
from ladder.text.names import given_first, name_key
from ladder.web.fields import NameField
from ladder.web.idempotency import values_sent
from ladder.web.typed_names import TypedNames
from ratings.results import Entrant

OPTIONS = ("doubles", "colours", "stones", "board_size", "tables")


def new_night(game: str, doubles: bool) -> Night:
    """Return an unsaved night, at which last time's players and each event's are ticked."""
    night = usual_night(game, doubles)
    matches = history.matches(night.ladder)
    # A walkover says nothing of who was there.
    matches = matches.filter(walkover=False)
    last_day = matches.values_list("played_on", flat=True).last()
    expected = (
        {*chain(*matches.filter(played_on=last_day).values_list(*SEATS))} if last_day else set()
    )
    own = [event for event in events.running() if event.game == game]
    in_rounds = [state for state in progress.of_each(own) if isinstance(state, Rounds)]
    for rounds in in_rounds:
        expected.update(() if rounds.is_complete else rounds.playing)
        expected -= rounds.byes(rounds.next).keys()
    night.present = [player.id for player in rosters.active() if player.id in expected]
    night.doubles = doubles and not in_rounds
    return night


def usual_night(game: str, doubles: bool) -> Night:
    """Return a night with the options that the ladder's history suggests."""
    night = Night(game, doubles)
    matches, sport = history.matches(night.ladder), night.ladder.sport
    # A game that is no known sport may still be go.
    is_unknown = sport == sports.OTHER
    has_stones = Q(board_size__gt=0) | Q(handicap__gt=0)
    night.colours = history.has_colours(night.ladder)
    night.stones = sport == sports.GO or (is_unknown and matches.filter(has_stones).exists())
    if night.stones:
        night.board_size = matches.values_list("board_size", flat=True).last()
    return night


class AttendanceForm(forms.Form):
    """It says what has changed since it was drawn, so two organisers don't undo each other."""

    # Any ids will do. Someone who has retired since the form was drawn is left out.
    here = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    # Those who were ticked when it was drawn.
    was_here = forms.CharField(required=False, widget=forms.HiddenInput)
    guest = forms.CharField(label=_("Add a guest"), required=False, max_length=2000)
    tables = forms.IntegerField(
        label=_("Tables, if limited"), required=False, min_value=1, max_value=100
    )
    doubles = forms.BooleanField(label=_("Doubles"), required=False)
    colours = forms.BooleanField(label=_("White and Black"), required=False)
    stones = forms.BooleanField(label=_("Handicap stones"), required=False)
    board_size = forms.TypedChoiceField(
        label=_("Board size"),
        choices=[("", _("Not recorded")), *((size, f"{size}×{size}") for size in BOARD_SIZES)],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, data: QueryDict | None, night: Night, *, may_add_players: bool) -> None:
        initial = {name: getattr(night, name) for name in OPTIONS}
        super().__init__(data, initial=initial)
        self.typed_names = TypedNames(self, may_add=may_add_players)
        # While it is asked whether "Wren, Fay" is one guest, these are the two that it may be.
        self.two_guests: list[str] = []
        self.night = night
        self.initial["was_here"] = " ".join(map(str, night.present))
        self.active = rosters.active()
        for name in OPTIONS:
            self.fields[name].show_hidden_initial = True
        if night.boards:
            self.fields["doubles"].disabled = True

    @property
    def players(self) -> list[tuple[Entrant, bool]]:
        """Each player with whether they are ticked."""
        ticked = set(self._ids(self["here"].value()) if self.is_bound else self.night.present)
        return [
            (player, player.id in ticked)
            for player in sorted(
                self.active, key=lambda player: player.id not in self.night.present
            )
        ]

    @property
    def in_sight(self) -> list[str]:
        sport = self.night.ladder.sport
        return [*sport.shows, "white"] if sport == sports.OTHER else sport.shows

    @cached_property
    def offers_stones(self) -> bool:
        return self.night.stones or usual_night(self.night.game, self.night.doubles).stones

    def _ids(self, texts: Any) -> list[int]:
        return [player.id for player in self.active if str(player.id) in (texts or ())]

    def is_valid(self) -> bool:
        return super().is_valid() and not self.typed_names.unanswered

    def clean_guest(self) -> list[Player]:
        """Return the players of these names. Any who are new are unsaved."""
        typed = self.cleaned_data["guest"]
        is_known = name_key(typed) in self.typed_names.known.by_key
        parts = [typed] if is_known else re.split(r"[,;]|\s[&+]\s", typed)
        names = list(filter(name_key, map(NameField(required=False).clean, parts)))
        if self._may_be_surname_first(typed, names):
            name = self._as_one_name(names)
            if name not in self.kept_apart:
                guest = self.typed_names.player(name, ask_if_unlike_anyone=True)
                self.two_guests = names
                return [guest]
        guests = [self.typed_names.player(name, ask_if_unlike_anyone=False) for name in names]
        return list({name_key(guest.name): guest for guest in guests}.values())

    def _may_be_surname_first(self, typed: str, names: list[str]) -> bool:
        if len(names) != 2 or "," not in typed or all(" " in name for name in names):
            return False
        return not any(map(self.typed_names.known.called, names))

    def _as_one_name(self, names: list[str]) -> str:
        written = NameField().clean(", ".join(names))
        # Turned round, a member's name would be taken unasked, and it may be two guests.
        return (
            written if self.typed_names.known.called(given_first(written)) else given_first(written)
        )

    @property
    def kept_apart(self) -> list[str]:
        """The names of one guest that were said to be two guests' names."""
        return values_sent(self, "two_guests")

    def changes(self) -> tuple[list[int], set[int]]:
        """Return who has arrived and who has left."""
        here = self._ids(self.cleaned_data["here"])
        before = self._ids(self.cleaned_data["was_here"].split())
        return [player for player in here if player not in before], set(before) - set(here)

    def changed_options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in OPTIONS if name in self.changed_data}
