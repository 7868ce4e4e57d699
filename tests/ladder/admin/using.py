"""Doing things in the admin as its pages would."""

import re
from html import unescape

from ladder.trail.models import Edit
from tests.club import filled, player, with_a_game

RECORD = "/admin/record/"
RESULTS = "/admin/ladder/match/"
PLAYERS = "/admin/ladder/player/"


def entry(client, winner="", loser="", page=RECORD, **more):
    taps = {
        side: [player(name).pk for name in names.split(" & ") if name]
        for side, names in (("winner", winner), ("loser", loser))
    }
    return with_a_game(filled(client.get(page)) | more) | taps | more


def record(client, *sides, **more):
    return client.post(RECORD, entry(client, *sides, **more), follow=True)


def address(row, verb="change"):
    return f"/admin/ladder/{row._meta.model_name}/{row.pk}/{verb}/"


def change(client, row, **fields):
    return client.post(address(row), filled(client.get(address(row))) | fields, follow=True)


def delete(client, row):
    return client.post(address(row, "delete"), {"post": "yes"}, follow=True)


def act(client, action, rows, **more):
    data = {"action": action, "_selected_action": [row.pk for row in rows]} | more
    return client.post(f"/admin/ladder/{rows[0]._meta.model_name}/", data, follow=True)


def undo(client, edit=None):
    return client.post(f"/admin/undo/{(edit or Edit.objects.latest('id')).pk}/", follow=True)


def ticked(response, name):
    """What ticking the page's checkbox of this name adds to its form."""
    (value,) = re.findall(f'type="checkbox"\\s+name="{name}"\\s+value="(.*?)"', response.text)
    return {name: unescape(value)}


def shown(response):
    """The day, game and board size on the entry form."""
    form, game = filled(response), filled(response).get("game", [None])[0]
    return form["day"][0], game, "".join(form.get("board_size", ""))
