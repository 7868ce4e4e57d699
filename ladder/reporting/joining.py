"""The page that a join link opens. Only its button changes anything: chat apps fetch links."""

from secrets import token_urlsafe
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.models import Player
from ladder.models.player import players_by_key
from ladder.recording import reports
from ladder.recording.undoing import Refused
from ladder.reporting import devices, invitations
from ladder.reporting.invitations import Invitation
from ladder.storage.transactions import writing
from ladder.text.names import MAX_NAME, name_key, tidy
from ladder.trail.models import Action, Change
from ladder.web.access import passcode_exempt
from ladder.web.pages import error, render_page

TAKEN = _("Someone has joined as %(name)s. If that is you, add this device from your own page.")


class JoinForm(forms.Form):
    submission = forms.CharField(initial=token_urlsafe, min_length=20, widget=forms.HiddenInput)
    # Its choices are set for each form.
    player = forms.TypedChoiceField()
    name = forms.CharField(
        label=_("Or add it, if it is not there"), required=False, max_length=MAX_NAME
    )

    def __init__(self, data: Any, invitation: Invitation) -> None:
        super().__init__(data)
        self.invited = Player.objects.filter(pk=invitation.player_id or 0).first()
        if invitation.player_id:
            del self.fields["player"], self.fields["name"]
            return
        self.joined = devices.counts()
        anonymised = Change.objects.filter(edit__action=Action.ANONYMISE).values("row_id")
        active = Player.objects.filter(retired=False).exclude(id__in=anonymised)
        free = [one for one in active if one.pk not in self.joined]
        self.fields["player"] = forms.TypedChoiceField(
            label=_("My name"),
            choices=[("", _("Choose")), *((one.pk, one.name) for one in free)],
            coerce=int,
            required=False,
            error_messages={
                "invalid_choice": _("That name has just been taken. Ask an organiser.")
            },
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.invited:
            data["who"] = self.invited
        elif not self.errors:
            if bool(data["player"]) == bool(name_key(data["name"])):
                raise forms.ValidationError(gettext("Choose your name, or else type it."))
            chosen = Player.objects.filter(pk=data["player"] or 0).first()
            data["who"] = chosen or self._typed(data["name"])
        return data

    def _typed(self, name: str) -> Player:
        """Return the unsaved newcomer. A name that is in the club already is never guessed at."""
        known = players_by_key().get(name_key(name))
        if not known or known.name_key != name_key(name):
            return Player(name=tidy(name))
        if known.pk in self.joined:
            message = str(TAKEN)
        elif known.retired:
            message = gettext("%(name)s has retired. An organiser can bring them back.")
        else:
            message = gettext("%(name)s is on the list. Choose that, or type a fuller name.")
        raise forms.ValidationError({"name": message % {"name": known.name}})


@passcode_exempt
def join(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("key", "")
    if request.method == "POST":
        with writing():
            response = _join(request, token)
    else:
        response = _page(request, invitations.find(token), None)
    # With no referrer at all, browsers would also hide the origin that the CSRF check needs.
    response["Referrer-Policy"] = "strict-origin"
    response["Cache-Control"] = "no-store"
    return response


def _join(request: HttpRequest, token: str) -> HttpResponse:
    device = invitations.device_token(token, request.POST.get("submission", ""))
    # If it exists, this is a second tap, and the first may have used the link up.
    if not devices.exists(device):
        invitation = invitations.find(token)
        form = invitation and JoinForm(request.POST, invitation)
        if not (invitation and form and form.is_valid()):
            return _page(request, invitation, form)
        player = form.cleaned_data["who"]
        try:
            player = player if player.pk else reports.join_as_new(player.name)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            return _page(request, invitation, form)
        devices.sign_out(request)
        devices.add(device, player)
        if invitation.player_id:
            invitations.withdraw(token)
    response = redirect("me")
    devices.set_cookie(request, response, device)
    return response


def _page(
    request: HttpRequest, invitation: Invitation | None, form: JoinForm | None
) -> HttpResponse:
    if not invitation:
        if devices.player_of(request):
            return redirect("me")
        advice = gettext(
            "It has expired, been withdrawn or been used. Ask an organiser for another."
        )
        return error(request, 404, gettext("This link no longer works"), advice)
    return render_page(
        request,
        "reporting/join.html",
        title=gettext("Join the ladder"),
        description=gettext("Report your own games from this phone. You need no password."),
        form=form or JoinForm(None, invitation),
    )
