"""One serving process: waitress, which reads a whole request before it spends a thread on it."""

import gc
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

# Each thread may hold a PostgreSQL connection, and the smallest plans allow 20.
READER_THREADS, WRITER_THREADS = 2, 5
# Under the 512 sockets that Windows can watch, and the 1,024 files that Linux allows by default.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else 900
MOST_BODY_BYTES = 32_000_000
# Longer than the 90 seconds for which Heroku's router reuses a connection.
IDLE_SECONDS = 95
# A request gets this long, and more while it keeps up the slowest rate.
STALLED_SECONDS, SLOWEST_BYTES_A_SECOND = 30, 1000
CROWDED_SECONDS = 2
FINISHING_SECONDS = 10
_YOUNG_COLLECTIONS = 5


class _Request(HTTPRequestParser):
    def __init__(self, adj: Adjustments) -> None:
        super().__init__(adj)
        self.started = time.time()


class _Connection(HTTPChannel):
    parser_class = _Request
    request: _Request | None

    def send_continue(self) -> None:
        """Don't ask for a body that has been refused already."""
        if not (self.request and self.request.error):
            super().send_continue()

    def service(self) -> None:
        super().service()
        # A replay is many objects and no garbage, so collect after a response and not during it.
        # Old objects, such as compiled templates, need a look only now and then.
        gc.collect(2 if gc.get_count()[2] >= _YOUNG_COLLECTIONS else 1)

    def deadline(self) -> float:
        """Return the time at which to give up on the client."""
        if not self.request:
            return self.last_activity + IDLE_SECONDS
        earned = self.request.body_bytes_received / SLOWEST_BYTES_A_SECOND
        return min(self.last_activity, self.request.started + earned) + STALLED_SECONDS


class Server(TcpWSGIServer):
    channel_class = _Connection
    active_channels: dict[int, _Connection]  # type: ignore[assignment]

    def __init__(self, application: Any, listener: socket.socket) -> None:
        adjustments = Adjustments(
            threads=READER_THREADS,
            connection_limit=MOST_CONNECTIONS,
            max_request_header_size=32_768,
            max_request_body_size=MOST_BODY_BYTES,
            # A larger body waits on disk, so that many half-sent ones can't fill the memory.
            inbuf_overflow=131_072,
            # A client that stops reading must not hold a thread either.
            outbuf_high_watermark=sys.maxsize,
            # Whether to believe a proxy is for the settings to say.
            clear_untrusted_proxy_headers=False,
            log_socket_errors=False,
        )
        self.sockets: dict[int, Any] = {}
        self.writers = ThreadedTaskDispatcher()
        self.writers.set_thread_count(WRITER_THREADS)
        about = listener.family, listener.type, listener.proto, listener.getsockname()
        super().__init__(
            application,
            self.sockets,
            _sock=listener,
            adj=adjustments,
            sockinfo=about,
            bind_socket=False,
        )

    def add_task(self, task: Any) -> None:
        """Forms have threads of their own, so no page waits behind one that waits to write."""
        if getattr(task.requests[0], "command", "") == "POST":
            self.writers.add_task(task)
        else:
            super().add_task(task)

    def _drop_stalled(self) -> None:
        """Drop clients that have stalled, and quiet ones too if there is no room for more."""
        now = time.time()
        for connection in list(self.active_channels.values()):
            quiet = now > connection.last_activity + CROWDED_SECONDS
            if not connection.requests and (
                now > connection.deadline() or (quiet and self.in_connection_overflow)
            ):
                connection.handle_close()

    def serve_until(self, stopped: Callable[[], bool]) -> None:
        """Serve, and then finish the requests in hand."""
        next_check = 0.0
        while not stopped():
            self._poll()
            if time.monotonic() > next_check:
                self._drop_stalled()
                next_check = time.monotonic() + 1
        self.accepting = False
        end = time.monotonic() + FINISHING_SECONDS
        while time.monotonic() < end and any(
            one.requests or one.total_outbufs_len for one in self.active_channels.values()
        ):
            self._poll()

    def _poll(self) -> None:
        wasyncore.loop(timeout=0.5, use_poll=True, map=self.sockets, count=1)


def listen(host: str, port: int) -> socket.socket:
    """Open the port. The host `::` means every address, of IPv4 too."""
    if host == "::":
        if socket.has_dualstack_ipv6():
            return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=True)
        host = "0.0.0.0"
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)
