"""Writing a file so that it is either whole or as it was."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_PREFIX, _DRAFT = ".ladder-", "draft"
# A draft that nothing has written to for this long has lost its writer.
_ABANDONED_AFTER_SECONDS = 3600


@contextmanager
def draft_of(path: Path, mode: int) -> Iterator[Path]:
    """Give a path to write to, which takes the file's place if no error is raised."""
    path = path.resolve()
    remove_abandoned_drafts(path.parent)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=_PREFIX) as folder:
        draft = Path(folder, _DRAFT)
        yield draft
        draft.chmod(mode)
        draft.replace(path)


@contextmanager
def replacing(path: Path, mode: int) -> Iterator[BinaryIO]:
    with draft_of(path, mode) as draft, draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def remove_abandoned_drafts(parent: Path) -> None:
    """Delete what killed writers left in this folder, and nothing else."""
    for draft in list(parent.glob(f"{_PREFIX}*/{_DRAFT}")):
        # Another process may be doing the same.
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                # A copy of a database has its journal beside it.
                for file in list(draft.parent.glob(f"{_DRAFT}*")):
                    file.unlink()
                draft.parent.rmdir()
