"""Having FIDE's own program check a TRF file that the site wrote."""

import json
import subprocess
import sys

from ladder.events.trf import NAME, in_ascii

FIELDS = {"BH/C1": "buchholz_cut", "BH": "buchholz", "SB": "sonneborn_berger", "WIN": "wins"}


def assert_gacrux_agrees(trf_text, json_rows):
    """It must read the file, pair a Dutch Swiss as it was paired, and give the same table."""
    lines = trf_text.splitlines()
    records = {line[:3]: line[4:] for line in lines}
    # Pairings by any other system can only be read.
    method = ("-m", "berger" if "ROBIN" in records["192"] else "dutch")
    pairings = _ask("pairingchecker", trf_text, "-c", *method)["pairingResult"]
    if records["192"] == "FIDE_DUTCH":
        for round_ in pairings["roundpairing"]:
            assert round_["check"], (round_["round"], round_["current"], round_["pairs"])

    # Otherwise it counts the rounds that are still to come as missed.
    played = str(len(records["132"].split()))
    table = _ask("tiebreakchecker", trf_text, "-n", played)["tiebreakResult"]
    names = [line[NAME] for line in lines if line.startswith("001")]
    theirs = {}
    for row in table["competitors"]:
        points, _direct_encounter, *tie_breaks = map(float, row["tiebreakScore"])
        theirs[_words(names[row["cid"] - 1])] = [row["rank"], points, *tie_breaks]
    fields = ["rank", "points", *(FIELDS[code] for code in records["202"].split(",")[1:])]
    ours = {_words(row["player"]): [row[field] for field in fields] for row in json_rows}
    assert ours == theirs, (ours, theirs)


def _words(name):
    return " ".join(sorted(in_ascii(name).replace(",", " ").split()))


def _ask(checker, trf_text, *options):
    reply = subprocess.run(
        [sys.executable, "-m", f"gacrux.{checker}", "-f", "TRF", *options],
        input=trf_text.encode("ascii"),
        capture_output=True,
        timeout=60,
    )
    found = json.loads(reply.stdout)
    assert not found["status"]["error"], found["status"]
    return found
