"""A value that a club may set, declared beside the rule that uses it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import field, fields
from typing import Any, NamedTuple


class Setting(NamedTuple):
    variable: str
    default: Any
    # Turns what was typed into a value. Its ValueError says what is wanted, as in "a number".
    read: Callable[[str], Any]
    meaning: str
    example: str


def gettext_noop(text: str) -> str:
    """Mark text for translation, which is done where it is shown."""
    return text


def setting(
    variable: str, default: Any, read: Callable[[str], Any], meaning: str, example: str
) -> Any:
    """Declare a dataclass field that the variable of this name sets."""
    declared = Setting(variable, default, read, meaning, example)
    return field(default=default, metadata={"setting": declared})


def number(low: float, high: float, *, whole: bool = False) -> Callable[[str], Any]:
    """Return a reader of numbers from `low` to `high`."""

    def read(text: str) -> float:
        with suppress(ValueError):
            value = int(text) if whole else float(text)
            if low <= value <= high:
                return value
        raise ValueError(f"{'a whole number' if whole else 'a number'} from {low:g} to {high:g}")

    return read


def settings_of(owner: Any) -> dict[str, Setting]:
    """Return the settings that a dataclass declares, by their fields' names."""
    return {
        attribute.name: attribute.metadata["setting"]
        for attribute in fields(owner)
        if "setting" in attribute.metadata
    }


def arguments_for(owner: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    """Turn values by variable into the keyword arguments of a dataclass."""
    return {
        name: values[declared.variable]
        for name, declared in settings_of(owner).items()
        if declared.variable in values
    }
