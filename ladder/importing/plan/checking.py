"""The doubts about a file that its sheet has not been asked before."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from ladder.importing.options import quoted
from ladder.importing.plan.source import Arrival
from ladder.importing.values.doubts import Doubt
from ladder.importing.values.meanings import Value
from ladder.text.names import name_digest


def new_doubts(arrival: Arrival) -> list[Doubt]:
    before, found = _accepted_before(arrival), []
    for doubt in (*arrival.reading.doubts, *_about_games(arrival)):
        cases = {
            case: words for case, words in doubt.cases.items() if _key(doubt, case) not in before
        }
        found += [doubt._replace(cases=cases)] if cases else []
    return found


def accepted(arrival: Arrival) -> set[str]:
    """Return what is not to be doubted again, once the file is saved."""
    cases = (_key(doubt, case) for doubt in arrival.reading.doubts for case in doubt.cases)
    return _accepted_before(arrival).union(cases)


def _accepted_before(arrival: Arrival) -> set[str]:
    return {key for sheet in arrival.recognition.sheets for key in sheet.accepted}


def _key(doubt: Doubt, case: str) -> str:
    return name_digest(f"{doubt.kind}:{case}")


def _about_games(arrival: Arrival) -> Iterator[Doubt]:
    games = arrival.file_players.games
    cases, values = {}, []
    for name, rows in Counter(row.game for row in arrival.rows.values() if row.game).items():
        if not games.called(name) and (meant := games.resembling(name)):
            cases[name] = _("Is %(name)s %(game)s?") % {"name": quoted(name), "game": meant}
            values.append(Value("game", name, rows, "", {meant: meant}))
    if not arrival.table.is_results_file:
        yield Doubt("games", _("These would start new games."), cases, values)
