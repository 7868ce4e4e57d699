from argparse import ArgumentParser
from datetime import date
from functools import partial

from ladder.club.events import EventKind
from ladder.importing.columns.roles import ROLES
from ladder.importing.spellings.date_spellings import ORDERS
from ladder.importing.summary import Summary
from ladder.management.importing import ImportCommand

_ABOUT_LINES = {
    "changed": "an unclear row corrects a game that is in already",
    "known": "the same, but the stored result is right",
    "new": "a row is a new game, and no earlier one changed",
}


def _about_line(answer: str, line: str) -> dict[str, str]:
    return {"line" if line == "all" else f"line:{line}": answer}


class Command(ImportCommand):
    help = "Import results from CSV, TSV, xlsx, xls, ods, PGN, TRF or JSON: all of them, or none."
    kind, roles = "results", ROLES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add("--event", "NAME", "put the file's rows in this event")
        self.add(
            "--event-kind", "KIND", "of the rows' events: %(choices)s", choices=EventKind.values
        )
        self.add("--date-order", "ORDER", "one of %(choices)s", choices=ORDERS)
        self.add("--first-year", "YEAR", "for dates that have no year", type=int)
        self.add("--date", "YYYY-MM-DD", "for undated rows", type=date.fromisoformat)
        self.add(
            "--listed-twice", "ANSWER", "whether each game is: yes or no", choices=("yes", "no")
        )
        self.add(
            "--same-sheet", "ANSWER", "whether it came in before: yes or no", choices=("yes", "no")
        )
        self.add_many(
            "--zero-zero",
            "draw|unplayed",
            "short for --means 0-0=…",
            lambda answer: {"means:0-0": answer},
        )
        for answer, about in _ABOUT_LINES.items():
            self.add_many(f"--{answer}", "LINE|all", about, partial(_about_line, answer))
        self.add_flag(
            "--start-ratings",
            "start each player who has no starting rating from their first one in the file",
        )
        self.add_flag("--delete-gone", "delete results that have left the sheet")
        self.add_flag("--change-back", "take rows that are as in an older copy of the sheet")
        self.add_flag("--add-repeats", "also add rows that are already recorded")

    def totals(self, summary: Summary, *, dry_run: bool) -> str:
        count = len(summary.added)
        text = f"{'Would import' if dry_run else 'Imported'} {count} result{'s' * (count != 1)}"
        if games := summary.games.most_common(10):
            text += f" ({', '.join(f'{count} in {game}' for game, count in games)})"
        counts = {
            "corrected": len(summary.corrected),
            "moved": summary.count_changed("game"),
            "put in an event or round": summary.count_changed("event", "round"),
            "deleted": len(summary.deleted),
        }
        others = " and ".join(f"{count} {verb}" for verb, count in counts.items() if count)
        return f"{text}, with {others}." if others else f"{text}."
