"""What an import would do. The summary shows this and the save writes it, so they can't differ."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.club.events import Event
from ladder.importing.columns.table import Table
from ladder.importing.plan.known_sheets import Sheet
from ladder.importing.plan.names import Names
from ladder.importing.plan.players import PlayerPlan
from ladder.importing.questions import Answers, Question, Unanswered
from ladder.importing.refusals import Refusal
from ladder.importing.values.reading import Problem, Reading
from ladder.models.records import Result


class Decision(Enum):
    ADD = auto()
    # It is here already, though it may yet join an event or move to another game.
    RECORDED = auto()
    # It came by another door, and the sheet fills in what it lacks.
    CONFIRM = auto()
    CORRECT = auto()
    # The row has changed, but the result was entered, edited or deleted here.
    KEEP_OURS = auto()
    # The row is as it once was, in what may be an older copy of the sheet.
    OLDER = auto()
    # The row is now read as no game, or as one that came by another door.
    WITHDRAW = auto()
    # The row has left the sheet.
    GONE = auto()


class RowPlan(NamedTuple):
    decision: Decision
    # 0 for a result that has no row in this file.
    line: int
    result_id: int
    # The result now, and afterwards. Neither has metadata.
    old: Result | None
    new: Result | None
    # The game as the sheet has it, where that is to be shown or kept with the result.
    row: Result | None = None

    @property
    def is_declined(self) -> bool:
        """Whether the row says something else, which is shown and not saved."""
        return self.decision in (Decision.KEEP_OURS, Decision.OLDER) and self.new == self.old


@dataclass
class Plan:
    """Make it and save it under one `write_transaction()`, so that nothing comes between."""

    table: Table
    answers: Answers
    reading: Reading
    names: Names
    game: str = ""
    # As it is to be remembered. Its id is 0 if it is new.
    sheet: Sheet = field(default_factory=Sheet)
    rows: list[RowPlan] = field(default_factory=list)
    # By their ids, which are below zero for new players.
    players: dict[int, PlayerPlan] = field(default_factory=dict)
    # Those whose starting values a members' list would replace, if that were asked for.
    kept_players: list[PlayerPlan] = field(default_factory=list)
    # By players' ids: their rungs from now, or else those on which the ladder opened.
    rungs: dict[int, int] = field(default_factory=dict)
    # Those that get another kind, with that kind.
    events: list[Event] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        return sorted(self.reading.problems, key=lambda problem: problem.line.number)

    def rows_to(self, *decisions: Decision) -> list[RowPlan]:
        return [row for row in self.rows if row.decision in decisions]

    def check(self) -> None:
        """Refuse a plan that may not be saved yet."""
        questions, problems = self.answers.open, self.reading.problems
        if problems and self.answers["skip_bad_rows"] != "yes":
            message = _("Nothing was saved, because of bad lines: %(count)s.")
            questions.append(Question("skip_bad_rows", message % {"count": len(problems)}))
        if questions:
            raise Unanswered(*questions)
        if problems and not self.reading.names:
            raise Refusal(_("Nothing was saved, because every line is bad."))
