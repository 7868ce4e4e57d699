"""The questions that a club night puts to its organiser before it acts."""

from collections.abc import Iterable, Mapping

from django.http import HttpRequest

from ladder.models import Player


class Ask(Exception):
    """Nothing is done until the organiser has chosen one of the answers."""

    def __init__(self, question: str, answers: Mapping[str, str]) -> None:
        self.question, self.answers = question, answers


def answer_to(request: HttpRequest, question: str, answers: Mapping[str, str]) -> str:
    """Return the organiser's answer, or ask for it. A form comes back with all its answers."""
    for answer in request.POST.getlist("answer"):
        if answer in answers:
            return answer
    raise Ask(question, answers)


def names_of(players: Iterable[int]) -> str:
    return ", ".join(Player.objects.filter(id__in=players).values_list("name", flat=True))
