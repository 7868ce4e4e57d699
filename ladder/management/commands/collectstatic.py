from typing import Any

from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import StaticFilesStorage


class Command(collectstatic.Command):
    """Hosts run this while they build. The site serves its own files, and has no STATIC_ROOT."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.storage = StaticFilesStorage("staticfiles")
