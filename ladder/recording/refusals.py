from django.utils.translation import gettext as _

from ladder.trail.models import Change


class Refused(Exception):
    """Nothing was changed, for the reason given. An undo names the `change` that stopped it."""

    def __init__(self, reason: str, change: Change | None = None) -> None:
        super().__init__(reason)
        self.change = change


class Overtaken(Refused):
    def __init__(self, change: Change | None = None) -> None:
        super().__init__(_("A later edit changed or deleted this. Undo that one first."), change)


class OutOfDate(Refused):
    def __init__(self) -> None:
        super().__init__(
            _("The round had changed, so nothing was done. This is how it stands now.")
        )
