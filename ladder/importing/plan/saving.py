"""Saving a plan as one edit, which one undo takes back."""

from itertools import chain

from django.contrib.auth.models import User

from ladder.importing.plan.matching import Matches
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.sheet_notes import Sheet
from ladder.models import Player
from ladder.models.records import Result
from ladder.recording import editing
from ladder.text.names import name_key
from ladder.trail.models import Action, Edit


def save(plan: Plan, author: User | None, source: str) -> Edit:
    """Save the good rows, whatever else is wrong: call `plan.check()` first."""
    with editing.editing(author, Action.IMPORT, source=source[-200:]) as edit:
        ids = _save_players(plan, edit)
        wanted: dict[int, Result | None] = dict.fromkeys(plan.deleted)
        wanted |= {one.result_id: one.theirs.reseated(ids) for one in plan.changes.corrections}
        editing.revise_results(edit, wanted, lambda present: {one: wanted[one] for one in present})
        added = editing.import_results(edit, (one.reseated(ids) for one in plan.new.values()))
        matches = plan.matches | plan.spoilt | dict(zip(plan.new, added, strict=True))
        edit.sheet = _sheet(plan, edit, matches).as_json()
        edit.save()
    return edit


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
        replaces=sorted(set(chain.from_iterable(replaced))),
    )
