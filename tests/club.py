"""A small fixed cast, and ways to play it and to read its boards."""

import io
import tempfile
from datetime import UTC, date, datetime
from html.parser import HTMLParser
from pathlib import Path

from django.core.management import call_command
from django.test import Client
from django.utils.html import strip_tags

from ladder import clock
from ladder.club import rungs
from ladder.models import Match, Player
from ladder.recording import players
from ladder.recording.editing import editing
from ladder.trail.models import Action, Edit
from tests.factories import MatchFactory, PlayerFactory

NOW = datetime(2026, 3, 20, 18, 0, tzinfo=UTC)

CAST = ("Ada", "Bo", "Cy", "Di")
LISTS = ("/", "/monthly/", "/most-wins/", "/win-rate/")
PAGES = (
    *LISTS,
    *("/most-wins/?mode=casual", "/champions/", "/head-to-head/", "/compare/", "/history/"),
    *("/forecasts/", "/rules/", "/tv/"),
)


def player(name):
    return Player.objects.filter(name=name).first() or PlayerFactory(name=name)


def edit_player(name, /, **fields):
    edited = player(name)
    for field, value in fields.items():
        setattr(edited, field, value)
    players.save(None, edited)
    return edited


def open_ladders_with(**starting_rungs):
    with editing(None, Action.IMPORT) as edit:
        given = {player(name).pk: rung for name, rung in starting_rungs.items()}
        rungs.add_starting_rungs(edit, given)


def play(a, b, result=1, on="2026-03-18", **fields):
    """Sides are "Ada" or "Ada & Bo"; `on` is one of the club's days, or an instant."""
    seats = {}
    for side, names in (("a", a), ("b", b)):
        seats |= zip(
            (f"player_{side}", f"partner_{side}"), map(player, names.split(" & ")), strict=False
        )
    when = clock.at(date.fromisoformat(on)) if isinstance(on, str) else on
    return MatchFactory(played_at=when, result=float(result), **seats, **fields)


def bye(name, points=1, on="2026-03-18", **fields):
    return MatchFactory(
        day=date.fromisoformat(on), player_a=player(name), player_b=None, result=points, **fields
    )


def forget_everything():
    """Leave no player, result or trail, as in another club's new database."""
    Edit.objects.update(undoes=None)
    for rows in (Edit.objects, Match.with_byes, Player.objects):
        rows.all().delete()


def round_robin(names=CAST, **fields):
    """Everyone beats everyone after them."""
    return [play(a, b, **fields) for at, a in enumerate(names) for b in names[at + 1 :]]


def board(path="/", **query):
    separator = "&" if "?" in path else "?"
    pairs = "".join(f"&{name}={value}" for name, value in query.items())
    response = Client().get(f"{path}{separator}format=json{pairs}")
    assert response.status_code == 200, response.content
    return response.json()


def by_name(field="rating", path="/", **query):
    data = board(path, **query)
    return {row["player"]: row[field] for row in data["rows"] + data["unranked"]}


def everything():
    """Every list, and every past change, with no ids."""
    boards = {path: board(path) for path in (*LISTS, "/?system=glicko2", "/?system=ogs")}
    return boards | {"history": [row | {"id": None} for row in board("/history/")["rows"]]}


def words(response):
    if isinstance(response, str):
        response = Client().get(response)
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=output)
    return output.getvalue()


def import_text(text, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.csv")
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return command("import_results", path, *options)


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea, self.disabled = {}, None, None, False

    def handle_endtag(self, tag):
        self.disabled &= tag != "fieldset"

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        # A browser sends nothing from a disabled fieldset.
        self.disabled = "disabled" in given if tag == "fieldset" else self.disabled
        name = None if self.disabled else given.get("name")
        unticked = given.get("type") in ("checkbox", "radio") and "checked" not in given
        if tag == "input" and name and not unticked and given.get("type") not in ("submit", "file"):
            blank = "on" if given.get("type") == "checkbox" else ""
            self.values.setdefault(name, []).append(given.get("value") or blank)
        elif tag == "select":
            self.select = name
        elif tag == "option" and "selected" in given and "value" in given:
            self.values.setdefault(self.select, []).append(given["value"])
        self.textarea = name if tag == "textarea" else None

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea], self.textarea = [data.removeprefix("\n")], None


def filled(response):
    """What a browser would send from the page's forms, left as they are."""
    form = _Form()
    form.feed(response.text)
    return form.values


class _Buttons(HTMLParser):
    """Collects each button with its words, and where its form is in the page."""

    def __init__(self):
        super().__init__()
        self.buttons, self.form, self.open = [], None, None

    def handle_starttag(self, tag, attributes):
        if tag == "form":
            self.form = {"action": dict(attributes).get("action"), "html": ""}
        elif tag == "button" and self.form:
            self.open = dict(attributes) | {"words": "", "form": self.form}
            self.buttons.append(self.open)
        elif tag == "input" and self.form:
            self.form["html"] += self.get_starttag_text()

    def handle_endtag(self, tag):
        if tag == "button":
            self.open = None

    def handle_data(self, data):
        if self.open:
            self.open["words"] = " ".join(f"{self.open['words']} {data}".split())


def buttons(response, label=""):
    """The page's buttons whose words start with `label`."""
    page = _Buttons()
    page.feed(response.text)
    return [button for button in page.buttons if button["words"].startswith(label)]


def press(client, response, button, follow=True):
    """Send a form of hidden fields by one of its buttons: that, or the first with these words."""
    if isinstance(button, str):
        button = buttons(response, button)[0]
    form = _Form()
    form.feed(button["form"]["html"])
    own = {button["name"]: button.get("value", "")} if "name" in button else {}
    address = button.get("formaction") or button["form"]["action"]
    return client.post(
        address or response.wsgi_request.get_full_path(), form.values | own, follow=follow
    )


def with_a_game(form):
    """A club's first form asks what it plays. Most tests don't care."""
    is_asked = "new_game" in form and not any(form.get("game", ()))
    return form | {"new_game": "General"} if is_asked and not Match.objects.exists() else form
