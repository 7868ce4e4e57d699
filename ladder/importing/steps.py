"""What each page of an import shows: its columns, its questions, or what will change."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from ladder.importing.columns.roles import EXPORTED, IGNORE, USUAL
from ladder.importing.columns.table import Table
from ladder.importing.formats.sheets import ENCODINGS
from ladder.importing.forms import ABOUT_THE_TABLE, MORE
from ladder.importing.plan.pairing import ABOUT_A_LINE
from ladder.importing.plan.plan import Decision, Plan
from ladder.importing.questions import Answers, Question
from ladder.importing.summary import MOST_LISTED, Summary

FIRST_ROWS = 5
# These are ticks on the last step, beside what they are about.
_TICKS = ("delete_gone", "change_back", "replace_ratings", "start_ratings")
_FOR_ALL: dict[str, dict[str, Any]] = {
    "name": {
        "same": _("Each is the player who is offered"),
        "rename": _("Each is that player, and takes the new name"),
        "player": _("Each name is right as it stands"),
    },
    "line": ABOUT_A_LINE,
}


class ColumnMenu(NamedTuple):
    label: str
    role: str
    choices: dict[str, Any]
    is_long: bool


def columns(
    table: Table, answers: Answers, asked: Sequence[Question], sent: Sequence[str]
) -> dict[str, Any]:
    """A column's menu is short, unless "Something else" was `sent` from it."""
    # A guess must not replace what has been chosen.
    guess = asked[0].suggestion.split() if asked and not answers.about("column") else []
    roles, menus = table.known_roles, []
    for at, own in enumerate(guess or table.roles):
        is_long = MORE in sent[at : at + 1]
        is_whole = is_long or table.is_members
        offered = roles.keys() - EXPORTED if is_whole else {IGNORE, *USUAL}
        choices = {role: roles[role] for role in roles if role in offered or role == own}
        choices |= {} if is_whole else {MORE: _("Something else…")}
        menus.append(ColumnMenu(table.label(at), own, choices, is_long))
    rows = [line.pick(range(len(menus))) for line in table.lines[:FIRST_ROWS]]
    questions = _filled_in(_about_the_table(table), answers)
    return {
        "title": _("Columns"),
        "notices": asked,
        "menus": menus,
        "rows": rows,
        "questions": questions,
    }


def _about_the_table(table: Table) -> Iterable[Question]:
    kinds = {"results": _("Results"), "members": _("A list of members")}
    kind, header = kinds["members" if table.is_members else "results"], table.header
    yield Question("kind", _("This is"), kinds, reading=kind)
    line = str(header.number if header else 0)
    yield Question("header_line", _("The header’s line, or 0 for none"), {}, "number", line)
    if len(table.tabs) > 1:
        yield Question("sheet", _("Sheet"), {tab: tab for tab in table.tabs}, reading=table.tab)
    if table.encoding:
        yield Question("encoding", _("Encoding"), ENCODINGS, reading=table.encoding)


def to_ask(answers: Answers, stopped_by: Sequence[Question]) -> list[Question]:
    """Return the open questions. A name is worth a look, even if it is probably someone new."""
    names = (name for name in _unanswered_names(answers) if name.for_all)
    asked = {question.key: question for question in (*stopped_by, *answers.open, *names)}.values()
    listed = [question for question in asked if question.option not in _FOR_ALL]
    for option, choices in _FOR_ALL.items():
        own = [question for question in asked if question.option == option]
        if len(own) > 2:
            possible = {answer for question in own for answer in question.for_all}
            text = _("One answer for all %(count)s below, except those that you answer")
            offered = {answer: choices[answer] for answer in choices if answer in possible}
            listed.append(Question(option, text % {"count": len(own)}, offered))
        listed += own[:MOST_LISTED]
    return listed


def _unanswered_names(answers: Answers) -> list[Question]:
    names = (question for question in answers.asked.values() if question.option == "name")
    return [name for name in names if not answers.to(name)]


def questions(answers: Answers, open_: Sequence[Question]) -> dict[str, Any]:
    """With none open, show those that can be changed, with the event last of the general ones."""
    settled = [one for one in answers.asked.values() if one.key not in (*_TICKS, *ABOUT_THE_TABLE)]
    settled.sort(key=lambda question: (bool(question.subject), question.key.startswith("event")))
    shown = _filled_in(open_ or settled[:MOST_LISTED], answers)
    return {"title": _("Questions"), "are_open": bool(open_), "questions": shown}


def changes(plan: Plan) -> dict[str, Any]:
    answers = plan.answers
    slips = (name for name in _unanswered_names(answers) if "nobody" not in name.choices)
    return {
        "title": _("What will change"),
        "summary": Summary(plan),
        "problems": plan.problems,
        "slips": _filled_in(slips, answers),
        "start_ratings": not plan.table.is_results_file and answers.asked.get("start_ratings"),
        "ticked": [key for key in answers.given if answers[key] == "yes"],
        "previewed": digest(plan),
    }


def digest(plan: Plan) -> str:
    """Return a hash of what the last step shows, except what a tick beside it changes."""
    ticked = (Decision.GONE, Decision.OLDER)
    rows = [row._replace(new=None) if row.decision in ticked else row for row in plan.rows]
    names = [(name, plan.names.id_of(name)) for name in plan.reading.names]
    return sha256(repr((plan.game, rows, names, plan.reading.traits)).encode()).hexdigest()


def _filled_in(questions: Iterable[Question], answers: Answers) -> list[tuple[Question, str]]:
    return [(one, answers.to(one) or ("" if one.reading else one.suggestion)) for one in questions]
