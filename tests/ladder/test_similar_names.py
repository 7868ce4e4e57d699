"""One rule says which player a name may mean, at every door."""

import pytest
from django.core.management import CommandError
from django.test import Client

from ladder.models import Match, Player
from ladder.text.similar_names import NameMatcher
from tests.club import buttons, edit_player, import_text, player, press, words
from tests.environment import fix
from tests.ladder.admin.using import record
from tests.ladder.api.calling import TOKEN, post
from tests.ladder.importing.test_members import import_players
from tests.ladder.reporting.playing import club_link, join, phone_of, signed_in_as
from tests.ladder.tonight.running import attend, names, night

MEANT = {
    "jose garcia": "José García",
    "Fay Gould": "Fay Gold",
    "Gus": "Gus Lind",
    "G. Lind": "Gus Lind",
    "Ford, Eli": "Eli Ford",
}
each_name = pytest.mark.parametrize(("typed", "meant"), MEANT.items())


@pytest.fixture
def members():
    for name in ("Ada", *MEANT.values()):
        player(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *MEANT.items(),
        ("Juergen Mueller", "Jürgen Müller"),
        ("soren obrien", "Søren O’Brien"),
        ("Maryann Lee", "Mary-Ann Lee"),
        ("Cara Daiz", "Cara Diaz"),
        ("Kara Diaz", "Cara Diaz"),
        ("Gus L", "Gus Lind"),
        ("G", "Gus Lind"),
        ("Lind", "Gus Lind"),
        ("Rob Long", "Robert Long"),
        ("Ann Hall", "Ann Marie Hall"),
        ("Player1", "Player 1"),
        ("Ivan", "Иван"),
    ],
)
def test_these_may_be_one_person(one, other):
    assert NameMatcher([other]).likely(one) == [other]
    assert NameMatcher([one]).likely(other) == [one]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Player 1", "Player 2"),
        ("Player 1000", "Player 1001"),
        ("Player 1 12", "Player 11 2"),
        ("Sam", "Sam 2"),
        ("Sam B", "Sam C"),
        ("Ann Hall", "Ann Lee"),
        ("Ann Hall", "Tom Hall"),
        ("Ian", "Jan"),
        ("Noah", "Nora"),
        ("Bo", "Boris"),
        ("王伟", "王磊"),
        ("...", "?"),
    ],
)
def test_these_are_two_people(one, other):
    assert NameMatcher([other]).likely(one) == NameMatcher([one]).likely(other) == []


def test_the_same_letters_come_before_a_slip_and_a_slip_before_a_longer_name():
    matcher = NameMatcher(["Rene Roy", "Renee", "René"])
    assert matcher.likely("Rene") == ["René", "Renee", "Rene Roy"]


@each_name
def test_joining_asks_and_one_tap_takes_the_member(members, client, typed, meant):
    asked = join(client, club_link(), name=typed)
    assert f"Are you {meant}?" in words(asked)
    press(client, asked, f"Yes, I am {meant}")
    assert (signed_in_as(client), Player.objects.count()) == (meant, 5)


@each_name
def test_the_entry_form_asks_without_an_error_and_one_tap_saves(members, boss, typed, meant):
    asked = record(boss, "Ada", loser_name=typed)
    assert "errornote" not in asked.text
    press(boss, asked, f"Did you mean {meant}?")
    assert str(Match.objects.get()) == f"Ada beat {meant}"


@pytest.mark.parametrize(("typed", "meant"), [*MEANT.items(), ("Gould, Fay", "Fay Gold")])
def test_a_guest_who_is_a_member_is_not_added(members, boss, typed, meant):
    page = attend(boss, guest=typed)
    assert 'class="notice" role="alert"' not in page.text.partition('id="attendance"')[2]
    press(boss, page, f"Did you mean {meant}?")
    assert (names(night().present), Player.objects.count()) == ([meant], 5)


@pytest.mark.parametrize("typed", ["jose garcia", "Fay Gould", "Gus", "G. Lind"])
def test_both_importers_ask_about_the_member(members, typed):
    offer = f"--same={typed}={MEANT[typed]}"
    with pytest.raises(CommandError, match=offer):
        import_text(f"Date,Winner,Loser\n2026-03-01,Ada,{typed}")
    with pytest.raises(CommandError, match=offer):
        import_players(f"Name\nAda\n{typed}")


@each_name
def test_the_api_names_the_member_and_saves_nothing(members, settings, typed, meant):
    fix(settings, API_TOKEN=TOKEN)
    assert f"Did you mean {meant}?" in str(post(player_b=typed).json())
    assert not Match.objects.exists()


def test_an_import_does_not_guess_between_two_who_share_a_given_name():
    player("Ann")
    with pytest.raises(CommandError, match="Who is “Ann Lee”"):
        import_players("Name\nAnn Hall\nAnn Lee", "--same=all")


def test_a_near_namesake_is_added_with_one_tap_at_each_door(boss, client):
    player("Ann Hall")
    press(client, join(client, club_link(), name="Ann Hill"), "No, I am someone else")
    press(boss, record(boss, "Ann Hall", loser_name="Ann Hull"), "Add “Ann Hull”")
    press(boss, attend(boss, guest="Ann Ball"), "Add “Ann Ball”")
    assert [*map(str, Player.objects.all())] == ["Ann Ball", "Ann Hall", "Ann Hill", "Ann Hull"]


def test_numbered_players_are_not_asked_about(boss, client):
    player("Player 1")
    join(client, club_link(), name="Player 2")
    attend(boss, guest="Player 3")
    assert Player.objects.count() == 3


def test_each_of_two_names_is_asked_about_once(members, boss):
    asked = record(boss, winner_name="Gus", loser_name="Fay Gould")
    asked = press(boss, asked, "Did you mean Gus Lind?")
    assert not Match.objects.exists()
    press(boss, asked, "Add “Fay Gould”")
    assert str(Match.objects.get()) == "Gus Lind beat Fay Gould"


def test_an_answer_does_not_hold_for_a_name_that_was_typed_over(members, boss):
    answer = f"{player('Gus Lind').pk} Gus"
    asked = record(boss, "Ada", loser_name="G. Lind", meant=answer)
    assert buttons(asked, "Did you mean Gus Lind?")
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("taps", "present"),
    [
        (["Add “Gus Wren”"], ["Gus Wren"]),
        (["They are two players", "Did you mean Gus Lind?"], ["Gus Lind", "Wren"]),
    ],
)
def test_two_words_round_a_comma_are_one_guest_or_two(members, boss, taps, present):
    page = attend(boss, guest="Wren, Gus")
    for tap in taps:
        page = press(boss, page, tap)
    assert sorted(names(night().present)) == present


def test_a_joiner_chooses_among_several_but_cannot_take_a_claimed_name(client):
    phone_of("Sam Lee")
    player("Sam Roy")
    asked = join(client, club_link(), name="Sam")
    assert "Someone has joined as Sam Lee" in words(press(client, asked, "Yes, I am Sam Lee"))
    press(client, asked, "Yes, I am Sam Roy")
    assert signed_in_as(client) == "Sam Roy"


def test_a_retired_member_is_recognised(members, client):
    edit_player("Fay Gold", retired=True)
    asked = join(client, club_link(), name="Fay Gould")
    assert "Fay Gold has retired" in words(press(client, asked, "Yes"))


@pytest.mark.parametrize("typed", ["Derek", "Derek Browne", "D. Brown", "Brown, Derek"])
def test_a_guess_at_a_private_name_brings_out_nobody(typed):
    junior = player("Derek Brown")
    edit_player("Derek Brown", public_name="Junior X")
    phone = Client()
    page = join(phone, club_link(), name=typed, is_me=junior.pk)
    assert "Derek Brown" not in page.text.replace(typed, "")
    assert signed_in_as(phone) == typed
