"""Reading a file, with the answers that its sheet was given before."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from ladder.importing.columns import questions
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table, open_table, roles_given, with_roles
from ladder.importing.options import Limits, Options, Precedent, Question, Refusal
from ladder.importing.plan import trf
from ladder.importing.plan.history import History
from ladder.importing.plan.known_sheets import Answers, Sheet, column_keys, known_sheets
from ladder.importing.plan.matching import Matcher, Rows
from ladder.importing.plan.players import FilePlayers
from ladder.importing.plan.recognising import Recogniser, Recognition
from ladder.importing.values.reading import Progress, Reading, read
from ladder.models import Match
from ladder.models.player import players_by_key


@dataclass
class Arrival:
    """A file as it was read, and the sheet that it turned out to be."""

    table: Table
    options: Options
    answers: Answers
    reading: Reading
    file_players: FilePlayers
    matcher: Matcher
    rows: Rows
    recognition: Recognition


class Source:
    """A file that is open. Making one parses it, and needs no database."""

    def __init__(
        self, data: bytes, options: Options, limits: Limits, progress: Progress = iter
    ) -> None:
        options.check_names()
        self.options, self.progress = options, progress
        self._open = cache(
            lambda header_line, encoding: open_table(
                data, replace(options, header_line=header_line, encoding=encoding), limits
            )
        )
        self._guessed: Table = self._open(options.header_line, options.encoding)
        # The table that a question is about.
        self.table = self._guessed

    def read(self) -> Arrival:
        """Read the file as sheets with its columns were read. That stands if it is one of them."""
        self.sheets, self.players = known_sheets(), players_by_key()
        alike = [sheet for sheet in self.sheets if self._has_columns_of(sheet.answers)]
        borrowed = _pooled([sheet.answers for sheet in alike])
        try:
            arrival = self._read(borrowed, alike)
        except Question:
            # What another sheet's columns held says nothing of this one's.
            unguessed = borrowed._replace(columns=self._columns_alone(alike).columns)
            if not borrowed.guessed or self._settings(unguessed) == self._settings(borrowed):
                raise
            arrival = self._read(borrowed := unguessed, alike)
        own = arrival.recognition.sheets
        answers = own[0].answers if own else self._columns_alone(alike)
        has_others_days = arrival.reading.has_precedent and not own
        if has_others_days or self._settings(borrowed) != self._settings(answers):
            return self._read(answers, own)
        return arrival

    def _columns_alone(self, alike: Sequence[Sheet]) -> Answers:
        """A sheet that was cleared for a new week still has its header."""
        given = (sheet.answers for sheet in alike if not sheet.answers.guessed)
        columns = next(given, Answers()).columns if self._guessed.header else ()
        # Every PGN has the same header, and asking for one file's events is not asking for all.
        return Answers([(key, role) for key, role in columns if role != "event"])

    def _has_columns_of(self, answers: Answers) -> bool:
        """With no header, columns are known by their number alone."""
        with suppress(Refusal):
            table, _options = self._table_under(answers)
            is_as_wide = len(answers.columns) == sum(not column.empty for column in table.columns)
            return answers.roles_in(table) is not None and bool(table.header or is_as_wide)
        return False

    def _table_under(self, answers: Answers) -> tuple[Table, Options]:
        options = replace(
            self.options,
            # Text that has come as Unicode this time needs none.
            encoding=self.options.encoding or (self._guessed.encoding and answers.encoding),
            listed_twice=self.options.listed_twice or answers.listed_twice,
        )
        # The header may have moved since, so its line is used only if it isn't found.
        if options.header_line is None and answers.roles_in(self._guessed) is None:
            options = replace(options, header_line=answers.header_line)
        return self._open(options.header_line, options.encoding), options

    def _settings(self, answers: Answers) -> object:
        """Return all that the answers change in the reading of this file."""
        table, options = self._table_under(answers)
        roles = with_roles(table, answers.roles_in(table) or {}).roles
        return roles, options, answers.meanings

    def _read(self, answers: Answers, sheets: Sequence[Sheet]) -> Arrival:
        guessed, options = self._table_under(answers)
        remembered, given = answers.roles_in(guessed) or {}, roles_given(guessed, options)
        self.table = table = with_roles(with_roles(guessed, remembered), given)
        questions.check(table, remembered.keys() | given.keys())
        questions.check_event(table, options)
        surnames: dict[str, str] = {}
        if table.format == "trf":
            table, surnames = trf.with_club_names(table, self.players)
        precedent = Precedent(answers.meanings, lambda: _days_of(sheets))
        reading = read(table, options, precedent, self.players, self.progress)
        for key, surname in surnames.items():
            reading.traits.setdefault(key, {})["surname"] = surname
        file_players = FilePlayers(self.players, reading.undated)
        rows: Rows = {row.line.number: file_players.result_of(row) for row in reading.rows}
        if table.format == "trf":
            rows = trf.on_stored_days(rows, file_players, options.game)
        history = History(file_players.game_today, file_players.event_today)
        matcher = Matcher(history, file_players.namesakes)
        recogniser = Recogniser(matcher, rows, reading.undated, options)
        recognition = recogniser.among(self.sheets)
        # An empty column may be guessed afresh once it holds something.
        columns = zip(column_keys(table), table.roles, table.columns, strict=True)
        answers = Answers(
            [(key, role) for key, role, column in columns if role != IGNORE or not column.empty],
            table.roles == guessed.roles,
            options.header_line,
            options.encoding,
            options.listed_twice,
            reading.glossary.remembered,
        )
        return Arrival(table, options, answers, reading, file_players, matcher, rows, recognition)


def _pooled(newest_first: Sequence[Answers]) -> Answers:
    """Return the newest columns, with the newest answer to each other question."""
    return next(iter(newest_first), Answers())._replace(
        encoding=next(filter(None, (answers.encoding for answers in newest_first)), ""),
        listed_twice=next(filter(None, (answers.listed_twice for answers in newest_first)), ""),
        meanings=dict(ChainMap(*(dict(answers.meanings) for answers in newest_first))),
    )


def _days_of(sheets: Sequence[Sheet]) -> set[date]:
    results = Match.with_byes.filter(sheet__in=[sheet.id for sheet in sheets])
    return set(results.values_list("played_on", flat=True).distinct())
