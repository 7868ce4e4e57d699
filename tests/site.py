"""The product as its own process, and a visitor who speaks HTTP to it. Benchmarks use it too."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from ladder.config.environment import HOST_MARKERS
from ladder.config.variables import VARIABLES

ROOT = Path(__file__).parents[1]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PASSWORD = "correct horse 9"


def environment(**variables):
    dropped = {*VARIABLES, *HOST_MARKERS, "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE"}
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {name: str(value) for name, value in variables.items()}


def run(*arguments, program=MANAGE, cwd=None, **variables):
    command = [*program, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**variables), cwd=cwd, capture_output=True, text=True, timeout=600
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, command=(*MANAGE, "serve"), cwd=None, **variables):
        self.port = variables.setdefault("PORT", free_port())
        self.process = subprocess.Popen(
            command,
            env=environment(**variables),
            cwd=cwd,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def wait_for(self, pattern=" is at "):
        """The first match in what the server prints."""
        for line in self.process.stdout:
            if found := re.search(pattern, line):
                return found[0]
        raise AssertionError(f"The server ended without printing {pattern!r}")

    def kill(self):
        with suppress(ProcessLookupError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            else:
                self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.kill()


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    def __init__(self, port, **headers):
        self.port, self.cookies = port, SimpleCookie()
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def get(self, path):
        return self._ask("GET", path)

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"].value
        return self._ask("POST", path, urlencode(fields, doseq=True))

    def create_admin(self, link):
        self.get(link)
        reply = self.post(link, username="boss", password1=PASSWORD, password2=PASSWORD)
        assert reply.status == 302, reply.text

    def _ask(self, method, path, body=None):
        cookies = "; ".join(f"{name}={one.coded_value}" for name, one in self.cookies.items())
        headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers | self.headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", ()):
                self.cookies.load(cookie)
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()
