"""The admin's page with the snippet that frames a board, and its preview."""

from urllib.parse import urlencode

from django import forms
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.admin.common import render_admin
from ladder.boards import navigation
from ladder.boards.embed import MOST_ROWS, USUAL_ROWS
from ladder.club import club_settings
from ladder.club.event_list import Events
from ladder.loading.ladders import EMPTY_LADDER, club_ladders
from ladder.web.access import CORRECT
from ladder.web.sharing import SharedLink

# In pixels, as embed.css has it. The heading and the link at the foot take a line each.
_LINE_HEIGHT = 36


class EmbedForm(forms.Form):
    board = forms.ChoiceField(label=_("Board"))
    rows = forms.IntegerField(label=_("Rows"), min_value=1, max_value=MOST_ROWS)

    def __init__(self, asked: QueryDict) -> None:
        boards = _boards()
        super().__init__({"board": next(iter(boards)), "rows": USUAL_ROWS} | asked.dict())
        self.fields["board"].choices = boards  # type: ignore[attr-defined]


def _boards() -> dict[str, str]:
    """Return each board's label, by the query that names it."""
    found: dict[str, str] = {}
    events, ladders = Events(), club_ladders()
    for ladder in ladders or [EMPTY_LADDER]:
        labels = {name: str(label) for name, label in navigation.BOARDS.items()}
        if not club_settings.current().rules.seasons:
            del labels["season"]
        if ladder.reach:
            labels["challenge"] = gettext("Challenge ladder")
        # The game is named even while it is the only one, so that the frame stays on it.
        named = ladder.parameters if ladders else {}
        boards = [(urlencode(named | {"board": name}), labels[name]) for name in labels]
        own_events = (event for event in events.all if event.ladder_key == ladder.key)
        boards += [(urlencode({"event": events.lasting_slug(one)}), one.name) for one in own_events]
        prefix = f"{ladder} · " if len(ladders) > 1 else ""
        found |= {query: prefix + label for query, label in boards}
    return found


@permission_required(CORRECT, raise_exception=True)
def embed_page(request: HttpRequest) -> HttpResponse:
    form, frame = EmbedForm(request.GET), {}
    if form.is_valid():
        rows = form.cleaned_data["rows"]
        path = f"{reverse('embed')}?{form.cleaned_data['board']}&rows={rows}"
        link, height = SharedLink.to(request, path), (rows + 2) * _LINE_HEIGHT + 4
        snippet = format_html(
            '<iframe src="{}" title="{}" width="100%" height="{}" '
            'style="border: 0; color-scheme: light"></iframe>',
            link.address,
            club_settings.current().name,
            height,
        )
        frame = {"path": path, "link": link, "height": height, "snippet": snippet}
    return render_admin(
        request,
        "boards/admin_embed.html",
        title=gettext("Put a table on your website"),
        form=form,
        has_passcode=bool(club_settings.current().passcode),
        sites=club_settings.current().embed_sites,
        **frame,
    )
