"""What the pages of an import show: its columns, and its questions."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ladder.importing.columns.roles import EXPORTED, IGNORE, USUAL
from ladder.importing.columns.table import Table
from ladder.importing.formats.sheets import ENCODINGS
from ladder.importing.forms import ABOUT_THE_TABLE, MORE
from ladder.importing.questions import Answers, Question
from ladder.importing.summary import MOST_LISTED

FIRST_ROWS = 5
# These are ticks on the last step, beside what they are about.
_TICKS = ("delete_gone", "replace_ratings", "start_ratings")


class ColumnMenu(NamedTuple):
    label: str
    role: str
    choices: dict[str, Any]
    is_long: bool


def column_menus(table: Table, guess: Sequence[str], sent: Sequence[str]) -> list[ColumnMenu]:
    """A menu is short, unless "Something else" was `sent` from it."""
    roles, menus = table.known_roles, []
    for at, own in enumerate(guess or table.roles):
        is_long = MORE in sent[at : at + 1]
        offered = roles.keys() - EXPORTED if is_long or table.is_members else {IGNORE, *USUAL}
        choices = {role: roles[role] for role in roles if role in offered or role == own}
        if not (is_long or table.is_members):
            choices[MORE] = _("Something else…")
        menus.append(ColumnMenu(table.label(at), own, choices, is_long))
    return menus


def first_rows(table: Table) -> list[list[str]]:
    return [line.pick(range(len(table.roles))) for line in table.lines[:FIRST_ROWS]]


def about_the_table(table: Table) -> list[Question]:
    kinds = {"results": _("Results"), "members": _("A list of members")}
    header = str(table.header.number if table.header else 0)
    questions = [
        Question(
            "kind", _("This is"), kinds, reading=kinds["members" if table.is_members else "results"]
        ),
        Question("header_line", _("The header’s line, or 0 for none"), {}, "number", header),
    ]
    if len(table.tabs) > 1:
        questions.append(
            Question("sheet", _("Sheet"), {tab: tab for tab in table.tabs}, reading=table.tab)
        )
    if table.encoding:
        questions.append(Question("encoding", _("Encoding"), ENCODINGS, reading=table.encoding))
    return questions


def to_ask(answers: Answers, stopped_by: Sequence[Question]) -> list[Question]:
    """Return the open questions. A name is worth a look, even if it is probably someone new."""
    names = (question for question in answers.asked.values() if question.option == "name")
    unlikely = [name for name in names if name.for_all and not answers.to(name)]
    questions = {question.key: question for question in (*stopped_by, *answers.open, *unlikely)}
    return _with_one_for_all(list(questions.values()))


def _with_one_for_all(questions: list[Question]) -> list[Question]:
    for_all = {
        "name": {
            "same": _("Each is the player who is offered"),
            "rename": _("Each is that player, and takes the new name"),
            "player": _("Each name is right as it stands"),
        },
        "line": next((question.choices for question in questions if question.option == "line"), {}),
    }
    counts = Counter(question.option for question in questions if question.for_all)
    shown = []
    for option in (option for option in for_all if counts[option] > 2):
        possible = {answer for question in questions for answer in question.for_all}
        choices = {answer: words for answer, words in for_all[option].items() if answer in possible}
        text = _("One answer for all %(count)s below, except those that you answer")
        shown.append(Question(option, text % {"count": counts[option]}, choices))
    first = [question for question in questions if question.option not in for_all]
    for option in for_all:
        first += [question for question in (*shown, *questions) if question.option == option][
            :MOST_LISTED
        ]
    return first


def settled(answers: Answers) -> list[Question]:
    """Return the questions that have an answer, or need none, the general ones first."""
    asked = (
        question
        for question in answers.asked.values()
        if question.key not in (*_TICKS, *ABOUT_THE_TABLE)
    )
    return sorted(asked, key=lambda question: bool(question.subject))[:MOST_LISTED]
