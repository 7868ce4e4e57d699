"""A result as a script sends it, in the names of the results file."""

from datetime import date, datetime
from difflib import get_close_matches
from typing import Any

from django import forms

from ladder import clock
from ladder.club.event_list import Events
from ladder.club.games import Games
from ladder.models import SEATS, Match, Player
from ladder.models.field_groups import DETAILS
from ladder.models.player import players_by_key, players_by_public_key
from ladder.models.records import Result
from ladder.recording import places, sides
from ladder.text import scores
from ladder.text.names import name_key
from ladder.web.fields import NameField

_MATCH_FIELDS = ("ranked", "walkover", "score", *DETAILS, "notes", "round")


class FlagField(forms.Field):
    """Django's own would take "no" for true."""

    def __init__(self, default: bool = False) -> None:
        super().__init__(required=False)
        self.default = default

    def to_python(self, value: Any) -> bool:
        if value in self.empty_values:
            return self.default
        if str(value).lower() not in ("true", "false", "1", "0"):
            raise forms.ValidationError("Give true or false.")
        return str(value).lower() in ("true", "1")


class ResultForm(forms.Form):
    played_at = forms.CharField(required=False)
    player_a = NameField()
    player_b = NameField()
    partner_a = NameField(required=False)
    partner_b = NameField(required=False)
    result = forms.FloatField(min_value=0, max_value=1)
    game = NameField(required=False)
    event = NameField(required=False)
    rematch = FlagField()
    score_stands = FlagField()

    def __init__(self, sent: dict[str, Any]) -> None:
        # As text, so that `true` is no number and 2.5 no count of stones.
        super().__init__({name: str(value) for name, value in sent.items() if value is not None})
        self.sent = sent
        for name, field in forms.fields_for_model(Match, _MATCH_FIELDS).items():
            is_flag = isinstance(field, forms.BooleanField)
            self.fields[name] = FlagField(default=field.initial) if is_flag else field
        self.players = players_by_key()

    def clean_played_at(self) -> datetime | date:
        text = self.cleaned_data["played_at"]
        if not text:
            return clock.today()
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            raise forms.ValidationError(
                "Give a day or a time, such as 2026-03-31 or 2026-03-31T19:30."
            ) from None
        clock.validate_day(moment.date())
        if len(text) <= len("2026-03-31"):
            return moment.date()
        moment = clock.local(moment) if moment.tzinfo else clock.at(moment.date(), moment.time())
        clock.validate_played_at(moment)
        return moment

    def clean_game(self) -> str:
        name, games = self.cleaned_data["game"], Games()
        if not name and len(games.names) <= 1:
            return games.meant_by("")
        if name and games.meant_by(name) in games.names:
            return games.meant_by(name)
        near = name and games.resembling(name)
        problem = f"There is no game “{name}”." if name else "Say which game it was."
        hint = f"Did you mean {near}?" if near else f"The club’s games: {', '.join(games.names)}."
        raise forms.ValidationError(f"{problem} {hint}" if games.names else problem)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for seat in SEATS:
            if data.get(seat):
                data[seat] = self._player(seat)
        if data.get("event") and "game" in data:
            data["event"] = self._event()
        is_doubtful = "result" in data and scores.contradicts(data.get("score", ""), data["result"])
        if is_doubtful and not data.get("score_stands"):
            self.add_error(
                "score", 'It doesn’t fit the result. Mend either, or send "score_stands".'
            )
        if not self.errors:
            self._check_as_a_match()
        return data

    def problems(self) -> dict[str, list[str]]:
        """Return what is wrong, by field."""
        found = {name: list(map(str, errors)) for name, errors in self.errors.items()}
        for name, value in self.sent.items():
            if name not in self.fields:
                near = get_close_matches(name, self.fields, n=1)
                found[name] = [
                    "There is no such field." + "".join(f" Is it {field}?" for field in near)
                ]
            elif isinstance(value, list | dict):
                found[name] = ["Give one value."]
        return found

    def _player(self, seat: str) -> Player | None:
        name = self.cleaned_data[seat]
        # A script may still have a former name, as a sheet may.
        player = self.players.get(name_key(name))
        if not player:
            likely = sides.KnownPlayers(players_by_public_key()).likely(name)
            self.add_error(seat, sides.not_found(name, likely))
        elif player.retired:
            self.add_error(seat, sides.has_retired(player))
        return player

    def _event(self) -> str:
        data, events = self.cleaned_data, Events()
        ladder = data["game"], bool(data.get("partner_a"))
        names = [event.name for event in events.all if event.ladder_key == ladder]
        name = events.meant_by(data["event"], data["game"])
        if name not in names:
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, names, n=1))
            self.add_error("event", f"This ladder has no event “{name}”.{hint}")
        return str(name)

    def _check_as_a_match(self) -> None:
        match = self.as_result().as_match()
        own = {"result", *_MATCH_FIELDS}
        try:
            match.clean_fields({field.name for field in Match._meta.fields} - own)
            match.clean()
        except forms.ValidationError as error:
            self.add_error(None, error)

    def as_result(self) -> Result:
        data, when = self.cleaned_data, self.cleaned_data["played_at"]
        names = ("result", "game", "event", *_MATCH_FIELDS)
        fields = {name: data[name] for name in names}
        fields |= {seat: data[seat].pk if data[seat] else None for seat in SEATS}
        if isinstance(when, datetime):
            return Result(when, **fields)
        return places.last_in_its_day(Result(places.moment_on(when), **fields))
