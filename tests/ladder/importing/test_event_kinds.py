"""An event's kind, into the club and out of it."""

import pytest
from django.core.management import CommandError

from ladder.club.event_list import Events
from ladder.recording import events
from ladder.trail.models import Edit
from tests.club import board, command, forget_everything, import_text, play, words
from tests.ladder.admin.using import undo
from tests.ladder.importing.stepping import answer, bring, press
from tests.ladder.importing.test_trf import REPORT

SHEET = "Date,Winner,Loser\n2026-03-01,Ada,Bo\n2026-03-02,Bo,Cy\n"


def results_file(first="all-play-all", second=""):
    return (
        "played_at,player_a,player_b,result,event,event_kind\n"
        f"2026-03-01,Ada,Bo,1,Cup,{first}\n2026-03-02,Bo,Cy,1,Cup,{second}\n"
    )


def kinds():
    return [(event.name, event.kind) for event in Events().all]


def test_the_kind_is_saved_in_the_imports_one_edit(boss):
    for _again in range(2):
        import_text(SHEET, "--event=Cup", "--event-kind=all-play-all")
    assert board("/events/cup/")["tie_breaks"] == ["sonneborn_berger", "wins"]
    assert (Edit.objects.count(), Events().running()) == (1, [])
    assert "All play all" in words(boss.get(f"/admin/trail/edit/{Edit.objects.get().pk}/change/"))
    undo(boss)
    assert kinds() == []


def test_a_file_leaves_an_admins_kind_alone_and_the_option_does_not(boss):
    play("Di", "Ed", event="Cup")
    with events.changing(None, event := Events().all[0]):
        event.kind = "swiss"
    import_text(results_file())
    assert kinds() == [("Cup", "swiss")]
    assert "gets its kind: All play all" in import_text(results_file(), "--event-kind=all-play-all")
    assert kinds() == [("Cup", "all-play-all")]
    undo(boss)
    assert kinds() == [("Cup", "swiss")]


def test_the_export_has_the_kinds_that_are_decided():
    play("Di & Ed", "Flo & Gus", event="Pairs")
    assert "event_kind" not in command("export_results")
    import_text(results_file("All play all"))
    exported = command("export_results")
    forget_everything()
    import_text(exported)
    assert kinds() == [("Pairs", ""), ("Cup", "all-play-all")]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ("", ""),
        ("092 Individual: Swiss-System\n", "swiss"),
        ("092 Individual: Round-Robin\n", "all-play-all"),
        ("092 Swiss\n192 BERGER_ROUNDROBIN\n", "all-play-all"),
        ("192 FIDE_DUTCH_2026\n", "swiss"),
    ],
)
def test_a_report_says_its_own_kind(lines, kind):
    import_text(lines + REPORT)
    assert kinds() == [("Spring Open", kind)]


@pytest.mark.parametrize(
    ("text", "option", "error"),
    [
        (results_file("ladder"), "", "Line 2: “ladder” is not a kind .* are swiss, all-play-all"),
        (results_file(second="swiss"), "", "Line 3 gives its event another kind"),
        (results_file(), "--event-kind=ladder", "invalid choice"),
        (SHEET, "--event-kind=swiss", "Use --event NAME"),
    ],
    ids=["unknown", "two", "option", "no-event"],
)
def test_a_kind_that_cannot_be_used_saves_nothing(text, option, error):
    with pytest.raises(CommandError, match=error):
        import_text(text, *option.split())
    assert not Edit.objects.exists()


def test_a_deleted_event_does_not_come_back_for_its_kind():
    import_text(results_file())
    events.delete(None, Events().all[0])
    import_text(results_file())
    assert kinds() == []


@pytest.mark.parametrize(("option", "name"), [("--game=Chess", "Cup"), ("--event=Open", "Open")])
def test_a_sheet_that_moves_leaves_no_empty_event(option, name):
    import_text(results_file())
    import_text(results_file(), option, "--same-sheet=yes")
    assert kinds() == [(name, "all-play-all")]


def test_the_admin_gives_the_kind_beside_the_name(boss):
    play("Di", "Ed")
    page = press(boss, bring(boss, SHEET), "questions")
    assert "Kind of event As the games show Swiss All play all" in words(page)
    preview = answer(boss, page, {"event": "Cup", "event_kind": "all-play-all"})
    assert kinds() == []
    press(boss, preview, "confirm")
    assert kinds() == [("Cup", "all-play-all")]


def test_a_header_in_capitals_still_gives_the_event_and_its_kind():
    import_text(results_file().replace("event,event_kind", "Event,Event Kind"))
    assert kinds() == [("Cup", "all-play-all")]
