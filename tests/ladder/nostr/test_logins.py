"""Relays that ask for a login, or refuse in their own way."""

import json
import threading
from collections import Counter

import pytest
from django.core.management import CommandError
from websockets.sync.server import serve

from ladder.nostr import relays
from ladder.nostr.signing import flaw
from tests.club import command, round_robin
from tests.ladder.nostr.reader import assert_a_reader_gets_the_sites_ratings


class GuardedRelay:
    """Asks for a NIP-42 login. Its habits are switched on by attribute."""

    login = "accepted"
    hides_quietly = False
    reads_need_login = False
    writes_need_login = False
    reply_to_events = None

    def __init__(self):
        self.events = {}
        self.server = serve(self.talk, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self.server.socket.getsockname()[1]}"

    def kinds(self):
        return Counter(event["kind"] for event in self.events.values())

    def talk(self, socket):
        user = None
        if self.login:
            socket.send(json.dumps(["AUTH", "riddle"]))
        for text in socket:
            replies = []
            match json.loads(text):
                case ["AUTH", event]:
                    tags = [["relay", self.url], ["challenge", "riddle"]]
                    right = not flaw(event) and (event["kind"], event["tags"]) == (22242, tags)
                    user = event["pubkey"] if right and self.login == "accepted" else None
                    replies = [["OK", event["id"], bool(user), ""]]
                case ["EVENT", event]:
                    replies = [self.reply_to_events or self.store(event, user)]
                case ["REQ", name, query]:
                    replies = self.answer(name, query, user)
            for reply in replies:
                socket.send(json.dumps(reply))

    def store(self, event, user):
        if self.writes_need_login and not user:
            return ["OK", event["id"], False, "auth-required: members only"]
        self.events[event["id"]] = event
        for name, value, *_ in event["tags"]:
            if (event["kind"], name) == (5, "e"):
                self.events.pop(value, None)
        return ["OK", event["id"], True, ""]

    def answer(self, name, query, user):
        if self.reads_need_login and not user:
            return [["EOSE", name] if self.hides_quietly else ["CLOSED", name, "auth-required: "]]
        found = [
            ["EVENT", name, event]
            for event in self.events.values()
            if event["kind"] in query["kinds"] and event["created_at"] <= query.get("until", 2**40)
        ]
        return [*found, ["EOSE", name]]


@pytest.fixture
def relay():
    round_robin()
    relay = GuardedRelay()
    with relay.server:
        threading.Thread(target=relay.server.serve_forever).start()
        yield relay


def publish(relay):
    return command("publish_ratings", "--relay", relay.url)


@pytest.mark.parametrize("hides_quietly", [False, True])
def test_a_relay_that_shows_events_only_after_a_login_is_sent_them_once(relay, hides_quietly):
    publish(relay)
    relay.reads_need_login, relay.hides_quietly = True, hides_quietly
    assert "0 events to send" in publish(relay)
    assert relay.kinds() == {7427: 6, 3427: 12}
    assert_a_reader_gets_the_sites_ratings(relay.events.values())


@pytest.mark.parametrize("login", ["refused", None])
def test_a_relay_that_cannot_be_read_without_a_login_is_reported_and_sent_nothing(relay, login):
    relay.reads_need_login, relay.login = True, login
    with pytest.raises(CommandError, match="auth-required"):
        publish(relay)
    assert relay.events == {}


@pytest.mark.parametrize("login", ["refused", None])
def test_an_open_relay_is_published_to_without_a_login(relay, login):
    relay.login = login
    publish(relay)
    assert relay.kinds() == {7427: 6, 3427: 12}


def test_withdrawing_names_the_duels_that_a_relay_does_not_serve(relay):
    publish(relay)
    relay.events = {key: event for key, event in relay.events.items() if event["kind"] != 7427}
    assert "withdrawing 18" in command("publish_ratings", "--relay", relay.url, "--withdraw-all")


def test_a_relay_for_members_takes_the_clubs_login_or_is_reported(relay):
    relay.writes_need_login, relay.login = True, "refused"
    with pytest.raises(CommandError, match="members only"):
        publish(relay)
    relay.login = "accepted"
    publish(relay)
    assert relay.kinds() == {7427: 6, 3427: 12}


@pytest.mark.parametrize(
    ("reply", "reported"),
    [
        (["OK", "", False, "blocked: not this kind"], "'blocked: not this kind'"),
        (["NOTICE", "slow down"], "timed out, after the notice: slow down"),
        (["NOTICE", "rate-limited"], "'rate-limited'"),
    ],
)
def test_a_refusal_that_names_no_event_is_reported(relay, monkeypatch, reply, reported):
    monkeypatch.setattr(relays, "ANSWER_SECONDS", 0.5)
    monkeypatch.setattr(relays, "RATE_LIMIT_WAITS", (0.01,))
    relay.reply_to_events = reply
    with pytest.raises(CommandError, match=reported):
        publish(relay)
