"""A game's own settings. Each is the game's part of a setting for all games."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ladder.admin.setting_words import reach_in_words
from ladder.club import club_settings
from ladder.club.games import Games, names_of
from ladder.config import per_game, readers, sports
from ladder.config.sports import Sport
from ladder.config.variables import CLUB_VARIABLES
from ladder.loading.ladders import Ladder
from ladder.setup.forms import SettingsForm
from ladder.web.fields import NameField

GAME_FIELDS = ("sport", "system", "reach", "place")
_SPORTS = {sport.key: sport for sport in (*sports.SPORTS, sports.OTHER)}


def games_text(games: Mapping[str, Sport]) -> str:
    """Return GAMES for these, in this order. A sport is left out where the name gives it."""
    parts = []
    for name, sport in games.items():
        is_implied = sports.implied_by(name) == sport
        parts.append(per_game.writable(name) + ("" if is_implied else f":{sport.key}"))
    return ", ".join(parts)


def with_sports(names: Iterable[str]) -> dict[str, Sport]:
    return {name: Ladder(name, doubles=False).sport for name in names}


def changes_to(game: str, chosen: Mapping[str, str]) -> dict[str, str]:
    """Return the settings as they now are, with some of one game's `GAME_FIELDS` changed."""
    club, names, changes = club_settings.current(), names_of(game), {}
    if "sport" in chosen or "place" in chosen:
        order = list(Games().names)
        if "place" in chosen:
            order.remove(game)
            order.insert(int(chosen["place"]) - 1, game)
        listed = with_sports(order)
        if "sport" in chosen:
            listed[game] = _SPORTS[chosen["sport"]]
        changes["GAMES"] = games_text(listed)
    if "system" in chosen:
        changes["RATING_SYSTEM"] = per_game.with_value(club.rating_system, names, chosen["system"])
    if "reach" in chosen:
        is_usual = chosen["reach"] == per_game.parse(club.challenge_reach).get("", "0")
        own = "" if is_usual else chosen["reach"]
        changes["CHALLENGE_REACH"] = per_game.with_value(club.challenge_reach, names, own)
    return changes


class NewGameField(NameField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"list": "sports"}), **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if value != per_game.writable(value):
            raise forms.ValidationError(_("Name one game, with no comma, colon or semicolon."))


class NewGameForm(forms.Form):
    new_game = NewGameField(label=_("Another game"))

    def clean_new_game(self) -> str:
        name: str = self.cleaned_data["new_game"]
        games = Games()
        if known := games.called(name):
            raise forms.ValidationError(_("The club has %(game)s already."), params={"game": known})
        if (present := games.meant_by(name)) != name:
            message = _("That is an old name of %(game)s, and links still use it. Choose another.")
            raise forms.ValidationError(message, params={"game": present})
        return name

    def changes(self) -> dict[str, str]:
        return {"GAMES": games_text(with_sports([*Games().names, self.cleaned_data["new_game"]]))}


class GameForm(SettingsForm):
    def __init__(self, data: QueryDict | None, game: str, games: Games) -> None:
        super().__init__(data)
        self.ladder, self.games = Ladder(game, doubles=False), games
        if may_list := self.may_change("GAMES"):
            choices: list[tuple[str, Any]] = [(key, sport.name) for key, sport in _SPORTS.items()]
            meaning = _("It decides what a result asks for, such as colours or doubles.")
            self._add_menu("sport", _("Sport"), meaning, choices, self.ladder.sport.key)
        if self.may_change("RATING_SYSTEM"):
            systems = filter(self.ladder.suits, self.club.rules.systems.values())
            choices = [(system.key, _(system.name)) for system in systems]
            variable = CLUB_VARIABLES["RATING_SYSTEM"]
            self._add_menu(
                "system", _(variable.label), _(variable.meaning), choices, self.ladder.system_key
            )
        if self.may_change("CHALLENGE_REACH"):
            reaches = sorted({*range(11), self.ladder.reach, readers.LONGEST_REACH})
            choices = [(str(reach), reach_in_words(reach)) for reach in reaches]
            label = _(CLUB_VARIABLES["CHALLENGE_REACH"].label)
            meaning = _("Beat someone above you, and you take their rung.")
            self._add_menu("reach", label, meaning, choices, self.ladder.reach)
        if may_list and len(games.names) > 1:
            choices = [(str(place), str(place)) for place in range(1, len(games.names) + 1)]
            meaning = _(CLUB_VARIABLES["GAMES"].meaning)
            place = games.names.index(game) + 1
            self._add_menu("place", _("Place among the games"), meaning, choices, place)

    def _add_menu(self, name: str, label: Any, meaning: Any, choices: Any, saved: object) -> None:
        menu = forms.ChoiceField(label=label, help_text=meaning, choices=choices, initial=saved)
        self.add_field(name, menu, saved)

    def edited(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in GAME_FIELDS if self.is_edited(name)}

    def without_the_game(self) -> dict[str, str]:
        """Return the changes that take the game out of every setting."""
        others = (name for name in self.games.names if name != self.ladder.game)
        changes = {"GAMES": games_text(with_sports(others))}
        for name in ("RATING_SYSTEM", "CHALLENGE_REACH"):
            changes[name] = per_game.with_value(self.club.decided_text(name), self.ladder.names, "")
        return changes
