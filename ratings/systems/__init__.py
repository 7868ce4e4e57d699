"""Every rating system, by the name that URLs and settings use."""

from collections.abc import Callable
from typing import Any

from ratings.rules import Rules
from ratings.systems.base import System
from ratings.systems.elo import Elo
from ratings.systems.glicko2 import Glicko2
from ratings.systems.ogs import Ogs

# The first is the default.
SYSTEMS: dict[str, Callable[[Rules], System[Any]]] = {
    Elo.key: Elo,
    Ogs.key: Ogs,
    Glicko2.key: Glicko2,
}


def system_for(key: str, rules: Rules, *, doubles: bool) -> System[Any]:
    """Only club Elo rates doubles."""
    return Elo(rules) if doubles else SYSTEMS[key](rules)
