"""What a reading would add to this club, and saving it as one edit."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from django.contrib.auth.models import User
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from ladder.importing.options import Options, Question, Refusal, quoted
from ladder.importing.plan import erased, misspellings, repeats
from ladder.importing.values.reading import Problem, Reading, Row
from ladder.models import GameNames, Player, in_words, players_by_key
from ladder.names import MAX_NAME, name_key
from ladder.records import Result
from ladder.scores import winner_first
from ladder.trail import editing
from ladder.trail.models import Action, Edit


@dataclass
class Plan:
    """Make it and save it under one `writing()`, so that nothing comes between the two."""

    reading: Reading
    options: Options

    def __post_init__(self) -> None:
        if len(self.options.game) > MAX_NAME:
            raise Question(
                _("A game’s name has at most %(most)s letters.") % {"most": MAX_NAME}, "game"
            )
        self._key = cache(name_key)
        self._players = players_by_key()
        games = GameNames()
        self._game = cache(games.spelling)
        self.problems = list(self.reading.problems)
        rows, dated = self.reading.rows, self.reading.dated
        # Naming the game one time and not the other does not make it another file.
        others = [""] if self.options.game else games.names[:20]
        given = repeats.imported_under_another_game(rows, others, dated=dated) if rows[1:] else None
        prints = repeats.fingerprints(
            rows, self.options.game if given is None else given, dated=dated
        )
        rows = erased.with_aliases(self.reading, self._players)
        results = list(map(self._result, rows))
        recorded, self._imported, self._dropped = repeats.find(prints, results)
        self.repeats = len(recorded)
        self.rows: list[Row] = []
        self._prints: dict[int, str] = {}
        for at, row in enumerate(rows):
            if at in recorded and not self.options.add_repeats:
                continue
            known = self._known_ids(row)
            if len(set(known)) < len(known):
                self.problems.append(
                    Problem(row.line, _("Two of these names are one player here."))
                )
            else:
                self.rows.append(row)
                self._prints[at] = prints[at]
        self.problems.sort(key=lambda problem: problem.line.number)

    def game_of(self, row: Row) -> str:
        return self._game(row.details.get("game", self.options.game))

    def _known_ids(self, row: Row) -> list[int]:
        players = (self._players.get(self._key(name)) for name in row.a + row.b)
        return [player.id for player in players if player]

    def _result(self, row: Row) -> Result | None:
        """Return the row as a result, or None while one of its players has no id."""
        ids, size = self._known_ids(row), len(row.a)
        if len(ids) < 2 * size:
            return None
        details = {"timeout": row.outcome.timeout} | row.details
        details |= {"game": self.game_of(row), "score": row.outcome.score}
        return Result.between(ids[:size], ids[size:], row.played_at, row.outcome.result, **details)

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter(name for row in self.rows for name in row.a + row.b)

    @cached_property
    def new_players(self) -> list[str]:
        """Most played first, each in the file's commonest spelling."""
        new: dict[str, str] = {}
        for name, _count in self._names.most_common():
            if self._key(name) not in self._players:
                new.setdefault(self._key(name), name)
        return list(new.values())

    @cached_property
    def misspellings(self) -> dict[str, str]:
        established = [player.name for player in self._players.values()]
        return misspellings.likely(self.new_players, established, self.rows)

    @cached_property
    def notes(self) -> list[str]:
        known = {name: self._players.get(self._key(name)) for name in self._names}
        dropped = _(
            "Results that came from this sheet, are no longer in it, and stay here: %(count)s."
        )
        lacking = [dropped % {"count": self._dropped}] if self._dropped else []
        return (
            self.reading.notes
            + lacking
            + [
                _("%(former)s is a former name of %(name)s.")
                % {"former": quoted(name), "name": player}
                for name, player in known.items()
                if player and player.name_key != self._key(name)
            ]
        )

    @property
    def games(self) -> Counter[str]:
        return Counter(map(self.game_of, self.rows))

    @property
    def sentences(self) -> list[str]:
        """The first few results, for a person to check."""
        return [_sentence(row) for row in self.rows[:5]]

    def check(self) -> None:
        if self.problems and not self.options.skip_bad_rows:
            message = _("Nothing was saved, because of bad lines: %(count)s.")
            raise Question(message % {"count": len(self.problems)}, "skip_bad_rows")
        if not self.reading.rows:
            raise Refusal(_("Nothing was saved, because every line is bad."))

    def save(self, author: User | None, source: str) -> Edit:
        self.check()
        return self.write(author, source)

    def write(self, author: User | None, source: str) -> Edit:
        """The good rows, whatever else is wrong."""
        with editing.editing(author, Action.IMPORT, source=source[-200:]) as edit:
            traits = self.reading.traits
            new = [
                Player(name=name, **traits.get(self._key(name), {})) for name in self.new_players
            ]
            self._players |= {self._key(player.name): player for player in new}
            respelt = self._remember_spellings()
            editing.add_players(edit, new)
            for player in respelt:
                editing.save_player(edit, player)
            results = list(filter(None, map(self._result, self.rows)))
            ids = editing.import_results(edit, results, self._prints.values())
            if not self.reading.dated:
                in_file = self._imported | dict(zip(self._prints, ids, strict=True))
                edit.sheet = [in_file[at] for at in sorted(in_file)]
                edit.save()
        return edit

    def _remember_spellings(self) -> list[Player]:
        """So that the next import of this sheet needn't be told again."""
        respelt = []
        for written, meant in self.options.same.items():
            player = self._players.get(name_key(meant))
            if player and name_key(written) not in self._players:
                player.answer_to([written])
                respelt.append(player)
        return respelt


def _sentence(row: Row) -> str:
    result, score = row.outcome.result, row.outcome.score
    words = in_words(" & ".join(row.a), " & ".join(row.b), result)
    day = date_format(row.played_at.date(), "j F Y")
    return f"{day}: {words} {winner_first(score, result)}".strip()
