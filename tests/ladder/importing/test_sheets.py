"""A sheet is known again, and its results are brought up to date."""

import random
from datetime import datetime, timedelta

import pytest
from django.core.management import CommandError

from ladder.models import Match, Player
from ladder.trail.models import Edit
from tests.club import command, everything, import_text, play, player, round_robin
from tests.ladder.admin.using import change, delete, record, undo
from tests.ladder.importing.shapes import workbook
from tests.ladder.operations.test_backups import RELEASES, empty_the_club

ROWS = [
    "2026-03-01,Ada,Bo,3-1,yes",
    "2026-03-01,Cy,Di,3-0,yes",
    "2026-03-08,Bo,Cy,3-2,yes",
    "2026-03-08,Di,Ada,3-1,yes",
    "2026-03-15,Ada,Cy,3-0,yes",
]
LATER = "2026-03-19,Bo,Di,3-0,yes"


def sheet(*rows, third=ROWS[2]):
    return "\n".join(["Date,Winner,Loser,Score,Ranked", *(rows or [*ROWS[:2], third, *ROWS[3:]])])


def third():
    match = Match.objects.order_by("id")[2]
    return f"{match.played_on.day}: {match} {match.score}{' casual' * (not match.ranked)}"


@pytest.mark.parametrize(
    ("row", "wanted"),
    [
        ("2026-03-08,Cy,Bo,3-2,yes", "8: Cy beat Bo 2-3"),
        ("2026-03-08,Bob,Cy,3-2,yes", "8: Bob beat Cy 3-2"),
        ("2026-03-07,Bo,Cy,3-2,yes", "7: Bo beat Cy 3-2"),
        ("2026-03-08,Bo,Cy,3-0,yes", "8: Bo beat Cy 3-0"),
        ("2026-03-08,Bo,Cy,3-2,no", "8: Bo beat Cy 3-2 casual"),
    ],
)
def test_a_changed_row_corrects_its_result_in_place_and_one_undo_takes_all_back(boss, row, wanted):
    import_text(sheet())
    before = everything()
    output = import_text(f"{sheet(third=row)}\n{LATER}")
    assert "corrected: 1.\n  Line 4: 8 March 2026: Bo beat Cy 3-2 → " in output
    assert (third(), Match.objects.count()) == (wanted, 6)
    undo(boss)
    assert everything() == before
    assert "with 1 corrected" in import_text(sheet(third=row))


def test_of_identical_rematches_the_mended_one_is_corrected():
    import_text(sheet(*[ROWS[0]] * 4))
    import_text(sheet(ROWS[0], "2026-03-01,Bo,Ada,3-1,yes", ROWS[0], ROWS[0]))
    assert [one.result for one in Match.objects.order_by("id")] == [1, 0, 1, 1]


@pytest.mark.parametrize("edit", [lambda boss, one: change(boss, one, score="3-1"), delete])
def test_a_result_that_was_also_edited_here_stays_and_is_listed(boss, edit):
    import_text(sheet())
    edit(boss, Match.objects.order_by("id")[2])
    before = everything()
    assert "so ours stay: 1" in import_text(sheet(third="2026-03-08,Cy,Bo,3-2,yes"))
    assert everything() == before


def test_a_sheet_never_changes_a_result_that_was_entered_by_hand(boss):
    record(boss, "Bo", "Cy", day="2026-03-08", casual="on")
    import_text(sheet(), "--known=4")
    for text in (sheet(), sheet(third="2026-03-08,Cy,Bo,3-2,yes")):
        import_text(text)
    assert Match.objects.count() == 5
    assert Match.objects.values_list("result", "ranked", "score").earliest("id") == (
        1,
        False,
        "3-2",
    )


def test_a_row_that_is_gone_stays_listed_until_it_is_deleted():
    import_text(sheet())
    shorter = sheet(*ROWS[:2], *ROWS[3:], LATER)
    for _week in range(2):
        assert (
            "No longer in the sheet: 1. Delete them: no, unless --delete-gone\n  8 March"
            in import_text(shorter)
        )
    import_text(shorter, "--delete-gone")
    assert Match.objects.count() == 5
    assert "No longer in" not in import_text(shorter)


def test_a_deleted_row_returns_with_a_newer_sheet_but_not_with_an_older_copy():
    import_text(sheet())
    assert "with 1 deleted" in import_text(sheet(*ROWS[:2], *ROWS[3:]), "--delete-gone")
    assert "older copy of the sheet: 1" in import_text(sheet())
    assert "Line 4: deleted → 8 March" in import_text(f"{sheet()}\n{LATER}")
    assert (third(), Match.objects.count()) == ("8: Bo beat Cy 3-2", 6)
    assert import_text(f"{sheet()}\n{LATER}").endswith("Imported 0 results.\n")


def test_a_row_that_has_become_a_bad_line_is_not_gone():
    import_text(sheet())
    spoilt = sheet(third="2026-03-44,Bo,Cy,3-2,yes")
    import_text(f"{spoilt}\n{LATER}", "--skip-bad-rows", "--delete-gone")
    import_text(f"{sheet(third='2026-03-08,Cy,Bo,3-2,yes')}\n{LATER}", "--changed=all")
    assert (third(), Match.objects.count()) == ("8: Cy beat Bo 2-3", 6)


@pytest.mark.parametrize(("answer", "count"), [("--changed=4", 5), ("--new=all", 6)])
def test_a_row_that_is_not_plainly_the_same_game_is_asked_about(answer, count):
    import_text(sheet())
    mended = sheet(third="2026-03-09,Bo,Eve,3-2,yes")
    with pytest.raises(CommandError, match="Is line 4 a game that is in"):
        import_text(mended)
    import_text(mended, answer)
    import_text(mended)
    assert Match.objects.count() == count


def test_a_name_mended_all_through_a_sheet_is_asked_about_and_not_doubled():
    rows = [f"2026-03-0{day},Ada,Bo,3-1,yes" for day in range(1, 5)]
    import_text(sheet(*rows))
    respelt = sheet(*rows).replace("Ada", "Adele")
    with pytest.raises(CommandError, match="Update that sheet"):
        import_text(respelt)
    import_text(respelt, "--same-sheet=yes", "--changed=all")
    assert [str(one) for one in Match.objects.all()] == ["Adele beat Bo"] * 4


def test_a_misspelt_player_who_is_left_with_no_games_goes_and_an_undo_brings_them_back(boss):
    misspelt = sheet(third="2026-03-08,Boo,Cy,3-2,yes")
    import_text(misspelt)
    import_text(sheet())
    assert "older copy of the sheet: 1" in import_text(misspelt)
    assert not Player.objects.filter(name="Boo").exists()
    undo(boss)
    assert third() == "8: Boo beat Cy 3-2"


def test_a_member_who_is_left_with_no_games_stays():
    player("Boo")
    import_text(sheet(third="2026-03-08,Boo,Cy,3-2,yes"))
    import_text(sheet())
    assert Player.objects.filter(name="Boo").exists()


def test_naming_the_game_of_a_known_sheet_moves_all_of_it(boss):
    import_text(sheet(), "--game=Pool")
    mended = f"{sheet(third='2026-03-08,Cy,Bo,3-2,yes')}\n{LATER}"
    with pytest.raises(CommandError, match="--same-sheet"):
        import_text(mended, "--game=Chess")
    import_text(mended, "--game=Chess", "--same-sheet=yes")
    assert [one.game for one in Match.objects.all()] == ["Chess"] * 6
    undo(boss)
    assert "with 5 moved" in import_text(sheet(), "--game=Go")
    assert "1 result (1 in Go)." in import_text(f"{sheet()}\n{LATER}")


def test_a_row_that_is_kept_as_stored_is_not_asked_about_again():
    import_text(sheet())
    mended = sheet(third="2026-03-09,Bo,Di,3-2,yes")
    import_text(mended, "--known=4")
    assert import_text(f"{mended}\n{LATER}").endswith("1 result (1 in General).\n")
    assert third() == "8: Bo beat Cy 3-2"


def test_two_sheets_with_one_header_each_keep_their_own_answers():
    first, second = (f"Date,Winner,Loser\n03/04,{pair}\n05/04,{pair}\n" for pair in ("A,B", "C,D"))
    import_text(first, "--date-order=day-first", "--first-year=2024")
    with pytest.raises(CommandError, match="--first-year"):
        import_text(second)
    import_text(second, "--date-order=month-first", "--first-year=2024")
    assert "on 6 May 2024" in import_text(first + "06/05,A,B")


def test_a_small_file_reads_no_result_of_other_days(monkeypatch):
    import_text(sheet())
    monkeypatch.setattr("ladder.importing.plan.history.results_in", None)
    assert "Imported 1 result" in import_text(sheet(LATER))


@pytest.mark.parametrize("kept", [0, 1, 3])
def test_a_sheet_that_was_cleared_for_a_new_week_is_all_new(kept):
    import_text(sheet())
    week = [f"2026-03-19{row[10:]}" for row in ROWS[:2]]
    assert "Imported 2 results (2 in General)." in import_text(sheet(*ROWS[5 - kept :], *week))


def test_an_older_copy_reverts_nothing_but_a_newer_one_may_change_back():
    import_text(sheet())
    import_text(f"{sheet(third='2026-03-08,Cy,Bo,3-2,yes')}\n{LATER}")
    assert "older copy of the sheet: 1" in import_text(sheet())
    assert third() == "8: Cy beat Bo 2-3"
    import_text(f"{sheet()}\n{LATER}")
    assert third() == "8: Bo beat Cy 3-2"


def test_a_rematch_with_another_score_in_another_file_is_new():
    import_text(sheet())
    assert "Imported 1 result (1 in General)." in import_text(sheet("2026-03-01,Ada,Bo,3-0,yes"))


def test_the_game_columns_date_order_and_year_are_remembered():
    round_robin(game="Darts")
    text = "Date,Left,Right,For,Opp\n03/04,Ada,Bo,1,3\n05/04,Cy,Bo,3,0\n"
    answers = "--game=Chess --date-order=day-first --first-year=2025 --column=score_a=5 --column=score_b=4"
    import_text(text, *answers.split())
    import_text(text + "06/05,Di,Ada,0,3\n")
    latest = Match.objects.latest("id")
    assert (Match.objects.count(), str(latest), latest.game) == (9, "Di beat Ada", "Chess")
    assert str(latest.played_on) == "2025-05-06"


def test_new_rows_follow_their_game_when_it_is_renamed(boss):
    play("Ada", "Bo", game="Darts")
    import_text(sheet(), "--game=Pong")
    command("rename_game", "Pong", "Table tennis")
    for options in ((), ("--game=Pong",)):
        assert "(1 in Table tennis)" in import_text(f"{sheet()}\n{LATER}", "--dry-run", *options)


def test_old_rows_stay_with_a_player_whose_name_a_newcomer_has_taken(boss):
    import_text(sheet())
    change(boss, player("Di"), name="Di Senior")
    player("Di")
    assert import_text(sheet()).endswith("Imported 0 results.\n")


def test_a_workbook_and_its_displayed_text_are_one_sheet():
    header, start = ["Timestamp", "Winner", "Loser"], datetime(2026, 3, 4, 18, 10, 59, 700_000)
    rows = [[start + timedelta(minutes=9 * n), "Ada", name] for n, name in enumerate("BCDE")]
    import_text(workbook("xlsx", {"Responses": [header, *rows[:3]]}))
    shown = [f"{at + timedelta(seconds=1):%m/%d/%Y %H:%M}\t{a}\t{b}" for at, a, b in rows]
    assert import_text("\n".join(["\t".join(header), *shown])).endswith(
        "1 result (1 in General).\n"
    )


@pytest.mark.parametrize("removed", [0, 1])
def test_one_mended_row_among_thousands_without_dates_is_one_correction(removed):
    chance = random.Random(1)
    rows = [",".join(chance.sample(["Ada", "Bo", "Cy", "Di"], 2)) for _ in range(2500)]
    import_text("\n".join(["Winner,Loser", *rows]), "--date=2026-03-01")
    rows[1800] = ",".join(rows[1800].split(",")[::-1])
    assert "0 results, with 1 corrected" in import_text(
        "\n".join(["Winner,Loser", *rows[removed:]])
    )


def test_an_undated_sheet_is_known_when_sorted_and_asked_about_when_also_grown():
    rows = ["Di,Ada", "Cy,Bo", "Bo,Ada", "Bo,Di", "Ada,Cy", "Ada,Bo"]
    import_text("\n".join(["Winner,Loser", *rows]), "--date=2026-03-01")
    assert "Imported 0 results." in import_text("\n".join(["Winner,Loser", *sorted(rows)]))
    grown = "\n".join(["Winner,Loser", *sorted([*rows, "Cy,Di"])])
    with pytest.raises(CommandError, match="--same-sheet"):
        import_text(grown, "--date=2026-03-08")
    assert "Imported 1 " in import_text(grown, "--date=2026-03-08", "--same-sheet=yes")


def test_a_sheet_from_the_first_release_is_known_and_corrected():
    command("restore", RELEASES / "0.1.0.backup")
    text = (RELEASES / "0.1.0.csv").read_text().replace("28,Bo,Ada", "28,Ada,Bo")
    output = import_text(text + "2026-01-05,Bo,Di,3-0\n")
    assert output.endswith("Imported 1 result (1 in Squash), with 1 corrected.\n")
    assert "Zelda" not in output


def test_a_name_erased_by_the_first_release_stays_away_without_its_import():
    command("restore", RELEASES / "0.1.0.backup")
    assert "Imported 0" in import_text("Date,Winner,Loser\n2025-03-01,Zelda,Ada")


def test_a_new_sheet_in_a_club_with_several_games_is_asked_about():
    for game in ("Chess", "Go"):
        play("Ada", "Bo", game=game)
    with pytest.raises(CommandError, match="Use --game NAME: Chess or Go"):
        import_text("Date,Winner,Loser\n2026-03-01,Ada,Bo")
    assert "1 in Chess" in import_text("played_at,player_a,player_b,result\n2026-03-01,Ada,Bo,1")


def a_game(chance, number):
    a, b = chance.sample(["Ada", "Bo", "Cy", "Di", "Eve"], 2)
    when = datetime(2026, 1, 1, 19) + timedelta(days=number // 3, minutes=number % 3 * 20)
    return {"when": when, "a": a, "b": b, "score": f"3-{chance.randrange(3)}", "ranked": "yes"}


def mend(chance, row):
    others = sorted({"Ada", "Bo", "Cy", "Di", "Eve", "Flo"} - {row["a"], row["b"]})
    row |= chance.choice(
        [
            {"a": row["b"], "b": row["a"]},
            {"b": chance.choice(others)},
            {"when": row["when"] - timedelta(days=1, minutes=chance.randrange(2, 9))},
            {"score": "5-4"},
            {"ranked": "no"},
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_sheet_that_is_grown_mended_and_sorted_ends_as_one_fresh_import(seed):
    chance = random.Random(seed)
    numbers = chance.sample(range(90), 40)
    rows = [a_game(chance, numbers.pop()) for _ in range(8)]

    def text():
        return sheet(*("{when},{a},{b},{score},{ranked}".format(**row) for row in rows))

    import_text(text())
    for _week in range(8):
        for row in chance.sample(rows, chance.randrange(3)):
            mend(chance, row)
        for _ in range(chance.randint(1, 3)):
            rows.insert(
                chance.choice([0, len(rows) // 2, len(rows)]), a_game(chance, numbers.pop())
            )
        if chance.random() < 0.4:
            key = chance.choice(["when", "a", "score"])
            rows.sort(key=lambda row: row[key], reverse=chance.random() < 0.5)
        # No row is ever removed, so this is the true answer to any question.
        import_text(text(), "--changed=all")
    kept_up = {path: board for path, board in everything().items() if path != "history"}
    assert Edit.objects.count() == 9
    empty_the_club()
    import_text(text())
    assert {path: everything()[path] for path in kept_up} == kept_up
