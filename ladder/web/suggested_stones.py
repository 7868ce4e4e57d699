"""The colours and stones that sport_fields.js fills in, once a go game's players are chosen."""

from collections.abc import Sequence

from django.http import JsonResponse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from ladder.config import sports
from ladder.loading.handicaps import Handicaps, Stones
from ladder.loading.ladders import Ladder
from ladder.models.records import Result
from ladder.recording import arranged
from ladder.web.game_choice import GameWithSportFields


def reply(form: GameWithSportFields, sides: Sequence[Sequence[int]]) -> JsonResponse:
    """Answer a cleaned form, which need not be valid. `sides` are its players so far, A first."""
    return JsonResponse(_suggestion(form, sides), headers={"Cache-Control": "no-store"})


def fill_in_if_awaited(form: GameWithSportFields, sides: Sequence[Sequence[int]]) -> str:
    """Give a form that was sent before its answer came what that would have filled in.

    Otherwise a slow link would have a handicap game rated as even. Return the words for it.
    """
    data = form.cleaned_data
    if not data["awaits_stones"]:
        return ""
    suggested = _suggestion(form, sides)
    own = data["own_terms"].split()
    for name in ("white", "handicap"):
        if name in suggested and name in data and name not in own:
            data[name] = suggested[name]
    return "" if own else str(suggested.get("note", ""))


def _suggestion(form: GameWithSportFields, sides: Sequence[Sequence[int]]) -> dict[str, object]:
    stones = _stones(form, sides)
    values: dict[str, object] = {}
    if stones and stones.given:
        note = ngettext(
            "%(name)s has White and gives %(stones)s stone.",
            "%(name)s has White and gives %(stones)s stones.",
            stones.given,
        )
        values = {
            "white": "a" if stones.white.id in sides[0] else "b",
            "handicap": stones.given,
            "note": note % {"name": stones.white.name, "stones": stones.given},
        }
    elif stones:
        values = {"handicap": 0, "note": gettext("An even game, with no stones.")}
    return values


def _stones(form: GameWithSportFields, sides: Sequence[Sequence[int]]) -> Stones | None:
    data = form.cleaned_data
    if data["doubles"] or [len(side) for side in sides] != [1, 1]:
        return None
    (one,), (other,) = sides
    ladder = Ladder(data.get("game", ""), doubles=False)
    if one == other or ladder.sport != sports.GO or _is_arranged(ladder.game, one, other):
        return None
    handicaps = Handicaps(ladder)
    if not handicaps.replay.has_go_ranks:
        return None
    return handicaps.between(one, other, data.get("board_size"))


def _is_arranged(game: str, one: int, other: int) -> bool:
    """A board or a fixture gives its own terms to a result that leaves them blank."""
    result = Result.between([one], [other], timezone.now(), 1.0, game=game, ranked=True)
    return bool(arranged.open_board(result) or arranged.open_fixtures(result))
