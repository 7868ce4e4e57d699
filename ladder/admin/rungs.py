"""The page that sets a challenge ladder's rungs: one player's at once, or all from a draft."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder.admin import rung_orders
from ladder.admin.common import author, in_one_snapshot, render_admin
from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import challenge_ladders, club_ladders
from ladder.models import Player
from ladder.recording import rungs
from ladder.recording.refusals import Refused
from ladder.web.idempotency import idempotent_post
from ratings.challenge import rung_among_all
from ratings.results import Entrant


@dataclass
class Page:
    data: LadderData
    # Those who have not retired, by their id as a form sends it.
    players: dict[str, Player]
    # Today's ladder with the retired, who hold rungs unseen.
    everyone: list[Entrant]
    # The ladder that the admin has seen, so that a change by someone else can be told.
    opened_with: str = ""
    # An order that is not saved yet.
    draft: list[int] | None = None

    @property
    def today(self) -> list[int]:
        return [player.id for player in self.everyone if not player.retired]

    @property
    def leaving(self) -> list[int]:
        if self.draft is None:
            return []
        return [player for player in self.today if player not in self.draft]

    def named(self, ids: list[int]) -> list[Player]:
        return [self.players[str(player)] for player in ids]


def _as_field(order: list[int]) -> str:
    """An order travels in one field, since Django limits their number."""
    return " ".join(map(str, order))


@permission_required("ladder.change_player", raise_exception=True)
@idempotent_post
@in_one_snapshot
def rungs_page(request: HttpRequest) -> HttpResponse:
    ladders = challenge_ladders(club_ladders())
    slug = request.GET.get("game")
    ladder = next((ladder for ladder in ladders if slug in (None, ladder.slug)), None)
    if not ladder:
        raise Http404
    page = _read(request, LadderData.up_to_date(ladder))
    if request.method == "POST":
        try:
            if saved := _act(request, page):
                messages.success(request, saved)
                return redirect(request.get_full_path())
        except Refused as refusal:
            messages.error(request, str(refusal))
    return render_admin(
        request,
        "admin/rungs.html",
        title=_("Set the rungs"),
        ladder=ladder,
        ladders=ladders,
        players=page.players.values(),
        is_draft=page.draft is not None,
        order=page.named(page.today if page.draft is None else page.draft),
        leaving=page.named(page.leaving),
        draft=_as_field(page.draft or []),
        opened_with=_as_field(page.today) if page.draft is None else page.opened_with,
        sent=request.POST,
    )


def _read(request: HttpRequest, data: LadderData) -> Page:
    players = {str(player.pk): player for player in Player.objects.active()}
    everyone = [row.player for row in data.challenge_ladder(with_retired=True).rows]
    page = Page(data, players, everyone, request.POST.get("opened_with", ""))
    if "draft" in request.POST:
        sent = dict.fromkeys(request.POST["draft"].split())
        page.draft = [int(player) for player in sent if player in players]
    return page


def _act(request: HttpRequest, page: Page) -> str:
    """Do what the button says. Return what was saved in words, or "" if nothing was."""
    if start := request.POST.get("start"):
        page.draft = _first_draft(page, start, request.POST.get("names", ""))
        page.opened_with = _as_field(page.today)
        return ""
    if page.draft is None:
        return _place_one(request, page)
    if "save" in request.POST:
        _refuse_if_changed(page)
        order, leaving = page.named(page.draft), page.named(page.leaving)
        if not rungs.set_order(author(request), page.data.ladder.game, order, leaving).pk:
            return _("That is the order already, so nothing was saved.")
        return _("The order is saved. It counts from now.")
    player, rung = _move_asked(request, page, page.draft)
    page.draft = [other for other in page.draft if other != player.pk]
    if rung:
        page.draft.insert(rung - 1, player.pk)
    return ""


def _first_draft(page: Page, start: str, names: str) -> list[int]:
    if start == "ratings":
        return rung_orders.by_rating(page.data, page.today)
    if start == "list":
        return rung_orders.as_pasted(names)
    return page.today


def _place_one(request: HttpRequest, page: Page) -> str:
    player, rung = _move_asked(request, page, page.today)
    _refuse_if_changed(page)
    stored_rung = rung_among_all(page.everyone, player.pk, rung) if rung else None
    rungs.place(author(request), page.data.ladder.game, player, stored_rung)
    if rung:
        return _("%(name)s is on rung %(rung)s.") % {"name": player, "rung": rung}
    return _("%(name)s is off the ladder.") % {"name": player}


def _move_asked(request: HttpRequest, page: Page, order: list[int]) -> tuple[Player, int | None]:
    """Return the chosen player and their new rung in this order. None takes them off."""
    player = page.players.get(request.POST.get("player", ""))
    if not player:
        raise Refused(_("Choose a player."))
    if "take_off" in request.POST:
        if player.pk not in order:
            raise Refused(_("%(name)s is not on the ladder.") % {"name": player})
        return player, None
    last = len({*order, player.pk})
    rung = request.POST.get("rung", "").strip()
    if rung not in map(str, range(1, last + 1)):
        raise Refused(_("Give a rung from 1 to %(last)s.") % {"last": last})
    return player, int(rung)


def _refuse_if_changed(page: Page) -> None:
    if page.opened_with != _as_field(page.today):
        page.opened_with = _as_field(page.today)
        raise Refused(
            _("The ladder has just changed, so nothing was saved. Check it, and then save again.")
        )
