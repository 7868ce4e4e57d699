"""Turning a file's bytes into text."""

import chardetng_py
import webencodings


class Undecodable(ValueError):
    """Its one argument is the encoding that was tried."""


def decode(data: bytes, label: str = "") -> tuple[str, str]:
    """Return the text and its encoding, which is guessed if nothing says what it is."""
    label = label or chardetng_py.detect(data, allow_utf8=True).replace("cp", "windows-")
    try:
        text, encoding = webencodings.decode(data, label, errors="strict")
    except (LookupError, ValueError):
        raise Undecodable(label) from None
    return text, encoding.name
