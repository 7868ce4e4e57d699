"""Reading and answering the question about the same game."""

from tests.club import buttons, press, words

SAME, ANOTHER, KEEP, MINE = "The same game", "Another game", "Keep the stored", "Mine is right"


def is_asked(response):
    return "Is this the same game?" in words(response)


def about(response):
    """The stored results that the page asks about."""
    return [choice.case.match.pk for choice in response.context["question"].choices]


def answer(client, page, *labels):
    for label in labels:
        page = press(client, page, label)
    return page


def answers(page):
    return [button["words"] for button in buttons(page)]
