"""The time and memory of large edits and their undoing, through the real server."""

import time
from typing import Any

from benchmarks.clubs import Club, seeded_club
from benchmarks.pages import peak_megabytes
from tests.postgresql import Cluster
from tests.site import Server, Visitor

RESULTS = "/admin/ladder/match/"
ALL = {"select_across": 1, "_selected_action": 1}


def measured(club: Club, boss: Any, title: str, path: str, **form: object) -> None:
    """Send one form to a fresh server, so that the peak is its own."""
    with Server(PORT=boss.port, **club.variables) as server:
        server.wait_for()
        start = time.perf_counter()
        if boss.post(path, **form).status != 302:
            raise RuntimeError(f"{title} failed.")
        took, peak = time.perf_counter() - start, peak_megabytes(server.process.pid)
    print(f"| {title} | {took:.1f} s | {peak:.0f} MB |", flush=True)


def admin_of(club: Club) -> Any:
    with Server(**club.variables) as server:
        boss = Visitor(server.port)
        boss.create_admin(server.wait_for(r"/setup/\w+/"))
    return boss


def report(title: str, server_url: str) -> None:
    print(f"\n| {title} | time | server's peak memory |\n| --- | --- | --- |")
    with seeded_club(server_url, 100_000, 100) as club:
        boss = admin_of(club)
        measured(club, boss, "Change 100,000 results", RESULTS, action="mark_casual", **ALL)
        measured(club, boss, "Undo that", "/admin/undo/2/")
        measured(club, boss, "Delete them", RESULTS, action="delete_selected", post="yes", **ALL)
        measured(club, boss, "Undo that", "/admin/undo/4/")
    with seeded_club(server_url, 20_000, 5_000) as club:
        boss = admin_of(club)
        measured(club, boss, "Undo an import of 5,000 players", "/admin/undo/1/")
        measured(club, boss, "Redo it", "/admin/undo/2/")


if __name__ == "__main__":
    report("SQLite", "")
    with Cluster() as cluster:
        report("PostgreSQL", cluster.url)
