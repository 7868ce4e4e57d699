"""The page that sets the challenge ladder's opening order. Nothing is saved until Save."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder.admin.common import author, render_admin
from ladder.models import Player
from ladder.recording import players
from ladder.web.submissions import once


@permission_required("ladder.change_player", raise_exception=True)
@once
def opening_order(request: HttpRequest) -> HttpResponse:
    everyone = {str(player.pk): player for player in Player.objects.all()}
    seeded = sorted(
        (one for one in everyone.values() if one.start_rung), key=lambda one: one.start_rung or 0
    )
    stored = " ".join(str(player.pk) for player in seeded)
    order, opened_with = stored.split(), request.POST.get("opened_with", stored)
    if request.method == "POST":
        order = [one for one in _moved(request) if one in everyone]
        if "save" in request.POST and stored in (opened_with, " ".join(order)):
            return _save(request, order)
        if "save" in request.POST:
            messages.error(
                request, _("Someone has just changed the order. Save again to replace theirs.")
            )
            opened_with = stored
    return render_admin(
        request,
        "admin/opening_order.html",
        title=_("Opening order"),
        order=[everyone[one] for one in order],
        others=[
            player for one, player in everyone.items() if one not in order and not player.retired
        ],
        opened_with=opened_with,
    )


def _moved(request: HttpRequest) -> list[str]:
    """Return the order on the page, after the button that was pressed."""
    order = list(dict.fromkeys(request.POST.getlist("order") + request.POST.getlist("add")))
    if "add_all" in request.POST:
        active = Player.objects.filter(retired=False).values_list("id", flat=True)
        order = list(dict.fromkeys([*order, *map(str, active)]))
    for button, step in (("up", -1), ("down", 1), ("remove", 0)):
        if (player := request.POST.get(button)) in order:
            place = order.index(player)
            del order[place]
            if step:
                order.insert(max(place + step, 0), player)
    return order


def _save(request: HttpRequest, order: list[str]) -> HttpResponse:
    players.set_opening_order(author(request), list(map(int, order)))
    messages.success(request, _("The opening order is saved, and the ladder is replayed from it."))
    return redirect(request.path)
