from datetime import timedelta

from hypothesis import given
from pytest import approx, mark

from ratings import rivals
from ratings.career import Career
from ratings.replay import Replay
from ratings.systems import SYSTEMS
from tests.ratings.histories import DAY, ROSTER, A, B, C, E, games, history, replay, results_of


def career(played, player=A, after=0):
    return Career(played, ROSTER[player], DAY + timedelta(after))


@mark.parametrize("key", SYSTEMS)
@given(games(1))
def test_the_ledger_adds_up_to_the_rating_shown(key, played):
    roster = {n: one._replace(known_rating=1000.0 if n % 2 else None) for n, one in ROSTER.items()}
    played = Replay(results_of(played), SYSTEMS[key](), roster)
    for player in (A, B):
        own = Career(played, roster[player], DAY + timedelta(40))
        total = sum(own.ledger) - own.standing.decay if own.ledger else None
        assert total == approx(own.standing.current)


def test_streaks_and_peak_name_the_game_behind_them():
    own = career(replay("A>B A>C A>D A<B A>C A=D A<B A<C"))
    assert own.best_streak == ("win", 3, 2)
    assert own.current_streak == ("loss", 2, 7)
    assert own.peak.step.id == 2


def test_best_wins_go_by_the_opponents_rating_on_the_day():
    own = career(replay("B>C B>D A>C A>B A>E B<C B<C B<C"))
    assert [step.other[0].player.name for step in own.best_wins(2)] == ["B", "E"]


def test_the_timeline_sinks_while_idle_and_snaps_back():
    points = career(replay("A>B A>C", days=[0, 70]), after=70).timeline(100)
    idle = [point.value for point in points if point.idle]
    assert idle == sorted(idle, reverse=True)
    assert points[-2].day == points[-1].day
    assert points[-2].value < 1207 < 1231 < points[-1].value


def test_an_upset_is_a_win_against_odds_of_two_to_one():
    assert not replay("A>B B>A").step(1).upset
    assert replay("A>B " * 8 + "B>A").step(8).upset


def test_head_to_head_leaves_out_games_played_as_partners():
    assert rivals.head_to_head(history("AB>CD AC>BD BD=CA"), A, B) == (1, 1, 0)


def test_common_opponents_were_faced_by_all():
    table = rivals.common_opponents(history("A>C B<C A>D"), ROSTER, [ROSTER[A], ROSTER[B]])
    assert [(row.player.id, [cell.record for cell in row.cells]) for row in table] == [
        (C, [(1, 0, 0), (0, 0, 1)])
    ]


def test_a_newcomer_is_sent_to_active_new_faces_first():
    played = replay("F>G A>B C>D E=A", days=[0, 100, 100, 100])
    advice = rivals.play_next(played, E, DAY + timedelta(100), gate=3, limit=9)
    assert {one.player.name: one.opens_gate for one in advice[:3]} == dict.fromkeys("BCD", True)
    assert [(one.player.name, one.opens_gate) for one in advice[3:]] == [("A", False)]
