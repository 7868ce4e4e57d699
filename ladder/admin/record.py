"""The page that records a result, and the receipt above its form."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ladder.admin import choices, rating_changes
from ladder.admin.common import author, in_one_snapshot, render_admin
from ladder.admin.entry_form import EntryForm
from ladder.club.games import Games
from ladder.loading.ladder_data import LadderData
from ladder.models import SEATS, Match, sources
from ladder.models.records import Result
from ladder.recording import entries, results, submitting
from ladder.recording.questions import Unanswered
from ladder.recording.refusals import Refused
from ladder.storage import transactions
from ladder.text.who_won import Wording, wording
from ladder.web import idempotency, same_game, suggested_stones
from ratings.replay import Move, Step

may_record = permission_required("ladder.add_match", raise_exception=True)


class Receipt(NamedTuple):
    match: Match
    step: Step | None
    # The edit that its Undo button takes back, if it has one.
    undoes: int | None

    @property
    def wording(self) -> Wording:
        return wording(self.match.result, 2 if self.match.partner_a_id else 1)

    @property
    def sides(self) -> list[tuple[str, Move | None]]:
        """Winners first."""
        names = self.match.side_names[:: -1 if self.match.result < 0.5 else 1]
        moves = (self.step.own[0], self.step.other[0]) if self.step else (None, None)
        return list(zip(names, moves, strict=True))


@may_record
@idempotency.idempotent_post
@in_one_snapshot
def record(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _enter(request)
    if "game" in request.GET:
        return _choose_game(request, request.GET["game"])
    return render_admin(request, "admin/record.html", **context(request))


def _choose_game(request: HttpRequest, game: str) -> HttpResponse:
    """Follow a board's link. It leaves the address, or Back would choose its game again."""
    response = redirect("admin:record")
    kept = choices.remembered(request, author(request))
    if game != kept.game and game in Games().names:
        choices.remember(
            request,
            response,
            author(request),
            kept._replace(game=game, board_size=_board_sizes(request).get(game)),
        )
    return response


@may_record
@require_POST
def remember_choices(request: HttpRequest) -> HttpResponse:
    """Remember the day, game and board. The page sends its form here when one is changed."""
    response = HttpResponse(status=204)
    choices.remember(request, response, author(request), _form(request, request.POST).choices())
    return response


@may_record
@require_safe
@in_one_snapshot
def stones(request: HttpRequest) -> HttpResponse:
    form = _form(request, request.GET)
    form.full_clean()
    return suggested_stones.reply(form, _known_sides(form))


def _known_sides(form: EntryForm) -> list[list[int]]:
    """A typed name may be nobody's yet."""
    sides = form.cleaned_data.get("sides", ())
    return [[player.pk for player in side if player.pk] for side in sides]


def context(request: HttpRequest) -> dict[str, Any]:
    return {"title": _("Record a result"), "form": _form(request), "receipt": _receipt(request)}


def _form(request: HttpRequest, sent: QueryDict | None = None) -> EntryForm:
    kept = choices.remembered(request, author(request))
    return EntryForm(
        sent,
        kept=kept,
        board_sizes=_board_sizes(request),
        may_add_players=request.user.has_perm("ladder.add_player"),
        # Undo names its result's game, which may have gone with that result.
        new_game=request.GET.get("new_game", ""),
    )


def _board_sizes(request: HttpRequest) -> dict[str, int]:
    return Match.objects.entered_by(sources.of_account(author(request))).last_board_sizes()


def _enter(request: HttpRequest) -> HttpResponse:
    form = _form(request, request.POST)
    response: HttpResponse
    try:
        if form.is_valid():
            submission = _save(request, form)
            # The number only gives each entry its own place in the browser's history.
            response = redirect(f"{reverse('admin:record')}?saved={submission.result_id}")
        else:
            response = render_admin(
                request, "admin/record.html", title=_("Record a result"), form=form
            )
    except Unanswered as question:
        response = same_game.ask(request, question, back=reverse("admin:record"))
    except Refused as refusal:
        messages.error(request, str(refusal))
        response = redirect("admin:record")
    choices.remember(request, response, author(request), form.choices())
    return response


def _save(request: HttpRequest, form: EntryForm) -> results.Submission:
    suggested_stones.fill_in_if_awaited(form, _known_sides(form))
    newcomers = form.newcomers
    answer, key = same_game.answer_in(request), idempotency.key_of(request)
    if newcomers:
        submission = results.add(author(request), form.result, newcomers, key)
    else:
        submission = submitting.submit_result(author(request), form.result(), answer, key)
    entries.note_latest(author(request), submission, newcomers)
    same_game.say_what_became_of(request, submission)
    return submission


def _receipt(request: HttpRequest) -> Receipt | None:
    """Return the receipt of the account's latest entry tonight, on whichever page it was made."""
    with transactions.snapshot():
        entry = entries.latest(author(request))
        match = entry and Match.objects.filter(id=entry.result_id).select_related(*SEATS).first()
        if not (entry and match and entry.is_recent):
            return None
        step, result = None, Result.of(match)
        if result.is_rated:
            replay = LadderData.as_of(rating_changes.ladder_of(result), result.day).replay
            step = replay.step(replay.results.position_of(match.pk, result.day))
        return Receipt(match, step, undoes=None if entry.is_touched(match) else entry.edit_id)
