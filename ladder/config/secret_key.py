"""The secret that signs cookies: the one given, or else one that is made and kept."""

import secrets
from functools import cache
from hashlib import sha512
from pathlib import Path

from django.utils.functional import lazy

from ladder.config.environment import created, text
from ladder.storage.files import replacing
from ladder.storage.locks import file_lock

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
        # Processes that start together must agree on one secret.
        with file_lock(
            folder / "secret_key.lock", "another Ladder process to write the secret key"
        ):
            if not path.exists():
                with replacing(path, mode=0o600) as file:
                    file.write(secrets.token_urlsafe(50).encode())
    return path.read_text("utf-8").strip()
