"""A value that a club may set, declared beside the rule that uses it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple


class Setting(NamedTuple):
    variable: str
    default: Any
    # Turns what was typed into a value. Its ValueError says what is wanted, as in "a number".
    read: Callable[[str], Any]
    label: str
    meaning: str
    example: str
    # How it is typed, where a form has a control of its own.
    spelling: str


def gettext_noop(text: str) -> str:
    """Mark text for translation, which is done where it is shown."""
    return text


def setting(
    variable: str,
    default: Any,
    read: Callable[[str], Any],
    label: str,
    meaning: str,
    example: str,
    spelling: str = "",
) -> Any:
    """Declare a dataclass field that the variable of this name sets."""
    declared = Setting(variable, default, read, label, meaning, example, spelling)
    return field(default=default, metadata={"setting": declared})


@dataclass(frozen=True)
class Number:
    """Reads a number from `low` to `high`."""

    low: float
    high: float
    whole: bool = False
    # A form shows a share in per cent.
    is_share: bool = False

    def __call__(self, text: str) -> float:
        with suppress(ValueError):
            value = int(text) if self.whole else float(text)
            if self.low <= value <= self.high:
                return value
        kind = "a whole number" if self.whole else "a number"
        raise ValueError(f"{kind} from {self.low:g} to {self.high:g}")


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
