"""Keeping small pieces of text, which are slow to translate and are printed again and again."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.translation import get_language

Printer = TypeVar("Printer", bound=Callable[..., Any])


def kept_by_language(printer: Printer) -> Printer:
    """For a function whose text depends only on its arguments and the language."""
    kept = lru_cache(4096, typed=True)(lambda _language, *arguments: printer(*arguments))

    @wraps(printer)
    def printed(*arguments: Any) -> Any:
        return kept(get_language(), *arguments)

    return cast(Printer, printed)
