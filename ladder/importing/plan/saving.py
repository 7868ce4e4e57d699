"""Saving a plan as one edit, which one undo takes back."""

from collections.abc import Container, Iterable

from django.contrib.auth.models import User

from ladder.club import rungs
from ladder.importing.plan import checking
from ladder.importing.plan.known_sheets import Sheet
from ladder.importing.plan.plan import ImportPlan
from ladder.models import Match, Player, involving, sources
from ladder.models.player import players_by_key
from ladder.models.records import Result
from ladder.recording import disputes, editing, places, results, same_game
from ladder.text.names import name_key
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import state_of


def save(plan: ImportPlan, author: User | None, source: str) -> Edit:
    """Save the good rows, whatever else is wrong: call `plan.check()` first."""
    with editing.editing(author, Action.IMPORT, source=source[-200:]) as edit:
        sheet = _sheet(plan, edit)
        new_players = _new_players(plan)
        editing.add_players(edit, list(new_players.values()))
        _give_starting_rungs(plan, edit, new_players.values())
        ids = {stand_in: player.pk for stand_in, player in new_players.items()}
        editing.delete_results(edit, plan.deleted)
        _save_changes(plan, edit, sheet.id, ids)
        new = (result.reseated(ids) for result in plan.new.values())
        editing.add_results(edit, (row.in_sheet(sheet.id, row) for row in new), sources.SHEET)
        editing.delete_players(edit, _left_with_no_games(plan))
        _update_players(plan, edit)
        for event in plan.with_new_kind:
            event.save(edit)
        if edit.changes.exists():
            sheet.save(edit)
    return edit


def _sheet(plan: ImportPlan, edit: Edit) -> Sheet:
    earlier = plan.recognition.sheets
    return Sheet(
        earlier[0].id if earlier and not plan.options.add_repeats else edit.pk,
        dated=not plan.arrival.reading.undated.issuperset(plan.rows),
        answers=plan.arrival.answers,
        imported_at=edit.at,
        accepted=sorted(checking.accepted(plan.arrival)),
    )


def _save_changes(plan: ImportPlan, edit: Edit, sheet: int, new_ids: dict[int, int]) -> None:
    """Revise the stored results in one pass, since an undo takes back one change to each."""
    corrections = {
        change.result_id: change.theirs.reseated(new_ids) for change in plan.changes.corrections
    }
    kept = {
        difference.line
        for difference in plan.unclear
        if plan.answer_for(difference.line) == "known"
    }
    lines = (plan.confirmations.keys() | kept) & plan.matches.keys() - plan.changes.lines
    rows = {plan.matches[line]: plan.with_game(line) for line in lines}
    moved, deleted, placing = set(plan.moved), set(plan.deleted), places.Corrections()
    own = set(plan.recognition.ids)

    def corrected(present: Result | None, row: Result) -> Result:
        if not present:
            return places.placed(row)._replace(entered_at=edit.at, entered_by=sources.SHEET)
        # Of a result that came by another door, it is an admin's correction like any other.
        if present.entered_by != sources.SHEET:
            return placing.placed(present, results.corrected(present, row))
        return placing.placed(present, row.with_metadata_of(present))

    def revised(result_id: int, result: Result | None) -> Result | None:
        if row := corrections.get(result_id):
            result = corrected(result, row)
        elif result and (row := rows.get(result_id)):
            result = _confirmed(result, row)
            # Another sheet keeps its own row, and a name that is nobody's can't be kept.
            if plan.history.sheet_of.get(result_id, sheet) != sheet or min(row.players) < 0:
                row = None
        if result and (entry := plan.entries.get(result_id)):
            result = entry.given_to(result)
            if row or result_id in own:
                row = entry.given_to(row or plan.history.as_imported(result_id))
        if result and result_id in moved:
            result = result._replace(game=plan.game)
            row = (row or plan.history.as_imported(result_id))._replace(game=plan.game)
        return result.in_sheet(result.sheet or sheet, row) if result and row else result

    editing.revise_results(
        edit,
        [
            result_id
            for result_id in dict.fromkeys([*corrections, *rows, *moved, *sorted(plan.entries)])
            if result_id not in deleted
        ],
        lambda batch: {result_id: revised(result_id, batch[result_id]) for result_id in batch},
    )


def _confirmed(stored: Result, row: Result) -> Result:
    # It may be the row's game as it was before its players were corrected.
    if row.lineup != stored.lineup or stored.entered_by == sources.SHEET:
        return stored
    # Whether it joins the row's event is for `ImportPlan.entries` to say.
    details = row._replace(notes="", event="", round=None)
    return disputes.confirmed(same_game.filled_in(stored, details), [sources.SHEET])


def _new_players(plan: ImportPlan) -> dict[int, Player]:
    """Return the new players by the ids that stood in for them."""
    traits, known = plan.arrival.reading.traits, plan.arrival.file_players.players
    players = {}
    for stand_in, name in plan.new_players.items():
        own = traits.get(name_key(name), {}).items()
        fields = {trait: value for trait, value in own if trait != "start_rung"}
        players[stand_in] = player = Player(name=name, **fields)
        player.answer_to(_spellings_of(name, plan, known))
        player.start_ratings = plan.start_ratings.get(stand_in, {})
    return players


def _give_starting_rungs(plan: ImportPlan, edit: Edit, new_players: Iterable[Player]) -> None:
    traits = plan.arrival.reading.traits
    given = {player.pk: traits.get(player.name_key, {}).get("start_rung") for player in new_players}
    if seeded := {player: rung for player, rung in given.items() if rung}:
        rungs.add_starting_rungs(edit, seeded)


def _spellings_of(name: str, plan: ImportPlan, in_use: Container[str]) -> list[str]:
    """Return the names that were read as this one, so that the next import needn't be told."""
    return [
        written
        for written, meant in plan.options.same.items()
        if name_key(meant) == name_key(name) and name_key(written) not in in_use
    ]


def _left_with_no_games(plan: ImportPlan) -> list[int]:
    """Return those who were only ever a slip in a sheet, now that it has been mended."""
    replaced = {
        player
        for _line, _result_id, ours, theirs in plan.changes.corrections
        for player in (ours.players if ours else ())
        if player not in theirs.players
    }
    added = Change.objects.of_players().additions().filter(edit__changes__kind=Kind.SHEET)
    return [
        player.pk
        for player in Player.objects.filter(id__in=replaced)
        if not Match.with_byes.filter(involving(player.pk)).exists()
        and added.filter(row_id=player.pk, after=state_of(player)).exists()
    ]


def _update_players(plan: ImportPlan, edit: Edit) -> None:
    """Give those who were here already their spellings, and the values that they lack."""
    fields = ("federation_id", "fide_id", "public_name")
    given = {field: plan.newly_given(field) for field in fields}
    updated = set(plan.start_ratings).union(*given.values())
    everyone = players_by_key() if plan.options.same or updated else {}
    for player in set(everyone.values()):
        spellings = _spellings_of(player.name, plan, everyone)
        if spellings or player.pk in updated:
            player.answer_to(spellings)
            player.start_ratings |= plan.start_ratings.get(player.pk, {})
            for field, values in given.items():
                setattr(player, field, values.get(player.pk, getattr(player, field)))
            editing.save_player(edit, player)
