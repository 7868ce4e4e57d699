"""The edit trail and the recently deleted, as lists."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.admin import descriptions
from ladder.admin.common import ListAdmin, in_one_snapshot, render_admin
from ladder.admin.filters import players_ever_matching
from ladder.admin.undoing import may_take_back, take_back
from ladder.club import club_settings
from ladder.models import SEATS, Match
from ladder.text.dates import written
from ladder.trail.models import Action, Change, ChangeQuerySet, Edit, Kind
from ladder.web.access import CORRECT

# The kind of row that can be taken back by itself, where that is not a result.
_UNDONE_SINGLY: dict[str, Kind | None] = {
    Action.MERGE: None,
    Action.RENAME: None,
    Action.RENAME_EVENT: None,
    Action.FREE: Kind.PLAYER,
    Action.CONFIGURE: Kind.SETTING,
}


def _moment(edit: Edit) -> str:
    return written(timezone.localtime(edit.at), "minute")


def _who(author_name: str) -> str:
    return author_name or gettext("command line")


class AuthorFilter(admin.AllValuesFieldListFilter):
    def choices(self, changelist: Any) -> Iterator[Any]:
        for choice in super().choices(changelist):
            yield {**choice, "display": _who(str(choice["display"]))}


class RowFilter(admin.SimpleListFilter):
    """The history of one result or player, which their pages link to."""

    title = _("row")
    parameter_name = "row"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, str]]:
        chosen = self.value() or ""
        kind, _dash, row_id = chosen.partition("-")
        noun = gettext("player") if kind == Kind.PLAYER else gettext("result")
        return [(chosen, f"{noun} {row_id}")] if chosen else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Edit]) -> QuerySet[Edit]:
        kind, _dash, row_id = (self.value() or "").partition("-")
        if kind not in Kind.values or not row_id.isdecimal() or len(row_id) > 9:
            return queryset
        return queryset.filter(id__in=Change.objects.of_row(kind, int(row_id)).values("edit"))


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
    list_filter = (RowFilter, "action", ("author_name", AuthorFilter))

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        edits = list(changelist.result_list)
        summaries = descriptions.summaries(edits)
        for edit in edits:
            edit.summary = summaries[edit.pk]
        return changelist

    @admin.display(description=_("edit"))
    def what(self, edit: Any) -> str:
        summary: str = edit.summary
        return gettext("%(edit)s – undone") % {"edit": summary} if edit.undone else summary

    @admin.display(description=_("when"), ordering="at")
    def when(self, edit: Edit) -> str:
        return _moment(edit)

    @admin.display(description=_("who"), ordering="author_name")
    def who(self, edit: Edit) -> str:
        return _who(edit.author_name)

    @method_decorator(in_one_snapshot)
    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        edit = self.get_object(request, object_id)
        if not (edit and self.has_view_permission(request)):
            return super().change_view(request, object_id, *args, **kwargs)
        last = edit.changes.of_results().in_order().last()
        shown = edit.changes.exclude(kind=Kind.SHEET).order_by("-kind", "id")
        page = Paginator(shown, self.list_per_page).get_page(request.GET.get("page"))
        return render_admin(
            request,
            "admin/edit.html",
            title=descriptions.summary(edit),
            edit=edit,
            who=self.who(edit),
            game=Match.objects.filter(id=last.row_id).values_list("game", flat=True).first()
            if last
            else "",
            may_undo=not edit.undone
            and edit.action != Action.ANONYMISE
            and may_take_back(request, edit.changes.all()),
            undone_singly=_UNDONE_SINGLY.get(edit.chain_start.action, Kind.RESULT),
            page=page,
            would_open=club_settings.would_open(edit.changes.all()),
            changes=[
                (change, descriptions.subject(change), descriptions.differences(change))
                for change in page
            ],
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
        return cast(ChangeQuerySet, super().get_queryset(request)).of_deleted_results()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Change], search_term: str
    ) -> tuple[QuerySet[Change], bool]:
        for word in search_term.split()[:4]:
            players = players_ever_matching(word)[:100]
            seated = ((f"before__{seat}__in", players) for seat in SEATS)
            queryset = queryset.filter(Q(*seated, _connector=Q.OR))
        return queryset, False

    @admin.display(description=_("result"))
    def result(self, change: Change) -> str:
        return f"{descriptions.subject(change)} · {(change.before or {})['game']}"

    @admin.display(description=_("deleted"))
    def deleted(self, change: Change) -> str:
        address = reverse("admin:trail_edit_change", args=[change.edit_id])
        edit = change.edit
        how = edit.get_action_display(), _moment(edit), _who(edit.author_name)
        return format_html('<a href="{}">{}, {}, {}</a>', address, *how)

    @admin.display(description=_("restore"))
    def put_back(self, change: Change) -> str:
        return format_html(
            '<button class="button restore" formaction="{}" name="next" value="{}">{}</button>',
            reverse("admin:restore", args=[change.pk]),
            reverse("admin:trail_deletedresult_changelist"),
            gettext("Restore"),
        )

    @admin.action(description=_("Restore"), permissions=["view"])
    def restore_selected(
        self, request: HttpRequest, queryset: ChangeQuerySet
    ) -> HttpResponse | None:
        return take_back(request, queryset)
