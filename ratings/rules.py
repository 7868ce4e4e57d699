"""A club's rules: the gate, the seasons, and each rating system as the club has set it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, cast

from ratings.periods import MONTHS, PeriodKind, Seasons
from ratings.settings import Number, arguments_for, gettext_noop, setting, settings_of
from ratings.systems import SYSTEMS
from ratings.systems.base import System
from ratings.systems.elo import Elo


@dataclass(frozen=True)
class Rules:
    systems: Mapping[str, System[Any]]
    gate: int = setting(
        "GATE_OPPONENTS",
        3,
        Number(0, 100, whole=True),
        gettext_noop("Opponents before a rank"),
        gettext_noop("The different opponents that a player must face to be ranked."),
        example="2",
    )
    seasons: Seasons = setting(
        "SEASON_STARTS",
        Seasons(),
        Seasons.read,
        gettext_noop("Seasons start on"),
        gettext_noop("Each season has a table and a champion of its own."),
        example="09-01",
        spelling="Month and day, with commas between several.",
    )

    @classmethod
    def of(cls, **values: Any) -> Self:
        """Build the rules from values by variable, as in `Rules.of(ELO_K=24)`."""
        systems = {key: system(**arguments_for(system, values)) for key, system in SYSTEMS.items()}
        return cls(systems, **arguments_for(cls, values))

    @property
    def club_elo(self) -> Elo:
        """The system that decides titles, and that rates whatever another system can't."""
        return cast(Elo, self.systems[Elo.key])

    @property
    def period_kinds(self) -> list[PeriodKind]:
        """The kinds of period that have a title, the greater first."""
        return [self.seasons, MONTHS] if self.seasons else [MONTHS]

    def systems_for(self, team_size: int) -> list[System[Any]]:
        return [system for system in self.systems.values() if team_size in system.team_sizes]

    def system_for(self, key: str, team_size: int) -> System[Any]:
        wanted = self.systems[key]
        return wanted if team_size in wanted.team_sizes else self.club_elo


SETTINGS = [
    declared for owner in (Rules, *SYSTEMS.values()) for declared in settings_of(owner).values()
]
