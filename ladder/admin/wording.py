"""The trail's states in words."""

from datetime import datetime
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.models import SEATS, Match, Player, in_words
from ladder.trail.models import Change, Edit, Kind
from ladder.trail.states import State, day_of, players_in
from ladder.trail.undoing import last_known


class Difference(NamedTuple):
    label: str
    before: str
    after: str


def _names(ids: list[int]) -> dict[int, str]:
    names = dict(Player.objects.filter(id__in=ids).values_list("id", "name"))
    gone = last_known(set(ids) - set(names)) if set(ids) - set(names) else {}
    return dict.fromkeys(ids, "?") | {one: last["name"] for one, last in gone.items()} | names


def sentence(result: State) -> str:
    ids = players_in(result)
    names = list(map(_names(ids).__getitem__, ids))
    a, b = " & ".join(names[: len(ids) // 2]), " & ".join(names[len(ids) // 2 :])
    return f"{in_words(a, b, result['result'])}, {date_format(day_of(result), 'j M Y')}"


def subject(change: Change) -> str:
    state = change.after or change.before or {}
    return sentence(state) if change.kind == Kind.RESULT else str(state["name"])


def summary(edit: Edit) -> str:
    first, undos = edit, 0
    while first.undoes:
        first, undos = first.undoes, undos + 1
    if undos:
        return (_("Undid “%(edit)s”") if undos % 2 else _("Redid “%(edit)s”")) % {
            "edit": summary(first)
        }
    results = edit.changes.filter(kind=Kind.RESULT)
    count = results.count()
    players = list(edit.changes.filter(kind=Kind.PLAYER).order_by("id")[:4])
    parts = [subject(change) for change in players] if len(players) < 4 else [_("several players")]
    if count == 1:
        parts.append(subject(results[0]))
    elif count:
        parts.append(ngettext("%(count)s result", "%(count)s results", count) % {"count": count})
    text = f"{edit.get_action_display()}: {'; '.join(parts)}"
    return f"{text} ({edit.source})" if edit.source else text


def differences(change: Change) -> list[Difference]:
    before, after = change.before or {}, change.after or {}
    model = Match if change.kind == Kind.RESULT else Player
    names = _names(players_in(before) + players_in(after))
    return [
        Difference(
            str(capfirst(field.verbose_name)),
            *(_shown(field.name, state.get(field.name), names) for state in (before, after)),
        )
        for field in model._meta.fields
        if before.get(field.name) != after.get(field.name) and field.name != "erased_names"
    ]


def _shown(field: str, value: Any, names: dict[int, str]) -> str:
    if value is None:
        return "–"
    if field in SEATS:
        return names[value]
    if field == "played_at":
        return date_format(datetime.fromisoformat(value), "j M Y, H:i:s")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return ", ".join(value) if isinstance(value, list) else str(value)
