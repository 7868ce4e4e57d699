"""Running a club night as its page would."""

from ladder import nights
from ladder.loading.ladders import club_ladders
from ladder.models import Player
from ladder.tonight.forms import OPTIONS
from tests.club import filled, player

TONIGHT = "/tonight/"


def night():
    return nights.load_all()[0]


def attend(client, *names, **more):
    address = TONIGHT if club_ladders() or nights.load_all() else f"{TONIGHT}?game=General"
    page = filled(client.get(address))
    sent = {
        "was_here": page["was_here"],
        "here": [player(one).pk for one in names],
    }
    options = {name: page[name] for name in page if name.removeprefix("initial-") in OPTIONS}
    return client.post(address, options | sent | more, follow=True)


def start(client, *names, **more):
    return attend(client, *names, pair="1", **more)


def control(**sent):
    sent.setdefault("action", "swap")
    return {"version": f"{night().id} {night().version}"} | sent


def on(board, **sent):
    return {"board": f"{night().id} {board.seating}", "result": board.result_id or ""} | sent


def tap(client, sent):
    return client.post(TONIGHT, sent, follow=True)


def finish_round(client):
    for board in night().open_boards:
        tap(client, on(board, won="a"))


def names(ids):
    return sorted(Player.objects.filter(id__in=ids).values_list("name", flat=True))
