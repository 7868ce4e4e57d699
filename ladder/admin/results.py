"""The list of results, and correcting them."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from ladder.admin import day_order, result_actions
from ladder.admin.common import author, render_admin
from ladder.admin.filters import EventFilter, MonthFilter, PlayerFilter, players_matching
from ladder.admin.forms import MatchForm
from ladder.admin.rating_changes import ladder_of, ladders_in, reporting
from ladder.admin.undoable import UndoableAdmin
from ladder.club.event_list import club_has_events
from ladder.club.games import Games
from ladder.models import SEATS, Match
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result
from ladder.recording import entries, results, submitting
from ladder.recording.questions import Unanswered
from ladder.recording.refusals import Refused
from ladder.templatetags.formatting import event_round
from ladder.text.dates import written
from ladder.text.scores import winner_first
from ladder.trail.models import Kind
from ladder.web import idempotency, same_game

_SEARCHED = ("game", "event", "score", "notes")


class MatchAdmin(UndoableAdmin):
    kind = Kind.RESULT
    form = MatchForm
    fieldsets = (
        (
            None,
            {
                "fields": (
                    "outcome",
                    "result",
                    *SEATS,
                    "played_at",
                    "game",
                    "new_game",
                    "new_game_stands",
                    "ranked",
                    "walkover",
                    "score",
                    "score_stands",
                    "notes",
                    "version",
                    "submission",
                )
            },
        ),
    )
    autocomplete_fields = SEATS
    list_display = ("in_words", "day")
    list_select_related = SEATS
    list_filter = ("game", "ranked", "played_on", MonthFilter, EventFilter, PlayerFilter)
    ordering = ("-played_on", "-place", "-id")
    list_per_page = 25
    search_fields = ("game",)
    search_help_text = _("Players, game, score or notes. Two names find their games together.")
    actions: Any = (
        "delete_selected",
        result_actions.mark_casual,
        result_actions.mark_ranked,
        result_actions.move,
        result_actions.change_date,
        result_actions.put_in_event,
        result_actions.take_out_of_event,
    )

    def get_fieldsets(self, request: HttpRequest, obj: Match | None = None) -> Any:
        classes = () if _details_in_sight(request, obj) else ("collapse",)
        details = _("Colours, variant and go"), {"classes": classes, "fields": DETAILS}
        event = [(_("Event"), {"fields": ("event", "round")})] if club_has_events() else []
        return (*super().get_fieldsets(request, obj), *event, details)

    def get_actions(self, request: HttpRequest) -> Any:
        actions = super().get_actions(request)
        if not club_has_events():
            actions.pop("take_out_of_event", None)
        return actions

    @admin.display(description=_("result"))
    def in_words(self, match: Match) -> str:
        score = winner_first(match.score, match.result)
        kind = gettext("walkover") if match.walkover else "" if match.ranked else gettext("casual")
        disputed = gettext("disputed") if match.disputed else ""
        event = event_round(match.event, match.round)
        about = " · ".join(filter(None, [match.game, event, score, kind, disputed]))
        return format_html("{} <small>{}</small>", match, about)

    @admin.display(description=_("date"), ordering="played_on")
    def day(self, match: Match) -> str:
        link = '<a href="{}" title="{}">{}</a>'
        day = written(match.played_on, "short")
        return format_html(link, day_order.address_of(match), gettext("The day’s order"), day)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        for word in search_term.replace("\0", "").split()[:8]:
            players = players_matching(word)
            seated = [(f"{seat}__in", players) for seat in SEATS]
            worded = [(f"{field}__icontains", word) for field in _SEARCHED]
            queryset = queryset.filter(Q(*seated, *worded, _connector=Q.OR))
        return queryset, False

    def formfield_for_dbfield(self, *args: Any, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(*args, **kwargs)
        # Beside a seat, these icons would rename or delete the player, not change the result.
        if field and hasattr(field.widget, "can_delete_related"):
            widget = field.widget
            widget.can_change_related = widget.can_delete_related = widget.can_view_related = False
        return field

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            response = super().add_view(request, *args, **kwargs)
        except Unanswered as question:
            response = same_game.ask(
                request, question, back=reverse("admin:ladder_match_changelist")
            )
        except Refused as refusal:
            messages.error(request, str(refusal))
            response = redirect(request.path)
        return response

    def save_model(self, request: HttpRequest, match: Match, form: Any, change: bool) -> None:
        result = Result.of(match)
        ladders = ladders_in(Match.objects.filter(pk=match.pk or 0))
        with reporting(request, [*ladders, ladder_of(result)]):
            if change:
                results.correct(author(request), [match.pk], lambda _present: result)
                if not match.score and (score := form["score"].value()):
                    dropped = gettext("The score %(score)s no longer fitted, and is removed.")
                    messages.info(request, dropped % {"score": score})
            elif match.is_bye:
                match.pk = results.add(author(request), lambda: result).result_id
            else:
                answer, key = same_game.answer_in(request), idempotency.key_of(request)
                submission = submitting.submit_result(author(request), result, answer, key)
                entries.note_latest(author(request), submission)
                same_game.say_what_became_of(request, submission)
                match.pk = submission.result_id

    def response_add(
        self, request: HttpRequest, match: Match, post_url_continue: str | None = None
    ) -> HttpResponse:
        entry = entries.latest(author(request))
        if entry and entry.result_id == match.pk and not entry.is_new:
            # It was in already, and Django would say that it was added.
            return redirect("admin:ladder_match_changelist")
        return super().response_add(request, match, post_url_continue)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the results, since no other row depends on one."""
        return [f"{match}, {written(match.played_on, 'short')}" for match in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, match: Match) -> None:
        self.delete_queryset(request, Match.with_byes.filter(pk=match.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        with reporting(request, ladders_in(queryset)):
            results.delete(author(request), queryset.values_list("id", flat=True))

    @admin.action(description=_("Delete selected results"), permissions=["delete"])
    def delete_selected(
        self, request: HttpRequest, queryset: QuerySet[Match]
    ) -> HttpResponse | None:
        """Delete in batches. Django's own action holds every result in memory."""
        count = queryset.count()
        if not request.POST.get("post"):
            return render_admin(
                request,
                "admin/delete_selected.html",
                title=gettext("Delete results"),
                model_count=[(_("results"), count)],
                deletable_objects=self.get_deleted_objects(queryset[:50], request)[:1],
            )
        self.delete_queryset(request, queryset)
        done = ngettext("%(count)s result deleted.", "%(count)s results deleted.", count)
        messages.success(request, done % {"count": count})
        return None


def _details_in_sight(request: HttpRequest, match: Match | None) -> bool:
    """Whether any of the details holds a value, stored or sent, or belongs to the game's sport."""
    games = Games()
    sport = games.sport(match.game if match else games.home)
    return any(
        name in sport.shows or request.POST.get(name) or getattr(match, name, None)
        for name in DETAILS
    )
