"""Asking, before an edit is saved, whether it leaves one game stored twice."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.models import Match, Player
from ladder.recording import disputes, duplicates, same_game
from ladder.recording.disputes import Case
from ladder.recording.duplicates import Pair
from ladder.storage.transactions import write_transaction
from ladder.trail.models import Action, Change, Edit
from ladder.web.pages import render_page
from ladder.web.sent_forms import SentForm

# Django takes a thousand fields. Any further pairs stay as two games.
MOST_ASKED = 200
_KEEP = "keep-"
# The edits that can bring two stored results together. A restore asks for itself.
_ASKED = (Action.CHANGE, Action.MERGE, Action.ACCEPT, Action.UPHOLD)


class ShownPair(NamedTuple):
    field: str
    first: Case
    second: Case
    may_keep_either: bool


def asking(view: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a view that corrects results. Its edit is rolled back until each pair is answered."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        answers = (value for name, value in request.POST.items() if name.startswith(_KEEP))
        if any(answer != "both" for answer in answers):
            # The view would say whose ratings moved before the duplicate had gone.
            messages.set_level(request, messages.SUCCESS)
        with write_transaction():
            newest = Edit.objects.newest_id()
            response = view(request, *args, **kwargs)
            edits = Edit.objects.filter(id__gt=newest, action__in=_ASKED)
            if not (isinstance(response, HttpResponseRedirect) and (edit := edits.first())):
                return response
            author = edit.author or Player.objects.get(pk=edit.player_id or 0)
            pairs = _pairs(author, edit)
            if all(_field(pair) in request.POST for pair in pairs[:MOST_ASKED]):
                _store_once(request, author, pairs)
                return response
            question = _question(request, pairs, isinstance(author, User), back=response.url)
            transaction.set_rollback(True)
        return question

    return guarded


def _field(pair: Pair) -> str:
    return f"{_KEEP}{pair.first.id}-{pair.second.id}"


def _pairs(author: User | Player, edit: Edit) -> list[Pair]:
    pairs = duplicates.made_by(Change.objects.filter(edit=edit))
    if isinstance(author, User):
        return pairs if author.has_perm("ladder.delete_match") else []
    # A player may fold in only a later report that rests on their own word.
    return [
        pair
        for pair in pairs
        if pair.second.result.entered_by in author.sources
        and same_game.has_same_winner(pair.first.result, pair.second.result)
        and not pair.second.result.confirmed_by
    ]


def _store_once(request: HttpRequest, author: User | Player, pairs: list[Pair]) -> None:
    chosen = [
        (kept, gone)
        for pair in pairs
        for kept, gone in (pair, pair[::-1])
        if request.POST.get(_field(pair)) == str(kept.id)
        if isinstance(author, User) or kept == pair.first
    ]
    if chosen:
        duplicates.store_once(author, chosen)
        done = ngettext(
            "%(count)s game is now stored once.",
            "%(count)s games are now stored once.",
            len(chosen),
        )
        messages.success(request, done % {"count": len(chosen)})


def _question(request: HttpRequest, pairs: list[Pair], is_admin: bool, back: str) -> HttpResponse:
    # Reading them drops those that the view had queued to report its success.
    list(messages.get_messages(request))
    asked = pairs[:MOST_ASKED]
    matches = Match.objects.filter(id__in=[stored.id for pair in asked for stored in pair])
    cases = {case.match.pk: case for case in disputes.cases_of(matches)}
    return render_page(
        request,
        "web/duplicates.html",
        title=_("Is this the same game?"),
        sent=SentForm.of(request).without(*map(_field, asked)),
        pairs=[
            ShownPair(
                _field(pair),
                cases[pair.first.id],
                cases[pair.second.id],
                is_admin and not pair.agrees,
            )
            for pair in asked
        ],
        unasked=len(pairs) - len(asked),
        back=back,
    )
