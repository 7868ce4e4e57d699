"""Writing a file so that it is either whole or as it was."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def draft_of(path: Path, mode: int) -> Iterator[Path]:
    """Give a path to write to, which takes the file's place if no error is raised."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".ladder-") as folder:
        draft = Path(folder, "draft")
        yield draft
        draft.chmod(mode)
        draft.replace(path)


@contextmanager
def replacing(path: Path, mode: int) -> Iterator[BinaryIO]:
    with draft_of(path, mode) as draft, draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
