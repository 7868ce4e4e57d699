from ladder.trail.models import Change


class Refused(Exception):
    """Nothing was changed, for the reason given. An undo names the `change` that stopped it."""

    def __init__(self, reason: str, change: Change | None = None) -> None:
        super().__init__(reason)
        self.change = change
