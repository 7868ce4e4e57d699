"""A signed-in player's own page: their standing, and the form that reports a game."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ladder.boards import result_lists
from ladder.boards.challenge import challenges_of
from ladder.boards.players import on_own_ladder
from ladder.boards.rendering import render_ladder
from ladder.boards.scope import Scope, scope_of
from ladder.models import Match, Player, involving
from ladder.recording import disputes, joining, reports, results
from ladder.recording.refusals import Refused
from ladder.reporting import invitations
from ladder.reporting.forms import ReportForm
from ladder.storage import transactions
from ladder.tonight import scoring
from ladder.trail.models import Action
from ladder.web import phones, unsaved_forms
from ladder.web.access import checks_its_sender
from ladder.web.pages import error, render_page
from ladder.web.sent_forms import SentForm
from ladder.web.sharing import SharedLink
from ladder.web.submissions import once
from ratings import boards, rivals
from ratings.career import Career

LATEST = 5
SUGGESTIONS = 3
# Of other players' reports, which can be disputed for a week.
MOST_LISTED = 30


class OwnResult(NamedTuple):
    line: result_lists.ListedResult
    case: disputes.Case
    actions: list[Action]


def players_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the signed-in player. A form is handled once, under the write lock."""

    @checks_its_sender
    @once
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        is_form = request.method == "POST"
        with nullcontext() if is_form else transactions.snapshot():
            if player := phones.player_of(request):
                return view(request, player, **arguments)
        advice = _("This phone is not signed in as a player. Ask an organiser for a join link.")
        if is_form:
            return unsaved_forms.give_back(request, 403, advice)
        return error(request, 403, _("Not signed in"), advice)

    return guarded


@players_only
def me(request: HttpRequest, player: Player) -> HttpResponse:
    return _report(request, player) if request.method == "POST" else _page(request, player)


def _report(request: HttpRequest, player: Player) -> HttpResponse:
    form = ReportForm(request.POST, player, game="", doubles=False)
    if not form.is_valid():
        return _page(request, player, form)
    result = scoring.as_paired(form.result())
    opened_after, after_id = form.cleaned_data["opened_after"], form.cleaned_data["after_id"] or 0
    if twins := reports.twins_of(result, player, opened_after=opened_after, after_id=after_id):
        return _ask_about(request, player, twins)
    try:
        match = reports.report(player, result)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return _page(request, player, form)
    return redirect(f"{reverse('me')}?saved={match.pk}")


def _ask_about(request: HttpRequest, player: Player, twins: list[reports.Twin]) -> HttpResponse:
    cases = [disputes.case_of(Match.objects.get(pk=twin.result_id)) for twin in twins]
    shown = [
        (twin, case, case.actions_for(player)) for twin, case in zip(twins, cases, strict=True)
    ]
    counted = [twin for twin, case, _actions in shown if twin.agrees and not case.match.disputed]
    all_agree, sent = len(counted) == len(twins), SentForm.of(request)
    return render_page(
        request,
        "reporting/same_game.html",
        title=_("That game is in already") if all_agree else _("Is this the same game?"),
        section="me",
        twins=shown,
        all_agree=all_agree,
        agreed=counted[-1] if counted else None,
        sent=sent._replace(values=[one for one in sent.values if one[0] != "after_id"]),
        after_id=results.newest_id(),
    )


def _page(request: HttpRequest, player: Player, form: ReportForm | None = None) -> HttpResponse:
    own = Match.objects.filter(involving(player.pk))
    saved = request.GET.get("saved", "")
    receipt = own.filter(pk=saved).first() if saved.isdecimal() and len(saved) <= 9 else None
    scope = scope_of(request).on_today()
    who = scope.data.roster[player.pk]
    scope = scope.on_ladder_of(receipt) if receipt else on_own_ladder(scope, who)
    replay, gate = scope.data.replay, scope.rules.gate
    return render_ladder(
        scope,
        "reporting/me.html",
        title=player.name,
        player=who,
        career=Career(replay, who, scope.day),
        row=boards.by_rating(replay, scope.day, gate).row_of(player.pk),
        form=form or ReportForm(None, player, scope.ladder.game, scope.ladder.doubles),
        receipt=receipt and _own_results(scope, player, [receipt])[0],
        disputes=_own_results(scope, player, list(own.filter(disputed=True)[:MOST_LISTED])),
        challenges=challenges_of(scope, who),
        suggestions=rivals.play_next(replay, player.pk, scope.day, gate, SUGGESTIONS),
        latest=_latest(scope, player),
        device_links=[SharedLink.to(request, one.path) for one in invitations.live(player.pk)][-1:],
    )


def _latest(scope: Scope, player: Player) -> list[OwnResult]:
    """Return the player's last results on any ladder, and any older that they may still dispute."""
    own = Match.objects.filter(involving(player.pk), disputed=False)
    since = timezone.now() - disputes.DISPUTE_WITHIN
    newest = own.latest_first()
    reported = newest.filter(entered_by__startswith="player:", entered_at__gt=since)
    shown = {*newest[:LATEST], *reported.exclude(entered_by__in=player.sources)[:MOST_LISTED]}
    latest_first = sorted(shown, key=lambda match: (match.played_on, match.place, match.pk))[::-1]
    return _own_results(scope, player, latest_first)


def _own_results(scope: Scope, player: Player, matches: list[Match]) -> list[OwnResult]:
    # One replay for each ladder.
    scopes = {scope.ladder: scope}
    listed = []
    for case in disputes.cases_of(matches):
        match = case.match
        its_own = scope.on_ladder_of(match)
        (line,) = result_lists.by_id(scopes.setdefault(its_own.ladder, its_own), [match.pk])
        listed.append(OwnResult(line, case, case.actions_for(player)))
    return listed


@require_POST
@players_only
def respond(request: HttpRequest, player: Player, result_id: int) -> HttpResponse:
    """Take a report back, dispute it, or relent."""
    done = {
        Action.WITHDRAW: _("The result is taken back."),
        Action.DISPUTE: _("The result counts nowhere until this is settled."),
        Action.RELENT: _("The result counts again."),
    }
    action = next((one for one in done if one == request.POST.get("action")), Action.DISPUTE)

    try:
        disputes.respond(player, result_id, action, request.POST.get("version", ""))
        messages.success(request, done[action])
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("me")


@require_POST
@players_only
def add_device(request: HttpRequest, player: Player) -> HttpResponse:
    invitations.create(player.pk, invitations.AN_HOUR)
    return redirect(f"{reverse('me')}#devices")


@once
def sign_out(request: HttpRequest) -> HttpResponse:
    """Ask, and then sign this phone out. Getting back in takes a new link."""
    player = phones.player_of(request)
    if player and request.method != "POST":
        return render_page(
            request,
            "reporting/sign_out.html",
            title=_("Sign out?"),
            section="me",
            player=player,
            has_other_phones=len(player.phones) > 1,
        )
    response = redirect("standings")
    if request.method == "POST":
        joining.sign_out(phones.of(request))
        response.delete_cookie(phones.COOKIE)
    return response
