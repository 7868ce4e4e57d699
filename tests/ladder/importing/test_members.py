"""A members' list, and where its players start."""

import tempfile
from pathlib import Path

import pytest
from django.core.management import CommandError

from ladder.models import Player
from ladder.recording import players
from ladder.trail.models import Edit
from tests.club import (
    board,
    by_name,
    command,
    edit_player,
    filled,
    forget_everything,
    import_text,
    play,
    player,
    round_robin,
    words,
)
from tests.environment import fix
from tests.ladder.admin.using import act, change, undo
from tests.ladder.importing.shapes import workbook
from tests.ladder.importing.stepping import answer, asked, bring, press

VALUES = "/admin/starting-values/"


def import_players(text, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "members.csv")
        path.write_bytes(text if isinstance(text, bytes) else text.replace(" / ", "\n").encode())
        return command("import_players", path, *options)


def ratings(game="Chess"):
    return {one.name: one.start_rating_in(game) for one in Player.objects.all()}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating / Ann Hall,1850 / Bo Fenn,",
        "Riverside 2026 /  / No;Nachname;Vorname;DWZ / 1;Hall;Ann;1850-34 / 2;Fenn;Bo;0",
        "Player\tECF rating\tEmail / Hall, Ann\t1850K\ta@b.example / Fenn, Bo\tunrated\t",
        "First name,Last name,Elo / Ann,Hall,1850 / Bo,Fenn,-",
        "Nom;Prénom;Elo / Hall;Ann;1850 / Fenn;Bo;",
        "Name;Rating / Ann Hall;1.850 / Bo Fenn; / Average;1850",
        "Ann Hall 1850 / Bo Fenn",
        "Ann Hall (1850) / Bo Fenn",
        "1 - Ann Hall - 1850P / • Bo Fenn unrated",
        "Name;Startwertung / Ann Hall;1850 / Bo Fenn;",
        "Hall, Ann 1850 / Fenn, Bo",
        "1. Ann Hall 1850 / 2. Bo Fenn",
        workbook("xlsx", {"Members": [["Name", "Rating"], ["Ann Hall", 1850], ["Bo Fenn"]]}),
    ],
    ids=range(13),
)
def test_a_list_as_clubs_keep_it(text):
    assert import_players(text, "--game=Chess").endswith("2 added, 0 updated.\n")
    assert ratings() == {"Ann Hall": 1850, "Bo Fenn": None}
    assert import_players(text).endswith("0 added, 0 updated.\n")


def test_it_updates_by_id_or_name_removes_nobody_and_is_one_undo(boss):
    play("Ada", "Zed", game="Go")
    import_players("Name,Rank,PIN / Ada,5k,111 / Bo,2 dan,222")
    import_players("Name,Rank,PIN / Ada Quill,4k,111 / Cy,,333", "--same=all", "--replace-ratings")
    values = Player.objects.values_list("name", "ogs_start_rating", "federation_id")
    assert list(values.all()) == [
        ("Ada", 1700, "111"),
        ("Bo", 2200, "222"),
        ("Cy", None, "333"),
        ("Zed", None, ""),
    ]
    undo(boss)
    assert list(values.all()) == [("Ada", 1600, "111"), ("Bo", 2200, "222"), ("Zed", None, "")]


def test_rungs_set_the_challenge_ladder_from_now(settings):
    fix(settings, CHALLENGE_REACH="3")
    round_robin(game="Squash")
    import_players("2. Ada / 1. New Comer / 3. Di")
    assert [row["player"] for row in board("/challenge/")["rows"]][:3] == ["New Comer", "Ada", "Di"]


def test_one_listed_rung_is_that_rung(settings):
    fix(settings, CHALLENGE_REACH="3")
    round_robin(game="Squash")
    import_players("Name,Rung / Flo,4 / Gus,2")
    order = [row["player"] for row in board("/challenge/")["rows"]]
    assert order == ["Ada", "Gus", "Bo", "Flo", "Cy", "Di"]


def test_two_columns_of_numbers_with_no_header_are_asked_about():
    text = "Ann Hall,1985,1850 / Bo Fenn,2001,1420"
    with pytest.raises(CommandError, match="More than one column could be “Starting rating”"):
        import_players(text, "--game=Chess")
    import_players(text, "--game=Chess", "--column=rating=3")
    assert ratings() == {"Ann Hall": 1850, "Bo Fenn": 1420}


def test_ranks_can_be_edited_before_the_club_has_a_game(boss):
    import_players("Ann Hall 3d / Bo Fenn 5 kyu")
    boss.post(VALUES, filled(boss.get(VALUES)) | {f"{player('Bo Fenn').pk}-rank": "4k"})
    assert player("Bo Fenn").ogs_start_rating == 1700


def test_bad_lines_are_named_and_save_nothing(boss):
    act(boss, "anonymise", [play("Gone", "Zed").player_a], confirmed="1")
    text = "Name,Rating / Ann,1850 / Bo,1500 / Cy,1400 / Di,18500 / ann,1700 / 17,1500 / Gone,1300"
    with pytest.raises(CommandError, match="bad lines: 4"):
        import_players(text)
    assert import_players(text, "--skip-bad-rows").endswith("3 added, 0 updated.\n")


def test_the_preview_asks_for_the_game_and_about_near_matches(boss):
    assert "Start from the club’s list" in words(boss.get("/admin/"))
    for name in ("Ann", "Bo Fen"):
        player(name)
    page = bring(boss, "Hall, Ann\t1850\nFenn, Bo\t1400")
    assert asked(page) == ["game", "name:Ann Hall", "name:Bo Fenn"]
    page = answer(
        boss, page, {"game": "Chess", "name:Ann Hall": "same:Ann", "name:Bo Fenn": "rename:Bo Fen"}
    )
    for _tap in range(2):
        assert "Imported. Players changed: 2." in words(press(boss, page, "confirm"))
    assert ratings() == {"Ann": 1850, "Bo Fenn": 1400}


def test_one_page_edits_everyone_and_keeps_another_admins_change(boss):
    play("Bo", "Ann", game="Chess")
    stale, ann, bo = filled(boss.get(VALUES)), player("Ann").pk, player("Bo").pk
    boss.post(VALUES, stale | {f"{ann}-rating": "1800"})
    assert "Nothing was saved" in words(boss.post(VALUES, stale | {f"{bo}-rating": "12"}))
    boss.post(VALUES, stale | {f"{bo}-federation_id": "42"})
    assert by_name("earned") == pytest.approx({"Ann": 1768.9809, "Bo": 1231.0191})
    assert "First rating 1800.00" in words("/players/ann/")
    assert "starting ratings or known ranks: Club Elo, Bayes." in words("/forecasts/")


def test_a_players_page_shows_their_start_before_their_first_game():
    import_players("Ann 1850 / Bo", "--game=Chess")
    assert "Starting from 1850." in words("/players/ann/")
    assert "Starting from" not in words("/players/bo/")


def test_a_starting_rating_is_for_one_game_and_follows_its_rename(boss):
    for game in ("Chess", "Pool"):
        play("Bo", "Ann", game=game)
    import_players("Ann 1800", "--game=Chess", "--replace-ratings")
    command("rename_game", "Chess", "Classical")
    assert (ratings("Classical")["Ann"], ratings("Pool")["Ann"]) == (1800, None)
    undo(boss)
    assert player("Ann").start_ratings == {"Chess": 1800}


def test_a_results_import_takes_ratings_only_when_asked():
    game = '[Date "2025.03.0{}"]\n[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n[WhiteElo "{}"]\n[BlackElo "?"]\n\n1-0\n\n'
    pgn = game.format(2, 1810) + game.format(1, 1800)
    import_text(pgn, "--game=Chess")
    assert ratings() == {"Ann": None, "Bo": None}
    import_text(pgn, "--start-ratings")
    assert ratings() == {"Ann": 1800, "Bo": None}


@pytest.mark.parametrize("system", ["elo", "bayes"])
def test_an_export_into_an_empty_club_gives_the_same_ratings(system):
    round_robin(game="Chess")
    play("Ada & Eve", "Bo & Cy", game="Chess")
    import_players("Ada 1700 / Bo 1500 / Eve 1300 / Never Played 2400", "--replace-ratings")
    pages = [f"/?system={system}", f"/?system={system}&game=chess&doubles=1"]

    def earned():
        rows = (row for page in pages for key in ("rows", "unranked") for row in board(page)[key])
        return [(row["player"], row["earned"]) for row in rows]

    before, exported = earned(), command("export_results")
    forget_everything()
    import_text(exported)
    assert earned() == before


def test_bayes_shows_go_ranks_and_is_advised_to_a_handicap_club(boss):
    for _ in range(13):
        play("Ann", "Bo", 0.5, game="Go", handicap=7, white="a")
    assert "grade" not in board("/?system=bayes")["unranked"][0]
    import_players("Ann 3d / Bo 5k")
    assert [row["grade"] for row in board("/?system=bayes")["unranked"]] == ["3d", "5k"]
    assert "3d 2300" in words("/?system=bayes")
    assert "Use Bayes" in words(boss.get("/admin/"))


def test_the_preview_says_when_rungs_would_not_show(boss, settings):
    play("Ada", "Bo", game="Squash")
    text = "Name,Rung\nAnn Hall,1\nCy Fenn,2"
    assert "once you turn it on" in words(bring(boss, text))
    fix(settings, CHALLENGE_REACH="3")
    said = words(bring(boss, text))
    assert "once you turn it on" not in said
    assert "Rungs: 1. Ann Hall, 2. Cy Fenn" in said


def for_reports():
    return list(Player.objects.values_list("name", "surname", "fide_id", "federation_id"))


@pytest.mark.parametrize(
    "text",
    [
        "Name;ECF code;FIDE ID / de la Cruz, María José;123456;400123 / Bo;654321;0",
        "Surname;First name;ID;FIDE-Nr. / de la Cruz;María José;123456;400123 / ;Bo;654321;",
    ],
)
def test_a_list_gives_surnames_and_keeps_fide_ids_apart(boss, text):
    player("Maria Jose de la Cruz")
    import_players(text, "--same=María José de la Cruz=Maria Jose de la Cruz")
    assert for_reports() == [
        ("Bo", "", "", "654321"),
        ("Maria Jose de la Cruz", "de la Cruz", "400123", "123456"),
    ]
    assert import_players(text).endswith("0 added, 0 updated.\n")
    undo(boss)
    assert for_reports() == [("Maria Jose de la Cruz", "", "", "")]


def test_a_list_finds_a_fide_id_that_was_stored_as_a_federation_id():
    edit_player("Bosse", federation_id="400456")
    import_players("Name;FIDE ID / Öberg, Bo;400456 / Cy;123456A", "--skip-bad-rows", "--same=all")
    assert for_reports() == [("Bosse", "", "400456", "400456")]


def test_an_admin_mends_a_surname_which_stays_part_of_the_name(boss):
    ana = play("Ana Ruiz Gil", "Bo", game="Chess").player_a
    assert "must be part of the name" in words(change(boss, ana, surname="Ruis"))
    change(boss, ana, surname="ruiz gil", fide_id="400123")
    edit_player("Ana Ruiz Gil", name="Anna Ruiz Gil")
    assert for_reports()[0] == ("Anna Ruiz Gil", "Ruiz Gil", "400123", "")
    edit_player("Anna Ruiz Gil", name="Anna Hall")
    assert for_reports()[0] == ("Anna Hall", "", "400123", "")
    undo(boss)
    assert for_reports()[0] == ("Anna Ruiz Gil", "Ruiz Gil", "400123", "")


@pytest.mark.parametrize(("kept", "surname"), [("Anna Ruiz Gil", "Ruiz Gil"), ("Anita", "")])
def test_a_merge_keeps_the_fide_id_and_a_surname_that_fits(kept, surname):
    duplicate = edit_player("Ana Ruiz Gil", surname="Ruiz Gil", fide_id="400123")
    players.merge(None, duplicate, player(kept))
    assert for_reports() == [(kept, surname, "400123", "")]


def test_undo_takes_back_what_the_list_gave_to_those_who_stay_and_says_who(boss):
    import_players(
        "Name,Rating,Rank,PIN,FIDE ID / Ann,1800,5k,A1,11 / Bo,1700,6k,B2,22 / "
        "Cy,1600,7k,C3,33 / Di,1500,8k,D4,44",
        "--game=Go",
    )
    listing = Edit.objects.latest("id")
    play("Ann", "Bo", game="Go")
    edit_player("Bo", start_ratings={"Go": 1700, "Chess": 900}, federation_id="B9")
    edit_player("Cy", joined=True)
    command("rename_game", "Go", "Baduk")
    values = Player.objects.values_list(
        "name", "start_ratings", "ogs_start_rating", "federation_id", "fide_id"
    )
    before = list(values.all())
    said = words(undo(boss, listing))
    assert list(values.all()) == [
        ("Ann", {}, None, "", ""),
        ("Bo", {"Chess": 900}, None, "B9", ""),
        ("Cy", {}, None, "", ""),
    ]
    assert "Ann, Bo stay, since they have results. Cy stays, since they have joined." in said
    undo(boss)
    assert list(values.all()) == before


def test_an_undo_that_can_remove_nobody_says_why(boss):
    import_players("Name / Ann / Bo")
    listing = Edit.objects.latest("id")
    play("Ann", "Bo")
    said = words(undo(boss, listing))
    assert "There is nothing left to take back. Ann, Bo stay, since they have results." in said


def test_an_undo_names_a_dozen_of_those_who_stay(boss):
    names = [f"Member {letter}" for letter in "ABCDEFGHIJKLMN"]
    import_players(" / ".join(["Name", *names, "Zed Last"]))
    listing = Edit.objects.latest("id")
    for name in names[1:]:
        play(names[0], name)
    assert "Member K, Member L and 2 more stay" in words(undo(boss, listing))
