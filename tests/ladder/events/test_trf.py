"""Writing an event as FIDE's TRF."""

import random

import pytest

from ladder.club.event_list import Events
from ladder.events import trf
from ladder.models import Match
from tests.club import bye, command, edit_player, forget_everything, import_text, play
from tests.ladder.importing.shapes import table_of, tables

NAMES = ("Åsa Öberg", "Bo", "Zoë van der Berg", "李 娜", "Łukasz Żak", "Ed Bye", "=Flo", "Gus II")
LONG = "Wolfeschlegelsteinhausenbergerdorff"


def written():
    (event,) = Events().all
    return trf.write(event, table_of(event))


def test_everything_stands_in_its_column():
    edit_player("Ada Quill", start_ratings={"General": 1850.4}, federation_id="400123")
    edit_player("Bo", start_ratings={"General": -5}, federation_id="ECF 123456A")
    edit_player("Cy", federation_id="1" * 12)
    cup = {"event": "Cup\n001 2026"}
    play("Bo", "Ada Quill", 0, on="2026-03-04", round=1, white="a", **cup)
    bye("Cy", on="2026-03-04", round=1, **cup)
    bye("Di", on="2026-03-04", round=1, **cup)
    play("Ada Quill", "Cy", 0.5, on="2026-03-11", round=2, ranked=False, **cup)
    bye("Bo", 0.5, on="2026-03-12", round=2, **cup)
    play("Cy", "Bo", round=3, walkover=True, white="b", **cup)
    bye("Di", 0, round=3, **cup)
    lines = written().split("\r\n")
    assert lines[:6] == [
        *("012 Cup 001 2026", "042 2026/03/04", "052 2026/03/18", "062 4", "072 1"),
        "092 Individual: Swiss-System",
    ]
    assert lines[6:8] == [
        "132" + " " * 88 + "26/03/04  26/03/11  26/03/18",
        f"{trf.NO_COLOURS} 2/1",
    ]
    assert [line[:68].rstrip() for line in lines[8:]] == [
        "001    1      Quill, Ada                        1850          400123",
        *("001    2      Bo", "001    3      Cy", "001    4      Di", ""),
    ]
    assert [line[80:] for line in lines[8:12]] == [
        " 1.5    2     2 b 1     3 w D          ",
        " 0.5    4     1 w 0  0000 - H     3 w -",
        " 2.5    1  0000 - U     1 b D     2 b +",
        " 1.0    3  0000 - F            0000 - Z",
    ]


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([("A & B", "C & D", {})], "can’t hold doubles"),
        ([("A", "B", {"round": 1}), ("C", "A", {"round": 1})], "A has two results in round 1"),
        ([("A", "B", {"disputed": True})], "game of A in round 1 is postponed or disputed"),
        ([(f"Ann {LONG}", f"Bo {LONG}", {})], "would have the same name"),
        ([("Ann Hall", "Hall, Ann", {})], "would have the same name"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(games, cause):
    for a, b, fields in games:
        play(a, b, event="Cup", **fields)
    with pytest.raises(trf.Unwritable, match=cause):
        written()


def play_an_event(chance):
    names = chance.sample(NAMES, chance.randint(3, len(NAMES)))
    for number in range(1, chance.randint(2, 6)):
        present = chance.sample(names, chance.randint(len(names) - 2, len(names)))
        while present:
            fields = {
                "event": "Coupe d’été",
                "round": number if chance.random() < 0.8 else None,
                "on": f"2026-03-{number * 3 + chance.randint(0, 4):02}",
            }
            if len(present) == 1 or chance.random() < 0.2:
                bye(present.pop(), chance.choice((0, 0.5, 1)), **fields)
                continue
            result = chance.choice((0, 0.5, 1))
            fields["walkover"] = result != 0.5 and chance.random() < 0.25
            fields["ranked"] = fields["walkover"] or chance.random() < 0.9
            play(
                present.pop(), present.pop(), result, white=chance.choice(["a", "b", ""]), **fields
            )


def facts():
    names = ("id", "played_at", "player_a", "player_b", "result", "white", "ranked", "event")
    return list(Match.with_byes.order_by("id").values_list(*names))


@pytest.mark.parametrize("seed", range(12))
def test_a_report_reads_back_to_the_same_table_and_doubles_nothing(seed):
    play_an_event(random.Random(seed))
    if seed % 2:
        # The results then belong to a sheet, which the report is taken for.
        exported = command("export_results")
        forget_everything()
        import_text(exported)
    before, stored, report = tables(), facts(), written()
    import_text(report)
    assert (tables(), facts()) == (before, stored)
    forget_everything()
    import_text(report)
    assert tables() == before
    assert import_text(report).endswith("Imported 0 results.\n")


def test_a_name_that_was_cut_still_finds_its_player():
    play(f"Ann {LONG}", "Hall, Bo", event="Cup", round=1)
    assert import_text(written()).endswith("Imported 0 results.\n")
