"""The real server, among stalled phones and waiting writers."""

import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.club import filled
from tests.deploy.databases import RELEASES, connect, write_lock
from tests.site import ROOT, Server, Visitor, run

LINK = r"/setup/\w+/"
HALF_A_HEADER = b"GET / HTTP/1.1\r\nHost: local"
POST = b"POST /passcode/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n"
HALF_A_BODY = POST % 100 + b"\r\npasscode="


def patched(line, site):
    """Serve after running a line of Python."""
    program = f"import os; from ladder.management.cli import main; {line}; main()"
    return Server((sys.executable, "-c", program, "serve"), ROOT, **site)


def sent(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(data)
    return connection


def workers_of(server):
    pid = server.process.pid
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def results_in(site):
    with connect(site) as connection:
        return connection.execute("SELECT count(*) FROM ladder_match").fetchone()[0]


def test_pages_answer_among_hundreds_of_stalled_connections(site):
    with Server(WEB_CONCURRENCY=1, **site) as server, ExitStack() as stack:
        server.wait_for()
        stalled = [
            stack.enter_context(sent(server, data))
            for data in (b"", HALF_A_HEADER, HALF_A_BODY) * 200
        ]
        assert Visitor(server.port).get("/").status == 200
        # The page did not have to wait for them to be dropped.
        stalled[1].sendall(b"host\r\n\r\n")
        assert stalled[1].recv(12) == b"HTTP/1.1 200"


def test_a_stalled_request_is_dropped_and_a_connection_between_requests_is_kept(site):
    with patched(
        "from ladder.operations import server; server.STALLED_SECONDS = 1", site
    ) as server:
        server.wait_for()
        with sent(server, b"") as idle:
            for data in (HALF_A_HEADER, HALF_A_BODY):
                with sent(server, data) as stalled:
                    assert stalled.recv(1) == b""
            idle.sendall(HALF_A_HEADER + b"host\r\n\r\n")
            assert idle.recv(12) == b"HTTP/1.1 200"


def test_quiet_connections_make_room_when_there_is_none(site):
    few = "from ladder.operations import server; server.MOST_CONNECTIONS = 10"
    with patched(few, site | {"WEB_CONCURRENCY": 1}) as server, ExitStack() as stack:
        server.wait_for()
        for _ in range(10):
            stack.enter_context(sent(server, b""))
        assert Visitor(server.port).get("/").status == 200


def test_an_oversized_body_is_refused_unread(site):
    with Server(**site) as server:
        server.wait_for()
        for header in (b"", b"Expect: 100-continue\r\n"):
            with sent(server, POST % 40_000_000 + header + b"\r\n") as connection:
                assert connection.recv(12) == b"HTTP/1.1 413"


def test_pages_answer_while_writers_wait_and_the_writers_then_save(site):
    run("import_results", RELEASES / "0.1.0.csv", **site)
    with Server(WEB_CONCURRENCY=1, **site) as server, ThreadPoolExecutor(8) as pool:
        boss = Visitor(server.port)
        boss.create_admin(server.wait_for(LINK))
        with write_lock(site):
            entries = [
                pool.submit(boss.post, "/admin/record/", winner=1, loser=2, rematch=1, submission=n)
                for n in range(8)
            ]
            for path in ("/", "/admin/", "/admin/ladder/match/1/change/", "/admin/backup/") * 3:
                assert boss.get(path).status == 200
            assert not any(entry.done() for entry in entries)
        assert [entry.result().status for entry in entries] == [302] * 8
    assert results_in(site) == 20


def test_a_write_that_cannot_get_its_turn_says_so_and_can_be_sent_again(site):
    run("import_results", RELEASES / "0.1.0.csv", **site)
    impatient = (
        "from ladder import settings; settings.WRITE_WAIT_SECONDS = 1; "
        "options = settings.DATABASES['default']['OPTIONS']; "
        "options.update({'timeout': 1} if 'timeout' in options else {})"
    )
    with patched(impatient, site) as server:
        boss = Visitor(server.port)
        boss.create_admin(server.wait_for(LINK))
        with write_lock(site):
            refused = boss.post("/admin/record/", winner=1, loser=2, score="11-7")
        assert (refused.status, results_in(site)) == (503, 12)
        assert "Nothing was saved" in refused.text
        assert filled(refused)["score"] == ["11-7"]
        assert boss.post("/admin/record/", **filled(refused)).status == 302
    assert results_in(site) == 13


def test_a_header_is_no_way_round_the_passcode(site):
    with Server(CLUB_PASSCODE="right", FORWARDED_ALLOW_IPS="*", **site) as server:
        server.wait_for()
        visitor = Visitor(server.port)
        visitor.headers["SCRIPT_NAME"] = "/admin"
        assert visitor.get("/admin/history/").headers["Location"].startswith("/admin/login/")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_dead_worker_is_replaced_and_none_outlives_the_server(site):
    with Server(WEB_CONCURRENCY=3, **site) as server:
        server.wait_for()
        while len(first := workers_of(server)) < 3:
            assert Visitor(server.port).get("/healthz").status == 200
        for worker in first:
            os.kill(worker, signal.SIGKILL)
        assert Visitor(server.port).get("/healthz").status == 200
        server.process.kill()
        # The workers share this pipe, so it closes when the last has gone.
        server.process.communicate(timeout=30)


def test_it_serves_in_one_process_where_there_is_no_fork(site):
    with patched("del os.fork", site) as server:
        server.wait_for()
        assert Visitor(server.port).get("/").status == 200
    assert server.process.returncode == 0


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run("serve", "--port", taken.getsockname()[1], **site)
    assert "Cannot listen" in refused.stderr
