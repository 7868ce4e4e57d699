"""Eight writers enter 1,000 results beside readers, while the server is killed under them.

A writer sends a form again until it is acknowledged, as a person would. At the end each result
must be there exactly once. Exits non-zero if not.
"""

import random
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from threading import Event
from typing import Any

from benchmarks.clubs import seeded_club
from tests.postgresql import Cluster
from tests.site import Server, Visitor, free_port

WRITERS, READERS, RESULTS, KILLS = 8, 2, 1000, 10
PATIENCE = 120


@dataclass
class Night:
    boss: Any
    acknowledged: list[str] = field(default_factory=list)
    retried: list[str] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)
    over: Event = field(default_factory=Event)

    def write(self, number: int) -> None:
        label, deadline = f"result {number}", time.monotonic() + PATIENCE
        winner, loser = random.Random(number).sample(range(1, 21), 2)
        form = {"winner": winner, "loser": loser, "score": label, "submission": label}
        while time.monotonic() < deadline and not self.over.is_set():
            with suppress(OSError, HTTPException):
                reply = self.boss.post("/admin/record/", **form)
                # The same two may have played the game before.
                if asked := re.search(r'name="other_than"\s+value="(\d+)"', reply.text):
                    form["other_than"] = asked[1]
                    continue
                if "saved=" in reply.headers.get("Location", ""):
                    self.acknowledged.append(label)
                    return
            self.retried.append(label)
            time.sleep(0.2)
        self.over.set()

    def read(self) -> None:
        while not self.over.wait(0.05):
            with suppress(OSError, HTTPException):
                self.pages.append(Visitor(self.boss.port).get("/").status)

    def wait_for(self, count: int) -> None:
        while len(self.acknowledged) < count and not self.over.wait(0.005):
            pass


def survives(title: str, server_url: str, crash_database: Callable[[], None]) -> bool:
    with seeded_club(server_url, 200, 20) as club, ThreadPoolExecutor(WRITERS + READERS) as pool:
        variables = club.variables | {"PORT": free_port()}
        server = Server(**variables)
        night = Night(Visitor(server.port))
        try:
            night.boss.create_admin(server.wait_for(r"/setup/\w+/"))
            for _ in range(READERS):
                pool.submit(night.read)
            pool.map(night.write, range(RESULTS))
            for kill in range(1, KILLS + 1):
                night.wait_for(kill * RESULTS // (KILLS + 1))
                server.kill()
                server = Server(**variables)
                if kill == KILLS // 2:
                    night.wait_for(RESULTS // 2)
                    crash_database()
            night.wait_for(RESULTS)
        finally:
            night.over.set()
            server.kill()
        with club.connect() as connection:
            rows = connection.execute("SELECT score FROM ladder_match WHERE score <> ''").fetchall()
    stored = Counter(score for (score,) in rows)
    lost, doubled = len(set(night.acknowledged) - set(stored)), stored.total() - len(stored)
    print(
        f"{title}: {len(night.acknowledged)} acknowledged, {len(set(night.retried))} of them after "
        f"a retry; {lost} lost, {doubled} doubled; readers got {dict(Counter(night.pages))}."
    )
    return (len(night.acknowledged), lost, doubled) == (RESULTS, 0, 0)


if __name__ == "__main__":
    with Cluster() as cluster:
        verdicts = [
            survives("SQLite", "", lambda: None),
            survives("PostgreSQL", cluster.url, cluster.crash_and_restart),
        ]
    sys.exit(not all(verdicts))
