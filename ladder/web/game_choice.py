"""Choosing a game on a form. It is one of the club's, and a new one is a deliberate step."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club.games import Games
from ladder.config import sports
from ladder.loading import rosters
from ladder.models import Match
from ladder.models.field_groups import SPORT_FIELDS
from ladder.models.sizes import ladder_sizes
from ladder.text.names import tidy
from ladder.web.fields import NameField, is_ticked

SPORT_CONTROLS = ("draw", "doubles", *SPORT_FIELDS)


class GameSelect(forms.Select):
    """Each option says what sport_fields.js should do to the form when it is chosen."""

    option_data: Mapping[str, Mapping[str, Any]] = {}

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"].update(self.option_data.get(value, {}))
        return option


class GameChoice(forms.Form):
    """A form that has these fields calls `offer_games`, and later `clean_game_choice`."""

    game = NameField(label=_("Game"), required=False, widget=GameSelect)
    new_game = NameField(
        label=_("Another game"), required=False, widget=forms.TextInput({"list": "sports"})
    )
    new_game_stands = forms.CharField(
        label=_("Start it as a new game"), required=False, widget=forms.HiddenInput
    )

    def offer_games(self, games: Games, blank: str = "") -> None:
        """`blank` is the label of an option for no game, if there is to be one."""
        self.games = games
        shown = self["game"].value()
        # The form may have been drawn before a rename.
        if shown and self.is_bound and (present := games.meant_by(shown)) != shown:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["game"] = shown = present
        # The page's script shows a typed game in the menu, which doesn't make it one of the club's.
        is_typed = shown == tidy(self.data.get("new_game", ""))
        names = dict.fromkeys(filter(None, [*games.names, "" if is_typed else shown]))
        menu = self.fields["game"].widget
        menu.choices = [*([("", blank)] if blank else []), *((name, name) for name in names)]
        menu.option_data = {name: {"data-in-sight": games.sport(name).in_sight} for name in names}
        self.has_games = bool(names)
        if not names:
            self.fields["new_game"].label = gettext("What does the club play?")

    @property
    def sport_options(self) -> SafeString:
        """The names to suggest for a new game."""
        options = ((sport.in_sight, gettext(sport.label)) for sport in sports.SPORTS)
        return format_html_join("", '<option data-in-sight="{}">{}</option>', options)

    def clean_game_choice(self, *, required: bool = True) -> None:
        """Leave the game that is meant in `cleaned_data["game"]`."""
        data = self.cleaned_data
        if typed := data.get("new_game"):
            data["game"] = self.games.called(typed) or typed
            other = None if self.games.called(typed) else self.games.resembling(typed)
            if other and not is_ticked(self, "new_game_stands", about=typed):
                message = gettext(
                    "Is that %(game)s? Choose it from the menu, or tick that it is new."
                )
                self.add_error("new_game", message % {"game": other})
        elif required and not data.get("game") and not self.has_error("new_game"):
            data["game"] = self.games.home
            if not data["game"]:
                self.add_error("new_game", gettext("Name the game, such as Chess."))
        elif required and self._has_gone(data.get("game", "")):
            # A form that was left open must not start a game again.
            self.add_error("game", gettext("That game has no results any more. Choose again."))

    def _has_gone(self, game: str) -> bool:
        known = self.games.names
        return bool(game and known) and game not in (*known, self.initial.get("game"))


class GameWithSportFields(GameChoice):
    """A form for a result, which has in sight what its game's sport needs."""

    # The fields that the sender has set by hand, so that a form which comes back still knows.
    own_terms = forms.CharField(required=False, widget=forms.HiddenInput)
    # The page has asked for the colours and stones, and has had no answer.
    awaits_stones = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def offer_sport_fields(self, board_sizes: Mapping[str, int]) -> None:
        """`board_sizes` are the ones that the sender last used in each game."""
        for game, data in self.fields["game"].widget.option_data.items():
            data["data-board-size"] = board_sizes.get(game, "")
            data["data-doubles"] = "1" if self.opens_on_doubles(game) else ""

    def add_match_fields(self, names: Sequence[str]) -> None:
        self.fields |= forms.fields_for_model(Match, names)
        if "board_size" in names:
            # Blank like the stones beside it. A phone has no room for a second "Not recorded".
            menu = self.fields["board_size"].widget
            menu.choices = [(size, label if size else "") for size, label in menu.choices]

    def opens_on_doubles(self, game: str) -> bool:
        if not self.games.sport(game).often_doubles:
            return False
        sizes = ladder_sizes()
        return sizes.get((game, True), 0) > sizes.get((game, False), 0)

    @property
    def suggests_stones(self) -> bool:
        return any(player.known_rating is not None for player in rosters.active())

    @property
    def sport_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SPORT_FIELDS if name in self.fields]

    @property
    def in_sight(self) -> list[str]:
        """The sport's own controls, and any other that holds a value."""
        sport = self.games.sport(self["new_game"].value() or self["game"].value() or "")
        filled = [name for name in SPORT_CONTROLS if name in self.fields and self[name].value()]
        return [*sport.shows, *filled]
