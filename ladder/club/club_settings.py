"""The club's settings. Each is a decision, unless the environment or `ladder.env` fixes it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.utils import timezone

from ladder.club import decisions
from ladder.club.secrets import Passcode, token_hash
from ladder.config import per_game
from ladder.config.variables import CLUB_VARIABLES, RULES
from ladder.trail.models import ChangeQuerySet, Edit, Kind
from ratings.rules import Rules


class Decision(NamedTuple):
    name: str
    # As it would be typed, or the hash of a passcode or token. Blank is the default.
    value: str = ""
    # A restore pauses the chat, since the site that the backup is from may still post there.
    paused: bool = False

    @classmethod
    def of(cls, name: str, text: str) -> Self:
        if text and name == "CLUB_PASSCODE":
            return cls(name, Passcode.hashed(text).key)
        return cls(name, token_hash(text) if text and name == "API_TOKEN" else text)


@dataclass(frozen=True)
class ClubSettings:
    # Both by variable.
    fixed: Mapping[str, str]
    decided: Mapping[str, Decision] = field(default_factory=dict)

    def text(self, name: str) -> str:
        """Return what holds, as it would be typed. It is blank if nobody has chosen."""
        return self.fixed.get(name) or self.decided_text(name)

    def decided_text(self, name: str) -> str:
        return self.decided[name].value if name in self.decided else ""

    def value(self, name: str) -> Any:
        return _read(name, self.text(name))

    def has_decided(self, name: str, text: str) -> bool:
        """Whether the club's decision says the same as this text, however each is spelt."""
        stored = self.decided_text(name)
        if name == "CLUB_PASSCODE" and stored and text:
            return Passcode(stored, is_hashed=True).matches(text)
        if CLUB_VARIABLES[name].secret:
            return self.decided.get(name, Decision(name)) == Decision.of(name, text)
        return bool(_read(name, stored) == _read(name, text))

    def only_fixed(self) -> dict[str, str]:
        """Return the fixed texts that would be lost with the environment."""
        return {name: text for name, text in self.fixed.items() if not self.has_decided(name, text)}

    def with_changes(self, texts: Mapping[str, str]) -> "ClubSettings":
        changes = {name: Decision(name, text) for name, text in texts.items()}
        return ClubSettings(self.fixed, {**self.decided, **changes})

    @property
    def name(self) -> str:
        return str(self.value("CLUB_NAME"))

    @property
    def time_zone(self) -> str:
        return str(self.value("TIME_ZONE") or settings.TIME_ZONE)

    @property
    def language(self) -> str:
        return str(self.value("LANGUAGE"))

    @property
    def accent_colour(self) -> str:
        return str(self.value("ACCENT_COLOUR"))

    @property
    def footer_links(self) -> list[tuple[str, str]]:
        return list(self.value("FOOTER_LINKS"))

    @property
    def games(self) -> str:
        return self.text("GAMES")

    @property
    def rating_system(self) -> str:
        return self.text("RATING_SYSTEM")

    @property
    def challenge_reach(self) -> str:
        return self.text("CHALLENGE_REACH")

    @property
    def has_challenge_ladder(self) -> bool:
        return any(map(int, per_game.parse(self.challenge_reach).values()))

    @property
    def rules(self) -> Rules:
        return _rules(*(self.text(variable.name) for variable in RULES))

    @property
    def passcode(self) -> Passcode | None:
        if passcode := self.fixed.get("CLUB_PASSCODE"):
            return Passcode.plain(passcode)
        stored = self.decided_text("CLUB_PASSCODE")
        return Passcode(stored, is_hashed=True) if stored else None

    @property
    def search_engines(self) -> bool:
        return bool(self.value("SEARCH_ENGINES"))

    @property
    def embed_sites(self) -> list[str]:
        return list(self.value("EMBED_SITES"))

    @property
    def is_chat_paused(self) -> bool:
        chat = self.decided.get("CHAT_URLS")
        return bool(chat and chat.paused and "CHAT_URLS" not in self.fixed)

    @property
    def chat_urls(self) -> list[str]:
        """The addresses to post to."""
        return [] if self.is_chat_paused else self.text("CHAT_URLS").split()

    @property
    def api_token_hash(self) -> str:
        token = self.fixed.get("API_TOKEN")
        return token_hash(token) if token else self.decided_text("API_TOKEN")


# These two keep what a text means. Which text holds is read on every request.
@lru_cache(256)
def _read(name: str, text: str) -> Any:
    return CLUB_VARIABLES[name].value_of(text)


@lru_cache(16)
def _rules(*texts: str) -> Rules:
    pairs = zip(RULES, texts, strict=True)
    return Rules.of(**{variable.name: variable.value_of(text) for variable, text in pairs})


_in_force: ContextVar[ClubSettings | None] = ContextVar("club_settings", default=None)


def load() -> ClubSettings:
    """Read them afresh, in one query."""
    stored = (Decision(**document) for document in decisions.all_of(Kind.SETTING).values())
    return ClubSettings(settings.FIXED_SETTINGS, {decision.name: decision for decision in stored})


def current() -> ClubSettings:
    return _in_force.get() or load()


def without_a_query() -> ClubSettings:
    """Return those in force, or else what the environment says. It is for an error page alone."""
    return _in_force.get() or ClubSettings(settings.FIXED_SETTINGS)


@contextmanager
def in_force(club: ClubSettings | None = None) -> Iterator[ClubSettings]:
    """Run a request, a command or a chat's post under one reading, and in the club's zone."""
    club = club or load()
    outside = _in_force.set(club)
    try:
        with timezone.override(club.time_zone):
            yield club
    finally:
        _in_force.reset(outside)


def would_open(changes: ChangeQuerySet) -> bool:
    """Whether taking these changes back would leave a private club with no passcode."""
    club, passcodes = load(), changes.filter(kind=Kind.SETTING, before__name="CLUB_PASSCODE")
    is_decided = club.passcode and "CLUB_PASSCODE" not in club.fixed
    return bool(is_decided and passcodes.filter(before__value="").exists())


def decide(edit: Edit, decision: Decision) -> None:
    stored = decisions.all_of(Kind.SETTING).items()
    numbers = {document["name"]: number for number, document in stored}
    number = numbers.get(decision.name) or decisions.next_number(Kind.SETTING)
    default = Decision(decision.name)
    decisions.decide(edit, Kind.SETTING, number, decision._asdict(), default._asdict())
