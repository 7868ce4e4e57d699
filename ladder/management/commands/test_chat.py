from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.chat import posting
from ladder.operations import migrating


class Command(BaseCommand):
    help = "Post one message to each of CHAT_URLS, and report each answer."

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.CHAT_URLS:
            raise CommandError("Set CHAT_URLS to the chat's webhook address first.")
        migrating.prepare()
        answers = posting.test()
        for number, answer in enumerate(answers, 1):
            self.stdout.write(f"{number}. {answer.service}: {answer.failure or 'Posted.'}")
        if any(answer.failure for answer in answers):
            raise CommandError("Not every chat accepted the message.")
