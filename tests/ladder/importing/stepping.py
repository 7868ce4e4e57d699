"""Going through an import's pages, as an organiser does."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club import filled

IMPORT = "/admin/import/"


def send(client, contents):
    """Paste text or upload bytes."""
    is_a_file = isinstance(contents, bytes)
    sent = {"file": SimpleUploadedFile("club.csv", contents)} if is_a_file else {"text": contents}
    return client.post(IMPORT, sent)


def bring(client, contents):
    """Send it, and accept any guess at its columns."""
    page = send(client, contents)
    return press(client, page) if step(page) == "columns" else page


def press(client, page, button="", answers=None, **fields):
    """`button` is "confirm", "bad_lines", a step to go back to, or blank to go on."""
    sent = filled(page) | fields | {f"answer:{key}": text for key, text in (answers or {}).items()}
    pressed = {"go": button} if button in ("columns", "questions") else {button or "on": ""}
    return client.post(IMPORT, sent | pressed, follow=True)


def answer(client, page, answers):
    return press(client, page, "", answers)


def step(page):
    return page.context.get("step", "upload")


def asked(page):
    assert step(page) == "questions"
    return [question.key for question, _answer in page.context["questions"]]
