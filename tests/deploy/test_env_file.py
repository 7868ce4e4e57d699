import re

import pytest

from ladder.config import env_file, environment
from ladder.config.variables import NOT_IN_THE_FILE, VARIABLES
from tests.site import Server, Visitor, run

TYPED = '# Mine\r\n\r\n club_name = Schachfreunde Köln #1 \r\nELO_K="24"\r\n'


def test_the_first_start_writes_the_file_and_a_later_one_uses_it(tmp_path):
    with Server(LADDER_DATA_DIR=tmp_path) as server:
        server.wait_for()
    file = tmp_path / "ladder.env"
    written = file.read_text("utf-8-sig")
    assert set(re.findall(r"^#(\w+)=", written, re.MULTILINE)) == VARIABLES.keys() - NOT_IN_THE_FILE
    assert (env_file.read(tmp_path), file.stat().st_mode & 0o077) == ({}, 0)
    edited = re.sub(r"^#(?=\w)", "", written, flags=re.MULTILINE).replace("=Club Ladder", "=Ours")
    file.write_text(edited.replace("ELO_K=32", "ELO_K=10"))
    with Server(LADDER_DATA_DIR=tmp_path, ELO_K=20) as server:
        server.wait_for("Ours is at")
        assert "gain 20 ×" in Visitor(server.port).get("/rules/").text
    assert "=Ours" in file.read_text()


@pytest.mark.parametrize("name", ["ladder.env", "ladder.env.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_as_notepad_saves_it(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(TYPED.encode(encoding))
    assert env_file.read(tmp_path) == {"CLUB_NAME": "Schachfreunde Köln #1", "ELO_K": "24"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "SEASON_STARTS=1 September",
            "ladder.env must be days .* For example: SEASON_STARTS=09-01",
        ),
        ("BREAK=07-01..08-31", "Line 1 .* Did you mean BREAKS"),
        ("hush", "Line 1 .* must be like"),
        ("ELO_K=1\nELO_K=2", "Line 2 .* a second time"),
    ],
)
def test_a_bad_line_is_refused_by_name(tmp_path, line, message):
    (tmp_path / "ladder.env").write_text(line)
    refused = run("check", LADDER_DATA_DIR=tmp_path)
    assert re.search(message, refused.stderr)
    assert "hush" not in refused.stderr


@pytest.mark.parametrize(
    "typed",
    [
        "Legal notice=https://a.example/x,y, Write=mailto:a@b.example",
        "Legal notice https://a.example/x,y;Write | mailto:a@b.example",
    ],
)
def test_footer_links_take_the_usual_separators(monkeypatch, typed):
    monkeypatch.setenv("FOOTER_LINKS", typed)
    assert environment.read("FOOTER_LINKS") == [
        ("Legal notice", "https://a.example/x,y"),
        ("Write", "mailto:a@b.example"),
    ]


def test_a_note_after_a_value_is_named_at_the_start_without_the_value(tmp_path):
    lines = "CLUB_PASSCODE=hush # for members\nCLUB_NAME=King's Head #1 Club"
    (tmp_path / "ladder.env").write_text(lines)
    started = run("check", LADDER_DATA_DIR=tmp_path)
    assert started.returncode == 0
    assert re.findall(r"(\w+) in \S+ has a #", started.stderr) == ["CLUB_PASSCODE"]
    assert not re.search("hush|members", started.stdout + started.stderr)


@pytest.mark.parametrize(
    ("typed", "value", "named"),
    [
        ("blue # note", "blue # note", True),
        ("blue\t#note", "blue\t#note", True),
        ('"blue" # note', '"blue" # note', True),
        (" # note", "# note", True),
        ('"blue # whale"', "blue # whale", False),
        ("King's Head #1 Club", "King's Head #1 Club", False),
        (" #abc", "#abc", False),
        ("C# Club", "C# Club", False),
    ],
)
def test_a_value_keeps_its_hash_and_only_a_likely_note_is_named(tmp_path, typed, value, named):
    (tmp_path / "ladder.env").write_text(f"CLUB_NAME={typed}", "utf-8")
    assert env_file.read(tmp_path) == {"CLUB_NAME": value}
    assert env_file.names_with_notes(tmp_path) == (["CLUB_NAME"] if named else [])
