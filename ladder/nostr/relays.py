"""Talking NIP-01 and NIP-42 to one relay. An event counts as stored only once it says so."""

import json
import re
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import count
from typing import Any, TypeVar

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ladder.nostr.attestations import LOGIN
from ladder.nostr.signing import Authority, Event

PAGE = 500
ANSWER_SECONDS = 20
# Seconds between tries. The second list outlasts a limit that is counted by the minute.
WAITS = (0.5, 1.0, 2.0)
RATE_LIMIT_WAITS = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
# NIP-01 has no code for this, so it goes by what relays are known to say.
_TOO_OLD = re.compile("created_at|creation date|timestamp|too (old|early)", re.IGNORECASE)
_RATE_LIMITED = "rate-limited"
Answer = TypeVar("Answer")


class Unavailable(Exception):
    """A relay or file could not be read or written."""


class TooOld(Unavailable):
    pass


class _Refused(Exception):
    pass


class Relay:
    def __init__(self, url: str, authority: Authority | None = None) -> None:
        """With an authority, log in whenever the relay asks."""
        self.name = url
        self._authority = authority
        self._challenge = self._notice = ""
        self._socket: ClientConnection | None = None
        self._open = ExitStack()
        self._subscriptions = count()

    def close(self) -> None:
        self._open.close()
        self._socket = None
        self._challenge = ""

    def read(self, kinds: Iterable[int], authors: Iterable[str]) -> list[Any]:
        by = {"authors": list(authors)} if authors else {}
        return [event for kind in kinds for event in self._all({"kinds": [kind]} | by)]

    def write(self, events: Iterable[Event], stale: set[str]) -> None:
        """Send the events. The relay drops stale ones itself, when it gets their deletion."""
        for event in events:
            self._patiently(self._publish, event)

    def _all(self, query: dict[str, Any]) -> list[Any]:
        """Page backwards. `until` is inclusive, so each page repeats one second of the last."""
        found: dict[str, Any] = {}
        until: dict[str, int] = {}
        one_second = False
        while page := self._patiently(self._request, query | until | {"limit": PAGE}):
            # The page before held one second only. Had that been all of it, these would have fit.
            times = [event["created_at"] for event in page if _is_timed(event)]
            if one_second or (len(page) >= PAGE and len(set(times)) == 1):
                raise Unavailable("more events share one second than the relay will send")
            known = len(found)
            found |= {json.dumps(event, sort_keys=True): event for event in page}
            if not times or max(times) > until.get("until", max(times)):
                raise Unavailable("the relay does not page by time")
            one_second = len(found) == known
            # A page with nothing new would only come again, so step back past its second.
            until = {"until": min(times) - 1 if one_second else min(times)}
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

    def _log_in(self) -> bool:
        """Answer the relay's challenge, if one waits. Return whether it accepted the answer."""
        challenge, self._challenge = self._challenge, ""
        if not (challenge and self._authority):
            return False
        tags = [["relay", self.name], ["challenge", challenge]]
        event = self._authority.sign(LOGIN, tags, int(time.time()))
        self._send(["AUTH", event])
        try:
            return self._answer(event["id"])[2:3] == [True]
        except TimeoutError:
            # Relays that follow an early draft of NIP-42 say nothing.
            return True

    def _logged_in(self, action: Callable[[Any], Answer], argument: Any) -> Answer:
        """Try something, and again after a login, before which a relay may refuse or hold back."""
        try:
            answer = action(argument)
        except _Refused:
            if not self._log_in():
                raise
            return action(argument)
        return action(argument) if self._log_in() else answer

    def _publish(self, event: Event) -> None:
        self._send(["EVENT", event])
        try:
            answer = self._answer(event["id"])
            if answer[2:3] != [True]:
                raise _refusal("".join(map(str, answer[3:4])))
        except _Refused as refusal:
            if not str(refusal).startswith("duplicate:"):
                raise

    def _send(self, message: list[Any]) -> None:
        if not self._socket:
            self._socket = self._open.enter_context(connect(self.name, proxy=None, close_timeout=1))
        self._socket.send(json.dumps(message))

    def _answer(self, about: str) -> list[Any]:
        """Wait for the next message about this event or subscription."""
        deadline = time.monotonic() + ANSWER_SECONDS
        while self._socket and (left := deadline - time.monotonic()) > 0:
            try:
                message = json.loads(self._socket.recv(left))
            except (TimeoutError, ValueError):
                continue
            match message:
                case ["AUTH", str(challenge)]:
                    self._challenge = challenge
                case ["NOTICE", str(notice)]:
                    if notice.startswith(_RATE_LIMITED):
                        raise _Refused(notice)
                    self._notice = notice
                # Some relays leave the id out of a refusal.
                case ["OK", "", False, *reason]:
                    raise _refusal("".join(map(str, reason[:1])))
                case [_, subject, *_] if subject == about:
                    return list(message)
        raise TimeoutError(
            f"timed out, after the notice: {self._notice}" if self._notice else "timed out"
        )

    def _patiently(self, action: Callable[[Any], Answer], argument: Any) -> Answer:
        for attempt in count():
            try:
                return self._logged_in(action, argument)
            except _Refused as refusal:
                reason = str(refusal)
                if reason.startswith(("auth-required", "restricted")):
                    raise Unavailable(repr(reason[:200])) from None
            except (OSError, WebSocketException, ValueError) as error:
                reason = "it hung up" if isinstance(error, ConnectionClosed) else str(error)
                self.close()
            waits = RATE_LIMIT_WAITS if reason.startswith(_RATE_LIMITED) else WAITS
            if attempt >= len(waits):
                break
            time.sleep(waits[attempt])
        raise Unavailable(f"{reason[:200]!r}, after {attempt + 1} tries")


def _refusal(reason: str) -> Exception:
    return TooOld(repr(reason[:200])) if _TOO_OLD.search(reason) else _Refused(reason or "refused")


def _is_timed(event: object) -> bool:
    return isinstance(event, dict) and isinstance(event.get("created_at"), int)
