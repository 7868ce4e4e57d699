"""Every rating system, by the key that URLs and settings use."""

from typing import Any

from ratings.systems import bayes, elo, glicko2, ogs
from ratings.systems.base import System

# The first is the default.
_ALL: list[type[System[Any]]] = [
    elo.Elo,
    ogs.Ogs,
    glicko2.Glicko2,
    bayes.Bayes,
]
SYSTEMS = {system.key: system for system in _ALL}
