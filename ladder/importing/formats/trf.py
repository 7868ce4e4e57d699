"""FIDE's Tournament Report File, with a line for each player, as a row for each game or bye."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.club.events import EventKind
from ladder.events import trf
from ladder.importing.formats.lines import Numbered
from ladder.importing.formats.pgn import UNFINISHED
from ladder.importing.refusals import Limits, Refusal, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.date_spellings import NO_YEAR, readings_of
from ladder.models.player import FIDE_ID
from ladder.text import scores
from ladder.text.names import MAX_NAME, name_key, tidy

# Each is named for its role.
COLUMNS = (
    *("played_at", "event", "round", "player_a", "player_b", "result", "white", "walkover"),
    *("ranked", "start_rating_a", "start_rating_b", "fide_id_a", "fide_id_b"),
    "event_kind",
)
_ROUND = re.compile(r"([ 0-9]{3}[0-9]| {4}) ([-WB ]) (.)  ")
_MOST_ROUNDS = 999
_POINTS = dict.fromkeys("1+WUF", "1") | dict.fromkeys("=DH", "0.5") | dict.fromkeys("0-LZ", "0")
# What the opponent's line must say. A game that has no result yet has a blank or a question mark.
_OTHER_SIDE = dict(zip("10=+-WLD ?", "01=-+LWD ?", strict=True))


class _Turn(NamedTuple):
    opponent: int = 0
    colour: str = " "
    code: str = " "


class _Entrant(NamedTuple):
    line: int
    number: int
    name: str
    rating: str
    fide_id: str
    points: float | None
    # By round, from 1. Blank rounds are left out.
    turns: dict[int, _Turn]
    # Some programs even up the numbers with a player called Bye, who never scores.
    is_dummy: bool


# By their starting numbers.
_Entrants = dict[int, _Entrant]
# A game or bye, by its columns.
_Row = dict[str, str]


def is_trf(text: str) -> bool:
    return bool(re.search(r"(^|[\r\n])001 +[0-9]+ [^\r\n]{60}", text[:20_000]))


def rows_of(text: str, limits: Limits) -> Iterator[Numbered]:
    """Return the games and byes, round by round, each numbered by its place among them."""
    lines = re.split(r"\r\n?|\n", text)
    # A game is three words on each of two lines.
    limits.check_rows(sum(len(line[trf.FIRST_ROUND :].split()) for line in lines) // 6)
    records = {line[:3]: line for line in lines}
    entrants = _entrants(lines)
    made_up = {word for line in lines if line.startswith(trf.NO_COLOURS) for word in line.split()}
    event = tidy(records.get("012", "")[3:])[:MAX_NAME]
    day, bye, kind = _first_day(records), _worth_of_a_bye(records), _kind(records)
    by_round = defaultdict(list)
    for entrant in entrants.values():
        for round_ in entrant.turns:
            by_round[round_].append(entrant)
    rows, dates = [], records.get("132", "").rstrip()
    for round_ in range(1, max(by_round, default=0) + 1):
        day = _day_of(round_, dates) or day
        for entrant in by_round[round_]:
            if row := _row(entrant, round_, entrants, bye):
                row |= {"played_at": day, "event": event, "event_kind": kind, "round": str(round_)}
                if f"{round_}/{entrant.number}" in made_up:
                    row["white"] = ""
                rows.append(row)
    _check_points(list(entrants.values()), rows)
    yield 0, list(COLUMNS)
    for count, row in enumerate(rows, 1):
        yield count, [row.get(column, "") for column in COLUMNS]


def _check_points(entrants: list[_Entrant], rows: list[dict[str, str]]) -> None:
    """Refuse a file that scores in another way, since its table here would be wrong."""
    # Some programs leave the column blank, or fill it with zeros.
    if not any(entrant.points for entrant in entrants):
        return
    played = {row["round"] for row in rows if "player_b" in row and row["result"] != UNFINISHED}
    counted, ahead, unsure = defaultdict[str, float](float), defaultdict[str, float](float), set()
    for row in rows:
        a, b, result = row["player_a"], row.get("player_b", ""), scores.number(row["result"])
        if result is None:
            unsure |= {a, b}
        else:
            (counted if row["round"] in played else ahead)[a] += result
            counted[b] += 1 - result
    for entrant in entrants:
        name, ours = entrant.name, counted[entrant.name]
        # Programs differ on whether a bye that is booked ahead counts yet.
        if name not in unsure and entrant.points not in (None, ours, ours + ahead[name]):
            message = _(
                "Line %(line)s gives %(name)s %(points)s points, but their results make %(ours)s. "
                "Here a win is 1, a draw ½, and a U is 1 unless line 162 or BBU gives its worth."
            )
            points = {"points": f"{entrant.points:g}", "ours": f"{ours:g}"}
            raise Refusal(message % {"line": entrant.line, "name": quoted(name), **points})


def _entrants(lines: list[str]) -> dict[int, _Entrant]:
    by_number: dict[int, _Entrant] = {}
    by_name: dict[str, _Entrant] = {}
    for at, line in enumerate(lines, 1):
        if not line.startswith("001"):
            continue
        entrant = _entrant(at, line) or _entrant(at, _lined_up_by_letters(line))
        if not entrant:
            message = _("Line %(line)s does not have a player and results in TRF’s columns.")
            raise Refusal(message % {"line": at})
        key = name_key(trf.read_name(entrant.name))
        if other := by_number.get(entrant.number) or by_name.get(key):
            message = _("Lines %(one)s and %(other)s have the same name or starting number.")
            raise Refusal(message % {"one": other.line, "other": at})
        by_number[entrant.number] = by_name[key] = entrant
    return by_number


def _entrant(at: int, line: str) -> _Entrant | None:
    number, name, rounds = line[trf.NUMBER].strip(), tidy(line[trf.NAME]), line[trf.FIRST_ROUND :]
    starts = range(0, len(rounds.rstrip()), trf.ROUND_WIDTH)
    if len(starts) > _MOST_ROUNDS:
        message = _("Line %(line)s has more than %(most)s rounds.")
        raise Refusal(message % {"line": at, "most": _MOST_ROUNDS})
    texts = (rounds[start : start + trf.ROUND_WIDTH].ljust(trf.ROUND_WIDTH) for start in starts)
    turns = {}
    for round_, cell in enumerate(texts, 1):
        if not (found := _ROUND.fullmatch(cell.upper())) or " " in found[1].strip():
            return None
        if not cell.isspace():
            turns[round_] = _Turn(int(found[1].strip() or 0), found[2], found[3])
    # Anything just before the first round has slid out of it.
    if not (name and number.isdecimal()) or line[trf.RANK.stop : trf.FIRST_ROUND].strip():
        return None
    fide_id = line[trf.FIDE_ID].strip().lstrip("0")
    fide_id = fide_id if FIDE_ID.match(fide_id) else ""
    rating, points = line[trf.RATING].strip(), scores.number(line[trf.SCORE].strip())
    has_scored = any(_POINTS.get(turn.code, "0") != "0" for turn in turns.values())
    is_dummy = cells.is_nobody(name) and not (cells.rules_out_a_bye(name) or has_scored)
    return _Entrant(at, int(number), name, rating, fide_id, points, turns, is_dummy)


def _lined_up_by_letters(line: str) -> str:
    """Some programs count bytes, so that each accent in a name pulls the later columns left."""
    name = line.encode()[: trf.NAME.stop].decode(errors="ignore")
    return name.ljust(trf.NAME.stop) + line[len(name) :]


def _first_day(records: dict[str, str]) -> str:
    """The last day may settle whether the first has its day or its month first."""
    first, last = (records.get(code, "")[3:].strip() for code in ("042", "052"))
    starts, ends = readings_of(first), readings_of(last)
    fitting = (day for order, day in starts.items() if order in ends and day <= ends[order])
    days = {day for day in fitting if day.year != NO_YEAR}
    return str(days.pop()) if len(days) == 1 else first or last


def _kind(records: dict[str, str]) -> str:
    """Line 192 is a code, and so surer than the free text of line 092."""
    for text in (records.get("192", "").upper(), records.get("092", "").upper()):
        if re.search("ROBIN|BERGER|ALL.PLAY.ALL", text):
            return EventKind.ALL_PLAY_ALL.value
        if re.search("SWISS|DUTCH|DUBOV|BURSTEIN", text):
            return EventKind.SWISS.value
    return ""


def _worth_of_a_bye(records: dict[str, str]) -> str:
    """Return the points for the pairing's own bye, U."""
    lines = f"{records.get('162', '')} {records.get('BBU', '')}"
    found = re.search(r"\b(?:P|BBU) *([0-9]*[.,]?[0-9]+)", lines.upper())
    return found[1] if found else "1"


def _day_of(round_: int, dates: str) -> str:
    """Return the round's date. One that is not YY/MM/DD is left to be read like any file's."""
    # Some programs put every date a column or two late.
    late = (len(dates) - trf.FIRST_ROUND + 2) % trf.ROUND_WIDTH
    start = trf.FIRST_ROUND + (round_ - 1) * trf.ROUND_WIDTH + (late if late <= 2 else 0)
    text = dates[start - 2 : start - 2 + trf.ROUND_WIDTH].strip()
    if re.fullmatch("[0-9]{2}/[0-9]{2}/[0-9]{2}", text):
        # The format dates from 2006, but older events have been written in it.
        return ("19" if text > "70" else "20") + text
    return text if any(map(str.isdigit, text)) else ""


def _row(entrant: _Entrant, round_: int, entrants: _Entrants, bye: str) -> _Row | None:
    """Return None for a round that is blank, or that the opponent's row will tell of.

    A game that can't be read has the reason in place of its result.
    """
    turn = entrant.turns[round_]
    opponent = entrants.get(turn.opponent)
    is_bye = not turn.opponent or (opponent and opponent.is_dummy)
    if entrant.is_dummy or (is_bye and turn.code in " ?"):
        return None
    row = _seated(entrant, "a")
    if is_bye and turn.code in _POINTS:
        return row | {"result": bye if turn.code == "U" else _POINTS[turn.code]}
    if is_bye:
        message = _("Line %(line)s does not have a player and results in TRF’s columns.")
        return row | {"result": message % {"line": entrant.line}}
    if not opponent or opponent is entrant:
        message = _("Line %(line)s has opponent %(number)s in round %(round)s, who is not listed.")
        values = {"line": entrant.line, "number": turn.opponent, "round": round_}
        return row | {"result": message % values}
    reply = opponent.turns.get(round_, _Turn())
    neither_came = turn.code == reply.code == "-"
    codes_agree = neither_came or reply.code == _OTHER_SIDE.get(turn.code)
    have_one_colour = reply.colour == turn.colour in ("W", "B")
    if reply.opponent != entrant.number or have_one_colour or not codes_agree:
        if reply.opponent == entrant.number > opponent.number:
            return None
        return row | _seated(opponent, "b") | {"result": _contradiction(entrant, opponent, round_)}
    row["result"] = _POINTS.get(turn.code, UNFINISHED)
    if neither_came:
        return row
    has_white = turn.colour == "W" or reply.colour == "B"
    has_black = turn.colour == "B" or reply.colour == "W"
    if has_black or (not has_white and opponent.number < entrant.number):
        return None
    row["white"] = "a" if has_white else ""
    row["walkover"] = "true" if turn.code in "+-" else ""
    row["ranked"] = "false" if turn.code in "WDL" else ""
    return row | _seated(opponent, "b")


def _seated(entrant: _Entrant, side: str) -> _Row:
    fields = {"player": entrant.name, "start_rating": entrant.rating, "fide_id": entrant.fide_id}
    return {f"{field}_{side}": text for field, text in fields.items()}


def _contradiction(one: _Entrant, other: _Entrant, round_: int) -> str:
    message = _(
        "Line %(line)s, of %(name)s, and line %(other_line)s, of %(other)s, "
        "disagree about the opponent, colour or result in round %(round)s."
    )
    names = {"name": quoted(one.name), "other": quoted(other.name)}
    return message % {"line": one.line, "other_line": other.line, "round": round_, **names}
