"""The secret that signs cookies: the one given, or else one that is made and kept."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from hashlib import sha512
from pathlib import Path

from django.utils.functional import lazy

from ladder.config.environment import created, text

SHORTEST_SECRET = 32


def secret_key(folder: Path) -> str:
    if given := text("SECRET_KEY"):
        # Render's 256 random bits come as 44 characters, which Django's check calls too few.
        return sha512(given.encode()).hexdigest() if SHORTEST_SECRET <= len(given) < 50 else given
    # Made on first use, so that commands which sign nothing can run on a read-only disk.
    return lazy(_generated_secret, str)(folder)


@cache
def _generated_secret(folder: Path) -> str:
    path = created(folder) / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
