"""The club's own colour."""

import re
from itertools import product

import pytest

from ladder.web.accent import DARK_SHADE, LIGHT_SHADE, contrast, readable
from tests.environment import fix
from tests.site import ROOT

THEME = (ROOT / "static/theme.css").read_text()


def light_and_dark(variable, sheet=THEME):
    return re.findall(f"--{variable}: (#[0-9a-f]{{6}})", sheet)


def assert_readable(colours):
    for background in ("paper", "card", "shade"):
        for pair in zip(colours, light_and_dark(background), strict=True):
            assert contrast(*pair) >= 4.5, pair


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@pytest.mark.parametrize("meaning", ["accent", "win", "warning", "error"])
def test_the_themes_own_colours_can_be_read(meaning):
    assert_readable(light_and_dark(meaning))


def test_any_colour_can_be_read_in_light_and_dark(client, settings):
    for channels in product(("00", "55", "aa", "ff"), repeat=3):
        fix(settings, ACCENT_COLOUR="#" + "".join(channels))
        assert_readable(light_and_dark("accent", client.get("/accent.css").text))


def test_a_colour_that_can_be_read_is_left_alone():
    assert readable("#1d6b4f", LIGHT_SHADE) == "#1d6b4f"
    assert readable("#ffdd00", DARK_SHADE) == "#ffdd00"


def test_the_sheet_is_linked_only_when_a_colour_is_set(client):
    assert "accent.css" not in client.get("/").text
    assert client.get("/accent.css").status_code == 404


def test_the_passcodes_page_and_the_admin_have_the_colour(client, settings):
    fix(settings, ACCENT_COLOUR="#1d6b4f", CLUB_PASSCODE="blue whale")
    address = "/accent.css?colour=%231d6b4f"
    for path in ("/passcode/", "/admin/login/"):
        assert address in client.get(path).text
    reply = client.get(address)
    assert (reply.status_code, reply["Content-Type"]) == (200, "text/css")
    assert "max-age" in reply["Cache-Control"]
