"""A plan in words, for the page and the command alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.admin import descriptions
from ladder.club.event_list import Events
from ladder.club.events import EventKind
from ladder.importing.plan.plan import Decision, Plan, RowPlan
from ladder.importing.plan.players import PlayerPlan
from ladder.importing.plan.wording import sentence
from ladder.importing.questions import Question
from ladder.importing.refusals import listed, quoted
from ladder.models import Player
from ladder.text.dates import written
from ladder.text.punctuation import labelled
from ladder.trail.models import Change, Kind
from ladder.trail.states import state_of

AT_EACH_END, MOST_LISTED = 5, 200
_UNSHOWN = {"slug", "former_slugs", "surname"}
_CORRECTING = (Decision.CORRECT, Decision.OLDER)
_WITHDRAWN = gettext_lazy("Now read as no game or as a stored one, and deleted: %(count)s.")
_OURS = gettext_lazy("Changed in the sheet, but entered or edited here, so ours stay: %(count)s.")
_OLDER = gettext_lazy("As in an older copy of the sheet: %(count)s.")
_GONE = gettext_lazy("No longer in the sheet: %(count)s.")
_HAVE_PLAYED = gettext_lazy("Starting values that have been played from, and stay: %(count)s.")


class Entry(NamedTuple):
    label: str
    old: str
    new: str


class Section(NamedTuple):
    title: str
    # Over the old and the new. Without them it is a plain list.
    headings: Sequence[str]
    entries: list[Entry]
    # Whether some are not listed.
    is_cut: bool
    # What can be done about them instead.
    offer: Question | None


class Summary:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.names = plan.names.shown | {one: new.name for one, (_old, new) in plan.players.items()}
        self.added = plan.rows_to(Decision.ADD)
        changed = [row for row in plan.rows if row.result_id and row.new != row.old]
        self.corrected = [row for row in changed if row.decision in _CORRECTING]
        self.deleted = [row for row in changed if not row.new]
        # What a confirmation fills in is no news, but another event or game is.
        self.filed = [row for row in changed if _differs(row, "game", "event", "round")]
        self.new_players = [player for player in plan.players.values() if not player.old]
        self.changed_players = [player for player in plan.players.values() if player.old]
        self.games = Counter(row.new.game for row in self.added if row.new)

    def count_changed(self, *fields: str) -> int:
        return sum(_differs(row, *fields) for row in self.filed)

    @property
    def counts(self) -> dict[str, int]:
        return {
            _("New results"): len(self.added),
            _("Corrected"): len({row.result_id for row in (*self.corrected, *self.filed)}),
            _("Deleted"): len(self.deleted),
            _("New players"): len(self.new_players),
            _("Players changed"): len(self.changed_players),
            _("Bad lines skipped"): len(self.plan.reading.problems),
        }

    @property
    def sections(self) -> list[Section]:
        plan, changes = self.plan, (_("Now"), _("Afterwards"))
        conflicts, offers = (_("Here"), _("In the sheet")), self.plan.answers.asked
        moved = [row for row in self.filed if row.decision not in _CORRECTING]
        groups: list[tuple[Any, Sequence[str], Sequence[RowPlan | PlayerPlan], str]] = [
            (_("To be corrected: %(count)s."), changes, plan.rows_to(Decision.CORRECT), ""),
            (_("To be put in another game, event or round: %(count)s."), changes, moved, ""),
            (_WITHDRAWN, changes, plan.rows_to(Decision.WITHDRAW), ""),
            (_OURS, conflicts, plan.rows_to(Decision.KEEP_OURS), ""),
            (_OLDER, conflicts, plan.rows_to(Decision.OLDER), "change_back"),
            (_GONE, (), plan.rows_to(Decision.GONE), "delete_gone"),
            (_("New players: %(count)s."), (), self.new_players, ""),
            (_("Players who change: %(count)s."), changes, self.changed_players, ""),
            (_HAVE_PLAYED, (_("Here"), _("In the list")), plan.kept_players, "replace_ratings"),
        ]
        sections = [self._additions()] if self.added else []
        for title, headings, items, offer in groups:
            entries = [self._entry(item) for item in items[:MOST_LISTED]]
            title, is_cut = title % {"count": len(items)}, len(items) > MOST_LISTED
            if items:
                sections.append(Section(title, headings, entries, is_cut, offers.get(offer)))
        return sections

    def _additions(self) -> Section:
        days = {row.new.day for row in self.added if row.new}
        words = _("%(count)s in %(game)s")
        commonest = self.games.most_common(10)
        games = (words % {"count": count, "game": game} for game, count in commonest)
        span = _("%(games)s, from %(first)s to %(last)s.")
        span = _("%(games)s, on %(first)s.") if len(days) == 1 else span
        span %= {"games": ", ".join(games), "first": written(min(days)), "last": written(max(days))}
        rows = {row.line: row for row in (*self.added[:AT_EACH_END], *self.added[-AT_EACH_END:])}
        # The lines of a PGN or a TRF are our own making.
        lines = () if self.plan.table.format else self.plan.table.lines
        cells = {line.number: str(line)[:120] for line in lines if line.number in rows}
        entries = [self._entry(row)._replace(old=cells.get(line, "")) for line, row in rows.items()]
        headings = (_("As written"), _("As it will be saved")) if cells else ()
        title, is_cut = labelled(_("New results"), span), len(rows) < len(self.added)
        return Section(title, headings, entries, is_cut, None)

    def _entry(self, item: RowPlan | PlayerPlan) -> Entry:
        if isinstance(item, PlayerPlan):
            return _player_entry(*item)
        old, new = item.old, item.row if item.is_declined else item.new
        if old and item.decision == Decision.GONE:
            return Entry("", "", sentence(old, self.names))
        return Entry(
            _("Line %(line)s") % {"line": item.line} if item.line else "",
            sentence(old, self.plan.names.shown, new) if old else _("deleted"),
            sentence(new, self.names, old) if new else _("deleted"),
        )

    @property
    def notes(self) -> list[str]:
        return [*self.plan.reading.notes, *self._about_results(), *self._about_the_file()]

    def _about_results(self) -> Iterator[str]:
        recorded = self.plan.rows_to(Decision.RECORDED, Decision.CONFIRM)
        if count := sum(bool(row.line) for row in recorded):
            yield _("Already recorded, so left out: %(count)s.") % {"count": count}
        in_events = [row.new for row in self.added if row.new and row.new.event]
        counts, events = Counter((new.event, new.game) for new in in_events), Events()
        for (event, game), count in counts.most_common(MOST_LISTED):
            note = _("New results in the new event %(event)s: %(count)s.")
            if events.called(event, game):
                note = _("New results in the event %(event)s, which is here already: %(count)s.")
            yield note % {"event": quoted(event), "count": count}
        if byes := [sentence(new, self.names) for new in in_events if new.is_bye]:
            yield labelled(_("Byes"), listed(byes))
        for changed in self.plan.events[:MOST_LISTED]:
            note = _("The event %(event)s gets its kind: %(kind)s.")
            if changed.boxes:
                note = _("The event %(event)s gets its boxes from the file. Check its points.")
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
                note = _("%(former)s is another name of %(name)s.")
                yield note % {"former": quoted(name), "name": player}


def _differs(row: RowPlan, *fields: str) -> bool:
    values = attrgetter(*fields)
    return bool(row.old and row.new) and values(row.old) != values(row.new)


def _player_entry(old: Player | None, new: Player) -> Entry:
    states = state_of(old) if old else {"name": new.name}, state_of(new)
    before, after = ({name: state[name] for name in state.keys() - _UNSHOWN} for state in states)
    fields = descriptions.differences(Change(kind=Kind.PLAYER, before=before, after=after))
    was = ", ".join(labelled(field.label, field.before) for field in fields if old)
    now = ", ".join(labelled(field.label, field.after) for field in fields)
    return Entry((old or new).name, was, now)
