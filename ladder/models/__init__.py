"""What happened, and nothing that can be derived from it."""

from ladder.models.match import SEATS, DayField, Match, MatchQuerySet, PlaceField, involving
from ladder.models.player import NameKeyField, Player

# Migrations name the three fields by this path.
__all__ = [
    "SEATS",
    "DayField",
    "Match",
    "MatchQuerySet",
    "NameKeyField",
    "PlaceField",
    "Player",
    "involving",
]
