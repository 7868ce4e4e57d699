"""The chat's buttons on the admin's home page."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ladder.chat import posting
from ladder.text.punctuation import labelled
from ladder.web import redirects
from ladder.web.access import CORRECT


@permission_required(CORRECT, raise_exception=True)
@require_POST
def test_chat(request: HttpRequest) -> HttpResponse:
    for answer in posting.test():
        level = messages.ERROR if answer.failure else messages.SUCCESS
        outcome = answer.failure or _("Posted.")
        messages.add_message(request, level, labelled(answer.service, outcome))
    return redirects.within_site(request.POST.get("next", ""), "admin:index")


@permission_required(CORRECT, raise_exception=True)
@require_POST
def dismiss_losses(request: HttpRequest) -> HttpResponse:
    posting.dismiss_losses()
    return redirect("admin:index")
