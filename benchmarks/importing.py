"""The time and memory of `import_results`, into an empty club and then again."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median

from benchmarks.clubs import Club, empty_club, results_file, seconds, yardstick
from tests.postgresql import Cluster
from tests.site import MANAGE, environment

SIZES = (100_000, 500_000)


def timed_import(club: Club, file: Path) -> tuple[float, float]:
    """Return the import's seconds and megabytes, starting Python included."""
    start = time.perf_counter()
    command = [*MANAGE, "import_results", str(file), "--verbosity=0"]
    with subprocess.Popen(command, env=environment(**club.variables)) as process:
        _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError("The import failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def report(title: str, server_url: str) -> None:
    for rows in SIZES:
        with empty_club(server_url) as club:
            file = results_file(club.folder, rows, 100)
            runs = [timed_import(club, file), timed_import(club, file)]
            with club.connect() as connection:
                stick = median(seconds(yardstick, connection) for _ in range(5))
        cells = (f"{took:.1f} s, {took / stick:.0f} ×, {peak:.0f} MB" for took, peak in runs)
        print(f"| {title} | {rows:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    print("| database | rows | first import | the same file again |\n| --- | --- | --- | --- |")
    report("SQLite", "")
    with Cluster() as cluster:
        report("PostgreSQL", cluster.url)
