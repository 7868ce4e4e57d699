"""A sheet that has changed too much to be known for sure is asked about, and never doubled."""

import pytest
from django.core.management import CommandError

from ladder.models import Match
from tests.club import import_text


def lines(header, rows):
    return "\n".join([header, *rows.split()])


def pairs():
    return sorted(str(match).replace(" beat ", ",") for match in Match.objects.all())


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ("Jon,Bo Cy,Di Ed,Jon Bo,Cy Di,Ed", "John,Bo Cy,Di Ed,John Bo,Cy Di,Ed Cy,Ed", ""),
        ("Ada,Bo Ada,Cy Di,Ada", "Adele,Bo Adele,Cy Di,Adele", ""),
        ("Ada,Bo Cy,Di Ed,Flo", "Ada,Bo Cy,Di Flo,Ed Ada,Cy", ""),
        ("Ed,Flo Cy,Di Ada,Bo Gus,Hal Bo,Cy", "Ada,Bo Bo,Cy Di,Cy Ed,Flo Gus,Hal", ""),
        ("A,B C,D E,F A,C B,D E,A F,B", "A,C B,D E,A F,B D,E C,F B,E", "A,B C,D E,F"),
    ],
    ids=["respelt", "respelt everywhere", "short", "sorted and mended", "rolled on"],
)
def test_an_undated_sheet(before, after, kept):
    import_text(lines("Winner,Loser", before), "--date=2026-03-01")
    again = lines("Winner,Loser", after), "--date=2026-03-08", "--right=names"
    with pytest.raises(CommandError, match="--same-sheet"):
        import_text(*again)
    import_text(*again, "--same-sheet=yes", "--changed=all")
    assert pairs() == sorted(f"{after} {kept}".split())
    assert import_text(again[0]).endswith("Imported 0 results.\n")


def test_the_same_games_under_another_date_are_asked_about():
    night = lines("Date,Winner,Loser", "{0},Ada,Bo {0},Cy,Di {0},Bo,Cy {0},Ada,Di").format
    import_text(night("2026-03-01"))
    with pytest.raises(CommandError, match="--same-sheet"):
        import_text(night("2026-03-02"))
    assert "Imported 4 " in import_text(night("2026-03-08"), "--same-sheet=no")


def test_the_same_fixtures_without_dates_and_with_other_scores_are_new():
    night = lines("P1,P2,Score", "Ada,Bo,3-{0} Cy,Di,3-{0} Ada,Cy,3-{0}").format
    import_text(night(0), "--date=2026-03-01")
    assert import_text(night(1), "--date=2026-03-08").endswith("3 results (3 in General).\n")


def test_a_sheet_of_a_named_game_does_not_correct_one_of_no_game_unasked():
    import_text(lines("Date,Winner,Loser", "2026-03-01,Ada,Bo 2026-03-01,Cy,Di"))
    other = lines("Date,Winner,Loser", "2026-03-01,Ada,Bo 2026-03-01,Di,Cy"), "--game=Go"
    with pytest.raises(CommandError, match="--same-sheet"):
        import_text(*other)
    assert "(2 in Go)" in import_text(*other, "--same-sheet=no", "--new=all")


def test_a_yes_that_fits_no_sheet_is_refused():
    with pytest.raises(CommandError, match="No earlier sheet"):
        import_text("Date,Winner,Loser\n2026-03-01,Ada,Bo", "--same-sheet=yes")
