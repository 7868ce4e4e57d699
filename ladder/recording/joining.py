"""Claiming and freeing names, and signing phones in and out. A phone is its cookie's hash."""

from collections.abc import Collection

from django.contrib.auth.models import User

from ladder.models import Player
from ladder.recording import allowances
from ladder.recording.editing import add_players, editing, save_player
from ladder.storage import tickets
from ladder.trail.models import Action, Edit

# Beyond these, the oldest is signed out.
MOST_PHONES = 20


def sign_in(player: Player, phone: str) -> None:
    """Sign the phone in, which claims the name. An unsaved player is added."""
    if player.pk:
        allowances.spend_report(player)
    else:
        allowances.spend_new_name()
    player.joined, player.phones = True, [*player.phones, phone][-MOST_PHONES:]
    with editing(player, Action.JOIN) as edit:
        if player.pk:
            save_player(edit, player)
        else:
            add_players(edit, [player])
            edit.player_id = player.pk
            edit.save()


def sign_out(phone: str) -> None:
    """Sign one phone out. The name stays claimed."""
    for player in Player.objects.signed_in_on(phone):
        with editing(player, Action.SIGN_OUT) as edit:
            player.phones = [other for other in player.phones if other != phone]
            save_player(edit, player)


def sign_out_everywhere(author: User, player: Player) -> None:
    """The name stays claimed, so that it waits for their new phone."""
    with editing(author, Action.SIGN_OUT) as edit:
        player.phones = []
        save_player(edit, player)
        tickets.withdraw_invitations_of({player.pk})


def free_names(author: User, players: Collection[Player]) -> Edit:
    """Sign these players out everywhere, and let their names be claimed again."""
    with editing(author, Action.FREE) as edit:
        for player in players:
            # Whoever had claimed the name may not have been the player.
            player.joined, player.phones, player.contact = False, [], ""
            save_player(edit, player)
        tickets.withdraw_invitations_of({player.pk for player in players})
    return edit
