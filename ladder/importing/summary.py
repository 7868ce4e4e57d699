"""A plan in words, for the page and the command alike."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from ladder.admin import descriptions
from ladder.club.event_list import Events
from ladder.club.events import EventKind
from ladder.importing.plan.plan import NOT_TAKEN, Decision, Plan, RowPlan
from ladder.importing.plan.players import PlayerPlan
from ladder.importing.plan.wording import sentence
from ladder.importing.questions import Question
from ladder.importing.refusals import listed, quoted
from ladder.text.dates import written
from ladder.text.punctuation import labelled
from ladder.trail.models import Change, Kind
from ladder.trail.states import state_of

Item = TypeVar("Item")

AT_EACH_END, MOST_LISTED = 5, 200
_UNSHOWN = ("slug", "former_slugs", "surname")


class Entry(NamedTuple):
    label: str
    old: str
    new: str


class Section(NamedTuple):
    title: str
    # Over the old and the new.
    headings: tuple[str, str]
    entries: list[Entry]
    # Whether some are not listed.
    is_cut: bool
    # What can be done about them instead.
    offer: Question | None = None


class Summary:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.names = plan.names.shown | {one: new.name for one, (_old, new) in plan.players.items()}
        self.added = plan.rows_to(Decision.ADD)
        self.corrected = plan.rows_to(Decision.CORRECT)
        self.deleted = [row for row in plan.rows if row.old and not row.new]
        kept = [
            (row.old, row.new) for row in plan.rows if row.old and row.new and row.old != row.new
        ]
        self.moved = Counter((old.game, new.game) for old, new in kept if old.game != new.game)
        self.entered = Counter(
            new.event for old, new in kept if (old.event, old.round) != (new.event, new.round)
        )
        self.recorded = sum(
            bool(row.line) for row in plan.rows_to(Decision.RECORDED, Decision.CONFIRM)
        )
        self.new_players = [player for player in plan.players.values() if not player.old]
        self.changed_players = [player for player in plan.players.values() if player.old]
        self.games = Counter(row.new.game for row in self.added if row.new)

    @property
    def counts(self) -> dict[str, int]:
        return {
            _("New results"): len(self.added),
            _("Corrected"): len(self.corrected) + self.moved.total() + self.entered.total(),
            _("Deleted"): len(self.deleted),
            _("New players"): len(self.new_players),
            _("Players changed"): len(self.changed_players),
            _("Bad lines skipped"): len(self.plan.reading.problems),
        }

    @cached_property
    def sections(self) -> list[Section]:
        plan, offers = self.plan, self.plan.answers.asked
        changes, in_the_sheet = (_("Now"), _("Afterwards")), (_("Here"), _("In the sheet"))
        added = self.added
        if len(added) > 2 * AT_EACH_END:
            added = [*added[:AT_EACH_END], *added[-AT_EACH_END:]]
        gone = _("No longer in the sheet, and deleted: %(count)s.")
        if plan.answers["delete_gone"] != "yes":
            gone = _("No longer in the sheet, but they stay here: %(count)s.")
        sections = [
            _section(
                self._span(), (_("As written"), _("As it will be saved")), added, self._addition
            )._replace(is_cut=added != self.added),
            _section(
                _("Changed in the sheet, and corrected: %(count)s."),
                changes,
                self.corrected,
                self._change,
            ),
            _section(
                _("Now read as no game, and deleted: %(count)s."),
                changes,
                plan.rows_to(Decision.WITHDRAW),
                self._change,
            ),
            _section(
                _("Changed in the sheet, but entered or edited here, so ours stay: %(count)s."),
                in_the_sheet,
                plan.rows_to(Decision.KEEP_OURS),
                self._change,
            ),
            _section(
                _("As in an older copy of the sheet, so not changed back: %(count)s."),
                in_the_sheet,
                plan.rows_to(Decision.KEEP_NEWER),
                self._change,
            ),
            _section(
                gone, ("", ""), plan.rows_to(Decision.GONE), self._change, offers.get("delete_gone")
            ),
            _section(_("New players: %(count)s."), ("", ""), self.new_players, self._player),
            _section(
                _("Players who change: %(count)s."), changes, self.changed_players, self._player
            ),
            _section(
                _("Have played, so their starting rating or rank stays: %(count)s."),
                (_("Here"), _("In the list")),
                [] if plan.answers["replace_ratings"] == "yes" else plan.kept_players,
                self._player,
                offers.get("replace_ratings"),
            ),
        ]
        return [section for section in sections if section.entries]

    def _span(self) -> str:
        if not (days := {row.new.day for row in self.added if row.new}):
            return ""
        counts = self.games.most_common(10)
        games = ", ".join(
            _("%(count)s in %(game)s") % {"count": count, "game": game} for game, count in counts
        )
        words = (
            _("%(games)s, on %(first)s.")
            if len(days) == 1
            else _("%(games)s, from %(first)s to %(last)s.")
        )
        values = {"games": games, "first": written(min(days)), "last": written(max(days))}
        return labelled(_("New results"), words % values).replace("%", "%%")

    @cached_property
    def _lines(self) -> dict[int, object]:
        return {line.number: line for line in self.plan.table.lines}

    def _addition(self, row: RowPlan) -> Entry:
        return self._change(row)._replace(old=str(self._lines[row.line])[:120])

    def _change(self, row: RowPlan) -> Entry:
        old, new = row.old, row.row if row.decision in NOT_TAKEN else row.new
        if old and not row.line:
            return Entry("", "", sentence(old, self.names))
        return Entry(
            _("Line %(line)s") % {"line": row.line},
            sentence(old, self.plan.names.shown, new) if old else _("deleted"),
            sentence(new, self.names, old) if new else _("deleted"),
        )

    def _player(self, player: PlayerPlan) -> Entry:
        before, after = (
            {name: value for name, value in state_of(version).items() if name not in _UNSHOWN}
            if version
            else {"name": player.new.name}
            for version in player
        )
        fields = descriptions.differences(Change(kind=Kind.PLAYER, before=before, after=after))
        old = ", ".join(labelled(field.label, field.before) for field in fields if player.old)
        new = ", ".join(labelled(field.label, field.after) for field in fields)
        return Entry((player.old or player.new).name, old, new)

    @cached_property
    def notes(self) -> list[str]:
        return [*self.plan.reading.notes, *self._about_results(), *self._about_the_file()]

    def _about_results(self) -> Iterator[str]:
        if self.recorded:
            yield _("Already recorded, so left out: %(count)s.") % {"count": self.recorded}
        for (old, new), count in self.moved.items():
            note = _("Its results move from %(old)s to %(new)s: %(count)s.")
            yield note % {"old": old, "new": new, "count": count}
        new_results = [row.new for row in self.added if row.new and row.new.event]
        events = Events()
        for (event, game), count in Counter(
            (new.event, new.game) for new in new_results
        ).most_common(MOST_LISTED):
            note = _("New results in the new event %(event)s: %(count)s.")
            if events.called(event, game):
                note = _("New results in the event %(event)s, which is here already: %(count)s.")
            yield note % {"event": quoted(event), "count": count}
        if byes := [sentence(new, self.names) for new in new_results if new.is_bye]:
            yield labelled(_("Byes"), listed(byes))
        for event, count in self.entered.items():
            note = _(
                "Results that are here already, and get their event or round in %(event)s: "
                "%(count)s."
            )
            yield note % {"event": quoted(event), "count": count}
        for changed in self.plan.events[:MOST_LISTED]:
            note = _("The event %(event)s gets its kind: %(kind)s.")
            yield note % {"event": quoted(changed.name), "kind": EventKind(changed.kind).label}

    def _about_the_file(self) -> Iterator[str]:
        table, names = self.plan.table, self.plan.names
        if rungs := sorted((rung, self.names[one]) for one, rung in self.plan.rungs.items()):
            yield labelled(_("Rungs"), listed([f"{rung}. {name}" for rung, name in rungs], 100))
        if len(table.tabs) > 1:
            yield _("Only the sheet %(name)s is read.") % {"name": quoted(table.tab)}
        accented = [name for name in self.plan.reading.names if not name.isascii()]
        if table.encoding and accented:
            note = _(
                "The text is read as %(encoding)s. Name another if this looks wrong: %(names)s."
            )
            yield note % {"encoding": table.encoding, "names": listed(accented)}
        if table.ignored:
            yield labelled(_("Ignored columns"), listed([*map(quoted, table.ignored)]))
        for name in self.plan.reading.names if self.added else ():
            if (player := names.find(name)) and name in player.former_names:
                yield _("%(former)s is another name of %(name)s.") % {
                    "former": quoted(name),
                    "name": player,
                }


def _section(
    title: str,
    headings: tuple[str, str],
    items: Sequence[Item],
    describe: Callable[[Item], Entry],
    offer: Question | None = None,
) -> Section:
    entries = [describe(item) for item in items[:MOST_LISTED]]
    return Section(
        title % {"count": len(items)}, headings, entries, len(items) > MOST_LISTED, offer
    )
