"""What a column can mean. The first words are those of the results file."""

from collections.abc import Sequence
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from ladder.importing.spellings.results_file import PUBLIC_NAMES
from ladder.models import Match
from ladder.models.field_groups import DETAILS

IGNORE = "ignore"
ROLES: dict[str, Any] = {
    IGNORE: _("(ignore)"),
    "played_at": _("Date"),
    "spare_date": _("Date, where that is blank"),
    "month": _("Month"),
    "year": _("Year"),
    "time": _("Time of day"),
    "player_a": _("Player A"),
    "partner_a": _("A’s partner"),
    "player_b": _("Player B"),
    "partner_b": _("B’s partner"),
    "winner": _("Winner"),
    "winner_partner": _("Winner’s partner"),
    "loser": _("Loser"),
    "loser_partner": _("Loser’s partner"),
    "surname": _("Surname, after its name"),
    "result": _("Result: 1, ½, 0, 1-0, W, L"),
    "result_b": _("B’s result"),
    "ending": _("How it ended: walkover, timeout"),
    "score": _("Score: 11-7 9-11"),
    "tiebreak": _("Tiebreak, if sets are level"),
    "score_a": _("A’s points"),
    "score_b": _("B’s points"),
    "winner_score": _("Winner’s points"),
    "loser_score": _("Loser’s points"),
    "draw": _("Draw: yes or no"),
    "colour": _("A’s colour"),
    "game": _("Game"),
    "event": _("Event"),
    "event_kind": _("Kind of event"),
    "round": _("Round, in an event"),
    "box": _("Box, in a league"),
    "ranked": _("Ranked: yes or no"),
    "casual": _("Casual: yes or no"),
    "walkover": _("Walkover: yes or no"),
    **{
        field.name: capfirst(field.verbose_name)
        for field in Match._meta.fields
        if field.name in DETAILS
    },
    "white": _("Side with White: a or b"),
    "timeout": _("Timeout: yes or no"),
    "notes": _("Notes"),
    "start_rating_a": _("A’s starting rating"),
    "start_rating_b": _("B’s starting rating"),
    "federation_id_a": _("A’s federation id"),
    "federation_id_b": _("B’s federation id"),
    "fide_id_a": _("A’s FIDE id"),
    "fide_id_b": _("B’s FIDE id"),
}
# No menu offers these, which only an export has. Each goes by its header.
EXPORTED = (
    *("disputed", "utc_offset", "order_in_day", "retired", "start_rung_a", "start_rung_b"),
    *("start_rating_partner_a", "start_rating_partner_b", "ogs_start_rating_a"),
    *("ogs_start_rating_b", *PUBLIC_NAMES.values()),
)
ROLES |= {role: role for role in EXPORTED}
MEMBER_ROLES: dict[str, Any] = {
    IGNORE: _("(ignore)"),
    "name": _("Name"),
    "given": _("Given name"),
    "surname": _("Surname"),
    "rating": _("Starting rating"),
    "rank": _("Go rank"),
    "rung": _("Rung"),
    "id": _("Federation id"),
    "fide_id": _("FIDE id"),
}
POINTS = (("score_a", "score_b"), ("winner_score", "loser_score"))
PLAYERS = ("player_a", "player_b", "winner", "loser")
OUTCOMES = ("result", "score", *POINTS[0])
USUAL = ("played_at", *PLAYERS, *OUTCOMES)
# One column for each set.
REPEATABLE = {IGNORE, "surname", "score", *POINTS[0], *POINTS[1]}


def shortfall(roles: Sequence[str]) -> str:
    """Return why these roles can't be read as results, or "" if they can."""
    given = set(roles)
    if roles and roles[0] == "surname":
        return str(_("A column of surnames must come after its column of names."))
    if reason := _repeated(roles, given - REPEATABLE, ROLES):
        return reason
    if any(roles.count(one) != roles.count(other) for one, other in POINTS):
        return str(_("Columns of points must come in pairs, one for each side."))
    if given & {"player_a", "player_b", "partner_a", "partner_b", "score_a"}:
        if not given >= {"player_a", "player_b"}:
            return str(_("It is not clear which two columns hold the players."))
        if not given & {"result", "score", "score_a", "winner", "loser"}:
            return str(_("It is not clear which column says who won."))
    elif not given >= {"winner", "loser"}:
        return str(_("It is not clear which columns hold the players."))
    return ""


def members_shortfall(roles: Sequence[str]) -> str:
    if {"name", "given", "surname"}.isdisjoint(roles):
        return str(_("It is not clear which column holds the names."))
    return _repeated(roles, {*roles} - {IGNORE}, MEMBER_ROLES)


def _repeated(roles: Sequence[str], single: set[str], labels: dict[str, Any]) -> str:
    for role in sorted(single):
        if roles.count(role) > 1:
            message = _("More than one column could be “%(role)s”. Choose one.")
            return message % {"role": labels[role]}
    return ""
