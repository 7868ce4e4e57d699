"""Upholding a disputed result. Correcting or deleting it settles the dispute too."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from ladder.admin.common import CORRECT, author, once
from ladder.admin.rating_changes import ladders_in, reporting
from ladder.models import Match
from ladder.models.records import Result
from ladder.recording import disputes
from ladder.trail import descriptions


@permission_required(CORRECT, raise_exception=True)
def uphold(request: HttpRequest, result_id: int) -> HttpResponse:
    def handle() -> HttpResponse:
        matches = Match.objects.filter(pk=result_id, disputed=True)
        if [Result.of(match).version for match in matches] != [request.POST.get("version")]:
            messages.error(request, _("That dispute has been settled, or its result has changed."))
        else:
            with reporting(request, ladders_in(matches)):
                edit = disputes.uphold(author(request), result_id)
                messages.success(request, descriptions.summary(edit))
        return redirect("admin:index")

    return once(request, handle, reverse("admin:index"))


def waiting(request: HttpRequest) -> list[disputes.Case]:
    """Return the open disputes, if this account can settle them."""
    return disputes.open_cases() if request.user.has_perms(CORRECT) else []
