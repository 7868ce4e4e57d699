"""Which role each column has: by its header where that is known, else by what it holds."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ladder.importing import cells, headers
from ladder.importing.dates import looks_like_date, looks_like_time
from ladder.importing.headers import LOSER, POINT_WORDS, WINNER, Header
from ladder.importing.roles import IGNORE, OWN_COLUMNS, ROLES
from ladder.models import BOARD_SIZES
from ladder.names import name_key


class Column(NamedTuple):
    """A header, and a sample of the cells under it."""

    header: str
    sample: list[str]

    def mostly(self, test: Callable[[str], object]) -> bool:
        filled = [cell for cell in self.sample if cell]
        return sum(bool(test(cell)) for cell in filled) > len(filled) / 2

    @property
    def empty(self) -> bool:
        return not any(self.sample)

    @property
    def numeric(self) -> bool:
        return self.mostly(lambda cell: cells.number(cell) is not None)

    @property
    def wordy(self) -> bool:
        return self.mostly(lambda cell: any(map(str.isalpha, cell)) and not looks_like_date(cell))


def _is_clock(column: Column) -> bool:
    # 3:00, 5:00 and 10:00 are time controls.
    controls = all(re.fullmatch(r"\d+:00", cell) for cell in column.sample if cell)
    short = any(re.fullmatch("0?[0-6]:00", cell) for cell in column.sample)
    return column.mostly(looks_like_time) and not (controls and short)


def _names_games(column: Column) -> bool:
    numbering = re.compile(r"(game|match|g|no\.?|#)?\s*\d+$|https?:", re.IGNORECASE)
    return column.wordy and not column.mostly(numbering.match) and len(set(column.sample)) <= 20


def _is_date(column: Column) -> bool:
    return column.mostly(looks_like_date)


def _counts(column: Column) -> bool:
    return column.mostly(lambda cell: cells.whole_number(cell) is not None)


# Headers in order of preference, and what the column must look like.
_PLAIN: list[tuple[str, str, Callable[[Column], bool]]] = [
    (
        "played_at",
        "playedat|playedon|(match|game)?date(played|time|of(the)?(match|game))?",
        lambda c: not c.empty,
    ),
    ("played_at", "(?!.*(birth|updat|modif|join)).*date.*|day|when|played", _is_date),
    ("played_at", "(start)?time(stamp)?|created(at|on)?", _is_date),
    ("time", "(start)?time(ofday)?|start|kickoff", _is_clock),
    ("draw", "(is|was)?(ita)?(draw|drawn|tie|tied)", lambda c: True),
    ("colour", "(my|your|player)?colou?r|playedas", lambda c: c.mostly(lambda x: x[0] in "wWbB")),
    ("game", "game|sport|discipline|ladder|gamename", _names_games),
    ("ranked", "(is)?(ranked|rated)", lambda c: True),
    ("casual", "(is)?(casual|friendly|unranked|unrated)", lambda c: True),
    ("variant", "variant", lambda c: c.mostly(lambda cell: len(cell.split()) <= 2)),
    ("board_size", "boardsize", lambda c: True),
    (
        "board_size",
        "size|board",
        lambda c: c.mostly(lambda x: cells.whole_number(x) in BOARD_SIZES),
    ),
    ("handicap", "handicap(stones)?|stones|hc", _counts),
    ("moves", "(numberof|num)?moves|movecount", _counts),
    ("timeout", "timeout|ontime", lambda c: True),
    ("notes", "notes?|comments?|remarks?", lambda c: True),
]
_VERDICTS = re.compile("(match|game|final)?(results?|outcome)|res|wl|wld|winloss|winlose|won|win")


def is_results_file(names: Sequence[str]) -> bool:
    return {re.sub("[ -]", "_", name.lower()) for name in names} >= OWN_COLUMNS


def by_header(columns: Sequence[Column]) -> list[str]:
    if is_results_file([column.header for column in columns]):
        own = (re.sub("[ -]", "_", column.header.lower()) for column in columns)
        return [name if name in ROLES else IGNORE for name in own]
    roles: dict[int, str] = {}
    keys = [headers.squashed(column.header) for column in columns]
    for role, pattern, fits in _PLAIN:
        for at, column in enumerate(columns):
            free = at not in roles and role not in roles.values()
            if free and re.fullmatch(pattern, keys[at]) and fits(column):
                roles[at] = role
    words = {at: headers.parsed(one.header) for at, one in enumerate(columns) if at not in roles}
    known = {at: header for at, header in words.items() if header}
    people, sides = _people(columns, known)
    roles |= people
    roles |= _points(columns, {at: one for at, one in known.items() if at not in roles}, sides)
    for at, column in enumerate(columns):
        header = known.get(at)
        scores = keys[at] in ("tiebreak", "tb") or (
            header and not header.side and (header.points or header.set_number)
        )
        verdict = _VERDICTS.fullmatch(keys[at]) or (
            header
            and header.points
            and sides.get(header.side) == "a"
            and not column.mostly(lambda x: (cells.number(x) or 0) > 1)
        )
        if at not in roles and not column.empty and (scores or verdict):
            roles[at] = _verdict_role(column, bool(verdict), list(roles.values()))
    dated = [at for at, one in enumerate(columns) if at not in roles and _plainly_dated(one)]
    if "played_at" not in roles.values() and len(dated) == 1:
        roles[dated[0]] = "played_at"
    return [roles.get(at, IGNORE) for at in range(len(columns))]


def _plainly_dated(column: Column) -> bool:
    return column.mostly(lambda x: len(x) > 7 and not cells.pairs(x) and looks_like_date(x))


def _people(
    columns: Sequence[Column], known: dict[int, Header]
) -> tuple[dict[int, str], dict[str, str]]:
    """The roles of the columns that name players, and whether each label is side a or b."""
    groups: dict[str, list[int]] = defaultdict(list)
    for at, header in known.items():
        if not (header.points or header.set_number):
            groups[header.side or "player"].append(at)
    for side, members in groups.items():
        # A name beats an id, and a player's name beats their team's.
        members = [at for at in members if not (columns[at].numeric or known[at].is_id)] or members[
            :1
        ]
        own = [at for at in members if known[at].person or not known[at].team]
        groups[side] = sorted(own or members, key=lambda at: known[at].partner)
    outcome = {label: groups.pop(label, []) for label in (WINNER, LOSER)}
    if any(
        not columns[members[0]].numeric
        for members in [*groups.values(), *outcome.values()]
        if members
    ):
        groups = {side: ats for side, ats in groups.items() if not columns[ats[0]].numeric}
    if list(groups) == ["player"] and len(groups["player"]) in (2, 4):
        half = len(groups["player"]) // 2
        groups = {"1": groups["player"][:half], "2": groups["player"][half:]}
    elif sorted(groups) == ["1", "2", "3", "4"]:
        groups = {"1": groups["1"] + groups["2"], "2": groups["3"] + groups["4"]}
    elif len(groups) == 3:
        groups.pop("player", None)
    order = sorted(groups, key=lambda side: (side in ("b", "2", "opponent"), groups[side][0]))
    sides = dict(zip(order, "ab", strict=True)) if len(groups) == 2 else {}
    seats = {(f"player_{to}", f"partner_{to}"): groups[side] for side, to in sides.items()}
    seats |= {(label, f"{label}_partner"): members for label, members in outcome.items()}
    # A third member takes a role twice, which is asked about and not dropped.
    return {at: names[min(n, 1)] for names, ats in seats.items() for n, at in enumerate(ats)}, sides


def _points(
    columns: Sequence[Column], known: dict[int, Header], sides: dict[str, str]
) -> dict[int, str]:
    """Columns of points in pairs: every numbered set, or else the one most telling total."""
    first, second = ("score_a", "score_b") if sides else ("winner_score", "loser_score")
    role_of = {"a": first, "1": first, "b": second, "2": second}
    role_of |= {side: f"score_{to}" for side, to in sides.items()}
    role_of |= {WINNER: "winner_score", LOSER: "loser_score"}
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, header in known.items():
        if (header.points or header.set_number) and (columns[at].numeric or columns[at].empty):
            groups[header.set_number, header.points].append(at)
            after = columns[at + 1] if at + 1 < len(columns) else None
            # A header merged over two cells.
            if after and not header.side and not after.header and after.numeric:
                groups[header.set_number, header.points].append(at + 1)
    pairs = {}
    for key, ats in groups.items():
        labels = [
            known[at].side or ("player" if "opponent" in sides else "") if at in known else ""
            for at in ats
        ]
        roles = [role_of.get(label) for label in labels] if any(labels) else [first, second]
        if len(ats) == 2 and {*roles} in ({"score_a", "score_b"}, {"winner_score", "loser_score"}):
            pairs[key] = {at: str(role) for at, role in zip(ats, roles, strict=True)}
    if sets := {at: role for key, pair in pairs.items() if key[0] for at, role in pair.items()}:
        return sets
    return next((pairs["", word] for word in POINT_WORDS if ("", word) in pairs), {})


def _verdict_role(column: Column, called_result: bool, taken: Sequence[str]) -> str:
    """A column called Score or Result may hold either, or nothing of use."""
    filled = [cell for cell in column.sample if cell]
    scored = [cell for cell in filled if cells.pairs(cell) and cell != "1/2"]
    if len(scored) > len(filled) / 2 and not all(map(cells.is_chess_result, scored)):
        return IGNORE if {"score_a", "winner_score"} & {*taken} else "score"
    halves = any(cells.number(cell) == 0.5 for cell in filled)
    points = column.numeric and not halves and ({"winner", "score_a"} & {*taken})
    counts = column.mostly(lambda cell: (cells.number(cell) or 0) > 1)
    if "result" in taken or (not called_result and (points or counts)):
        return IGNORE if column.numeric else "score"
    return "result"


def by_content(columns: Sequence[Column]) -> list[str]:
    """A date, then two or four columns of names, and a winner, result or scores."""
    roles = [IGNORE] * len(columns)
    names: list[int] = []
    numbers: list[int] = []
    for at, column in enumerate(columns):
        counting = column.sample[2:] and column.sample == [
            str(n + 1) for n in range(len(column.sample))
        ]
        if "played_at" not in roles and (
            _plainly_dated(column) or (_is_date(column) and not names)
        ):
            roles[at] = "played_at"
        elif not names and _is_clock(column):
            roles[at] = "time"
        elif column.mostly(lambda cell: cells.pairs(cell) and cell != "1/2"):
            roles[at] = _verdict_role(column, False, roles)
        elif column.numeric and not (counting and not names):
            numbers.append(at)
        elif column.wordy and len(set(column.sample)) > (
            len(column.sample) > 3 and bool(names[1:])
        ):
            names.append(at)
    if len(names) == 3 and _repeats_a_player(*(columns[at] for at in names)):
        roles[names.pop()] = "winner"
    seats = {2: ("player_a", "player_b"), 4: ("player_a", "partner_a", "player_b", "partner_b")}
    if len(names) == 4 and not _share_names([columns[at] for at in names]):
        names = []
    for at, role in zip(names, seats.get(len(names), ()), strict=False):
        roles[at] = role
    if len(numbers) == 2:
        roles[numbers[0]], roles[numbers[1]] = "score_a", "score_b"
    elif len(numbers) == 1:
        roles[numbers[0]] = _verdict_role(columns[numbers[0]], False, roles)
    return roles


def _repeats_a_player(a: Column, b: Column, third: Column) -> bool:
    rows = list(zip(*(map(name_key, column.sample) for column in (a, b, third)), strict=True))
    return sum(last in (one, other) for one, other, last in rows) > len(rows) / 2


def _share_names(columns: Sequence[Column]) -> bool:
    """Players turn up in each other's columns. Venues and events don't."""
    sets = [set(column.sample) - {""} for column in columns]
    shared = (any(one & other for other in sets if other is not one) for one in sets)
    return len(columns[0].sample) < 3 or all(shared)
