from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.chat import posting
from ladder.club import club_settings
from ladder.operations import migrating


class Command(BaseCommand):
    help = "Post one message to each of the club's chats, and report each answer."

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        with migrating.prepared():
            if not club_settings.current().chat_urls:
                raise CommandError(
                    "There is no chat to post to. Add or resume one in Settings, or set CHAT_URLS."
                )
            answers = posting.test()
        for number, answer in enumerate(answers, 1):
            self.stdout.write(f"{number}. {answer.service}: {answer.failure or 'Posted.'}")
        if any(answer.failure for answer in answers):
            raise CommandError("Not every chat accepted the message.")
