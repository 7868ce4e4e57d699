"""What an import asks, and its answers. The page and the command both show these questions."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from ladder.importing.refusals import Refusal
from ladder.text.names import name_key

YES_OR_NO = {"yes": _("Yes"), "no": _("No")}


class Question(NamedTuple):
    # An option of the command, perhaps with a colon and what it is about: "line:7".
    key: str
    text: Any
    # Each answer, with its words.
    choices: Mapping[str, Any] = {}
    # "text", "date" or "number", if an answer can be typed.
    typed: str = ""
    # In words, what holds without an answer. If it is blank, the question must be answered.
    reading: Any = ""
    # An answer that is filled in on the page, and holds only once it is sent.
    suggestion: str = ""
    details: Sequence[str] = ()
    # What an answer under the bare option, which is for all such questions, means for this one.
    for_all: Mapping[str, str] = {}

    @property
    def option(self) -> str:
        return self.key.partition(":")[0]

    @property
    def subject(self) -> str:
        return self.key.partition(":")[2]


class Unanswered(Refusal):
    """The import can go no further without these answers."""

    def __init__(self, *questions: Question) -> None:
        super().__init__(" ".join(str(question.text) for question in questions))
        self.questions = questions


class Answers:
    """The answers by their questions' keys, and a record of all that has been asked.

    Asking does not stop the reading, so that one page can have every open question.
    """

    def __init__(self, given: Mapping[str, str]) -> None:
        self.given = {key: answer for key, answer in given.items() if answer}
        self._by_key = {name_key(key): answer for key, answer in self.given.items()}
        self.asked: dict[str, Question] = {}

    def __getitem__(self, key: str) -> str:
        return self._by_key.get(name_key(key), "")

    def about(self, option: str) -> dict[str, str]:
        """Return the answers under one option, by what each is about."""
        parts = ((key.partition(":"), answer) for key, answer in self.given.items())
        return {subject: answer for (own, _, subject), answer in parts if own == option and subject}

    def to(self, question: Question) -> str:
        answer = self[question.key]
        if answer and (question.typed or answer in question.choices):
            return answer
        return question.for_all.get(self[question.option], "")

    def ask(self, question: Question) -> str:
        """Return the answer, or "" if there is none."""
        self.asked[name_key(question.key)] = question
        return self.to(question)

    def allow(self, key: str, text: str) -> bool:
        """Offer something that is done only if it is wanted."""
        return self.ask(Question(key, text, YES_OR_NO, reading=YES_OR_NO["no"])) == "yes"

    @property
    def open(self) -> list[Question]:
        unsettled = (question for question in self.asked.values() if not question.reading)
        return [question for question in unsettled if not self.to(question)]

    def lack(self, *options: str) -> bool:
        return any(question.option in options for question in self.open)

    @property
    def date(self) -> datetime.date | None:
        """The date of the rows that have none."""
        return datetime.date.fromisoformat(self["date"]) if self["date"] else None
