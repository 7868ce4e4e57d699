"""A sheet that holds games which were reported or entered here too."""

import pytest
from django.core.management import CommandError

from ladder.models import Match
from ladder.models.records import Result
from tests.club import buttons, import_text, words
from tests.ladder.importing.stepping import bring
from tests.ladder.reporting.playing import report, stored

HEADER = "date,winner,loser,score,casual\n"
LATER = "2026-03-20,Cy,Di,,no\n"


def test_a_report_of_sets_won_is_the_sheets_row_of_sets_whatever_its_time(ada):
    report(ada, "lost", "Bo", score="1-3")
    sheet = HEADER + "2026-03-20 17:30,Bo,Ada,11-5 9-11 11-7 11-8,no\n"
    assert "Imported 0 results." in import_text(sheet)
    assert Match.objects.get().score == "5-11 11-9 7-11 8-11"
    assert not buttons(ada.get("/me/"), "Take it back")
    assert import_text(sheet + LATER).endswith("Imported 1 result (1 in General).\n")


@pytest.mark.parametrize(
    ("row", "afterwards"),
    [
        ("2026-03-19,Ada,Bo,,no", "Ada beat Bo"),
        ("2026-03-20,Ada,Bo,,yes", "Ada beat Bo"),
        ("2026-03-20,Ada,Bo,3-0,no", "Ada beat Bo"),
        ("2026-03-20,Bo,Ada,,no", "Bo beat Ada"),
    ],
)
@pytest.mark.parametrize("answer", ["--changed=2", "--known=2"])
def test_a_row_that_differs_is_asked_about_once(ada, row, afterwards, answer):
    report(ada, "won", "Bo", score="3-1")
    sheet = f"{HEADER}{row}\n"
    with pytest.raises(CommandError, match="--changed LINE or --new LINE"):
        import_text(sheet)
    assert "Would import 1 result" in import_text(sheet, "--new=2", "--dry-run")
    before = Result.of(Match.objects.get()).without_metadata()
    import_text(sheet, answer)
    is_kept = Result.of(Match.objects.get()).without_metadata() == before
    assert is_kept == (answer == "--known=2")
    for grown in (sheet + LATER, sheet + LATER * 2):
        output = import_text(grown)
        assert output.endswith("Imported 1 result (1 in General).\n")
        assert "Changed" not in output
    assert stored() == ["Ada beat Bo" if is_kept else afterwards, "Cy beat Di", "Cy beat Di"]


def test_the_preview_asks_too(ada, boss):
    report(ada, "won", "Bo")
    preview = bring(boss, HEADER + "2026-03-20,Bo,Ada,,no")
    assert "Stored: 20 March 2026: Ada beat Bo Line 2: 20 March 2026: Bo beat Ada" in words(preview)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2026-03-20,Ada,Bo,3-1,no", "2026-03-20,Bo,Ada,3-2,no"),
        ("2026-03-20 17:00,Ada,Bo,,no", "2026-03-20 18:00,Ada,Bo,,no"),
    ],
)
def test_between_two_sheets_differing_scores_or_times_mean_two_games(first, second):
    import_text(HEADER + first)
    assert "Imported 1 result" in import_text(HEADER + second)
