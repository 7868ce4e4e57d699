from ladder.events.crosstables import of_event
from ratings.events import table
from tests.ratings.test_events import ROSTER, played, result


def test_a_mistyped_round_is_one_more_column():
    results = [result("Ann > Bo", 1), result("Cy 1", 1), result("Ann > Cy", 999)]
    found = of_event(table(results, ROSTER))
    assert found.columns == [1, 999]
    assert [mark.opponent for cell in found.lines[0].cells for mark in cell] == [3, 2]


def test_a_bye_that_is_booked_ahead_leaves_the_crosstable_alone():
    assert of_event(played("Ann > Bo", "Bo 0.5")) == of_event(played("Ann > Bo"))
