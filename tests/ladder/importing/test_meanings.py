"""What columns and cells mean."""

from datetime import date

import pytest
from django.core.management import CommandError

from ladder.importing.questions import Unanswered
from ladder.importing.refusals import Refusal
from ladder.models import Match
from tests.club import import_text, player
from tests.ladder.importing.shapes import DRAW, LOSS, WIN, games, keys_of, reading

PAIRS = "Ada & Bo beat Cy & Di"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "White,Black,Result / Ada,Bo,1/2-1/2 / Ada,Bo,½-½ / Ada,Bo,.5 / Ada,Bo,0–1",
            [DRAW] * 3 + [LOSS],
        ),
        ("White,Black,Result / Ada,Bo,1-0 / Ada,Bo,0-1 / Ada,Bo,1/2", [WIN, LOSS, DRAW]),
        ("Black,White,Winner / Ada,Bo,W / Ada,Bo,B / Ada,Bo,white", [LOSS, WIN, LOSS]),
        ("Black,White,Result / Ada,Bo,W+3.5 / Ada,Bo,B+R / Ada,Bo,Jigo", [LOSS, WIN, DRAW]),
        ("Player,Opponent,Result / Ada,Bo,W / Ada,Bo,L / Ada,Bo,D", [WIN, LOSS, DRAW]),
        ("Player,Opponent,Colour,Result / Ada,Bo,Black,1-0 / Ada,Bo,White,1-0", [LOSS, WIN]),
        ("Home,Away,Result / Ada,Bo,H / Ada,Bo,A / Ada,Bo,D", [WIN, LOSS, DRAW]),
        ("Player 1,Player 2,Winner / Ada,Bo,2 / Ada,Bo,Player 1", [LOSS, WIN]),
        ("Player 1,Player 2,Result / Ada,Bo,1 / Ada,Bo,X / Ada,Bo,2", [WIN, DRAW, LOSS]),
        ("Player 1,Player 2,Result / Ada,Bo,Bo won / Ada,Bo,ada", [LOSS, WIN]),
        ("Player 2,Player 1,Score 1,Score 2 / Bo,Ada,11,3", [WIN]),
        ("Player,Score,Player,Score / Ada,3,Bo,11", [LOSS]),
        ("P1,P2,Score / Ada,Bo,1-3 / Ada,Bo,2-2 / Ada,Bo,7-6(5) 0-6 6-4", [LOSS, DRAW, WIN]),
        ("Winner,Loser,Draw? / Ada,Bo,yes / Ada,Bo,no / Ada,Bo,", [DRAW, WIN, WIN]),
        ("Winner,Loser,Score / Ada,Bo,0 / Ada,Bo,1 / Ada,Bo,7", [WIN] * 3),
        ("Winner,Loser,Result / Ada,Bo,1-0 / Ada,Bo,0-1 / Ada,Bo,½-½", [WIN, WIN, DRAW]),
        ("Player 1,Player 2,Winner,Score / Ada,Bo,Ada,0 / Ada,Bo,Bo,1", [WIN, LOSS]),
        ("Player 1,Player 2,Winner,Score / Ada,Bo,Bo,11-4 / Ada,Bo,Bo,11-9", [LOSS, LOSS]),
        ("A,B,s1a,s1b,s2a,s2b,s3a,s3b / Ada,Bo,11,9,11,9,0,0 / Ada,Bo,11,0,9,11,9,11", [WIN, LOSS]),
        ("A,B,Set 1,,Set 2,,Set 3, / Ada,Bo,6,0,4,6,4,6", [LOSS]),
        ("winner_id,winner_name,winner_rank,loser_id,loser_name / 7,Ada,1,8,Bo", [WIN]),
        ("WhiteTeam,White,BlackTeam,Black,Result / Rooks,Ada,Pawns,Bo,0-1", [LOSS]),
        ("Game,Player A,Player B,A wins / 1,Ada,Bo,FALSE", [LOSS]),
        ("A1,A2,B1,B2,Score / Ada,Ada,Bo,Bo,10-2 / Ada,Bo,Cy,Di,10-2", [WIN, PAIRS]),
        (
            "Red offense,Red defense,Blue offense,Blue defense,Blue score,Red score / Ada,Bo,Cy,Di,2,10",
            [PAIRS],
        ),
        (
            "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Winner / Ada,Bo,Cy,Di,Team 1",
            [PAIRS],
        ),
        ("Team 1,Team 2,Winner / Cy & Di,Ada & Bo,Bo & Ada", [PAIRS]),
        ("Home,Away,Score / Trinidad and Tobago,Bo,1-0", ["Trinidad and Tobago beat Bo"]),
        ("Ada,3,11,Bo / Ada,11,3,Bo", [LOSS, WIN]),
        ("Our club / 2025-03-04,Ada,Bo,Cy,Di,10,4", [PAIRS]),
        ("P1,P2,Score / Ada,Bo,6-7 (5-7) 6-3 6-4 / Ada,Bo,1-2 (11-9 7-11 2-11)", [WIN, LOSS]),
        (
            "P1,P2,1st Set,2nd Set,3rd Set,Match Tiebreak / Ada,Bo,6-7,6-3,6-4,5-7 / Ada,Bo,6-3,3-6,-,7-10",
            [WIN, LOSS],
        ),
        (
            "A,B,A set 1,B set 1,A set 2,B set 2 / Ada,Bo,6,3,-,- / Ada,Bo,6,3,-,- / Ada,Bo,0,0,3,6",
            [WIN, WIN, LOSS],
        ),
        ("Challenger,Defender,Match Winner,Score / Ada,Bo,Bo,3-1 / Ada,Bo,Ada,3-0", [LOSS, WIN]),
        ("P1,P2,Result,P1 Points,P2 Points / Ada,Bo,3-1,1490,1600", [WIN]),
        ("White,Pts.,Result,Pts.,Black / Ada,1,1-0,2,Bo", [WIN]),
        ("White,Black,Result / Ada,Bo,0-1 (time) / Ada,Bo,Black wins on time", [LOSS, LOSS]),
        ("Black,White,Winner,Score / Ada,Bo,W,3.5 / Ada,Bo,B,0.5", [LOSS, WIN]),
        ("Player,Opponent,Color,Result / Ada,Bo,Black,W", [WIN]),
        (
            "Heim;Gast;Ergebnis / Ada;Bo;2:1 (0:1) / Ada;Bo;1:1 (1:0) / Ada;Bo;1:1 (3:4)",
            [WIN, DRAW, LOSS],
        ),
        ("Player 1,Player 2,Sets,Games / Ada,Bo,2-1,13-14", [WIN]),
        ("Player 1,Player 2,Games,Score / Ada,Bo,13-14,6-4 1-6 6-4", [WIN]),
        ("Spieler 1;Spieler 2;Punkte;Sätze / Ada;Bo;40:48;3:2", [WIN]),
        ("Noir;Blanc;Résultat / Ada;Bo;B+3,5 / Ada;Bo;N+R", [LOSS, WIN]),
        ("Noir;Blanc;Résultat / Ada;Bo;B+3,5 / Ada;Bo;W+R", [WIN, LOSS]),
        ('White,Black,Result,PGN / Ada,Bo,1-0,"[Event ""x""]\n[White ""A""]\n1. e4"', [WIN]),
        ("Player 1,Player 2,Result / Ada,Bo,1 / Ada,Bo,2", [WIN, LOSS]),
        ("Winner,Opponent,Result / Ada,Bo,Draw by agreement / Ada,Bo,checkmate", [DRAW, WIN]),
        ("Winner,Partner,Loser,Partner / Ada,Bo,Cy,Di", [PAIRS]),
        ("Team 1,,Team 2,,Score / Ada,Bo,Cy,Di,10-4", [PAIRS]),
        ("Side A,Side B,Score / Ada + Bo,Cy and Di,10-4 / Ada,Bo,10-4", [PAIRS, WIN]),
        ("Team 1,Team 2,Score / Ada/Bo,Cy & Di,10-4", [PAIRS]),
        (
            "Winner First Name,Winner Last Name,Loser First Name,Loser Last Name / Ada,K,Ada,L",
            ["Ada K beat Ada L"],
        ),
        ("2025-03-04,Ada,vs,Bo,L / 2025-03-04,Ada,vs,Bo,W", [LOSS, WIN]),
        ('Winner,Loser,Notes / Ada,Bo,"great" game', [WIN]),
        ("A,B,Result / Ada,Bo,1.00E+00 / Ada,Bo,5.00E-01 / Total,,1.5", [WIN, DRAW]),
        (
            "red_p1_id,red_p2_id,blue_p1_id,blue_p2_id,red_goals,blue_goals / 1,2,3,4,6,10",
            ["3 & 4 beat 1 & 2"],
        ),
        (
            'Winner,Loser / "Ada, Bo","Cy, Di" / "Bo, Ada","Di, Cy"',
            [PAIRS, "Bo & Ada beat Di & Cy"],
        ),
        (
            "home_team,away_team,home_score,away_score,winner_name,loser_name / X,Y,4,5,Ada,Bo / X,Y,4,5,Bo,Ada / X,Y,4,5,Cy,Di",
            [WIN, LOSS, "Cy beat Di"],
        ),
        ("15/11/2013,Ada,Bo,0. / 18/11/2013,Ada,Bo,1.", [LOSS, WIN]),
        ("0,24193,Ada,Bo,1,0 / 1,24193,Bo,Ada,1,0 / 2,24193,Ada,Bo,1,0", [WIN, LOSS, WIN]),
        ("Player A,Player B,Game / ---,---,--- / Ada,Bo,0-1", [LOSS]),
        (
            "Date,Game number,Victor,Victim / 2025-03-11,1,Ada,Bo / 2025-03-11,2,Bo,Ada / 2025-03-04,1,Ada,Bo / 2025-03-04,2,Bo,Ada",
            [WIN, LOSS] * 2,
        ),
        ("Speler 1;Speler 2;Uitslag / Ada;Bo;remise / Ada;Bo;0-1", [DRAW, LOSS]),
        ("Nom du gagnant,Nom du perdant / Ada,Bo", [WIN]),
        ("Blancs,Noirs,Vainqueur / Ada,Bo,B / Ada,Bo,N / Ada,Bo,Noirs", [WIN, LOSS, LOSS]),
        ("Local,Visitante,Goles local,Goles visitante / Ada,Bo,1,3", [LOSS]),
        ("Jugador,Rival,Resultado / Ada,Bo,Derrota / Ada,Bo,Tablas", [LOSS, DRAW]),
        ("Local,Jogador 1,Jogador 2,Placar / Clube,Ada,Bo,3-1", [WIN]),
        ("Spieler 1,Spieler 2,1. Satz,2. Satz / Ada,Bo,6:7,3:6", [LOSS]),
        ("Ada,Deb,1-0 / Deb,Ada,1-0", ["Ada beat Deb", "Deb beat Ada"]),
        (
            "Home,Away,Home goals,Away goals,Country / Ada,Bo,0,1,Ada / Bo,Ada,2,1,Bo / Ada,Bo,1,0,Cy",
            [LOSS, LOSS, WIN],
        ),
        ("Vinder,Taber / Ada,Bo", [WIN]),
        ("Hvit,Svart,Resultat / Ada,Bo,uavgjort", [DRAW]),
        ("Vinnare,Förlorare / Remi,Pat", ["Remi beat Pat"]),
        ("Winner,Loser / Erik Bye,Dev K", ["Erik Bye beat Dev K"]),
        ("Winner,Loser / Al (2),Al / Al 2,Al", ["Al (2) beat Al", "Al 2 beat Al"]),
        ("Winner,Loser / Al [1],Bo / Bo,Al [2]", ["Al [1] beat Bo", "Bo beat Al [2]"]),
        ("Winner,Loser / Al,Bo / Bo,Al [2]", ["Al beat Bo", "Bo beat Al [2]"]),
        (
            "Winner,Loser / Al [1],Bo [1] / Bo [2],Al [2]",
            ["Al [1] beat Bo [1]", "Bo [2] beat Al [2]"],
        ),
        ("Winner,Loser / Al (1975),Bo / Bo,Al (2008)", ["Al (1975) beat Bo", "Bo beat Al (2008)"]),
        ("Winner,Loser / Ada (1500),Bo / Bo,Ada (1512)", [WIN, LOSS]),
        ("Winner,Loser / Ada (1850),Bo (1790) / Bo (1782),Ada (1858)", [WIN, LOSS]),
        ("Winner,Loser / Ada,Bo / ditto,〃", [WIN, WIN]),
        ("White,Black,Result / Ada,Bo,1-0 / Bo,Ada,0-1", [WIN, WIN]),
        ("Winner,Loser / Ada,Bo / Winner,Loser / Bo,Ada", [WIN, LOSS]),
    ],
)
def test_who_won(text, wanted):
    assert games(text) == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Winner,Loser,Score / Ada,Bo,2-2", "contradicts"),
        ("Winner,Loser,Winner score,Loser score / Ada,Bo,9,11", "contradicts"),
        ("A,B,Winner,Result / Ada,Bo,Ada,0", "disagree"),
        ("A,B,Score A,Score B / Ada,Bo,11,", "not a result"),
        ("A,B,Score / Ada,Bo,W/O", "does not say who won"),
        ("Spelare 1,Spelare 2,Vinnare / Rémi,Bo,Remi", "Did you mean Rémi"),
        ("A,B,Winner / Chloé,Bo,Chloe", "Did you mean Chloé"),
        ("Date,Winner,Loser / 2025-03-04 19:00 CST,Ada,Bo", "time zone CST"),
        ("Winner,Loser,Score / Ada,Bo,3-1 / Ada,Bo,1-3", "contradicts"),
        ("A,B,Score / Ada,Bo,2025-11-09", "turned this score into the date"),
        ("A,B,Result,Notes / Ada,Bo,1,x / Ada,Bo,1,x / Ada,Bo,0,5,x", "beyond the last column"),
        ("A1,A2,B1,B2,Result / Ada,Bo,Cy,,1", "two against two"),
        ("Winner,Loser / Draw,Bo", "where a player should"),
        (f"Winner,Loser / {'x' * 81},Bo", "longer than 80"),
        ("played_at,player_a,player_b,result / 2025-01-01,Ada,Bo,2", "not a result"),
    ],
)
def test_a_doubtful_row_is_bad(text, cause):
    (problem,) = reading(text, date=date(2025, 1, 1)).problems
    assert cause in str(problem)


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-04,Ada,Bo / 2025-03-05,Bo,Cy",
        "Black,White,Result / Ada,Bo,1-0",
        "red1,red2,red3,blue1,blue2,blue3,red_score,blue_score / 1,2,3,4,5,6,30,20",
        "P1,P2,Champ,Score / Ada,Bo,Bo,3-1",
        "P1,P2,Game 1,Game 2,Game 3 / Ada,Bo,Ada,Bo,Bo",
        "2025-03-04,Ada,Bo,1516,1484",
        "Ada,Bo,2025-03-04,12:30",
        "Player 1,Player 2 / Ada,Bo",
        "Date,Winner,Loser,,Date,Winner,Loser / 2025-03-04,Ada,Bo,,2025-03-11,Cy,Di",
    ],
)
def test_a_file_that_leaves_the_winner_open_is_asked_about(text):
    with pytest.raises(Unanswered) as asked:
        games(text)
    assert keys_of(asked.value) == ["column"]


@pytest.mark.parametrize(
    "text",
    [
        "A,B,Winner / Ada,Bo,",
        "White,Black,Result / Ada,Bo,0-0",
        "White,Black,Result / Ada,Bo,-:-",
        "Winner,Loser,Result / Ada,Bo,cancelled",
        "Date,Home,Away,Score / 2099-01-01,Ada,Bo,vs",
        "Home,Away,Home goals,Away goals / Ada,Bo,,",
        "Wit,Zwart,Uitslag / Ada,oneven,1-0",
        "Winner,Loser / Ada,Bye 2",
    ],
)
def test_a_line_that_holds_no_game_is_left_out_and_counted(text):
    found = reading(text)
    assert (found.rows, found.problems) == ([], [])
    assert found.notes[-1].endswith("are left out: 1, at line 2.")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"White,Black,Result / Ada,Bo,{mark}"
            for mark in ("+-", "+ - -", "1F-0F", "1-0 ff", "1-0R")
        ),
        "Black,White,Result / Ada,Bo,B+F",
        "A,B,Result / Ada,Bo,Ada by forfeit",
        "A,B,Score / Ada,Bo,3-0 w.o.",
        "A,B,Winner,Score A,Score B / Ada,Bo,Ada,w/o,",
        "Winner,Loser,Comment / Ada,Bo,Walkover",
        "Winner,Loser,Status / Ada,Bo,Forfeit",
        "Winner,Loser,Forfeit? / Ada,Bo,yes",
    ],
)
def test_a_forfeit_is_a_walkover(text):
    import_text(text.replace(" / ", "\n"), "--date=2025-01-01")
    assert [(str(one), one.walkover) for one in Match.objects.all()] == [(WIN, True)]


def test_sets_go_by_their_numbers_and_not_their_places():
    (row,) = reading("A,B,A set 2,A set 1,B set 1,B set 2 / Ada,Bo,7,6,1,5").rows
    assert row.outcome.score == "6-1 7-5"


@pytest.mark.parametrize(
    ("text", "white"),
    [
        ("Black,White,Winner / Ada,Bo,B", "b"),
        ("Player,Opponent,Colour,Result / Ada,Bo,White,L", "a"),
        ("Home,Away,Score / Ada,Bo,2-1", ""),
    ],
)
def test_colours_are_kept(text, white):
    assert reading(text).rows[0].outcome.white == white


def test_a_file_with_every_result_doubled_is_asked_about():
    text = "Winner,Loser / " + " / ".join(f"Ada,{name}" for name in "BBCCDDEE")
    with pytest.raises(Unanswered, match="listed twice"):
        games(text)
    assert [len(games(text, listed_twice=answer)) for answer in ("yes", "no")] == [4, 8]


def test_a_members_name_keeps_its_bracket():
    player("Al [2]")
    assert games("Winner,Loser / Al [2],Bo [1]") == ["Al [2] beat Bo"]


def test_games_that_both_players_reported_are_asked_about_among_those_that_one_did():
    text = "Player,Opponent,Result / Ada,Bo,W / Bo,Ada,L / Ada,Cy,W / Ada,Cy,W / Di,Bo,L"
    with pytest.raises(Unanswered, match="Lines 3 repeat"):
        games(text)
    assert [len(games(text, listed_twice=answer)) for answer in ("yes", "no")] == [4, 5]


def test_a_second_header_in_another_order_is_refused():
    with pytest.raises(Refusal, match="Line 3 puts the columns in another order"):
        games("Winner,Loser / Ada,Bo / Loser,Winner / Ada,Bo")


def test_a_column_that_says_whether_a_game_counts():
    rows = reading("Winner,Loser,Counts for ladder? / Ada,Bo,Y / Ada,Bo,N").rows
    assert [row.outcome.ranked for row in rows] == [True, False]


def test_another_sheets_guessed_columns_are_not_forced_on_this_one():
    import_text("Date,A,B,Result\n2026-03-01,Cy,Di,3-1")
    assert games("Date,A,B,Result / 2026-03-02,Ada,Bo,W / 2026-03-02,Ada,Bo,L") == [WIN, LOSS]


def test_the_first_column_cannot_be_the_surname_of_the_one_before_it():
    sheet = "Family,Date,Winner,Loser\nHall,2026-03-01,Ann,Bo\n"
    with pytest.raises(CommandError, match="must come after its column of names"):
        import_text(sheet, "--column", "surname=Family")
