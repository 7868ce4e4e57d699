from django.apps import AppConfig
from django.core import checks


class ChatConfig(AppConfig):
    name = "ladder.chat"

    def ready(self) -> None:
        from ladder.chat import posting, services
        from ladder.recording.editing import edited

        edited.connect(posting.announce)
        checks.register(services.check_addresses)
