"""The forms that correct a result or a player."""

import re
from datetime import date, datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.admin.events import event_input
from ladder.club.event_list import Events
from ladder.club.games import Games
from ladder.models import SEATS, Match, Player
from ladder.models.records import Result
from ladder.nostr.signing import public_key
from ladder.recording import rungs
from ladder.trail.models import Change, Kind
from ladder.trail.states import version_of
from ladder.web.fields import PLAYER_GONE, NameField, ScoreStandsField, check_score
from ladder.web.fixture_choice import FixtureChoice
from ladder.web.game_choice import GameChoice
from ladder.web.idempotency import SubmissionField
from ratings.go_ranks import WEAKEST_KYU, rank_of, rating_of

PARTIAL = "partial"


class GuardedForm(forms.ModelForm):  # type: ignore[type-arg]
    """Refuses to save over an edit that was made after the form was opened."""

    version = forms.CharField(required=False, widget=forms.HiddenInput)
    submission = SubmissionField()
    kind: Kind

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["version"] = version_of(self.instance) if self.instance.pk else ""

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("version") not in ("", self.initial["version"]):
            message = gettext(
                "%(who)s changed this after you opened it, so nothing was saved. It now reads "
                "“%(now)s”. Open it again, and redo your change if it is still needed."
            )
            who = Change.objects.of_row(self.kind, self.instance.pk).last_author_name() or gettext(
                "Someone"
            )
            raise forms.ValidationError(message % {"who": who, "now": self.instance})
        return super().clean()


class MomentField(forms.DateTimeField):
    """Left as it was shown, it keeps its exact instant, even in the hour when clocks go back."""

    widget = forms.DateTimeInput({"type": "datetime-local", "step": "1"}, "%Y-%m-%dT%H:%M:%S")
    stored: datetime | None = None

    def prepare_value(self, value: Any) -> Any:
        return value.replace(tzinfo=None) if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        if value in self.empty_values:
            return None
        try:
            typed = datetime.fromisoformat(value.strip())
        except ValueError:
            raise forms.ValidationError(self.error_messages["invalid"]) from None
        if self.stored and typed == self.stored.replace(tzinfo=None, microsecond=0):
            return self.stored
        clock.validate_day(typed.date())
        calendar = Match.objects.filter(played_on=typed.date()).calendar()
        return calendar.at(typed.date(), typed.timetz())


class TypedNumberField(forms.FloatField):
    """Takes a decimal point or comma. A browser's number box may drop the comma of 0,1 unseen."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> Any:
        return super().to_python((value or "").replace(",", "."))


class MatchForm(GuardedForm, GameChoice, FixtureChoice):
    kind = Kind.RESULT
    played_at = MomentField(label=_("Played at"), initial=clock.now)
    outcome = forms.ChoiceField()
    score_stands = ScoreStandsField()
    result = TypedNumberField(
        label=_("Partial score"), required=False, help_text=_("Side A’s, such as 0.75.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        match, games = self.instance, Games()
        self.initial["game"] = match.game or games.home
        self.offer_games(games)
        for seat in SEATS:
            self.fields[seat].error_messages["invalid_choice"] = PLAYER_GONE
        if "event" in self.fields:
            self.fields["event"] = NameField(label=_("Event"), required=False, widget=event_input())
            self.fields["player_b"].help_text = _("Leave it blank for a bye in an event.")
        self.before = Result.of(match) if match.pk else None
        is_game = match.pk and not match.is_bye
        a, b = match.side_names if is_game else (_("Side A"), _("Side B"))
        won = _("%(name)s won")
        self.fields["outcome"] = forms.ChoiceField(
            label=_("Outcome"),
            required=False,
            widget=forms.RadioSelect({"data-won": won}),
            choices=[
                ("1", won % {"name": a}),
                ("0.5", _("Draw")),
                ("0", won % {"name": b}),
                (PARTIAL, _("Partial score")),
            ],
        )
        self.fields["white"].widget.choices = [("", _("Not recorded")), ("a", a), ("b", b)]
        if match.pk:
            self.fields["played_at"] = field = MomentField(label=_("Played at"))
            field.stored = self.initial["played_at"] = match.moment
            self.initial["outcome"] = PARTIAL
            if match.result in (0, 0.5, 1):
                self.initial.update(outcome=f"{match.result:g}", result=None)

    def clean(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        self.clean_game_choice()
        if data.get("event"):
            data["event"] = Events().spelling(data["event"], data.get("game", ""))
        if data.get("played_at"):
            self.instance.moment = data["played_at"]
        outcome, partial = data.get("outcome"), data.get("result")
        if outcome and outcome != PARTIAL:
            data["result"] = float(outcome)
        elif partial is None and "result" not in self.errors:
            self.add_error(
                "result" if outcome else "outcome", gettext("Say who won, or give a score.")
            )
        result = data.get("result")
        if self.before and result is not None and "score" not in self.changed_data:
            data["score"] = self._score_now(self.before, result)
        if self.before and data.get("white"):
            data["white"] = self._side_now(self.before, data["white"])
        settled = self.before and (self.before.score, self.before.result)
        if result is not None and (data.get("score", ""), result) != settled:
            check_score(self, result)
        self._clean_event()
        return super().clean()

    def _clean_event(self) -> None:
        data = self.cleaned_data
        event = Events().called(data["event"], data.get("game", "")) if data.get("event") else None
        if (
            event
            and event.rounds
            and (data.get("round") or 0) > event.rounds
            and "round" in self.changed_data
        ):
            message = gettext("%(event)s has no round %(round)s.")
            self.add_error("round", message % {"event": event.name, "round": data["round"]})
        if "event" in data and not (self.errors or self.before or event) and data["player_b"]:
            seats = {seat: data[seat] and data[seat].pk for seat in SEATS}
            own = {name: data[name] for name in ("played_at", "result", "game", "ranked", "event")}
            result = self.with_fixture(Result(**own, **seats))
            data["event"], data["round"] = result.event, result.round or data["round"]

    def _score_now(self, before: Result, result: float) -> str:
        """Return the score that was left alone, fitted to the seats and the winner."""
        seated = before if self._side_now(before, "a") == "a" else before.mirrored()
        return seated.with_outcome(result).score

    def _side_now(self, before: Result, side: str) -> str:
        """The menu names the players as they sat at first, and they may have swapped."""
        named = set(before.sides[side == "b"])
        seated = [getattr(self.cleaned_data.get(seat), "pk", None) for seat in SEATS]
        on_a, on_b = (len(named.intersection(players)) for players in (seated[:2], seated[2:]))
        if on_a == on_b:
            return side
        return "a" if on_a > on_b else "b"


class KnownRatingField(TypedNumberField):
    default_error_messages = {"invalid": _("Give a number, or a rank from 30k to 9 dan.")}

    def to_python(self, value: Any) -> Any:
        text = str(value).strip()
        if text.isdecimal() and rating_of(f"{text}k") is not None:
            message = gettext("Is that %(n)sk or %(n)s dan? For a rating of %(n)s, write %(n)s.0.")
            raise forms.ValidationError(message % {"n": text})
        if re.fullmatch(r"-?\d[.,]\d{3}", text):
            raise forms.ValidationError(gettext("Write thousands with no separator, as in 1500."))
        rank = rating_of(text)
        return super().to_python(value) if rank is None else rank

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, float):
            return value
        # Small numbers keep their ".0", which tells them from ranks.
        return rank_of(value) or (
            int(value) if value.is_integer() and value > WEAKEST_KYU else value
        )


class PlayerForm(GuardedForm):
    kind = Kind.PLAYER

    class Meta:
        model = Player
        fields = ("name",)
        field_classes = {
            "name": NameField,
            "public_name": NameField,
            "ogs_start_rating": KnownRatingField,
        }
        help_texts = {
            "ogs_start_rating": _(
                "A go rank such as 5k or 2 dan, or a number. Stones, Bayes and OGS start from it."
            )
        }
        widgets = {"away_until": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}

    def clean_away_until(self) -> date | None:
        day: date | None = self.cleaned_data["away_until"]
        # A time away that is over must not stop another change.
        if day and "away_until" in self.changed_data:
            rungs.validate_away_until(day)
        return day

    def clean_nostr_pubkey(self) -> str:
        try:
            key = self.cleaned_data["nostr_pubkey"] and public_key(
                self.cleaned_data["nostr_pubkey"]
            )
        except ValueError:
            raise forms.ValidationError(
                gettext("Give a public key: npub1… or 64 hex digits.")
            ) from None
        owners = Player.objects.filter(nostr_pubkey=key).exclude(pk=self.instance.pk)
        if key and owners:
            raise forms.ValidationError(
                gettext("This is the key of %(name)s.") % {"name": owners[0]}
            )
        return str(key)
