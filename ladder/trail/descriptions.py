"""Describing edits, results and players of the trail in words."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.clock import is_timed
from ladder.models import SEATS, Match, Player
from ladder.models.placement import Placement
from ladder.models.records import PAPERWORK, Result
from ladder.text.dates import written
from ladder.text.punctuation import labelled, with_semicolons
from ladder.text.who_won import in_words
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import state_of, without_blanks
from ladder.trail.successors import deleted_players
from ratings.go_ranks import rank_of

NOTHING = "–"


class FieldChange(NamedTuple):
    label: str
    before: str
    after: str


def _names(ids: Sequence[int]) -> dict[int, str]:
    names = dict(Player.objects.filter(id__in=ids).values_list("id", "name"))
    gone = deleted_players(set(ids) - set(names))
    return dict.fromkeys(ids, "?") | {player: last["name"] for player, last in gone.items()} | names


def _side_names(result: Result) -> tuple[str, str]:
    names = _names(result.players)
    a, b = (" & ".join(names[player] for player in side) for side in result.sides)
    return a, b


def sentence(result: Result) -> str:
    return f"{in_words(*_side_names(result), result.result)}, {written(result.day, 'short')}"


def subject(change: Change) -> str:
    state = change.after or change.before or {}
    return sentence(Result.from_json(state)) if change.kind == Kind.RESULT else str(state["name"])


def summary(edit: Edit) -> str:
    first, undos = edit, 0
    while first.undoes:
        first, undos = first.undoes, undos + 1
    if undos and edit.action == Action.UNDO:
        return (_("Undid “%(edit)s”") if undos % 2 else _("Redid “%(edit)s”")) % {
            "edit": summary(first)
        }
    if edit.renamed:
        return labelled(edit.get_action_display(), " → ".join(edit.renamed))
    results = edit.changes.of_results()
    if edit.action == Action.RENAME_EVENT:
        change = results[0]
        names = (state["event"] for state in (change.before, change.after) if state)
        return labelled(edit.get_action_display(), " → ".join(names))
    count = results.count()
    players = list(edit.changes.of_players().in_order()[:4])
    parts = [subject(change) for change in players] if len(players) < 4 else [_("several players")]
    if count == 1:
        parts.append(subject(results[0]))
    elif count:
        parts.append(ngettext("%(count)s result", "%(count)s results", count) % {"count": count})
    text = labelled(edit.get_action_display(), with_semicolons(parts))
    return f"{text} ({edit.source})" if edit.source else text


def between_players(first: Player, second: Player) -> list[FieldChange]:
    """Return what two players differ in, besides their names and addresses."""
    unnamed = dict.fromkeys(("name", "slug", "former_slugs"), "")
    before, after = (
        without_blanks(state_of(player) | unnamed) | {"retired": player.retired}
        for player in (first, second)
    )
    return differences(Change(kind=Kind.PLAYER, before=before, after=after))


def differences(change: Change) -> list[FieldChange]:
    model, describe = (
        (Match, _result_fields) if change.kind == Kind.RESULT else (Player, _player_fields)
    )
    before, after = (describe(state) if state else {} for state in (change.before, change.after))
    return [
        FieldChange(str(capfirst(field.verbose_name)), old, new)
        for field in model._meta.fields
        if (old := before.get(field.name, NOTHING)) != (new := after.get(field.name, NOTHING))
    ]


def _result_fields(state: Any) -> dict[str, str]:
    result = Result.from_json(state)
    words = {
        name: _plain(value) for name, value in result._asdict().items() if name not in PAPERWORK
    }
    names = _names(result.players)
    words |= {seat: names[state[seat]] for seat in SEATS if seat in state}
    timed = is_timed(result.played_at)
    words["played_at"] = written(result.played_at, "second" if timed else "short")
    words["result"] = _outcome(result.result, *_side_names(result))
    if result.white:
        words["white"] = _side_names(result)[result.white == "b"]
    if result.board_size:
        words["board_size"] = f"{result.board_size}×{result.board_size}"
    return words


def _outcome(score: float, a: str, b: str) -> str:
    if not b:
        return in_words(a, b, score)
    if score == 0.5:
        return _("Draw")
    won = _("%(name)s won") % {"name": a if score > 0.5 else b}
    return won if score in (0, 1) else f"{won} {max(score, 1 - score):g}–{min(score, 1 - score):g}"


def _player_fields(state: Any) -> dict[str, str]:
    unshown = ("erased_names", "merged_ids", "placements")
    words = {name: _plain(value) for name, value in state.items() if name not in unshown}
    words["retired"] = _plain(state.get("retired", False))
    if ratings := state.get("start_ratings"):
        words["start_ratings"] = ", ".join(f"{game} {ratings[game]:g}" for game in ratings)
    if placements := state.get("placements"):
        words["placements"] = with_semicolons([_placement(stored) for stored in placements])
    if away_until := state.get("away_until"):
        words["away_until"] = written(date.fromisoformat(away_until), "short")
    if "phones" in state:
        words["phones"] = str(len(state["phones"]))
    if (rating := state.get("ogs_start_rating")) is not None:
        words["ogs_start_rating"] = rank_of(rating) or f"{rating:g}"
    return words


def _placement(stored: Any) -> str:
    game, moment, rung, _in_order = Placement.from_json(stored)
    placed = _("%(game)s: rung %(rung)s on %(day)s")
    taken_off = _("%(game)s: taken off on %(day)s")
    values = {"game": game, "rung": rung, "day": written(moment.day, "short")}
    return (placed if rung else taken_off) % values


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(value)
    return NOTHING if value in (None, "") else str(value)
