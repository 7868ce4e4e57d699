from argparse import ArgumentParser
from difflib import get_close_matches
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.chat import webhooks
from ladder.club import club_settings
from ladder.config.variables import CLUB_VARIABLES, VARIABLES
from ladder.operations import migrating
from ladder.recording.configuring import configure


class Command(BaseCommand):
    help = "Change the club's settings, as the admin's Settings page does, or list them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "assignments",
            nargs="*",
            metavar="NAME=VALUE",
            help="with no value, the setting goes back to its default",
        )

    @no_translations
    def handle(self, *args: Any, assignments: list[str], verbosity: int, **options: Any) -> None:
        texts = dict(map(_checked, assignments))
        with migrating.prepared():
            configure(None, texts)
        club = club_settings.load()
        for name in (texts or CLUB_VARIABLES) if verbosity else ():
            variable, text = CLUB_VARIABLES[name], club.text(name)
            shown = "(set)" if text and variable.secret else text or variable.default
            note = "  (fixed by the environment or ladder.env)" if name in club.fixed else ""
            self.stdout.write(f"{name}={shown}{note}")
        for name in sorted(texts.keys() & club.fixed.keys()):
            self.stderr.write(f"The new {name} is saved, and holds once the fixed one is removed.")


def _checked(assignment: str) -> tuple[str, str]:
    name, _equals, text = (part.strip() for part in assignment.partition("="))
    name = name.upper()
    if fault := _fault(name, text):
        raise CommandError(f"Nothing was changed. {fault}")
    return name, text


def _fault(name: str, text: str) -> str:
    if name not in VARIABLES:
        close = get_close_matches(name, CLUB_VARIABLES, n=1)
        advice = f"Did you mean {close[0]}?" if close else "Put quotes round a value with spaces."
        return f"An argument names no setting. {advice}"
    if name not in CLUB_VARIABLES:
        return f"{name} belongs to the host. Set it in the environment or ladder.env."
    try:
        CLUB_VARIABLES[name].value_of(text)
    except ValueError as wanted:
        return CLUB_VARIABLES[name].refusal(text, wanted)
    if name == "CHAT_URLS" and not all(map(webhooks.may_be_stored, text.split())):
        return (
            "CHAT_URLS must be https:// webhooks of Discord, Slack, Teams or Google Chat. "
            "Set any other in the environment or ladder.env."
        )
    return ""
