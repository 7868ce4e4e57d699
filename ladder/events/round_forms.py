"""The forms of the admin page of a Swiss or an all play all."""

from itertools import permutations

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club.events import TIE_BREAKS, EventKind
from ladder.club.rounds import Rounds
from ladder.events.fields import player_field
from ladder.loading import rosters
from ratings.events import SWISS_TIE_BREAKS
from ratings.results import Entrant

MOST_ROUNDS = 30


class FormatForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind"),
        choices=[(kind.value, kind.label) for kind in (EventKind.SWISS, EventKind.ALL_PLAY_ALL)],
    )
    rounds = forms.IntegerField(
        label=_("Number of rounds"), required=False, min_value=1, max_value=MOST_ROUNDS
    )


class RulesForm(FormatForm):
    tie_breaks = forms.ChoiceField(
        label=_("Tie-breaks, after the games between the tied"),
        choices=lambda: [
            (" ".join(order), ", ".join(str(TIE_BREAKS[name][0]) for name in order))
            for order in permutations(SWISS_TIE_BREAKS)
        ],
    )

    def __init__(self, data: QueryDict | None, rounds: Rounds, kind: str) -> None:
        self.last, event = rounds.last, rounds.event
        order = " ".join(event.tie_breaks or SWISS_TIE_BREAKS)
        super().__init__(data, initial={"kind": kind, "rounds": event.rounds, "tie_breaks": order})

    def clean_rounds(self) -> int | None:
        rounds: int | None = self.cleaned_data["rounds"]
        if rounds and rounds < self.last:
            message = gettext("Round %(round)s has been paired already.")
            raise forms.ValidationError(message % {"round": self.last})
        return rounds

    def clean_tie_breaks(self) -> list[str]:
        order = self.cleaned_data["tie_breaks"].split()
        return [] if order == [*SWISS_TIE_BREAKS] else list(order)


def _round_field(numbers: range, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Round"),
        choices=[(number, number) for number in numbers],
        coerce=int,
        initial=initial,
    )


def playing_in(rounds: Rounds) -> list[Entrant]:
    playing = set(rounds.playing)
    return [player for player in rosters.active() if player.id in playing]


class EntrantForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds) -> None:
        super().__init__(data, prefix="enter")
        entered = {*rounds.entrants} - {*rounds.event.withdrawn}
        self.others = [player for player in rosters.active() if player.id not in entered]
        self.fields["player"] = player_field(gettext("Enter a player"), self.others)


class WithdrawalForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds) -> None:
        super().__init__(data, prefix="withdraw")
        self.fields["player"] = player_field(gettext("Withdraw a player"), playing_in(rounds))


class ByeForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds) -> None:
        super().__init__(data, prefix="bye")
        last = rounds.event.rounds or rounds.next + 2
        self.fields["player"] = player_field(gettext("Player"), playing_in(rounds))
        self.fields["round"] = _round_field(range(1, last + 1), min(rounds.next, last))
        self.fields["points"] = forms.TypedChoiceField(
            label=_("Points"), choices=[("0.5", "½"), ("1", "1"), ("0", "0")], coerce=float
        )


class GameByHandForm(forms.Form):
    def __init__(self, data: QueryDict | None, rounds: Rounds, *, has_colours: bool) -> None:
        super().__init__(data, prefix="hand")
        labels = (
            (gettext("White"), gettext("Black"))
            if has_colours
            else (gettext("Player"), gettext("Opponent"))
        )
        for name, label in zip("ab", labels, strict=True):
            self.fields[name] = player_field(label, playing_in(rounds))
        is_full = rounds.event.kind == EventKind.SWISS and rounds.last == rounds.event.rounds
        numbers = range(max(rounds.last, 1), rounds.next + (not is_full))
        has_room = len(rounds.without_a_game(numbers[0])) > 1
        self.fields["round"] = _round_field(numbers, numbers[0] if has_room else numbers[-1])
