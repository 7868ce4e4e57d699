"""Describing edits, and the results, players and decisions in them, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, Min, Q
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.admin import setting_words
from ladder.admin.event_words import event_in_words
from ladder.clock import is_timed
from ladder.club.club_settings import Decision
from ladder.club.rungs import OPENING, Placement
from ladder.models import SEATS, Match, Player, everyone
from ladder.models.field_groups import METADATA
from ladder.models.records import Result
from ladder.storage.transactions import once_per_snapshot
from ladder.templatetags.formatting import event_round
from ladder.text.dates import written
from ladder.text.punctuation import labelled, with_semicolons
from ladder.text.who_won import in_words
from ladder.trail.models import Action, Change, Edit, Kind, undone_edits
from ladder.trail.states import state_of, without_blanks
from ladder.trail.successors import deleted_players
from ratings.go_ranks import rank_of

NOTHING = "–"
_MOST_NAMED = 3


class FieldChange(NamedTuple):
    label: str
    before: str
    after: str


def _names(ids: Sequence[int]) -> dict[int, str]:
    names = _present_names()
    if names.keys() >= set(ids):
        return names
    return dict.fromkeys(ids, "?") | _last_names() | names


@once_per_snapshot
def _present_names() -> dict[int, str]:
    return {player.id: player.name for player in everyone.basics()}


@once_per_snapshot
def _last_names() -> dict[int, str]:
    return {player: last["name"] for player, last in deleted_players().items()}


def _side_names(result: Result) -> tuple[str, str]:
    names = _names(result.players)
    a, b = (" & ".join(names[player] for player in side) for side in result.sides)
    return a, b


def sentence(result: Result) -> str:
    return f"{in_words(*_side_names(result), result.result)}, {written(result.day, 'short')}"


def subject(change: Change) -> str:
    state = change.after or change.before or {}
    if change.kind == Kind.SETTING:
        return setting_words.label_of(state["name"])
    if change.kind == Kind.RUNGS:
        return str(state.get("game") or _("Starting rungs"))
    return sentence(Result.from_json(state)) if change.kind == Kind.RESULT else str(state["name"])


def summary(edit: Edit) -> str:
    return summaries([edit])[edit.pk]


def summaries(edits: Sequence[Edit]) -> dict[int, str]:
    """Return each edit in a line, by its id. However many they are, it takes a few queries."""
    undone = undone_edits() if any(edit.action == Action.UNDO for edit in edits) else {}
    chains = {edit.pk: [edit.pk] for edit in edits}
    for edit in edits:
        while edit.action == Action.UNDO and chains[edit.pk][-1] in undone:
            chains[edit.pk].append(undone[chains[edit.pk][-1]])
    originals = {edit.pk: edit for edit in edits if len(chains[edit.pk]) == 1}
    originals |= Edit.objects.in_bulk({chain[-1] for chain in chains.values()} - originals.keys())
    own = _own_summaries(list(originals.values()))
    wrappers = (_("Redid “%(edit)s”"), _("Undid “%(edit)s”"))
    return {
        edit_id: wrappers[len(undos) % 2] % {"edit": own[first]} if undos else own[first]
        for edit_id, (*undos, first) in chains.items()
    }


def _own_summaries(edits: list[Edit]) -> dict[int, str]:
    changes = Change.objects.filter(edit__in=edits)
    groups = changes.values_list("edit", "kind").annotate(count=Count("*"), first=Min("id"))
    counts, firsts, few_players = Counter[tuple[int, str]](), [], []
    for edit_id, kind, count, first in groups:
        counts[edit_id, kind] = count
        firsts.append(first)
        if kind == Kind.PLAYER and count <= _MOST_NAMED:
            few_players.append(edit_id)
    named = Q(pk__in=firsts) | Q(edit__in=few_players, kind=Kind.PLAYER)
    named |= Q(edit__in=edits, kind__in=(Kind.GAME, Kind.EVENT, Kind.SETTING))
    read = defaultdict(list)
    for change in Change.objects.filter(named).in_order():
        read[change.edit_id, change.kind].append(change)
    return {edit.pk: _summary(edit, counts, read) for edit in edits}


def _summary(
    edit: Edit, counts: Counter[tuple[int, str]], read: Mapping[tuple[int, str], list[Change]]
) -> str:
    """`read` has the first change of each kind, a few players, and the small decisions."""
    games, events = read[edit.pk, Kind.GAME], read[edit.pk, Kind.EVENT]
    renamed = events if edit.action == Action.RENAME_EVENT else games
    if renamed and edit.action != Action.ARRANGE:
        old, new = renamed[-1].names
        old = games[0].names[0] if edit.action == Action.MERGE else old
        return labelled(edit.get_action_display(), f"{old} → {new}")
    results, players = (edit.pk, Kind.RESULT), (edit.pk, Kind.PLAYER)
    is_few = counts[players] <= _MOST_NAMED
    parts = [*map(subject, read[players])] if is_few else [_("several players")]
    if (count := counts[results]) == 1:
        parts += map(subject, read[results])
    elif count:
        parts.append(ngettext("%(count)s result", "%(count)s results", count) % {"count": count})
    if events and edit.action != Action.IMPORT and not counts[players]:
        parts = [_event_in_brief(events[-1])]
        if edit.action == Action.CHANGE:
            parts += [row.label for row in differences(events[-1])]
    parts = parts or [
        *map(subject, games + read[edit.pk, Kind.RUNGS] + read[edit.pk, Kind.SETTING])
    ]
    text = labelled(edit.get_action_display(), with_semicolons(parts))
    return f"{text} ({edit.source})" if edit.source else text


def _event_in_brief(change: Change) -> str:
    """Name the event, and the round if that is what changed."""
    before, after = ((state or {}).get("fixtures", []) for state in (change.before, change.after))
    rounds = {fixture[0] for fixture in before + after if (fixture in before) != (fixture in after)}
    return event_round(subject(change), rounds.pop() if len(rounds) == 1 and change.after else None)


def between_players(first: Player, second: Player) -> list[FieldChange]:
    """Return what two players differ in, besides their names and addresses."""
    unnamed = dict.fromkeys(("name", "slug", "former_slugs"), "")
    before, after = (
        without_blanks(state_of(player) | unnamed) | {"retired": player.retired}
        for player in (first, second)
    )
    return differences(Change(kind=Kind.PLAYER, before=before, after=after))


def _setting_differences(change: Change) -> list[FieldChange]:
    old, new = (Decision(**state or {}) for state in (change.before, change.after))
    if old.value == new.value:
        paused = (_plain(version.paused) for version in (old, new))
        return [FieldChange(_("Paused"), *paused)]
    rows = setting_words.differences(new.name, old.value, new.value)
    return [FieldChange(*row) for row in rows]


def differences(change: Change) -> list[FieldChange]:
    if change.kind == Kind.SETTING:
        return _setting_differences(change)
    if change.kind not in (Kind.RESULT, Kind.PLAYER):
        was, now = (
            _decided(change, state) if state else {} for state in (change.before, change.after)
        )
        rows = (
            FieldChange(label, was.get(label) or NOTHING, now.get(label) or NOTHING)
            for label in was | now
        )
        return [row for row in rows if row.before != row.after]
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
        name: _plain(value) for name, value in result._asdict().items() if name not in METADATA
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
    unshown = ("erased_names", "merged_ids")
    words = {name: _plain(value) for name, value in state.items() if name not in unshown}
    words["retired"] = _plain(state.get("retired", False))
    if ratings := state.get("start_ratings"):
        words["start_ratings"] = ", ".join(f"{game} {ratings[game]:g}" for game in ratings)
    if away_until := state.get("away_until"):
        words["away_until"] = written(date.fromisoformat(away_until), "short")
    if "contact" in state:
        # It is for their opponents alone.
        words["contact"] = "•" * len(state["contact"])
    if "phones" in state:
        words["phones"] = str(len(state["phones"]))
    if (rating := state.get("ogs_start_rating")) is not None:
        words["ogs_start_rating"] = rank_of(rating) or f"{rating:g}"
    return words


def _decided(change: Change, document: Any) -> dict[str, str]:
    """Return the parts of a decision in words, by their labels."""
    if change.kind == Kind.GAME:
        return {_("Name"): document["name"]}
    if change.kind == Kind.EVENT:
        return event_in_words(document, _names)
    if change.row_id == OPENING:
        return {_("Rungs"): _on_rungs(document["rungs"])}
    placement = Placement.from_json(document)
    return {
        _("Game"): placement.game,
        _("Rungs"): _on_rungs(enumerate(placement.players, placement.rung)),
        _("Taken off"): names_of(placement.taken_off),
    }


def names_of(players: Sequence[int]) -> str:
    names = _names(players)
    return ", ".join(names[player] for player in players)


def _on_rungs(rungs: Iterable[tuple[int, int]]) -> str:
    return ", ".join(f"{rung}. {names_of([player])}" for rung, player in rungs)


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(value)
    return NOTHING if value in (None, "") else str(value)
