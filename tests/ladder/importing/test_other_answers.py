"""Another answer about a sheet corrects its results, and never adds them again."""

import random
from datetime import date, timedelta

import pytest
from django.core.management import CommandError

from ladder.models import Match, Player
from tests.club import import_text, play
from tests.ladder.importing.shapes import stored, workbook
from tests.ladder.operations.test_backups import empty_the_club

HEADER = "Date,Winner,Loser\n"
SIX = "02/01/2026,Ada,Bo\n02/01/2026,Cy,Di\n09/01/2026,Bo,Cy\n01/02/2026,Di,Ada\n02/02/2026,Ada,Cy\n01/03/2026,Bo,Di\n"


def days():
    return [str(match.played_on) for match in Match.objects.in_replay_order()]


def test_a_row_that_settles_the_order_puts_a_wrong_answer_right():
    import_text(HEADER + SIX.replace("2026", "2025"), "--date-order=month-first", "--right=years")
    said = import_text(HEADER + SIX.replace("2026", "2025") + "13/03/2025,Cy,Ada")
    assert said.endswith("Imported 1 result (1 in General), with 5 corrected.\n")
    assert [day[5:] for day in days()] == [
        "01-02",
        "01-02",
        "01-09",
        "02-01",
        "02-02",
        "03-01",
        "03-13",
    ]


def test_a_sheet_that_an_earlier_release_read_in_the_wrong_order_is_not_doubled():
    import_text(HEADER + SIX.replace("2026", "2025"), "--date-order=month-first", "--right=years")
    for match in Match.objects.all():
        del match.sheet_row["cells"]
        Match.objects.filter(pk=match.pk).update(sheet_row=match.sheet_row)
    grown = HEADER + SIX.replace("2026", "2025") + "13/03/2025,Cy,Ada"
    with pytest.raises(CommandError, match="Update that sheet"):
        import_text(grown)
    import_text(grown, "--same-sheet=yes")
    assert [day[5:] for day in days()] == [
        "01-02",
        "01-02",
        "01-09",
        "02-01",
        "02-02",
        "03-01",
        "03-13",
    ]


@pytest.mark.parametrize(("first", "year"), [("13/11", ["--first-year=2025"]), ("13/11/2025", [])])
def test_this_weeks_rows_alone_are_read_as_the_sheet_was(first, year):
    import_text(f"{HEADER}{first},Ada,Bo", *year)
    import_text(f"{HEADER}08/12{first[5:]},Cy,Ada")
    assert days() == ["2025-11-13", "2025-12-08"]


def test_older_rows_under_the_same_header_are_asked_about():
    import_text(f"{HEADER}13/11/2025,Ada,Bo")
    with pytest.raises(CommandError, match="--date-order"):
        import_text(f"{HEADER}08/12/2019,Cy,Ada")


def test_one_nights_sheet_can_be_given_its_right_date():
    night = "Winner,Loser\nAda,Bo\nCy,Di\nAda,Cy"
    import_text(night, "--date=2026-03-10")
    import_text(night, "--date=2026-03-03", "--same-sheet=yes")
    assert days() == ["2026-03-03"] * 3


def test_rows_with_no_date_of_their_own_are_not_taken_for_last_weeks():
    week = "Date,Winner,Loser\n{},Ada,{}\n,Cy,Di\n,Di,Bo".format
    import_text(week("2026-03-03", "Bo"))
    assert import_text(week("2026-03-10", "Cy")).endswith("Imported 3 results (3 in General).\n")


def test_a_sheet_with_surnames_added_is_asked_about_and_not_doubled():
    import_text(HEADER + SIX, "--date-order=day-first")
    longer = HEADER + SIX
    for name in ("Ada", "Bo", "Cy", "Di"):
        longer = longer.replace(name, f"{name} Hall")
    with pytest.raises(CommandError, match="Who is “Ada Hall”"):
        import_text(longer)
    assert import_text(longer, "--rename=all").endswith("Imported 0 results.\n")
    assert (stored()[0], Player.objects.count()) == ("Ada Hall beat Bo Hall", 4)


def test_an_answer_for_all_does_not_choose_between_two_who_may_be_one_player():
    play("Ann", "Bo")
    with pytest.raises(CommandError, match="Who is “Ann Lee”"):
        import_text(f"{HEADER}2026-03-01,Ann Hall,Bo\n2026-03-02,Ann Lee,Bo", "--same=all")


def test_a_rare_spelling_of_a_new_name_is_asked_about_and_a_common_one_is_not():
    rows = ["Anna,Bo", "Anna,Cy", "Anna,Di", "Anne,Bo"]
    sheet = "Winner,Loser\n" + "\n".join(rows)
    with pytest.raises(CommandError, match="Who is “Anne”"):
        import_text(sheet, "--date=2026-03-01")
    assert "--same=Anne=Anna" in import_text(sheet + "\nAnne,Cy", "--date=2026-03-01")
    assert Player.objects.count() == 5


def test_a_name_that_was_wrongly_called_anothers_can_be_its_own():
    sheet = f"{HEADER}2026-03-01,Jon,Bo\n2026-03-02,John,Bo\n2026-03-03,Bo,Cy"
    import_text(sheet, "--same=Jon=John")
    import_text(sheet, "--same=Jon=Jon")
    import_text(sheet + "\n2026-03-04,Jon,Cy")
    assert stored() == ["Jon beat Bo", "John beat Bo", "Bo beat Cy", "Jon beat Cy"]


@pytest.mark.parametrize("second", ["Table tennis", "Shuffle"])
def test_each_tab_of_a_workbook_is_its_own_sheet_and_game(second):
    rows = [["Date", "Winner", "Loser"], ["2026-03-01", "Ada", "Bo"], ["2026-03-02", "Cy", "Bo"]]
    book = workbook("xlsx", {"Pool": rows, second: rows})
    import_text(book, "--sheet=Pool")
    with pytest.raises(CommandError, match="Which game"):
        import_text(book, f"--sheet={second}")
    import_text(book, f"--sheet={second}", f"--game={second}")
    for tab in ("Pool", second):
        assert import_text(book, f"--sheet={tab}").endswith("Imported 0 results.\n")
    assert Match.objects.game_sizes() == {"Pool": 2, second: 2}


def test_a_tab_that_is_named_for_one_of_the_clubs_games_needs_no_question():
    for game in ("Chess", "Go"):
        play("Ada", "Bo", game=game)
    tab = workbook("xlsx", {"go": [["Date", "Winner", "Loser"], ["2026-03-01", "Ada", "Bo"]]})
    assert "1 in Go" in import_text(tab)


def test_two_columns_of_dates_are_asked_about_once():
    header = "Date,Date entered,Winner,Loser\n"
    with pytest.raises(CommandError, match="Which is the day of play"):
        import_text(header + "2026-03-01,2026-03-04,Ada,Bo")
    import_text(header + "2026-03-01,2026-03-04,Ada,Bo", "--column=played_at=Date")
    import_text(header + "2026-03-08,2026-03-11,Ada,Bo")
    assert days() == ["2026-03-01", "2026-03-08"]


# The right answer to each question comes first.
ANSWERS = [
    ["--date-order=day-first", "--date-order=month-first"],
    ["--first-year=2024", "--first-year=2023"],
    ["--column=played_at=Day", "--column=played_at=Entered"],
    [
        "--column=player_a=Home|--column=player_b=Away",
        "--column=player_a=Away|--column=player_b=Home",
    ],
    ["--means=split=draw", "--means=split=second", "--means=split=unplayed"],
    ["--means=off=unplayed", "--means=off=first-walkover"],
    ["--means=Guest=nobody", "--means=Guest=player"],
    ["--same=Zoe=Zoë", "--same=Zoe=Zoe"],
    ["--game=Chess", "--game=Go"],
    ["--encoding=windows-1252", "--encoding=windows-1251"],
]


def a_sheet(chance):
    """Each game has a day of its own, since one that is added late goes last on its day."""
    nights = sorted(
        chance.sample([date(2024, m, d) for m in range(1, 13) for d in range(1, 12)], 14)
    )
    lines = ["Day;Entered;Home;Away;Result"]
    for number, night in enumerate(nights):
        home = chance.choice(["Ada", "Bo", "Cy"] if number else ["Ada"])
        away = chance.choice(["Di", "Eve", "Zoë", "Zoe", "Guest"] if number else ["Zoë"])
        result = chance.choice(["1", "0", "1", "0", "split", "off"] if number else ["1"])
        lines.append(f"{night:%d/%m};{night + timedelta(1):%d/%m};{home};{away};{result}")
    return "\n".join(lines).encode("windows-1252")


def the_club():
    games = [
        (match.played_on, match.game, match.walkover, match.result == 0.5, sorted(match.side_names))
        for match in Match.objects.in_replay_order()
    ]
    winners = [words for words in stored() if "beat" in words]
    return games, winners, sorted(Player.objects.values_list("name", flat=True))


@pytest.mark.parametrize("seed", range(25))
def test_wrong_answers_and_then_right_ones_end_as_one_right_import(seed):
    chance = random.Random(seed)
    sheet = a_sheet(chance)

    def bring(wrong):
        given = (chance.choice(own[1:]) if own in wrong else own[0] for own in ANSWERS)
        import_text(sheet, *"|".join(given).split("|"), "--right=all", "--skip-bad-rows")

    bring([])
    right = the_club()
    empty_the_club()
    for _attempt in range(chance.randint(1, 3)):
        bring(chance.sample(ANSWERS, chance.randint(1, 3)))
    bring([])
    assert the_club() == right
    assert import_text(sheet).endswith("Imported 0 results.\n")


@pytest.mark.parametrize(
    "wrong",
    [["--game=Pool", "--date-order=day-first"], ["--game=Chess", "--date-order=month-first"]],
)
def test_a_row_that_is_put_right_finds_the_game_that_was_entered_by_hand(wrong):
    entered = play("Ada", "Bo", game="Chess", on="2026-01-02")
    sheet = f"{HEADER}02/01/2026,Ada,Bo\n02/01/2026,Cy,Di\n02/01/2026,Eve,Bo"
    import_text(sheet, *wrong)
    import_text(sheet, "--game=Chess", "--date-order=day-first")
    assert import_text(sheet).endswith("Imported 0 results.\n")
    assert stored() == ["Ada beat Bo", "Cy beat Di", "Eve beat Bo"]
    assert Match.objects.earliest("id") == entered


@pytest.mark.parametrize(("answer", "count"), [("--known=2", 3), ("--new=2", 4)])
def test_a_row_that_is_put_right_and_is_nearly_such_a_game_is_asked_about(answer, count):
    play("Bo", "Ada", game="Chess", on="2026-01-02")
    sheet = f"{HEADER}2026-01-02,Ada,Bo\n2026-01-02,Cy,Di\n2026-01-02,Eve,Bo"
    import_text(sheet, "--game=Pool")
    with pytest.raises(CommandError, match="Is line 2 a game that is in already"):
        import_text(sheet, "--game=Chess")
    import_text(sheet, "--game=Chess", answer)
    assert import_text(sheet).endswith("Imported 0 results.\n")
    assert Match.objects.game_sizes() == {"Chess": count}


def test_two_tabs_with_the_same_rows_are_put_right_one_by_one():
    rows = [["Date", "Winner", "Loser"], ["2026-03-01", "Ada", "Bo"], ["2026-03-02", "Cy", "Bo"]]
    book = workbook("xlsx", {"Pool": rows, "Darts": rows})
    for columns in (("winner=3", "loser=2"), ("winner=2", "loser=3")):
        for tab in ("Pool", "Darts"):
            import_text(
                book, f"--sheet={tab}", f"--game={tab}", *(f"--column={one}" for one in columns)
            )
    assert stored() == ["Ada beat Bo"] * 2 + ["Cy beat Bo"] * 2


def test_a_few_of_a_sheets_games_under_another_header_are_not_that_sheet():
    import_text(HEADER + SIX, "--date-order=day-first")
    own_games = "Day,White,Black,Result\n2026-01-02,Ada,Bo,1-0\n2026-02-02,Ada,Cy,1-0"
    assert import_text(own_games, "--delete-gone").endswith("Imported 0 results.\n")


def test_rows_that_were_deleted_as_gone_can_be_brought_back():
    import_text(HEADER + SIX, "--date-order=day-first")
    before = stored()
    import_text(HEADER + SIX.partition("01/02")[0], "--delete-gone")
    assert import_text(HEADER + SIX, "--change-back").endswith("with 3 corrected.\n")
    assert stored() == before
