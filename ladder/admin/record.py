"""Recording a result, and what the form says afterwards."""

import re
from datetime import timedelta
from itertools import chain
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock, database
from ladder.admin import reports
from ladder.admin.edits import latest_entry, may_undo
from ladder.admin.pages import author, show
from ladder.database import writing
from ladder.models import Match
from ladder.recording import results
from ladder.recording.forms import EntryForm
from ladder.recording.submissions import submission
from ladder.records import Result, results_in
from ladder.trail.models import Action, Change, Edit, Kind
from ratings.replay import Move, Step

JUST_NOW = timedelta(minutes=10)
TONIGHT = timedelta(hours=6)


class Receipt(NamedTuple):
    edit: Edit
    match: Match
    step: Step | None
    may_undo: bool

    @property
    def sides(self) -> list[tuple[str, Move | None]]:
        """Winners first."""
        names = self.match.side_names[:: -1 if self.match.result < 0.5 else 1]
        moves = (self.step.own[0], self.step.other[0]) if self.step else (None, None)
        return list(zip(names, moves, strict=True))


@permission_required("ladder.add_match", raise_exception=True)
def record(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return show(request, "admin/record.html", **context(request))
    with writing():
        form = EntryForm(request.POST, may_add_players=request.user.has_perm("ladder.add_player"))
        key = submission(request)
        edit = Edit.objects.filter(submission=key).first() if key else None
        twin = None
        if not edit and form.is_valid():
            twin = None if form.cleaned_data["rematch"] else _just_entered(request, form)
            edit = None if twin else _save(request, form, key)
    if not edit:
        return show(request, "admin/record.html", title=_("Record a result"), form=form, twin=twin)
    return redirect(f"{reverse('admin:record')}?{urlencode(_kept(form, edit))}")


def context(request: HttpRequest) -> dict[str, Any]:
    kept = {name: request.GET[name] for name in ("day", "game", "doubles") if name in request.GET}
    latest = latest_entry(request)
    initial = {
        "day": clock.today().isoformat(),
        "game": latest and (latest.after or {})["game"],
    } | kept
    form = EntryForm(initial=initial, may_add_players=request.user.has_perm("ladder.add_player"))
    return {"title": _("Record a result"), "form": form, "receipt": _receipt(request, latest)}


def _save(request: HttpRequest, form: EntryForm, key: str | None) -> Edit:
    newcomers = [one for one in chain(*form.cleaned_data["sides"]) if not one.pk]
    results.add(author(request), form.result, newcomers)
    edit = Edit.objects.latest("id")
    edit.submission = key
    edit.save()
    return edit


def _kept(form: EntryForm, edit: Edit) -> dict[str, object]:
    """What the next result most likely shares with this one."""
    form.is_valid()
    result = edit.changes.filter(kind=Kind.RESULT).values_list("after", flat=True)[0] or {}
    kept = {"game": result["game"], "day": form.chosen_date, "doubles": int("partner_a" in result)}
    return {"saved": edit.pk} | {name: value for name, value in kept.items() if value}


def _just_entered(request: HttpRequest, form: EntryForm) -> Edit | None:
    """Another account's entry of the same result, a moment ago."""
    if not all(player.pk for player in chain(*form.cleaned_data["sides"])):
        return None

    def essence(result: Result) -> tuple[object, ...]:
        return result.game, result.day, result.pairing

    edits = Edit.objects.filter(action=Action.ADD, at__gte=timezone.now() - JUST_NOW)
    added = Change.objects.filter(edit__in=edits.exclude(author=author(request)), kind=Kind.RESULT)
    own = essence(form.result())
    for result_id, result in results_in(Match.objects.filter(id__in=added.values("row_id"))):
        if essence(result) == own:
            return added.filter(row_id=result_id)[0].edit
    return None


def _receipt(request: HttpRequest, latest: Change | None) -> Receipt | None:
    """Of the result that was just saved, or else of this account's last one tonight."""
    added = latest if latest and latest.edit.at > timezone.now() - TONIGHT else None
    if re.fullmatch("[0-9]{1,9}", saved := request.GET.get("saved", "")):
        entries = Change.objects.filter(edit__action=Action.ADD, kind=Kind.RESULT)
        added = entries.filter(edit=int(saved)).first()
    with database.snapshot():
        match = Match.objects.filter(id=added.row_id).first() if added else None
        if not (added and match):
            return None
        step = None
        if match.ranked and not match.walkover:
            replay = reports.replay_of(reports.ladder_of(Result.of(match)))
            step = replay.step(replay.results.position_of(match.pk, match.played_on))
        return Receipt(added.edit, match, step, may_undo(request, added.edit))
