"""Turning a file's bytes into text."""

import chardet


class Undecodable(ValueError):
    """Its one argument is the encoding that was tried."""


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Return the text and its encoding, which is guessed unless it is given."""
    encoding = encoding or _likely_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding.lower()
    except (LookupError, ValueError):
        raise Undecodable(encoding) from None


def _likely_encoding(data: bytes) -> str:
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    return found["encoding"] or "latin-1"
