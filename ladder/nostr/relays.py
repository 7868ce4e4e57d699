"""Talking NIP-01 to one relay. Nothing is taken on trust that the relay did not say."""

import json
import re
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import count
from typing import Any, TypeVar

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ladder.nostr.signing import Event

PAGE = 500
ANSWER_SECONDS = 20
# Seconds between tries. The second list outlasts a limit that is counted by the minute.
WAITS = (0.5, 1.0, 2.0)
RATE_LIMIT_WAITS = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
# NIP-01 has no code for this, so it goes by what relays are known to say.
_TOO_OLD = re.compile("created_at|creation date|timestamp|too (old|early)", re.IGNORECASE)
Answer = TypeVar("Answer")


class Unavailable(Exception):
    """A relay or file could not be read or written."""


class TooOld(Unavailable):
    pass


class _Refused(Exception):
    pass


class Relay:
    def __init__(self, url: str) -> None:
        self.name = url
        self._socket: ClientConnection | None = None
        self._open = ExitStack()
        self._subscriptions = count()

    def close(self) -> None:
        self._open.close()
        self._socket = None

    def read(self, kinds: Iterable[int], authors: Iterable[str]) -> list[Any]:
        by = {"authors": list(authors)} if authors else {}
        return [event for kind in kinds for event in self._all({"kinds": [kind]} | by)]

    def write(self, events: Iterable[Event], stale: set[str]) -> None:
        """A relay drops stale events itself, when it gets their deletion."""
        for event in events:
            self._patiently(self._publish, event)

    def _all(self, query: dict[str, Any]) -> list[Any]:
        """Page backwards. `until` is inclusive, so each page repeats one second of the last."""
        found: dict[str, Any] = {}
        until: dict[str, int] = {}
        one_second = False
        while page := self._patiently(self._request, query | until | {"limit": PAGE}):
            # The page before held one second only. Had that been all of it, these would have fit.
            times = [one["created_at"] for one in page if _is_timed(one)]
            if one_second or (len(page) >= PAGE and len(set(times)) == 1):
                raise Unavailable("more events share one second than the relay will send")
            known = len(found)
            found |= {json.dumps(one, sort_keys=True): one for one in page}
            if not times or max(times) > until.get("until", max(times)):
                raise Unavailable("the relay does not page by time")
            one_second = len(found) == known
            until = {"until": min(times) - one_second}
            if until["until"] < 0:
                break
        return list(found.values())

    def _request(self, query: dict[str, Any]) -> list[Any]:
        name = f"ladder-{next(self._subscriptions)}"
        self._send(["REQ", name, query])
        events = []
        while (answer := self._answer(name))[0] != "EOSE":
            if answer[0] == "CLOSED":
                raise _Refused(*answer[2:3])
            events += answer[2:3]
        self._send(["CLOSE", name])
        return events

    def _publish(self, event: Event) -> None:
        self._send(["EVENT", event])
        answer = self._answer(event["id"])
        reason = "".join(map(str, answer[3:4]))
        if answer[2:3] != [True] and not reason.startswith("duplicate:"):
            if _TOO_OLD.search(reason):
                raise TooOld(repr(reason[:200]))
            raise _Refused(reason or "refused")

    def _send(self, message: list[Any]) -> None:
        if not self._socket:
            self._socket = self._open.enter_context(connect(self.name, proxy=None, close_timeout=1))
        self._socket.send(json.dumps(message))

    def _answer(self, about: str) -> list[Any]:
        deadline = time.monotonic() + ANSWER_SECONDS
        while self._socket and time.monotonic() < deadline:
            text = self._socket.recv(ANSWER_SECONDS)
            with suppress(ValueError):
                message = json.loads(text)
                if isinstance(message, list) and message[1:2] == [about]:
                    return message
        raise TimeoutError("timed out")

    def _patiently(self, action: Callable[[Any], Answer], argument: Any) -> Answer:
        for attempt in count():
            try:
                return action(argument)
            except _Refused as refusal:
                reason = str(refusal)
            except (OSError, WebSocketException, ValueError) as error:
                reason = "it hung up" if isinstance(error, ConnectionClosed) else str(error)
                self.close()
            waits = RATE_LIMIT_WAITS if reason.startswith("rate-limited") else WAITS
            if attempt >= len(waits):
                break
            time.sleep(waits[attempt])
        raise Unavailable(f"{reason[:200]!r}, after {attempt + 1} tries")


def _is_timed(event: object) -> bool:
    return isinstance(event, dict) and isinstance(event.get("created_at"), int)
