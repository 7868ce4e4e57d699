"""Placing players on a challenge ladder, and marking them as away."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.club import rungs
from ladder.club.rungs import Moment, Placement
from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import Ladder
from ladder.models import Match, Player, involving
from ladder.models.time_fields import place_by_time
from ladder.recording import allowances, places
from ladder.recording.editing import editing, save_player
from ladder.text.names import loose_key
from ladder.trail.models import Action, Edit
from ratings import challenge

# Pages show the day without its year, and anything longer is likely a slip.
LONGEST_AWAY = timedelta(days=365)
BAD_LAST_DAY = _("Choose a day from today to a year ahead.")


def _now(game: str) -> Moment:
    """Return a moment after every result and placement that the game has so far."""
    now = clock.now()
    # A result that was recorded in a zone ahead may be dated tomorrow.
    ahead = Match.objects.filter(
        game=game, played_on__range=(now.date(), now.date() + clock.WIDEST_ZONE_GAP)
    )
    day = ahead.aggregate(last=Max("played_on"))["last"] or now.date()
    made = (placement.moment for placement in rungs.placements().values() if placement.is_in(game))
    earlier = [moment for moment in made if moment.day == day]
    return Moment(
        day,
        max(place_by_time(now), places.last_place(day), *(moment.place for moment in earlier)),
        # The newest result may have been deleted since an earlier placement.
        max([Match.with_byes.newest_id(), *(moment.newest_result for moment in earlier)]),
    )


def _save(edit: Edit, game: str, placements: Sequence[Placement]) -> None:
    """Save the placements, unless they would leave the ladder as it is shown."""
    data = LadderData.up_to_date(Ladder(game, doubles=False))
    rows = data.challenge_ladder(with_retired=True).rows
    before = after = [row.player.id for row in rows]
    for placement in placements:
        after = challenge.placed(after, placement.players, placement.rung, placement.taken_off)
    active = {player.id for player in data.roster.values() if not player.retired}
    moves_anyone = [*filter(active.__contains__, before)] != [*filter(active.__contains__, after)]
    # A placement ends an absence, even on the same rung.
    absent = {row.player.id for row in rows if row.absent} & active
    if moves_anyone or any(absent.intersection(placement.players) for placement in placements):
        for placement in placements:
            placement.save(edit)


def place_all(edit: Edit, game: str, wanted: Sequence[tuple[int, Player]]) -> None:
    """Give these players these rungs from now, lowest number first."""
    moment = _now(game)
    # Rungs from 1 with no gap are a whole order, in which two may share a number.
    if all(rung <= position for position, (rung, _player) in enumerate(wanted, 1)):
        _save(edit, game, [Placement(game, moment, [player.pk for _rung, player in wanted])])
    else:
        _save(edit, game, [Placement(game, moment, [player.pk], rung) for rung, player in wanted])


def set_order(
    author: User | None, game: str, players: Sequence[Player], taken_off: Sequence[Player] = ()
) -> Edit:
    """Save the order from now. No player may be in both lists."""
    with editing(author, Action.REORDER) as edit:
        order, leaving = ([player.pk for player in group] for group in (players, taken_off))
        _save(edit, game, [Placement(game, _now(game), order, taken_off=leaving)])
    return edit


def place(author: User | None, game: str, player: Player, rung: int | None) -> Edit:
    """Put one player on a rung, which counts the retired too. None takes them off."""
    if rung is None:
        return set_order(author, game, [], [player])
    with editing(author, Action.REORDER) as edit:
        _save(edit, game, [Placement(game, _now(game), [player.pk], rung)])
    return edit


def validate_away_until(day: date) -> None:
    if not clock.today() <= day <= clock.today() + LONGEST_AWAY:
        raise ValidationError(BAD_LAST_DAY)


def set_away(player: Player, until: date | None) -> Edit:
    """Save a player's own word on their last day away. None is back."""
    allowances.spend_report(player)
    with editing(player, Action.CHANGE) as edit:
        player.away_until = until
        save_player(edit, player)
    return edit


def keep_on_their_ladders(edit: Edit, kept: Player, duplicate: Player) -> None:
    """Taking a duplicate off a ladder must not take the real player off, once the two are merged.

    Call it before their results move.
    """
    placements = rungs.placements()
    played = Match.objects.filter(involving(kept.pk)).values_list("game", flat=True).distinct()
    placed = (placement.game for placement in placements.values() if kept.pk in placement.players)
    own_games = set(map(loose_key, [*played, *placed]))
    for number, placement in placements.items():
        if duplicate.pk in placement.taken_off and loose_key(placement.game) in own_games:
            others = [player for player in placement.taken_off if player != duplicate.pk]
            placement._replace(taken_off=others).save(edit, number)
