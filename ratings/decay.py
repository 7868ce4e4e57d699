"""What idle days take from a club Elo rating. The replay never sees this."""

from ratings.rules import Rules
from ratings.systems.elo import START


def decayed(earned: float, idle_days: int, rules: Rules) -> float:
    days = idle_days - rules.grace_days
    if earned <= START or days <= 0 or not rules.decay_rate:
        return earned
    lead = earned - START
    weeks, days_into_week = divmod(days, 7)
    for week in range(1, weeks + 1):
        lead *= 1 - min(rules.decay_rate * week, 1)
        if not lead:
            return START
    return START + lead * (1 - min(rules.decay_rate * (weeks + 1), 1) * days_into_week / 7)
