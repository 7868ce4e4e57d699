"""What the commands that import a file share: their options, their run, and how they ask."""

import gc
import shlex
from argparse import Action, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.plan import saving
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.source import Source
from ladder.importing.questions import Question, Unanswered
from ladder.importing.refusals import Limits, ListOfPlayers, Refusal, listed, quoted
from ladder.importing.summary import MOST_LISTED, Summary
from ladder.operations import migrating
from ladder.storage import transactions

PROGRESS_EVERY = 20_000
# An option's value as answers, by their questions' keys.
Answering = Callable[[str], dict[str, str]]


def sides_of(text: str, *, last: bool = False) -> tuple[str, str]:
    """With `last`, the left side may hold an equals sign."""
    left, _sign, right = (
        part.strip() for part in (text.rpartition if last else text.partition)("=")
    )
    if not (left and right):
        raise ArgumentTypeError(f"{text!r} needs something on both sides of an =")
    return left, right


def _column(text: str) -> dict[str, str]:
    role, column = sides_of(text)
    return {f"column:{column}": role}


def _same(text: str) -> dict[str, str]:
    if text == "all":
        return {"name": "same"}
    written, meant = sides_of(text)
    return {f"name:{written}": f"same:{meant}"}


def _rename(text: str) -> dict[str, str]:
    if text == "all":
        return {"name": "rename"}
    old, new = sides_of(text)
    return {f"name:{new}": f"rename:{old}"}


def _means(text: str) -> dict[str, str]:
    value, answer = sides_of(text, last=True)
    if answer in ("player", "nobody"):
        return {f"name:{value.removeprefix('name:')}": answer}
    return {f"means:{value}": answer}


def _right(doubt: str) -> dict[str, str]:
    answers = {"names": {"name": "player"}, "games": {"means": "right"}}
    if doubt == "all":
        return {"right": "yes"} | answers["names"] | answers["games"]
    return answers.get(doubt, {f"right:{doubt}": "yes"})


class ImportCommand(BaseCommand):
    # "results" or "members".
    kind: str
    roles: Collection[str]
    owns_process = False

    def run_from_argv(self, argv: list[str]) -> None:
        self.owns_process = True
        super().run_from_argv(argv)
        gc.freeze()

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.parser, self.options = parser, dict[str, Action]()
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would be saved, and save nothing"
        )
        self.add("--sheet", "NAME", "which sheet of a workbook")
        self.add("--encoding", "NAME", "of text that is not Unicode, such as windows-1250")
        self.add("--header-line", "N", "where the header is; 0 for none", type=int)
        self.add("--game", "NAME", "for rows that name none")
        self.add_flag("--skip-bad-rows", "to import the good rows only")
        self.add_many(
            "--column",
            "ROLE=HEADER",
            f"what a column means, by header or number. Roles: {', '.join(self.roles)}",
            _column,
        )
        self.add_many("--same", "WRITTEN=MEANT|all", "read one name as another", _same)
        self.add_many(
            "--rename", "OLD=NEW|all", "give a player the name that the file has", _rename
        )
        self.add_many(
            "--means", "VALUE=MEANING", "what a value means; for a name, player or nobody", _means
        )
        self.add_many("--right", "DOUBT|all", "the reading is right, in spite of a doubt", _right)

    def totals(self, summary: Summary, *, dry_run: bool) -> str:
        raise NotImplementedError

    def add(self, option: str, metavar: str, about: str, **more: Any) -> None:
        """Add an option that answers the question with its name."""
        action = self.parser.add_argument(option, metavar=metavar, help=about, **more)
        self.options[action.dest] = action

    def add_flag(self, option: str, about: str) -> None:
        self.add(option, "", about, action="store_const", const="yes")

    def add_many(self, option: str, metavar: str, about: str, answering: Answering) -> None:
        self.parser.add_argument(
            option, dest="answers", action="append", type=answering, metavar=metavar, help=about
        )

    @no_translations
    def handle(self, *args: Any, file: Path, dry_run: bool, verbosity: int, **options: Any) -> None:
        self.verbosity, limits = verbosity, Limits()
        given = {key: str(options[key]) for key in self.options if options[key] is not None}
        for answers in (*(options["answers"] or ()), {"kind": self.kind}):
            given |= answers
        try:
            with file.open("rb") as opened:
                # No more than it takes to see that the file is too large.
                source = Source(
                    opened.read(limits.megabytes * 1_000_000 + 1), given, limits, self._progress
                )
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        # A name that is not valid text can't be stored as it is.
        name = file.name.encode(errors="replace").decode()
        try:
            with migrating.prepared():
                if self.owns_process:
                    # Unlike the migrations before it, an import keeps nearly all that it makes.
                    gc.disable()
                source.open()
                with transactions.snapshot() if dry_run else transactions.write_transaction():
                    summary = self._describe(plan := source.plan())
                    plan.check()
                    if not dry_run:
                        saving.save(plan, None, name)
        except Unanswered as stop:
            asked = (
                line
                for question in stop.questions[:MOST_LISTED]
                for line in self._asked(question, source.table)
            )
            raise CommandError("\n".join([*asked, *_for_all(stop.questions)])) from None
        except ListOfPlayers as refusal:
            raise CommandError(f"{refusal} Use the import_players command.") from None
        except Refusal as refusal:
            raise CommandError(refusal) from None
        self._say(
            "Dry run, so nothing is saved. " * dry_run + self.totals(summary, dry_run=dry_run)
        )

    def _say(self, text: str) -> None:
        if self.verbosity:
            self.stdout.write(text)

    def _progress(self, lines: list[SheetLine]) -> Iterator[SheetLine]:
        for count, line in enumerate(lines, 1):
            if count % PROGRESS_EVERY == 0:
                self._say(f"Read {count:,} of {len(lines):,} rows…")
                self.stdout.flush()
            yield line

    def _describe(self, plan: Plan) -> Summary:
        table, summary, answers = plan.table, Summary(plan), plan.answers
        for problem in plan.problems:
            self.stderr.write(str(problem))
        if plan.reading.problems and answers["skip_bad_rows"]:
            self._say(f"Bad lines skipped: {len(plan.reading.problems)}.")
        if not table.is_literal:
            used = ((at, role) for at, role in enumerate(table.roles) if role != IGNORE)
            self._say(
                "Columns: " + ", ".join(f"{role}={quoted(table.label(at))}" for at, role in used)
            )
        for question in answers.asked.values():
            if question.option in ("means", "date_order") and not table.is_literal:
                reading = question.choices.get(answers.to(question), question.reading)
                self._say(f"{question.text} {reading}")
            elif question.option == "name" and question.reading and not answers.to(question):
                self._say("\n".join(self._asked(question, table)))
        for note in summary.notes:
            self._say(note)
        for title, _headings, entries, is_cut, offer in summary.sections:
            hint = f" {offer.text}: " if offer else ""
            hint += (
                (answers.to(offer) or f"no, unless --{offer.key.replace('_', '-')}")
                if offer
                else ""
            )
            lines = [
                ": ".join(filter(None, [label, " → ".join(filter(None, sides))]))
                for label, *sides in entries
            ]
            self._say("\n  ".join([title + hint, *lines, *["…"] * is_cut]))
        return summary

    def _asked(self, question: Question, table: Table | None) -> Iterator[str]:
        if action := self.options.get(question.key):
            usage = f"{action.option_strings[0]} {action.metavar or action.help}"
            choices = (
                f": {' or '.join(question.choices)}" if 0 < len(question.choices) <= 10 else ""
            )
            yield f"{question.text} Use {usage}{choices}."
        elif question.key == "column" and table:
            yield from _about_columns(question, table)
        else:
            yield question.text
            yield from (f"  {detail}" for detail in question.details)
            yield from (f"  {option}" for option in _options_for(question))


def _options_for(question: Question) -> list[str]:
    if question.option == "means" and not question.for_all:
        option = shlex.quote(f"--means={question.subject}=MEANING")
        return [f"{option}, with one of: {', '.join(question.choices)}"]
    return [
        f"{_option_for(question, answer)}  ({words})" for answer, words in question.choices.items()
    ]


def _option_for(question: Question, answer: str) -> str:
    how, _colon, meant = answer.partition(":")
    subject = question.subject
    if question.option == "line":
        return f"--{answer} {subject}"
    if question.option == "right":
        return f"--right {subject}"
    if question.option == "name" and meant:
        sides = (subject, meant) if how == "same" else (meant, subject)
        return shlex.quote(f"--{how}={'='.join(sides)}")
    return shlex.quote(f"--means={subject}={answer}")


def _for_all(questions: Sequence[Question]) -> Iterator[str]:
    hints = {
        "name": "For all, use --same all, --rename all, or --right names to take them as they are.",
        "line": "Use --changed LINE or --new LINE for each, or --known LINE. LINE may be all.",
        "right": "Use --right DOUBT for each that is right, or --right all.",
    }
    options = {question.option for question in questions}
    return (hints[option] for option in hints if option in options)


def _about_columns(question: Question, table: Table) -> Iterator[str]:
    yield f"{question.text} Use --column ROLE=HEADER, once for each column."
    labels = [f"{at + 1} {quoted(table.label(at))}" for at in range(len(table.roles))]
    yield f"The columns are {listed(labels, 60)}."
    yield f"The roles are {', '.join(table.known_roles)}."
    # A column that was read as something else must be named even to be ignored.
    roles = enumerate(zip(question.suggestion.split(), table.roles, strict=False), 1)
    if guess := [f"--column {role}={at}" for at, (role, was) in roles if {role, was} != {IGNORE}]:
        yield f"A guess, to check: {' '.join(guess)}"
