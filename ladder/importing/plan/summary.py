"""A plan in words, for the preview and the command alike."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from ladder import clock
from ladder.club.events import EventKind
from ladder.importing.options import BadOutcome, listed, quoted
from ladder.importing.plan import misspellings
from ladder.importing.plan.corrections import Difference
from ladder.importing.plan.events import is_entered_as
from ladder.importing.plan.plan import ImportPlan
from ladder.importing.values.meanings import Value
from ladder.importing.values.odd_names import without_marks
from ladder.models import Match
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result
from ladder.text.dates import written
from ladder.text.names import name_key
from ladder.text.punctuation import labelled
from ladder.text.scores import winner_first
from ladder.text.who_won import in_words

Item = TypeVar("Item")

AT_EACH_END = 3
MOST_LISTED = 200


class Group(NamedTuple):
    title: str
    lines: list[str]


class Sample(NamedTuple):
    line: int
    as_written: str
    as_saved: str


class Summary:
    def __init__(self, plan: ImportPlan) -> None:
        self.plan, self.file_players = plan, plan.arrival.file_players

    def _sides(self, result: Result) -> list[str]:
        return [
            " & ".join(self.file_players.names.get(player, "?") for player in side)
            for side in result.sides
        ]

    def sentence(self, result: Result) -> str:
        a, b = self._sides(result)
        kind = _("(walkover)") if result.walkover else "" if result.ranked else _("(casual)")
        words = in_words(a, b, result.result), winner_first(result.score, result.result), kind
        when = [written(result.day), result.event]
        if result.round:
            when.append(_("round %(number)s") % {"number": result.round})
        return labelled(", ".join(filter(None, when)), " ".join(filter(None, words)))

    def before_and_after(self, difference: Difference) -> str:
        line, _result_id, ours, theirs = difference
        before = self._beside(ours, theirs) if ours else _("deleted")
        change = f"{before} → {self._beside(theirs, ours or theirs)}"
        return _("Line %(line)s: %(change)s") % {"line": line, "change": change}

    def _beside(self, result: Result, other: Result) -> str:
        """Return the sentence, with whatever else differs from the other result."""
        more = [
            f"{field.verbose_name} {getattr(result, field.name) or '–'}"
            for field in Match._meta.fields
            if field.name in DETAILS and field.name != "white"
            if getattr(result, field.name) != getattr(other, field.name)
        ]
        if result.white and result.white != other.white:
            more.append(
                _("%(name)s had White") % {"name": self._sides(result)[result.white == "b"]}
            )
        if result.day == other.day and not clock.same_time(result.played_at, other.played_at):
            more.append(f"{result.played_at:%H:%M}")
        if result.game and other.game and result.game != other.game:
            more.append(result.game)
        return ", ".join([self.sentence(result), *more])

    @property
    def span(self) -> str:
        """Describe the games and days of the new results."""
        days = [result.day for result in self.plan.new.values()]
        games = ", ".join(
            _("%(count)s in %(game)s") % {"count": count, "game": game}
            for game, count in self.plan.games.most_common(10)
        )
        first, last = (written(pick(days)) for pick in (min, max))
        words = (
            _("%(games)s, on %(first)s.")
            if first == last
            else _("%(games)s, from %(first)s to %(last)s.")
        )
        return words % {"games": games, "first": first, "last": last}

    @property
    def samples(self) -> list[Sample]:
        """Return the first and last of the new results, for a person to check."""
        lines = [
            row.line for row in self.plan.arrival.reading.rows if row.line.number in self.plan.new
        ]
        if len(lines) > 2 * AT_EACH_END:
            del lines[AT_EACH_END:-AT_EACH_END]
        return [
            Sample(number, " | ".join(filter(None, cells)), self.sentence(self.plan.new[number]))
            for number, cells in lines
        ]

    @property
    def meanings(self) -> list[Value]:
        """Return how the values were read. Those of a results file need no checking."""
        arrival = self.plan.arrival
        values = arrival.reading.glossary.values
        return [value for value in values if value.answer or not arrival.table.is_literal]

    @property
    def new_players(self) -> list[str]:
        return list(self.plan.new_players.values())

    @property
    def groups(self) -> list[Group]:
        """Return the new byes, and the rows that changed in the sheet, by kind of change."""
        changes = self.plan.changes
        titled = (
            (_("Changed in the sheet, and corrected: %(count)s."), changes.corrections),
            (
                _("Changed in the sheet, but entered or edited here, so ours stay: %(count)s."),
                changes.conflicts,
            ),
            (
                _("As in an older copy of the sheet, so not changed back: %(count)s."),
                changes.outdated,
            ),
        )
        groups = [_group(title, rows, self.before_and_after) for title, rows in titled if rows]
        if byes := [result for result in self.plan.new.values() if result.is_bye]:
            groups.insert(
                0, _group(_("Byes among the new results: %(count)s."), byes, self.sentence)
            )
        return groups

    @property
    def gone(self) -> Group | None:
        title = (
            _("Results that came from this sheet, are no longer in it, and are deleted: %(count)s.")
            if self.plan.options.delete_gone
            else _(
                "Results that came from this sheet, are no longer in it, and stay here: %(count)s."
            )
        )
        results = [self.plan.history.present[result_id] for result_id in self.plan.gone]
        return _group(title, results, self.sentence) if results else None

    @cached_property
    def notes(self) -> list[str]:
        notes = []
        if self.plan.recognition.sheets:
            note = _("This is the sheet that was imported on %(day)s.")
            notes.append(note % {"day": self.plan.recognition.imported_on})
        if moved := self.plan.moved:
            note = _("Its results move from %(old)s to %(new)s: %(count)s.")
            games = {"old": self.plan.sheets_game, "new": self.plan.game}
            notes.append(note % {"count": len(moved), **games})
        notes += self._about_events()
        if rated := self.plan.start_ratings:
            notes.append(_("Players who get a starting rating: %(count)s.") % {"count": len(rated)})
        if ids := self.plan.newly_given("federation_id") | self.plan.newly_given("fide_id"):
            notes.append(_("Players who get a federation id: %(count)s.") % {"count": len(ids)})
        if names := self.plan.newly_given("public_name"):
            notes.append(_("Players who get a public name: %(count)s.") % {"count": len(names)})
        notes += self.plan.arrival.reading.notes
        rows = (row for row in self.plan.arrival.reading.rows if row.line.number in self.plan.new)
        for name in dict.fromkeys(name for row in rows for name in row.a + row.b):
            player = self.file_players.players.get(name_key(name))
            if player and player.name_key != name_key(name):
                note = _("%(former)s is another name of %(name)s.")
                notes.append(note % {"former": quoted(name), "name": player})
        return notes

    def _about_events(self) -> list[str]:
        plan, notes = self.plan, []
        added = Counter((row.event, row.game) for row in plan.new.values() if row.event)
        for (event, game), count in added.most_common(MOST_LISTED):
            note = (
                _("New results in the event %(event)s, which is here already: %(count)s.")
                if self.file_players.events.called(event, game)
                else _("New results in the new event %(event)s: %(count)s.")
            )
            notes.append(note % {"event": quoted(event), "count": count})
        note = _(
            "Results that are here already, and get their event or round in %(event)s: %(count)s."
        )
        entered = Counter(entry.event for entry in plan.entries.values())
        notes += [note % {"event": quoted(event), "count": entered[event]} for event in entered]
        note = _("The event %(event)s gets its kind: %(kind)s.")
        notes += [
            note % {"event": quoted(event.name), "kind": EventKind(event.kind).label}
            for event in plan.with_new_kind[:MOST_LISTED]
        ]
        kept = [
            line
            for line, row in plan.in_events.items()
            if (stored := plan.history.present.get(plan.matches.get(line, 0)))
            and plan.matches[line] not in plan.entries
            and not is_entered_as(stored, row)
        ]
        if kept:
            note = _("These lines’ results keep the event and round they have here: %(lines)s.")
            notes.append(note % {"lines": listed(sorted(kept))})
        if plan.new and not plan.in_events and plan.sheets_events:
            note = _("The sheet has results in %(events)s. Name the event, or new ones get none.")
            notes.append(note % {"events": listed([*map(quoted, sorted(plan.sheets_events))])})
        return notes

    @cached_property
    def misspellings(self) -> dict[str, str]:
        """Return the names that may be slips, each with the name that may be meant."""
        established = [player.name for player in self.file_players.players.values()]
        causes = (problem.cause for problem in self.plan.problems)
        slips = dict(cause.same for cause in causes if isinstance(cause, BadOutcome) and cause.same)
        rows = self.plan.arrival.reading.rows
        names = {name_key(name): name for name in (*self.new_players, *established)}
        marked = {
            name: names[bare]
            for name in self.new_players
            if (bare := name_key(without_marks(name))) in names and bare != name_key(name)
        }
        return slips | misspellings.likely(self.new_players, established, rows) | marked


def _group(title: str, items: Sequence[Item], describe: Callable[[Item], str]) -> Group:
    lines = [*map(describe, items[:MOST_LISTED]), *(["…"] if len(items) > MOST_LISTED else [])]
    return Group(title % {"count": len(items)}, lines)
