"""Importing a members' list in the admin: upload or paste, preview, confirm."""

from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder.admin.common import author, render_admin
from ladder.importing.forms import LIMITS, AnswersForm, UploadForm, column_choices
from ladder.importing.members.columns import ROLES, open_table
from ladder.importing.members.plan import MembersPlan
from ladder.importing.options import Question, Refusal
from ladder.storage.transactions import snapshot
from ladder.web.submissions import once


@permission_required(["ladder.add_player", "ladder.change_player"], raise_exception=True)
def import_players(request: HttpRequest) -> HttpResponse:
    answering = "source" in request.POST
    uploading = request.method == "POST" and not answering
    pasted = {"text": request.POST.get("text", "")}
    upload = UploadForm(request.POST, request.FILES) if uploading else UploadForm(initial=pasted)
    if answering or upload.is_valid():
        try:
            form = AnswersForm(request.POST if answering else upload.carried())
            form.check_file()
            if "confirm" in request.POST:
                return once(_respond)(request, form)
            with snapshot():
                return _respond(request, form)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    title = _("Import players")
    return render_admin(
        request, "importing/members/upload.html", title=title, form=upload, limits=LIMITS
    )


def _respond(request: HttpRequest, form: AnswersForm) -> HttpResponse:
    options = form.options()
    values: dict[str, Any] = dict.fromkeys(("table", "plan", "question"))
    try:
        values["table"] = table = open_table(form.data_to_import, options, LIMITS)
        values["columns"] = column_choices(table)
        if not form.errors:
            values["plan"] = plan = MembersPlan(table, options)
            data = form.data_to_import.replace(b"\r\n", b"\n")
            values["previewed"] = sha256(repr((table.roles, plan.game, data)).encode()).hexdigest()
            if "confirm" in request.POST and request.POST.get("previewed") == values["previewed"]:
                return _save(request, plan, form.cleaned_data["source"])
            if "confirm" in request.POST:
                message = _(
                    "Something has changed, so nothing is saved yet. Check the new preview."
                )
                messages.warning(request, message)
    except Question as question:
        values["question"] = question
    form.show_questions(values["table"], values["question"], recognised=False)
    form.hide_questions_about_results()
    return render_admin(
        request,
        "importing/members/preview.html",
        title=_("Preview the import"),
        form=form,
        role_menu={_("Usual"): ROLES},
        same=options.same,
        summary=values["plan"],
        **values,
    )


def _save(request: HttpRequest, plan: MembersPlan, source: str) -> HttpResponse:
    plan.check()
    counts = {"added": len(plan.new), "changed": len(plan.changed)}
    edit = plan.save(author(request), source)
    messages.success(request, _("Players added: %(added)s. Updated: %(changed)s.") % counts)
    return redirect("admin:trail_edit_change", edit.pk) if edit.pk else redirect("admin:index")
