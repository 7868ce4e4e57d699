import shlex
from argparse import ArgumentParser
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.importing.members.columns import ROLES, open_table
from ladder.importing.members.plan import MembersPlan
from ladder.importing.options import Limits, Options, Question, Refusal, quoted
from ladder.management import importing
from ladder.operations import migrating
from ladder.storage import transactions

SHOWN = 10


class Command(BaseCommand):
    help = "Add and update players from a list of names, with any of rating, rank, rung and id."

    def add_arguments(self, parser: ArgumentParser) -> None:
        importing.add_file_arguments(parser, ROLES)

    @no_translations
    def handle(self, *args: Any, file: Path, dry_run: bool, **given: Any) -> None:
        given["same"] = dict(given["same"])
        options = Options(
            **{field.name: given[field.name] for field in fields(Options) if field.name in given}
        )
        limits, table = Limits(), None
        try:
            contents = importing.contents(file, limits)
            with migrating.prepared(), ExitStack() as stack:
                # Before the write lock is taken, since a workbook can be slow to read.
                table = open_table(contents, options, limits)
                stack.enter_context(transactions.write_transaction())
                plan = MembersPlan(table, options)
                self._describe(plan)
                plan.check()
                totals = f"{len(plan.new)} added, {len(plan.changed)} updated"
                if not dry_run:
                    plan.save(None, importing.source_name(file))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except Question as question:
            raise CommandError(importing.asked(question, table, ROLES)) from None
        except Refusal as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(
            f"{'Dry run, so nothing is saved. ' if dry_run else ''}Players: {totals}."
        )

    def _describe(self, plan: MembersPlan) -> None:
        if plan.game:
            self.stdout.write(f"Game: {plan.game}")
        for listed in [*plan.new[:SHOWN], *plan.changed[:SHOWN]]:
            self.stdout.write(f"  {quoted(listed.as_written)} → {listed}")
        for name, other in plan.misspellings.items():
            self.stdout.write(f"If {name} is {other}, use --same {shlex.quote(f'{name}={other}')}")
        for problem in plan.problems:
            self.stderr.write(str(problem))
