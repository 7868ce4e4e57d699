"""Signing in by a pasted link. An iPhone's home-screen icon has no address bar to open one in."""

from urllib.parse import parse_qs, urlsplit

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.reporting import invitations
from ladder.reporting.invitations import Invitation
from ladder.web.pages import render_page, shown_by_htmx


class LinkForm(forms.Form):
    link = forms.CharField(
        label=_("Paste your link"),
        max_length=1000,
        widget=forms.TextInput(
            {"inputmode": "url", "autocomplete": "off", "autocapitalize": "none"}
        ),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        names = (request.get_host(), urlsplit(settings.SITE_URL).netloc)
        self.own_hosts = {name.lower() for name in names if name}

    def clean_link(self) -> Invitation:
        # A chat app may copy the whole message.
        tokens = map(self._token_in, self.cleaned_data["link"].split())
        token = next(filter(None, tokens), "")
        if not token:
            raise forms.ValidationError(gettext("That is not a join link for this site."))
        invitation = invitations.find(token)
        if not invitation:
            raise forms.ValidationError(
                gettext(
                    "It has expired, been withdrawn or been used. Ask an organiser for another."
                )
            )
        return invitation

    def _token_in(self, word: str) -> str:
        try:
            address = urlsplit(word.strip("<>().,!"))
        except ValueError:
            return ""
        if address.netloc.lower() not in self.own_hosts or address.path != reverse("join"):
            return ""
        return parse_qs(address.query).get("key", [""])[0]


def paste_link(request: HttpRequest) -> HttpResponse:
    form = LinkForm(request)
    if form.is_valid():
        # The address is the invitation's own, so nothing that was pasted can lead elsewhere.
        return redirect(form.cleaned_data["link"].path)
    return not_signed_in(request, form, 200)


def not_signed_in(request: HttpRequest, form: LinkForm, status: int) -> HttpResponse:
    page = render_page(
        request,
        "reporting/not_signed_in.html",
        status,
        title=gettext("Not signed in"),
        description=gettext(
            "This phone is not signed in as a player. Ask an organiser for a join link."
        ),
        form=form,
    )
    return page if status == 200 else shown_by_htmx(page)
