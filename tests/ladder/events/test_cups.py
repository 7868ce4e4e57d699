"""A cup, through its pages."""

import pytest

from ladder.club import progress
from ladder.models import Match
from ladder.recording import editing
from ladder.tonight.forms import new_night
from ladder.trail.models import Action, Edit
from tests.club import board, buttons, play, player, press, words
from tests.ladder.admin.using import undo
from tests.ladder.events.running import event, new_event, on_page, tap_on_the_night
from tests.ladder.reporting.playing import phone_of
from tests.ladder.tonight.running import attend, names, night, on, tap

SIX = ("Ann", "Bo", "Cy", "Di", "Eli", "Fay")

pytestmark = pytest.mark.usefixtures("today")


def start(client, *entrants, **more):
    return new_event(client, *(entrants or SIX), kind="knockout", **more)


def to_play():
    due = progress.of(event()).open_fixtures
    return [f"{names([game.a])[0]} {names([game.b])[0]}" for game in due]


def game(a, b, result=1, **more):
    return play(a, b, result, game="Chess", event="Cup", **more)


def correct(match, result):
    with editing.editing(None, Action.CHANGE) as edit:
        editing.change_results(edit, [match.pk], lambda stored: stored._replace(result=result))


def on_admin_page(client, label):
    return press(client, client.get("/admin/events/cup/"), label)


def test_a_cup_from_its_draw_to_its_winner(boss):
    start(boss)
    assert to_play() == ["Di Eli", "Cy Fay"]
    assert "Semi-finals Ann Di or Eli Cy or Fay Bo" in words("/events/cup/")
    di = phone_of("Di")
    press(di, di.get("/me/"), "I won")
    on_admin_page(boss, "Walkover to Cy")
    assert to_play() == ["Ann Di", "Cy Bo"]
    on_admin_page(boss, "Bo goes through")
    on_admin_page(boss, "Ann won")
    on_admin_page(boss, "Bo won")

    data = board("/events/cup/")
    ranks = [(row["rank"], row["player"]) for row in data["rows"]]
    assert ranks == [(1, "Bo"), (2, "Ann"), (3, "Cy"), (3, "Di"), (5, "Eli"), (5, "Fay")]
    assert (data["kind"], sorted(Match.objects.values_list("round", flat=True))) == (
        "knockout",
        [1, 1, 2, 3],
    )
    for page in ("/events/cup/", "/tv/?event=cup"):
        assert "Bo wins the cup" in words(page)
    assert "Final Ann 0 Bo goes through 1" in words("/embed/?event=cup")
    assert "No. 2 of 6" in words("/players/ann/")
    assert "Bo" in words("/champions/").partition("Cup")[2]


def test_a_draw_is_replayed_with_the_colours_turned_round(boss):
    start(boss, "Ann", "Bo")
    on_admin_page(boss, "Draw")
    assert to_play() == ["Bo Ann"]
    bo = phone_of("Bo")
    assert "Cup · Final · Replay I play Ann I have White." in words(bo.get("/me/"))
    on_admin_page(boss, "Bo won")
    assert [match.white for match in Match.objects.in_replay_order()] == ["a", "b"]
    assert "Bo wins the cup" in words("/events/cup/")


def test_both_players_reports_of_a_draw_are_one_game_and_no_replay(boss):
    start(boss, "Ann", "Bo")
    ann, bo = phone_of("Ann"), phone_of("Bo")
    press(ann, ann.get("/me/"), "Draw")
    press(bo, press(bo, bo.get("/me/"), "Draw"), "The same game")
    assert (Match.objects.count(), to_play()) == (1, ["Bo Ann"])


def test_the_draw_can_change_until_its_first_result(boss):
    start(boss)
    on_page(boss, swap="", one=player("Ann").pk, other=player("Eli").pk)
    on_page(boss, enter="", joiner=player("Gus").pk)
    on_page(boss, withdraw="", leaver=player("Fay").pk)
    assert to_play() == ["Di Ann", "Bo Gus"]
    changed = Edit.objects.filter(changes__kind="event").latest("id")
    game("Di", "Ann")
    assert "its draw stays" in words(
        on_page(boss, swap="", one=player("Bo").pk, other=player("Cy").pk)
    )
    undo(boss, changed)
    assert to_play() == ["Bo Gus", "Eli Di"]


def test_a_random_draw_is_not_the_seeded_one(boss):
    entrants = [f"Player {number:02}" for number in range(16)]
    start(boss, *entrants, name="Seeded")
    start(boss, *entrants, draw="random")
    assert sorted(event().draw) == sorted(event("Seeded").draw)
    assert event().draw != event("Seeded").draw


def test_rounds_have_last_days_and_a_tie_may_have_more_games(boss):
    start(boss)
    rules = {"rules": "", "games_in_a_tie": 2, "day_1": "2026-04-01"}
    on_page(boss, **rules)
    assert "Quarter-finals by 1 Apr" in words("/events/cup/")
    assert "Cup · Quarter-finals · by 1 Apr" in words(phone_of("Di").get("/me/"))
    game("Di", "Eli")
    assert to_play() == ["Eli Di", "Cy Fay"]


@pytest.mark.parametrize(("chosen", "due"), [("Di", ["Cy Fay"]), ("Eli", ["Cy Fay", "Ann Eli"])])
def test_the_organiser_decides_after_a_correction_to_an_earlier_round(boss, chosen, due):
    start(boss)
    first = game("Di", "Eli")
    game("Di", "Ann")
    correct(first, 0.0)
    assert to_play() == ["Cy Fay"]
    assert "A tie of Cup has changed" in words(boss.get("/admin/"))
    assert "Di goes through 0 Eli 1 Stands, having played on" in words("/events/cup/")
    assert "the results no longer send Di through" in words(boss.get("/admin/events/cup/"))
    assert "no longer" not in words(on_admin_page(boss, f"{chosen} goes through"))
    assert to_play() == due


def test_club_night_seats_the_ties_whose_players_are_both_there(boss):
    start(boss)
    game("Cy", "Fay")
    page = attend(boss, "Ann", "Bo", "Cy", "Di", "Eli")
    assert len(buttons(page, "Play it now")) == 2
    tap_on_the_night(boss, "Seat all")
    boards = [(one.event_round, *names(one.players)) for one in night().open_boards]
    assert boards == [(1, "Di", "Eli"), (2, "Bo", "Cy")]

    tap(boss, on(night().open_boards[0], won="draw"))
    tap_on_the_night(boss, "Play it now")
    tap(boss, on(night().open_boards[-1], won="a"))
    assert to_play() == ["Ann Eli", "Cy Bo"]


def test_only_a_swiss_or_an_all_play_all_has_a_report_or_pairs_a_round(boss):
    start(boss)
    game("Di", "Eli")
    assert boss.get("/events/cup/?format=trf").status_code == 409
    on_page(boss, pair=1)
    assert not event().fixtures


def test_a_walkover_ticks_nobody_for_the_next_night(boss):
    start(boss)
    game("Di", "Eli", on="2026-03-17")
    game("Cy", "Fay", walkover=True)
    assert names(new_night("Chess", doubles=False).present) == ["Di", "Eli"]


def test_a_wall_that_shows_a_bracket_keeps_it_on_club_night(boss):
    start(boss)
    attend(boss, "Di", "Eli")
    tap_on_the_night(boss, "Play it now")
    assert "Semi-finals" in words("/tv/?event=cup")
