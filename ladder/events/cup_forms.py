"""The forms of a cup's admin page."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club.cups import Cup
from ladder.events.fields import DayField, player_field
from ladder.loading import rosters
from ladder.templatetags.events import cup_round

MOST_GAMES = 9


class DrawForm(forms.Form):
    """Each of its buttons sends only the fields that it needs."""

    def __init__(self, data: QueryDict | None, cup: Cup, *names: str) -> None:
        super().__init__(data)
        roster, drawn = rosters.roster(), set(filter(None, cup.event.draw))
        entrants = sorted((roster[player] for player in drawn), key=lambda one: one.alphabetical)
        self.others = [player for player in rosters.active() if player.id not in drawn]
        fields = {
            "one": player_field(gettext("Swap"), entrants),
            "other": player_field(gettext("With"), entrants),
            "joiner": player_field(gettext("Enter a player"), self.others),
            "leaver": player_field(gettext("Withdraw a player"), entrants),
        }
        self.fields.update({name: fields[name] for name in names or fields})


class CupRulesForm(forms.Form):
    games_in_a_tie = forms.IntegerField(
        label=_("Games in a tie"), min_value=1, max_value=MOST_GAMES
    )

    def __init__(self, data: QueryDict | None, cup: Cup) -> None:
        super().__init__(data, initial={"games_in_a_tie": cup.event.games_in_a_tie})
        self.numbers = range(1, len(cup.rounds) + 1)
        for number in self.numbers:
            label = gettext("%(round)s: last day") % {"round": cup_round(number, len(cup.rounds))}
            self.fields[f"day_{number}"] = DayField(
                label=label, required=False, initial=cup.last_day_of(number)
            )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        days = ((number, data.get(f"day_{number}")) for number in self.numbers)
        data["last_days"] = [(number, day) for number, day in days if day]
        return data
