"""Taking back what was done to players."""

from enum import Enum, auto
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ladder.models import SEATS, Match, Player, everyone
from ladder.models.player import slug_owners
from ladder.recording import games
from ladder.recording.editing import change_results, delete_players, save_player
from ladder.recording.refusals import Refused
from ladder.recording.undoing.fields import reverted
from ladder.text.names import free_slug
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import PlayerState, state_of, stored_states, without_blanks

# Each with its blank.
_IMPORTED_VALUES = {"ogs_start_rating": None, "federation_id": "", "fide_id": ""}


class Stays(Enum):
    HAS_RESULTS = auto()
    HAS_JOINED = auto()
    IS_ANONYMISED = auto()


def put_players_back(edit: Edit, changes: list[Change]) -> None:
    present = stored_states(change.row_id for change in changes)
    slugs = slug_owners() if changes else {}
    # Those who are still here go first, since they may be holding a returning player's address.
    for change in sorted(changes, key=lambda change: change.row_id not in present):
        now = present.get(change.row_id, {})
        earlier = now or change.before or {}
        if change.after:
            before, after = without_blanks(change.before or {}), without_blanks(change.after)
            earlier = without_blanks(now | reverted(change, before, after, now))
        put_player(edit, change.row_id, earlier, slugs)


def put_player(edit: Edit, player_id: int, earlier: PlayerState, slugs: dict[str, int]) -> None:
    """Save a player as they were. `slugs` says whose each address is, and is kept up to date."""
    player = Player(id=player_id, **earlier)
    if slugs.get(player.slug, player_id) != player_id:
        player.slug = free_slug(player.name, slugs)
    try:
        player.clean_name()
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    before = save_player(edit, player) or {}
    for slug in (before.get("slug", ""), *before.get("former_slugs", ())):
        slugs.pop(slug, None)
    slugs |= dict.fromkeys((player.slug, *player.former_slugs), player_id)


def who_must_stay(additions: list[Change]) -> dict[int, Stays]:
    """Return those of the added players whom an undo can't delete, each with the reason."""
    if not additions:
        return {}
    seated = {
        player
        for seat in SEATS
        for player in Match.with_byes.values_list(seat, flat=True).distinct()
    }
    joined = set(Player.objects.joined().values_list("id", flat=True))
    # An anonymised player keeps their name from coming back.
    anonymised = set(Player.objects.exclude(erased_names={}).values_list("id", flat=True))
    staying = {}
    for change in additions:
        if change.row_id in seated:
            staying[change.row_id] = Stays.HAS_RESULTS
        elif change.row_id in joined and not (change.after or {}).get("joined"):
            staying[change.row_id] = Stays.HAS_JOINED
        elif change.row_id in anonymised:
            staying[change.row_id] = Stays.IS_ANONYMISED
    return staying


def remove_players(edit: Edit, additions: list[Change]) -> None:
    """Delete the players that were added. Those who must stay lose what an import gave them."""
    staying = who_must_stay(additions)
    if staying and staying.keys() & everyone.merged_away().keys():
        raise Refused(_("Both players have been in use since. Merge them again from the list."))
    delete_players(edit, [change.row_id for change in additions if change.row_id not in staying])
    if edit.undoes and edit.undoes.chain_start.action == Action.IMPORT:
        _take_imported_values(edit, [change for change in additions if change.row_id in staying])


def _take_imported_values(edit: Edit, additions: list[Change]) -> None:
    """Clear starting ratings, ranks and ids. A value that was changed since is left alone."""
    players = Player.objects.in_bulk([change.row_id for change in additions])
    game_today = cache(games.present_name)
    for change in additions:
        player, given = players[change.row_id], change.after or {}
        before = state_of(player)
        for name, blank in _IMPORTED_VALUES.items():
            if getattr(player, name) == given.get(name):
                setattr(player, name, blank)
        for game_then, rating in given.get("start_ratings", {}).items():
            game = game_today(game_then, change.edit_id)
            if player.start_rating_in(game) == rating:
                player.set_start_rating(game, None)
        if state_of(player) != before:
            save_player(edit, player)


def give_back_restored_results(edit: Edit, merged_away: Change) -> None:
    """After undoing a merge, give back the results that were restored to the one who was kept."""
    player = merged_away.row_id
    changes = Change.objects.of_results()
    restored = changes.filter(
        edit__gt=merged_away.edit_id,
        edit__lt=edit.pk,
        edit__action__in=(Action.UNDO, Action.RESTORE),
    )
    earlier = changes.filter(edit__lt=merged_away.edit_id, row_id__in=restored.values("row_id"))
    for seat in SEATS:
        theirs = set(earlier.filter(**{f"before__{seat}": player}).values_list("row_id", flat=True))
        for change in restored.filter(row_id__in=theirs):
            before, after = change.before or {}, change.after or {}
            stand_in = after.get(seat)
            if (
                stand_in
                and stand_in != before.get(seat)
                and _took_the_place_of(stand_in, merged_away)
            ):
                _reseat(edit, change.row_id, {stand_in: player})


def _took_the_place_of(stand_in: int, merged_away: Change) -> bool:
    return merged_away.edit.changes.of_row(Kind.PLAYER, stand_in).exists()


def _reseat(edit: Edit, result_id: int, replacements: dict[int, int]) -> None:
    change_results(edit, [result_id], lambda result: result.reseated(replacements))
