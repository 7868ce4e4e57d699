"""What was read is doubted, whatever its spelling."""

import re

import pytest
from django.core.management import CommandError

from ladder.models import Match, Player
from tests.club import command, import_text, play, words
from tests.environment import fix
from tests.ladder.importing.shapes import SAMPLES, reading
from tests.ladder.importing.stepping import answer, bring, press
from tests.ladder.importing.test_hard_files import column, results

DOUBTFUL = SAMPLES / "doubtful"
DATE = "--date=2026-10-01"


@pytest.fixture(autouse=True)
def after_the_samples(time_machine, club_on_a_fixed_day):
    time_machine.move_to("2026-12-31")


def imported(name, *options):
    return command("import_results", DOUBTFUL / name, *options)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("pasted-text-after-score.tsv", "Ines > Kofi, Lena > Mats, Kofi > Lena"),
        ("pasted-score-between.tsv", "Ines > Kofi, Mats > Lena, Lena > Kofi"),
        (
            "verb-between-names.csv",
            "Ines > Kofi, Kofi > Lena, Ines = Lena, Mats > Ines, Lena > Mats, Kofi > Mats",
        ),
        (
            "hyphen-pairs.csv",
            "Ines & Kofi > Lena & Mats, Nuri & Olga > Ines & Kofi, Nuri & Olga > Lena & Mats",
        ),
        ("starred-line.txt", "Kofi > Ines, Lena > Mats, Kofi > Lena"),
        ("first-name-wins.csv", "Ines > Kofi, Mats > Lena, Kofi > Lena"),
        ("pl1-header.csv", "Ines > Kofi, Ines > Lena, Kofi > Lena"),
        ("echoed-names.csv", "Ines > Kofi, Lena > Mats, Lena > Kofi"),
        ("markdown-table.md", "Ines > Kofi, Lena > Mats, Kofi > Lena"),
    ],
)
def test_a_file_that_needs_at_most_a_date(name, wanted):
    imported(name, DATE)
    assert results() == wanted


@pytest.mark.parametrize(
    ("name", "asked", "answer", "count"),
    [
        ("minus-one.csv", "“-1”", "--means=-1=unplayed", 3),
        ("minus-one.csv", "“-1”", "--means=-1=forfeits", 5),
        ("bonus-rows.csv", "“-1”", "--means=-1=unplayed", 3),
        ("bracket-ids.json", "numbers", "--right=numbers", 3),
        ("pair-over-two-lines.csv", "bad lines: 1", "--skip-bad-rows", 3),
        ("wordy-bye.csv", "names", "--means=system assigned bye=nobody", 2),
        ("called-unknown.csv", "names", "--means=unknown=nobody", 2),
        ("called-unknown.csv", "names", "--right=names", 3),
        ("seed-before-name.csv", "names", "--same=[2] Ines=Ines|--same=(7) Lena=Lena", 3),
        ("late-entry-no-year.csv", "years", "--right=years", 5),
    ],
)
def test_a_file_that_is_asked_about_once(name, asked, answer, count):
    given = DATE, "--first-year=2025"
    with pytest.raises(CommandError, match=asked):
        imported(name, *given)
    assert not Player.objects.exists()
    imported(name, *given, *answer.split("|"))
    assert Match.objects.count() == count
    again = imported(name, *["--skip-bad-rows"] * ("bad" in asked))
    assert again.endswith("Imported 0 results.\n")


def test_losses_on_time_are_played_games_in_the_order_of_their_times():
    imported("time-forfeit.json")
    assert column("walkover") == ["False"] * 5
    assert column("timeout") == ["False", "True", "True", "True", "False"]
    assert results().endswith("Mats > Ines, Kofi = Lena, Mats > Lena, Ines > Kofi")


def test_a_bad_date_above_games_makes_them_bad():
    output = imported("bad-date-heading.csv", "--skip-bad-rows")
    assert re.findall(r"^Line (\d)", output, re.MULTILINE) == ["5", "6", "7"]
    assert column("played_on") == ["2026-10-20", "2026-10-20", "2026-12-15"]


def test_a_late_entry_stays_in_its_year():
    imported("late-entry-no-year.csv", "--first-year=2025", "--right=years")
    assert {day[:4] for day in column("played_on")} == {"2025"}


def test_an_unknown_day_is_asked_about_and_can_be_given():
    with pytest.raises(CommandError, match="unknown-days"):
        imported("unknown-day.csv")
    imported("unknown-day.csv", "--date=2025-03-07")
    assert column("played_on") == ["2025-03-07", "2025-03-14", "2025-03-21"]


def test_the_same_fixtures_with_a_new_date_are_asked_about():
    imported("same-fixtures-week-1.csv", DATE)
    with pytest.raises(CommandError, match="Update that sheet"):
        imported("same-fixtures-week-2.csv", "--date=2026-10-08")
    imported("same-fixtures-week-2.csv", "--date=2026-10-08", "--same-sheet=no")
    assert Match.objects.count() == 12


def test_a_row_that_differs_in_both_names_is_asked_about():
    imported("renamed-old.csv")
    with pytest.raises(CommandError, match="Is line 3 a game that is in already"):
        imported("renamed-new.csv", "--right=names")
    imported("renamed-new.csv", "--right=names", "--changed=3")
    rows = (DOUBTFUL / "renamed-new.csv").read_text().splitlines()[1:]
    in_order = [str(one) for one in Match.objects.in_replay_order()]
    assert in_order == [row[11:].replace(",", " beat ") for row in rows]
    assert Player.objects.count() == 6


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("members.csv", "a list of players"),
        *(
            (name, "No rows of games")
            for name in ("wall-chart.txt", "names-as-keys.json", "gotha.xml")
        ),
    ],
)
def test_a_file_with_no_games(name, refusal):
    with pytest.raises(CommandError, match=refusal):
        imported(name)


GAMES = "2026-03-01,Ada,Bo,1 / 2026-03-02,Cy,Bo,0"


@pytest.mark.parametrize(
    ("rows", "kind"),
    [
        (" / ".join(f"2026-03-0{day},Ada,Bo,½" for day in range(1, 6)), "draws"),
        (" / ".join(f"2026-03-0{day},Ada,Bo,-:+" for day in range(1, 5)), "walkovers"),
        (" / ".join(f"2026-03-0{day},Ada,Bo,3-1" for day in range(1, 7)), "one-sided"),
        (f"{GAMES} / 2026-03-03,Ada,Cy,3:-1", "negative"),
        (
            "2025-03-01,Ada,Bo,1 / 2026-03-02,Cy,Bo,0 / 2025-03-03,Ada,Cy,1 / 2025-03-04,Ada,Cy,1",
            "years",
        ),
        ("2025-12-01,Ada,Bo,1 / 2025-12-20,Cy,Bo,0 / 2025-01-05,Ada,Cy,1", "years"),
        (f"{GAMES} / Tuesday 33 Marhc / ,Ada,Cy,1", "headings"),
        (f"{GAMES} / 13th / ,Ada,Cy,1", "headings"),
        (f"SQUASH / {GAMES} / Table tennis / 2026-03-03,Ada,Cy,1", "sections"),
        ("2026-03-01,Ada,Bo,3-1 / 2026-03-02,Cy,Bo,19:30", "times"),
        ("06/10/2026,X,Y,1 / 13/10/2026,X,Y,0 / 11/03/2026,X,Y,1 / 17/11/2026,X,Y,1", "years"),
        (f"{GAMES} / 2026-03-03;Ada;Cy;1", "left-out"),
    ],
)
def test_each_kind_of_doubt(rows, kind):
    assert [doubt.kind for doubt in reading(f"Date,A,B,Result / {rows}").doubts] == [kind]


@pytest.mark.parametrize(
    "name",
    ["17", "Di and", "vs Di", "Di -", "Bye week", "Result", "Ada Cy", "Ada/Cy", "Cy*", "Cy (sub)"],
)
def test_a_name_that_may_be_nobodys(name):
    assert list(reading(f"Date,A,B,Result / {GAMES} / 2026-03-03,{name},Bo,1").faults) == [name]


def test_a_name_with_two_marks():
    rows = f"{GAMES} / 2026-03-03,Di 5k,Bo,1 / 2026-03-04,Di 4k,Bo,1"
    assert list(reading(f"Date,A,B,Result / {rows}").faults) == ["Di 5k", "Di 4k"]


@pytest.mark.parametrize(
    "rows",
    [
        f"{GAMES} / 2026-03-03,Dev V,Jean-Luc O’Neil Jr.,1",
        f"Week 1 / {GAMES} / Round 2 / ,Ada,Cy,1 / Total,,,2",
        "2024-03-01,Ada,Bo,1 / 2024-03-08,Ada,Bo,0 / 2025-03-01,Ada,Bo,1 / 2025-03-08,Ada,Bo,0",
    ],
)
def test_an_ordinary_sheet_raises_none(rows):
    found = reading(f"Date,A,B,Result / {rows}")
    assert (found.doubts, found.problems, found.faults) == ([], [], {})


def test_a_date_on_its_own_line_heads_the_games_below_in_any_column():
    import_text("3 March 2026\nWinner,Loser\nAda,Bo\n10 March 2026\nCy,Bo\nAda,Cy", DATE)
    assert column("played_on") == ["2026-03-03", "2026-03-10", "2026-03-10"]


def test_a_suggested_mapping_is_doubted_too():
    text = "\n".join(f"2026-03-0{day},Ada,Bo,draw" for day in range(1, 6))
    with pytest.raises(CommandError, match="--right DOUBT"):
        import_text(
            text,
            "--column=winner=2",
            "--column=loser=3",
            "--column=draw=4",
            "--column=ignore=1",
            DATE,
        )


def test_the_page_asks_about_a_doubt_with_its_lines(boss, settings):
    fix(settings, GAMES="Chess")
    page = bring(boss, f"Date,A,B,Result\n{GAMES}\n2026-03-03;Ada;Cy;1".replace(" / ", "\n"))
    assert "may hold games. Line 4: “2026-03-03;Ada;Cy;1”" in words(page)
    assert 'name="confirm"' not in page.text
    press(boss, answer(boss, page, {"right:left-out": "yes"}), "confirm")
    assert Match.objects.count() == 2


def test_a_game_that_is_nearly_the_clubs_is_asked_about_once():
    play("Ada", "Bo", game="Table tennis")
    text = "Date,Winner,Loser,Game\n2026-03-01,Ada,Bo,Table tenis\n"
    with pytest.raises(CommandError, match="Is “Table tenis” Table tennis"):
        import_text(text)
    import_text(text, "--means=Table tenis=Table tennis")
    assert "(1 in Table tennis)" in import_text(text + "2026-03-02,Cy,Bo,Table tenis")
