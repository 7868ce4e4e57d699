"""An event's admin pages. A scorekeeper runs one, and only an admin renames or deletes it."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder.admin.common import author, in_one_snapshot, render_admin
from ladder.admin.record import may_record
from ladder.boards.event_tables import event_at
from ladder.club.event_list import Events
from ladder.club.events import EventKind
from ladder.club.rounds import Rounds
from ladder.events import actions, forms
from ladder.loading import history, rosters
from ladder.loading.ladders import Ladder
from ladder.recording import events
from ladder.recording.questions import Unanswered
from ladder.recording.refusals import Refused
from ladder.web import same_game
from ladder.web.access import CORRECT
from ladder.web.idempotency import idempotent_post


@may_record
@in_one_snapshot
def event_list(request: HttpRequest) -> HttpResponse:
    listed = sorted(Events().all, key=lambda event: not event.is_running)
    return render_admin(request, "events/admin/list.html", title=_("Events"), events=listed)


@may_record
@idempotent_post
@in_one_snapshot
def new_event(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = forms.NewEventForm(sent, request.GET.get("game", ""))
    if not form.is_valid():
        return render_admin(request, "events/admin/new.html", title=_("New event"), form=form)
    event = form.event()
    events.start(author(request), event)
    return _page_of(event.id)


@may_record
@in_one_snapshot
def event_page(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method == "POST":
        return _act(request, slug, actions.asked_for(request, slug))
    event = event_at(slug)
    if event.slug != slug:
        return redirect("admin:event", event.slug)
    rounds, roster = Rounds.of(event), rosters.roster()
    kind = event.kind or rounds.table(roster).kind
    ladder = Ladder(*event.ladder_key)
    return render_admin(
        request,
        "events/admin/event.html",
        title=event.name,
        event=event,
        ladder=ladder,
        rounds=rounds,
        kind=EventKind(kind),
        may_correct=request.user.has_perms(CORRECT),
        due=[(fixture, roster[fixture.a], roster[fixture.b]) for fixture in rounds.open_fixtures],
        byes=[
            (roster[bye.a[0]], bye)
            for bye in rounds.results
            if not bye.b and bye.round >= rounds.last
        ],
        playing=", ".join(player.name for player in forms.playing_in(rounds)),
        withdrawn=", ".join(roster[player].name for player in event.withdrawn),
        withdrawal_form=forms.WithdrawalForm(None, rounds),
        entrant_form=forms.EntrantForm(None, rounds),
        bye_form=forms.ByeForm(None, rounds),
        hand_form=forms.GameByHandForm(None, rounds, has_colours=history.has_colours(ladder)),
        rules_form=forms.RulesForm(None, rounds, kind),
    )


@idempotent_post
def _act(request: HttpRequest, slug: str, action: actions.Action) -> HttpResponse:
    event = event_at(slug)
    try:
        with transaction.atomic():
            messages.success(request, action(request, Rounds.of(event)))
    except Unanswered as question:
        return same_game.ask(request, question, back=request.path)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return _page_of(event.id) if event.id else redirect(request.path)


def _page_of(event_id: int) -> HttpResponse:
    """A new name gives the event a new address."""
    slug = next((event.slug for event in Events().all if event.id == event_id), "")
    return redirect("admin:event", slug) if slug else redirect("admin:events")


@permission_required(CORRECT, raise_exception=True)
@idempotent_post
@in_one_snapshot
def delete_event(request: HttpRequest, slug: str) -> HttpResponse:
    event = event_at(slug)
    # An address can pass to another event.
    if request.POST.get("event") != str(event.key):
        title = _("Delete %(name)s?") % {"name": event.name}
        return render_admin(request, "events/admin/delete.html", title=title, event=event)
    events.delete(author(request), event)
    message = _("%(name)s is deleted. You can undo that under Edits.")
    messages.success(request, message % {"name": event.name})
    return redirect("admin:events")
