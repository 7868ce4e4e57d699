"""Results as the pages list them: who beat whom, with what the replay made of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse

from ladder.boards.downloads import Fields, download
from ladder.boards.scope import Scope
from ladder.models import SEATS, Match
from ladder.templatetags.formatting import side_in_text, signed
from ladder.text.scores import winner_first
from ladder.text.who_won import Wording, in_words, wording
from ladder.web import parameters
from ratings.replay import Step
from ratings.results import Entrant, Outcome, outcome

DOWNLOAD_SIZE = 5000
# Notes are private, and so are never read here.
_PUBLIC_FIELDS = (
    *("id", "played_on", *SEATS, "result", "ranked", "score"),
    *("walkover", "white", "handicap", "board_size", "disputed", "event"),
)
_COLUMNS = ("id", "played_at", *SEATS, "result", "ranked", "score", "game", "change_a", "change_b")


@dataclass
class ListedResult:
    """One result, from the winners' side."""

    id: int
    day: date
    own: list[Entrant]
    other: list[Entrant]
    result: float
    score: str
    step: Step | None
    ranked: bool
    walkover: bool
    upset: bool
    disputed: bool
    board_size: int | None
    handicap: int | None
    event: str

    @property
    def outcome(self) -> Outcome:
        return outcome(self.result)

    @property
    def partial(self) -> bool:
        return self.result not in (0, 0.5, 1)

    @property
    def other_result(self) -> float:
        return 1 - self.result

    @property
    def own_change(self) -> str:
        return signed(self.step.own[0].change) if self.step else ""

    @property
    def other_change(self) -> str:
        return signed(self.step.other[0].change) if self.step else ""

    @property
    def is_plain(self) -> bool:
        """Whether there is no more to say than who won, as of most results."""
        details = self.score, self.partial, self.board_size, self.handicap, self.event, self.upset
        return bool(self.step and not (self.step.unrated or any(details)))

    @property
    def wording(self) -> Wording:
        return wording(self.result, len(self.own))

    def __str__(self) -> str:
        own, other = side_in_text(self.own), side_in_text(self.other)
        return in_words(own, other, self.result)


def lines(scope: Scope, matches: QuerySet[Match]) -> list[ListedResult]:
    return [_line(scope, match) for match in matches.values(*_PUBLIC_FIELDS)]


def of_any_ladder(scope: Scope, match: Match) -> ListedResult:
    """Only a result of the ladder on show has its changes, since another's would cost a replay."""
    fields = {name: match.serializable_value(name) for name in _PUBLIC_FIELDS}
    # After the server's clock was wrong, a result may be dated ahead of it.
    is_replayed = scope.ladder_of(match) == scope.ladder and match.played_on <= scope.day
    return _line(scope, fields, is_replayed=is_replayed)


def _line(scope: Scope, match: Any, *, is_replayed: bool = True) -> ListedResult:
    a, b = (
        [scope.data.roster[match[seat]] for seat in seats if match[seat]]
        for seats in (SEATS[:2], SEATS[2:])
    )
    day, result = match["played_on"], match["result"]
    own, other = (b, a) if result < 0.5 else (a, b)
    step = None
    if is_replayed and match["ranked"] and not (match["walkover"] or match["disputed"]):
        step = scope.data.replay.step(scope.data.replay.results.position_of(match["id"], day))
    # Odds that ignore the stones say nothing of a handicap game.
    weighed = scope.system.weighs_handicap and match["white"]
    upset = bool(step and step.upset and (weighed or not match["handicap"]))
    score = winner_first(match["score"], result)
    return ListedResult(
        match["id"],
        day,
        own,
        other,
        max(result, 1 - result),
        score,
        step,
        match["ranked"],
        match["walkover"],
        upset,
        match["disputed"],
        match["board_size"],
        match["handicap"],
        match["event"],
    )


def by_id(scope: Scope, ids: Iterable[int]) -> list[ListedResult]:
    """These results, latest first."""
    return lines(scope, Match.objects.filter(id__in=ids).latest_first())


def download_results(
    scope: Scope, name: str, matches: QuerySet[Match], **more: Any
) -> HttpResponse:
    """Results in replay order, as columns of the results file, in parts if there are many."""
    part = parameters.page(scope.request, matches.values(*_PUBLIC_FIELDS), DOWNLOAD_SIZE)
    parts = part.paginator.num_pages
    if parts > 1:
        name = f"{name}-part-{part.number}-of-{parts}"
    results = scope.data.replay.results
    positions = dict(zip(results.ids, range(len(results)), strict=True))
    columns = [*_COLUMNS, *Match.objects.fields_in_use(["walkover", "white", "disputed"])]
    described = (_fields(scope, match, positions.get(match["id"])) for match in part)
    rows = [{column: fields[column] for column in columns} for fields in described]
    return download(scope, name, columns, rows, page=part.number, pages=parts, **more)


def _fields(scope: Scope, match: Fields, position: int | None) -> Fields:
    replay = scope.data.replay
    fields = match | {seat: replay.roster[match[seat]].name for seat in SEATS if match[seat]}
    fields["played_at"] = match["played_on"].isoformat()
    fields["game"] = scope.ladder.game
    for seat, column in (("player_a", "change_a"), ("player_b", "change_b")):
        fields[column] = None if position is None else replay.move(match[seat], position).change
    return fields


def latest(scope: Scope, count: int) -> list[ListedResult]:
    return lines(scope, scope.data.matches().reverse()[:count])


def download_parts(count: int) -> range:
    """The part numbers to offer, or none where one file holds it all."""
    return range(1, (count - 1) // DOWNLOAD_SIZE + 2) if count > DOWNLOAD_SIZE else range(0)
