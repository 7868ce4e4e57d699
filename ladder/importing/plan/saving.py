"""Saving a plan as one edit, which one undo takes back."""

from collections.abc import Mapping

from django.contrib.auth.models import User

from ladder.club.rungs import add_starting_rungs
from ladder.importing.plan import boxes
from ladder.importing.plan.plan import Decision, Plan, RowPlan
from ladder.models import Match, Player, involving, sources
from ladder.models.records import Result
from ladder.recording import disputes, editing, places, players, results, rungs
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import state_of


def save(plan: Plan, author: User | None, source: str) -> Edit:
    """Save the good rows, whatever else is wrong: call `plan.check()` first."""
    with editing.editing(author, Action.IMPORT, source=source[-200:]) as edit:
        sheet = plan.sheet.id or edit.pk
        added = {stand_in: new for stand_in, (old, new) in plan.players.items() if not old}
        editing.add_players(edit, list(added.values()))
        ids = {stand_in: player.pk for stand_in, player in added.items()}
        _revise_results(plan, edit, sheet, ids)
        new = {row.line: row.new for row in plan.rows_to(Decision.ADD) if row.new}
        seated = (row.reseated(ids) for row in new.values())
        editing.add_rows(edit, sheet, seated, map(plan.reading.cells.__getitem__, new))
        slips = _left_with_no_games(plan)
        editing.delete_players(edit, slips)
        for old, player in plan.players.values():
            if old and old.pk not in slips:
                players.follow_rename(player, old)
                editing.save_player(edit, player)
        _save_rungs(plan, edit, added)
        for event in plan.events:
            boxes.reseated(event, ids).save(edit)
        if edit.changes.exists():
            plan.sheet._replace(game=plan.game).save(edit)
    return edit


def _revise_results(plan: Plan, edit: Edit, sheet: int, new_ids: Mapping[int, int]) -> None:
    """Revise the stored results in one pass, since an undo takes back one change to each."""
    rows = {
        row.result_id: row
        for row in plan.rows
        if row.result_id and not row.is_declined
        if row.new != row.old or row.row or row.decision == Decision.CONFIRM
    }
    placing = places.Corrections()

    def revised(row: RowPlan, stored: Result | None) -> Result | None:
        if not row.new:
            return None
        new = row.new.reseated(new_ids)
        if not stored:
            new = places.placed(new)._replace(entered_at=edit.at, entered_by=sources.SHEET)
        elif row.decision == Decision.CORRECT and stored.entered_by != sources.SHEET:
            # Of a result that came by another door, it is an admin's correction like any other.
            new = placing.placed(stored, results.corrected(stored, new))
        else:
            new = placing.placed(stored, new.with_metadata_of(stored))
        if row.decision == Decision.CONFIRM:
            new = disputes.confirmed(new, [sources.SHEET])
        kept, cells = row.row and row.row.reseated(new_ids), plan.reading.cells.get(row.line, "")
        return new.in_sheet(new.sheet or sheet, kept, cells) if kept else new

    editing.revise_results(
        edit, rows, lambda batch: {one: revised(rows[one], batch[one]) for one in batch}
    )


def _save_rungs(plan: Plan, edit: Edit, added: Mapping[int, Player]) -> None:
    everyone = {**plan.names.by_id, **added}
    if plan.rungs and plan.table.is_members:
        in_order = sorted(plan.rungs, key=plan.rungs.__getitem__)
        rungs.place_all(edit, plan.game, [(plan.rungs[one], everyone[one]) for one in in_order])
    elif plan.rungs:
        add_starting_rungs(edit, {everyone[one].pk: rung for one, rung in plan.rungs.items()})


def _left_with_no_games(plan: Plan) -> list[int]:
    """Return those who were only ever a slip in a sheet, now that it has been mended."""
    replaced = {
        player
        for row in plan.rows_to(Decision.CORRECT, Decision.OLDER, Decision.WITHDRAW)
        for player in (row.old.players if row.old else ())
        if not (row.new and player in row.new.players)
    }
    with_results = Edit.objects.filter(action=Action.IMPORT, changes__kind=Kind.RESULT)
    added = Change.objects.of_players().additions().filter(edit__in=with_results)
    return [
        player.pk
        for player in Player.objects.filter(id__in=replaced)
        if not Match.with_byes.filter(involving(player.pk)).exists()
        and added.filter(row_id=player.pk, after=state_of(player)).exists()
    ]
