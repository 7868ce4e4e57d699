"""Reading xlsx, xls and ods in a process of its own, whose memory is limited.

The reader holds every cell up to the farthest one, so a tiny file can ask for gigabytes, and it
aborts its process when it can't have them. This file is also that process's program, so it
imports nothing of Ladder's.
"""

import datetime
import io
import json
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What any workbook may use, and how much more for each byte that it unpacks to.
_BASE_MEMORY, _MEMORY_PER_BYTE = 40_000_000, 8
# The same for its text, which can be repeated far beyond what the file spells out.
_BASE_TEXT, _TEXT_PER_BYTE = 1_000_000, 4
_DAMAGED, _TOO_LARGE = 3, 4

# A sheet's name, a line's number and its cells.
SheetRow = tuple[str, int, list[str]]


class Damaged(Exception):
    pass


class OutOfProportion(Exception):
    """The workbook stands for far more cells than it spells out."""


def unpacked_size(data: bytes) -> int:
    if not data.startswith(SIGNATURES[0]):
        return len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Damaged from None


def rows_of(data: bytes) -> Generator[SheetRow, None, None]:
    """Yield each row that holds anything, from the visible sheets."""
    size = unpacked_size(data)
    text_left = _BASE_TEXT + _TEXT_PER_BYTE * size
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", __file__, str(_BASE_MEMORY + _MEMORY_PER_BYTE * size)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as reader:
        assert reader.stdin and reader.stdout
        reader.stdin.write(data)
        reader.stdin.close()
        for line in reader.stdout:
            text_left -= len(line)
            if text_left < 0 or not line.endswith(b"\n"):
                raise OutOfProportion
            yield json.loads(line)
    if reader.returncode:
        raise Damaged if reader.returncode == _DAMAGED else OutOfProportion


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.time) and not cell.second:
        return cell.isoformat("minutes")
    return str(cell)


def _print_rows(data: bytes) -> None:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            for number, row in enumerate(_rows(book, about.name), 1):
                if row.count("") < len(row):
                    line = json.dumps([about.name, number, [*map(_text, row)]], ensure_ascii=False)
                    sys.stdout.buffer.write(f"{line}\n".encode())


def _rows(book: CalamineWorkbook, name: str) -> Iterator[list[Any]]:
    """Yield a sheet's rows. A cell that is merged down several stands in each of them."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    if not sheet.start:
        return
    starts = defaultdict(list)
    for (top, column), (bottom, _right) in merged:
        starts[top].append((column - sheet.start[1], bottom))
    running: list[tuple[int, int, Any]] = []
    for at, row in enumerate(sheet.iter_rows()):
        running = [(column, bottom, cell) for column, bottom, cell in running if bottom >= at]
        for column, _bottom, cell in running:
            row[column] = cell
        running += [(one, end, row[one]) for one, end in starts.get(at, ()) if 0 <= one < len(row)]
        yield row


def _limit_memory(most: int) -> None:
    """Limit this process's memory. Only Linux is sure to enforce the limit."""
    with suppress(ImportError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


if __name__ == "__main__":
    workbook = sys.stdin.buffer.read()
    _limit_memory(int(sys.argv[1]))
    try:
        _print_rows(workbook)
    # A panic in the Rust reader is no Exception.
    except BaseException as error:
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(_TOO_LARGE if too_large else _DAMAGED)
