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
        newest_first = sorted(
            self.sound, key=lambda attestation: (-attestation.created_at, attestation.id)
        )
        for attestation in newest_first:
            if per_variant and len(set(attestation.variants)) > 1:
                continue
            variant = attestation.variants[0] if per_variant and attestation.variants else ""
            pool = Pool(attestation.authority, attestation.game, variant)
            latest[pool].setdefault(attestation.player, attestation)
        return {
            pool: sorted(latest[pool].values(), key=lambda attestation: -attestation.rating_after)
            for pool in sorted(latest)
        }


def verify(events: Mapping[str, Any], authorities: Sequence[str] = ()) -> Findings:
    """Check the events, which are keyed by the place where each was found."""
    findings = Findings()
    findings.genuine = _genuine(events, authorities, findings)
    canonical = _canonical(findings.genuine, findings)
    games: dict[Pool, list[Attestation]] = defaultdict(list)
    for attestation in canonical:
        games[Pool(attestation.authority, attestation.game)].append(attestation)
    for pool in games.values():
        _recompute(pool, findings)
    findings.sound = [
        attestation for attestation in canonical if attestation.id not in findings.bad
    ]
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
            attestation = attestations.read(event)
        except Nonconforming as reason:
            findings.bad[event["id"]] = str(reason)
        else:
            key = attestation.authority, attestation.player, attestation.duel
            if key in first:
                findings.superseded += 1
            else:
                first[key] = attestation
    return list(first.values())


def _recompute(pool: list[Attestation], findings: Findings) -> None:
    duels: dict[str, list[Attestation]] = defaultdict(list)
    for attestation in pool:
        duels[attestation.duel].append(attestation)
    stories: dict[str, list[Attestation]] = defaultdict(list)
    for attestation in pool:
        stories[attestation.player].append(attestation)
    gaps = {
        attestation.id: prior for story in stories.values() for attestation, prior in _gaps(story)
    }
    for attestation in pool:
        others = [other for other in duels[attestation.duel] if other != attestation]
        prior = gaps.get(attestation.id)
        if reason := _fault(attestation, others):
            findings.bad[attestation.id] = reason
        elif prior and not _could_follow(prior.post, attestation.pre):
            findings.bad[attestation.id] = (
                f"its glicko2_pre can't follow the glicko2_post of {prior.id}"
            )
        elif prior:
            findings.unchecked[attestation.id] = "the player's attestation before it is missing"
        elif not others:
            findings.unchecked[attestation.id] = "the opponent's attestation is missing"


def _gaps(story: list[Attestation]) -> Iterator[tuple[Attestation, Attestation]]:
    """Find attestations that start where no other ended, each with the one before in time.

    They link by value, since an authority may date them out of order or all alike.
    """
    ends = Counter(_numbers(attestation.post) for attestation in story)
    loose = []
    for at, attestation in enumerate(story):
        if ends[_numbers(attestation.pre)]:
            ends[_numbers(attestation.pre)] -= 1
        else:
            loose.append(at)
    # The story starts where least was known. With a pool per variant, each may start there.
    loose.sort(key=lambda at: -story[at].deviation_before)
    started: set[tuple[str, ...]] = set()
    for at in loose:
        attestation = story[at]
        starts_like_the_first = _numbers(attestation.pre) == _numbers(story[loose[0]].pre)
        if attestation.variants in started or not starts_like_the_first:
            yield attestation, story[at - 1 if at else 1]
        started.add(attestation.variants)


def _could_follow(post: list[str], pre: list[str]) -> bool:
    """Whether idle time or unseen games could lead from one state to the other."""
    (rating, deviation, _), (later_rating, later_deviation, _) = _numbers(post), _numbers(pre)
    if rating == later_rating:
        return True
    return deviation != later_deviation and later_deviation < deviation * Decimal("1.1")


def _fault(attestation: Attestation, others: list[Attestation]) -> str:
    gain = attestation.rating_after - attestation.rating_before
    score = float(attestation.score)
    if (score == 0 and gain > 1) or (score == 1 and gain < -1):
        return "its rating moves against its score"
    if len(others) != 1:
        return "its duel has more than two players" if others else ""
    other = others[0]
    if abs(score + float(other.score) - 1) > 1e-6:
        return "the two scores of its duel don't add up to 1"
    inputs = [*map(float, attestation.pre), *map(float, other.pre[:2])]
    errors = _rounding(attestation) + _rounding(other)[:2]

    def result(numbers: Iterable[float]) -> tuple[float, float, float]:
        r, rd, sigma, their_r, their_rd = numbers
        return update((r, rd, sigma), (their_r, their_rd, 0), score, float(attestation.tau))

    try:
        right = result(inputs)
        # The published inputs are rounded: see how far that alone can move the answer.
        nudged = []
        for at, error in enumerate(errors):
            numbers = inputs.copy()
            numbers[at] += error
            nudged.append(result(numbers))
    except (ArithmeticError, ValueError):
        return "its numbers are too extreme to compute with"
    for at, published in enumerate(map(float, attestation.post)):
        allowed = errors[at] + _SLACK[at] + sum(abs(moved[at] - right[at]) for moved in nudged)
        if not abs(published - right[at]) <= min(allowed, _MOST_ALLOWED[at]):
            return "its glicko2_post should be {:.2f} {:.2f} {:.7f}".format(*right)
    return ""


def _rounding(attestation: Attestation) -> list[float]:
    """Return how far each number may have been rounded: half of its last digit."""
    rating, deviation, volatility = (
        max(_places(before), _places(after))
        for before, after in zip(attestation.pre, attestation.post, strict=True)
    )
    # A rating and its deviation are taken to be written to the same number of places.
    points = max(rating, deviation)
    return [0.5 * 10.0**-places for places in (points, points, volatility)]


def _places(number: str) -> int:
    return len(number.partition(".")[2])


def _numbers(triplet: list[str]) -> tuple[Decimal, ...]:
    return tuple(map(Decimal, triplet))
