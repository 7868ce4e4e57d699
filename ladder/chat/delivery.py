"""One step in telling a chat: putting the next edit into words, or sending one post."""

import logging
from textwrap import wrap

from django.utils import timezone
from django.utils.translation import gettext as _

from ladder.chat import marks, messages, services
from ladder.chat.marks import Mark
from ladder.chat.services import Answer
from ladder.storage import transactions
from ladder.storage.errors import obstacle_behind
from ladder.trail.models import Edit

logger = logging.getLogger(__name__)

SECONDS_BEFORE_RETRIES = (2, 5, 15, 30, 60, 60, 120, 300, 600)
GIVEN_UP_AFTER = 24 * 60 * 60
# With more edits than this waiting, they become one line.
LONGEST_BACKLOG = 30
# Discord takes 2,000 characters, which is the least.
LONGEST_POST = 1900
_SECONDS_TO_SEND = services.CONNECT_SECONDS + services.ANSWER_SECONDS + 10


def step(address: str) -> float | None:
    """Return the seconds until the next step, or None if the chat has heard everything."""
    mark = marks.of(address)
    if not mark:
        return None
    if not mark.outbox:
        return 0 if _compose(address, mark) else None
    if (wait := mark.not_before - _now()) > 0:
        return wait
    if claimed := _claim(address):
        _note(address, claimed, services.send(address, claimed.outbox[0]))
    return 0


def _now() -> float:
    return timezone.now().timestamp()


def _compose(address: str, seen: Mark) -> bool:
    """Fill the outbox with whatever is next. Return False if nothing is."""
    edits = Edit.objects.filter(id__gt=seen.edit_id).order_by("id")
    extra = seen.extras[0] if seen.extras else None
    waiting = list(
        (edits.filter(id__lte=extra[0]) if extra else edits).values_list("id", flat=True)
    )
    if not (waiting or extra):
        return False
    told = waiting if len(waiting) > LONGEST_BACKLOG else waiting[:1]
    text = extra[1] if extra and not told else _words(told)
    with marks.changing(address) as mark:
        # Otherwise another instance has been quicker.
        if (mark.edit_id, mark.extras[:1], mark.outbox) == (seen.edit_id, seen.extras[:1], []):
            mark.edit_id, mark.outbox = max([mark.edit_id, *told]), _in_parts(text or "")
            if not told:
                del mark.extras[0]
            if text is None:
                mark.note_loss(_("It could not be written. The log says why."))
    return True


def _words(edit_ids: list[int]) -> str | None:
    try:
        with transactions.snapshot():
            if len(edit_ids) > 1:
                return messages.about_many(edit_ids[0], edit_ids[-1])
            return messages.about(Edit.objects.get(pk=edit_ids[0]))
    except Exception as error:
        # The database's troubles pass, and the step is tried again.
        if obstacle_behind(error):
            raise
        logger.exception("The post about edit %s could not be written.", edit_ids[0])
        return None


def _in_parts(text: str) -> list[str]:
    return wrap(text, LONGEST_POST, replace_whitespace=False, break_on_hyphens=False)


def _claim(address: str) -> Mark | None:
    """Take the turn to send the first post, unless another instance has."""
    with marks.changing(address) as mark:
        if not mark.outbox or mark.not_before > _now():
            return None
        # Whoever was sending it has died. It may have arrived, so it is not sent again.
        if mark.is_sending:
            mark.note_loss(_("The site stopped while sending, so the post may not have arrived."))
            mark.finish_post()
            return None
        mark.is_sending, mark.not_before = True, _now() + _SECONDS_TO_SEND
        return mark


def _note(address: str, claimed: Mark, answer: Answer) -> None:
    if answer.failure:
        logger.warning("A post to %s failed. %s", answer.service, answer.failure)
    with marks.changing(address) as mark:
        # It took so long that another instance has given the post up.
        if (mark.not_before, mark.is_sending) != (claimed.not_before, True):
            return
        mark.failing_since = mark.failing_since if mark.tries else _now()
        if answer.retry_after is not None and _now() - mark.failing_since < GIVEN_UP_AFTER:
            usual = SECONDS_BEFORE_RETRIES[min(mark.tries, len(SECONDS_BEFORE_RETRIES) - 1)]
            mark.not_before = _now() + min(max(usual, answer.retry_after), GIVEN_UP_AFTER)
            mark.is_sending, mark.tries, mark.failure = False, mark.tries + 1, answer.failure
            return
        if answer.failure:
            mark.note_loss(answer.failure)
        mark.finish_post()
