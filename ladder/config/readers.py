"""Turning a setting's text into its value. Each ValueError says what is wanted."""

import re
from collections.abc import Collection
from zoneinfo import ZoneInfo

from ladder.config import per_game, sports
from ratings.systems import SYSTEMS

# Each is named in itself.
LANGUAGES = [("en-gb", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
SHORTEST_API_TOKEN = 24
LONGEST_REACH = 1000


def switch(text: str) -> bool:
    if text.lower() not in ("false", "true", "0", "1"):
        raise ValueError("true or false")
    return text.lower() in ("true", "1")


def games(text: str) -> str:
    sports.games_in(text)
    return text


def _by_game(text: str, options: Collection[str], wanted: str) -> str:
    if not set(per_game.parse(text).values()) <= set(options):
        raise ValueError(f"{wanted}, for all games or after a game’s name and a colon")
    return text


def rating_system(text: str) -> str:
    return _by_game(text, SYSTEMS, " or ".join(SYSTEMS))


def challenge_reach(text: str) -> str:
    reaches = [str(reach) for reach in range(LONGEST_REACH + 1)]
    return _by_game(text, reaches, f"a whole number up to {LONGEST_REACH}")


def colour(text: str) -> str:
    """Return it as #rrggbb, or "" if there is none."""
    digits = text.lower().removeprefix("#")
    if not re.fullmatch("([0-9a-f]{3}){0,2}", digits):
        raise ValueError("a colour in hex digits")
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    return f"#{digits}" if digits else ""


def links(text: str) -> list[tuple[str, str]]:
    """Return each label with its address. A comma inside an address separates nothing."""
    scheme = "(?:https?://|mailto:)"
    # A label and "=" start a link even with no scheme, so that such a link is refused.
    parts = re.split(rf"[,;](?=[^,;]*?{scheme}|[^,;=&?/]+=)", text)
    found = [re.fullmatch(rf"\s*(\S.*?)[\s=:|]+({scheme}\S+)\s*", part) for part in parts if part]
    if not all(link and not re.search(scheme, link[1]) for link in found):
        raise ValueError("labels, each with = and an https:// or mailto: address")
    return [(link[1], link[2]) for link in found if link]


def sites(text: str) -> list[str]:
    """Return each as a browser names it in `Origin`. One with no scheme is taken for HTTPS."""
    origins = []
    for site in text.replace(",", " ").split():
        found = re.fullmatch(r"(?:(https?)://)?([a-z0-9.-]+)(:[0-9]{1,5})?/?", site.lower())
        if not found:
            raise ValueError("sites’ addresses, with no path or *")
        scheme, host, port = found[1] or "https", found[2], found[3] or ""
        is_usual_port = (scheme, port) in (("https", ":443"), ("http", ":80"))
        origins.append(f"{scheme}://{host}{'' if is_usual_port else port}")
    return origins


def api_token(text: str) -> str:
    if text and not re.fullmatch(f"[!-~]{{{SHORTEST_API_TOKEN},}}", text):
        raise ValueError(f"{SHORTEST_API_TOKEN} or more ASCII characters, with no space")
    return text


def language(text: str) -> str:
    """Return the first language that the text names. Linux sets LANGUAGE too, as in "de_DE:en"."""
    codes = {code.partition("-")[0]: code for code, _name in LANGUAGES}
    asked = [re.split("[-_.]", locale)[0] for locale in text.lower().split(":")]
    if known := [codes[name] for name in asked if name in codes]:
        return known[0]
    raise ValueError(" or ".join(codes))


def time_zone(text: str) -> str:
    try:
        return text and ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        raise ValueError("the name of a zone") from None
