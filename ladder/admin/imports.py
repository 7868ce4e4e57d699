"""Importing in the admin: upload or paste, preview, confirm."""

import csv
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder.admin import reports
from ladder.admin.files import attachment
from ladder.admin.import_forms import LIMITS, AnswersForm, UploadForm
from ladder.admin.pages import CORRECT, author, show
from ladder.database import writing
from ladder.importing.columns.roles import ROLES
from ladder.importing.columns.table import Table, open_table
from ladder.importing.options import Question, Refusal, TooLarge
from ladder.importing.plan.plan import Plan
from ladder.importing.values.reading import read
from ladder.loader import Ladder
from ladder.models import GameNames, Match
from ladder.recording.submissions import once
from ladder.spreadsheet import BYTE_ORDER_MARK, guarded
from ladder.trail.models import Edit

SHOWN = 10


@permission_required([*CORRECT, "ladder.add_player"], raise_exception=True)
def import_results(request: HttpRequest) -> HttpResponse:
    uploading = request.method == "POST" and "payload" not in request.POST
    upload = UploadForm(request.POST, request.FILES) if uploading else UploadForm()
    if "payload" in request.POST or upload.is_valid():
        try:
            return _preview(request, AnswersForm(upload.carried() if uploading else request.POST))
        except TooLarge as refusal:
            advice = _("Use the import_results command, which takes far more.")
            messages.error(request, f"{refusal} {advice}")
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return show(request, "admin/import.html", title=_("Import results"), form=upload, limits=LIMITS)


def _preview(request: HttpRequest, form: AnswersForm) -> HttpResponse:
    values: dict[str, Any] = {"form": form, "games": GameNames().names, "roles": ROLES}
    form.fields["game"].widget.attrs["list"] = "games"
    form.is_valid()
    if "payload" in form.errors or "source" in form.errors:
        raise Refusal(_("The file was lost on the way. Upload it again."))
    values |= {"layout": form.chosen_layout, "same": form.options().same}
    table = None
    try:
        table = open_table(form.cleaned_data["payload"], form.options(), LIMITS)
        values["columns"] = _columns(table, table.roles)
        if not form.errors and (response := _plan(request, form, table, values)):
            return response
    except Question as question:
        values["question"] = question
        if question.option == "sheet":
            values["sheets"] = question.choices
        if table and question.option == "columns" and not form.options().columns:
            values["columns"] = _columns(table, table.suggested_roles)
    sheets = table.sheets if table else values.get("sheets", [])
    form.fields["sheet"].widget = (
        forms.Select(choices=[("", "–"), *((name, name) for name in sheets)])
        if sheets[1:]
        else forms.HiddenInput()
    )
    return show(
        request, "admin/import_preview.html", title=_("Preview the import"), table=table, **values
    )


def _columns(table: Table, roles: list[str]) -> list[dict[str, Any]]:
    return [
        {"label": table.label(at), "role": role, "sample": [*filter(None, column.sample)][:2]}
        for at, (column, role) in enumerate(zip(table.columns, roles, strict=True))
    ]


def _plan(
    request: HttpRequest, form: AnswersForm, table: Table, values: dict[str, Any]
) -> HttpResponse | None:
    """Do what was asked for, or else add the preview to `values`."""
    options = form.options()
    reading = read(table, options, Match.objects.calendar())
    # What is saved must be what was last shown. Only the two tick boxes speak for themselves.
    shown = table.roles, replace(options, columns=(), skip_bad_rows=False, add_repeats=False)
    values["previewed"] = sha256(repr(shown).encode()).hexdigest()

    def save() -> HttpResponse:
        values["plan"] = plan = Plan(reading, options)
        edit = plan.save(author(request), form.cleaned_data["source"])
        messages.success(request, _outcome(plan))
        return _to_edit(edit)

    if "confirm" in request.POST:
        if request.POST.get("previewed") == values["previewed"]:
            return once(request, save, _to_edit)
        messages.warning(
            request, _("You changed an answer, so nothing is saved yet. Check the new preview.")
        )
    with writing():
        values["plan"] = plan = Plan(reading, options)
        if "bad_lines" in request.POST:
            return _bad_lines(table, plan)
        values["misspellings"] = plan.misspellings
        values["standings"] = _resulting_standings(plan)
    return None


def _to_edit(edit: Edit) -> HttpResponse:
    return redirect("admin:trail_edit_change", edit.pk) if edit.pk else redirect("admin:import")


def _outcome(plan: Plan) -> str:
    left_out = 0 if plan.options.add_repeats else plan.repeats
    counts = {"added": len(plan.rows), "repeats": left_out, "bad": len(plan.problems)}
    return (
        _("Results imported: %(added)s. Already recorded: %(repeats)s. Bad lines skipped: %(bad)s.")
        % counts
    )


def _resulting_standings(plan: Plan) -> dict[Ladder, list[reports.Place]]:
    """Save, read the boards and roll back, so that the preview can't differ from the real thing."""
    ladders = Counter(Ladder(plan.game_of(row), len(row.a) == 2) for row in plan.rows)
    with transaction.atomic():
        plan.write(None, "")
        tables = {
            ladder: [*reports.places(ladder).values()][:SHOWN]
            for ladder, _size in ladders.most_common(3)
        }
        transaction.set_rollback(True)
    return tables


def _bad_lines(table: Table, plan: Plan) -> HttpResponse:
    response = attachment("bad-lines.csv")
    response.write(BYTE_ORDER_MARK)
    writer = csv.writer(response)

    def write(cells: list[str], last: str) -> None:
        writer.writerow(map(guarded, [*cells, *[""] * (len(table.roles) - len(cells)), last]))

    if table.header:
        write(table.header.cells, _("Problem"))
    for problem in plan.problems:
        write(problem.line.cells, str(problem))
    return response
