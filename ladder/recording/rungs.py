"""Placing players on a challenge ladder, and marking them as away."""

from collections.abc import Sequence
from datetime import date

from django.contrib.auth.models import User
from django.db.models import Max

from ladder import clock
from ladder.models import Match, Player, involving
from ladder.models.placement import Moment, Placement
from ladder.models.time_fields import place_by_time
from ladder.recording import allowances, places
from ladder.recording.editing import editing, save_player
from ladder.text.names import loose_key
from ladder.trail.models import Action, Edit


def _now(game: str) -> Moment:
    """Return a moment after every result and placement that the game has so far."""
    now = clock.now()
    # A result that was recorded in a zone ahead may be dated tomorrow.
    ahead = Match.objects.filter(
        game=game, played_on__range=(now.date(), now.date() + clock.WIDEST_ZONE_GAP)
    )
    day = ahead.aggregate(last=Max("played_on"))["last"] or now.date()
    earlier = [
        placement.moment
        for player in Player.objects.with_placements()
        for placement in player.all_placements()
        if placement.is_in(game) and placement.moment.day == day
    ]
    last_place = max([places.last_place(day), *(moment.place for moment in earlier)])
    newest_result = Match.with_byes.newest_id()
    return Moment(
        day,
        max(place_by_time(now), last_place),
        # The newest result may have been deleted since an earlier placement.
        max([newest_result, *(moment.newest_result for moment in earlier)]),
        max((moment.number for moment in earlier), default=0) + 1,
    )


def place_all(game: str, wanted: Sequence[tuple[int, Player]]) -> None:
    """Give these players these rungs from now, lowest number first. Nothing is saved."""
    moment = _now(game)
    # Rungs from 1 with no gap are a whole order, in which two may share a number.
    if all(rung <= position for position, (rung, _player) in enumerate(wanted, 1)):
        _place_in_order(game, [player for _rung, player in wanted], moment)
        return
    for number, (rung, player) in enumerate(wanted, moment.number):
        player.add_placement(Placement(game, moment._replace(number=number), rung))


def _place_in_order(game: str, players: Sequence[Player], moment: Moment) -> None:
    for rung, player in enumerate(players, 1):
        player.add_placement(Placement(game, moment, rung, in_order=True))


def set_order(
    author: User | None, game: str, players: Sequence[Player], taken_off: Sequence[Player] = ()
) -> Edit:
    """Save the order from now. No player may be in both lists."""
    with editing(author, Action.REORDER) as edit:
        moment = _now(game)
        _place_in_order(game, players, moment)
        for player in taken_off:
            player.add_placement(Placement(game, moment, None))
        for player in (*players, *taken_off):
            save_player(edit, player)
    return edit


def place(author: User | None, game: str, player: Player, rung: int | None) -> Edit:
    """Put one player on a rung, which counts the retired too. None takes them off."""
    with editing(author, Action.REORDER) as edit:
        player.add_placement(Placement(game, _now(game), rung))
        save_player(edit, player)
    return edit


def set_away(player: Player, until: date | None) -> Edit:
    """Save a player's own word on their last day away. None is back."""
    allowances.spend_report(player)
    with editing(player, Action.CHANGE) as edit:
        player.away_until = until
        save_player(edit, player)
    return edit


def inherit(kept: Player, duplicate: Player) -> None:
    """Give a player their duplicate's placements and time away. Call it before results move."""
    played = Match.objects.filter(involving(kept.pk)).values_list("game", flat=True).distinct()
    placed = [placement.game for placement in kept.all_placements()]
    own_games = set(map(loose_key, [*played, *placed]))
    for placement in duplicate.all_placements():
        # Taking a duplicate off the ladder must not take the real player off with them.
        if placement.rung or loose_key(placement.game) not in own_games:
            kept.add_placement(placement)
    kept.away_until = max(filter(None, (kept.away_until, duplicate.away_until)), default=None)


def follow_rename(player: Player, old: str, new: str) -> None:
    """Move their placements to the game's new name. A merge keeps both games', as with results."""
    player.placements = [
        (placement._replace(game=new) if placement.is_in(old) else placement).as_json()
        for placement in player.all_placements()
    ]
