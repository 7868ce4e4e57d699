"""Whether the code that is running may show the real name of a player who has a public one.

By default it may not, so a new page, post or download is safe without knowing of this.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_sees_real_names = ContextVar("sees_real_names", default=False)


@contextmanager
def real_names(shown: bool = True) -> Iterator[None]:
    earlier = _sees_real_names.set(shown)
    try:
        yield
    finally:
        _sees_real_names.reset(earlier)


def shown_name(name: str, public_name: str) -> str:
    return public_name if public_name and not _sees_real_names.get() else name
