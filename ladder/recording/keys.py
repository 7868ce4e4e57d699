"""The key under which a form or a script sent a result, so that sending it again adds nothing.

It is kept with the result, and so outlasts a restore and a new SECRET_KEY.
"""

from hashlib import sha256
from typing import NamedTuple

from ladder.models import Match
from ladder.models.records import Result, results_in
from ladder.trail.models import Change


class Key(NamedTuple):
    # Hashes of a form's token or an `Idempotency-Key`, and of all that came with it.
    name: str
    content: str

    @classmethod
    def of(cls, name: str, content: str) -> "Key":
        return cls(*(sha256(text.encode()).hexdigest()[:20] for text in (name, name + content)))

    def __str__(self) -> str:
        return f"{self.name}:{self.content}"

    def given_to(self, result: Result) -> Result:
        return result._replace(entry_keys=(str(self),))

    def is_resent(self, stored: Result) -> bool:
        """Whether the result came under this name with the same content, and not with another."""
        return str(self) in stored.entry_keys

    def results(self) -> dict[int, Result]:
        """Return the results that were sent under this name."""
        return dict(
            results_in(
                Match.objects.filter(entry_keys__isnull=False, entry_keys__icontains=self.name)
            )
        )

    def deleted_results(self) -> dict[int, Result]:
        gone = Change.objects.of_deleted_results().filter(before__entry_keys__icontains=self.name)
        return {change.row_id: Result.from_json(change.before) for change in gone}
