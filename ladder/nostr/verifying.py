"""Checking any authority's attestations, and reading current ratings from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple

from ladder.nostr import attestations
from ladder.nostr.attestations import ATTESTATION, Attestation, Nonconforming
from ladder.nostr.signing import flaw
from ratings.glicko2 import update

# What two right implementations may differ by, since the volatility is found by iteration.
_SLACK = (1e-4, 1e-4, 1e-7)
# However coarse or unstable the inputs, so that odd ones can't excuse any answer.
_MOST_ALLOWED = (5, 5, 0.02)


class Pool(NamedTuple):
    authority: str
    game: str
    variant: str = ""


@dataclass
class Findings:
    """Reasons go by the name of the event."""

    sound: list[Attestation] = field(default_factory=list)
    bad: dict[str, str] = field(default_factory=dict)
    unchecked: dict[str, str] = field(default_factory=dict)
    withdrawn: int = 0
    superseded: int = 0

    def ratings(self, *, per_variant: bool) -> dict[Pool, list[Attestation]]:
        """Each player's most recent attestation in each pool, best rating first."""
        latest: dict[Pool, dict[str, Attestation]] = defaultdict(dict)
        for one in sorted(self.sound, key=lambda one: (-one.created_at, one.id)):
            if not (per_variant and len(set(one.variants)) > 1):
                variant = one.variants[0] if per_variant and one.variants else ""
                latest[Pool(one.authority, one.game, variant)].setdefault(one.player, one)
        return {
            pool: sorted(latest[pool].values(), key=lambda one: -Decimal(one.post[0]))
            for pool in sorted(latest)
        }


def verify(events: Mapping[str, Any], authorities: Sequence[str] = ()) -> Findings:
    """`events` are as they came, each under the place where it was found."""
    findings = Findings()
    canonical = _canonical(_genuine(events, authorities, findings), findings)
    games: dict[Pool, list[Attestation]] = defaultdict(list)
    for one in canonical:
        games[Pool(one.authority, one.game)].append(one)
    for pool in games.values():
        _recompute(pool, findings)
    findings.sound = [one for one in canonical if one.id not in findings.bad]
    return findings


def _genuine(
    events: Mapping[str, Any], authorities: Sequence[str], findings: Findings
) -> list[Any]:
    genuine = {}
    for place, event in events.items():
        fields = event if isinstance(event, dict) else {}
        if authorities and fields and fields.get("pubkey") not in authorities:
            continue
        if reason := flaw(event):
            claimed = str(fields.get("id", ""))[:64]
            findings.bad[f"{claimed} ({place})" if claimed.isalnum() else place] = reason
        else:
            genuine[event["id"]] = event
    return list(genuine.values())


def _canonical(events: list[Any], findings: Findings) -> list[Attestation]:
    """Oldest first: what is left after deletions, the constraints and race resolution."""
    withdrawn = attestations.withdrawn(events)
    first: dict[tuple[str, str, str], Attestation] = {}
    for event in sorted(events, key=lambda event: (event["created_at"], event["id"])):
        if event["kind"] != ATTESTATION:
            continue
        if (event["pubkey"], event["id"]) in withdrawn:
            findings.withdrawn += 1
            continue
        try:
            one = attestations.read(event)
        except Nonconforming as reason:
            findings.bad[event["id"]] = str(reason)
        else:
            findings.superseded += (
                first.setdefault((one.authority, one.player, one.duel), one) != one
            )
    return list(first.values())


def _recompute(pool: list[Attestation], findings: Findings) -> None:
    duels: dict[str, list[Attestation]] = defaultdict(list)
    for one in pool:
        duels[one.duel].append(one)
    lone_times = [sides[0].created_at for sides in duels.values() if len(sides) == 1]
    breaks = {one.id: prior for one, prior in _breaks(pool)}
    for one in pool:
        others = [other for other in duels[one.duel] if other != one]
        prior = breaks.get(one.id)
        if reason := _fault(one, others):
            findings.bad[one.id] = reason
        elif prior and not any(prior.created_at <= at <= one.created_at for at in lone_times):
            findings.bad[one.id] = (
                f"its glicko2_pre is not the glicko2_post of {prior.id} before it"
            )
        elif prior:
            findings.unchecked[one.id] = "the player's attestation before it is missing"
        elif not others:
            findings.unchecked[one.id] = "the opponent's attestation is missing"


def _breaks(pool: list[Attestation]) -> Iterator[tuple[Attestation, Attestation]]:
    """Attestations that don't start where the player's last one ended, each with that one.

    An authority may keep a pool per game or per variant, so either story will do.
    """
    stories: dict[object, list[Attestation]] = defaultdict(list)
    for one in pool:
        stories[one.player].append(one)
        stories[one.player, one.variants].append(one)
    broken: dict[str, list[Attestation]] = defaultdict(list)
    variant_starts = set()
    for key, story in stories.items():
        before: list[Attestation] = []
        for _second, group in groupby(story, key=lambda one: one.created_at):
            # Within one second, any order may be the true one.
            together = list(group)
            for one in together if before else ():
                if not any(_same(prior.post, one.pre) for prior in before + together):
                    broken[one.id].append(before[-1])
            if not before and isinstance(key, tuple):
                variant_starts |= {one.id for one in together}
            before = together
    for one in pool:
        priors = broken[one.id]
        starts_afresh = one.id in variant_starts and _same(one.pre, stories[one.player][0].pre)
        if len(priors) == 2 or (priors and one.id in variant_starts and not starts_afresh):
            yield one, priors[0]


def _fault(one: Attestation, others: list[Attestation]) -> str:
    if len(others) != 1:
        return "its duel has more than two players" if others else ""
    other = others[0]
    if abs(float(one.score) + float(other.score) - 1) > 1e-6:
        return "the two scores of its duel don't add up to 1"
    inputs = [*map(float, one.pre), *map(float, other.pre[:2])]
    errors = _rounding(one) + _rounding(other)[:2]

    def result(numbers: Iterable[float]) -> tuple[float, float, float]:
        r, rd, sigma, their_r, their_rd = numbers
        return update((r, rd, sigma), (their_r, their_rd, 0), float(one.score), float(one.tau))

    try:
        right = result(inputs)
        # The published inputs are rounded: see how far that alone can move the answer.
        nudged = [
            result(x + errors[at] * (n == at) for n, x in enumerate(inputs)) for at in range(5)
        ]
    except (ArithmeticError, ValueError):
        return "its numbers are too extreme to compute with"
    for at, published in enumerate(map(float, one.post)):
        allowed = errors[at] + _SLACK[at] + sum(abs(moved[at] - right[at]) for moved in nudged)
        if not abs(published - right[at]) <= min(allowed, _MOST_ALLOWED[at]):
            return "its glicko2_post should be {:.2f} {:.2f} {:.7f}".format(*right)
    return ""


def _rounding(one: Attestation) -> list[float]:
    """Half the last digit of rating, deviation and volatility. Trailing zeros may be left off."""
    places = [max(map(_places, pair)) for pair in zip(one.pre, one.post, strict=True)]
    return [0.5 * 10.0**-digits for digits in (max(places[:2]), max(places[:2]), places[2])]


def _places(number: str) -> int:
    return len(number.partition(".")[2])


def _same(one: list[str], other: list[str]) -> bool:
    return list(map(Decimal, one)) == list(map(Decimal, other))
