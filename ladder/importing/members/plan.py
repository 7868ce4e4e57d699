"""What a members' list would add to this club and change in it. It removes nobody."""

from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club.games import Games
from ladder.importing.columns.table import Table
from ladder.importing.members import columns
from ladder.importing.members.reading import Member, read
from ladder.importing.options import BadRow, Options, Question, Refusal, quoted
from ladder.importing.plan import misspellings
from ladder.importing.values.reading import Problem
from ladder.loading.ladders import Ladder
from ladder.models import Player
from ladder.models.player import by_fide_id, players_by_key
from ladder.recording import editing, rungs
from ladder.text.names import name_digest, name_key
from ladder.text.punctuation import labelled
from ladder.trail.models import Action, Edit
from ladder.trail.states import state_of
from ratings.go_ranks import grade


class Listed(NamedTuple):
    member: Member
    # With the list's values, and not yet saved.
    player: Player
    is_changed: bool

    @property
    def as_written(self) -> str:
        return " | ".join(filter(None, self.member.line.cells))

    def __str__(self) -> str:
        _line, _name, rating, rank, rung, federation_id, fide_id, _surname = self.member
        values = [
            f"{rating:g}" if rating else "",
            "" if rank is None else grade(rank),
            _("rung %(rung)s") % {"rung": rung} if rung else "",
            federation_id,
            fide_id and f"FIDE {fide_id}",
        ]
        given = ", ".join(filter(None, values))
        return labelled(self.player.name, given) if given else self.player.name


class MembersPlan:
    """Make it and save it under one `write_transaction()`, so that nothing comes between."""

    def __init__(self, table: Table, options: Options) -> None:
        self.options = options
        options.check_names()
        columns.check(table, options)
        members, self.problems = read(table)
        self.game = self._game(members)
        self._known = players_by_key()
        everyone = set(self._known.values())
        self._by_id = {player.federation_id: player for player in everyone if player.federation_id}
        self._by_fide_id = by_fide_id(everyone)
        self._erased = {digest for player in everyone for digest in player.erased_names}
        self._same = {name_key(written): meant for written, meant in options.same.items()}
        # By each player's name's key.
        self.listed: dict[str, Listed] = {}
        for member in members:
            try:
                self._add(member)
            except BadRow as cause:
                self.problems.append(Problem(member.line, cause.with_traceback(None)))
        self.problems.sort(key=lambda problem: problem.line.number)

    def _game(self, members: list[Member]) -> str:
        games = Games()
        if self.options.game or len(games.names) == 1:
            return games.meant_by(self.options.game or games.home)
        if any(member.rating or member.rung for member in members):
            raise Question(_("Which game are these ratings or rungs for?"), "game", games.names)
        return ""

    def _add(self, member: Member) -> None:
        name = self._same.get(name_key(member.name), member.name)
        player = (
            self._by_fide_id.get(member.fide_id)
            or self._by_id.get(member.federation_id)
            or self._known.get(name_key(name))
        )
        if not player and name_digest(name) in self._erased:
            message = _("%(name)s was anonymised. If this is someone else, add them under Players.")
            raise BadRow(message % {"name": quoted(name)})
        player = player or Player(name=name)
        if earlier := self.listed.get(name_key(player.name)):
            message = _("%(name)s is on line %(line)s too.")
            raise BadRow(message % {"name": quoted(name), "line": earlier.member.line.number})
        before = state_of(player)
        if member.rating is not None:
            player.set_start_rating(self.game, member.rating)
        if member.rank is not None:
            player.ogs_start_rating = member.rank
        player.federation_id = member.federation_id or player.federation_id
        player.fide_id = member.fide_id or player.fide_id
        player.surname = player.in_name(member.surname) or player.surname
        if name_key(member.name) not in self._known:
            player.answer_to([member.name])
        is_changed = state_of(player) != before or bool(member.rung)
        self.listed[name_key(player.name)] = Listed(member, player, is_changed)

    @property
    def new(self) -> list[Listed]:
        return [listed for listed in self.listed.values() if not listed.player.pk]

    @property
    def changed(self) -> list[Listed]:
        return [listed for listed in self.listed.values() if listed.player.pk and listed.is_changed]

    @property
    def on_rungs(self) -> list[tuple[int, Player]]:
        placed = [
            (listed.member.rung, listed.player)
            for listed in self.listed.values()
            if listed.member.rung
        ]
        return sorted(placed, key=itemgetter(0))

    @cached_property
    def misspellings(self) -> dict[str, str]:
        """Return the new names that may be players here whom the list lacks."""
        unlisted = {
            player.name for player in self._known.values() if player.name_key not in self.listed
        }
        names = [listed.member.name for listed in self.new]
        offers = misspellings.likely(names, sorted(unlisted), [])
        return {name: present for name, present in offers.items() if present in unlisted}

    def check(self) -> None:
        self.options.check_bad_lines(len(self.problems))
        if not self.listed:
            raise Refusal(_("The list has no names."))

    @property
    def gives_ranks(self) -> bool:
        return any(listed.member.rank is not None for listed in (*self.new, *self.changed))

    @property
    def has_challenge_ladder(self) -> bool:
        return bool(Ladder(self.game, doubles=False).reach)

    def save(self, author: User | None, source: str) -> Edit:
        new, changed = self.new, self.changed
        with editing.editing(author, Action.IMPORT, source=source[-200:]) as edit:
            editing.add_players(edit, [listed.player for listed in new])
            for listed in changed:
                editing.save_player(edit, listed.player)
            if self.on_rungs:
                rungs.place_all(edit, self.game, self.on_rungs)
        return edit
