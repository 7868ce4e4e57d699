"""Writing files as spreadsheets do, and reading one without saving it."""

import io
from datetime import date
from pathlib import Path

import openpyxl
import xlwt
from django.utils import timezone
from odf import opendocument, table, text

from ladder.club.event_list import Events
from ladder.club.rounds import Rounds
from ladder.importing.plan.source import Source
from ladder.importing.questions import Unanswered
from ladder.importing.refusals import Limits
from ladder.loading import rosters
from ladder.models import Match
from ladder.text.who_won import in_words

SAMPLES = Path(__file__).parent / "samples"
WIN, LOSS, DRAW = "Ada beat Bo", "Bo beat Ada", "Ada drew with Bo"


def reading(data, **answers):
    """Read a file of results. Any open question is raised, but a doubt, a name or a date."""
    data = data if isinstance(data, bytes) else data.replace(" / ", "\n").encode()
    given = {f"means:{value}": answer for value, answer in answers.pop("means", {}).items()}
    given |= {"kind": "results", "game": "General", "name": "player"}
    given |= {key: str(answers[key]) for key in answers}
    try:
        return Source(data, given, Limits()).plan().reading
    except Unanswered as stop:
        if keys_of(stop) != ["date"]:
            raise
    return Source(data, given | {"date": "2025-01-01"}, Limits()).plan().reading


def keys_of(unanswered):
    return [question.key for question in unanswered.questions if question.option != "right"]


def games(data, **options):
    """Each result in words, oldest first. Lines are separated by " / "."""
    found = reading(data, **{"date": date(2025, 1, 1)} | options)
    assert [str(problem) for problem in found.problems] == []
    return [
        in_words(" & ".join(row.a), " & ".join(row.b), row.outcome.result) for row in found.rows
    ]


def stored():
    """Every result in words, after its event and round."""
    return [
        f"{match.event} {match.round or ''}".strip() + f": {match}" if match.event else str(match)
        for match in Match.with_byes.in_replay_order()
    ]


def table_of(event):
    return Rounds.of(event).table(rosters.roster())


def tables():
    """Each event's table, with no ids."""
    return {
        event.name: {
            frozenset(player.name for player in row.players): (
                *(row.rank, row.points, row.games, row.wins),
                *(row.buchholz_cut, row.buchholz, row.sonneborn_berger),
            )
            for row in table_of(event).rows
        }
        for event in Events().all
    }


def times(cells, **options):
    lines = "".join(f'\n"{cell}",Ada,Bo' for cell in cells.split(" | "))
    rows = reading(f"Date,Winner,Loser{lines}", **options).rows
    stamps = (f"{timezone.localtime(row.played_at):%Y-%m-%d %H:%M}" for row in rows)
    return " | ".join(stamp.removesuffix(" 00:00") for stamp in stamps)


def workbook(kind, sheets):
    file = io.BytesIO()
    {"xlsx": _xlsx, "xls": _xls, "ods": _ods}[kind](sheets).save(file)
    return file.getvalue()


def _xlsx(sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def _xls(sheets):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if cell is not None:
                    sheet.write(y, x, cell, *[dated] * isinstance(cell, date))
    return book


def _ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for cell in row or [None]:
                line.addElement(_ods_cell(cell))
    return book


def _ods_cell(cell):
    if isinstance(cell, date):
        return table.TableCell(valuetype="date", datevalue=cell.isoformat())
    if isinstance(cell, int | float):
        return table.TableCell(valuetype="float", value=cell)
    element = table.TableCell(valuetype="string") if cell else table.TableCell()
    element.addElement(text.P(text=cell or ""))
    return element
