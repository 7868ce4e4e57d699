"""What an organiser's taps do to a club night. Each is handled under the write lock."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder import clock
from ladder.chat import posting
from ladder.chat.messages import link
from ladder.chat.services import as_text
from ladder.recording import players
from ladder.recording.refusals import Refused
from ladder.recording.telling import Unanswered
from ladder.storage import transactions
from ladder.templatetags.formatting import signed
from ladder.tonight import scoring, seating
from ladder.tonight.forms import AttendanceForm
from ladder.tonight.night import Board, Night
from ladder.tonight.page import address_of, may_run, night_asked_for, render_night
from ladder.web import same_game, unsaved_forms
from ladder.web.access import checks_its_sender
from ladder.web.submissions import once
from ratings.go_ranks import MOST_STONES

SCORES = {"a": 1.0, "draw": 0.5, "b": 0.0}


@checks_its_sender
def tonight(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        with transactions.snapshot():
            return render_night(request, night_asked_for(request))
    if given_back := unsaved_forms.log_in_or_give_back(request):
        return given_back
    if not may_run(request):
        raise PermissionDenied
    return _act(request)


@once
def _act(request: HttpRequest) -> HttpResponse:
    night = night_asked_for(request)
    try:
        with transaction.atomic():
            response = _handle(request, night)
    except Unanswered as question:
        response = same_game.ask(request, question, back=address_of(night.game))
    except Refused as refusal:
        messages.error(request, str(refusal))
        response = None
    return response or redirect(address_of(night.game))


def _handle(request: HttpRequest, night: Night) -> HttpResponse | None:
    if not night.game:
        raise Refused(_("Name the game, such as Chess."))
    if "board" in request.POST:
        _on_board(request, night, _board(request, night))
    elif "was_here" in request.POST:
        form = AttendanceForm(
            request.POST, night, may_add_players=request.user.has_perm("ladder.add_player")
        )
        if not form.is_valid():
            return render_night(request, night, form)
        _attend(request, night, form)
    else:
        if request.POST.get("version") != f"{night.id} {night.version}":
            raise Refused(
                _("The round had changed, so nothing was done. This is how it stands now.")
            )
        _ACTIONS.get(request.POST.get("action", ""), _swap)(request, night)
    if "board" not in request.POST:
        night.version += 1
    night.save()
    return None


def _author(request: HttpRequest) -> User:
    return cast(User, request.user)


def _attend(request: HttpRequest, night: Night, form: AttendanceForm) -> None:
    if "pair" in request.POST and night.round:
        raise Refused(_("Someone has just paired the first round. This is how it stands now."))
    arrived, left = form.changes()
    if guest := form.cleaned_data["guest"]:
        if not guest.pk:
            players.save(_author(request), guest)
        arrived.append(guest.pk)
    for name, value in form.changed_options().items():
        setattr(night, name, value)
    seating.set_present(night, arrived, left - set(arrived))
    if "pair" in request.POST:
        seating.pair_next_round(night)


def _board(request: HttpRequest, night: Night) -> Board:
    for board in night.boards:
        if f"{night.id} {board.seating}" == request.POST["board"]:
            return board
    raise Refused(_("That board had changed, so nothing was saved. This is how it stands now."))


def _on_board(request: HttpRequest, night: Night, board: Board) -> None:
    won, walkover = request.POST.get("won", ""), request.POST.get("walkover", "")
    undo, stones = request.POST.get("undo", ""), request.POST.get("stones", "")
    answer = same_game.answer_in(request)
    if walkover in ("a", "b"):
        scoring.enter(_author(request), night, board, SCORES[walkover], answer, walkover=True)
    elif won in SCORES:
        scoring.enter(_author(request), night, board, SCORES[won], answer, walkover=False)
    elif undo.isdecimal():
        scoring.undo(_author(request), board, int(undo[:12]))
    elif stones in map(str, range(MOST_STONES + 1)) and not board.result_id:
        board.stones, board.has_colours = int(stones), True


def _swap(request: HttpRequest, night: Night) -> None:
    chosen = [player for player in night.present if str(player) in request.POST.getlist("swap")]
    if len(chosen) != 2:
        raise Refused(_("Choose two players, one of whom has a game to play."))
    seating.swap(night, *chosen)


def _post(request: HttpRequest, night: Night) -> None:
    with override(settings.LANGUAGE_CODE):
        text = _about_night(night.game, scoring.gains(night))
    digest = sha256(text.encode()).hexdigest()[:16]
    if digest != night.posted:
        night.posted = digest
        transaction.on_commit(lambda: posting.post(lambda: text))
    messages.success(request, _("The night’s gains and losses are on their way to the chat."))


def _about_night(game: str, gains: Sequence[scoring.Gain]) -> str:
    changes = (f"{as_text(gain.player.name)} {signed(gain.change, 0)}" for gain in gains)
    heading = _("Tonight’s gains and losses in %(game)s:") % {"game": as_text(game)}
    return "\n".join(filter(None, [heading, " · ".join(changes), link(reverse("standings"))]))


def _end(request: HttpRequest, night: Night) -> None:
    night.ended = True


def _resume(request: HttpRequest, night: Night) -> None:
    night.ended = False


def _start_again(request: HttpRequest, night: Night) -> None:
    night.boards, night.left_out, night.ended, night.day = [], [], False, clock.today()


_ACTIONS: dict[str, Callable[[HttpRequest, Night], None]] = {
    "pair": lambda _request, night: seating.pair_next_round(night),
    "post": _post,
    "end": _end,
    "resume": _resume,
    "again": _start_again,
}
