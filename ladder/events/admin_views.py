"""An event's admin pages. A scorekeeper runs one, and only an admin renames or deletes it."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from ladder.admin.common import author, in_one_snapshot, render_admin
from ladder.admin.record import may_record
from ladder.boards.event_tables import event_at
from ladder.club import cycles, progress
from ladder.club.event_list import Events, draft_slug
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.events import actions, forms, kinds, round_actions
from ladder.recording import events
from ladder.recording.questions import Unanswered
from ladder.recording.refusals import Refused
from ladder.storage.transactions import snapshot
from ladder.web import same_game
from ladder.web.access import CORRECT
from ladder.web.idempotency import idempotent_post


@may_record
@in_one_snapshot
def event_list(request: HttpRequest) -> HttpResponse:
    known = Events()
    listed = cycles.one_for_each_league(known.all)
    listed = [*known.drafts, *sorted(listed, key=lambda event: not event.is_running)]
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
        return _act(request, slug, _action_asked_for(request, slug))
    event = _event_or_draft(slug)
    if event.slug != slug:
        return redirect("admin:event", event.slug)
    state = progress.of(event)
    kind = kinds.of(state)
    return render_admin(
        request,
        f"events/admin/{kind.template}",
        title=event.name,
        event=event,
        state=state,
        may_correct=request.user.has_perms(CORRECT),
        opened=request.GET.get("at", ""),
        **kind.admin_page(request, state),
    )


def _event_or_draft(slug: str) -> Event:
    """A draft's address leads on to its cycle, once that is published."""
    known = Events()
    listed = (event for event in (*known.drafts, *known.all) if draft_slug(event) == slug)
    return next(listed, None) or event_at(slug)


def _action_asked_for(request: HttpRequest, slug: str) -> actions.Action:
    """Return the action of the button that was pressed. A round is paired now, outside the lock."""
    try:
        with snapshot():
            state = progress.of(_event_or_draft(slug))
            # An address can pass to another event.
            if request.POST.get("event") != str(state.event.key):
                raise Refused(_("Someone has just changed this. Look again first."))
            if not (isinstance(state, Rounds) and {"pair", "rest"} & request.POST.keys()):
                known = {**kinds.of(state).actions, **actions.ACTIONS}
                return next((known[name] for name in known if name in request.POST), actions.refuse)
            pair = round_actions.paired_ahead(request, state)
        return pair()
    except Refused as refusal:
        # A second tap is refused too, and must first be known for one.
        return partial(actions.refuse, refusal=refusal)


@idempotent_post
def _act(request: HttpRequest, slug: str, action: actions.Action) -> HttpResponse:
    event, done = _event_or_draft(slug), actions.Done("")
    try:
        with transaction.atomic():
            done = action(request, progress.of(event))
            messages.success(request, done.message)
    except Unanswered as question:
        return same_game.ask(request, question, back=request.path)
    except Refused as refusal:
        messages.error(request, str(refusal))
    event = done.event or event
    return _page_of(event.id, done.anchor) if event.id else redirect(request.path)


def _page_of(event_id: int, anchor: str = "") -> HttpResponse:
    """A new name gives the event a new address."""
    known = Events()
    for event in (*known.all, *known.drafts):
        if event.id == event_id:
            part = f"?at={anchor}#{anchor}" if anchor else ""
            return redirect(reverse("admin:event", args=[event.slug]) + part)
    return redirect("admin:events")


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
