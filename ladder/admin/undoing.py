"""The views that take an edit back, and who may use them."""

from itertools import chain

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from ladder.admin.common import CORRECT, author, once
from ladder.admin.rating_changes import ladder_of, reporting
from ladder.models.records import Result
from ladder.recording import undoing
from ladder.recording.entries import latest_entry
from ladder.trail import descriptions
from ladder.trail.models import Change, Edit, Kind
from ladder.trail.successors import present_name
from ladder.web import redirects


def undo(request: HttpRequest, edit_id: int) -> HttpResponse:
    def handle() -> HttpResponse:
        edit = get_object_or_404(Edit, pk=edit_id)
        if refusal := refusal_to_undo(request, edit):
            raise PermissionDenied(refusal)
        take_back(request, edit.changes.all(), edit)
        return _back(request)

    return once(request, handle, _next(request)) if request.method == "POST" else _back(request)


def restore(request: HttpRequest, change_id: int) -> HttpResponse:
    def handle() -> HttpResponse:
        changes = Change.objects.filter(pk=change_id)
        if not _may_correct(request, changes):
            raise PermissionDenied
        take_back(request, changes)
        return _back(request)

    return once(request, handle, _next(request)) if request.method == "POST" else _back(request)


def refusal_to_undo(request: HttpRequest, edit: Edit) -> str:
    """Return why this account may not undo the edit, or "" if it may."""
    if _may_correct(request, edit.changes.all()):
        return ""
    latest = latest_entry(author(request))
    if not latest or edit != latest.edit or not request.user.has_perm("ladder.add_match"):
        return _("You can undo only your own latest entry. Ask an admin.")
    rows = Q(*(Q(kind=one.kind, row_id=one.row_id) for one in edit.changes.all()), _connector=Q.OR)
    later = Change.objects.filter(rows, edit__gt=edit).last()
    if later and not edit.undone:
        message = _("The result stays, since %(who)s has edited it. Ask an admin.")
        return message % {"who": later.edit.author_name or _("someone")}
    return ""


def take_back(request: HttpRequest, changes: QuerySet[Change], whole: Edit | None = None) -> None:
    """Undo a whole edit, or else just these changes, and say how it went."""
    versions = changes.filter(kind=Kind.RESULT).values_list("before", "after").iterator()
    results = map(Result.from_json, filter(None, chain.from_iterable(versions)))
    ladders = set(map(ladder_of, results))
    ladders |= {ladder._replace(game=present_name(ladder.game)) for ladder in ladders}
    try:
        with reporting(request, ladders):
            user = author(request)
            edit = undoing.undo(user, whole) if whole else undoing.restore(user, changes)
            messages.success(request, descriptions.summary(edit))
    except undoing.Refused as refusal:
        about = f" ({descriptions.subject(refusal.change)})" if refusal.change else ""
        messages.error(request, f"{refusal}{about}")


def _may_correct(request: HttpRequest, changes: QuerySet[Change]) -> bool:
    players = changes.filter(kind=Kind.PLAYER).exists()
    more = ["ladder.change_player", "ladder.delete_player"] if players else []
    return request.user.has_perms([*CORRECT, *more])


def _next(request: HttpRequest) -> str:
    return request.POST.get("next", "")


def _back(request: HttpRequest) -> HttpResponse:
    return redirects.within_site(_next(request), "admin:index")
