"""Box leagues and cups, into the club and out of it."""

import pytest
from django.core.management import CommandError

from ladder.club import cycles
from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.trail.models import Edit
from tests.club import board, command, forget_everything, import_text, press, words
from tests.ladder.admin.using import undo
from tests.ladder.events.test_boxes import admin_page, drawn, play_the_example, start, table

pytestmark = pytest.mark.usefixtures("today")

SHEET = """Date,Box,Winner,Loser,Score
2026-03-01,{2},Eli,Fay,3-1
2026-03-01,{2},Fay,Gus,3-0
2026-03-02,{2},Hal,Eli,3-1
2026-03-02,{1},Ann,Bo,3-2
2026-03-03,{1},Ann,Di,w/o
2026-03-03,{1},Bo,Cy,3-0
2026-03-04,{1},Bo,Di,3-1
2026-03-04,{1},Cy,Ann,3-1
"""
TABLE = ["Bo 13, Ann 12, Cy 6, Di 2 down", "Eli 7 up, Fay 7, Hal 5, Gus 1"]
CUP = """Date,Winner,Loser
2026-03-01,Di,Eli
2026-03-01,Cy,Fay
2026-03-08,Ann,Di
2026-03-08,Bo,Cy
2026-03-15,Bo,Ann
"""


@pytest.mark.parametrize(
    "labels", [("1", "2"), ("Box 1", "Box 2"), ("A", "b"), ("1.0", "2.00E+00")]
)
def test_a_sheets_box_column_gives_the_boxes(boss, labels):
    for _again in range(2):
        import_text(SHEET.format("", *labels), "--event=March")
    assert (table("march"), board("/events/march/")["kind"]) == (TABLE, "boxes")
    assert (Edit.objects.count(), Events().running()) == (1, [])
    undo(boss)
    assert not Events().all


def test_named_boxes_are_in_the_sheets_order_as_are_boxes_with_no_column():
    upside_down = ["Eli 7, Fay 7, Hal 5, Gus 1 down", "Bo 13 up, Ann 12, Cy 6, Di 2"]
    import_text(SHEET.format("", "Second", "Premier"), "--event=March")
    assert table("march") == upside_down
    forget_everything()
    import_text(SHEET.format("", "", ""), "--event=March", "--event-kind=boxes")
    assert table("march") == upside_down


def test_each_box_can_come_in_a_file_of_its_own():
    header, *lines = SHEET.format("", 1, 2).splitlines()
    import_text("\n".join([header, *lines[:3]]), "--event=March")
    assert {row["box"] for row in board("/events/march/")["rows"]} == {2}
    import_text("\n".join([header, *lines[3:]]), "--event=March", "--same-sheet=no")
    assert table("march") == TABLE


def test_a_league_that_was_imported_goes_on_here(boss):
    import_text(SHEET.format("", 1, 2), "--event=Boxes March 2026", "--game=Squash")
    press(boss, admin_page(boss, "boxes-march-2026"), "Next cycle")
    assert drawn() == ["Bo Ann Cy Eli", "Di Fay Hal Gus"]


@pytest.mark.parametrize(
    ("name", "league"),
    [
        ("Division 2, Jan 2027", "Division 2"),
        ("Boxes January 2026", "Boxes"),
        ("Liga März 2026", "Liga"),
        ("U15 boxes 2026-03", "U15 boxes"),
        ("Spring boxes", "Spring boxes"),
    ],
)
def test_a_cycles_name_says_its_league(name, league):
    assert cycles.league_of(Event(name, "Squash")) == league


def test_the_results_file_carries_both_kinds(boss):
    start(boss)
    play_the_example()
    import_text(CUP, "--event=Cup", "--event-kind=knockout")
    bracket = board("/events/cup/")["rows"]
    assert [row["rank"] for row in bracket] == [1, 2, 3, 3, 5, 5]
    assert "Bo wins the cup" in words("/events/cup/")

    exported = command("export_results")
    forget_everything()
    import_text(exported)
    assert (table(), board("/events/cup/")["rows"]) == (TABLE, bracket)
    assert command("export_results") == exported


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (SHEET.format("", 1, 2) + "2026-03-05,2,Ann,Hal,3-0", "Line 10 puts a player in box “2”"),
        (SHEET.format("", "Premier", 1), "Box “Premier” has no number"),
        ("Date,Box,Winner,Loser\n2026-03-01,1,Ann & Bo,Cy & Di", "are for singles"),
    ],
)
def test_boxes_that_cannot_be_right_save_nothing(text, error):
    with pytest.raises(CommandError, match=error):
        import_text(text, "--event=March")
    assert not Edit.objects.exists()
