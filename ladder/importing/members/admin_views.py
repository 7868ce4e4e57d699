"""Importing a members' list in the admin: upload or paste, preview, confirm."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder.admin import bayes_offer
from ladder.admin.common import author, render_admin
from ladder.importing.columns.table import Table
from ladder.importing.forms import LIMITS, AnswersForm, column_choices, forms_sent, was_previewed
from ladder.importing.members.columns import ROLES, open_table
from ladder.importing.members.plan import MembersPlan
from ladder.importing.options import Question, Refusal
from ladder.models import Match, everyone
from ladder.storage.transactions import snapshot
from ladder.web.idempotency import idempotent_post


@permission_required(["ladder.add_player", "ladder.change_player"], raise_exception=True)
def import_players(request: HttpRequest) -> HttpResponse:
    upload, answers = forms_sent(request)
    if answers:
        try:
            return _respond(request, answers)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    upload.fields["text"].widget.attrs["placeholder"] = "Ann Hall, 1650\nBo Fenn, 1420"
    title = _("Import players")
    return render_admin(
        request,
        "importing/members/upload.html",
        title=title,
        form=upload,
        limits=LIMITS,
        is_new_club=not everyone.basics(),
    )


def _respond(request: HttpRequest, form: AnswersForm) -> HttpResponse:
    form.check_file()
    try:
        # Before the write lock is taken, since a workbook can be slow to read.
        table = open_table(form.data_to_import, form.options(), LIMITS)
    except Question as question:
        return _page(request, form, None, None, question)
    if form.errors:
        return _page(request, form, table, None)
    if "confirm" in request.POST:
        return idempotent_post(_preview_or_save)(request, form, table)
    with snapshot():
        return _preview_or_save(request, form, table)


def _preview_or_save(request: HttpRequest, form: AnswersForm, table: Table) -> HttpResponse:
    plan = None
    try:
        plan = MembersPlan(table, form.options())
        if "confirm" in request.POST and was_previewed(
            request, form.digest(table.roles, plan.game)
        ):
            return _save(request, plan, form.cleaned_data["source"])
    except Question as question:
        return _page(request, form, table, plan, question)
    return _page(request, form, table, plan)


def _page(
    request: HttpRequest,
    form: AnswersForm,
    table: Table | None,
    plan: MembersPlan | None,
    question: Question | None = None,
) -> HttpResponse:
    same = form.options().same
    form.show_questions(table, question, recognised=False)
    form.hide_questions_about_results()
    return render_admin(
        request,
        "importing/members/preview.html",
        title=_("Preview the import"),
        form=form,
        table=table,
        plan=plan,
        question=question,
        columns=column_choices(table) if table else [],
        role_menu={_("Usual"): ROLES},
        same=same,
        offers_bayes=plan and plan.gives_ranks and bayes_offer.games_to_offer(request),
        summary=plan,
        previewed=form.digest(table.roles, plan.game) if table and plan else "",
    )


def _save(request: HttpRequest, plan: MembersPlan, source: str) -> HttpResponse:
    plan.check()
    counts = {"added": len(plan.new), "changed": len(plan.changed)}
    offered = bayes_offer.games_to_offer(request)
    edit = plan.save(author(request), source)
    bayes_offer.take_if_ticked(request, offered)
    messages.success(request, _("Players added: %(added)s. Updated: %(changed)s.") % counts)
    # A new club goes on to its first result.
    if edit.pk and Match.objects.exists():
        return redirect("admin:trail_edit_change", edit.pk)
    return redirect("admin:index")
