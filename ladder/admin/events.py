"""The Events page, with Rename, and the form that puts results in an event."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.admin import descriptions
from ladder.admin.common import author, render_admin
from ladder.club.events import Events
from ladder.recording import events
from ladder.recording.refusals import Refused
from ladder.web.access import CORRECT
from ladder.web.fields import NameField, RoundField, SuggestingInput
from ladder.web.idempotency import idempotent_post


def event_input() -> SuggestingInput:
    return SuggestingInput(lambda: dict.fromkeys(event.name for event in Events().all))


class EventForm(forms.Form):
    event = NameField(
        label=_("Event"),
        widget=event_input(),
        help_text=_("Choose one, or type a new name. The games still count on the ladder."),
    )
    round = RoundField()


@permission_required(CORRECT, raise_exception=True)
@idempotent_post
def events_page(request: HttpRequest) -> HttpResponse:
    listed = Events().all
    if request.method != "POST":
        return render_admin(request, "admin/events.html", title=gettext("Events"), events=listed)
    # The name too, since an address can pass to another event.
    asked = request.POST.get("slug"), request.POST.get("event")
    event = next((event for event in listed if (event.slug, event.name) == asked), None)
    try:
        if not event:
            raise Refused(gettext("Someone has just changed this. Look again first."))
        edit = events.rename(author(request), event, request.POST.get("name", ""))
        messages.success(request, descriptions.summary(edit))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("admin:events")
