"""The form that says who is here, and how the night is to be paired."""

import re
from functools import cached_property
from itertools import chain
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club import events
from ladder.club.rounds import Rounds
from ladder.config import sports
from ladder.loading import history, rosters
from ladder.models import SEATS, Player
from ladder.models.match import BOARD_SIZES
from ladder.models.player import players_by_key
from ladder.nights import Night
from ladder.recording import sides
from ladder.text.names import name_key
from ladder.web.fields import NameField, is_ticked
from ratings.results import Entrant

OPTIONS = ("doubles", "colours", "stones", "board_size", "tables")


def new_night(game: str, doubles: bool) -> Night:
    """Return an unsaved night, at which last time's players and each event's are ticked."""
    night = usual_night(game, doubles)
    matches = history.matches(night.ladder)
    last_day = matches.values_list("played_on", flat=True).last()
    expected = (
        {*chain(*matches.filter(played_on=last_day).values_list(*SEATS))} if last_day else set()
    )
    own = [event for event in events.running() if event.game == game]
    for rounds in Rounds.of_each(own):
        expected.update(() if rounds.is_complete else rounds.playing)
        expected -= rounds.byes(rounds.next).keys()
    night.present = [player.id for player in rosters.active() if player.id in expected]
    night.doubles = doubles and not own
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
    guests_stand = forms.CharField(
        label=_("Add as typed"), required=False, widget=forms.HiddenInput
    )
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
        self.may_add_players = may_add_players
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

    def clean_guest(self) -> list[Player]:
        """Return the players of these names. Any who are new are unsaved."""
        typed, known = self.cleaned_data["guest"], players_by_key()
        names = [typed] if name_key(typed) in known else re.split(r"[,;]|\s[&+]\s", typed)
        names = [NameField(required=False).clean(name) for name in names]
        guests = {name_key(name): sides.named(name, known) for name in names if name_key(name)}
        doubts = []
        for guest in guests.values():
            if guest.retired:
                raise forms.ValidationError(sides.has_retired(guest))
            if not guest.pk and (sides.likely(guest.name, known) or not self.may_add_players):
                doubts.append(sides.not_found(guest.name, known))
        if doubts and not self.may_add_players:
            raise forms.ValidationError(doubts)
        # It may be one name, with the surname first.
        if len(guests) == 2 and not any(guest.pk for guest in guests.values()):
            message = gettext(
                "That makes two players: %(names)s. Tick “Add as typed”, "
                "or leave out the comma for one."
            )
            doubts.append(message % {"names": " · ".join(map(str, guests.values()))})
        if doubts and not is_ticked(self, "guests_stand", about=typed):
            raise forms.ValidationError(doubts)
        return list(guests.values())

    def changes(self) -> tuple[list[int], set[int]]:
        """Return who has arrived and who has left."""
        here = self._ids(self.cleaned_data["here"])
        before = self._ids(self.cleaned_data["was_here"].split())
        return [player for player in here if player not in before], set(before) - set(here)

    def changed_options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in OPTIONS if name in self.changed_data}
