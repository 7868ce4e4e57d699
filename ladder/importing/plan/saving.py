"""Saving a plan as one edit, which one undo takes back."""

from itertools import chain
from typing import Any

from django.contrib.auth.models import User

from ladder.importing.plan import similarity
from ladder.importing.plan.matching import Matches
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.sheet_notes import Sheet
from ladder.models import Player, sources
from ladder.models.records import Result
from ladder.recording import disputes, editing, places, results, same_game
from ladder.text.names import name_key
from ladder.trail.models import Action, Edit


def save(plan: Plan, author: User | None, source: str) -> Edit:
    """Save the good rows, whatever else is wrong: call `plan.check()` first."""
    with editing.editing(author, Action.IMPORT, source=source[-200:]) as edit:
        ids = _save_players(plan, edit)
        editing.delete_results(edit, plan.deleted)
        _save_corrections(plan, edit, ids)
        _save_confirmations(plan, edit)
        new = (result.reseated(ids) for result in plan.new.values())
        added = editing.add_results(edit, new, sources.SHEET)
        matches = plan.matches | plan.spoilt | dict(zip(plan.new, added, strict=True))
        edit.sheet = _sheet(plan, edit, matches).as_json()
        edit.save()
    return edit


def _save_corrections(plan: Plan, edit: Edit, new_ids: dict[int, int]) -> None:
    """Correct the results whose rows changed, and bring back those whose rows returned."""
    rows = {
        change.result_id: change.theirs.reseated(new_ids) for change in plan.changes.corrections
    }

    placing = places.Corrections()

    def corrected(result_id: int, present: Result | None) -> Result:
        if present:
            row = rows[result_id].with_paperwork_of(present)
            # Of a result that came by another door, it is an admin's correction like any other.
            if present.entered_by != sources.SHEET:
                row = results.corrected(present, row)
            return placing.placed(present, row)
        return places.placed(rows[result_id])._replace(entered_at=edit.at, entered_by=sources.SHEET)

    editing.revise_results(
        edit,
        rows,
        lambda batch: {result_id: corrected(result_id, batch[result_id]) for result_id in batch},
    )


def _save_confirmations(plan: Plan, edit: Edit) -> None:
    lines = plan.confirmations.keys() - plan.changes.lines
    rows = {plan.confirmations[line]: plan.with_game(line) for line in lines}

    def confirmed(row: Result, stored: Result) -> Result:
        # It may be the row's game as it was before its players were corrected.
        if row.lineup != stored.lineup or stored.entered_by == sources.SHEET:
            return stored
        return disputes.confirmed(
            same_game.filled_in(stored, row._replace(notes="")), [sources.SHEET]
        )

    editing.revise_results(
        edit,
        rows,
        lambda batch: {
            result_id: confirmed(rows[result_id], stored)
            for result_id, stored in batch.items()
            if stored
        },
    )


def _save_players(plan: Plan, edit: Edit) -> dict[int, int]:
    """Add the new players, and return their ids by those that stood in for them."""
    traits, known = plan.attempt.reading.traits, plan.attempt.file_players.players
    new = {
        one: Player(name=name, **traits.get(name_key(name), {}))
        for one, name in plan.new_players.items()
    }
    everyone = known | {name_key(player.name): player for player in new.values()}
    respelt = []
    # So that the next import of this sheet needn't be told again.
    for written, meant in plan.options.same.items():
        if (player := everyone.get(name_key(meant))) and name_key(written) not in everyone:
            player.answer_to([written])
            respelt += [player] if player.pk else []
    editing.add_players(edit, list(new.values()))
    for player in respelt:
        editing.save_player(edit, player)
    return {one: player.pk for one, player in new.items()}


def _taken_rows(plan: Plan, matches: Matches) -> dict[str, Any]:
    """Return the rows that would not be known next time by their results alone."""
    rows = {
        result_id: plan.history.taken[result_id]
        for result_id in matches.values()
        if result_id in plan.history.taken
    }
    for line, result_id in plan.confirmations.items():
        row, stored = plan.with_game(line), plan.history.as_imported(result_id)
        if row.lineup == stored.lineup and not (
            row.pairing == stored.pairing and similarity.agree(row, stored, dated=True)
        ):
            rows[result_id] = row._replace(notes="")
    return {str(result_id): row.as_json() for result_id, row in rows.items()}


def _sheet(plan: Plan, edit: Edit, matches: Matches) -> Sheet:
    gone = set(plan.gone).difference(plan.deleted)
    earlier = () if plan.options.add_repeats else plan.recognition.sheets
    # An import that had rows which are gone is remembered too, so that they stay listed.
    replaced = ([sheet.edit, *sheet.replaces] for sheet in earlier if gone.isdisjoint(sheet.ids))
    return Sheet(
        edit.pk,
        [matches[line] for line in sorted(matches)],
        dated=not plan.attempt.reading.undated.issuperset(plan.rows),
        answers=plan.attempt.answers,
        follows=sorted(plan.recognition.lineage),
        taken=_taken_rows(plan, matches),
        unread=sorted(plan.recognition.unread),
        replaces=sorted(set(chain.from_iterable(replaced))),
    )
