"""The page that edits where everyone starts in one game."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.admin import bayes_offer
from ladder.admin.common import author, render_admin
from ladder.admin.forms import KnownRatingField, TypedNumberField
from ladder.club.games import Games
from ladder.config import sports
from ladder.models import Player
from ladder.recording import players
from ladder.web.idempotency import idempotent_post
from ladder.web.sections import Link

# Each sends up to six fields, and Django takes a thousand.
PAGE_SIZE = 150


class RatingField(TypedNumberField):
    def prepare_value(self, value: Any) -> Any:
        return f"{value:g}" if isinstance(value, float) else value


class PlayerValuesForm(forms.Form):
    """It changes only what was changed on the page, so two admins don't undo each other."""

    rating = RatingField(label=_("Starting rating"), required=False, min_value=100, max_value=4000)
    rank = KnownRatingField(label=_("Go rank"), required=False, min_value=-3000, max_value=4000)
    federation_id = forms.CharField(label=_("Federation id"), required=False, max_length=20)

    def __init__(self, data: QueryDict | None, player: Player, game: str, *, has_go: bool) -> None:
        initial = {
            "rating": player.start_rating_in(game),
            "rank": player.ogs_start_rating,
            "federation_id": player.federation_id,
        }
        super().__init__(data, initial=initial, prefix=str(player.pk))
        self.player, self.game = player, game
        if not has_go:
            del self.fields["rank"]
        for field in self.fields.values():
            field.show_hidden_initial = True
            field.widget.attrs["aria-label"] = f"{player.name}: {field.label}"
        self.fields["rating"].widget.attrs["inputmode"] = "decimal"
        if not game:
            del self.fields["rating"]

    def changed_player(self) -> Player:
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        if "rating" in changes:
            self.player.set_start_rating(self.game, changes["rating"])
        self.player.ogs_start_rating = changes.get("rank", self.player.ogs_start_rating)
        self.player.federation_id = changes.get("federation_id", self.player.federation_id)
        return self.player


@permission_required("ladder.change_player", raise_exception=True)
@idempotent_post
def starting_values(request: HttpRequest) -> HttpResponse:
    games = Games()
    # Before the club has a game, only ranks and ids can be given.
    game = games.meant_by(request.GET.get("game") or games.home) if games.names else ""
    if game and game not in games.names:
        raise Http404
    page = Paginator(Player.objects.active(), PAGE_SIZE).get_page(request.GET.get("page"))
    listed, sent = list(page), request.POST if request.method == "POST" else None
    if sent:
        # The pages may have shifted since this one was drawn.
        listed = [player for player in Player.objects.all() if f"{player.pk}-federation_id" in sent]
    # A rank is the player's own, so it is offered whichever game the page is on.
    has_go = not game or sports.GO in map(games.sport, games.names)
    rows = [PlayerValuesForm(sent, player, game, has_go=has_go) for player in listed]
    offered = bayes_offer.games_to_offer(request)
    if sent and all(row.is_valid() for row in rows):
        players.save_all(
            author(request), [row.changed_player() for row in rows if row.has_changed()]
        )
        bayes_offer.take_if_ticked(request, offered)
        messages.success(request, gettext("Saved. Every rating is replayed from these."))
        return redirect(request.get_full_path())
    return render_admin(
        request,
        "admin/starting_values.html",
        title=_("Starting values"),
        game=game,
        games=[Link(name, f"?{urlencode({'game': name})}", name == game) for name in games.names],
        rows=rows,
        offers_bayes=bool(offered),
        page=page,
    )
