import io
import zipfile
from datetime import UTC, date

import pytest
from django.core.management import CommandError
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.importing.columns.roles import ROLES
from ladder.importing.questions import Unanswered
from ladder.importing.refusals import ListOfPlayers, NoRowsOfGames, Refusal, TooLarge
from ladder.models import Match, Player
from tests.club import command, import_text
from tests.ladder.importing.shapes import SAMPLES, games, reading, workbook


def saved():
    return [(str(one.played_on), str(one)) for one in Match.objects.in_replay_order()]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("[sd]*.*")), ids=lambda path: path.name)
def test_every_shape_gives_the_results_of_the_plain_file(sample):
    command("import_results", sample)
    results = saved()
    assert (len(results), Player.objects.count()) == (12 if sample.name[0] == "s" else 6, 5)
    plain = reading((SAMPLES / f"{sample.name[:7]}.csv").read_bytes()).rows
    assert [day for day, _ in results] == [row.line.cells[0] for row in plain]
    assert [words for _, words in results] == games(
        (SAMPLES / f"{sample.name[:7]}.csv").read_bytes()
    )


@pytest.mark.parametrize(
    ("name", "option", "answer", "days"),
    [
        ("date-order", "--date-order", ["day-first"], ["2025-04-03", "2025-06-05"]),
        ("date-order", "--date-order", ["month-first"], ["2025-03-04", "2025-05-06"]),
        ("no-dates", "--date", ["2025-01-05"], ["2025-01-05", "2025-01-05"]),
        ("no-year", "--first-year", ["2024"], ["2024-12-16", "2025-01-13"]),
        (
            "columns",
            "--column",
            ["player_a=heim", "player_b=3", "score_a=Tore H", "score_b=Tore G"],
            ["2025-03-14", "2025-03-21"],
        ),
    ],
)
def test_nothing_is_saved_until_the_named_option_answers(name, option, answer, days):
    with pytest.raises(CommandError, match=f"Use {option} "):
        command("import_results", SAMPLES / f"ask-{name}.csv")
    assert not Player.objects.exists()
    command("import_results", SAMPLES / f"ask-{name}.csv", *(f"{option}={one}" for one in answer))
    assert saved() == list(
        zip(days, ["Ada beat Björn Müller", "Björn Müller beat Chloé"], strict=True)
    )


def test_each_bad_line_is_named_and_nothing_is_saved_unless_they_are_skipped():
    with pytest.raises(CommandError, match="--skip-bad-rows"):
        command("import_results", SAMPLES / "bad-rows.csv")
    assert not Player.objects.exists()
    output = command("import_results", SAMPLES / "bad-rows.csv", "--skip-bad-rows")
    assert [line for line in output.splitlines() if line.startswith("Line ")] == [
        "Line 3: “Dev R” did not play in this game.",
        "Line 4: “Cloé” did not play in this game. Did you mean Chloé?",
        "Line 5: “Ada” is in this result twice.",
        "Line 6: There is no such date as “2025-02-30”.",
        "Line 7: “2205-03-18”: This date is in the future.",
        "Line 8: There is no opponent.",
    ]
    assert [words for _, words in saved()] == [
        "Ada beat Björn Müller",
        "Chloé drew with Björn Müller",
    ]


def test_a_dry_run_says_what_is_left_out_and_saves_nothing():
    output = command("import_results", SAMPLES / "singles.pgn", "--dry-run")
    assert "Unfinished games are left out: 1" in output
    assert "Would import 12 results" in output
    assert not Player.objects.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_as_spreadsheets_save_it(encoding, separator, ending):
    lines = [
        "Ladder; 2025, spring",
        "",
        "PLAYER A~player b~Result",
        '"Müller, B"~Chloé~"0,5"',
        "~~",
        "Zoë~Chloé~0",
    ]
    data = ending.join(lines).replace("~", separator).encode(encoding)
    assert games(data) == ["Müller, B drew with Chloé", "Chloé beat Zoë"]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks_keep_their_line_numbers_dates_and_text_scores(kind):
    rows = [
        [],
        [None, "Club"],
        [None, "Date", "Home", "Away", "Home score", "Away score"],
        [None, date(2025, 4, 3), "Ada", "Bo", "9", 11],
    ]
    data = workbook(kind, {"Table": [["Player", "Rating"], ["Ada", 1200]], "Games": rows})
    (row,) = reading(data).rows
    assert (row.line.number, row.outcome[:2]) == (4, (0, "9-11"))
    assert timezone.localdate(row.played_at) == date(2025, 4, 3)


def test_several_sheets_of_results_are_asked_about():
    data = workbook("xlsx", {name: [["Winner", "Loser"], [name, "Bo"]] for name in ("Ada", "Cy")})
    with pytest.raises(Unanswered, match="several sheets"):
        reading(data)
    assert games(data, sheet="cy") == ["Cy beat Bo"]


def test_pgn_tags_are_read_around_comments_and_a_missing_last_marker():
    game = '[Event "x"]\n[Date "2025.??.??"]\n[White "O\\"Neil, A"]\n[Black "Bo"]\n[Result "{0}"]\n\n1. e4 {{0-1 looks near}} '
    data = game.format("1/2-1/2") + "1/2-1/2\n\n" + game.format("1-0")
    assert games(data.encode()) == ['O"Neil, A drew with Bo', 'O"Neil, A beat Bo']


def test_an_online_pgn_is_ordered_by_its_times_and_keeps_casual_games_casual():
    game = '[Event "{} Blitz game"]\n[White "Ada"]\n[Black "Bo"]\n[Result "{}"]\n[UTCDate "2025.03.04"]\n[UTCTime "{}:00:00"]\n\n1. e4 *\n\n'
    rows = reading(
        (game.format("Casual", "1-0", 20) + game.format("Rated", "0-1", 10)).encode()
    ).rows
    assert [
        (row.played_at.astimezone(UTC).hour, row.outcome.result, row.outcome.ranked) for row in rows
    ] == [
        (10, 0, True),
        (20, 1, False),
    ]


def test_a_pgns_variant_is_kept():
    game = '[White "Ada"]\n[Black "Bo"]\n[Result "1-0"]\n[Variant "{}"]\n\n1-0\n\n'
    data = "".join(map(game.format, ("Chess960", "Standard", "King of the Hill"))).encode()
    variants = [row.details.get("variant") for row in reading(data).rows]
    assert variants == ["Chess960", None, "King-of-the-Hill"]


@pytest.mark.parametrize(
    "text",
    [
        '{"games": [{"white": {"name": "Ada", "result": "win"}, "black": {"name": "Bo", "result": "resigned"}}]}',
        '{"winner": "Ada", "loser": "Bo"}\n{"winner": "Ada", "loser": "bye"}\n',
        "4 March 2025\nAda beat Bo\nAda vs bye",
        "2025-03-04 Bo 1-3 Ada",
        "2025-03-04\tAda beat Bo\t3-1",
        "* Ada - Bo 1 - 0",
        "1. Ada beat Bo, 11-7, 11-9",
    ],
)
def test_json_and_plain_lines(text):
    assert games(text.encode()) == ["Ada beat Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[1]PB[Ada]PW[Bo]RE[B+R])",
        "; CL[A]\n1 Quill Ada 2d DE Ber 2+/w 3+/b 4-/w",
        "<!DOCTYPE html><table>",
        "%PDF-1.7 \0",
        "No,Name,R1,R2,Pts\n1,Ada,2w1,3b1,2\n2,Bo,1b0,4w1,1",
        ",Ada,Bo,Cy\nAda,X,1,0\nBo,0,X,1\nCy,1,0,X",
        "Minutes of the meeting\nIt was agreed to buy new clocks",
    ],
)
def test_a_file_with_no_rows_of_games_is_refused_with_an_example(text):
    with pytest.raises(NoRowsOfGames, match="such as “2025-03-14, Ada, Bo, 1-0”"):
        reading(text.encode())


def test_standings_are_called_a_list_of_players():
    with pytest.raises(ListOfPlayers):
        reading("Rank,Player,Played,Won,Lost,Points / 1,Ada,3,2,1,6 / 2,Bo,3,1,2,3")


@pytest.mark.parametrize("gap", ["\t", "   "])
@pytest.mark.parametrize(
    "rows",
    [
        "Date|White|Black|Result|Event / 13/10/2025|Ada Quill|Bo Fenn|1-0|Ladder",
        "Date|Home|Score|Away|Venue / 13/10/2025|Ada Quill|3-1|Bo Fenn|Hall",
    ],
)
def test_text_with_columns_is_read_by_its_cells(rows, gap):
    rows += " / " + rows.partition(" / ")[2]
    assert games(rows.replace("|", gap)) == ["Ada Quill beat Bo Fenn"] * 2


def test_an_unclosed_quote_is_refused_rather_than_swallowing_rows():
    with pytest.raises(Refusal, match="Line 2 has a stray quotation mark"):
        reading('Winner,Loser,Notes / Ada,Bo,"oops / Bo,Cy, / Cy,Di,a gap of 9" / Di,Bo,')


def test_files_past_the_limits_are_refused():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("content.xml", b" " * 50_000_001)
    for data, cause in {
        b" " * 50_000_001: "larger than 50 MB",
        bomb.getvalue(): "unpacks to more than 50 MB",
        b"a,b\n" * 1_000_002: "more than 1,000,000 rows",
    }.items():
        with pytest.raises(TooLarge, match=cause):
            reading(data)


def test_our_own_header_is_read_like_any_other_once_its_result_column_is_set_aside():
    sheet = "played_at,player_a,player_b,result,victor\n2025-03-04,Ada,Bo,1,Bo"
    import_text(sheet, "--column=ignore=result", "--column=winner=victor")
    assert str(Match.objects.get()) == "Bo beat Ada"


def results_or_a_named_error(data, *options):
    try:
        outcome = import_text(data, "--skip-bad-rows", *options)
    except CommandError as error:
        assert len(str(error)) > 10
    else:
        assert "Imported" in outcome


CELLS = st.text(max_size=6) | st.sampled_from(
    [
        *(
            "",
            "Ada",
            "Bo",
            "Cy",
            "Di",
            "Ada & Bo",
            "draw",
            "W",
            "B+T",
            "1",
            "0",
            "½",
            "-0",
            "2",
            "1e-999",
            "nan",
            "²",
        ),
        *(
            "11-9",
            "1-0",
            "0,0",
            "true",
            "19",
            "x" * 200,
            "2025-03-04",
            "3/4/25",
            "29-02",
            "0000-00-00",
            "45720.5",
        ),
        *(
            "250930",
            "1741100000",
            "4 Mar",
            "Mar 99999999999",
            "25:61",
            "2025-03-04T10:00+99:00",
            "1800-01-01T00:00+14:00",
        ),
    ]
)
HEADERS = st.sampled_from(
    [*ROLES, "Date", "White", "Black", "Set 1", "Score 1", "Score 2", "Player", "Team 1", ""]
)
OPENINGS = st.sampled_from(
    [
        [],
        ["winner", "loser"],
        ["Player 1", "Player 2", "Score"],
        ["played_at", "player_a", "player_b", "result"],
    ]
)


@settings(max_examples=250)
@given(
    OPENINGS,
    st.lists(HEADERS, max_size=5),
    st.lists(st.lists(CELLS, max_size=8), max_size=5),
    st.booleans(),
)
def test_any_table_gives_results_or_a_named_error(opening, more, rows, sound):
    start = {2: ["Ada", "Bo"], 3: ["Ada", "Bo", "2-1"], 4: ["2025-03-04", "Ada", "Bo", "1"]}
    rows = [start.get(len(opening), []) + row[: len(more)] for row in rows] if sound else rows
    text = "\n".join("\t".join(row) for row in [opening + more, *rows])
    results_or_a_named_error(text, "--date=2025-01-01", "--first-year=2024")


@settings(max_examples=150)
@given(
    st.sampled_from(sorted(SAMPLES.rglob("*.*"))),
    st.floats(0, 1),
    st.integers(0, 40),
    st.binary(max_size=8),
)
def test_any_damaged_file_gives_results_or_a_named_error(sample, where, cut, junk):
    data = sample.read_bytes()
    at = int(where * len(data))
    results_or_a_named_error(data[:at] + junk + data[at + cut :])
