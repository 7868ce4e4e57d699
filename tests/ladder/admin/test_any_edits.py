"""Whatever admins do, the boards are those of the results that the club exports."""

import csv
import io
import random
from collections import defaultdict
from datetime import timedelta

import pytest
from django.db.models import Count

from ladder.models import Match, Player
from ladder.trail.models import Edit
from tests.club import NOW, by_name, command, player
from tests.ladder.admin.using import act, change, delete, record, undo

GAMES = ("Chess", "chess ", "Go")


def replayed_export():
    """Each game's Elo ratings, worked out here from the results file alone."""
    ladders = defaultdict(lambda: defaultdict(lambda: 1200.0))
    for row in csv.DictReader(io.StringIO(command("export_results").lstrip("\ufeff"))):
        if row["ranked"] == "true" and row.get("walkover") != "true":
            ratings, a, b = ladders[row["game"]], row["player_a"], row["player_b"]
            gain = 32 * (float(row["result"]) - 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400)))
            ratings[a] += gain
            ratings[b] -= gain
    return ladders


def do_something(chance, admin):
    a, b = chance.sample([*Player.objects.order_by("id")], 2)
    day, game = str(NOW.date() - timedelta(chance.randrange(3))), chance.choice(GAMES)
    matches = [*Match.objects.order_by("id")]
    some = chance.sample(matches, min(len(matches), 3))
    step = chance.choice(["add"] * 4 + ["correct", "bulk", "delete", "merge", "undo", "undo"])
    if step == "add" or not matches:
        kind = chance.choice(["draw", "casual", "walkover", "timeout", "timeout"])
        record(admin, a.name, b.name, day=day, new_game=game, other_than=10**8, **{kind: "on"})
    elif step == "correct":
        fields = {"outcome": "0", "player_b": b.pk, "new_game": game, "played_at": f"{day}T12:00"}
        change(admin, some[0], **dict(chance.sample([*fields.items()], 2)))
    elif step == "bulk":
        act(
            admin,
            chance.choice(["move", "change_date", "mark_casual"]),
            some,
            new_game=game,
            day=day,
        )
    elif step == "delete":
        delete(admin, some[0])
    elif step == "merge":
        act(admin, "merge", [a, b], keep=a.pk)
    else:
        undo(admin, chance.choice(Edit.objects.all()[:6]))


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_the_boards_equal_a_replay_of_the_export(boss, deputy, seed):
    chance = random.Random(seed)
    for number in range(12):
        player(f"Player {number}")
    for _step in range(45):
        do_something(chance, chance.choice([boss, deputy]))
        for game, ratings in replayed_export().items():
            assert by_name("earned", game=game) == pytest.approx(dict(ratings))
        games = {match.game for match in Match.objects.all()}
        assert len(games) == len({game.lower() for game in games})
    actions = dict(Edit.objects.values_list("action").annotate(Count("id")).order_by())
    assert actions.keys() >= {"add", "change", "undo", "merge"}
