"""Importing in the admin (upload or paste, preview, confirm), and the export."""

import csv
from collections import Counter
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder import clock
from ladder.admin import rating_changes
from ladder.admin.common import attachment, author, render_admin
from ladder.clock import is_timed
from ladder.importing.columns.roles import ROLE_MENU
from ladder.importing.exporting import export
from ladder.importing.forms import LIMITS, AnswersForm, column_choices, forms_sent, was_previewed
from ladder.importing.options import ListOfPlayers, Question, Refusal, TooLarge
from ladder.importing.plan import saving
from ladder.importing.plan.plan import ImportPlan
from ladder.importing.plan.source import Source
from ladder.importing.plan.summary import MOST_LISTED, Summary
from ladder.importing.values.meanings import UnknownValues, Value
from ladder.loading.ladders import Ladder
from ladder.storage.transactions import snapshot, write_transaction
from ladder.text.spreadsheet import BYTE_ORDER_MARK, guarded
from ladder.web.access import CORRECT
from ladder.web.idempotency import idempotent_post

SHOWN = 10
# The answers that stand beside what they are about, and so need no second preview.
_TICKS = (
    *("same", "start_ratings", "right", "skip_bad_rows", "add_repeats", "delete_gone"),
    *("changed", "known", "new"),
)


@permission_required([*CORRECT, "ladder.add_player"], raise_exception=True)
def import_results(request: HttpRequest) -> HttpResponse:
    upload, answers = forms_sent(request)
    if answers:
        try:
            return _Preview(request, answers).respond()
        except TooLarge as refusal:
            advice = _("Use the import_results command, which takes far more.")
            messages.error(request, f"{refusal} {advice}")
        except ListOfPlayers as refusal:
            messages.error(request, str(refusal))
            return redirect("admin:import_players")
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return render_admin(
        request, "importing/upload.html", title=_("Import results"), form=upload, limits=LIMITS
    )


class _Preview:
    """One round of the preview: read the file with the answers so far, and save it or show it."""

    def __init__(self, request: HttpRequest, form: AnswersForm) -> None:
        form.check_file()
        self.request, self.form, self.options = request, form, form.options()
        self.source: Source | None = None
        self.plan: ImportPlan | None = None
        self.question: Question | None = None
        self.standings: dict[Ladder, list[rating_changes.Place]] = {}

    def respond(self) -> HttpResponse:
        try:
            self.source = source = Source(self.form.data_to_import, self.options, LIMITS)
            if self.form.errors:
                return self._page()
            if "confirm" in self.request.POST:
                return idempotent_post(lambda _request: self._confirm(source))(self.request)
            with write_transaction():
                self.plan = ImportPlan(source.read(), asks_for_first_game=True)
                if "bad_lines" in self.request.POST:
                    return _bad_lines(self.plan)
                self.standings = _resulting_standings(self.plan)
        except Question as question:
            self.question = question
        return self._page()

    def _confirm(self, source: Source) -> HttpResponse:
        self.plan = plan = ImportPlan(source.read(), asks_for_first_game=True)
        if not was_previewed(self.request, self._digest(plan)):
            return self._page()
        plan.check()
        edit = saving.save(plan, author(self.request), self.form.cleaned_data["source"])
        messages.success(self.request, _outcome(plan))
        return redirect("admin:trail_edit_change", edit.pk) if edit.pk else redirect("admin:import")

    def _digest(self, plan: ImportPlan) -> str:
        """Return a hash of what the preview showed, except the lists that have their own ticks."""
        ticks: Any = dict.fromkeys(_TICKS)
        answers = replace(self.options, columns=(), **ticks)
        sheets = [sheet.id for sheet in plan.recognition.sheets]
        return self.form.digest(plan.arrival.table.roles, answers, plan.game, sheets)

    def _page(self) -> HttpResponse:
        plan, question = self.plan, self.question
        table = plan.arrival.table if plan else self.source.table if self.source else None
        self.form.show_questions(table, question, recognised=bool(plan and plan.recognition.sheets))
        values: dict[str, Any] = {}
        if plan:
            summary = Summary(plan)
            unclear = [
                (
                    difference.line,
                    summary.before_and_after(difference),
                    plan.answer_for(difference.line),
                )
                for difference in plan.unclear[:MOST_LISTED]
            ]
            values = {"summary": summary, "unclear": unclear, "previewed": self._digest(plan)}
        return render_admin(
            self.request,
            "importing/preview.html",
            title=_("Preview the import"),
            form=self.form,
            table=table,
            plan=plan,
            question=question,
            columns=column_choices(table, question.roles if question else ()) if table else [],
            role_menu=ROLE_MENU,
            meanings=_meanings(plan, question),
            same=self.options.same,
            means=self.options.means,
            standings=self.standings,
            **values,
        )


def _meanings(plan: ImportPlan | None, question: Question | None) -> list[Value]:
    if isinstance(question, UnknownValues):
        return question.values
    return Summary(plan).meanings if plan else []


def _outcome(plan: ImportPlan) -> str:
    counts = {
        "added": len(plan.new),
        "corrected": len(plan.changes.corrections),
        "repeats": 0 if plan.options.add_repeats else plan.repeats,
        "bad": len(plan.problems),
    }
    message = _(
        "Results imported: %(added)s. Corrected: %(corrected)s. Already recorded: %(repeats)s. "
        "Bad lines skipped: %(bad)s."
    )
    entered = _("Put in an event or round: %(count)s.") % {"count": len(plan.entries)}
    return f"{message % counts} {entered}" if plan.entries else message % counts


def _resulting_standings(plan: ImportPlan) -> dict[Ladder, list[rating_changes.Place]]:
    """Save, read the boards and roll back, so that the preview can't differ from the real thing."""
    results = [*plan.new.values(), *(change.theirs for change in plan.changes.corrections)]
    ladders = Counter(map(rating_changes.ladder_of, results))
    with transaction.atomic():
        saving.save(plan, None, "")
        tables = {
            ladder: [*rating_changes.places(ladder).values()][:SHOWN]
            for ladder, _size in ladders.most_common(3)
        }
        transaction.set_rollback(True)
    return tables


def _bad_lines(plan: ImportPlan) -> HttpResponse:
    """Return them as a file that can be mended and imported alone, so each carries its date."""
    table, response = plan.arrival.table, attachment("bad-lines.csv")
    response.write(BYTE_ORDER_MARK)
    writer = csv.writer(response)
    everywhere = range(len(table.roles))
    date_columns = [] if "month" in table.roles else table.places("played_at")
    if table.header:
        writer.writerow(map(guarded, [*table.header.pick(everywhere), _("Problem")]))
    for problem in plan.problems:
        cells, moment = problem.line.pick(everywhere), problem.played_at
        if moment and date_columns:
            with_time = is_timed(moment) and "time" not in table.roles
            cells[date_columns[0]] = (
                f"{moment:%Y-%m-%d %H:%M:%S}" if with_time else str(moment.date())
            )
        writer.writerow(map(guarded, [*cells, str(problem)]))
    return response


@permission_required(CORRECT, raise_exception=True)
def export_results(request: HttpRequest) -> HttpResponse:
    response = attachment(f"results-{clock.today()}.csv")
    with snapshot():
        export(response)
    return response
