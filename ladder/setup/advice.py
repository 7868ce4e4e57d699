"""Offering the change that helps, where the club's own rhythm fights its rules."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from ladder import clock
from ladder.admin import setting_words
from ladder.club import club_settings
from ladder.config import per_game, sports
from ladder.loading import history
from ladder.loading.ladders import Ladder, club_ladders
from ladder.setup import preview
from ladder.text.dates import written
from ladder.text.names import searchable
from ratings import rhythm
from ratings.systems.bayes import Bayes


class Advice(NamedTuple):
    text: str
    button: str
    address: str


def for_the_club() -> list[Advice]:
    ladders = club_ladders()
    return [*_on_the_zone(), *_on_the_rhythm(ladders), *_on_the_games(ladders)]


def _offer(text: str, button: str, name: str, value: object) -> Advice:
    if name in club_settings.current().fixed:
        fixed = _("The environment fixes this. Set %(name)s=%(value)s there.")
        text = f"{text} {fixed % {'name': name, 'value': value}}"
        return Advice(text, _("Settings"), reverse("admin:settings"))
    return Advice(text, button, preview.address_for({name: str(value)}))


def _on_the_zone() -> Iterator[Advice]:
    """A server's own zone says nothing of where the club is."""
    club = club_settings.current()
    if (settings.HOST or club.time_zone.endswith("UTC")) and not club.text("TIME_ZONE"):
        text = _("The club’s days are counted in %(zone)s.") % {"zone": club.time_zone}
        yield Advice(text, _("Choose the time zone"), reverse("admin:club_settings"))


def _on_the_rhythm(ladders: list[Ladder]) -> Iterator[Advice]:
    """Go by the last year or so of the home ladder."""
    if not ladders:
        return
    rules = club_settings.current().rules
    recent = history.results(ladders[0], first=clock.today() - timedelta(400))
    if ladders[0].system == rules.club_elo and rules.club_elo.decay_rate:
        if grace := rhythm.grace_that_fits(recent, rules.club_elo):
            text = _("Most players’ ratings decay between their club nights.")
            button = _("Allow %(days)s days away") % {"days": grace}
            yield _offer(text, button, "DECAY_GRACE_DAYS", grace)
        elif gap := rhythm.long_closure(recent, rules.club_elo):
            text = _("Nobody played from %(first)s to %(last)s, and ratings decayed.")
            text %= {"first": written(gap[0], "day"), "last": written(gap[1], "day")}
            breaks = f"{rules.club_elo.breaks},{gap[0]:%m-%d}..{gap[1]:%m-%d}".lstrip(",")
            yield _offer(text, _("Make it a yearly break"), "BREAKS", breaks)
    if (gate := rhythm.gate_that_fits(recent, rules.gate)) is not None:
        text = _("Too few play for anyone to be ranked.")
        yield _offer(text, _("Rank them"), "GATE_OPPONENTS", gate)


def _on_the_games(ladders: list[Ladder]) -> Iterator[Advice]:
    club = club_settings.current()
    for ladder in filter(_needs_bayes, ladders):
        text = _("Most games of %(game)s are at handicap, and only Bayes rates those truly.")
        systems = per_game.with_value(club.rating_system, ladder.names, Bayes.key)
        yield _offer(text % {"game": ladder.game}, _("Use Bayes"), "RATING_SYSTEM", systems)
    games = {searchable(name) for ladder in ladders for name in ladder.names}
    for name in ("RATING_SYSTEM", "CHALLENGE_REACH") if ladders else ():
        for game in filter(None, per_game.parse(club.text(name))):
            if searchable(game) not in games:
                text = _("“%(setting)s” is set for “%(game)s”, but the club has no such game.")
                text %= {"setting": setting_words.label_of(name), "game": game}
                without = per_game.with_value(club.text(name), [game], "")
                yield _offer(text, _("Remove it"), name, without)


def _needs_bayes(ladder: Ladder) -> bool:
    if (
        ladder.doubles
        or ladder.system.weighs_handicap
        or ladder.sport not in (sports.GO, sports.OTHER)
    ):
        return False
    stones = list(history.matches(ladder).reverse().values_list("handicap", flat=True)[:100])
    return len(stones) >= 10 and sum(map(bool, stones)) > len(stones) / 2
