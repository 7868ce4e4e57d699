"""Whoever submits a result, and the sources that stand for them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from ladder.models import Player, sources
from ladder.recording.editing import Api


class Submitter(NamedTuple):
    author: Player | User | Api
    # The first is the one to record.
    sources: Sequence[str]

    @classmethod
    def person(cls, author: Player | User | Api) -> "Submitter":
        if isinstance(author, Player):
            return cls(author, author.sources)
        if isinstance(author, Api):
            return cls(author, [sources.API])
        return cls(author, [sources.of_account(author)])

    @property
    def is_admin(self) -> bool:
        return isinstance(self.author, User) and self.author.has_perm("ladder.change_match")
