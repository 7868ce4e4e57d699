"""Inviting players to report their own games, and looking after those who have joined."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.admin.common import CORRECT, author, once, render_admin
from ladder.admin.rating_changes import ladders_in, reporting
from ladder.models import Player
from ladder.recording import reports
from ladder.reporting import devices, invitations
from ladder.storage.transactions import writing
from ladder.trail import descriptions
from ladder.web.sharing import SharedLink

may_invite = permission_required([*CORRECT, "ladder.change_player"], raise_exception=True)


class SinceForm(forms.Form):
    since = forms.DateField(
        label=_("Reported on or after"),
        validators=[clock.validate_day],
        widget=forms.DateInput({"type": "date"}),
    )


@may_invite
def club_links(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _manage_links(request, None)
    counts = devices.counts()
    return render_admin(
        request,
        "reporting/admin/invite.html",
        title=gettext("Invite players"),
        links=_links(request, None),
        joined=[(one, counts[one.pk]) for one in Player.objects.all() if one.pk in counts],
    )


@may_invite
def one_player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    form = SinceForm(request.POST if "since" in request.POST else request.GET or None)
    if request.method == "POST" and form.is_valid():
        return once(request, lambda: _undo(request, player, form), request.path)
    if request.method == "POST":
        return _manage_links(request, player)
    since = form.cleaned_data["since"] if form.is_valid() else None
    return render_admin(
        request,
        "reporting/admin/player.html",
        title=player.name,
        player=player,
        links=_links(request, player.pk),
        devices=devices.counts()[player.pk],
        form=form,
        since=since,
        reported=since and reports.reported_since(player, since).latest_first(),
        disputed=since and reports.disputed_since(player, since).count(),
    )


def _links(
    request: HttpRequest, player_id: int | None
) -> list[tuple[invitations.Invitation, SharedLink]]:
    return [(one, SharedLink.to(request, one.path)) for one in invitations.live(player_id)][::-1]


def _manage_links(request: HttpRequest, player: Player | None) -> HttpResponse:
    with writing():
        if "withdraw" in request.POST:
            invitations.withdraw(request.POST["withdraw"])
            messages.success(request, gettext("The link no longer works."))
        elif player and "sign_out" in request.POST:
            invitations.shut_out({player.pk})
            message = gettext("%(name)s is signed out everywhere, and the name is free.")
            messages.success(request, message % {"name": player})
        elif "create" in request.POST and not (player and player.retired):
            invitations.create(player.pk if player else None)
    return redirect(request.path)


def _undo(request: HttpRequest, player: Player, form: SinceForm) -> HttpResponse:
    since = form.cleaned_data["since"]
    touched = reports.reported_since(player, since) | reports.disputed_since(player, since)
    with reporting(request, ladders_in(touched)):
        edit = reports.undo_since(author(request), player, since)
        nothing = gettext("There is nothing left to take back.")
        messages.success(request, descriptions.summary(edit) if edit.pk else nothing)
    return redirect(request.path)
