"""Merging two players into one, and taking a player's name out of the club."""

import re
from collections.abc import Callable
from itertools import count

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from ladder.models import Match, Player, involving, players_by_key, slugs_in_use
from ladder.names import free_slug, name_key
from ladder.trail.editing import delete_player, editing, save_player, set_results
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import State, players_in, reseated, state, state_of, stored
from ladder.trail.undoing import Refused, last_known, successors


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
        delete_player(edit, duplicate, kept)
        save_player(edit, kept)
    return edit


def anonymise(author: User | None, player: Player) -> Edit:
    """Results stay, so no rating moves. Names, links, key and notes go, from the trail too."""
    with editing(author, Action.ANONYMISE) as edit:
        selves = _selves(player)
        past = list(Change.objects.filter(kind=Kind.PLAYER, row_id__in=selves))
        versions = [state_of(player), *(one for c in past for one in (c.before, c.after) if one)]
        names = {name for one in versions for name in (one["name"], *one.get("former_names", []))}
        taken = players_by_key()
        aliases = (_("Former player %(number)s") % {"number": n} for n in count(player.pk))
        player.name = next(alias for alias in aliases if name_key(alias) not in taken)
        player.slug = free_slug(player.name, slugs_in_use())
        player.former_names, player.former_slugs, player.nostr_pubkey = [], [], ""
        player.save()
        for change in past:
            own = "" if change.row_id == player.pk else f" ({change.row_id})"
            blank = {"name": player.name + own, "slug": free_slug(player.name + own, ())}
            blank |= dict.fromkeys(("former_names", "former_slugs", "nostr_pubkey"), "")
            change.before, change.after = (
                one and state(one | blank) for one in (change.before, change.after)
            )
            change.save()
        _scrub_text(selves, _replacer(names, player.name))
        now = state_of(player)
        edit.changes.create(kind=Kind.PLAYER, row_id=player.pk, before=now, after=now)
    return edit


def _selves(player: Player) -> set[int]:
    """The player, those merged into them, and deleted namesakes such as an undone import's."""
    keys = {name_key(name) for name in (player.name, *player.former_names)}
    ever = Change.objects.filter(kind=Kind.PLAYER).exclude(row_id__in=Player.objects.values("id"))
    gone = last_known(ever.values_list("row_id", flat=True))
    namesakes = {one for one, last in gone.items() if name_key(last["name"]) in keys}
    return {
        player.pk,
        *namesakes,
        *(one for one, heir in successors().items() if heir == player.pk),
    }


def _replacer(names: set[str], alias: str) -> Callable[[str], str]:
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W_])({spellings})(?![^\W_])", re.IGNORECASE)
    return lambda text: pattern.sub(lambda _match: alias, text)


def _scrub_text(selves: set[int], replace: Callable[[str], str]) -> None:
    def scrubbed(result: State) -> State:
        # Their own results' notes may name them in any way, so those go whole.
        notes = "" if selves & set(players_in(result)) else replace(result.get("notes", ""))
        return state(result | {"notes": notes, "score": replace(result.get("score", ""))[:100]})

    for match in Match.objects.exclude(notes="", score="").iterator():
        now = state_of(match)
        if (clean := scrubbed(now)) != now:
            text = {name: clean.get(name, "") for name in ("notes", "score")}
            Match.objects.filter(pk=match.pk).update(**text)
    wordy = Q(before__has_any_keys=["notes", "score"]) | Q(after__has_any_keys=["notes", "score"])
    for change in Change.objects.filter(wordy, kind=Kind.RESULT).iterator():
        before, after = (one and scrubbed(one) for one in (change.before, change.after))
        if (before, after) != (change.before, change.after):
            change.before, change.after = before, after
            change.save()
    for edit in Edit.objects.exclude(source=""):
        edit.source = replace(edit.source)[:200]
        edit.save()
