"""Running the server in several processes that share one port, or in one where there is no fork."""

import ctypes
import gc
import logging
import multiprocessing
import os
import platform
import signal
import socket
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from threading import Thread
from types import FrameType

from django.core.wsgi import get_wsgi_application
from django.db import connections

from ladder.operations.server import FINISHING_SECONDS, MOST_CONNECTIONS, Server

logger = logging.getLogger(__name__)

# From malloc.h.
_M_ARENA_MAX = -8


class Workers:
    def __init__(self, listener: socket.socket, background: Callable[[], None]) -> None:
        """Each worker also runs `background`, in a thread."""
        self.listener = listener
        self.background = background
        self.application = get_wsgi_application()
        self.stopping = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)

    def run(self, count: int) -> None:
        """Serve until a signal says to stop."""
        # Forked workers must not share a connection.
        connections.close_all()
        # The server collects after each response. This spares it a walk over Django's own objects.
        gc.freeze()
        gc.disable()
        _share_one_heap()
        if hasattr(os, "fork"):
            _allow_open_files()
            self._supervise(count)
        else:
            self._work()

    def _stop(self, number: int, frame: FrameType | None) -> None:
        self.stopping = True

    def _supervise(self, count: int) -> None:
        workers = [self._start() for _ in range(count)]
        while not self.stopping:
            for place, worker in enumerate(workers):
                if not (worker.is_alive() or self.stopping):
                    logger.error("A worker ended with code %s, and is replaced.", worker.exitcode)
                    workers[place] = self._start()
            time.sleep(0.25)
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(FINISHING_SECONDS + 1)
            worker.kill()

    def _start(self) -> BaseProcess:
        worker = multiprocessing.get_context("fork").Process(target=self._work)
        worker.start()
        return worker

    def _work(self) -> None:
        Thread(target=self.background, daemon=True).start()
        parent = multiprocessing.parent_process()

        def stopped() -> bool:
            # An orphan would keep the port from the next start.
            return self.stopping or bool(parent and parent.pid != os.getppid())

        Server(self.application, self.listener).serve_until(stopped)


def _share_one_heap() -> None:
    """glibc gives each thread a heap, and each would keep the room that its last replay took."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _allow_open_files() -> None:
    """Each connection may need a socket and a file, and macOS starts with 256 in all."""
    # Only systems that can fork have this module.
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * MOST_CONNECTIONS
    if 0 < now < wanted:
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
