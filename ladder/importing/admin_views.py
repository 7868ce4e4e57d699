"""Importing in the admin, in three steps: columns, questions, and what will change."""

import csv
from collections import Counter
from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from ladder import clock
from ladder.admin import bayes_offer
from ladder.admin.common import attachment, author, render_admin
from ladder.importing import steps
from ladder.importing.exporting import export
from ladder.importing.forms import LIMITS, MORE, ImportForm
from ladder.importing.plan import saving
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.source import Source
from ladder.importing.questions import Question, Unanswered
from ladder.importing.refusals import Refusal, TooLarge
from ladder.importing.summary import Summary
from ladder.models import Match, everyone
from ladder.models.sizes import ladder_sizes
from ladder.storage.transactions import snapshot
from ladder.text.spreadsheet import BYTE_ORDER_MARK, guarded
from ladder.web.access import CORRECT
from ladder.web.idempotency import idempotent_post


@cache_control(private=True, no_cache=True)
@permission_required("ladder.add_player", raise_exception=True)
def import_file(request: HttpRequest) -> HttpResponse:
    if not (request.user.has_perms(CORRECT) or request.user.has_perm("ladder.change_player")):
        raise PermissionDenied
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            return _Step(request, form).respond()
        except TooLarge as refusal:
            advice = _("Use the import_results command, which takes far more.")
            form.add_error(None, f"{refusal} {advice}")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    values = {"form": form, "limits": LIMITS, "is_new_club": not everyone.basics()}
    return render_admin(request, "importing/upload.html", title=_("Import"), **values)


class _Step:
    """Reads the file with the answers so far, and then saves it or shows the next step."""

    def __init__(self, request: HttpRequest, form: ImportForm) -> None:
        self.request, self.form = request, form
        given, faults = form.answers()
        for fault in faults:
            messages.error(request, fault)
        self.source = Source(form.contents, given, LIMITS, is_careful=True)

    def respond(self) -> HttpResponse:
        try:
            needed = ["ladder.change_player"] if self.source.open().is_members else CORRECT
            if not self.request.user.has_perms(needed):
                raise PermissionDenied
            if "confirm" in self.request.POST:
                return idempotent_post(self._confirm)(self.request)
            with snapshot():
                plan = self.source.plan()
                return _bad_lines(plan) if "bad_lines" in self.request.POST else self._page(plan)
        except Unanswered as stop:
            return self._page(None, stop.questions)
        except Refusal as refusal:
            # An answer may have led here, and can be taken back.
            if not (self.source.given and self.source.table):
                raise
            return self._page(None, [Question("column", str(refusal))])

    def _confirm(self, request: HttpRequest) -> HttpResponse:
        plan = self.source.plan()
        try:
            if request.POST.get("previewed") != steps.digest(plan):
                raise Refusal(
                    _("Something has changed, so nothing is saved yet. Check the new preview.")
                )
            plan.check()
        except Refusal as refusal:
            messages.warning(request, str(refusal))
            return self._page(plan)
        counts, offered = Summary(plan).counts, bayes_offer.games_to_offer(request)
        edit = saving.save(plan, author(request), self.form.cleaned_data["source"] or _("pasted"))
        bayes_offer.take_if_ticked(request, offered)
        # A new club goes on to its first result.
        home = reverse("standings" if Match.objects.exists() else "admin:index")
        values = {"counts": counts, "edit": edit, "next": home}
        messages.success(request, render_to_string("importing/done.html", values, request))
        return redirect(home + _standings_of(plan))

    def _page(self, plan: Plan | None, stopped_by: Sequence[Question] = ()) -> HttpResponse:
        table, answers = self.source.table, self.source.answers
        wanted, roles = self.request.POST.get("go"), self.request.POST.getlist("role")
        about_columns = [question for question in stopped_by if question.key == "column"]
        is_checked = self.source.is_known or answers.about("column")
        if table and (about_columns or not is_checked or wanted == "columns" or MORE in roles):
            step, values = "columns", steps.columns(table, answers, about_columns, roles)
        elif (open_ := steps.to_ask(answers, stopped_by)) or not plan or wanted == "questions":
            step, values = "questions", steps.questions(answers, open_)
        else:
            step, values = "changes", steps.changes(plan)
            if any(new.ogs_start_rating is not None for _old, new in plan.players.values()):
                values["offers_bayes"] = bayes_offer.games_to_offer(self.request)
        carried = self.form.carried(self.source.given)
        values |= {"step": step, "form": self.form, "carried": carried, "table": table}
        return render_admin(self.request, f"importing/{step}.html", **values)


def _standings_of(plan: Plan) -> str:
    """Return the query for the ladder that the import did most to."""
    results = (row.new for row in plan.rows if row.new and not row.new.is_bye)
    ladders = Counter((result.game, result.doubles) for result in results)
    game, doubles = max(ladders, key=ladders.__getitem__, default=(plan.game, False))
    if (game, doubles) not in ladder_sizes():
        return ""
    return "?" + urlencode({"game": game} | ({"doubles": "1"} if doubles else {}))


def _bad_lines(plan: Plan) -> HttpResponse:
    """Return them as a file that can be mended and imported alone, so each carries its date."""
    table, response = plan.table, attachment("bad-lines.csv")
    response.write(BYTE_ORDER_MARK)
    writer = csv.writer(response)
    everywhere = range(len(table.roles))
    date_columns = [] if "month" in table.roles else table.places("played_at")
    if table.header:
        writer.writerow(map(guarded, [*table.header.pick(everywhere), _("Problem")]))
    for problem in plan.problems:
        cells, moment = problem.line.pick(everywhere), problem.played_at
        if moment and date_columns:
            with_time = clock.is_timed(moment) and "time" not in table.roles
            written = f"{moment:%Y-%m-%d %H:%M:%S}" if with_time else str(moment.date())
            cells[date_columns[0]] = written
        writer.writerow(map(guarded, [*cells, str(problem)]))
    return response


@permission_required(CORRECT, raise_exception=True)
def export_results(request: HttpRequest) -> HttpResponse:
    response = attachment(f"results-{clock.today()}.csv")
    with snapshot():
        export(response)
    return response
