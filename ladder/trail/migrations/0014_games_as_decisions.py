"""Give each renamed or merged game a decision, which lists its old names."""

from typing import Any

from django.db import migrations

from ladder.trail.migrations._deciding import Decisions


def decide_games(apps: Any, schema_editor: Any) -> None:
    games = Decisions(apps, "game")
    chains = games.chains()
    edits = games.edits.filter(renamed__isnull=False).order_by("id").in_bulk()
    renames = []
    for edit in edits.values():
        first, *undos = chains[edit.id]
        (old, new), is_merge = edit.renamed, edits[first].action != "rename"
        if len(undos) % 2 and is_merge:
            _unmerge(games, edit)
            continue
        if len(undos) % 2:
            old, new = new, old
        _rename(games, edit.id, old, new, is_merge)
        renames += [] if is_merge else [(old, new)]
    played = apps.get_model("ladder", "Match").with_byes.values_list("game", flat=True)
    for name in sorted(set(played)):
        _keep_its_settings(games, name, renames)
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


def _game(name: str, former: Any = (), merged: Any = ()) -> dict[str, Any]:
    former, merged = (
        [old for old in dict.fromkeys(names) if old != name] for names in (former, merged)
    )
    return {"name": name, "former_names": former, "merged_names": merged}


def _rename(games: Decisions, edit_id: int, old: str, new: str, is_merge: bool) -> None:
    numbers = {game["name"]: number for number, game in games.held.items() if game}
    kept_name, other_name = (new, old) if is_merge else (old, new)
    kept, other = (
        games.held[numbers[name]] if name in numbers else _game(name)
        for name in (kept_name, other_name)
    )
    if is_merge or other_name in numbers:
        games.decide(edit_id, numbers.get(other_name) or games.next_number(), None, other)
    merged = [*kept["merged_names"], other_name, *other["former_names"], *other["merged_names"]]
    after = _game(new, [kept_name, *kept["former_names"]], merged)
    games.decide(edit_id, numbers.get(kept_name) or games.next_number(), after, kept)


def _keep_its_settings(games: Decisions, name: str, renames: list[tuple[str, str]]) -> None:
    """A game that took a name which another had left was known by that one's older names too."""
    names = [name]
    for old, new in reversed(renames):
        if new == names[-1]:
            names.append(old)
    numbers = {game["name"]: number for number, game in games.held.items() if game}
    game = games.held[numbers[name]] if name in numbers else _game(name)
    wanted = _game(name, names, game["merged_names"])
    if wanted["former_names"] != game["former_names"]:
        games.settle(numbers.get(name) or games.next_number(), wanted)


def _unmerge(games: Decisions, undo: Any) -> None:
    for change in games.changes.filter(edit=undo.undoes_id, kind="game").order_by("-id"):
        earlier, now = change.before, games.held[change.row_id]
        if change.after and now:
            added = {*change.after["merged_names"]} - {*change.before["merged_names"]}
            earlier = now | {
                "merged_names": [old for old in now["merged_names"] if old not in added]
            }
        games.decide(undo.id, change.row_id, earlier)


class Migration(migrations.Migration):
    dependencies = [("trail", "0013_decisions")]

    operations = [migrations.RunPython(decide_games)]
