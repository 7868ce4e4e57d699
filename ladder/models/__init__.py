"""What happened, and nothing that can be derived from it."""

from ladder.models.match import SEATS, DayField, Match, MatchQuerySet, involving
from ladder.models.player import NameKeyField, Player

# Migrations name the two fields by this path.
__all__ = ["SEATS", "DayField", "Match", "MatchQuerySet", "NameKeyField", "Player", "involving"]
