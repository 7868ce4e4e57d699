from django.apps import AppConfig
from django.core import checks


class OperationsConfig(AppConfig):
    name = "ladder.operations"

    def ready(self) -> None:
        from ladder.operations.checks import check_settings

        checks.register(check_settings)
