"""Naming the setting that helps, where the club's own rhythm fights its rules."""

from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext as _

from ladder import clock
from ladder.config import per_game, sports
from ladder.loading import history
from ladder.loading.ladders import Ladder, club_ladders
from ladder.text.dates import written
from ladder.text.names import searchable
from ratings import rhythm


def for_the_club() -> list[str]:
    """Go by the last year or so of the home ladder."""
    ladders, today, rules = club_ladders(), clock.today(), settings.RULES
    if not ladders:
        return []
    recent, advice = history.results(ladders[0], first=today - timedelta(400)), []
    if ladders[0].system == rules.club_elo and rules.club_elo.decay_rate:
        if grace := rhythm.grace_that_fits(recent, rules.club_elo):
            text = _(
                "Most players’ ratings decay between their club nights. "
                "DECAY_GRACE_DAYS=%(days)s would stop that."
            )
            advice.append(text % {"days": grace})
        elif gap := rhythm.long_closure(recent, rules.club_elo):
            text = _(
                "Nobody played from %(first)s to %(last)s, and ratings decayed. "
                "If that happens every year, add %(span)s to BREAKS."
            )
            first, last = (written(day, "day") for day in gap)
            advice.append(
                text % {"first": first, "last": last, "span": f"{gap[0]:%m-%d}..{gap[1]:%m-%d}"}
            )
    if (gate := rhythm.gate_that_fits(recent, rules.gate)) is not None:
        advice.append(
            _("Too few play for anyone to be ranked. GATE_OPPONENTS=%(gate)s would rank them.")
            % {"gate": gate}
        )
    for ladder in filter(_needs_bayes, ladders):
        text = _(
            "Most games of %(game)s are at handicap, and only Bayes rates those truly. "
            "Add %(game)s:bayes to RATING_SYSTEM."
        )
        advice.append(text % {"game": ladder.game})
    games = {searchable(name) for ladder in ladders for name in ladder.names}
    for name in ("RATING_SYSTEM", "CHALLENGE_REACH"):
        for game in filter(None, per_game.parse(getattr(settings, name))):
            if searchable(game) not in games:
                text = _("%(setting)s names “%(game)s”, but no result is of that game.")
                advice.append(text % {"setting": name, "game": game})
    return advice


def _needs_bayes(ladder: Ladder) -> bool:
    if (
        ladder.doubles
        or ladder.system.weighs_handicap
        or ladder.sport not in (sports.GO, sports.OTHER)
    ):
        return False
    stones = list(history.matches(ladder).reverse().values_list("handicap", flat=True)[:100])
    return len(stones) >= 10 and sum(map(bool, stones)) > len(stones) / 2
