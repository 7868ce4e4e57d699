"""The Settings page for the chat's addresses and the API's token, which it never shows again."""

from secrets import token_urlsafe
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from ladder.admin.common import author, superuser_required
from ladder.chat import services, webhooks
from ladder.club import club_settings
from ladder.club.secrets import token_hash
from ladder.recording.configuring import configure
from ladder.setup.saving import render_settings, save
from ladder.storage.transactions import write_transaction
from ladder.web.idempotency import idempotent_post


class Chat(NamedTuple):
    service: str
    # Names it in a form, without giving its address away.
    mark: str


class ChatForm(forms.Form):
    webhook = forms.CharField(
        label=_("Webhook address"),
        help_text=_("From the channel’s settings in Discord, Slack, Teams or Google Chat."),
        max_length=2000,
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://…"}),
    )

    def clean_webhook(self) -> str:
        address: str = self.cleaned_data["webhook"]
        if not webhooks.may_be_stored(address):
            raise forms.ValidationError(
                _(
                    "That is no webhook address of Discord, Slack, Teams or Google Chat. "
                    "Another service goes in the host’s CHAT_URLS."
                )
            )
        return address


def _mark(secret: str) -> str:
    return token_hash(secret)[:12]


@superuser_required
@idempotent_post
def chat_and_scripts(request: HttpRequest) -> HttpResponse:
    # Afresh, since this changes a list that another admin may just have changed.
    club, sent = club_settings.load(), request.POST
    addresses = club.decided_text("CHAT_URLS").split()
    form = ChatForm(sent if "webhook" in sent else None, label_suffix="")
    if "turn_off" in sent:
        save(request, {"API_TOKEN": ""})
    elif form.is_valid() or "remove" in sent or "resume" in sent:
        addresses += [form.cleaned_data["webhook"]] if form.is_bound else []
        kept = (
            address
            for address in dict.fromkeys(addresses)
            if _mark(address) not in sent.get("remove", "").split()
            # A backup may have been written by hand.
            and webhooks.may_be_stored(address)
        )
        save(request, {"CHAT_URLS": " ".join(kept)})
    else:
        return render_settings(
            request,
            "setup/chat_and_scripts.html",
            ["CHAT_URLS", "API_TOKEN"],
            title=_("Chat and scripts"),
            club=club,
            chats=[Chat(services.name_of(address), _mark(address)) for address in addresses],
            form=form,
            token_mark=_mark(club.api_token_hash),
        )
    return redirect("admin:chat_settings")


@superuser_required
def make_token(request: HttpRequest) -> HttpResponse:
    """The token is in this one reply. A redirect would have to store it somewhere."""
    if request.method != "POST":
        return redirect("admin:chat_settings")
    with write_transaction():
        # A reload must not replace the token that has just been copied.
        if request.POST.get("replaces") != _mark(club_settings.load().api_token_hash):
            messages.warning(request, _("A token is shown once. If you missed it, make another."))
            return redirect("admin:chat_settings")
        token = token_urlsafe()
        configure(author(request), {"API_TOKEN": token})
    return render_settings(request, "setup/token.html", title=_("Token for scripts"), token=token)
