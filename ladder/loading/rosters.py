"""Everyone as the ratings and the public pages know them."""

from operator import attrgetter

from ladder.models import everyone
from ladder.models.audience import shown_name
from ladder.models.player import value_for_game
from ladder.text.names import sort_key
from ratings.results import Entrant, Roster


def roster() -> dict[int, Entrant]:
    """Return everyone by id, in alphabetical order.

    Public pages know players only by this, so here a public name replaces the real one.
    """
    players = everyone.basics()
    entrants = {player.id: _entrant(player) for player in players}
    slugs = everyone.slugs_of_public_names()
    if not slugs:
        return entrants
    for player in players:
        if player.public_name:
            name = shown_name(player.name, player.public_name)
            entrants[player.id] = entrants[player.id]._replace(
                name=name, slug=slugs[player.id], sort_key=sort_key(name)
            )
    return {player.id: player for player in sorted(entrants.values(), key=attrgetter("sort_key"))}


def _entrant(player: everyone.Basics) -> Entrant:
    *own, _public_name, _away_until = player
    return Entrant(*own)  # type: ignore[arg-type]


def active() -> list[Entrant]:
    return [entrant for entrant in roster().values() if not entrant.retired]


def for_game(game: str, *, by_ranks: bool) -> Roster:
    """Return everyone, with where they start in this game."""
    entrants = roster()
    for player in everyone.extras():
        if player.start_ratings:
            rating = value_for_game(player.start_ratings, game)
            entrants[player.id] = entrants[player.id]._replace(start_rating=rating)
    if by_ranks:
        ranked = [entrant for entrant in entrants.values() if entrant.known_rating is not None]
        entrants |= {
            player.id: player._replace(start_rank=player.known_rating) for player in ranked
        }
    return entrants
