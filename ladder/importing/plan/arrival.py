"""A file's lines as the club's results, and the sheet that the file turns out to be."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext as _

from ladder.importing.plan import trf
from ladder.importing.plan.games import ClubGames
from ladder.importing.plan.history import History
from ladder.importing.plan.known_sheets import Sheet
from ladder.importing.plan.matching import Matcher
from ladder.importing.plan.plan import Plan
from ladder.importing.plan.recognising import Recogniser, as_read_before
from ladder.importing.refusals import BadRow
from ladder.importing.values.reading import Problem
from ladder.importing.values.rows import ParsedRow
from ladder.models.records import Result


class Arrival:
    def __init__(self, plan: Plan, games: ClubGames, sheets: Sequence[Sheet]) -> None:
        self.plan, self.games, reading = plan, games, plan.reading
        # By their lines' numbers, oldest first. A row's game is blank unless it names one.
        self.rows: dict[int, Result] = {}
        for parsed in reading.rows:
            row = self._result_of(parsed)
            if len(set(players := row.players)) == len(players):
                self.rows[parsed.line.number] = row
            else:
                cause = BadRow(_("Two of these names are one player here."))
                reading.problems.append(Problem(parsed.line, cause, parsed.played_at))
        if plan.table.format == "trf":
            self.rows = trf.on_stored_days(self.rows, games, plan.answers["game"])
        self.history = History(games)
        self.matcher = Matcher(self.history, plan.names.namesakes)
        digests, ids = set(reading.cells.values()), {sheet.id for sheet in sheets}
        earlier = self.history.rows_written_as(digests, ids) if sheets else {}
        self.as_before = as_read_before(self.rows, reading, earlier)
        days = {row.day for row in (*self.rows.values(), *self.as_before.values())}
        self.history.load_around(days)
        known_as = {line: self.as_before.get(line, row) for line, row in self.rows.items()}
        recogniser = Recogniser(self.matcher, known_as, reading.undated, plan.answers)
        self.recognition = recogniser.among(sheets)
        self.sheets_game = self.recognition.game(self.history, self.rows)

    def _result_of(self, row: ParsedRow) -> Result:
        day = None if row.line.number in self.plan.reading.undated else row.played_at.date()
        a, b = self.plan.names.ids_on(row.a, day), self.plan.names.ids_on(row.b, day)
        details = row.outcome._asdict() | row.details
        del details["against"]
        if "game" in details:
            details["game"] = self.games.meant_by(details["game"])
        return Result.between(a, b, row.played_at, **details)

    def in_its_game(self, line: int) -> Result:
        """Return the row with its game filled in, and its event as the club calls it."""
        row = self.rows[line]
        game = row.game or self.plan.game
        return row._replace(game=game, event=row.event and self.games.event_today(row.event, game))

    @cached_property
    def in_events(self) -> dict[int, Result]:
        return {line: self.in_its_game(line) for line, row in self.rows.items() if row.event}

    @property
    def is_as_last_time(self) -> bool:
        """Whether the file is cell for cell the one that its sheet last came as."""
        return any(old.contents == self.plan.sheet.contents for old in self.recognition.sheets[:1])

    @property
    def sheets_events(self) -> set[str]:
        present = self.history.present
        return {present[one].event for one in self.recognition.ids if one in present} - {""}
