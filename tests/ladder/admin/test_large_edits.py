"""Work that must grow no faster than the edit does."""

import tracemalloc

from ladder.models import Match, Player, records
from ladder.recording.undoing import edits, players
from tests.club import import_text
from tests.ladder.admin.using import act, undo


def test_redoing_an_import_reads_the_players_addresses_once(boss, monkeypatch):
    import_text("date,winner,loser\n" + "".join(f"2025-01-01,A{n},B{n}\n" for n in range(30)))
    undo(boss)
    reads = []
    read = players.slug_owners
    for module in ("ladder.models.player", "ladder.recording.undoing.players"):
        monkeypatch.setattr(f"{module}.slug_owners", lambda: reads.append(1) or read())
    undo(boss)
    assert (Player.objects.count(), len(reads)) == (60, 1)


def test_undoing_a_bulk_change_holds_only_a_batch_of_it_in_memory(boss, monkeypatch):
    monkeypatch.setattr(records, "BATCH_SIZE", 100)
    import_text("date,winner,loser\n" + "2025-01-01,Ada,Bo\n" * 3000)
    act(boss, "mark_casual", Match.objects.all()[:1], select_across=1, index=0)
    assert not Match.objects.filter(ranked=True).exists()
    tracemalloc.start()
    edits.undo(None, edits.Edit.objects.latest("id"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert Match.objects.filter(ranked=True).count() == 3000
    assert peak < 3_000_000
