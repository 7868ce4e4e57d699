"""What a cup's page, download and admin page hold."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from ladder.boards import downloads
from ladder.boards.brackets import shown_rounds
from ladder.boards.scope import Scope
from ladder.club.cups import Cup
from ladder.club.events import Fixture
from ladder.events.cup_forms import CupRulesForm, DrawForm
from ladder.loading import rosters
from ladder.loading.ladders import Ladder
from ladder.templatetags.events import tie_in_words
from ratings.knockout import Bracket


def page(scope: Scope, cup: Cup, bracket: Bracket) -> dict[str, Any]:
    return {"cup": cup}


def download(scope: Scope, cup: Cup, bracket: Bracket) -> HttpResponse:
    figures = ("round", "games", "wins")
    rows = [
        {"rank": row.rank, "player": row.player.name, "slug": row.player.slug}
        | {figure: getattr(row, figure) for figure in figures}
        for row in bracket.rows
    ]
    more = {"event": cup.event.name, "kind": bracket.kind, "rounds": len(bracket.rounds)}
    columns = ["rank", "player", "slug", *figures]
    return downloads.download(scope, cup.event.slug, columns, rows, **more)


def admin_page(request: HttpRequest, cup: Cup) -> dict[str, Any]:
    rounds = shown_rounds(cup, rosters.roster())
    ties = [shown for round_ in rounds for shown in round_.ties if shown.tie.is_played_by_two]
    in_doubt = [shown for shown in ties if shown.tie in cup.ties_in_doubt]
    # Each has the tie's first player first, whoever has White.
    due = {
        shown.key: Fixture(shown.tie.round, shown.tie.a or 0, shown.tie.b or 0)
        for shown in ties
        if shown.tie.is_open and cup.event.is_running
    }
    return {
        "cup": cup,
        "winner": rounds[-1].ties[0].through if rounds else None,
        "has_draws": "draw" in Ladder(*cup.event.ladder_key).sport.shows,
        "bracket": rounds,
        "in_doubt": in_doubt,
        "due": [
            (due[shown.key], shown, tie_in_words(cup, due[shown.key]))
            for shown in ties
            if shown.key in due
        ],
        "settled": [shown for shown in ties if shown.key not in due and shown not in in_doubt],
        "draw_form": DrawForm(None, cup) if cup.may_be_redrawn else None,
        "rules_form": CupRulesForm(None, cup),
    }
