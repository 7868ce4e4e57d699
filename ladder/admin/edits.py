"""The edit trail and the recently deleted, and the views that take an edit back."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from ladder import redirects
from ladder.admin import wording
from ladder.admin.finding import players_matching
from ladder.admin.pages import CORRECT, ListAdmin, author, show
from ladder.admin.reports import ladder_of, reporting
from ladder.database import writing
from ladder.models import SEATS
from ladder.records import Result
from ladder.trail import undoing
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.successors import present_name


def _may_correct(request: HttpRequest, changes: QuerySet[Change]) -> bool:
    players = changes.filter(kind=Kind.PLAYER).exists()
    more = ["ladder.change_player", "ladder.delete_player"] if players else []
    return request.user.has_perms([*CORRECT, *more])


def latest_entry(request: HttpRequest) -> Change | None:
    entries = Edit.objects.filter(
        author=author(request), action=Action.ADD, changes__kind=Kind.RESULT
    )
    edit = entries.first()
    return edit.changes.filter(kind=Kind.RESULT).first() if edit else None


def may_undo(request: HttpRequest, edit: Edit) -> bool:
    """A scorekeeper may undo only their own latest entry, and only while nobody has touched it."""
    if _may_correct(request, edit.changes.all()):
        return True
    latest = latest_entry(request)
    if not latest or edit != latest.edit or not request.user.has_perm("ladder.add_match"):
        return False
    rows = Q(*(Q(kind=one.kind, row_id=one.row_id) for one in edit.changes.all()), _connector=Q.OR)
    return edit.undone or not Change.objects.filter(rows, edit__gt=edit).exists()


@require_POST
def undo(request: HttpRequest, edit_id: int) -> HttpResponse:
    with writing():
        edit = get_object_or_404(Edit, pk=edit_id)
        if not may_undo(request, edit):
            raise PermissionDenied
        _take_back(request, edit.changes.all(), edit)
    return _back(request)


@require_POST
def restore(request: HttpRequest, change_id: int) -> HttpResponse:
    with writing():
        changes = Change.objects.filter(pk=change_id)
        if not _may_correct(request, changes):
            raise PermissionDenied
        _take_back(request, changes)
    return _back(request)


def _take_back(request: HttpRequest, changes: QuerySet[Change], whole: Edit | None = None) -> None:
    versions = changes.filter(kind=Kind.RESULT).values_list("before", "after").iterator()
    results = map(Result.from_json, filter(None, chain.from_iterable(versions)))
    ladders = {ladder_of(result) for result in results}
    try:
        with reporting(request, [one._replace(game=present_name(one.game)) for one in ladders]):
            edit = (
                undoing.undo(author(request), whole)
                if whole
                else undoing.restore(author(request), changes)
            )
            messages.success(request, wording.summary(edit))
    except undoing.Refused as refusal:
        about = f" ({wording.subject(refusal.change)})" if refusal.change else ""
        messages.error(request, f"{refusal}{about}")


def _back(request: HttpRequest) -> HttpResponse:
    return redirects.within_site(request.POST.get("next", ""), "admin:index")


def _moment(edit: Edit) -> str:
    return date_format(timezone.localtime(edit.at), "j M Y, H:i")


class RowFilter(admin.SimpleListFilter):
    """The history of one result or player, which their pages link to."""

    title = _("row")
    parameter_name = "row"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, str]]:
        chosen = self.value()
        return [(chosen, chosen.replace("-", " "))] if chosen else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Edit]) -> QuerySet[Edit]:
        kind, _dash, row_id = (self.value() or "").partition("-")
        if kind not in Kind.values or not row_id.isdecimal() or row_id[9:]:
            return queryset
        return queryset.filter(
            id__in=Change.objects.filter(kind=kind, row_id=row_id).values("edit")
        )


class ReadOnlyAdmin(ListAdmin):
    list_per_page = 30
    list_max_show_all = 0

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perms(CORRECT)

    has_module_permission = has_view_permission

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission


class EditAdmin(ReadOnlyAdmin):
    list_display = ("what", "who", "when")
    list_filter = (RowFilter, "action", "author_name")
    list_select_related = ("undone_by",)

    @admin.display(description=_("edit"))
    def what(self, edit: Edit) -> str:
        return wording.summary(edit) + (gettext(" – undone") if edit.undone else "")

    @admin.display(description=_("when"), ordering="at")
    def when(self, edit: Edit) -> str:
        return _moment(edit)

    @admin.display(description=_("who"), ordering="author_name")
    def who(self, edit: Edit) -> str:
        return edit.author_name or gettext("command line")

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        edit = self.get_object(request, object_id)
        if not (edit and self.has_view_permission(request)):
            return super().change_view(request, object_id, *args, **kwargs)
        page = Paginator(edit.changes.order_by("-kind", "id"), self.list_per_page).get_page(
            request.GET.get("page")
        )
        return show(
            request,
            "admin/edit.html",
            title=wording.summary(edit),
            edit=edit,
            who=self.who(edit),
            may_undo=not edit.undone and edit.action != Action.ANONYMISE,
            page=page,
            changes=[(one, wording.subject(one), wording.differences(one)) for one in page],
        )


class DeletedResultAdmin(ReadOnlyAdmin):
    list_display = ("result", "put_back", "deleted")
    list_display_links = None
    list_select_related = ("edit",)
    ordering = ("-id",)
    list_filter = ("edit__action",)
    search_fields = ("kind",)
    search_help_text = _("A player’s name.")
    actions = ("restore_selected",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        return undoing.deletions(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Change], search_term: str
    ) -> tuple[QuerySet[Change], bool]:
        for word in search_term.split()[:4]:
            players = players_matching(word)[:100]
            seated = ((f"before__{seat}__in", players) for seat in SEATS)
            queryset = queryset.filter(Q(*seated, _connector=Q.OR))
        return queryset, False

    @admin.display(description=_("result"))
    def result(self, change: Change) -> str:
        return f"{wording.subject(change)} · {(change.before or {})['game']}"

    @admin.display(description=_("deleted"))
    def deleted(self, change: Change) -> str:
        address = reverse("admin:trail_edit_change", args=[change.edit_id])
        edit = change.edit
        how = edit.get_action_display(), _moment(edit), edit.author_name
        return format_html('<a href="{}">{}, {}, {}</a>', address, *how)

    @admin.display(description=_("restore"))
    def put_back(self, change: Change) -> str:
        return format_html(
            '<button class="button" formaction="{}" name="next" value="{}">{}</button>',
            reverse("admin:restore", args=[change.pk]),
            reverse("admin:trail_deletedresult_changelist"),
            gettext("Restore"),
        )

    @admin.action(description=_("Restore"), permissions=["view"])
    def restore_selected(self, request: HttpRequest, queryset: QuerySet[Change]) -> None:
        _take_back(request, queryset)
