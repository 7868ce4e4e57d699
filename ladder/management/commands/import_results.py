import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from dataclasses import fields
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.club.events import EventKind
from ladder.importing.columns.roles import IGNORE, ROLES
from ladder.importing.formats.lines import SheetLine
from ladder.importing.options import Limits, Options, Question, Refusal, listed, quoted
from ladder.importing.plan import saving
from ladder.importing.plan.plan import ImportPlan
from ladder.importing.plan.source import Source
from ladder.importing.plan.summary import MOST_LISTED, Group, Sample, Summary
from ladder.importing.spellings.date_spellings import ORDERS
from ladder.importing.values.meanings import MEANINGS, Value
from ladder.management import importing
from ladder.operations import migrating
from ladder.storage import transactions

PROGRESS_EVERY = 20_000


def _meaning(text: str) -> tuple[str, str]:
    # The value may be an equals sign.
    value, _sign, answer = (part.strip() for part in text.rpartition("="))
    if not (value and answer):
        raise ArgumentTypeError(f"{text!r} needs something on both sides of an =")
    return value, answer


class Command(BaseCommand):
    help = "Import results from CSV, TSV, xlsx, xls, ods, PGN, TRF or JSON: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        importing.add_file_arguments(parser, ROLES)
        add("--event", default="", metavar="NAME", help="put the file's rows in this event")
        add("--event-kind", choices=EventKind.values, default="", help="of the rows' events")
        add("--date-order", choices=ORDERS, default="")
        add("--first-year", type=int, metavar="YEAR", help="for dates that have no year")
        add("--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="for undated rows")
        add(
            "--means",
            action="append",
            type=_meaning,
            default=[],
            metavar="VALUE=MEANING",
            help=f"what a value means: {', '.join(MEANINGS)}; for a name, player or nobody",
        )
        add(
            "--zero-zero",
            dest="means",
            action="append",
            type=lambda answer: _meaning(f"0-0={answer}"),
            metavar="draw|unplayed",
            help="short for --means 0-0=…",
        )
        add("--listed-twice", choices=("yes", "no"), default="", help="whether each game is")
        add("--same-sheet", choices=("yes", "no"), default="", help="whether it came in before")
        lines: dict[str, Any] = {"action": "append", "default": [], "metavar": "LINE|all"}
        add("--changed", help="an unclear row corrects a game that is in already", **lines)
        add("--known", help="the same, but the stored result is right", **lines)
        add("--new", help="a row is a new game, and no earlier one changed", **lines)
        add(
            "--right",
            action="append",
            default=[],
            metavar="DOUBT|all",
            help="the reading is right, in spite of a doubt",
        )
        add(
            "--start-ratings",
            action="store_true",
            help="start each player who has no starting rating from their first one in the file",
        )
        add("--delete-gone", action="store_true", help="delete results that have left the sheet")
        add("--add-repeats", action="store_true", help="also add rows that are already recorded")

    @no_translations
    def handle(self, *args: Any, file: Path, dry_run: bool, verbosity: int, **given: Any) -> None:
        self.verbosity = verbosity
        given |= {name: dict(given[name]) for name in ("same", "means")}
        options = Options(**{field.name: given[field.name] for field in fields(Options)})
        limits, source = Limits(), None
        try:
            source = Source(importing.contents(file, limits), options, limits, self._progress)
            with migrating.prepared(), transactions.write_transaction():
                plan = ImportPlan(source.read())
                self._describe(plan)
                plan.check()
                if not dry_run:
                    saving.save(plan, None, importing.source_name(file))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except Question as question:
            table = source.table if source else None
            raise CommandError(importing.asked(question, table, ROLES)) from None
        except Refusal as refusal:
            raise CommandError(refusal) from None
        verb = "Dry run, so nothing is saved. Would import" if dry_run else "Imported"
        self._say(f"{verb} {_totals(plan)}.")

    def _say(self, text: str) -> None:
        if self.verbosity:
            self.stdout.write(text)

    def _progress(self, lines: list[SheetLine]) -> Iterator[SheetLine]:
        for count, line in enumerate(lines, 1):
            if count % PROGRESS_EVERY == 0:
                self._say(f"Read {count:,} of {len(lines):,} rows…")
                self.stdout.flush()
            yield line

    def _list(self, group: Group) -> None:
        self._say("\n  ".join([group.title, *group.lines]))

    def _describe(self, plan: ImportPlan) -> None:
        table, summary = plan.arrival.table, Summary(plan)
        if not table.is_literal:
            used = ((at, role) for at, role in enumerate(table.roles) if role != IGNORE)
            self._say(
                "Columns: " + ", ".join(f"{role}={quoted(table.label(at))}" for at, role in used)
            )
        if table.ignored:
            self._say(f"Ignored columns: {listed([quoted(label) for label in table.ignored])}")
        if meanings := summary.meanings:
            self._list(Group("Values:", list(map(_in_words, meanings))))
        for note in summary.notes:
            self._say(note)
        if plan.new:
            self._list(
                Group(f"New results: {summary.span}", list(map(_side_by_side, summary.samples)))
            )
        if names := [quoted(name) for name in summary.new_players]:
            self._say(f"New players, {len(names)}: {listed(names, 20)}")
        for name, other in summary.misspellings.items():
            self._say(f"If {name} is {other}, use --same {shlex.quote(f'{name}={other}')}")
        if plan.repeats and not plan.options.add_repeats:
            self._say(f"Already recorded, so left out: {plan.repeats}. --add-repeats adds them.")
        for group in summary.groups:
            self._list(group)
        if gone := summary.gone:
            offer = "" if plan.options.delete_gone else " --delete-gone deletes them."
            self._list(gone._replace(title=gone.title + offer))
        for doubt in plan.open_doubts:
            cases = [*filter(None, doubt.cases.values())][:MOST_LISTED]
            self.stderr.write("\n  ".join([f"Doubt ({doubt.kind}). {doubt.message}", *cases]))
            for value in doubt.values[:1]:
                example = shlex.quote(f"{value.text}={[*value.choices][-1]}")
                self.stderr.write(f"  To read one otherwise, use for example --means {example}")
        for row in plan.unanswered:
            self.stderr.write(f"Unclear. {summary.before_and_after(row)}")
        for problem in plan.problems:
            self.stderr.write(str(problem))
        if plan.problems and plan.options.skip_bad_rows:
            self._say(f"Bad lines skipped: {len(plan.problems)}.")


def _side_by_side(sample: Sample) -> str:
    return f"{sample.line}: {quoted(sample.as_written)} → {sample.as_saved}"


def _in_words(value: Value) -> str:
    return f"{value.text}: {value.reading}, {value.rows}"


def _totals(plan: ImportPlan) -> str:
    text = f"{len(plan.new)} result{'s' * (len(plan.new) != 1)}"
    if plan.new:
        text += (
            f" ({', '.join(f'{count} in {game}' for game, count in plan.games.most_common(10))})"
        )
    counts = {
        "corrected": len(plan.changes.corrections),
        "moved": len(plan.moved),
        "put in an event or round": len(plan.entries),
        "deleted": len(plan.deleted),
    }
    others = " and ".join(f"{count} {verb}" for verb, count in counts.items() if count)
    return f"{text}, with {others}" if others else text
