"""The duels that should be published, going by today's replay."""

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple, cast

from ladder.club import club_settings
from ladder.loading import history, rosters
from ladder.loading.ladders import Ladder, club_ladders
from ladder.models import Match, Player
from ladder.nostr.attestations import decimal, identifier, triplet
from ladder.nostr.signing import Authority, Tags
from ladder.storage import transactions
from ladder.trail.models import Change, Kind
from ratings.replay import Replay
from ratings.systems.glicko2 import Glicko2

DUEL_PREFIX = "ladder/duel/"


class Unpublishable(Exception):
    """Nothing may be sent, for the reason given."""


class Duel(NamedTuple):
    result_id: int
    game: str
    players: tuple[str, str]
    # Each player's attestation, less the tag that names the duel event.
    claims: tuple[Tags, Tags]

    @property
    def label(self) -> str:
        """Return the duel's d tag. It changes with the claims, so no event has two sets of them."""
        digest = sha256(json.dumps(self.claims).encode()).hexdigest()[:32]
        return f"{DUEL_PREFIX}{self.result_id}/{digest}"


def pools(authority: Authority) -> list[list[Duel]]:
    """Return each game's ranked singles, in replay order."""
    with transactions.snapshot():
        keys = _keys(authority)
        return [_pool(ladder, keys) for ladder in club_ladders() if not ladder.doubles]


def check_same_club(labels: Sequence[str]) -> None:
    """Refuse another club's database, since publishing from it would withdraw everything.

    There is a label for each standing event, and it is blank for an attestation.
    """
    published = {label.removeprefix(DUEL_PREFIX).partition("/")[0] for label in labels if label}
    on_trail = Change.objects.filter(kind=Kind.RESULT).values_list("row_id", flat=True)
    unknown = published - {str(n) for n in (*Match.objects.values_list("id", flat=True), *on_trail)}
    if len(unknown) > max(len(published) / 2, 5) or (labels and not Player.objects.exists()):
        raise Unpublishable(
            f"This database has never held {len(unknown) or 'any'} of the published results. Check "
            "DATABASE_URL or LADDER_DATA_DIR, or start afresh with --withdraw-all."
        )


def _keys(authority: Authority) -> dict[int, str]:
    owners: dict[str, Player] = {}
    for player in Player.objects.all():
        try:
            key = authority.key_of(player.pk, player.nostr_pubkey)
        except ValueError:
            raise Unpublishable(f"The Nostr key of {player} is not an npub or hex.") from None
        if owners.setdefault(key, player) != player:
            raise Unpublishable(f"{player} and {owners[key]} have the same Nostr key.")
    return {player.pk: key for key, player in owners.items()}


def _pool(ladder: Ladder, keys: dict[int, str]) -> list[Duel]:
    results, roster = history.results(ladder), rosters.roster()
    glicko2 = cast(Glicko2, club_settings.current().rules.systems[Glicko2.key])
    replay = Replay(results, glicko2, roster)
    variants = dict(history.matches(ladder).exclude(variant="").values_list("id", "variant"))
    game = identifier(ladder.game)
    played = dict.fromkeys(results.players, 0)

    def claim(player: int, score: float, result_id: int) -> Tags:
        played[player] += 1
        before, after = replay.tracks[player][played[player] - 1 : played[player] + 1]
        rating, _deviation, _volatility = after
        if rating < 0:
            raise Unpublishable(
                f"Result {result_id} takes {roster[player].name} to {rating:.0f} in "
                f"{ladder.game}, and an attestation can't hold a negative rating."
            )
        words = dict.fromkeys(map(identifier, variants.get(result_id, "").split()[:2]))
        return [
            ["p", keys[player]],
            ["game", game],
            *(["variant", word] for word in words),
            ["score", decimal(score)],
            ["glicko2_pre", *triplet(before)],
            ["glicko2_post", *triplet(after)],
            ["glicko2_tau", decimal(glicko2.tau)],
        ]

    duels = []
    games = zip(results.ids, results.a, results.b, results.scores, strict=True)
    for result_id, a, b, score in games:
        claims = claim(a, score, result_id), claim(b, 1 - score, result_id)
        duels.append(Duel(result_id, game, (keys[a], keys[b]), claims))
    return duels
