import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.test import Client

from ladder.models import Match, Player
from ladder.trail.models import Change, Edit
from tests.club import (
    by_name,
    edit_player,
    everything,
    filled,
    import_text,
    play,
    player,
    round_robin,
    words,
)
from tests.factories import AccountFactory
from tests.ladder.admin.using import PLAYERS, RESULTS, act, address, change, delete, record, undo
from tests.ladder.reporting.playing import club_link, join
from tests.ladder.tonight.running import attend
from tests.site import PASSWORD


def test_the_link_follows_a_rename_and_old_links_work(boss, client):
    play("Ada", "Bo")
    change(boss, player("Ada"), name="Ada King")
    assert client.get("/players/ada/?system=ogs").url == "/players/ada-king/?system=ogs"
    assert "Ada King v Bo" in words("/head-to-head/?a=ada&b=bo")
    assert player("Ada").slug == "ada-2"


def test_an_address_that_an_admin_chose_survives_a_rename_until_it_is_cleared(boss):
    change(boss, player("Mia Schmitt"), slug="captain")
    change(boss, player("Mia Schmitt"), name="Mia S.")
    assert player("Mia S.").slug == "captain"
    change(boss, player("Mia S."), slug="")
    assert player("Mia S.").slug == "mia-s"


def test_a_twin_name_is_refused_beside_the_field(boss):
    player("Émile")
    assert "already a player called Émile" in words(boss.post(f"{PLAYERS}add/", {"name": "émile "}))


@pytest.mark.parametrize(
    ("typed", "rating"),
    [
        ("5k", 1600),
        ("2 dan", 2200),
        ("-250.5", -250.5),
        ("strong", None),
        ("nan", None),
        ("5", None),
        ("5.0", 5),
    ],
)
def test_a_known_rating_is_a_number_or_a_rank(boss, typed, rating):
    change(boss, player("Ada"), ogs_start_rating=typed)
    assert player("Ada").ogs_start_rating == rating


@pytest.mark.parametrize("typed", ["3k", "2d", "1825", "5.0", "-250.5"])
def test_a_known_rating_reopens_as_it_was_typed(boss, typed):
    change(boss, player("Ada"), ogs_start_rating=typed)
    assert filled(boss.get(address(player("Ada"))))["ogs_start_rating"] == [typed]


def test_a_known_rating_takes_a_decimal_comma_and_no_mark_for_thousands(boss):
    change(boss, player("Ada"), ogs_start_rating="1500,5")
    for typed in ("1.600", "1,600"):
        assert "no separator" in words(change(boss, player("Ada"), ogs_start_rating=typed))
    assert player("Ada").ogs_start_rating == 1500.5


@pytest.mark.parametrize("slug", ["", "a/b"])
def test_a_bad_address_beside_another_error_gives_the_form_back(boss, slug):
    assert "Is that 5k or 5 dan?" in words(
        change(boss, player("Ada"), slug=slug, ogs_start_rating=5)
    )


def test_merging_into_a_retired_player_is_warned_of_and_is_not_the_default(boss):
    play("Adda", "Bo")
    act(boss, "retire", [player("Adda")])
    asked = act(boss, "merge", [player("Adda"), player("Ada")])
    assert "Adda is retired" in words(asked)
    assert filled(asked)["keep"] == [str(player("Ada").pk)]


def test_a_player_with_results_is_protected(boss):
    play("Ada", "Bo")
    assert "Ada beat Bo" in words(delete(boss, player("Ada")))
    assert Player.objects.count() == 2


def test_retiring_can_be_undone(boss):
    round_robin()
    act(boss, "retire", [player("Ada")])
    assert "Ada" not in by_name()
    undo(boss)
    assert "Ada" in by_name()


def test_merging_gives_the_club_as_if_it_had_been_one_player_and_can_be_undone(boss, client):
    round_robin()
    slip = play("Ada", "Bo")
    right = everything()
    slip.player_a = player("Adda")
    slip.save()
    wrong = everything()
    preview = act(boss, "merge", [player("Adda"), player("Ada")])
    assert "Keep Ada: 3 results" in words(preview)
    assert f"General: {right['/']['rows'][0]['rating']:.0f} · No. 1" in words(preview)
    assert everything() == wrong
    boss.post(PLAYERS, filled(preview))
    assert everything() == right
    assert client.get("/players/adda/").url == "/players/ada/"
    undo(boss)
    assert everything() == wrong


def test_a_result_deleted_before_a_merge_is_restored_to_the_kept_player(boss):
    delete(boss, play("Adda", "Bo"))
    deletion = Edit.objects.latest("id")
    act(boss, "merge", [player("Adda"), player("Ada")], keep=player("Ada").pk)
    undo(boss, deletion)
    assert str(Match.objects.get()) == "Ada beat Bo"


def test_merging_is_refused_with_the_results_that_the_two_share(boss):
    play("Ada & Bo", "Cy & Di")
    refused = act(boss, "merge", [player("Ada"), player("Bo")], keep=player("Ada").pk)
    assert "Ada &amp; Bo beat Cy &amp; Di, 18 Mar 2026" in refused.text
    assert Player.objects.count() == 4


def test_anonymising_leaves_no_name_anywhere_and_moves_no_rating(boss, client):
    record(boss, winner_name="Zelda Fitz", loser_name="Bo", add=["Zelda Fitz", "Bo"])
    change(boss, Match.objects.get(), notes="Zelda hurt her knee")
    delete(boss, play("Cy", "Di", notes="zelda fitz kept score"))
    play("Zeldda", "Cy")
    act(boss, "merge", [player("Zeldda"), player("Zelda Fitz")], keep=player("Zelda Fitz").pk)
    change(boss, player("Zelda Fitz"), name="Zelda Sayre")
    ratings = sorted(by_name().values())
    act(boss, "anonymise", [player("Zelda Sayre")], confirmed="")
    tables = (Player, Match, Edit, Change, LogEntry)
    assert "zeld" not in repr([list(model.objects.values()) for model in tables]).lower()
    assert sorted(by_name().values()) == ratings
    assert client.get("/players/zelda-fitz/").status_code == 404
    assert "keeps no name" in words(undo(boss))


def test_a_new_account_works_at_once_in_its_role(boss):
    for name, role in (("keeper", "Scorekeeper"), ("chief", "Admin")):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "role": role}
        boss.post("/admin/auth/user/add/", form)
        user = User.objects.get(username=name)
        assert user.is_staff
        assert user.has_perm("ladder.add_match")
        assert user.has_perm("ladder.delete_match") == (role == "Admin")


def test_a_scorekeeper_may_undo_only_their_own_latest_untouched_entry(boss, scorekeeper):
    record(boss, "Cy", "Di")
    assert undo(scorekeeper).status_code == 403
    record(scorekeeper, "Ada", "Bo")
    earlier = Edit.objects.latest("id")
    record(scorekeeper, "Bo", "Cy")
    assert undo(scorekeeper, earlier).status_code == 403
    assert undo(scorekeeper).status_code == 200
    assert undo(scorekeeper, earlier).status_code == 403
    record(scorekeeper, "Ada", "Di")
    own = Edit.objects.latest("id")
    change(boss, Match.objects.latest("id"), score="2-0")
    assert undo(scorekeeper, own).status_code == 403
    assert Match.objects.count() == 3


def test_a_scorekeeper_may_do_nothing_else(boss, scorekeeper):
    match = play("Ada", "Bo")
    change(boss, match, score="2-0")
    paths = [
        *(
            address(row, verb)
            for row in (match, player("Cy"))
            for verb in ("change", "delete", "history")
        ),
        *(
            RESULTS,
            "/admin/import/",
            "/admin/export/",
            "/admin/backup/",
            "/admin/auth/user/add/",
            "/admin/trail/edit/",
        ),
        *("/admin/trail/deletedresult/", f"/admin/put-back/{Change.objects.latest('id').pk}/"),
        f"/admin/trail/edit/{Edit.objects.latest('id').pk}/change/",
    ]
    assert {path: scorekeeper.post(path).status_code for path in paths} == dict.fromkeys(paths, 403)
    for action in ("merge", "anonymise", "retire"):
        act(scorekeeper, action, [player("Ada"), player("Cy")], keep=player("Ada").pk, confirmed="")
    assert Edit.objects.filter(author__isnull=False).count() == 1
    assert scorekeeper.post(f"{PLAYERS}add/", {"name": "Eve"}).status_code == 302


@pytest.mark.parametrize(
    "path", ["record/", "import/", "export/", "backup/", "undo/1/", "put-back/1/"]
)
def test_a_visitor_is_asked_to_log_in(path):
    assert Client().get(f"/admin/{path}").url.startswith("/admin/login/")
    assert "Log in, and send it" in words(Client().post(f"/admin/{path}"))


def test_staff_with_no_role_cannot_record(client):
    client.force_login(AccountFactory())
    assert client.post("/admin/record/").status_code == 403
    assert "Winner" not in words(client.get("/admin/"))


@pytest.mark.parametrize(
    ("name", "error"), [("\ufb2c" * 40, "at most 80"), ("\u3164\u2800", "can be seen")]
)
def test_a_name_that_grows_too_long_or_cannot_be_seen_is_refused_everywhere(boss, name, error):
    replies = [
        boss.post(f"{PLAYERS}add/", {"name": name}),
        record(boss, "Ada", loser_name=name, add=name),
        record(boss, "Ada", "Bo", new_game=name),
        join(Client(), club_link(), name=name),
        attend(boss, guest=name),
    ]
    assert [error in words(reply) for reply in replies] == [True] * 5
    with pytest.raises(CommandError, match="bad lines"):
        import_text(f"date,winner,loser\n2026-03-01,Ada,Bo\n2026-03-01,Ada,{name}")


def test_a_merge_starts_from_a_players_page_and_shows_what_differs(boss):
    ada, adda = (
        edit_player("Ada", ogs_start_rating=1500),
        edit_player("Adda", ogs_start_rating=1730),
    )
    page = f"/admin/merge/{adda.pk}/"
    assert page in boss.get(address(adda)).text
    asked = boss.get(page, {"other": ada.pk})
    assert "What differs Adda Ada Known rating 1730 6k" in words(asked)
    done = boss.post(f"{page}?other={ada.pk}", filled(asked) | {"keep": ada.pk}, follow=True)
    assert "Adda is now Ada" in words(done)
