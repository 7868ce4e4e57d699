"""Relays that are down, strict, slow or forgetful."""

import math
import time

import pytest
from django.core.management import CommandError

from ladder.nostr import duels, relays
from ladder.nostr.event_files import EventFile
from ladder.nostr.publishing import Publisher
from ladder.nostr.signing import club_authority
from tests.club import command, import_text, play, round_robin
from tests.ladder.admin.using import change, undo
from tests.ladder.nostr.reader import assert_a_reader_gets_the_sites_ratings, held, in_file


def test_a_relay_that_is_down_is_reported_and_catches_up_later(new_relay):
    round_robin()
    up, down = new_relay().start(), new_relay()
    with pytest.raises(CommandError, match=f"{down.url}: .* after 3 tries"):
        command("publish_ratings", "--relay", up, "--relay", down.url)
    with pytest.raises(CommandError, match="after 3 tries"):
        command("verify_ratings", down.url)
    command("publish_ratings", "--relay", up, "--relay", down.start())
    assert {event["id"] for event in held(down.url)} == {event["id"] for event in held(up)}
    assert len(held(up)) == 18


def test_a_rejection_is_reported_in_the_relays_words(new_relay):
    round_robin()
    with pytest.raises(CommandError, match="pow: "):
        command("publish_ratings", "--relay", new_relay().start(difficulty=60))


def test_a_rate_limit_is_reported_in_the_end_and_the_next_run_resumes(new_relay, monkeypatch):
    monkeypatch.setattr(relays, "RATE_LIMIT_WAITS", (0.01,))
    round_robin()
    url = new_relay().start(per_minute=11)
    with pytest.raises(CommandError, match="rate-limited"):
        command("publish_ratings", "--relay", url)
    part = len(held(url))
    assert f"sending {18 - part} events, withdrawing 0" in command(
        "publish_ratings", "--relay", url
    )
    assert_a_reader_gets_the_sites_ratings(held(url))


def test_a_rate_limit_is_waited_out(new_relay):
    import_text("date,winner,loser\n" + "2026-01-01,Ada,Bo\n2026-01-01,Bo,Ada\n" * 101)
    url = new_relay().start(per_minute=600)
    command("publish_ratings", "--relay", url)
    assert len(held(url)) == 606


class OddRelay:
    """In memory, with the habits of some real relays."""

    name = "odd"

    def __init__(self, age_limit=math.inf, keeps=lambda event: True):
        self.events, self.age_limit, self.keeps = [], age_limit, keeps

    def close(self):
        pass

    def read(self, kinds, authors):
        return self.events

    def write(self, events, stale):
        for event in events:
            if time.time() - event["created_at"] > self.age_limit:
                raise relays.TooOld("created_at too early")
            self.events += [event] if self.keeps(event) else []


def publish_to(*destinations):
    publisher = Publisher(club_authority(), destinations, say=lambda text: None)
    publisher.publish(duels.pools(club_authority()))
    return [str(reason) for reason in publisher.failures.values()]


def test_a_relay_that_is_added_years_later_gets_events_young_enough_for_it(tmp_path, time_machine):
    round_robin()
    file, strict = EventFile(tmp_path / "events.jsonl"), OddRelay(age_limit=3600)
    publish_to(file)
    time_machine.shift(4 * 365 * 86400)
    assert publish_to(file, strict) == []
    assert_a_reader_gets_the_sites_ratings(strict.events)
    assert_a_reader_gets_the_sites_ratings(in_file(file.path))


def test_a_correction_is_the_latest_word_even_where_deletions_are_ignored(boss):
    first, *_ = round_robin()
    hoarder = OddRelay()
    publish_to(hoarder)
    for step in (lambda: change(boss, first, outcome="0"), lambda: undo(boss)):
        step()
        assert publish_to(hoarder) == []
        assert_a_reader_gets_the_sites_ratings(hoarder.events)


@pytest.mark.parametrize(("kind", "reason"), [(3427, "does not serve"), (5, "drops deletions")])
def test_a_relay_that_says_ok_and_drops_events_is_a_failure(boss, kind, reason):
    match, relay = play("Ada", "Bo"), OddRelay(keeps=lambda event: event["kind"] != kind)
    publish_to(relay)
    change(boss, match, outcome="0")
    assert reason in publish_to(relay)[0]
