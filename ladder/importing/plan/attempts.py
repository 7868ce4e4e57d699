"""Reading a file with the answers that were given for it before."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from ladder.importing.columns import questions
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table, open_table, roles_given, with_roles
from ladder.importing.options import Limits, Options, Question, Refusal
from ladder.importing.plan.history import History
from ladder.importing.plan.matching import Matcher, Rows
from ladder.importing.plan.players import FilePlayers
from ladder.importing.plan.recognising import Recogniser, Recognition
from ladder.importing.plan.sheet_notes import Answers, column_keys, remembered_sheets
from ladder.importing.values.reading import Progress, Reading, read
from ladder.models import Match
from ladder.models.player import players_by_key


@dataclass
class Attempt:
    """One way to read the file, and the sheet that it then turns out to be."""

    table: Table
    options: Options
    answers: Answers
    reading: Reading
    file_players: FilePlayers
    matcher: Matcher
    rows: Rows
    recognition: Recognition

    @property
    def likeness(self) -> int:
        """Count the rows shared with the sheet. Those that also have its day count twice."""
        imported = self.matcher.history.as_imported
        matches = self.recognition.matches.items()
        return sum(1 + (self.rows[line].day == imported(one).day) for line, one in matches)


class Source:
    """A file that is open. Making one parses it, and needs no database."""

    def __init__(
        self, data: bytes, options: Options, limits: Limits, progress: Progress = iter
    ) -> None:
        self.options, self.progress = options, progress
        self._open = cache(
            lambda header_line, encoding: open_table(
                data, replace(options, header_line=header_line, encoding=encoding), limits
            )
        )
        self._guessed: Table = self._open(options.header_line, options.encoding)
        # The table that a question is about.
        self.table = self._guessed

    def read(self) -> Attempt:
        """Try each earlier sheet's answers, and keep those that make this file that sheet."""
        self.history, self.calendar = History(), Match.objects.calendar()
        self.sheets, self.players = remembered_sheets(self.history), players_by_key()
        self._tried: dict[str, Attempt] = {}
        earlier = [*dict.fromkeys(sheet.answers for sheet in self.sheets if sheet.answers.columns)]
        for answers in earlier:
            with suppress(Refusal):
                attempt = self._guessing(answers, self.options)
                if any(sheet.answers == answers for sheet in attempt.recognition.sheets):
                    return attempt
        # A sheet that was cleared for a new week still has its columns.
        keys = set(column_keys(self._guessed)) if self._guessed.header else set()
        alike = (one for one in earlier if not one.guessed and keys >= dict(one.columns).keys())
        return self._guessing(Answers(next(alike, Answers()).columns), self.options)

    def _guessing(self, answers: Answers, options: Options) -> Attempt:
        """Where a question comes up, take the one answer that makes this a known sheet."""
        try:
            return self._attempt(answers, options)
        except Question as question:
            asked_about, attempts = self.table, []
            for guess in self._guesses(question, options) if self.sheets else ():
                with suppress(Refusal):
                    attempts.append(self._guessing(answers, guess))
            known = [attempt.likeness for attempt in attempts]
            if any(known) and known.count(max(known)) == 1:
                return attempts[known.index(max(known))]
            self.table = asked_about
            raise

    def _guesses(self, question: Question, options: Options) -> Iterator[Options]:
        if question.option == "date_order":
            yield from (replace(options, date_order=order) for order in question.choices)
        elif question.option == "first_year":
            years = {self.history.as_imported(one).day.year for it in self.sheets for one in it.ids}
            yield from (replace(options, first_year=year) for year in {*years, min(years) - 1})
        elif question.roles and not options.columns:
            yield replace(
                options, columns=[(role, str(at)) for at, role in enumerate(question.roles, 1)]
            )

    def _attempt(self, answers: Answers, options: Options) -> Attempt:
        options = replace(
            options,
            # Text that has come as Unicode this time needs none.
            encoding=options.encoding or (self._guessed.encoding and answers.encoding),
            zero_zero=options.zero_zero or answers.zero_zero,
            listed_twice=options.listed_twice or answers.listed_twice,
        )
        # The header may have moved since, so its line is used only if it isn't found.
        if options.header_line is None and answers.roles_in(self._guessed) is None:
            options = replace(options, header_line=answers.header_line)
        guessed = self._open(options.header_line, options.encoding)
        remembered, given = answers.roles_in(guessed), roles_given(guessed, options)
        if remembered is None:
            raise Refusal
        self.table = table = with_roles(with_roles(guessed, remembered), given)
        questions.check(table, remembered.keys() | given.keys())
        key = repr((table.roles, options))
        if key not in self._tried:
            self._tried[key] = self._read(table, guessed, options)
        return self._tried[key]

    def _read(self, table: Table, guessed: Table, options: Options) -> Attempt:
        reading = read(table, options, self.calendar, self.players, self.progress)
        file_players = FilePlayers(self.players, reading.undated)
        rows = {row.line.number: file_players.result_of(row) for row in reading.rows}
        matcher = Matcher(self.history, file_players.namesakes)
        recognition = Recogniser(matcher, rows, reading.undated).among(
            self.sheets, options.game and file_players.game_today(options.game), options.same_sheet
        )
        # An empty column may be guessed afresh once it holds something.
        columns = zip(column_keys(table), table.roles, table.columns, strict=True)
        answers = Answers(
            tuple(
                (key, role) for key, role, column in columns if role != IGNORE or not column.empty
            ),
            table.roles == guessed.roles,
            options.header_line,
            options.encoding,
            options.zero_zero,
            options.listed_twice,
        )
        return Attempt(table, options, answers, reading, file_players, matcher, rows, recognition)
