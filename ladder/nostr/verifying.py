"""Checking any authority's attestations, and reading current ratings from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from ladder.nostr import attestations
from ladder.nostr.attestations import ATTESTATION, Attestation, Nonconforming
from ladder.nostr.signing import flaw
from ratings.systems.glicko2 import update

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

    genuine: list[Any] = field(default_factory=list)
    sound: list[Attestation] = field(default_factory=list)
    bad: dict[str, str] = field(default_factory=dict)
    unchecked: dict[str, str] = field(default_factory=dict)
    withdrawn: int = 0
    superseded: int = 0

    def ratings(self, *, per_variant: bool) -> dict[Pool, list[Attestation]]:
        """Return each player's most recent attestation in each pool, best rating first."""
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
    """Check the events, which are keyed by the place where each was found."""
    findings = Findings()
    findings.genuine = _genuine(events, authorities, findings)
    canonical = _canonical(findings.genuine, findings)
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
    """Return what is left after deletions, constraints and race resolution, oldest first."""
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
    stories: dict[str, list[Attestation]] = defaultdict(list)
    for one in pool:
        stories[one.player].append(one)
    gaps = {one.id: prior for story in stories.values() for one, prior in _gaps(story)}
    for one in pool:
        others = [other for other in duels[one.duel] if other != one]
        prior = gaps.get(one.id)
        if reason := _fault(one, others):
            findings.bad[one.id] = reason
        elif prior and not _could_follow(prior.post, one.pre):
            findings.bad[one.id] = f"its glicko2_pre can't follow the glicko2_post of {prior.id}"
        elif prior:
            findings.unchecked[one.id] = "the player's attestation before it is missing"
        elif not others:
            findings.unchecked[one.id] = "the opponent's attestation is missing"


def _gaps(story: list[Attestation]) -> Iterator[tuple[Attestation, Attestation]]:
    """Find attestations that start where no other ended, each with the one before in time.

    They link by value, since an authority may date them out of order or all alike.
    """
    ends = Counter(_numbers(one.post) for one in story)
    loose = []
    for at, one in enumerate(story):
        if ends[_numbers(one.pre)]:
            ends[_numbers(one.pre)] -= 1
        else:
            loose.append(at)
    # The story starts where least was known. With a pool per variant, each may start there.
    loose.sort(key=lambda at: -Decimal(story[at].pre[1]))
    started: set[tuple[str, ...]] = set()
    for at in loose:
        one = story[at]
        if one.variants in started or _numbers(one.pre) != _numbers(story[loose[0]].pre):
            yield one, story[at - 1 if at else 1]
        started.add(one.variants)


def _could_follow(post: list[str], pre: list[str]) -> bool:
    """Whether idle time or unseen games could lead from one state to the other."""
    (rating, deviation, _), (later_rating, later_deviation, _) = _numbers(post), _numbers(pre)
    if rating == later_rating:
        return True
    return deviation != later_deviation and later_deviation < deviation * Decimal("1.1")


def _fault(one: Attestation, others: list[Attestation]) -> str:
    gain = Decimal(one.post[0]) - Decimal(one.pre[0])
    if (float(one.score) == 0 and gain > 1) or (float(one.score) == 1 and gain < -1):
        return "its rating moves against its score"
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
    """Return how far each number may have been rounded: half of its last digit."""
    places = [max(map(_places, pair)) for pair in zip(one.pre, one.post, strict=True)]
    return [0.5 * 10.0**-digits for digits in (max(places[:2]), max(places[:2]), places[2])]


def _places(number: str) -> int:
    return len(number.partition(".")[2])


def _numbers(triplet: list[str]) -> tuple[Decimal, ...]:
    return tuple(map(Decimal, triplet))
