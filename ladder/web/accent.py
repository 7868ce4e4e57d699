"""The club's own colour. It is a style sheet, since the site's policy refuses inline style."""

import colorsys

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ladder.club import club_settings
from ladder.web.access import A_YEAR, passcode_exempt

# Each theme's `--shade`, which of its backgrounds is the hardest to stand out from.
LIGHT_SHADE = "#ece5d5"
DARK_SHADE = "#29251e"
# WCAG's level AA for small text.
LEAST_CONTRAST = 4.5
_STEPS = 100
_SHEET = """\
:root {{ --accent: {light}; }}
@media screen and (prefers-color-scheme: dark) {{ :root {{ --accent: {dark}; }} }}
"""


@passcode_exempt
@require_safe
def stylesheet(request: HttpRequest) -> HttpResponse:
    if not (colour := club_settings.current().accent_colour):
        raise Http404
    sheet = _SHEET.format(light=readable(colour, LIGHT_SHADE), dark=readable(colour, DARK_SHADE))
    # Pages put the colour in the address, so a new one shows at once.
    is_named = request.GET.get("colour") == colour
    caching = f"max-age={A_YEAR}" if is_named else "no-cache"
    return HttpResponse(sheet, "text/css", headers={"Cache-Control": caching})


def readable(colour: str, background: str) -> str:
    """Return the colour, made only as much darker or lighter as the background needs."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    limit = 0 if _luminance(background) > 0.5 else 1
    for step in range(_STEPS + 1):
        moved = lightness + (limit - lightness) * step / _STEPS
        channels = colorsys.hls_to_rgb(hue, moved, saturation)
        candidate = "#" + bytes(round(channel * 255) for channel in channels).hex()
        if contrast(candidate, background) >= LEAST_CONTRAST:
            break
    return candidate


def contrast(colour: str, other: str) -> float:
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour.removeprefix("#"))]


def _luminance(colour: str) -> float:
    """Return the relative luminance, as WCAG defines it."""
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
