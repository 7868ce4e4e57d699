import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ladder.boards.board_pages import download_board
from ladder.boards.scope import ladder_page
from ladder.models import Match
from ladder.storage import columns
from ratings import boards
from ratings.systems import SYSTEMS
from tests.club import (
    PAGES,
    board,
    by_name,
    play,
    player,
    round_robin,
    words,
)
from tests.environment import fix
from tests.factories import PlayerFactory

ABOUT_PLAYERS = ("/players/ada/", "/head-to-head/?a=ada&b=bo", "/compare/?p=ada&p=bo")


def with_query(path, query):
    return f"{path}{'&' if '?' in path else '?'}{query}"


@pytest.mark.parametrize("path", PAGES)
def test_every_page_opens_for_an_empty_club(client, path):
    assert client.get(path).status_code == 200


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("played", [False, True])
def test_every_page_and_download_opens_under_every_system(client, system, played):
    PlayerFactory(name="Ada", ogs_start_rating=1500)
    player("Bo")
    if played:
        round_robin(on="2026-01-10")
        for result in (1, 0, 1, 0, 0.75, 0.5):
            play("Bo", "Ada", result)
        play("Bo", "Ada", moves=2)
        play("Bo", "Ada", ranked=False)
        play("Ada & Cy", "Bo & Di")
    results = [match.get_absolute_url() for match in Match.objects.all()]
    for path in (*PAGES, *ABOUT_PLAYERS, *results):
        for query in ("", "format=json", "format=csv", "doubles=1", "as_of=2026-01-10"):
            address = with_query(path, f"system={system}&{query}")
            assert client.get(address).status_code == 200, address


def test_a_list_as_json_is_whole_and_unrounded():
    round_robin()
    play("Eve", "Ada", 0.5)
    data = board()
    assert data["rows"][0] == {
        "rank": 1,
        "player": "Ada",
        "slug": "ada",
        "opponents_needed": 0,
        "games": 4,
        "wins": 3,
        "draws": 1,
        "losses": 0,
        "win_rate": 0.75,
        **dict.fromkeys(("rating", "earned"), pytest.approx(1243.7295, abs=1e-4)),
        "peak": pytest.approx(1245.8278, abs=1e-4),
    }
    assert [(row["player"], row["rank"], row["opponents_needed"]) for row in data["unranked"]] == [
        ("Eve", None, 2)
    ]


def test_a_board_can_add_its_own_value_to_its_download(rf):
    @ladder_page
    def view(scope):
        wins = boards.most_wins(scope.data.undated_results(None), scope.data.roster, gate=0)
        return download_board(scope, "own", wins, value_column="points")

    play("Ada", "Bo")
    header, ada, _bo = view(rf.get("/?format=csv")).text.splitlines()
    assert (header.split(",")[-1], ada.split(",")[-1]) == ("points", "1")


def test_casual_wins_have_a_list_of_their_own_with_no_gate():
    round_robin()
    play("Di", "Ada", ranked=False)
    assert [(r["player"], r["wins"]) for r in board("/most-wins/", mode="casual")["rows"]] == [
        ("Di", 1),
        ("Ada", 0),
    ]
    assert by_name("wins", "/most-wins/") == {"Ada": 3, "Bo": 2, "Cy": 1, "Di": 0}


@pytest.mark.parametrize("path", ["/monthly/", "/most-wins/", "/win-rate/"])
def test_a_month_has_its_own_gate(path):
    round_robin(on="2026-02-10")
    play("Di", "Ada")
    assert board(path, month="2026-03")["rows"] == []
    assert by_name("rank", path, month="2026-02") == {"Ada": 1, "Bo": 2, "Cy": 3, "Di": 4}


def test_a_month_starts_from_1200_and_never_decays():
    play("Bo", "Ada", on="2025-12-31")
    play("Ada", "Bo", on="2026-01-01")
    assert by_name("rating", "/monthly/", month="2026-01", system="glicko2") == {
        "Ada": 1216,
        "Bo": 1184,
    }


def test_a_month_that_ranks_nobody_points_to_the_last_that_did(client):
    round_robin(on="2025-11-10")
    play("Ada", "Bo", on="2026-02-02")
    response = client.get("/monthly/")
    assert "No player has qualified in March 2026" in words(response)
    assert "/monthly/?month=2025-11" in response.text


def test_the_pages_explain_decay_and_the_gate():
    round_robin(on="2026-02-13")
    play("Eve", "Di")
    assert "−8.5 after 35 idle days. One ranked game restores it." in words("/players/ada/")
    assert "Eve Needs 2 more opponents." in words("/")


def test_a_ladder_at_rest_points_to_its_last_day_of_play(client):
    round_robin(on="2025-11-10")
    assert 'href="/?as_of=2025-11-10"' in client.get("/").text
    assert "Nobody has played" not in words("/?as_of=2025-11-30")


def test_long_lists_are_paged_and_searchable(settings):
    fix(settings, GATE_OPPONENTS=1)
    for number in range(41):
        play(f"Winner {number}", f"Chloé {number}")
    assert "Page 2 of 2" in words("/?page=2")
    assert "42 Chloé 27" in words("/?q=chloe+27").replace(" new", "")


def test_switches_appear_only_where_the_club_has_a_choice():
    play("Ada", "Bo", game="Chess")
    assert "Doubles" not in words("/")
    play("Ada & Bo", "Cy & Di")
    assert "Singles Doubles" in words("/")


@pytest.mark.parametrize(
    ("query", "status"),
    [
        *(
            (bad, 400)
            for bad in ("as_of=2026-02-30", "as_of=0001-01-01", "as_of=x", "month=2026-13")
        ),
        *((bad, 400) for bad in ("format=xml", "system=best", "doubles=2", "page=0", "mode=x")),
        *((bad, 404) for bad in ("game=darts", "game=%00", "page=999999999")),
    ],
)
def test_a_bad_parameter_is_named(client, query, status):
    round_robin()
    assert client.get(f"/most-wins/?{query}").status_code == status
    for path in (*PAGES, *ABOUT_PLAYERS):
        assert client.get(with_query(path, query)).status_code in (200, status)


@pytest.mark.parametrize(
    "path",
    [
        "/players/zed/",
        "/players/%00/",
        "/history/?player=zed",
        "/compare/?p=zed",
        "/results/9/",
        f"/results/{10**30}/",
    ],
)
def test_what_does_not_exist_is_a_404(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    "query", ["as_of=1800-01-01", "as_of=2999-12-31", "month=1800-01", "month=2999-12"]
)
def test_the_farthest_dates_open(client, query):
    round_robin()
    for path in (*PAGES, *ABOUT_PLAYERS):
        assert client.get(with_query(path, query)).status_code == 200


def test_htmx_gets_a_fragment_from_the_same_address(client):
    fragment = client.get("/", headers={"HX-Request": "true"})
    assert "<html" not in fragment.text
    assert "<title>All-Time Standings" in fragment.text
    assert "HX-Request" in client.get("/")["Vary"]


def test_users_text_stays_text_and_notes_stay_private(client):
    attack = '"><script>x</script>'
    PlayerFactory(name=attack, slug="ada")
    results = round_robin(
        [attack, "Bo", "Cy", "Di"], score=attack, game=attack, variant=attack, notes="hush"
    )
    for path in (*PAGES, *ABOUT_PLAYERS, results[0].get_absolute_url()):
        assert "<script>x" not in client.get(path).text
        for query in ("", "format=json", "format=csv"):
            assert "hush" not in client.get(with_query(path, query)).text


def test_a_formula_stays_text_in_a_download(client):
    round_robin(["=1+1", "Bo", "Cy", "Di"])
    rows = list(csv.DictReader(io.StringIO(client.get("/?format=csv").content.decode("utf-8-sig"))))
    assert (rows[0]["rank"], rows[0]["player"]) == ("1", "'=1+1")


def test_queries_do_not_grow_with_the_history(client):
    def counts():
        for path in (*PAGES, *ABOUT_PLAYERS):
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            yield len(queries)

    round_robin()
    small = list(counts())
    for month in range(1, 7):
        round_robin(["Ada", "Bo", f"New {month}", "Di"], on=f"2025-0{month}-01")
    assert list(counts()) == small


def test_the_rules_page_uses_the_clubs_settings(settings):
    fix(settings, ELO_K=20, DECAY_GRACE_DAYS=14, DECAY_RATE=0.05, GATE_OPPONENTS=4, GLICKO2_TAU=0.3)
    for phrase in ("gain 20 ×", "Up to 14 days", "takes 5%", "face 4 different", "Europe/Berlin"):
        assert phrase in words("/rules/")
    assert "is 0.3" in words("/rules/?system=glicko2")


def cells(path, name):
    """The markup of one player's row on a board."""
    rows = re.findall(r"<tr.*?</tr>", Client().get(path).text, re.DOTALL)
    return next(row for row in rows if f"<bdi>{name}</bdi>" in row)


def test_the_arrows_point_the_way_that_a_player_moved():
    round_robin(on="2026-03-10")
    play("Bo", "Ada")
    play("Bo", "Ada")
    assert 'class="move up"><span class="unseen">up </span>1<' in cells("/", "Bo")
    assert 'class="move down"><span class="unseen">down </span>1<' in cells("/", "Ada")
    assert 'class="move' not in cells("/", "Di")


def test_form_is_the_last_five_games_with_the_newest_on_the_right():
    for result in (0.5, 0, 0, 0.5, 1, 1):
        play("Ada", "Bo", result)
    assert 'aria-label="Lost, Lost, Drew, Won, Won"' in cells("/", "Ada")
    assert re.findall('<i class="(.*?)"', cells("/", "Bo")) == [
        "win",
        "win",
        "draw",
        "loss",
        "loss",
    ]


@pytest.mark.django_db(transaction=True)
def test_a_page_shows_one_state_of_the_club_while_a_result_is_entered(monkeypatch):
    def enter():
        play("Zed", "Ada")
        connection.close()

    def read_after_an_entry(*arguments, read=columns.read):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(enter).result()
        return read(*arguments)

    play("Ada", "Bo")
    monkeypatch.setattr(columns, "read", read_after_an_entry)
    assert "Zed" not in words("/history/")
