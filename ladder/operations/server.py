"""gunicorn, run inside the `serve` command."""

import gc
from collections.abc import Callable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import connections
from gunicorn.app.base import BaseApplication


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
        self.options = {
            "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
            "workers": workers,
            # With threads, a browser's idle spare connection doesn't hold a whole worker.
            "worker_class": "gthread",
            "threads": 2,
            # Whether to believe a proxy is for the settings to say.
            "secure_scheme_headers": {},
            "preload_app": True,
            "graceful_timeout": 10,
            "loglevel": "warning",
            "control_socket_disable": True,
            "post_request": lambda _worker, _request: gc.collect(),
            "when_ready": lambda _arbiter: when_ready(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        application = get_wsgi_application()
        # Forked workers must not share a connection.
        connections.close_all()
        # A replay is many objects and no garbage, so collect after a response and not during it.
        # Freezing spares each collection a walk over Django's own objects.
        gc.freeze()
        gc.disable()
        return application
