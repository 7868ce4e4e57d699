"""Renaming a game, or merging it into another. Either is one edit, which can be undone."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club import events, games, rungs
from ladder.club.games import Games
from ladder.models import Match, Player
from ladder.models.records import Result
from ladder.recording import claims
from ladder.recording.editing import change_results, editing, save_player
from ladder.recording.events import check_names
from ladder.recording.refusals import Overtaken, Refused
from ladder.storage.transactions import write_transaction
from ladder.text.names import MAX_NAME, is_visible, tidy
from ladder.trail.models import Action, Change, Edit, Kind


def rename(author: User | None, old: str, new: str) -> Edit:
    """Give a game a new name. If that is another game's, the two become one."""
    with write_transaction():
        known, new = Games(), tidy(new)
        game = known.called(old)
        if not game:
            raise Refused(_("The club has no game called “%(game)s”.") % {"game": old})
        if not is_visible(new) or len(new) > MAX_NAME:
            raise Refused(_("A game’s name has from 1 to %(most)s letters.") % {"most": MAX_NAME})
        other = Games([name for name in known.played if name != game]).called(new)
        is_merge = other in merge_targets(game, known)
        if not is_merge and new == game:
            raise Refused(_("That is its name already."))
        with editing(author, Action.MERGE if is_merge else Action.RENAME) as edit:
            _move_all(edit, game, other if other and is_merge else new, is_merge=is_merge)
    return edit


def merge_targets(game: str, known: Games) -> list[str]:
    """A game with results takes the name of one that has none by a plain rename."""
    others = known.played if game in known.played else known.names
    return [other for other in others if other != game]


def rename_back(edit: Edit, last: Edit) -> None:
    """Move the results that have come since too, or the game would be split in two."""
    change = last.changes.filter(kind=Kind.GAME).latest("id")
    wanted, present = change.names
    if present not in Games().names:
        raise Overtaken(change, change.overtaken_by("name"))
    if Match.objects.filter(game=wanted).exists():
        raise Overtaken(change)
    _move_all(edit, present, wanted)


def present_name(name: str, since_edit: int) -> str:
    """Return what a game is called now, which had this name at that edit."""
    later = Change.objects.decisions().filter(kind=Kind.GAME, edit__gt=since_edit)
    change = next((change for change in later.in_order() if change.names[0] == name), None)
    if not change:
        return name
    game = games.decided().get(change.row_id)
    return game.name if game else games.old_names().get(name, name)


def _move_all(edit: Edit, old: str, new: str, *, is_merge: bool = False) -> None:
    """Put the new name wherever the old one is stored. That corrects no result."""

    def renamed(result: Result) -> Result:
        after = result._replace(game=new) if result.game == old else result
        claimed = claims.version_in(result)
        if claimed and claimed.game == old:
            return after._replace(claim=claims.of_version(after, claimed._replace(game=new)))
        return after

    concerned = Match.with_byes.filter(game=old) | Match.with_byes.disputed()
    change_results(edit, concerned.values_list("id", flat=True), renamed)
    games.rename(edit, old, new, is_merge=is_merge)
    events.follow_game(edit, old, new)
    check_names()
    rungs.follow_game(edit, old, new)
    for player in Player.objects.exclude(start_ratings={}):
        rating, kept = player.start_rating_in(old), player.start_rating_in(new)
        if rating is not None:
            player.set_start_rating(old, None)
            # A merge keeps the rating in the game that stays.
            player.set_start_rating(new, rating if kept is None else kept)
            save_player(edit, player)
