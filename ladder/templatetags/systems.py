"""Letting each rating system speak for itself."""

from typing import Any

from django import template

from ratings.systems.base import System

register = template.Library()


@register.filter
def part(system: System[Any], name: str) -> list[str]:
    """For `include`: the system's own template of this name, or else the default one."""
    return [f"boards/systems/{system.key}/{name}.html", f"boards/systems/default/{name}.html"]
