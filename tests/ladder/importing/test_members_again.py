"""A members' list that comes again, or meets the names of a sheet."""

import pytest
from django.core.management import CommandError

from ladder.models import Player
from tests.club import by_name, command, edit_player, import_text, play, words
from tests.ladder.admin.using import undo
from tests.ladder.importing.shapes import SAMPLES, stored
from tests.ladder.importing.stepping import bring, press, send, step
from tests.ladder.importing.test_members import import_players, ratings

UNCHECKED = SAMPLES / "unchecked"
DECEMBER = "Name,Rating\nAnn Hall,1800\nBo Fenn,1500\nCy Marsh,1400"
JANUARY = "Name,Rating\nAnn Hall,1769\nBo Fenn,1531\nCy Marsh,1410"


def ids():
    return dict(Player.objects.values_list("name", "federation_id"))


def test_next_months_list_leaves_the_ratings_of_those_who_have_played():
    import_players(DECEMBER, "--game=Chess")
    play("Bo Fenn", "Ann Hall", game="Chess")
    play("Cy Marsh", "Ann Hall", game="Chess", ranked=False)
    before = by_name("earned")
    assert "played from, and stay: 2." in import_players(JANUARY)
    assert ratings() == {"Ann Hall": 1800, "Bo Fenn": 1500, "Cy Marsh": 1410}
    assert by_name("earned") == before
    import_players(JANUARY, "--replace-ratings")
    assert ratings() == {"Ann Hall": 1769, "Bo Fenn": 1531, "Cy Marsh": 1410}


def test_the_page_skips_a_known_lists_columns_and_offers_to_replace_ratings(boss):
    import_players(DECEMBER, "--game=Chess")
    play("Bo Fenn", "Ann Hall", game="Chess")
    page = send(boss, JANUARY)
    assert "Ann Hall Starting ratings: Chess 1800 Starting ratings: Chess 1769" in words(page)
    press(boss, page, "confirm", {"replace_ratings": "yes"})
    assert ratings()["Ann Hall"] == 1769


def test_a_go_rank_stays_once_it_has_been_played_from():
    play("Ann", "Bo", game="Go")
    for text in ("Ann 5k", "Ann 3k / Bo 9k"):
        import_players(text)
    assert list(Player.objects.values_list("ogs_start_rating", flat=True)) == [1600, 1200]


def test_an_id_that_two_have_is_nobodys():
    edit_player("Cy Marsh", federation_id="TBC")
    said = import_players("Name,ID,Rating / Ann Hall,TBC,1800 / Bo Fenn,TBC,1500", "--game=Chess")
    assert "beside several names, and are left out: “TBC”" in said
    assert ratings() == {"Ann Hall": 1800, "Bo Fenn": 1500, "Cy Marsh": None}


def test_a_renumbered_list_is_asked_about():
    import_players("Name,ID,Rating / Ann Hall,1,1800 / Bo Fenn,2,1500 / Di Lee,3,", "--game=Chess")
    renumbered = "Name,ID,Rating / Abe New,1,1000 / Ann Hall,2,1800 / Bo Fenn,3,1500"
    with pytest.raises(CommandError, match="“Abe New” has the id 1, which is Ann Hall’s") as asked:
        import_players(renumbered)
    assert str(asked.value).count("has the id") == 3
    import_players(renumbered, "--right=names")
    assert ids() == {"Abe New": "1", "Ann Hall": "2", "Bo Fenn": "3", "Di Lee": ""}
    assert ratings() == {"Abe New": 1000, "Ann Hall": 1800, "Bo Fenn": 1500, "Di Lee": None}
    assert import_players(renumbered).endswith("0 added, 0 updated.\n")


def test_a_new_name_with_a_known_id_can_be_a_rename(boss):
    import_players("Name,ID / Ann Hall,17")
    with pytest.raises(CommandError, match="--rename=Ann Hall=Ann Moss"):
        import_players("Name,ID / Ann Moss,17")
    import_players("Name,ID / Ann Moss,17", "--rename=Ann Hall=Ann Moss")
    assert "0 updated" in import_players("Name,ID / Ann Moss,17", "--rename=Ann Hall=Ann Moss")
    assert ids() == {"Ann Moss": "17"}
    undo(boss)
    assert ids() == {"Ann Hall": "17"}


def test_a_rename_cannot_take_another_players_name():
    import_players("Ann Hall / Bo Fenn")
    with pytest.raises(CommandError, match="already a player called Bo Fenn"):
        import_players("Bo Fenn", "--rename=Ann Hall=Bo Fenn")


@pytest.mark.parametrize(("answer", "wanted"), [("player", "18"), ("nobody", "17")])
def test_a_known_name_with_another_id_is_asked_about(answer, wanted):
    import_players("Name,ID / Ann Hall,17")
    with pytest.raises(CommandError, match="has the id 18, and has 17 here"):
        import_players("Name,ID / Ann Hall,18 / Bo Fenn,19")
    import_players("Name,ID / Ann Hall,18 / Bo Fenn,19", f"--means=Ann Hall={answer}")
    assert ids() == {"Ann Hall": wanted, "Bo Fenn": "19"}
    import_players(f"Name,ID,Rank / Ann Hall,{wanted},5k")
    assert Player.objects.get(name="Ann Hall").ogs_start_rating == 1600


def test_an_id_that_a_spreadsheet_saved_as_a_number():
    said = import_players(
        "Name,ID,FIDE ID / Ann,123456.0,400123.0 / Bo,1.23457E+11,", "--skip-bad-rows"
    )
    assert "Line 3: A spreadsheet has rounded this id" in said
    assert list(Player.objects.values_list("federation_id", "fide_id")) == [("123456", "400123")]


def test_two_columns_of_ratings_are_asked_about_once():
    text = "Name,Old rating,New rating / Ann Hall,1700,1750"
    with pytest.raises(CommandError, match="More than one column could be “Starting rating”"):
        import_players(text, "--game=Chess")
    import_players(text, "--game=Chess", "--column=rating=New rating")
    import_players(text + " / Bo Fenn,1400,1450")
    assert ratings() == {"Ann Hall": 1750, "Bo Fenn": 1450}


@pytest.mark.parametrize(
    "text",
    ["Ann\tHall\t1850 / Bo\tFenn", "Ann Hall,1985 / Bo Fenn,2001", "311,Ann Hall / 312,Bo Fenn"],
)
def test_a_list_with_no_header_has_its_columns_confirmed(text):
    with pytest.raises(CommandError, match="has no header"):
        import_players(text, "--game=Chess")


def test_the_page_confirms_any_list_with_no_header_each_time(boss):
    press(boss, bring(boss, "Ann Hall\nBo Fenn"), "confirm")
    assert step(send(boss, "Ann Hall\nBo Fenn\nCy Marsh")) == "columns"


def test_a_heading_among_the_names_is_asked_about_once():
    text = " / ".join(
        ["Name", *(f"Ann {letter}ood" for letter in "GHMW"), "Juniors", "Bo Fenn", "Cy Lee"]
    )
    with pytest.raises(CommandError, match="“Juniors”: it is one word alone"):
        import_players(text)
    import_players(text, "--means=Juniors=nobody")
    assert import_players(text + " / Di Quill").endswith("1 added, 0 updated.\n")


@pytest.mark.parametrize("order", [1, -1])
def test_a_name_with_its_surname_first_is_the_same_player(order):
    files = ("import_players", "members-surname-first.tsv"), ("import_results", "bye-with-star.pgn")
    for name, file in files[::order]:
        command(name, UNCHECKED / file, "--game=Chess")
    assert Player.objects.count() == 5
    assert stored()[0] == (
        "Ada Finch beat Bram Oakes" if order == 1 else "Finch,Ada beat Oakes,Bram"
    )


def test_a_member_is_not_removed_when_a_sheet_is_mended():
    import_players("Name / Ada / Bo / Cy / Eve")
    sheet = "Date,Winner,Loser\n2026-03-01,Ada,Bo\n2026-03-02,Ada,{}\n2026-03-03,Bo,Ada"
    for name in ("Eve", "Cy"):
        import_text(sheet.format(name))
    assert (len(stored()), Player.objects.count()) == (3, 4)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("with-titles.tsv", {"Ada Finch": 2290, "Bram Oakes": 1800, "Cleo J Marsh": 2010}),
        ("unrated-star.csv", {"Ada Finch": None, "Bram Oakes": None, "Cleo Marsh": 1620}),
        ("side-table.csv", {"Ada Finch": None, "Bram Oakes": None, "Cleo Marsh": None}),
    ],
)
def test_a_sample_that_needs_no_answer(name, wanted):
    command("import_players", UNCHECKED / f"members-{name}", "--game=Chess")
    assert ratings() == wanted


@pytest.mark.parametrize(
    ("name", "field", "wanted"),
    [
        ("player-id-header.csv", "ogs_start_rating", [2300, 1700, 1000, 2100]),
        ("number-as-rating.csv", "start_ratings", [{"Go": n} for n in (1710, 2130, 1320, 1905)]),
    ],
)
def test_a_sample_that_is_right_by_the_offered_guess(name, field, wanted):
    arguments = "import_players", UNCHECKED / f"members-{name}", "--game=Go"
    with pytest.raises(CommandError, match="A guess") as asked:
        command(*arguments)
    command(*arguments, *str(asked.value).partition("to check: ")[2].split())
    assert list(Player.objects.values_list(field, flat=True)) == wanted
