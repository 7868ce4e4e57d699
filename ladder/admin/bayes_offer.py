"""Offering Bayes to a go club with its first ranks, since club Elo would ignore them."""

from django.http import HttpRequest

from ladder.admin.common import author
from ladder.club import club_settings
from ladder.club.games import Games, names_of
from ladder.config import per_game, sports
from ladder.models import Player
from ladder.recording.configuring import configure
from ratings.systems.bayes import Bayes


def games_to_offer(request: HttpRequest) -> list[str]:
    """Return the go games that have no system chosen, while nobody has a rank."""
    club = club_settings.current()
    if not author(request).is_superuser or "RATING_SYSTEM" in club.fixed or has_ranks():
        return []
    games = Games()
    return [
        game
        for game in games.names or [sports.GO.label]
        if games.sport(game) == sports.GO
        and not per_game.value_for(club.rating_system, names_of(game))
    ]


def has_ranks() -> bool:
    return Player.objects.filter(ogs_start_rating__isnull=False).exists()


def take_if_ticked(request: HttpRequest, offered: list[str]) -> None:
    """Call it once the players are saved, with what was offered before that."""
    if offered and "use_bayes" in request.POST and has_ranks():
        systems = club_settings.current().rating_system
        for game in offered:
            systems = per_game.with_value(systems, names_of(game), Bayes.key)
        configure(author(request), {"RATING_SYSTEM": systems})
