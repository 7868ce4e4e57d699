"""A JSON Lines file of events, which keeps them as a relay would."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ladder.nostr.relays import Unavailable
from ladder.nostr.signing import Event
from ladder.storage.files import replacing


class EventFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)

    def close(self) -> None:
        pass

    def lines(self) -> dict[int, Any]:
        """Return what each line holds, by its number. A line that is not JSON gives None."""
        try:
            text = self.path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise Unavailable(error.strerror) from None
        return {n: _parsed(line) for n, line in enumerate(text.split("\n"), 1) if line.strip()}

    def read(self, kinds: Iterable[int] = (), authors: Iterable[str] = ()) -> list[Any]:
        """Read every event. A file that holds anything else is refused, not overwritten."""
        lines = self.lines() if self.path.exists() else {}
        for number, event in lines.items():
            if not isinstance(event, dict) or not isinstance(event.get("id"), str):
                raise Unavailable(f"line {number} is not an event, so the file is left alone")
        return list(lines.values())

    def write(self, events: Iterable[Event], stale: set[str]) -> None:
        new = {event["id"]: event for event in events}
        kept = [
            event for event in self.read() if event["id"] not in stale and event["id"] not in new
        ]
        try:
            with replacing(self.path, mode=0o644) as file:
                for event in (*kept, *new.values()):
                    file.write(f"{json.dumps(event)}\n".encode())
        except OSError as error:
            raise Unavailable(error.strerror) from None


def _parsed(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
