import json

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from ladder.nostr.signing import Authority
from ladder.nostr.verifying import verify
from ratings.systems.glicko2 import START, update
from tests.club import command

JUDGE, RIVAL, ALICE, BOB, CAROL = (Authority(f"{n:064}") for n in range(1, 6))


def attest(player, score, pre, post, duel=1, at=None, by=JUDGE, content="", **changes):
    """Changes are tags by name, each as a list of the tags' values."""
    tags = {
        "e": [[f"{duel:064}", "", "duel"]],
        "p": [[player.key]],
        "game": [["chess"]],
        "score": [[score]],
        "glicko2_pre": [pre.split()],
        "glicko2_post": [post.split()],
        "glicko2_tau": [["0.5"]],
    } | changes
    flat = [[name, *values] for name, listed in tags.items() for values in listed]
    return by.sign(3427, flat, at or 1000 + duel, content)


NEW, WON, LOST = "1500 350 0.06", "1662.31 290.32 0.0599997", "1337.69 290.32 0.0599997"


def first_duel(winner=ALICE, loser=BOB, **more):
    return [attest(winner, "1", NEW, WON, **more), attest(loser, "0", NEW, LOST, **more)]


def second_duel(pre=WON):
    """Alice loses to Carol, by an authority that rounds only what it publishes."""
    alice = update(START, START, 1, 0.5) if pre == WON else tuple(map(float, pre.split()))
    posts = update(alice, START, 0, 0.5), update(START, alice, 1, 0.5)
    lost, won = ("{:.2f} {:.2f} {:.7f}".format(*post) for post in posts)
    return [attest(ALICE, "0", pre, lost, duel=2), attest(CAROL, "1", NEW, won, duel=2)]


def checked(events, *authorities):
    return verify({f"line {n}": event for n, event in enumerate(events, 1)}, authorities)


def ratings(findings, per_variant=False):
    pools = findings.ratings(per_variant=per_variant).items()
    return {pool: {one.player: one.post[0] for one in latest} for pool, latest in pools}


def test_a_rounded_history_verifies_to_its_own_precision():
    findings = checked(first_duel() + second_duel())
    assert (len(findings.sound), findings.bad, findings.unchecked) == (4, {}, {})


@pytest.mark.parametrize(
    ("constraint", "changes"),
    [
        (1, {"e": []}),
        (1, {"e": [["1" * 64]]}),
        (1, {"e": [["xyz", "", "duel"]]}),
        (1, {"e": [["1" * 64, "", "duel"], ["2" * 64, "", "duel"]]}),
        (2, {"p": [[ALICE.key], [BOB.key]]}),
        (2, {"p": [[]]}),
        (3, {"game": [["Chess"]]}),
        (3, {"game": [["chess\n"]]}),
        (4, {"variant": [["a"], ["b"], ["c"]]}),
        (4, {"variant": [["960"]]}),
        *(
            (5, {"score": [[text]]})
            for text in ("1.00000000000000000001", ".5", "+1", "01", "1e0", "0,5", "١")
        ),
        (6, {"glicko2_pre": [["-1", "350", "0.06"]]}),
        (6, {"glicko2_pre": [["1500", "0.0", "0.06"]]}),
        (7, {"glicko2_post": [["1500", "350"]]}),
        (7, {"glicko2_post": [["1500", "350", "0.06", "1"]]}),
        (8, {"glicko2_tau": [["0"]]}),
        (8, {"glicko2_tau": []}),
        (9, {"content": " "}),
    ],
)
def test_each_constraint_has_a_failing_case(constraint, changes):
    score = changes.pop("score", [["1"]])[0][0]
    event = attest(ALICE, score, NEW, WON, **changes)
    assert f"constraint {constraint}:" in checked([event]).bad[event["id"]]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"created_at": 5}, "id is not the hash"),
        ({"sig": "ab" * 64}, "signature is wrong"),
        ({"tags": 3}, "well-formed"),
    ],
)
def test_a_forged_event_is_named_and_leaves_its_opponent_unchecked(change, reason):
    won, lost = first_duel()
    findings = checked([won | change, lost])
    assert reason in findings.bad[f"{won['id']} (line 1)"]
    assert list(findings.unchecked) == [lost["id"]]


@pytest.mark.parametrize(
    "post", ["1662.34 290.32 0.0599997", "1662.31 290.29 0.0599997", "1662.31 290.32 0.0599990"]
)
def test_a_wrong_update_is_caught_at_the_published_precision(post):
    wrong = attest(ALICE, "1", NEW, post)
    assert checked([wrong, first_duel()[1]]).bad == {
        wrong["id"]: f"its glicko2_post should be {WON}"
    }


def test_both_cannot_win():
    assert len(checked([attest(one, "1", NEW, WON) for one in (ALICE, BOB)]).bad) == 2


@pytest.mark.parametrize("pre", ["1800 290.32 0.0599997", NEW])
def test_a_rating_may_not_jump_between_duels(pre):
    jumped, _carol = later = second_duel(pre)
    assert "can't follow" in checked(first_duel() + later).bad[jumped["id"]]


@pytest.mark.parametrize("pre", ["1720 260 0.0599991", "1662.31 310 0.0599997"])
def test_a_step_that_unseen_games_or_idle_time_explain_is_unchecked(pre):
    moved, _carol = later = second_duel(pre)
    findings = checked(first_duel() + later)
    assert (findings.bad, list(findings.unchecked)) == ({}, [moved["id"]])


@pytest.mark.parametrize("at", [1002, 5000])
def test_duels_dated_alike_or_out_of_order_are_still_linked(at):
    assert checked(first_duel(at=at) + second_duel()).unchecked == {}
    assert len(checked(first_duel(at=at) + second_duel("1800 290.32 0.0599997")).bad) == 1


def test_a_loss_that_raises_a_rating_needs_no_opponent_to_refute():
    assert checked([attest(ALICE, "0", NEW, WON)]).bad


def test_the_first_attestation_of_a_duel_stands_until_its_author_withdraws_it():
    early, late = attest(ALICE, "1", NEW, WON, at=10), attest(ALICE, "0", NEW, LOST, at=20)

    def rating(*deleters):
        deletions = [one.sign(5, [["e", early["id"]]], 30) for one in deleters]
        (pool,) = ratings(checked([late, early, *deletions])).values()
        return pool[ALICE.key]

    assert (rating(), rating(RIVAL), rating(JUDGE)) == ("1662.31", "1662.31", "1337.69")


def test_authorities_can_be_chosen_and_are_never_mixed():
    events = first_duel() + first_duel(BOB, ALICE, by=RIVAL)
    assert {pool.authority: one[ALICE.key] for pool, one in ratings(checked(events)).items()} == {
        JUDGE.key: "1662.31",
        RIVAL.key: "1337.69",
    }
    assert [pool.authority for pool in ratings(checked(events, RIVAL.key))] == [RIVAL.key]


def test_pools_go_by_game_or_by_variant():
    events = first_duel(variant=[["blitz"]]) + first_duel(BOB, ALICE, duel=2, variant=[["rapid"]])
    events += first_duel(duel=3, variant=[["blitz"], ["rapid"]])
    findings = checked(events)
    assert (findings.bad, len(ratings(findings))) == ({}, 1)
    by_variant = {pool.variant: one[ALICE.key] for pool, one in ratings(findings, True).items()}
    assert by_variant == {"blitz": "1662.31", "rapid": "1337.69"}


EXTREMES = st.sampled_from(
    ["0." + "0" * 400 + "1", "0." + "0" * 30 + "1", "0.5", "350", "9" * 30, "9" * 400]
)


@given(st.lists(EXTREMES, min_size=4, max_size=4))
def test_extreme_numbers_are_bad_and_never_hang(numbers):
    pre, tau = " ".join(numbers[:3]), [numbers[3:]]
    events = [attest(ALICE, "1", pre, WON, glicko2_tau=tau), first_duel()[1]]
    assert events[0]["id"] in checked(events).bad


def test_the_command_prints_ratings_names_bad_lines_and_fails(tmp_path):
    file = tmp_path / "events.jsonl"
    file.write_text("\n".join(map(json.dumps, first_duel())))
    assert f"1662.31 ± 580.64  {ALICE.key}" in command("verify_ratings", file)
    file.write_text("{not json\n[]\n" + file.read_text())
    with pytest.raises(CommandError, match="Bad events: 2"):
        command("verify_ratings", file)
