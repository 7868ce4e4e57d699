"""Asking about a name that may be somebody else's, or nobody's."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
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
        questions = {name: question for name in written if (question := self._about_ids(name))}
        new = [name for name in written if name not in questions and self._is_open(name)]
        for name, question in (questions | self._about_new_names(new[:_MOST_COMPARED])).items():
            # An option may name someone who was not offered.
            if (given := self.answers[question.key]) and given not in question.choices:
                question = question._replace(choices={**question.choices, given: given})
            if answer := self.answers.ask(question):
                self.names.take(name, self.names.glossary.of_name(name, answer))
        # A slip in a Winner column has made its line bad, which stops the import by itself.
        for cause in (problem.cause for problem in self.reading.problems):
            if isinstance(cause, BadOutcome) and cause.same:
                question = _who_is(cause.same[0], cause.same[1:], {"player": _("No")})
                self.answers.ask(question._replace(reading=_("No"), for_all={}))
        for name in written:
            self.names.id_of(name)

    def _is_open(self, name: str) -> bool:
        """Whether the name is new, and no earlier import has been told who it is."""
        is_settled = self.names.glossary.of_name(name) and not self.answers[f"name:{name}"]
        return not (self.names.find(name) or is_settled or self.names.has_been_here(name))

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
            own = getattr(named, field, "")
            values = {"name": quoted(name), "id": traits[field], "holder": holder, "old": own}
            if holder and holder != named and own != traits[field]:
                text = _("%(name)s has the id %(id)s, which is %(holder)s’s here.") % values
                others = {"player": _("Go by the name, and move the id")}
                return _who_is(name, [holder.name], others, text, may_rename=not named)
            if own not in ("", traits[field]):
                text = _("%(name)s has the id %(id)s, and has %(old)s here.") % values
                others = {"player": _("The same person, with a new id")}
                return _who_is(name, [], others | {"nobody": _("Someone else: leave it out")}, text)
        return None

    def _about_new_names(self, new: Sequence[str]) -> dict[str, Question]:
        players = self.names.by_id.values() if new else ()
        club = NameMatcher(player.name for player in players if not player.anonymised)
        known = {
            name: self._others(name, [*club.likely(name), *club.spelt_like(without_marks(name))])
            for name in (new if players else ())
        }
        claims = Counter(member for members in known.values() for member in members)
        earlier, questions = NameMatcher(), {}
        for name in new:
            members, alike, fault = known.get(name, []), [], self.reading.faults.get(name, "")
            if self.may_have_slips:
                unmarked = self.reading.names.keys() & {without_marks(name)}
                alike = self._others(name, [*unmarked, *earlier.spelt_like(name)])
                earlier.add(name)
            if not (members or alike or fault):
                continue
            others = OF_NAMES if fault else {"player": OF_NAMES["player"]}
            text = fault and labelled(quoted(name), fault)
            question = _who_is(
                name, [*members, *alike], others, text, may_rename=bool(members) and not fault
            )
            if not (members or fault or any(self._is_a_slip(name, other) for other in alike)):
                question = question._replace(reading=OF_NAMES["player"])
            # Nothing says whether Ann is Ann Hall or Ann Lee.
            if any(claims[member] > 1 for member in members):
                question = question._replace(for_all={"player": "player"})
            questions[name] = question
        return questions

    def _is_a_slip(self, name: str, other: str) -> bool:
        """Anna and Anne are two people more often than not, if both play much."""
        has_same_letters = searchable(given_first(other)) == searchable(given_first(name))
        return has_same_letters or self.reading.names[other] >= 3 * self.reading.names[name]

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


def _who_is(
    name: str,
    candidates: Sequence[str],
    others: Mapping[str, Any],
    text: str = "",
    *,
    may_rename: bool = False,
) -> Question:
    choices = {}
    for other in candidates:
        values = {"name": name, "other": other}
        choices[f"same:{other}"] = _("That is %(other)s") % values
        if may_rename:
            choices[f"rename:{other}"] = _("That is %(other)s, now called %(name)s") % values
    for_all = {choice.partition(":")[0]: choice for choice in choices if len(candidates) == 1}
    text = text or _("Who is %(name)s?") % {"name": quoted(name)}
    return Question(
        f"name:{name}", text, {**choices, **others}, for_all=for_all | {"player": "player"}
    )
