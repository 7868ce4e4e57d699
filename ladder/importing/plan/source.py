"""The one path of every file: its table, its columns, its lines, its names, and then its plan."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from hashlib import blake2b

from django.utils.translation import gettext as _

from ladder.importing.columns import checks
from ladder.importing.columns.finding import find_table
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table, roles_given, with_roles
from ladder.importing.formats.sheets import sheets_of
from ladder.importing.plan import events, known_sheets, trf
from ladder.importing.plan.arrival import Arrival
from ladder.importing.plan.games import ClubGames
from ladder.importing.plan.known_sheets import Remembered, Sheet
from ladder.importing.plan.members import plan_members
from ladder.importing.plan.name_questions import NameQuestions
from ladder.importing.plan.names import Names
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.results import plan_results
from ladder.importing.questions import Answers, Question, Unanswered
from ladder.importing.refusals import Limits, Refusal
from ladder.importing.values import members, odd_names, reading
from ladder.importing.values.dates import Precedent
from ladder.importing.values.meanings import Glossary
from ladder.models.player import players_by_key
from ladder.text.names import name_digest

MOST_CASES = 30


class Source:
    """A file and its answers. After a question, `table` and `answers` are as far as it got."""

    def __init__(
        self,
        data: bytes,
        given: Mapping[str, str],
        limits: Limits,
        progress: reading.Progress = iter,
        *,
        is_careful: bool = False,
    ) -> None:
        """For `is_careful`, see `ClubGames`."""
        self.given, self.answers = dict(given), Answers(given)
        self.progress, self.is_careful = progress, is_careful
        self.table: Table | None = None
        # Whether the club has imported a sheet with these columns.
        self.is_known = False
        sheets = cache(lambda encoding: sheets_of(data, encoding, limits))
        self._open = cache(
            lambda line, encoding: find_table(
                sheets(encoding), Answers({**given, "header_line": line})
            )
        )

    def open(self) -> Table:
        """Parse the file. A workbook can be slow, so call this before taking the write lock."""
        return self._open(self.given.get("header_line", ""), self.given.get("encoding", ""))

    def plan(self) -> Plan:
        """Read the file as sheets with its columns were read. That stands if it is one of them."""
        self.table = table = self.open()
        self.players = players_by_key()
        known = known_sheets.newest_first()
        sheets = [sheet._replace(is_alike=self._has_columns_of(sheet)) for sheet in known]
        alike = [sheet for sheet in sheets if sheet.is_alike]
        self.is_known = bool(alike and table.header) or table.is_literal or bool(table.format)
        borrowed, columns_alone = known_sheets.pooled(alike), self._columns_alone(alike)
        if table.is_members:
            plan, games = self._read(columns_alone._replace(meanings=borrowed.meanings), None)
            _continue(plan, alike[:1])
            plan_members(plan, games, alike)
            return plan
        # One tab of a workbook does not continue another.
        other_tabs = {name_digest(tab) for tab in table.tabs if tab != table.tab}
        sheets = [sheet for sheet in sheets if not (sheet.is_members or sheet.tab in other_tabs)]
        precedent = known_sheets.precedent_of(alike, may_be_own=True)
        arrival = Arrival(*self._read(borrowed, precedent), sheets)
        own = arrival.recognition.sheets
        remembered = known_sheets.pooled(own) if own else columns_alone
        has_others_dates = precedent.was_asked and own != alike
        if has_others_dates or self._settings(borrowed) != self._settings(remembered):
            precedent = known_sheets.precedent_of(own or alike, may_be_own=bool(own))
            arrival = Arrival(*self._read(remembered, precedent), sheets)
        self.is_known |= bool(own)
        _continue(arrival.plan, arrival.recognition.sheets)
        plan_results(arrival, alike)
        return arrival.plan

    def _columns_alone(self, alike: Sequence[Sheet]) -> Remembered:
        """A sheet that was cleared for a new week still has its header."""
        given = (sheet.answers for sheet in alike if not sheet.answers.guessed)
        columns = next(given, Remembered()).columns if self.open().header else ()
        # Every PGN has the same header, and asking for one file's events is not asking for all.
        return Remembered([(key, role) for key, role in columns if role != "event"])

    def _has_columns_of(self, sheet: Sheet) -> bool:
        """With no header, columns are known by their number alone."""
        with suppress(Refusal):
            table, columns = self._table_under(sheet.answers)[0], sheet.answers.columns
            if table.is_members == sheet.is_members and sheet.answers.roles_in(table) is not None:
                filled = sum(not column.empty for column in table.columns)
                return bool(table.header) or len(columns) == filled
        return False

    def _table_under(self, remembered: Remembered) -> tuple[Table, Answers]:
        # Text that has come as Unicode this time needs no encoding.
        encoding = self.open().encoding and remembered.encoding
        earlier = {"encoding": encoding, "listed_twice": remembered.listed_twice}
        # The header may have moved since, so its line is used only if it isn't found.
        if remembered.header_line is not None and remembered.roles_in(self.open()) is None:
            earlier["header_line"] = str(remembered.header_line)
        answers = Answers(earlier | self.given)
        return self._open(answers["header_line"], answers["encoding"]), answers

    def _settings(self, remembered: Remembered) -> object:
        """Return all that a sheet's answers change in the reading of this file."""
        table, answers = self._table_under(remembered)
        roles = with_roles(table, remembered.roles_in(table) or {}).roles
        return roles, answers.given, remembered.meanings

    def _read(self, remembered: Remembered, precedent: Precedent | None) -> tuple[Plan, ClubGames]:
        guessed, self.answers = self._table_under(remembered)
        table = self._with_columns(guessed, remembered)
        glossary = Glossary(self.answers, remembered.meanings)
        if precedent:
            events.ask_for_event(table, self.answers)
            named, surnames = trf.with_club_names(table, self.players)
            keys = {key: player.name_key for key, player in self.players.items()}
            found = reading.read(named, glossary, precedent, keys, self.progress)
            for key, surname in surnames.items():
                found.traits.setdefault(key, {})["surname"] = surname
        else:
            found = members.read(table)
        found.faults |= odd_names.faults(table, found.names, self.players)
        names = Names(self.players, glossary)
        NameQuestions(names, found, may_have_slips=not (table.is_literal or table.is_members)).ask()
        games = ClubGames(table, glossary, is_careful=self.is_careful)
        plan = Plan(table, self.answers, found, names)
        plan.sheet = _as_a_sheet(plan, guessed)
        return plan, games

    def _with_columns(self, guessed: Table, remembered: Remembered) -> Table:
        self.table = guessed
        known, given = remembered.roles_in(guessed) or {}, roles_given(guessed, self.answers)
        self.table = table = with_roles(with_roles(guessed, known), given)
        answered = known.keys() | given.keys()
        if not (answered or table.is_members):
            checks.check_for_games(table)
        if question := checks.question(table, answered):
            raise Unanswered(question)
        return table


def _continue(plan: Plan, own: Sequence[Sheet]) -> None:
    """Continue the newest of the file's own sheets, and ask the doubts that none of them had."""
    accepted = {key for sheet in own for key in sheet.accepted}
    choices = {"yes": _("That is right: import it as shown")}
    for kind, message, cases in plan.reading.doubts:
        by_key = {name_digest(f"{kind}:{case}"): words for case, words in cases.items()}
        if by_key.keys() - accepted:
            new = [words for key, words in by_key.items() if words and key not in accepted]
            question = Question(f"right:{kind}", message, choices, details=new[:MOST_CASES])
            plan.answers.ask(question._replace(for_all={"yes": "yes"}))
            accepted.update(by_key)
    plan.sheet = plan.sheet._replace(id=own[0].id if own else 0, accepted=sorted(accepted))


def _as_a_sheet(plan: Plan, guessed: Table) -> Sheet:
    table, answers, found = plan.table, plan.answers, plan.reading
    # An empty column may be guessed afresh once it holds something.
    columns = zip(known_sheets.column_keys(table), table.roles, table.columns, strict=True)
    remembered = Remembered(
        [(key, role) for key, role, column in columns if role != IGNORE or not column.empty],
        guessed=table.roles == guessed.roles and not checks.question(guessed, ()),
        header_line=int(answers["header_line"]) if answers["header_line"] else None,
        encoding=answers["encoding"],
        listed_twice=answers["listed_twice"],
        date_order=found.date_order,
        meanings=plan.names.glossary.remembered,
    )
    return Sheet(
        answers=remembered,
        dated=not found.undated.issuperset(row.line.number for row in found.rows),
        is_members=table.is_members,
        tab=table.tab and name_digest(table.tab),
        contents=blake2b("".join(found.cells.values()).encode(), digest_size=8).hexdigest(),
    )
