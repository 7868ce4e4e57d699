"""A number that a club may set, declared beside the rule that uses it."""

from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any, NamedTuple


class Setting(NamedTuple):
    """An int as the default makes it a whole number."""

    variable: str
    default: float
    low: float
    high: float


def setting(variable: str, default: float, low: float, high: float) -> Any:
    """Declare a dataclass field that the environment variable of this name sets."""
    return field(default=default, metadata={"setting": Setting(variable, default, low, high)})


def settings_of(owner: Any) -> dict[str, Setting]:
    """Return the settings that a dataclass declares, by their fields' names."""
    return {one.name: one.metadata["setting"] for one in fields(owner) if "setting" in one.metadata}


def arguments_for(owner: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    """Turn values by variable into the keyword arguments of a dataclass."""
    declared = settings_of(owner).items()
    return {name: values[one.variable] for name, one in declared if one.variable in values}
