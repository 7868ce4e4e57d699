from argparse import ArgumentParser

from ladder.importing.columns.roles import MEMBER_ROLES
from ladder.importing.summary import Summary
from ladder.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Add and update players from a list of names, with any of rating, rank, rung and id."
    kind, roles = "members", MEMBER_ROLES

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add_flag("--replace-ratings", "replace the starting ratings of those who have played")

    def totals(self, summary: Summary, *, dry_run: bool) -> str:
        return f"Players: {len(summary.new_players)} added, {len(summary.changed_players)} updated."
