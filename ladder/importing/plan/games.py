"""Which game and event a file's rows are in, as the club spells them now."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from django.utils.translation import gettext as _

from ladder.club.event_list import Events
from ladder.club.games import Games
from ladder.config import sports
from ladder.importing.columns.table import Table
from ladder.importing.plan.known_sheets import Sheet
from ladder.importing.questions import Question, Unanswered
from ladder.importing.refusals import quoted
from ladder.importing.values.meanings import Glossary
from ladder.models.game_names import GameNames
from ladder.text.names import MAX_NAME, loose_key, name_key


class ClubGames:
    def __init__(self, table: Table, glossary: Glossary, *, is_careful: bool) -> None:
        """If it `is_careful`, it asks for a club's first game, and doubts a game that was typed."""
        played = GameNames()
        self.games, self.events = Games(played.names), Events()
        self.table, self.glossary, self.is_careful = table, glossary, is_careful
        self._new_events: dict[tuple[str, str], str] = {}
        # Blank is the most played.
        self.game_today = cache(lambda game: played.spelling(self.games.meant_by(game)))
        self.event_today = cache(self._event_today)
        self.meant_by = cache(self._meant_by)

    def _event_today(self, name: str, game: str) -> str:
        """A new event keeps its first spelling."""
        name = self.events.meant_by(name, game)
        if self.events.called(name, game):
            return name
        return self._new_events.setdefault((loose_key(name), game), name)

    def _meant_by(self, name: str) -> str:
        """Return the game that a name in the file means. Ask if it is nearly one of the club's."""
        answer, is_new = self.glossary.answer("game", name), not self.games.called(name)
        other = self.games.resembling(name) if is_new and not self.table.is_results_file else None
        if other and other != self.games.meant_by(name):
            text = _("Is %(name)s %(game)s?") % {"name": quoted(name), "game": other}
            choices = {other: _("Yes"), name: _("No, it is a new game")}
            key, for_all = f"means:game:{name}", {"right": name}
            question = Question(key, text, choices, reading=answer, for_all=for_all)
            answer = self.glossary.answers.ask(question) or answer
        return self.game_today(answer or name)

    def of_the_file(self, sheets_game: str, named: Iterable[str]) -> str:
        """Return the game of the rows that name none, or "" if that must be asked."""
        if len(given := self.glossary.answers["game"]) > MAX_NAME:
            message = _("A game’s name has at most %(most)s letters.") % {"most": MAX_NAME}
            raise Unanswered(Question("game", message, typed="text"))
        if given and self.is_careful:
            return self.meant_by(given)
        if given or sheets_game or self.table.is_results_file:
            return self.game_today(given or sheets_game)
        games = self._fitting_the_tab({*self.games.names, *named} - {""})
        must_ask = self.games.names or games or self.is_careful or self.table.is_members
        if len(games) == 1 or not must_ask:
            return self.game_today(min(games, default=""))
        return ""

    def _fitting_the_tab(self, games: set[str]) -> Collection[str]:
        tab = self.table.tab
        if game := self.games.called(tab):
            return [game]
        if (sport := sports.implied_by(tab)) != sports.OTHER:
            return [game for game in games if self.games.sport(game) == sport] if games else [tab]
        # A game that has a tab of its own is not this tab's.
        return () if any(map(self.games.called, self.table.tabs)) else games

    def ask(self, game: str, alike: Sequence[Sheet]) -> None:
        """`game` is what holds without an answer. The tab, or a sheet like this, suggests one."""
        tab, names = self.table.tab, self.games.names
        # "Sheet1" is what a spreadsheet calls a tab that nobody has named.
        is_named = tab and not tab[-1].isdigit() and name_key(tab) != "sheet"
        usual = next((self.games.called(sheet.game) for sheet in alike if sheet.game), None)
        text = _("Which game is this for?") if names else _("What does the club play?")
        choices, suggestion = {name: name for name in names}, tab if is_named else usual or ""
        self.glossary.answers.ask(Question("game", text, choices, "text", game, suggestion))
