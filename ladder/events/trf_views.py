"""An event's report to a chess federation: the file, and the page that asks for what it lacks."""

from django import forms
from django.contrib.auth.decorators import permission_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from ladder.admin.common import author, in_one_snapshot, render_admin
from ladder.boards.event_tables import event_at
from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.events import trf
from ladder.loading import rosters
from ladder.loading.ladders import Ladder
from ladder.models import Player
from ladder.recording import events
from ladder.storage import transactions
from ladder.web import parameters
from ladder.web.access import CORRECT
from ladder.web.fields import NameField
from ladder.web.idempotency import idempotent_post
from ladder.web.pages import error


class ReportForm(forms.Form):
    city = NameField(label=gettext_lazy("City"))
    federation = forms.RegexField(
        "^[A-Za-z]{3}$",
        strip=True,
        label=gettext_lazy("Federation, in three letters such as ENG"),
    )
    arbiter = NameField(label=gettext_lazy("Chief arbiter"))

    def clean_federation(self) -> str:
        return str(self.cleaned_data["federation"]).upper()


def _answers(event: Event) -> dict[str, str]:
    """Return nothing for an event that has not been asked about."""
    answers = {name: getattr(event, name) for name in ReportForm.base_fields}
    return answers if all(answers.values()) else {}


@permission_required(CORRECT, raise_exception=True)
@idempotent_post
@in_one_snapshot
def report_page(request: HttpRequest, slug: str) -> HttpResponse:
    event = event_at(slug)
    if Ladder(*event.ladder_key).sport.key != "chess":
        raise Http404
    # An address can pass to another event.
    sent = request.POST if request.POST.get("event") == str(event.key) else None
    form = ReportForm(sent, initial=next(filter(None, map(_answers, [event, *Events().all])), {}))
    if form.is_valid():
        with events.changing(author(request), event):
            for name, answer in form.cleaned_data.items():
                setattr(event, name, answer)
        return redirect("admin:event_trf", event.slug)
    rounds = Rounds.of(event)
    table, obstacle = rounds.table(rosters.roster()), ""
    try:
        trf.write(event, table)
    except trf.Unwritable as unwritable:
        obstacle = str(unwritable)
    # Entrants who are yet to play will be in the file too.
    players = Player.objects.filter(id__in=[*rounds.playing, *(row.side[0] for row in table.rows)])
    return render_admin(
        request,
        "events/admin/trf.html",
        title=_("TRF, for the federation"),
        event=event,
        form=form,
        is_ready=bool(_answers(event)) and not (obstacle or form.errors),
        obstacle=obstacle,
        without_id=[player for player in players if not player.fide_id],
        without_surname=[player for player in players if not trf.surname_of(player)],
    )


@require_safe
def report(request: HttpRequest, slug: str) -> HttpResponse:
    """The federation's file has ids and real names, so it is for admins."""
    if not request.user.has_perms(CORRECT):
        advice = _("Only an admin can download this. Log in, and try again.")
        return error(request, 403, _("Not allowed"), advice)
    with transactions.snapshot():
        event = event_at(slug)
        try:
            text = trf.write(
                event, Rounds.of(event, parameters.as_of(request)).table(rosters.roster())
            )
        except trf.Unwritable as obstacle:
            return error(request, 409, _("This event can’t be written as TRF"), str(obstacle))
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{event.slug}.trf") or "",
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)
