"""What a members' list would add to this club and change in it. It removes nobody."""

from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from ladder.config import sports
from ladder.importing.plan.games import ClubGames
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.players import Drafts, PlayerPlan
from ladder.importing.refusals import BadRow, Refusal, quoted
from ladder.importing.values.members import listed_twice
from ladder.importing.values.reading import Problem
from ladder.loading.ladders import Ladder
from ladder.models import SEATS, Match, Player
from ladder.text.names import name_key


def plan_members(plan: Plan, games: ClubGames) -> None:
    members = _by_player(plan)
    if not (members or plan.reading.problems):
        raise Refusal(_("The list has no names."))
    if any("rating" in values or "rung" in values for values in members.values()):
        plan.game = games.of_the_file("", ())
        games.ask(plan.answers, plan.game)
    go = [game for game in games.games.played if games.games.sport(game) == sports.GO]
    played, played_go = _who_has_played([plan.game]), _who_has_played(go)
    drafts = Drafts(plan.names, (player for player in members if player < 0))
    for player_id, values in members.items():
        player = drafts[player_id]
        drafts.give_ids(player, values)
        player.surname = player.in_name(values["surname"]) or player.surname
        # Their games are in the new figure already, and would count twice.
        is_kept = {
            "rating": player_id in played,
            "rank": player_id in played_go and player.ogs_start_rating is not None,
        }
        _give_starting_values(
            player, plan.game, {name: values[name] for name in values if not is_kept.get(name)}
        )
        _give_starting_values(replaced := copy(player), plan.game, values)
        if (replaced.start_ratings, replaced.ogs_start_rating) != (
            player.start_ratings,
            player.ogs_start_rating,
        ):
            plan.kept_players.append(PlayerPlan(player, replaced))
    if plan.kept_players and plan.answers.allow(
        "replace_ratings", _("Replace them, and replay the past from the new ones")
    ):
        drafts.update({replaced.pk: replaced for _old, replaced in plan.kept_players})
    plan.players = drafts.plans()
    plan.rungs = {player: values["rung"] for player, values in members.items() if "rung" in values}
    if plan.rungs:
        plan.reading.notes.append(_("The rungs set the challenge ladder’s order from now."))
        if not Ladder(plan.game, doubles=False).reach:
            plan.reading.notes.append(
                _("It shows once you turn it on, on the game’s page in Settings.")
            )


def _by_player(plan: Plan) -> dict[int, dict[str, Any]]:
    members: dict[int, dict[str, Any]] = {}
    for name in plan.reading.names:
        values, player = plan.reading.traits[name_key(name)], plan.names.id_of(name)
        if plan.names.glossary.of_name(name) == "nobody":
            continue
        if player < 0 and plan.names.is_erased(name):
            message = _("%(name)s was anonymised. If this is someone else, add them under Players.")
            plan.reading.problems.append(
                Problem(values["line"], BadRow(message % {"name": quoted(name)}))
            )
        elif (earlier := members.setdefault(player, values)) is not values:
            cause = BadRow(listed_twice(name, earlier["line"].number))
            plan.reading.problems.append(Problem(values["line"], cause))
    return members


def _who_has_played(games: list[str]) -> set[int]:
    ranked = Match.objects.filter(game__in=games, ranked=True).order_by()
    return {player for seat in SEATS for player in ranked.values_list(seat, flat=True).distinct()}


def _give_starting_values(player: Player, game: str, values: dict[str, Any]) -> None:
    if "rating" in values:
        player.set_start_rating(game, values["rating"])
    player.ogs_start_rating = values.get("rank", player.ogs_start_rating)
