"""The one page of questions that follows the first account."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from ladder.admin.common import author, superuser_required
from ladder.club.games import Games
from ladder.config import per_game, sports
from ladder.loading.ladders import Ladder
from ladder.models import Match, everyone
from ladder.recording.configuring import configure
from ladder.setup.forms import AudienceForm
from ladder.setup.game_forms import NewGameField, games_text, with_sports
from ladder.setup.saving import render_settings
from ladder.text.names import loose_key
from ladder.web.idempotency import idempotent_post
from ladder.web.languages import ENGLISH
from ratings.systems.bayes import Bayes

USUAL_REACH = "3"
# The days of grace for each, with some to spare, since club nights don't fall evenly.
RHYTHMS = [
    ("7", _("Weekly or more often")),
    ("21", _("Every two weeks")),
    ("35", _("Once a month")),
]


class SportBoxes(forms.CheckboxSelectMultiple):
    """Each box names its sport, so that the style sheet can show what follows from it."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-sport"] = sports.implied_by(value).key
        return option


class WelcomeForm(AudienceForm):
    """After Back, it shows what was saved."""

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.add_setting("CLUB_NAME")
        self.add_setting("TIME_ZONE")
        if "TIME_ZONE" in self.fields and not (self.is_bound or self.club.text("TIME_ZONE")):
            self.fields["TIME_ZONE"].widget.attrs["data-from-browser"] = True
        for field in self.fields.values():
            field.help_text = ""
        if get_language() != ENGLISH or "LANGUAGE" in self.data:
            self.add_setting("LANGUAGE")
            if "LANGUAGE" in self.fields and not self.club.text("LANGUAGE"):
                self.fields["LANGUAGE"].initial = get_language()
        if self.may_change("GAMES"):
            self._ask_for_games()
        if self.may_change("DECAY_GRACE_DAYS"):
            self._ask_for_rhythm()
        self.add_audience()

    def _ask_for_games(self) -> None:
        listed = Games().listed
        offered = dict.fromkeys([*listed, *(gettext(sport.label) for sport in sports.SPORTS)])
        self.fields["plays"] = forms.MultipleChoiceField(
            label=_("What does the club play?"),
            choices=[(name, name) for name in offered],
            initial=listed,
            required=False,
            widget=SportBoxes,
        )
        if "RATING_SYSTEM" not in self.club.fixed:
            go = _first_of(listed, sports.GO)
            self.fields["go_by_ranks"] = forms.BooleanField(
                label=_("Show go ranks, and allow for handicap stones"),
                help_text=_("Go is then rated by Bayes, and not by club Elo."),
                initial=not go or Ladder(go, doubles=False).system_key == Bayes.key,
                required=False,
            )
        if "CHALLENGE_REACH" not in self.club.fixed:
            self.fields["squash_ladder"] = forms.BooleanField(
                label=_("Run a challenge ladder for squash"),
                help_text=_("Beat someone up to three rungs above you, and you take their rung."),
                initial=self.club.has_challenge_ladder,
                required=False,
            )
        self.fields["new_game"] = NewGameField(label=_("Another game"), required=False)

    def _ask_for_rhythm(self) -> None:
        saved = str(self.club.rules.club_elo.grace_days)
        words = gettext("%(rhythm)s: ratings decay after %(days)s days away")
        rhythm = forms.ChoiceField(
            label=_("How often does it meet?"),
            choices=[(days, words % {"rhythm": name, "days": days}) for days, name in RHYTHMS],
            initial=saved,
            required=False,
            widget=forms.RadioSelect,
        )
        self.add_field("DECAY_GRACE_DAYS", rhythm, saved)

    def clean_DECAY_GRACE_DAYS(self) -> str:
        """A grace that is none of these stays."""
        return str(self.cleaned_data["DECAY_GRACE_DAYS"] or self.club.rules.club_elo.grace_days)

    def changes(self) -> dict[str, str]:
        changes, chosen = super().changes(), self.cleaned_data
        if "plays" not in chosen:
            return changes
        named = filter(None, [*chosen["plays"], chosen["new_game"]])
        games = {loose_key(name): name for name in named}.values()
        changes["GAMES"] = games_text(with_sports(games))
        for field, name, sport, value in (
            ("go_by_ranks", "RATING_SYSTEM", sports.GO, Bayes.key),
            ("squash_ladder", "CHALLENGE_REACH", sports.SQUASH, USUAL_REACH),
        ):
            game = _first_of([*chosen["plays"], *self.fields["plays"].initial], sport)
            if game and field in chosen:
                own = value if chosen[field] and game in chosen["plays"] else ""
                changes[name] = per_game.with_value(self.club.text(name), [game], own)
        return changes


def _first_of(games: Iterable[str], sport: sports.Sport) -> str:
    return next((game for game in games if sports.implied_by(game) == sport), "")


@superuser_required
@idempotent_post
def welcome(request: HttpRequest) -> HttpResponse:
    # It would change a table unseen.
    if Match.objects.exists():
        return redirect("admin:settings")
    form = WelcomeForm(request.POST or None)
    onward = reverse("admin:index" if everyone.basics() else "admin:import")
    if form.is_valid():
        configure(author(request), form.changes())
        return redirect(onward)
    title = _("Your club")
    return render_settings(
        request, "setup/welcome.html", form.fixed, title=title, form=form, onward=onward
    )
