"""Asking about a name that may be somebody else's, or nobody's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from ladder.importing.plan.names import IDS, Names
from ladder.importing.questions import Question
from ladder.importing.refusals import BadOutcome, listed, quoted
from ladder.importing.values.meanings import OF_NAMES
from ladder.importing.values.odd_names import without_marks
from ladder.importing.values.reading import Reading
from ladder.models.player import by_fide_id
from ladder.text.names import given_first, name_key, searchable
from ladder.text.punctuation import labelled
from ladder.text.similar_names import NameMatcher

_MOST_COMPARED, _MOST_OFFERED = 20_000, 3


class NameQuestions:
    """Asks about one file's names, and gives the answers to `names`."""

    def __init__(self, names: Names, reading: Reading, *, may_have_slips: bool) -> None:
        """It `may_have_slips` if its own new names are worth comparing with each other."""
        self.names, self.reading, self.may_have_slips = names, reading, may_have_slips
        self.answers = names.glossary.answers
        everyone = names.by_id.values()
        self.holders = {
            "fide_id": by_fide_id(everyone),
            "federation_id": {player.federation_id: player for player in everyone},
        }

    def ask(self) -> None:
        self._drop_shared_ids()
        # Most played first, so that a new player gets their commonest spelling.
        written = [name for name, _count in self.reading.names.most_common()]
        questions = {name: self._about_ids(name) for name in written}
        new = [name for name in written if not (questions[name] or self.names.find(name))]
        questions |= self._about_new_names(new)
        for name, question in questions.items():
            if question:
                given = self.answers[question.key]
                choices = {**question.choices, **({given: given} if given else {})}
                answer = self.answers.ask(question._replace(choices=choices | {**question.choices}))
                self.names.take(name, self.names.glossary.of_name(name, answer) and answer)
        for cause in (problem.cause for problem in self.reading.problems):
            if isinstance(cause, BadOutcome) and cause.same:
                name, meant = cause.same
                question = self._question(name, "", [meant], str(_("No")), is_likely=False)
                self.answers.ask(question._replace(for_all={}))
        for name in written:
            self.names.id_of(name)

    def _drop_shared_ids(self) -> None:
        """An id that several have, such as TBC, is nobody's."""
        for field in IDS:
            people = self.reading.traits.values()
            counts = Counter(traits[field] for traits in people if traits.get(field))
            shared = [text for text in counts if counts[text] > 1]
            for traits in people if shared else ():
                if counts[traits.get(field, "")] > 1:
                    del traits[field]
            if shared:
                note = _("These ids stand beside several names, and are left out: %(ids)s.")
                self.reading.notes.append(note % {"ids": listed([*map(quoted, shared)])})

    def _about_ids(self, name: str) -> Question | None:
        traits, named = self.reading.traits.get(name_key(name), {}), self.names.find(name)
        for field in (field for field in IDS if traits.get(field)):
            holder = self.holders[field].get(traits[field])
            values = {"name": quoted(name), "id": traits[field], "holder": holder}
            if (
                holder
                and holder != named
                and not (named and getattr(named, field) == traits[field])
            ):
                text = _("%(name)s has the id %(id)s, which is %(holder)s’s here.") % values
                otherwise = _("Go by the name, and move the id")
                return self._question(name, text, [holder.name], otherwise, may_rename=not named)
            if named and getattr(named, field) not in ("", traits[field]):
                text = _("%(name)s has the id %(id)s, and has %(old)s here.")
                choices = {
                    "player": _("The same person, with a new id"),
                    "nobody": _("Someone else: leave it out"),
                }
                text %= values | {"old": getattr(named, field)}
                return Question(f"name:{name}", text, choices, for_all={"player": "player"})
        return None

    def _about_new_names(self, new: Sequence[str]) -> dict[str, Question]:
        glossary, counts = self.names.glossary, self.reading.names
        new = [
            name
            for name in new[:_MOST_COMPARED]
            if self.answers[f"name:{name}"]
            or not (glossary.of_name(name) or self.names.has_been_here(name))
        ]
        players = self.names.by_id.values() if new else ()
        club = NameMatcher(player.name for player in players if not player.anonymised)
        earlier, questions, claims = NameMatcher(), {}, Counter[str]()
        for name in new:
            bare = self.names.find(without_marks(name))
            known = self._others(
                name, [*club.likely(name), *([bare.name] if bare else [])] if players else []
            )
            fault, alike = self.reading.faults.get(name, ""), []
            if self.may_have_slips:
                unmarked = [other for other in [without_marks(name)] if other in counts]
                alike = self._others(name, [*unmarked, *earlier.spelt_like(name)])
                earlier.add(name)
            # Anna and Anne are two people more often than not, if both play much.
            is_a_slip = any(
                counts[other] >= 3 * counts[name]
                or searchable(given_first(other)) == searchable(given_first(name))
                for other in alike
            )
            if known or alike or fault:
                claims.update(known)
                question = self._question(
                    name,
                    fault and labelled(quoted(name), fault),
                    [*known, *alike],
                    str(OF_NAMES["player"]),
                    is_likely=bool(known or fault or is_a_slip),
                    may_rename=bool(known) and not fault,
                )
                questions[name] = question._replace(
                    choices={**question.choices, **(OF_NAMES if fault else {})}
                )
        # Nothing says whether Ann is Ann Hall or Ann Lee.
        for name, question in questions.items():
            if claims[question.for_all.get("same", "").removeprefix("same:")] > 1:
                questions[name] = question._replace(for_all={"player": "player"})
        return questions

    def _others(self, name: str, candidates: Sequence[str]) -> list[str]:
        """Leave out those who are surely other people: in one game, or on one members' list."""
        own = self._company.get(self._key(name), self._company[""]) if candidates else ()
        others = (other for other in dict.fromkeys(candidates) if other != name)
        return [other for other in others if self._key(other) not in own][:_MOST_OFFERED]

    def _key(self, name: str) -> str:
        player = self.names.find(name)
        return player.name_key if player else name_key(name)

    @cached_property
    def _company(self) -> dict[str, set[str]]:
        """Who each player has met. Under "" is the company of anyone who has no games."""
        keys = {name: self._key(name) for name in self.reading.names}
        company: dict[str, set[str]] = defaultdict(set, {"": set(keys.values())})
        for game in {row.a + row.b for row in self.reading.rows}:
            for name in game:
                company[keys[name]].update(keys[other] for other in game)
        return company

    @staticmethod
    def _question(
        name: str,
        text: str,
        candidates: Sequence[str],
        otherwise: str,
        *,
        is_likely: bool = True,
        may_rename: bool = False,
    ) -> Question:
        choices: dict[str, Any] = {}
        for other in candidates:
            values = {"name": name, "other": other}
            choices[f"same:{other}"] = _("That is %(other)s") % values
            if may_rename:
                choices[f"rename:{other}"] = _("That is %(other)s, now called %(name)s") % values
        for_all = {choice.partition(":")[0]: choice for choice in choices if len(candidates) == 1}
        return Question(
            f"name:{name}",
            text or _("Who is %(name)s?") % {"name": quoted(name)},
            choices | {"player": otherwise},
            reading="" if is_likely else otherwise,
            for_all=for_all | {"player": "player"},
        )
