from django.utils.translation import gettext as _

from ladder.trail.models import Change


class Refused(Exception):
    """Nothing was changed, for the reason given.

    An undo names the `change` that it couldn't take back, or the one that it is `blocked_by`.
    """

    def __init__(
        self, reason: str, change: Change | None = None, blocked_by: Change | None = None
    ) -> None:
        super().__init__(reason)
        self.change = change
        self.blocked_by = blocked_by or (change and change.overtaken_by())


class Overtaken(Refused):
    def __init__(self, change: Change | None = None, blocked_by: Change | None = None) -> None:
        reason = _("A later edit changed or deleted this. Undo that one first.")
        super().__init__(reason, change, blocked_by)


class NothingLeft(Refused):
    def __init__(self) -> None:
        super().__init__(_("There is nothing left to take back."))


class OutOfDate(Refused):
    def __init__(self) -> None:
        super().__init__(
            _("The round had changed, so nothing was done. This is how it stands now.")
        )
