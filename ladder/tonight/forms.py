"""The form that says who is here, and how the night is to be paired."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import loader
from ladder.config import sports
from ladder.models import SEATS, Player
from ladder.models.match import BOARD_SIZES
from ladder.models.player import players_by_key
from ladder.recording import sides
from ladder.text.names import name_key
from ladder.tonight.night import Night
from ladder.web.fields import NameField

OPTIONS = ("doubles", "colours", "stones", "board_size", "tables")


def usual_night(game: str, doubles: bool) -> Night:
    """Return an unsaved night, with what the ladder's history suggests."""
    night = Night(game, doubles)
    matches, sport = loader.matches(night.ladder), night.ladder.sport
    is_go = sport == sports.GO or matches.filter(Q(board_size__gt=0) | Q(handicap__gt=0)).exists()
    night.colours = "white" in sport.shows or matches.exclude(white="").exists()
    night.stones = is_go
    night.board_size = matches.values_list("board_size", flat=True).last()
    return night


class AttendanceForm(forms.Form):
    """It says what has changed since it was drawn, so two organisers don't undo each other."""

    # Any ids will do. Someone who has retired since the form was drawn is left out.
    here = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    was_here = forms.CharField(required=False, widget=forms.HiddenInput)
    guest = NameField(label=_("Add a guest"), required=False)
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
        initial |= {"was_here": " ".join(map(str, night.present))}
        super().__init__(data, initial=initial)
        self.night, self.may_add_players = night, may_add_players
        self.active = list(Player.objects.filter(retired=False))
        for name in OPTIONS:
            self.fields[name].show_hidden_initial = True
        if night.boards:
            self.fields["doubles"].disabled = True

    @property
    def players(self) -> list[tuple[Player, bool]]:
        """Each player with whether they are ticked. At first, those are last time's players."""
        first = self.night.present or self._last_time()
        ticked = set(self._ids(self["here"].value()) if self.is_bound else first)
        return [
            (one, one.pk in ticked)
            for one in sorted(self.active, key=lambda it: it.pk not in first)
        ]

    @property
    def in_sight(self) -> list[str]:
        sport = self.night.ladder.sport
        return [*sport.shows, "white"] if sport == sports.OTHER else sport.shows

    @property
    def offers_stones(self) -> bool:
        return self.night.stones or usual_night(self.night.game, self.night.doubles).stones

    def _last_time(self) -> list[int]:
        matches = loader.matches(self.night.ladder)
        last_day = matches.values_list("played_on", flat=True).last()
        seats = matches.filter(played_on=last_day).values_list(*SEATS) if last_day else ()
        return [player for row in seats for player in row]

    def _ids(self, texts: Any) -> list[int]:
        return [one.pk for one in self.active if str(one.pk) in (texts or ())]

    def clean_guest(self) -> Player | None:
        """Return the player of that name, who is unsaved if they are new."""
        if not name_key(name := self.cleaned_data["guest"]):
            return None
        guest = sides.named(name, players_by_key())
        if guest.retired:
            message = gettext("%(name)s has retired. An admin can bring them back, under Players.")
            raise forms.ValidationError(message % {"name": guest})
        if not (guest.pk or self.may_add_players):
            raise forms.ValidationError(gettext("There is no player %(name)s.") % {"name": name})
        return guest

    def changes(self) -> tuple[list[int], set[int]]:
        """Return who has arrived and who has left."""
        here, before = (
            self._ids(self.cleaned_data["here"]),
            self._ids(self.cleaned_data["was_here"].split()),
        )
        return [one for one in here if one not in before], set(before) - set(here)

    def changed_options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in OPTIONS if name in self.changed_data}
