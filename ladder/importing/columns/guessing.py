"""The role of each column, by its header and a look at its cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from ladder.importing.columns import headers
from ladder.importing.columns.column import Column, verdict_role
from ladder.importing.columns.headers import LOSER, POINT_WORDS, WINNER, Header
from ladder.importing.columns.roles import IGNORE, POINTS, REPEATABLE, ROLES
from ladder.importing.spellings import cells
from ladder.importing.spellings.results_file import REQUIRED
from ladder.importing.spellings.vocabulary import ENGLISH_HEADERS, by_word
from ladder.models.match import BOARD_SIZES
from ladder.text import scores

Roles = dict[int, str]
# A label in the headers, such as "home", and whether it is side "a" or "b".
Sides = dict[str, str]
# The columns under each such label.
Groups = dict[str, list[int]]


def _names_games(column: Column) -> bool:
    numbering = re.compile(r"(game|match|g|no\.?|#)?\s*\d+$|https?:", re.IGNORECASE)
    return column.wordy and not column.mostly(numbering.match) and len(set(column.sample)) <= 20


def _counts(column: Column) -> bool:
    return column.mostly(lambda cell: cells.whole_number(cell) is not None)


def _is_a_board_size(cell: str) -> bool:
    return cells.whole_number(cell) in BOARD_SIZES


def _is_flag(cell: str) -> bool:
    return cells.flag(cell) is not None or cells.is_forfeit(cell)


def _has_sets(cell: str) -> bool:
    return len(scores.pairs(cell)) > 1


# What a column must look like, by the names that headers.toml uses.
_HOLDS: dict[str, Callable[[Column], bool]] = {
    "anything": lambda column: True,
    "something": lambda column: not column.empty,
    "dates": lambda column: column.dated,
    "times": lambda column: column.timed,
    "scores": lambda column: column.scored,
    "counts": _counts,
    "games": _names_games,
    "colours": lambda column: column.mostly(headers.colour_of),
    "board sizes": lambda column: column.mostly(_is_a_board_size),
    "flags in words": lambda column: column.mostly(_is_flag) and not column.numeric,
    "flags or nothing": lambda column: column.empty or column.mostly(_is_flag),
    "flags or no names": lambda column: not column.names_people or column.mostly(_is_flag),
}
_VERBS = by_word(ENGLISH_HEADERS["verbs"])
_VERDICT = re.compile("(match|game|final)?(results?|outcome)|res|wl|wld|winloss|winlose|won|win")


def _as_field(header: str) -> str:
    return re.sub("[ -]", "_", header.lower())


def is_results_file(columns: Sequence[Column]) -> bool:
    """Whether this is Ladder's own format: its required columns, and numbers as results."""
    by_field = {_as_field(column.header): column for column in columns}
    result = by_field.get("result", Column("", []))
    return by_field.keys() >= set(REQUIRED) and (result.numeric or result.empty)


def _own_role(header: str) -> str:
    field = _as_field(header)
    # Only the format's own spelling asks for events. "Event" heads many a column of other things.
    is_unasked = field == "event" and header != field
    return field if field in ROLES and not is_unasked else IGNORE


def by_header(columns: Sequence[Column]) -> list[str]:
    if is_results_file(columns):
        # Beside its kind, an event is asked for in any spelling.
        has_kinds = any(_as_field(column.header) == "event_kind" for column in columns)
        return [_own_role(one.header.lower() if has_kinds else one.header) for one in columns]
    roles = _plain(columns)
    words = {at: headers.parsed(one.header) for at, one in enumerate(columns) if at not in roles}
    known = {at: header for at, header in words.items() if header}
    for at in words:
        # "Won" heads the winners if it holds names, and otherwise a count or an answer.
        label = _VERBS.get(headers.squashed(columns[at].header))
        if label and columns[at].names_people and (header := headers.parsed(label)):
            known[at] = header
    people, sides = _people(columns, known)
    roles |= people
    roles |= _points(columns, {at: one for at, one in known.items() if at not in roles}, sides)
    for at, column in enumerate(columns):
        if at not in roles and not column.empty:
            roles[at] = _outcome_role(column, known.get(at), sides, list(roles.values()))
    roles |= dict.fromkeys(_lesser_totals(columns, roles, known), IGNORE)
    unused = [at for at in range(len(columns)) if roles.get(at, IGNORE) == IGNORE]
    dated = [at for at in unused if columns[at].plainly_dated]
    if "played_at" not in roles.values() and len(dated) == 1:
        roles[dated[0]] = "played_at"
    if endings := [at for at in unused if _tells_of_endings(columns[at])]:
        roles[endings[0]] = "ending"
    if rounds := [at for at in unused if _numbers_rounds(columns[at])]:
        roles[rounds[0]] = "round"
    roles |= _ratings(columns, unused, sides or {WINNER: "a", LOSER: "b"})
    return [roles.get(at, IGNORE) for at in range(len(columns))]


def _numbers_rounds(column: Column) -> bool:
    is_headed = re.fullmatch("(round|rd|rnd)(number|num|no|nr)?", headers.squashed(column.header))
    return bool(is_headed) and column.mostly(cells.round_number)


def _ratings(columns: Sequence[Column], unused: list[int], sides: Sides) -> Roles:
    """Find each side's first column of ratings, such as "WhiteElo" or "Player 1 rating"."""
    found: dict[str, int] = {}
    for at in unused:
        rest, count = re.subn("elo|rating|rtg|dwz", "", headers.squashed(columns[at].header))
        header = headers.parsed(f"player{rest}") if count else None
        if header and header.side in sides and columns[at].exceeds(100):
            found.setdefault(f"start_rating_{sides[header.side]}", at)
    return {at: role for role, at in found.items()}


def _lesser_totals(columns: Sequence[Column], roles: Roles, known: dict[int, Header]) -> list[int]:
    """Find the Games or Points columns beside Sets. They are details, and not more sets."""
    ranks = {
        at: (not columns[at].mostly(_has_sets), POINT_WORDS.index(header.points))
        for at, header in known.items()
        if roles.get(at) == "score" and header.points and not header.set_number
    }
    return [at for at, rank in ranks.items() if rank > min(ranks.values())]


def _tells_of_endings(column: Column) -> bool:
    """Whether this is a column such as Status, which says "Played", "Walkover" or "Friendly"."""
    about_the_end = re.search("status|ending|termination|reason", headers.squashed(column.header))
    submission = any(map(cells.bears_on_counting, column.filled))
    return column.wordy and bool(about_the_end or submission) and len(set(column.filled)) <= 12


def _plain(columns: Sequence[Column]) -> Roles:
    roles: Roles = {}
    keys = [headers.squashed(column.header) for column in columns]
    for rule in ENGLISH_HEADERS["plain"]:
        role, fits = rule["role"], _HOLDS[rule["holds"]]
        for at, column in enumerate(columns):
            before = columns[at - 1].header if at else ""
            if role == "surname" and not re.search("(?i)first|given", before):
                continue
            free = at not in roles and (role in REPEATABLE or role not in roles.values())
            if free and re.fullmatch(rule["header"], keys[at]) and fits(column):
                roles[at] = role
    # A day's number and a month are a date only together.
    days = [at for at, role in roles.items() if role == "played_at" and not columns[at].dated]
    if not (days and _counts(columns[days[0]]) and "month" in roles.values()):
        roles = {at: role for at, role in roles.items() if role not in ("month", "year")}
        roles = {at: role for at, role in roles.items() if at not in days or keys[at] != "day"}
    return roles


def _people(columns: Sequence[Column], known: dict[int, Header]) -> tuple[Roles, Sides]:
    groups = _by_label(columns, known)
    outcome = {label: groups.pop(label, []) for label in (WINNER, LOSER)}
    if list(groups) == ["player"] and len(groups["player"]) in (2, 4):
        half = len(groups["player"]) // 2
        groups = {"1": groups["player"][:half], "2": groups["player"][half:]}
    elif sorted(groups) == ["1", "2", "3", "4"]:
        groups = {"1": groups["1"] + groups["2"], "2": groups["3"] + groups["4"]}
    elif list(groups) == ["opponent"] and not outcome[LOSER]:
        outcome[LOSER] = groups.pop("opponent")
    elif len(groups) == 3:
        # "Local" is the home side in Spanish, and the venue in Portuguese.
        groups.pop("player" if "player" in groups or "away" in groups else "home", None)
    if _are_only_teams(columns, known, groups, outcome):
        groups = {}
    order = sorted(groups, key=lambda side: (side in ("b", "2", "opponent"), groups[side][0]))
    sides = dict(zip(order, "ab", strict=True)) if len(groups) == 2 else {}
    seats = {(f"player_{to}", f"partner_{to}"): groups[side] for side, to in sides.items()}
    seats |= {(label, f"{label}_partner"): members for label, members in outcome.items()}
    # A third member takes a role twice, which is asked about and not dropped.
    return {at: names[min(n, 1)] for names, ats in seats.items() for n, at in enumerate(ats)}, sides


def _are_only_teams(
    columns: Sequence[Column], known: dict[int, Header], groups: Groups, outcome: Groups
) -> bool:
    """Whether these are a league's Home team and Away team, beside the game's two players."""
    sides = [at for members in groups.values() for at in members]
    are_teams = sides and all(at in known and known[at].team for at in sides)
    if not (are_teams and all(outcome.values())):
        return False
    winners, teams = columns[outcome[WINNER][0]], [columns[at] for at in sides]
    return len(set(winners.filled)) > 2 and not winners.repeats_one_of(*teams)


def _by_label(columns: Sequence[Column], known: dict[int, Header]) -> Groups:
    """Group the columns that name players by the label of their side. Partners come second."""
    groups: Groups = defaultdict(list)
    label = "player"
    for at, header in known.items():
        if not (header.points or header.set_number):
            # A bare "Partner" belongs to the column before it.
            label = header.side or (label if header.partner else "player")
            groups[label] += [at, *_merged(columns, at, lambda column: column.names_people)]
    for label, members in groups.items():
        # A name beats an id, and a player's name beats their team's.
        own = {at: known.get(at) or known[at - 1] for at in members}
        ids = [at for at in members if own[at].is_id]
        worded = [at for at in members if columns[at].wordy or columns[at].empty]
        names = [at for at in worded if at not in ids] or ids or members
        persons = [at for at in names if own[at].person or not own[at].team]
        groups[label] = sorted(persons or names, key=lambda at: own[at].partner)
    # "Paid" can be spelt out as "P A id", but its yes and no are nobody's names.
    nameless = {label for label, ats in groups.items() if _holds_no_names(columns[ats[0]])}
    dropped = nameless - {WINNER, LOSER} if nameless != groups.keys() else set()
    return {label: members for label, members in groups.items() if label not in dropped}


def _holds_no_names(column: Column) -> bool:
    return column.numeric or column.mostly(lambda cell: cells.flag(cell) is not None)


def _merged(columns: Sequence[Column], at: int, fits: Callable[[Column], bool]) -> list[int]:
    """Return the next column, if this one's header cell spans that too."""
    return [at + 1 for after in columns[at + 1 : at + 2] if not after.header and fits(after)]


def _points(columns: Sequence[Column], known: dict[int, Header], sides: Sides) -> Roles:
    """Pair the columns of points: every numbered set, or else the most telling total."""
    first, second = POINTS[0] if sides else POINTS[1]
    role_of = {"a": first, "1": first, "b": second, "2": second}
    role_of |= {side: f"score_{to}" for side, to in sides.items()}
    role_of |= dict(zip((WINNER, LOSER), POINTS[1], strict=True))
    bare = "player" if "opponent" in sides else ""
    groups: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for at, header in known.items():
        if (header.points or header.set_number) and (columns[at].numeric or columns[at].empty):
            twin = [] if header.side else _merged(columns, at, lambda column: column.numeric)
            labels = {at: header.side or bare} | dict.fromkeys(twin, "")
            groups[header.set_number, header.points] |= labels
    pairs = {}
    for key, labels in groups.items():
        labelled = [role_of.get(label, "") for label in labels.values()]
        roles = labelled if any(labels.values()) else [first, second]
        if len(labels) == 2 and {*roles} in map(set, POINTS):
            pairs[key] = dict(zip(labels, roles, strict=True))
    if sets := {at: role for key, pair in pairs.items() if key[0] for at, role in pair.items()}:
        return sets
    # Beside a Result, "points" are as likely the players' standing as the game's.
    has_result = any(_VERDICT.fullmatch(headers.squashed(column.header)) for column in columns)
    words = POINT_WORDS[:-2] if has_result else POINT_WORDS
    return next((pairs["", word] for word in words if ("", word) in pairs), {})


def _outcome_role(column: Column, header: Header | None, sides: Sides, taken: list[str]) -> str:
    key = headers.squashed(column.header)
    if _VERDICT.fullmatch(key) or (key in ("game", "match") and column.scored):
        return verdict_role(column, taken, called_result=True)
    if header and header.set_number:
        return "score" if column.scored and not header.side else IGNORE
    if not (header and header.points) or (header.points in POINT_WORDS[-2:] and column.numeric):
        return IGNORE
    if not header.side:
        return verdict_role(column, taken)
    if sides.get(header.side) == "b" and header.points == "result" and column.wordy:
        return "result_b"
    # Such as "A wins", or "White's score".
    is_a_score = sides.get(header.side) == "a" and not column.exceeds(1)
    return verdict_role(column, taken, called_result=True) if is_a_score else IGNORE
