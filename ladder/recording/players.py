"""Merging two players into one."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ladder.models import Match, Player, involving
from ladder.trail.editing import delete_player, editing, save_player, set_results
from ladder.trail.models import Action, Edit
from ladder.trail.states import reseated, stored
from ladder.trail.undoing import Refused


def shared_results(one: Player, other: Player) -> QuerySet[Match]:
    return Match.objects.filter(involving(one.pk), involving(other.pk)).in_replay_order()


def merge(author: User | None, duplicate: Player, kept: Player) -> Edit:
    with editing(author, Action.MERGE) as edit:
        if shared_results(duplicate, kept).exists():
            raise Refused(_("These two played with or against each other."))
        ids = Match.objects.filter(involving(duplicate.pk)).values_list("id", flat=True)
        results = stored(Match, ids).items()
        set_results(edit, {n: reseated(result, {duplicate.pk: kept.pk}) for n, result in results})
        kept.answer_to(
            [duplicate.name, *duplicate.former_names], [duplicate.slug, *duplicate.former_slugs]
        )
        if kept.ogs_start_rating is None:
            kept.ogs_start_rating = duplicate.ogs_start_rating
        kept.nostr_pubkey = kept.nostr_pubkey or duplicate.nostr_pubkey
        kept.erased_names |= duplicate.erased_names
        delete_player(edit, duplicate, kept)
        save_player(edit, kept)
    return edit
