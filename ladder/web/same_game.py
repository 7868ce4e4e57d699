"""The one page that asks whether a game is in already, and the answers that come back from it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from ladder.models import Match
from ladder.models.records import Result
from ladder.recording import disputes
from ladder.recording.questions import SameGameAnswer, Unanswered, VersionsDiffer
from ladder.recording.results import Submission
from ladder.trail.models import Action
from ladder.web.pages import render_page, shown_by_htmx
from ladder.web.sent_forms import SentForm

MOST_SHOWN = 20


def answer_in(request: HttpRequest) -> SameGameAnswer:
    other_than = request.POST.get("other_than", "")
    return SameGameAnswer(
        request.POST.get("same_game", ""),
        request.POST.get("stored_is_right", ""),
        request.POST.get("mine_is_right", ""),
        int(other_than) if other_than.isdecimal() and len(other_than) <= 9 else 0,
    )


def ask(request: HttpRequest, question: Unanswered, back: str) -> HttpResponse:
    """Show what was sent beside what is stored. Each button resends the form with its answer."""
    is_second_step = isinstance(question, VersionsDiffer)
    likeliest, *others = question.choices
    response = render_page(
        request,
        "web/which_is_right.html" if is_second_step else "web/same_game.html",
        title=_("Which is right?") if is_second_step else _("Is this the same game?"),
        sent=SentForm.of(request).without(*SameGameAnswer._fields),
        question=question,
        choice=likeliest,
        others=others,
        newest_id=max(choice.case.match.pk for choice in question.choices),
        back=back,
    )
    return shown_by_htmx(response)


def ask_before_restoring(
    request: HttpRequest, pairs: list[tuple[Result, int]], back: str
) -> HttpResponse:
    """Show deleted results beside the stored ones that may be the same games."""
    shown = {stored_id: deleted for deleted, stored_id in pairs[:MOST_SHOWN]}
    cases = disputes.cases_of(Match.objects.filter(id__in=shown))
    return render_page(
        request,
        "web/same_game_restored.html",
        title=_("Is this the same game?"),
        sent=SentForm.of(request),
        pairs=[(shown[case.match.pk], case) for case in cases],
        count=len(pairs),
        back=back,
    )


def say_what_became_of(request: HttpRequest, submission: Submission) -> None:
    """Say so if the game was in already. A new result has its receipt."""
    words = {
        None: _("It was saved already."),
        Action.CONFIRM: _("It is stored once, and you have confirmed it."),
        Action.CHANGE: _("It is stored once, and now reads as you entered it."),
        Action.ACCEPT: _("It is stored once, and the dispute is settled."),
        Action.DISPUTE: _("It is disputed, and counts nowhere until this is settled."),
    }
    if submission.is_new:
        return
    said = words[submission.action]
    if submission.action == Action.CONFIRM and Match.objects.disputed().filter(
        pk=submission.result_id
    ):
        said = _("It is stored once, and is still disputed.")
    # Those two pages have the Undo button themselves.
    if submission.may_be_undone and request.path not in (reverse("me"), reverse("admin:record")):
        link = format_html('<a href="{}">{}</a>', reverse("admin:record"), _("See or undo it"))
        said = format_html("{} {}", said, link)
    messages.success(request, said)
