"""Running an event as its pages would."""

from ladder.club.event_list import Events
from ladder.club.rounds import Rounds
from ladder.models import Match
from tests.club import buttons, filled, player, press
from tests.ladder.tonight.running import TONIGHT, attend, names

FIVE = ("Ada", "Bo", "Cy", "Di", "Eve")


def new_event(client, *entrants, name="Cup", game="Chess", **more):
    ids = [player(entrant).pk for entrant in entrants]
    page = filled(client.get("/admin/new-event/"))
    sent = {"name": name, "new_game": game, "kind": "swiss", "rounds": 3, "entrants": ids}
    return client.post("/admin/new-event/", page | sent | more, follow=True)


def event(name="Cup"):
    return next(event for event in Events().all if event.name == name)


def on_page(client, of="Cup", **sent):
    """Send one of the forms of an event's admin page."""
    own = event(of)
    return client.post(f"/admin/events/{own.slug}/", {"event": str(own.key)} | sent, follow=True)


def book_bye(client, name, round_, points="0.5"):
    sent = {"bye-player": player(name).pk, "bye-round": round_, "bye-points": points}
    return on_page(client, book_bye="", **sent)


def withdraw(client, name):
    return on_page(client, withdraw="", **{"withdraw-player": player(name).pk})


def by_hand(client, white, black, round_):
    sent = {"hand-a": player(white).pk, "hand-b": player(black).pk, "hand-round": round_}
    return on_page(client, by_hand="", **sent)


def tap_on_the_night(client, label, nth=0):
    page = client.get(TONIGHT)
    return press(client, page, buttons(page, label)[nth])


def start_event(client, *entrants, **more):
    """Start an event, and pair its first round on a night that all its players come to."""
    new_event(client, *entrants, **more)
    attend(client, *entrants)
    return tap_on_the_night(client, "Pair round", -1)


def to_play(name="Cup"):
    return [(due.round, *names(due.players)) for due in Rounds.of(event(name)).open_fixtures]


def byes():
    return [(bye.player_a.name, bye.round, bye.result) for bye in Match.with_byes.byes()]
