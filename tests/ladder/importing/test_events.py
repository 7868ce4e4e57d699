"""Events, rounds and byes, into the club and out of it."""

import pytest
from django.core.management import CommandError

from ladder.club.event_list import Events
from ladder.models import Match, Player
from ladder.recording import events, results
from tests.club import (
    bye,
    command,
    edit_player,
    everything,
    forget_everything,
    import_text,
    open_ladders_with,
    play,
    player,
    words,
)
from tests.ladder.admin.using import undo
from tests.ladder.importing.shapes import stored, tables
from tests.ladder.importing.stepping import bring, press

SHEET = """Date,Round,Event,White,Black,Result
2026-03-04,1,Spring,Ada,Bo,1-0
2026-03-04,1,Spring,Cy,BYE,
2026-03-11,2,Spring,Cy,Ada,½-½
2026-03-11,2,Spring,Bo,bye,½
"""
IN_THE_CUP = [
    "Cup 1: Ada beat Bo",
    "Cup 1: Bye for Cy (1)",
    "Cup 2: Cy drew with Ada",
    "Cup 2: Bye for Bo (½)",
]


def pgn(event, round_, white="Ada"):
    tags = {"Event": event, "Date": "2026.03.04", "Round": round_, "White": white, "Black": "Bo"}
    return "".join(f'[{tag} "{tags[tag]}"]\n' for tag in tags) + '[Result "1-0"]\n\n1-0\n\n'


def change(matches, **fields):
    ids = list(matches.values_list("id", flat=True))
    results.correct(None, ids, lambda result: result._replace(**fields))


def test_an_export_gives_the_same_events_and_changes_nothing_here():
    play("Ada", "Bo", event="Cup", round=2)
    play("Ada", "Bo")
    play("Ada", "Bo", event="Cup", round=1)
    play("Cy", "Di", 0, event="Cup", walkover=True)
    bye("Cy", 0.5, event="Cup", round=2)
    bye("Eve", 0, event="Cup")
    play("Ada & Bo", "Cy & Di", event="=Pairs", round=1)
    bye("Eve", event="=Pairs", round=1, partner_a=player("Flo"))
    open_ladders_with(Flo=2)
    edit_player("Eve", start_ratings={"General": 1700})
    before, exported = (tables(), everything(), stored()), command("export_results")
    assert "2026-03-18,Cy,,0.5," in exported
    assert import_text(exported).endswith("Imported 0 results.\n")
    assert command("export_results") == exported
    forget_everything()
    import_text(exported)
    assert (tables(), everything(), stored()) == before
    assert import_text(exported).endswith("Imported 0 results.\n")


def test_an_export_keeps_its_order_whatever_the_rounds():
    play("Ada", "Bo", event="Cup", round=2)
    play("Ada", "Cy", event="Cup", round=1)
    exported = command("export_results")
    forget_everything()
    import_text(exported)
    assert stored() == ["Cup 2: Ada beat Bo", "Cup 1: Ada beat Cy"]


def test_a_club_with_no_events_exports_no_such_columns():
    play("Ada", "Bo")
    assert command("export_results").splitlines()[0].endswith(",notes")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Round,Event,Winner,Loser\n2026-03-04,1,Cup,Ada,Bo\n2026-03-04,1,Cup,Cy,bye",
        "Played at,Player A,Player B,Result,Event,Round\n2026-03-04,Ada,Bo,1,Cup,1",
        pgn("Friendly", "1"),
    ],
)
def test_no_event_is_made_unasked(text):
    import_text(text)
    assert stored() == ["Ada beat Bo"]
    assert Match.objects.get().ranked


def test_a_mapped_tag_makes_events_for_that_file_alone():
    games = pgn("Cup", "3.1") + pgn("cup", "?", "Cy") + pgn("Cup", "-", "Di") + pgn("?", "2", "Eve")
    import_text(games, "--column=event=Event")
    import_text(pgn("Rated Blitz game", "1", "Flo"))
    assert stored() == [
        *("Cup 3: Ada beat Bo", "Cup: Cy beat Bo", "Cup: Di beat Bo"),
        *("Eve beat Bo", "Flo beat Bo"),
    ]
    assert not Match.objects.exclude(notes="").exists()


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("Runde,Weiß,Schwarz,Ergebnis", "2,Cy,spielfrei,+:-", "Cup 2: Bye for Cy (1)"),
        ("Ronda,White,Black,Result", "R2,BYE,Cy,0-1", "Cup 2: Bye for Cy (1)"),
        ("Ronde,White,Black,Result", "2,Cy,,0", "Cup 2: Bye for Cy (0)"),
        ("Round,White,Black,Result", "2,Cy,-,bye", "Cup 2: Bye for Cy (1)"),
        ("Round,White,Black,Result", "2,Cy,half point bye,", "Cup 2: Bye for Cy (½)"),
        ("Round,Winner,Loser,Score", "2,Cy,BYE,", "Cup 2: Bye for Cy (1)"),
        ("Round,Home,Away,Home score,Away score", "2,Cy,BYE,0.5,", "Cup 2: Bye for Cy (½)"),
        ("Round,Home,Away,Home score,Away score", "2,Cy,BYE,3,", "Cup 2: Bye for Cy (1)"),
        ("Round,Home,Away,Home score,Away score", "2,Cy,BYE,0,", "Cup 2: Bye for Cy (0)"),
        ("Round,White,Black,Result", "2,Cy,TBD,", None),
        ("Round,White,Black,Result", "2,Cy,not paired,0", None),
    ],
)
def test_how_a_bye_is_written(header, row, expected):
    game = "1,Ada,Bo,1,0" if "Home" in header else "1,Ada,Bo,1-0"
    import_text(f"{header}\n{game}\n{row}", "--event=Cup", "--date=2026-03-04")
    assert stored() == ["Cup 1: Ada beat Bo", *filter(None, [expected])]


def test_a_pair_has_a_bye():
    import_text("Date,Winners,Losers\n2026-03-04,A & B,C & D\n2026-03-04,E & F,bye", "--event=Cup")
    assert stored() == ["Cup: A & B beat C & D", "Cup: Bye for E & F (1)"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ada,,1,", "There is no opponent"),
        (",Ada,1,Cup", "There is no opponent"),
        ("Ada,,0.7,Cup", "A bye is worth 1, ½ or 0"),
        ("Ada,Bo,1," + "x" * 81, "can’t be read as “Event”"),
    ],
)
def test_bad_lines_of_a_results_file(row, cause):
    text = f"played_at,player_a,player_b,result,event\n2026-03-04,Cy,Di,1,\n2026-03-04,{row}"
    assert cause in import_text(text, "--skip-bad-rows")
    assert stored() == ["Cy beat Di"]


def test_an_events_name_must_fit():
    with pytest.raises(CommandError, match=r"from 1 to 80 letters\. Use --event NAME"):
        import_text(SHEET, "--event", "x" * 81)


@pytest.mark.parametrize("dated", [True, False])
def test_a_sheet_joins_an_event_later_and_stays_in_it(dated):
    sheet = SHEET if dated else "\n".join(line.partition(",")[2] for line in SHEET.split("\n"))
    date = [] if dated else ["--date=2026-03-04"]
    import_text(sheet, *date)
    assert "2 put in an event" in import_text(sheet, "--event=Cup", *date)
    for options in (["--event=cup"], ["--delete-gone"]):
        assert import_text(sheet, *options).endswith("Imported 0 results.\n")
    assert sorted(stored()) == sorted(IN_THE_CUP)


def test_results_from_other_doors_join_and_are_not_doubled():
    play("Bo", "Ada", 0, on="2026-03-04")
    play("Cy", "Ada", 0.5, on="2026-03-11")
    play("Cy", "Ada", 0.5, on="2026-03-11", event="Cup")
    bye("Cy", on="2026-03-04", event="Cup", round=1)
    import_text(SHEET, "--event=Cup")
    assert sorted(stored()) == sorted([*IN_THE_CUP, "Cy drew with Ada"])


def test_a_renamed_event_is_not_split_and_a_result_taken_out_stays_out():
    import_text(SHEET, "--event=Cup")
    change(Match.objects.filter(round=1), event="", round=None)
    events.rename(None, Events().all[0], "Shield")
    output = import_text(SHEET + "2026-03-18,3,,Bo,Cy,1-0", "--event=Cup")
    assert "keep the event and round they have here: 2." in output
    renamed = [line.replace("Cup", "Shield") for line in IN_THE_CUP[1:]]
    assert stored() == ["Ada beat Bo", *renamed, "Shield 3: Bo beat Cy"]


def test_mended_rounds_and_byes_are_corrected():
    import_text(SHEET, "--event=Cup")
    mended = SHEET.replace("2,Spring,Cy", "3,Spring,Cy").replace("Cy,BYE,", "Cy,Di,1-0")
    import_text(mended, "--event=Cup")
    assert stored() == [
        IN_THE_CUP[0],
        "Cup 1: Cy beat Di",
        "Cup 3: Cy drew with Ada",
        IN_THE_CUP[3],
    ]
    import_text(mended.replace("Ada,Bo,1-0", "Ada,bye,1-0"), "--event=Cup")
    assert stored()[0] == "Cup 1: Bye for Ada (1)"


def test_the_same_result_in_another_event_is_asked_about():
    play("Ada", "Bo", on="2026-03-04", event="Blitz")
    with pytest.raises(CommandError, match="Is line 2 a game that is in already"):
        import_text(SHEET, "--event=Cup")
    import_text(SHEET, "--event=Cup", "--new=2")
    assert stored() == ["Blitz: Ada beat Bo", *IN_THE_CUP]


def test_the_admin_previews_the_event_and_undoes_it(boss):
    play("Ada", "Bo", on="2026-03-04")
    preview = press(boss, bring(boss, SHEET), "confirm", {"event": "Cup"})
    for told in (
        "nothing is saved yet",
        "New results in the new event “Cup”: 3.",
        "To be put in another game, event or round: 1.",
        "11 March 2026, Cup, round 2: Bye for Bo (½)",
    ):
        assert told in words(preview)
    assert stored() == ["Ada beat Bo"]
    press(boss, preview, "confirm")
    assert stored() == IN_THE_CUP
    undo(boss)
    assert (stored(), Player.objects.count()) == (["Ada beat Bo"], 2)


def test_a_pgn_gives_its_bye_the_mark_of_an_unfinished_game():
    games = (("Ada", "Bo", "1-0"), ("Cy", "BYE", "*"), ("Di", "Ed", "*"))
    tags = '[Date "2026.03.03"]\n[Round "1"]\n[White "{}"]\n[Black "{}"]\n[Result "{}"]\n\n*\n\n'
    import_text("".join('[Event "Cup"]\n' + tags.format(*game) for game in games), "--event=Cup")
    assert stored() == ["Cup 1: Ada beat Bo", "Cup 1: Bye for Cy (1)"]
