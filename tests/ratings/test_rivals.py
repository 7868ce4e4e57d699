from datetime import timedelta

from ratings import rivals
from ratings.systems.ogs import Ogs
from tests.ratings.histories import DAY, ROSTER, A, B, C, D, E, history, replay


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


def suggested(played, player, gate, after=0):
    advice = rivals.play_next(played, player, DAY + timedelta(after), gate, limit=9)
    return "".join(one.player.name for one in advice), any(one.opens_gate for one in advice)


def test_a_ranked_player_is_sent_to_the_most_even_game():
    assert suggested(replay("E>F E>F E>F A>B C>D C>D"), A, gate=1) == ("CEBDF", False)


def test_whoever_played_within_60_days_of_the_last_result_is_active():
    played = replay("A>B C>D A>E", days=[0, 1, 61])
    assert sorted(suggested(played, A, gate=0, after=300)[0]) == ["C", "D", "E"]


def test_established_opponents_come_before_provisional_ones():
    roster = ROSTER | {D: ROSTER[D]._replace(known_rating=1000)}
    assert suggested(replay("A>B C>D", system=Ogs, roster=roster), A, gate=0)[0] == "DBC"


def test_opponents_partners_and_common_opponents_go_most_played_first():
    results = history("AD>BC AD<EC AB=EC")
    assert [(one.player.id, one.record) for one in rivals.partners(results, ROSTER, A)] == [
        (D, (1, 0, 1)),
        (B, (0, 1, 0)),
    ]
    assert [one.player.id for one in rivals.opponents(results, ROSTER, A)] == [C, E, B]
    common = rivals.common_opponents(results, ROSTER, [ROSTER[A], ROSTER[D]])
    assert [row.player.id for row in common] == [C, E, B]


def test_the_crosstable_sets_the_busiest_against_each_other():
    table = rivals.crosstable(history("C>B C>B B>C C>A"), ROSTER, size=2)
    assert [(row.player.id, [cell and cell.record for cell in row.cells]) for row in table] == [
        (C, [None, (2, 0, 1)]),
        (B, [(1, 0, 2), None]),
    ]


def test_a_retired_player_is_not_suggested():
    roster = ROSTER | {B: ROSTER[B]._replace(retired=True)}
    assert suggested(replay("A>B A>C", roster=roster), A, gate=0)[0] == "C"
