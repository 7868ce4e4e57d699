"""Reading what was published, as an outsider would."""

import json
import time
from collections import Counter
from contextlib import closing

import pytest

from ladder.nostr.relays import Relay
from ladder.nostr.signing import club_authority
from tests.club import by_name, player


def held(url):
    with closing(Relay(url)) as relay:
        return relay.read([5, 7427, 3427], [])


def in_file(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def assert_a_reader_gets_the_sites_ratings(events):
    """By the client guidelines alone: each player's latest event, with no help from deletions."""
    latest, triples = {}, Counter()
    for event in sorted(events, key=lambda event: (-event["created_at"], event["id"])):
        tags = {tag[0]: tag[1] for tag in event["tags"]}
        assert time.time() - 86400 < event["created_at"] <= time.time()
        if event["kind"] == 3427:
            latest.setdefault(tags["p"], float(tags["glicko2_post"]))
            triples[tags["p"], tags["e"]] += 1
    assert set(triples.values()) <= {1}
    key_of = club_authority().key_of
    site = {
        key_of(player(name).pk, player(name).nostr_pubkey): rating
        for name, rating in by_name(system="glicko2").items()
    }
    assert latest == pytest.approx(site, abs=1e-6)
