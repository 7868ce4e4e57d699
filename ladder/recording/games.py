"""Renaming a game, or merging it into another. Either is one edit, which can be undone."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.events import plans
from ladder.games import Games
from ladder.models import Match, Player
from ladder.models.records import Result
from ladder.recording import claims, rungs
from ladder.recording.editing import change_results, editing, save_player
from ladder.recording.refusals import Refused
from ladder.storage.transactions import write_transaction
from ladder.text.names import MAX_NAME, is_visible, tidy
from ladder.trail.models import Action, Edit


def rename(author: User | None, old: str, new: str) -> Edit:
    """Give a game a new name. If that is another game's, the two become one."""
    with write_transaction():
        games, new = Games(), tidy(new)
        game = games.called(old)
        if not game or game not in games.played:
            raise Refused(_("This club has no results in “%(game)s”.") % {"game": old})
        if not is_visible(new) or len(new) > MAX_NAME:
            raise Refused(_("A game’s name has from 1 to %(most)s letters.") % {"most": MAX_NAME})
        other = Games([name for name in games.played if name != game]).called(new)
        is_merge = other in games.played and other != game
        if not is_merge and new == game:
            raise Refused(_("That is its name already."))
        renamed = [game, other if other and is_merge else new]
        with editing(author, Action.MERGE if is_merge else Action.RENAME, renamed=renamed) as edit:
            move_all(edit, *renamed)
    return edit


def move_all(edit: Edit, old: str, new: str) -> None:
    """Put the new name wherever a result or a player has the old one. That corrects no result."""

    def renamed(result: Result) -> Result:
        after = result._replace(game=new) if result.game == old else result
        claimed = claims.version_in(result)
        if claimed and claimed.game == old:
            return after._replace(claim=claims.of_version(after, claimed._replace(game=new)))
        return after

    concerned = Match.with_byes.filter(game=old) | Match.with_byes.disputed()
    change_results(edit, concerned.values_list("id", flat=True), renamed)
    plans.follow_game(old, new)
    for player in Player.objects.all():
        if _follow_rename(player, old, new):
            save_player(edit, player)


def _follow_rename(player: Player, old: str, new: str) -> bool:
    """Return whether the player had anything under the old name. A merge keeps the new rating."""
    is_placed = any(placement.is_in(old) for placement in player.all_placements())
    rungs.follow_rename(player, old, new)
    rating, kept = player.start_rating_in(old), player.start_rating_in(new)
    if rating is None:
        return is_placed
    player.set_start_rating(old, None)
    player.set_start_rating(new, rating if kept is None else kept)
    return True
