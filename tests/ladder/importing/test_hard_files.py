"""Shapes of real logs that are easy to misread."""

import re
import shlex
from unicodedata import normalize

import pytest
from django.core.management import CommandError

from ladder.models import Match, Player
from ladder.text.who_won import in_words
from tests.club import command, import_text
from tests.ladder.importing.shapes import SAMPLES

HARD = SAMPLES / "hard"
THREE = "Ada > Bo, Cy > Di, Bo > Cy"


def imported(name, *options):
    return command("import_results", HARD / name, *options)


def results():
    """In replay order, by first names. A walkover is starred."""
    words = []
    for match in Match.objects.in_replay_order():
        sides = (
            " & ".join(one.split()[0] for one in side.split(" & ")) for side in match.side_names
        )
        text = in_words(*sides, match.result).replace("beat", ">").replace("drew with", "=")
        words.append(text + "*" * match.walkover)
    return ", ".join(words)


def column(field):
    return [str(one) for one in Match.objects.in_replay_order().values_list(field, flat=True)]


@pytest.mark.parametrize(
    ("name", "wanted", "said"),
    [
        ("byes.csv", "Ada > Bo", "Byes and placeholders are left out: 5"),
        ("empty-boards.csv", "Ada > Bo, Eli = Fay", "left out: 2"),
        ("forfeits-chess.csv", "Ada > Bo, Cy > Di*, Cy > Bo*, Ada > Di*", "(walkover)"),
        ("forfeits-tennis.csv", "Ada > Bo, Cy > Ada*, Bo > Di", "6-4 2-0 RET"),
        ("seed-marks.csv", "Ada & Bo > Cy & Di, Bo & Di > Ada & Cy, Di > Ada", "New players: 4"),
        ("each-game-twice.csv", "Otters > Herons, Voles > Otters", "listed twice"),
        ("both-sides.csv", "Ada > Bo, Cy > Ada, Cy > Bo", "listed twice"),
        ("final-first.csv", "Cy > Di, Ada > Bo, Ada > Cy, Di > Ada, Bo > Cy, Bo > Di", "rounds"),
        ("evening.csv", "Ada > Bo, Bo > Cy, Cy > Di, Di > Ada", ""),
        ("past-midnight.csv", "Ada > Bo, Ada > Cy, Bo > Ada", "after midnight"),
        (
            "result-words.csv",
            "ada_q > bofenn, ada_q > cymarsh, cymarsh > bofenn, ada_q = cymarsh",
            "",
        ),
        ("not-rated.csv", "Bo > Ada, Cy > Di, Bo > Cy", "Bo beat Cy (casual)"),
        ("decoy-scores.csv", THREE, "Cy beat Di 3-1"),
        ("near-our-header.csv", "Ada > Bo, Di > Cy", ""),
        ("won-def.csv", THREE, ""),
        ("italian.csv", "Ada > Bo, Di > Cy, Bo > Cy", "Di beat Cy 4-6 1-2"),
        ("german.csv", "Ada > Bo, Cy = Di, Cy > Bo*", "from 14 March 2025 to 9 May 2025"),
        ("french-months.csv", THREE, "2 April 2025"),
        (
            "polish.csv",
            "Łukasz > Paweł, Małgorzata > Łukasz, Paweł > Małgorzata",
            "wrong: Łukasz Żak",
        ),
        ("merged-cells.xlsx", f"{THREE}, Di > Ada", "2 in Chess, 2 in Go"),
        ("list.json", THREE, ""),
    ],
)
def test_with_no_option_and_then_again(name, wanted, said, time_machine):
    time_machine.move_to("2026-12-01")
    assert said in imported(name)
    assert results() == wanted
    assert imported(name).endswith("Imported 0 results.\n")


def test_byes_make_no_player():
    imported("byes.csv")
    assert Player.objects.count() == 2


def test_white_and_black_say_who_had_white():
    imported("german.csv")
    assert column("white") == ["a"] * 3


@pytest.mark.parametrize(("answer", "more"), [("unplayed", ""), ("draw", ", Ada = Cy")])
def test_zero_all_is_asked_about_once(answer, more):
    with pytest.raises(CommandError, match="--means=score:0-0=MEANING"):
        imported("unplayed.csv")
    assert "Games with no result are left out" in imported("unplayed.csv", f"--zero-zero={answer}")
    imported("unplayed.csv")
    assert results() == f"Ada > Bo, Di > Cy{more}"


def test_a_line_that_takes_its_date_from_a_bad_one_is_bad():
    output = imported("date-once-a-night.csv", "--skip-bad-rows")
    assert re.findall(r"^Line (\d)", output, re.MULTILINE) == ["4", "5"]
    assert column("played_on") == ["2025-11-17"] * 2 + ["2025-12-15"] * 2


def test_a_rough_detail_goes_to_the_notes():
    imported("rough-details.csv")
    assert (len(column("notes")), column("notes")[3], column("moves")[4]) == (8, "moves: 30?", "52")


def test_the_encoding_is_named_can_be_changed_and_is_remembered():
    assert "windows-1251. Name another if this looks wrong: Иван Орлов" in imported("russian.csv")
    imported("polish.csv", "--encoding=windows-1250")
    assert Player.objects.filter(name="Paweł Dąb").exists()
    assert "Imported 0 results." in imported("polish.csv")
    with pytest.raises(CommandError, match="--encoding"):
        imported("polish.csv", "--encoding=klingon")


def test_plain_lines_need_only_a_date():
    imported("plain-lines.txt", "--date=2025-03-14")
    assert results() == "Ada > Bo, Di > Cy, Bo > Cy"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ((HARD / "odd-header.csv").read_text(), "Ada > Bo, Cy > Di, Cy > Bo"),
        ((HARD / "draw-reason.csv").read_text(), "Ada > Bo, Cy > Di, Bo = Cy, Ada = Di, Di > Bo"),
        ("P1,P2,Champ,Score\nAda,Bo,Bo,3-1\nAda,Cy,Ada,3-0", "Bo > Ada, Ada > Cy"),
        ("P1,P2,Champ,Goals 1,Goals 2\nAda,Bo,Bo,3,3\nAda,Cy,Ada,3,0", "Ada > Cy"),
        ("Black,White,Result\nAda,Bo,1-0", "Bo > Ada"),
        ("Schwarz,Weiß,Ergebnis\nAda,Bo,1:0\nCy,Di,remis", "Bo > Ada, Di = Cy"),
        ("Ada,Bo\nBo,Cy", "Ada > Bo, Bo > Cy"),
    ],
)
def test_taking_the_offered_guess_gives_the_right_results(text, wanted):
    given = ["--date=2025-01-01", "--skip-bad-rows"]
    with pytest.raises(CommandError, match="A guess") as asked:
        import_text(text, *given)
    import_text(text, *given, *shlex.split(str(asked.value).partition("to check: ")[2]))
    assert results() == wanted


def test_accents_may_be_stored_apart_from_their_letters():
    text = "Date;Équipe 1;Équipe 2;Résultat\n4 février 2025;Chloé;Bo;défaite"
    import_text(normalize("NFD", text))
    assert (results(), Match.objects.get().played_on.month) == ("Bo > Chloé", 2)
