"""The rules that a club may tune."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rules:
    k: float = 32.0
    grace_days: int = 7
    decay_rate: float = 0.02
    gate: int = 3
    tau: float = 0.5
