"""A value that is not surely known has no default meaning."""

import pytest
from django.core.management import CommandError

from ladder.importing.questions import Unanswered
from ladder.models import Match
from ladder.trail.models import Change
from tests.club import import_text, words
from tests.environment import fix
from tests.ladder.importing.shapes import DRAW, LOSS, WIN, games, keys_of, reading
from tests.ladder.importing.stepping import answer, bring, press


@pytest.mark.parametrize(
    ("text", "answers", "wanted"),
    [
        ("Winner,Loser,Draw / Ada,Bo,win / Ada,Bo,draw", "win=played", [WIN, DRAW]),
        ("A,B,Result / Ada,Bo,split / Ada,Bo,1", "split=draw", [DRAW, WIN]),
        (
            "A,B,Result / Ada,Bo,2 / Ada,Bo,1 / Ada,Bo,0",
            "2=first 1=draw 0=second",
            [WIN, DRAW, LOSS],
        ),
        ("Joueur,Adversaire,Résultat / Ada,Bo,V / Ada,Bo,D", "V=first D=second", [WIN, LOSS]),
        ("Negras,Blancas,Resultado / Ada,Bo,B+R", "B+R=second", [LOSS]),
        ("Winner,Loser,Ranked / Ada,Bo,perhaps", "perhaps=casual", [WIN]),
        ("Winner,Loser,Status / Ada,Bo,struck / Bo,Ada,played", "struck=unplayed", [LOSS]),
        ("Winner,Loser,Type / Ada,Bo,Friendly / Bo,Ada,League", "League=played", [WIN, LOSS]),
        ("Winner,Loser,Result / Ada,Bo,lost", "lost=second", [LOSS]),
        ("A,B,Score A,Score B / Ada,Bo,-1,0 / Ada,Bo,0,-1", "-1=forfeits", [LOSS, WIN]),
        (
            "A,B,Score A,Score B / Ada,Bo,W,L / Ada,Bo,1,3 / Ada,Bo,2,3",
            "W=wins L=loses",
            [WIN, LOSS, LOSS],
        ),
        ("Home,Away,Score / Ada,Bo,0-0 / Ada,Bo,1-0", "0-0=draw", [DRAW, WIN]),
        (
            "Your name,Opponent,Who won? / Ada,Bo,Me / Ada,Bo,Them",
            "Me=first Them=second",
            [WIN, LOSS],
        ),
        ("Winner,Loser,Notes / Ada,Bo,close one / Ada,Bo,a no show we think", "", None),
        ("A,B,Winner / Cy,Di,Cy / Cy,Di,D", "", None),
        ("Winner,Loser,Notes / Ada,Bo,doesn't count", "", None),
        ("Home,Away,Score / Ada,Bo,6-4 2-0 RET", "", None),
        ("White,Black,Result / Ada,Bo,1-0 (appeal)", "", None),
    ],
)
def test_it_is_asked_about_and_the_answer_holds_for_all_its_rows(text, answers, wanted):
    with pytest.raises(Unanswered) as asked:
        games(text)
    unknown = {key.split(":", 2)[2] for key in keys_of(asked.value)}
    given = dict(answer.split("=") for answer in answers.split())
    assert unknown == (given.keys() if wanted else {text.rpartition(",")[2]})
    assert not wanted or games(text, means=given) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "White,Black,Result,Termination / Ada,Bo,1-0,Time forfeit",
        "White,Black,Result,Termination / Ada,Bo,1-0,Ada won on time",
        "White,Black,Result / Ada,Bo,1-0 (time forfeit)",
        "Black,White,Result / Ada,Bo,B+T",
    ],
)
def test_a_loss_on_time_was_played(text):
    (row,) = reading(text).rows
    assert (row.outcome.result, row.outcome.timeout, row.outcome.walkover) == (1, True, False)


def test_an_answer_about_a_named_player_goes_by_their_seat():
    text = (
        "A,B,Score / Ada,Bo,Bo injured / Bo,Ada,Bo injured / Ada,Bo,3-1 / Ada,Bo,3-1 / Ada,Bo,3-1"
    )
    with pytest.raises(Unanswered, match=r"“\[A\] injured”"):
        games(text, means={"[B] injured": "first"})
    assert games(text, means={"[B] injured": "first", "[A] injured": "second"}) == [WIN] * 5


SHEET = "Date,A,B,Result\n2026-03-01,Ada,Bo,win\n2026-03-01,Cy,Bo,win\n2026-03-02,Ada,Cy,split\n"


def test_the_command_counts_each_value_and_remembers_an_answer_with_its_sheet_alone():
    with pytest.raises(CommandError, match="--means=result:split=MEANING, with one of: first"):
        import_text(SHEET)
    output = import_text(SHEET, "--means", "split=draw")
    assert "“win” mean, in 2 rows? first player wins" in output
    assert "“split” mean, in 1 row? a draw" in output
    assert "split" not in str(Change.objects.get(kind="sheet").after)
    import_text(SHEET + "2026-03-03,Bo,Cy,Split\n")
    assert [one.result for one in Match.objects.in_replay_order()] == [1, 1, 0.5, 0.5]
    with pytest.raises(CommandError, match="--means"):
        import_text("Date,A,B,Result\n2026-03-09,Di,Ed,split")


def test_a_known_value_can_be_read_otherwise_which_corrects_its_results():
    import_text(SHEET, "--means=split=draw")
    assert "with 1 corrected" in import_text(SHEET, "--means=split=second-walkover")
    assert Match.objects.filter(walkover=True, result=0).count() == 1


def test_the_preview_keeps_an_answer_while_it_asks_something_else(boss, settings):
    fix(settings, GAMES="Chess")
    page = bring(boss, "A,B,Result\nAda,Bo,split\nCy,Di,1")
    assert "What does “split” mean, in 1 row?" in words(page)
    page = answer(boss, page, {"means:result:split": "draw", "date": ""})
    assert "no dates" in words(page)
    press(boss, answer(boss, page, {"date": "2026-03-01"}), "confirm")
    assert str(Match.objects.earliest("id")) == DRAW
