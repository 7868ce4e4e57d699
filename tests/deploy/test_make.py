"""`make run`, with the tests' own Python in place of an install."""

import sys
from pathlib import Path

from tests.site import ROOT, Server, free_port

MAKE_RUN = ("make", "--old-file=install", "run", f"BIN={Path(sys.executable).parent}")


def test_make_run_listens_on_the_files_port_unless_it_is_given_another(tmp_path):
    in_the_file = free_port()
    (tmp_path / "ladder.env").write_text(f"PORT={in_the_file}\n")
    without_port = ("env", "-u", "PORT", *MAKE_RUN)
    with Server(without_port, ROOT, LADDER_DATA_DIR=tmp_path) as server:
        assert server.wait_for(r"http://\S+") == f"http://127.0.0.1:{in_the_file}/"
        given = free_port()
        with Server((*without_port, f"PORT={given}"), ROOT, LADDER_DATA_DIR=tmp_path) as other:
            assert other.wait_for(r"http://\S+") == f"http://127.0.0.1:{given}/"
