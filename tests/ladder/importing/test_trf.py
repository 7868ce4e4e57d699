"""Reading FIDE's TRF."""

import pytest
from django.core.management import CommandError

from ladder.models import Match, Player
from tests.club import edit_player, import_text, play, player, words
from tests.ladder.importing.shapes import stored
from tests.ladder.importing.stepping import press, send


def line(number, name, rounds, rating="", fide_id="", points=""):
    start = f"001 {number:4} m    {name:33} {rating:>4} ENG {fide_id:>11}"
    return f"{start}{points:>16}{'':7}{rounds}\n"


DATES = "132" + " " * 88 + "26/03/04  26/03/11\n"
REPORT = (
    "012 Spring Open\n042 2026/03/01\n052 2026/03/18\nXXR 3\n"
    + DATES
    + line(1, "Quill, Ada", "   2 w 1     3 b D     4 - -", 1850, 400123)
    + line(2, "Öberg,Bo,Dr.", "   1 b 0     4 w +  0000 - h", 1700, 400456)
    + line(3, "Cy", "       U     1 w d  0000 - +", 0, 0)
    + line(4, "Hall, Di", "0000 - Z     2 b -     1 - -")
)
READ = [
    "Spring Open 1: Ada Quill beat Bo Öberg",
    "Spring Open 1: Bye for Cy (1)",
    "Spring Open 1: Bye for Di Hall (0)",
    "Spring Open 2: Bo Öberg beat Di Hall",
    "Spring Open 2: Cy drew with Ada Quill",
    "Spring Open 3: Bye for Ada Quill (0)",
    "Spring Open 3: Bye for Bo Öberg (½)",
    "Spring Open 3: Bye for Cy (1)",
    "Spring Open 3: Bye for Di Hall (0)",
]


def days():
    return sorted({match.played_on.day for match in Match.with_byes.all()})


@pytest.mark.parametrize(
    "data",
    [
        REPORT,
        REPORT.replace("\n", "\r"),
        REPORT.replace("\n", "  \r\n").encode("windows-1252"),
        REPORT.replace("Dr. ", "Dr."),
    ],
    ids=["plain", "cr", "windows", "columns-by-bytes"],
)
def test_a_report_is_an_event(data):
    import_text(data)
    assert (stored(), days()) == (READ, [4, 11])
    games = Match.objects.in_replay_order().values_list("white", "walkover", "ranked")
    assert list(games) == [("a", False, True), ("a", True, True), ("a", False, False)]
    assert (player("Bo Öberg").fide_id, player("Cy").fide_id) == ("400456", "")
    assert (player("Bo Öberg").surname, player("Cy").surname) == ("Öberg", "")
    assert not Player.objects.exclude(start_ratings={}).exists()


def test_players_are_found_by_either_order_of_name_or_by_id():
    player("Hall, Di")
    player("ada quill")
    edit_player("Bosse", federation_id="400456")
    options = "--start-ratings", "--event=Cup", "--game=Chess"
    with pytest.raises(CommandError, match="“Bo Öberg” has the id 400456, which is Bosse’s here"):
        import_text(REPORT, *options)
    import_text(REPORT, *options, "--same=Bo Öberg=Bosse")
    assert list(Player.objects.values_list("name", "fide_id", "start_ratings")) == [
        ("ada quill", "400123", {"Chess": 1850}),
        ("Bosse", "400456", {"Chess": 1700}),
        ("Cy", "", {}),
        ("Hall, Di", "", {}),
    ]
    assert stored()[0] == "Cup 1: ada quill beat Bosse"


@pytest.mark.parametrize(("start", "day"), [("2026/03/01", 1), ("Mar 2, 2026", 2), ("", 18)])
def test_rounds_with_no_dates_take_the_tournaments(start, day):
    import_text(REPORT.replace(DATES, "132\n").replace("2026/03/01", start))
    assert days() == [day]


def test_what_the_file_lacks_is_asked_for():
    bare = REPORT.partition(DATES)[2]
    play("Eve", "Flo", game="Chess")
    play("Eve", "Flo", game="Go")
    answers = []
    for answer in ("--event=Cup", "--date=2026-03-05", "--game=Chess"):
        with pytest.raises(CommandError, match=f"Use {answer.partition('=')[0]}"):
            import_text(bare, *answers)
        answers.append(answer)
    assert "Imported 9 results (9 in Chess)" in import_text(bare, *answers)


@pytest.mark.parametrize(
    ("right", "wrong", "error"),
    [
        ("Quill, Ada ", "Quill, Ada", "Line 6 does not have"),
        ("Hall, Di ", "Ada Quill", "Lines 6 and 9 have the same name or starting number"),
    ],
)
def test_a_faulty_report_saves_nothing(right, wrong, error):
    with pytest.raises(CommandError, match=error):
        import_text(REPORT.replace(right, wrong))
    assert not Player.objects.exists()


def test_a_later_report_adds_and_corrects():
    early = REPORT.replace("3 b D", "3 b  ").replace("1 w d", "1 w  ")
    assert "Unfinished games are left out: 1" in import_text(early)
    later = REPORT.replace("2 w 1", "2 w =").replace("1 b 0", "1 b =")
    assert import_text(later).endswith("Imported 1 result (1 in General), with 1 corrected.\n")
    assert sorted(stored()) == sorted(["Spring Open 1: Ada Quill drew with Bo Öberg", *READ[1:]])


def test_the_admin_imports_a_report(boss):
    play("Ada Quill", "Bo Öberg", on="2026-03-04")
    preview = send(boss, REPORT)
    assert "New results in the new event “Spring Open”: 8." in words(preview)
    press(boss, preview, "confirm", {"start_ratings": "yes"})
    assert stored() == READ
    assert player("Ada Quill").start_ratings == {"General": 1850}


@pytest.mark.parametrize(
    ("members", "winner"),
    [
        ({"José Ruiz": ""}, "José Ruiz"),
        ({"Ruiz, José": ""}, "Ruiz, José"),
        ({"José Ruiz": "", "Jose Ruiz": ""}, "Jose Ruiz"),
        ({"José Ruiz": "400123", "Jose Ruiz": ""}, "José Ruiz"),
    ],
)
def test_a_name_in_ascii_finds_the_one_player_that_it_can_be(members, winner):
    for name, fide_id in members.items():
        edit_player(name, fide_id=fide_id)
    import_text(REPORT.replace("Quill, Ada", "Ruiz, Jose"))
    assert stored()[0] == f"Spring Open 1: {winner} beat Bo Öberg"


@pytest.mark.parametrize(
    ("right", "wrong", "errors"),
    [
        ("1 b 0", "1 b 1", ["Line 6, of “Quill, Ada”, and line 7, of “Öberg,Bo,Dr.”, disagree"]),
        ("2 w 1", "2 w 0", ["disagree about the opponent, colour or result in round 1"]),
        ("1 b 0", "1 w 0", ["disagree"]),
        ("2 w 1", "2 w 7", ["disagree"]),
        ("1 b 0", "3 b 0", ["Line 6, of", "Line 7, of"]),
        ("2 w 1", "9 w 1", ["Line 6 has opponent 9 in round 1, who is not listed", "disagree"]),
    ],
)
def test_an_odd_game_is_a_bad_line(right, wrong, errors):
    report = REPORT.replace(right, wrong)
    with pytest.raises(CommandError, match=f"bad lines: {len(errors)}"):
        import_text(report)
    said = import_text(report, "--skip-bad-rows")
    assert all(error in said for error in errors)
    assert stored() == READ[1:]


def test_a_name_in_ascii_that_two_can_be_is_asked_about():
    for name in ("José Ruiz", "Josè Ruiz"):
        player(name)
    with pytest.raises(CommandError, match="Who is “Jose Ruiz”"):
        import_text(REPORT.replace("Quill, Ada", "Ruiz, Jose"))


def three(heading="", ada="1.0", cy="1.0", rounds=("   2 w 1", "   1 b 0", "0000 - U")):
    players = enumerate(zip(("Ada", "Bo", "Cy"), rounds, (ada, "0.0", cy), strict=True), 1)
    lines = (line(number, name, own, points=points) for number, (name, own, points) in players)
    return f"012 Cup\n042 2026/03/01\n{heading}\n{''.join(lines)}"


@pytest.mark.parametrize(
    ("heading", "points", "worth"),
    [("BBU  0.5", "0.5", "½"), ("162  W 1.0    P 0.0", "0.0", "0"), ("162  W 1.0", "1.0", "1")],
)
def test_the_file_says_what_a_bye_is_worth(heading, points, worth):
    import_text(three(heading, cy=points))
    assert stored() == ["Cup 1: Ada beat Bo", f"Cup 1: Bye for Cy ({worth})"]


@pytest.mark.parametrize(
    ("report", "error"),
    [
        (three(cy="0.5"), "Line 6 gives “Cy” 0.5 points, but their results make 1\\."),
        (three("162  W 3.0    D 1.0", ada="3.0"), "Line 4 gives “Ada” 3 points"),
    ],
    ids=["bye", "three-for-a-win"],
)
def test_points_that_the_results_do_not_make_stop_the_import(report, error):
    with pytest.raises(CommandError, match=error):
        import_text(report, "--skip-bad-rows")
    assert not Player.objects.exists()


@pytest.mark.parametrize("points", ["1.0", "1.5"])
def test_the_points_may_or_may_not_hold_a_bye_that_is_booked_ahead(points):
    import_text(three(cy=points, rounds=("   2 w 1", "   1 b 0", "0000 - U  0000 - H")))
    assert stored()[-1] == "Cup 2: Bye for Cy (½)"


def test_an_odd_game_does_not_make_the_points_wrong():
    import_text(three(rounds=("   2 w 0", "   1 b 0", "0000 - U")), "--skip-bad-rows")
    assert stored() == ["Cup 1: Bye for Cy (1)"]


@pytest.mark.parametrize(("own", "dummys"), [("0000 - +", "0000 - -"), ("   4 w 1", "   3 b 0")])
def test_a_player_called_bye_is_nobody(own, dummys):
    import_text(three(rounds=("   2 w 1", "   1 b 0", own)) + line(4, "Spielfrei", dummys))
    assert stored() == ["Cup 1: Ada beat Bo", "Cup 1: Bye for Cy (1)"]
    assert Player.objects.count() == 3


@pytest.mark.parametrize("spaces", [86, 87, 89, 90])
def test_round_dates_may_stand_a_little_off_their_columns(spaces):
    import_text(REPORT.replace(DATES, f"132{'':{spaces}}26/03/04  26/03/11\n"))
    assert days() == [4, 11]


@pytest.mark.parametrize(
    ("last", "first"), [("22/05/2025", "2025-04-03"), ("05/22/2025", "2025-03-04")]
)
def test_the_last_day_settles_the_order_of_the_first(last, first):
    import_text(three(f"052 {last}").replace("2026/03/01", "03/04/2025"))
    assert str(Match.objects.get().played_on) == first
