"""What a 512 MB host can bear, measured on whole processes."""

import io
import sys
import zipfile

import openpyxl
import pytest
import xlwt

from tests.ladder.importing.shapes import workbook
from tests.site import MANAGE, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory limits")
# Runs a command, and prints the peak of the largest process under it.
METER = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:]); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1000)"
)


def measured(*arguments, **site):
    done = run(*arguments, program=(sys.executable, "-c", METER, *MANAGE), **site)
    return int(done.stdout.split()[-1]), done


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(far_cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[far_cell] = "x"
    return saved(book)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Games")
    sheet.write(0, 0, "x")
    sheet.write(65535, 255, "x")
    return saved(book)


def ods(rows, columns):
    file = io.BytesIO()
    repeats = {
        b"<table:table-row": b' table:number-rows-repeated="%d"' % rows,
        b"<table:table-cell": b' table:number-columns-repeated="%d"' % columns,
    }
    plain = zipfile.ZipFile(io.BytesIO(workbook("ods", {"Games": [["x"]]})))
    with zipfile.ZipFile(file, "w") as archive:
        for name in plain.namelist():
            data = plain.read(name)
            for tag, attribute in repeats.items():
                data = data.replace(tag, tag + attribute)
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx("Z1048576"),
        lambda: xlsx("XFD1048576"),
        xls,
        lambda: ods(1_000_000, 30),
        lambda: ods(200_000, 1),
    ],
)
def test_a_tiny_workbook_of_vast_extent_is_refused_within_100_mb(make, tmp_path):
    (file := tmp_path / "book").write_bytes(make())
    megabytes, done = measured("import_results", file, LADDER_DATA_DIR=tmp_path)
    assert "stray cell" in done.stderr
    assert megabytes < 100
