"""Saving, retiring, deleting and merging players. Each call is one edit, which can be undone."""

import re
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club import events
from ladder.models import Match, MatchQuerySet, Player, involving
from ladder.models.player import slugs_in_use
from ladder.recording import allowances, rungs
from ladder.recording.editing import change_results, delete_players, editing, save_player
from ladder.recording.refusals import Refused
from ladder.text.names import free_slug, name_key
from ladder.trail.models import Action, Edit


def save(author: User | None, player: Player) -> Edit:
    """Add or change a player. An old name or address goes on leading to them."""
    with editing(author, Action.CHANGE if player.pk else Action.ADD) as edit:
        if old := Player.objects.filter(pk=player.pk or 0).first():
            follow_rename(player, old)
        save_player(edit, player)
    return edit


def follow_rename(player: Player, old: Player) -> None:
    """Give a renamed player an address to match, and keep their old name and address."""
    renamed = name_key(player.name) != old.name_key
    if not player.slug or (renamed and player.slug == old.slug and _has_plain_slug(old)):
        player.slug = free_slug(player.name, slugs_in_use(except_of=player.pk))
    player.answer_to([old.name], [old.slug])


def save_all(author: User | None, players: Iterable[Player]) -> Edit:
    """Save changes to these players, other than to their names."""
    with editing(author, Action.CHANGE) as edit:
        for player in players:
            save_player(edit, player)
    return edit


def _has_plain_slug(player: Player) -> bool:
    """Whether the address was made from one of their names, and not chosen by an admin."""
    stems = (re.escape(free_slug(name, ())) for name in (player.name, *player.former_names))
    return bool(re.fullmatch(rf"({'|'.join(stems)})(-\d+)?", player.slug))


def set_retired(author: User | None, players: Iterable[Player], retired: bool) -> Edit:
    with editing(author, Action.CHANGE) as edit:
        for player in players:
            player.retired = retired
            save_player(edit, player)
    return edit


def delete(author: User | None, ids: Iterable[int]) -> Edit:
    with editing(author, Action.DELETE) as edit:
        delete_players(edit, gone := list(ids))
        events.follow_players(edit, gone)
    return edit


def set_contact(player: Player, line: str) -> None:
    allowances.spend_report(player)
    with editing(player, Action.CHANGE) as edit:
        player.contact = line
        save_player(edit, player)


def shared_results(one: Player, other: Player) -> MatchQuerySet:
    return Match.objects.filter(involving(one.pk), involving(other.pk)).in_replay_order()


def merge(author: User | None, duplicate: Player, kept: Player) -> Edit:
    with editing(author, Action.MERGE) as edit:
        if shared_results(duplicate, kept).exists():
            raise Refused(_("These two played with or against each other."))
        rungs.keep_on_their_ladders(edit, kept, duplicate)
        ids = Match.with_byes.filter(involving(duplicate.pk)).values_list("id", flat=True)
        change_results(edit, ids, lambda result: result.reseated({duplicate.pk: kept.pk}))
        kept.answer_to(
            [duplicate.name, *duplicate.former_names], [duplicate.slug, *duplicate.former_slugs]
        )
        if kept.ogs_start_rating is None:
            kept.ogs_start_rating = duplicate.ogs_start_rating
        kept.start_ratings = duplicate.start_ratings | kept.start_ratings
        kept.public_name = kept.public_name or duplicate.public_name
        kept.federation_id = kept.federation_id or duplicate.federation_id
        kept.fide_id = kept.fide_id or duplicate.fide_id
        kept.contact = kept.contact or duplicate.contact
        kept.surname = kept.surname or duplicate.surname
        kept.away_until = max(filter(None, (kept.away_until, duplicate.away_until)), default=None)
        kept.nostr_pubkey = kept.nostr_pubkey or duplicate.nostr_pubkey
        kept.erased_names |= duplicate.erased_names
        kept.merged_ids = [*kept.merged_ids, duplicate.pk, *duplicate.merged_ids]
        kept.joined = kept.joined or duplicate.joined
        kept.phones = [*kept.phones, *duplicate.phones]
        delete_players(edit, [duplicate.pk])
        save_player(edit, kept)
        events.follow_players(edit, [duplicate.pk])
    return edit
