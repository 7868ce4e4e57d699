import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from dataclasses import fields
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.importing.columns.roles import IGNORE, ROLES
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.options import Limits, Options, Question, Refusal, listed, quoted
from ladder.importing.plan import saving
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.source import Source
from ladder.importing.plan.summary import MOST_LISTED, Group, Sample, Summary
from ladder.importing.spellings.date_spellings import ORDERS
from ladder.importing.values.meanings import MEANINGS, UnknownValues, Value
from ladder.operations import migrating
from ladder.storage import transactions

PROGRESS_EVERY = 20_000
_ANSWERS = {
    "sheet": "--sheet NAME",
    "encoding": "--encoding NAME, such as windows-1250",
    "means": "--means VALUE=MEANING for each",
    "listed_twice": "--listed-twice",
    "same_sheet": "--same-sheet, with yes to update and no for a new one",
    "changed": "--changed LINE or --new LINE for each, or --known LINE "
    "to keep the stored result. LINE may be all",
    "right": "--right DOUBT for each, if it is right",
    "header_line": "--header-line N",
    "columns": "--column ROLE=HEADER, once for each column",
    "game": "--game NAME",
    "date_order": "--date-order ORDER",
    "first_year": "--first-year YEAR",
    "date": "--date YYYY-MM-DD",
    "skip_bad_rows": "--skip-bad-rows to import the rest, or fix them",
}


def _equation(text: str) -> tuple[str, str]:
    left, _sign, right = (part.strip() for part in text.partition("="))
    if not (left and right):
        raise ArgumentTypeError(f"{text!r} needs something on both sides of an =")
    return left, right


def _meaning(text: str) -> tuple[str, str]:
    # The value may be an equals sign.
    value, _sign, answer = (part.strip() for part in text.rpartition("="))
    if not (value and answer):
        raise ArgumentTypeError(f"{text!r} needs something on both sides of an =")
    return value, answer


class Command(BaseCommand):
    help = "Import results from CSV, TSV, xlsx, xls, ods, PGN or JSON: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--dry-run", action="store_true", help="say what would be saved, and save nothing")
        add("--sheet", default="", help="which sheet of a workbook")
        add("--encoding", default="", metavar="NAME", help="of text that is not Unicode")
        add("--header-line", type=int, metavar="N", help="where the header is; 0 for none")
        add(
            "--column",
            dest="columns",
            action="append",
            type=_equation,
            default=[],
            metavar="ROLE=HEADER",
            help=f"what a column means, by header or number. Roles: {', '.join(ROLES)}",
        )
        add("--game", default="", help="for rows that name none")
        add("--date-order", choices=ORDERS, default="")
        add("--first-year", type=int, metavar="YEAR", help="for dates that have no year")
        add("--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="for undated rows")
        add(
            "--same",
            action="append",
            type=_equation,
            default=[],
            metavar="WRITTEN=MEANT",
            help="read one name as another",
        )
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
        add("--skip-bad-rows", action="store_true", help="import the good rows only")
        add("--add-repeats", action="store_true", help="also add rows that are already recorded")

    @no_translations
    def handle(self, *args: Any, file: Path, dry_run: bool, verbosity: int, **given: Any) -> None:
        self.verbosity = verbosity
        given |= {name: dict(given[name]) for name in ("same", "means")}
        options = Options(**{field.name: given[field.name] for field in fields(Options)})
        limits, source = Limits(), None
        try:
            with file.open("rb") as opened:
                data = opened.read(limits.megabytes * 1_000_000 + 1)
            source = Source(data, options, limits, self._progress)
            migrating.prepare()
            with transactions.writing():
                plan = Plan(source.read())
                self._describe(plan)
                plan.check()
                if not dry_run:
                    # A name that is not valid text can't be stored as it is.
                    saving.save(plan, None, file.name.encode(errors="replace").decode())
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except Question as question:
            raise CommandError(_asked(question, source.table if source else None)) from None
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

    def _describe(self, plan: Plan) -> None:
        table, summary = plan.arrival.table, Summary(plan)
        if not table.is_results_file:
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


def _totals(plan: Plan) -> str:
    text = f"{len(plan.new)} result{'s' * (len(plan.new) != 1)}"
    if plan.new:
        text += (
            f" ({', '.join(f'{count} in {game}' for game, count in plan.games.most_common(10))})"
        )
    counts = {
        "corrected": len(plan.changes.corrections),
        "moved": len(plan.moved),
        "deleted": len(plan.deleted),
    }
    others = " and ".join(f"{count} {verb}" for verb, count in counts.items() if count)
    return f"{text}, with {others}" if others else text


def _asked(question: Question, table: Table | None) -> str:
    text = f"{question} Use {_ANSWERS[question.option]}"
    joint = ", " if question.option == "right" else " or "
    text += f": {joint.join(question.choices)}." if question.choices else "."
    if isinstance(question, UnknownValues) and table:
        text += f" The first player, or [A], is the one under {quoted(table.first_side)}."
        for value in (value for value in question.values if not value.reading):
            option = shlex.quote(f"--means={value.key}=MEANING")
            text += f"\n{option}, in {value.rows} of the rows: {', '.join(value.choices)}"
    if question.option == "columns" and table:
        labels = [f"{at + 1} {quoted(table.label(at))}" for at in range(len(table.roles))]
        text += f"\nThe columns are {listed(labels, 60)}.\nThe roles are {', '.join(ROLES)}."
        # A column that was read as something else must be named even to be ignored.
        roles = enumerate(zip(question.roles, table.roles, strict=False), 1)
        guess = [f"--column {role}={at}" for at, (role, was) in roles if {role, was} != {IGNORE}]
        text += f"\nA guess, to check: {' '.join(guess)}" if guess else ""
    return text
