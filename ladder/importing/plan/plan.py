"""What a file would add to this club and correct in it."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from functools import cached_property

from django.utils.translation import gettext as _

from ladder.club.events import Event
from ladder.importing.options import BadRow, Question, Refusal, listed
from ladder.importing.plan import checking, elsewhere, events
from ladder.importing.plan.corrections import Changes, Difference, SheetComparison
from ladder.importing.plan.edited_rows import find_edited_rows
from ladder.importing.plan.matching import Matches
from ladder.importing.plan.source import Arrival
from ladder.importing.values.doubts import Doubt
from ladder.importing.values.reading import Problem
from ladder.models.records import Result
from ladder.recording import same_game
from ladder.text.names import name_key


class ImportPlan:
    """Make it and save it under one `write_transaction()`, so that nothing comes between."""

    def __init__(self, arrival: Arrival, *, asks_for_first_game: bool = False) -> None:
        """Unless it `asks_for_first_game`, a club with no game gets "General"."""
        self.asks_for_first_game = asks_for_first_game
        self.arrival, self.options, self.history = arrival, arrival.options, arrival.matcher.history
        self.recognition = arrival.recognition
        self.problems = list(arrival.reading.problems)
        self.rows = self._possible_rows()
        self.sheets_game = self.recognition.game(self.history, arrival.rows)
        self.game = self._known_game()
        # The rows that are in an event, with its name as the club has it.
        self.in_events = {
            line: self.with_game(line) for line, row in self.rows.items() if row.event
        }
        self.rows |= {
            line: self.rows[line]._replace(event=row.event) for line, row in self.in_events.items()
        }
        self._check_sheet()
        # Rows that may or may not be an earlier game, changed.
        self.unclear: list[Difference] = []
        own = {line: one for line, one in self.recognition.matches.items() if line in self.rows}
        recorded = events.already_in(arrival.matcher, self.in_events, own)
        taken = set(recorded.values())
        own = {
            line: one
            for line, one in own.items()
            if recorded.get(line) == one or (line not in recorded and one not in taken)
        }
        recorded |= own
        recorded |= self._recorded_otherwise(recorded)
        edited = self._edited(recorded)
        # The result that each line stands for.
        self.matches = recorded | edited
        known = set(self.recognition.ids)
        self.matches |= self._told_elsewhere(known)
        unmatched = (self.history.present.keys() & known) - {*self.matches.values()}
        self.invalid = self._invalid(unmatched)
        self.gone = sorted(unmatched - {*self.invalid.values()})
        self.changes = self._changes(own, edited)
        self.changes.corrections += self._overruled(own | edited)
        # The rows that stand for a result which came by another door.
        self.confirmations = {
            line: result_id
            for line, result_id in self.matches.items()
            if line not in own and line not in edited and result_id in self.history.present
        }
        self.repeats = len(self.matches.keys() - self.changes.lines)
        self.moved = self._moved()
        overruling = {row.line for row in self.unclear if self.answer_for(row.line) == "changed"}
        # The stored results that get another event or round.
        self.entries = events.entries(self.history, self.in_events, self.matches, known, overruling)
        if self.options.add_repeats:
            self.matches, self.changes, self.gone, self.unclear = {}, Changes(), [], []
            self.invalid, self.confirmations, self.moved, self.entries = {}, {}, [], {}
        self.new = self._new_results()
        # The events that get another kind, with that kind and not yet saved.
        self.with_new_kind = self._with_new_kind()
        self.doubts = checking.new_doubts(arrival)

    def _possible_rows(self) -> dict[int, Result]:
        rows = dict(self.arrival.rows)
        for row in self.arrival.reading.rows:
            players = rows[row.line.number].players
            if len(set(players)) < len(players):
                cause = BadRow(_("Two of these names are one player here."))
                self.problems.append(Problem(row.line, cause, row.played_at))
                del rows[row.line.number]
        self.problems.sort(key=lambda problem: problem.line.number)
        return rows

    def _known_game(self) -> str:
        """Return the game of rows that name none, or "" if it would have to be asked."""
        game = self.options.game or self.sheets_game
        if game or self.arrival.table.is_results_file:
            return self.arrival.file_players.game_today(game)
        known = self.arrival.file_players.games.names
        games = {*known, *(row.game for row in self.rows.values())} - {""}
        if not games and self.asks_for_first_game:
            return ""
        return (
            "" if len(games) > 1 else self.arrival.file_players.game_today(min(games, default=""))
        )

    def _check_sheet(self) -> None:
        """Ask, unless the file is plainly new or plainly its sheet."""
        found = self.recognition
        is_whole = len(found.matches) >= max(2, len(found.ids))
        named = {row.event for row in self.in_events.values()}
        is_another_event = bool(named and self.sheets_events) and not named & self.sheets_events
        is_elsewhere = is_another_event or self.sheets_game not in ("", self.game)
        is_plain = found.plain and (is_whole or not is_elsewhere)
        if found.sheets and not (is_plain or self.options.same_sheet):
            message = _(
                "This is much like the sheet imported on %(day)s. "
                "Update that sheet, or is this a new one?"
            )
            raise Question(message % {"day": found.imported_on}, "same_sheet", ["yes", "no"])

    @cached_property
    def sheets_events(self) -> set[str]:
        present = self.history.present
        return {
            present[result_id].event for result_id in self.recognition.ids if result_id in present
        } - {""}

    def _moved(self) -> list[int]:
        """Return the sheet's results that go to the game which is now named for it."""
        if self.sheets_game == self.game:
            return []
        named = {self.matches.get(line) for line, row in self.rows.items() if row.game}
        present, entered = self.history.present, self.history.imported
        own = (
            result_id
            for result_id in self.recognition.ids
            if result_id in present and result_id in entered
        )
        return [
            result_id
            for result_id in own
            if result_id not in named and present[result_id].game == self.sheets_game
        ]

    def _recorded_otherwise(self, taken: Matches) -> Matches:
        """Find the rows that were entered by hand, or came in another file."""
        ids = self.history.ids()
        stand_in_dates = set() if self.options.date else self.arrival.reading.undated
        rows = {
            line: row if row.game else row._replace(game=self.game)
            for line, row in (self.rows.items() if ids else ())
            if line not in taken and line not in stand_in_dates
        }
        found = self.arrival.matcher.in_any_order(rows, ids, taken, dated=True)
        return {
            line: result_id
            for line, result_id in found.items()
            if any(
                version.ranked == rows[line].ranked for version in self.history.versions(result_id)
            )
            and not events.always_clashed(self.history.versions(result_id), rows[line])
        }

    def with_game(self, line: int) -> Result:
        row, names = self.rows[line], self.arrival.file_players
        game = names.game_today(row.game or self.game)
        return row._replace(game=game, event=row.event and names.event_today(row.event, game))

    def _told_elsewhere(self, known: set[int]) -> Matches:
        """Return the other rows that are stored results, as far as is plain or was answered."""
        settled = self.matches.keys() | {row.line for row in self.unclear}
        if not self.options.date:
            settled |= self.arrival.reading.undated
        lines = self.rows.keys() - settled if self.history.present else ()
        rows = {line: self.with_game(line) for line in lines}
        taken, unclear = elsewhere.find(rows, self.history, known | {*self.matches.values()})
        for line, result_id in sorted(unclear.items()):
            self.unclear.append(
                Difference(line, result_id, self.history.present[result_id], rows[line])
            )
            if self.answer_for(line) in ("changed", "known"):
                taken[line] = result_id
        return taken

    def _overruled(self, own: Matches) -> list[Difference]:
        """Return the corrections of results from other doors, where the sheet was called right."""
        return [
            Difference(line, result_id, ours, same_game.overruled(ours, theirs))
            for line, result_id, ours, theirs in self.unclear
            if ours and line not in own and self.answer_for(line) == "changed"
        ]

    def _edited(self, recorded: Matches) -> Matches:
        """Return the rows that are earlier games changed, as far as is plain or was answered."""
        ids, dated = self.recognition.ids, self.recognition.dated
        first_day = min((row.day for row in self.rows.values() if dated), default=date.min)
        current = sum(self.history.as_imported(result_id).day >= first_day for result_id in ids)
        # A file that lacks most of the sheet may be another one.
        sure = self.options.same_sheet == "yes" or 2 * len(self.recognition.matches) >= current
        edited = {}
        for line, result_id, plain in find_edited_rows(
            self.arrival.matcher, self.rows, ids, recorded, dated=dated
        ):
            if plain and sure:
                is_edited = str(line) not in self.options.new
            else:
                ours = self.history.versions(result_id)[-1]
                self.unclear.append(Difference(line, result_id, ours, self.rows[line]))
                is_edited = self.answer_for(line) in ("changed", "known")
            if is_edited:
                edited[line] = result_id
        return edited

    def _invalid(self, unmatched: set[int]) -> Matches:
        """Return the results whose rows have become bad lines, known by their players' names."""
        waiting = defaultdict(list)
        for result_id in sorted(unmatched, reverse=True):
            waiting[frozenset(self.history.present[result_id].players)].append(result_id)
        players, invalid = self.arrival.file_players.players, {}
        for line, *_rest in self.problems:
            keys = players.keys() & map(name_key, line.cells)
            if ids := waiting.get(frozenset(players[key].pk for key in keys)):
                invalid[line.number] = ids.pop()
        return invalid

    def _changes(self, own: Matches, edited: Matches) -> Changes:
        comparison = SheetComparison(self.arrival)
        has_grown = len(self.matches) < len(self.rows) and not self.gone
        changes = comparison.changes(own | edited, edited, has_grown=has_grown)
        group = changes.corrections if has_grown else changes.outdated
        group += comparison.returns(self.matches)
        changes.corrections = [
            change
            for change in changes.corrections
            if self.answer_for(change.line) != "known" or change.line not in edited
        ]
        return changes

    def answer_for(self, line: int) -> str:
        """Return "changed", "known" or "new" if the user has said which a line is, or else ""."""
        answers = {
            "changed": self.options.changed,
            "known": self.options.known,
            "new": self.options.new,
        }
        given = (
            answer for name in (str(line), "all") for answer in answers if name in answers[answer]
        )
        return next(given, "")

    def _new_results(self) -> dict[int, Result]:
        new = {line: row for line, row in self.rows.items() if line not in self.matches}
        unclear = {row.line for row in self.unanswered}
        if not self.options.date and self.arrival.reading.undated & (new.keys() - unclear):
            message = (
                _("The new results have no dates.")
                if self.matches
                else _("The results have no dates.")
            )
            raise Question(message, "date")
        if not self.game and not all(row.game for row in new.values()):
            raise self._game_question()
        today = self.arrival.file_players.game_today
        return {
            line: row._replace(game=today(row.game or self.game))
            for line, row in new.items()
            if line not in unclear
        }

    def _with_new_kind(self) -> list[Event]:
        """A file gives a kind only to an event that has none. The option overrules any."""
        arriving = {*self.entries, *(one for one in self.moved if self.history.present[one].event)}
        filled = {
            events.key_of(row)
            for line, row in self.in_events.items()
            if line in self.new or self.matches.get(line) in arriving
        }
        changed = []
        for key, kind in events.kinds_given(self.arrival, self.in_events).items():
            event = self.arrival.file_players.events.called(*key)
            # An event that was deleted here stays so, unless the file brings results to it.
            if not event and key in filled:
                event = Event(*key)
            if event and event.kind != kind and (self.options.event_kind or not event.kind):
                changed.append(replace(event, kind=kind))
        return changed

    def _game_question(self) -> Question:
        games, tab = self.arrival.file_players.games, self.arrival.table.sheet
        # "Sheet1" is what a spreadsheet calls a tab that nobody has named.
        named = games.called(tab) or (tab and not tab[-1].isdigit() and name_key(tab) != "sheet")
        suggestion = games.meant_by(tab) if named else ""
        choices = [*filter(None, dict.fromkeys([suggestion, *games.names[:10]]))]
        message = _("There are several games, and these results don’t say which is theirs.")
        if not games.names:
            message = _("What does the club play?")
        return Question(message, "game", choices, suggestion=suggestion)

    @property
    def games(self) -> Counter[str]:
        return Counter(result.game for result in self.new.values())

    @property
    def deleted(self) -> list[int]:
        return self.gone if self.options.delete_gone else []

    @property
    def unanswered(self) -> list[Difference]:
        return [row for row in self.unclear if not self.answer_for(row.line)]

    @property
    def open_doubts(self) -> list[Doubt]:
        return [
            doubt for doubt in self.doubts if {doubt.kind, "all"}.isdisjoint(self.options.right)
        ]

    @cached_property
    def new_players(self) -> dict[int, str]:
        """Return the new players by their negative ids, most played first, as most often spelt."""
        written = self.new | {change.line: change.theirs for change in self.changes.corrections}
        wanted = {player for result in written.values() for player in result.players if player < 0}
        rows = (row for row in self.arrival.reading.rows if row.line.number in written)
        new: dict[int, str] = {}
        for name, _count in Counter(name for row in rows for name in row.a + row.b).most_common():
            if (player := self.arrival.file_players.id_of(name)) in wanted:
                new.setdefault(player, name)
        return new

    @cached_property
    def start_ratings(self) -> dict[int, dict[str, float]]:
        """Return the first rating in each game of those who have none, by player and game.

        Unless it is asked for, a results file gives one only to the players that it creates.
        """
        file_players, found = self.arrival.file_players, defaultdict[int, dict[str, float]](dict)
        for row in self.arrival.reading.rows:
            for name, rating in row.ratings.items() if row.line.number in self.rows else ():
                player, game = (
                    file_players.players.get(name_key(name)),
                    self.with_game(row.line.number).game,
                )
                lacks_one = (
                    player and self.options.start_ratings and player.start_rating_in(game) is None
                )
                if lacks_one or file_players.id_of(name) in self.new_players:
                    found[file_players.id_of(name)].setdefault(game, rating)
        return dict(found)

    def newly_given(self, field: str) -> dict[int, str]:
        """Return the file's value of a player's field, for those who are here and have none."""
        players, traits = self.arrival.file_players.players, self.arrival.reading.traits
        return {
            players[key].pk: traits[key][field]
            for key in traits.keys() & players.keys()
            if field in traits[key]
            and not (getattr(players[key], field) or players[key].anonymised)
        }

    def check(self) -> None:
        self.options.check_bad_lines(len(self.problems))
        if self.problems and not self.rows:
            raise Refusal(_("Nothing was saved, because every line is bad."))
        if kinds := [doubt.kind for doubt in self.open_doubts]:
            raise Question(_("Nothing was saved, since the reading is in doubt."), "right", kinds)
        if lines := [row.line for row in self.unanswered]:
            message = _(
                "Nothing was saved. Is line %(lines)s a game that is in already, or a new one?"
            )
            raise Question(message % {"lines": listed(lines)}, "changed")
