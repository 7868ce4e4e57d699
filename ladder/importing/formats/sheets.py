"""Telling a file's format, and reading it as sheets of lines."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.importing.formats import delimited, json_lists, pgn, sentences, trf, workbooks
from ladder.importing.formats.lines import Numbered, SheetLine, collected
from ladder.importing.questions import Question, Unanswered
from ladder.importing.refusals import Limits, NoRowsOfGames, Refusal, TooLarge, quoted
from ladder.text.decoding import Undecodable, decode

# SGF, an EGF table, a web page or XML, and PDF: how each starts, or a line that only it has.
_NOT_READ = re.compile(
    r"\A\s*\(\s*;\s*[A-Z]{1,2}\["
    r"|^; *(CL|EV|PC|DT|HA|KM|TM)\[|( +\d+[-+=](/[bw]\d?)?){3} *\r?$"
    r"|\A\s*<(\?xml|!doctype|html|table)"
    r"|\A%PDF",
    re.MULTILINE | re.IGNORECASE,
)
ENCODINGS = {
    "windows-1252": gettext_lazy("Western European (windows-1252)"),
    "windows-1250": gettext_lazy("Central European (windows-1250)"),
    "iso-8859-2": gettext_lazy("Central European (iso-8859-2)"),
    "windows-1251": gettext_lazy("Cyrillic (windows-1251)"),
    "windows-1253": gettext_lazy("Greek (windows-1253)"),
    "windows-1254": gettext_lazy("Turkish (windows-1254)"),
    "windows-1257": gettext_lazy("Baltic (windows-1257)"),
    "macintosh": gettext_lazy("Western European (macintosh)"),
    "gbk": gettext_lazy("Chinese (gbk)"),
    "shift_jis": gettext_lazy("Japanese (shift_jis)"),
    "euc-kr": gettext_lazy("Korean (euc-kr)"),
}


class Sheets(NamedTuple):
    # Each sheet that holds anything, by name.
    lines: dict[str, list[SheetLine]]
    # Blank for Unicode, which needs no checking.
    encoding: str = ""
    # "pgn" or "trf", whose columns are known. Blank for any other.
    format: str = ""
    # A comma and a space is how people write the surname first.
    has_spaced_commas: bool = False


def sheets_of(data: bytes, encoding: str, limits: Limits) -> Sheets:
    if len(data) > limits.megabytes * 1_000_000:
        raise TooLarge(_("The file is larger than %(size)s MB.") % {"size": limits.megabytes})
    if data.startswith(workbooks.SIGNATURES):
        sheets, encoding, format_ = _workbook(data, limits), "", ""
    else:
        text, encoding = _decoded(data, encoding)
        format_, rows = _rows_of(text, limits)
        sheets = {"": collected(rows, limits)}
        encoding = "" if text.isascii() else encoding
    if not any(sheets.values()):
        raise Refusal(_("The file is empty."))
    filled = {name: lines for name, lines in sheets.items() if lines}
    return Sheets(filled, "" if encoding.startswith("utf") else encoding, format_, b", " in data)


def _decoded(data: bytes, given: str) -> tuple[str, str]:
    try:
        return decode(data, given)
    except Undecodable as error:
        message = _("The file can’t be read as %(encoding)s.") % {"encoding": quoted(str(error))}
        raise Unanswered(Question("encoding", message, ENCODINGS, "text")) from None


def _rows_of(text: str, limits: Limits) -> tuple[str, Iterator[Numbered]]:
    if delimited.is_export(text) and "\0" not in text:
        return "", delimited.rows_of_export(text)
    if trf.is_trf(text) and "\0" not in text:
        return "trf", trf.rows_of(text, limits)
    if "\0" in text or _NOT_READ.search(text[:5000]):
        raise NoRowsOfGames
    if json_lists.is_json(text):
        return "", json_lists.rows_of(text)
    if pgn.is_pgn(text):
        return "pgn", pgn.rows_of(text)
    if sentences.are_sentences(text):
        return "", sentences.rows_of(text)
    return "", delimited.rows_of(text)


def _workbook(data: bytes, limits: Limits) -> dict[str, list[SheetLine]]:
    most = limits.unpacked_megabytes
    try:
        if workbooks.unpacked_size(data) > most * 1_000_000:
            raise TooLarge(_("The workbook unpacks to more than %(size)s MB.") % {"size": most})
        with closing(workbooks.rows_of(data)) as rows:
            return {
                sheet: collected((row[1:] for row in own), limits)
                for sheet, own in groupby(rows, itemgetter(0))
            }
    except workbooks.Damaged:
        raise Refusal(_("This workbook is damaged, locked, or not xlsx, xls or ods.")) from None
    except workbooks.OutOfProportion:
        message = _(
            "A sheet has a stray cell far from its table, or a cell filled down to its end. "
            "Clear that, or copy the table to a new workbook."
        )
        raise Refusal(message) from None
