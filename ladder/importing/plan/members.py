"""What a members' list would add to this club and change in it. It removes nobody."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from ladder.config import sports
from ladder.importing.plan.games import ClubGames
from ladder.importing.plan.known_sheets import Sheet
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.players import Drafts, PlayerPlan
from ladder.importing.refusals import BadRow, Refusal, quoted
from ladder.importing.values.meanings import OF_NAMES
from ladder.importing.values.members import listed_twice
from ladder.importing.values.reading import Problem
from ladder.loading.ladders import Ladder
from ladder.models import SEATS, Match
from ladder.text.names import name_key
from ladder.text.punctuation import labelled
from ladder.trail.states import state_of


def plan_members(plan: Plan, games: ClubGames, alike: Sequence[Sheet]) -> None:
    members, notes = _by_player(plan), plan.reading.notes
    if not (members or plan.problems):
        raise Refusal(_("The list has no names."))
    if any("rating" in values or "rung" in values for values in members.values()):
        plan.game = games.of_the_file("", ())
        games.ask(plan.game, alike)
    go = [game for game in games.games.played if games.games.sport(game) == sports.GO]
    played, played_go = _who_has_played([plan.game]), _who_has_played(go)
    drafts = Drafts(plan.names, (player for player in members if player < 0))
    for player_id, values in members.items():
        player = drafts[player_id]
        drafts.give_ids(player, values)
        player.surname = player.in_name(values["surname"]) or player.surname
        as_listed = copy(player)
        if "rating" in values:
            as_listed.set_start_rating(plan.game, values["rating"])
        as_listed.ogs_start_rating = values.get("rank", player.ogs_start_rating)
        # The games of those who have played are in the new figure already, and would count twice.
        if player_id not in played:
            player.start_ratings = as_listed.start_ratings
        if player_id not in played_go or player.ogs_start_rating is None:
            player.ogs_start_rating = as_listed.ogs_start_rating
        if player.pk and state_of(player) != state_of(as_listed):
            plan.kept_players.append(PlayerPlan(player, as_listed))
    offer = _("Replace them, and replay the past from the new ones")
    if plan.kept_players and plan.answers.allow("replace_ratings", offer):
        drafts.update({as_listed.pk: as_listed for _kept, as_listed in plan.kept_players})
    plan.players = drafts.plans()
    plan.rungs = {player: values["rung"] for player, values in members.items() if "rung" in values}
    if plan.rungs:
        notes.append(_("The rungs set the challenge ladder’s order from now."))
    if plan.rungs and not Ladder(plan.game, doubles=False).reach:
        notes.append(_("It shows once you turn it on, on the game’s page in Settings."))


def _by_player(plan: Plan) -> dict[int, dict[str, Any]]:
    members: dict[int, dict[str, Any]] = {}
    for name in plan.reading.names:
        values, player, cause = plan.reading.traits[name_key(name)], plan.names.id_of(name), ""
        # A member is left out only for as long as that is asked for.
        answer = plan.answers[f"name:{name}"] if player > 0 else plan.names.glossary.of_name(name)
        if answer == "nobody":
            plan.reading.notes.append(labelled(quoted(name), OF_NAMES[answer]))
        elif player < 0 and plan.names.is_erased(name):
            cause = _("%(name)s was anonymised. If this is someone else, add them under Players.")
            cause %= {"name": quoted(name)}
        elif (earlier := members.setdefault(player, values)) is not values:
            cause = listed_twice(name, earlier["line"].number)
        if cause:
            plan.reading.problems.append(Problem(values["line"], BadRow(cause)))
    return members


def _who_has_played(games: list[str]) -> set[int]:
    ranked = Match.objects.filter(game__in=games, ranked=True).order_by()
    return {player for seat in SEATS for player in ranked.values_list(seat, flat=True).distinct()}
