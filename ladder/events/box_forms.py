"""The forms of a cycle's admin page."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.club.cycles import Cycle
from ladder.events.fields import DayField, check_days, player_field
from ladder.loading import rosters
from ladder.templatetags.events import box_name, points_label
from ratings import boxes

STANDS, STRUCK_OUT = "stands", "out"


def box_choices(cycle: Cycle) -> list[tuple[str, str]]:
    numbers = range(1, len(cycle.boxes) + 1)
    own = [(str(number), box_name(number)) for number in numbers]
    return [*own, (str(len(own) + 1), gettext("A new box"))]


class DaysForm(forms.Form):
    starts_on = DayField(label=_("First day"))
    ends_on = DayField(label=_("Last day"))

    def __init__(self, data: QueryDict | None, cycle: Cycle) -> None:
        event = cycle.event
        initial = {"starts_on": event.starts_on or event.first_day, "ends_on": event.ends_on}
        super().__init__(data, initial=initial)

    def clean(self) -> dict[str, Any]:
        check_days(self)
        return self.cleaned_data


class JoinerForm(forms.Form):
    def __init__(self, data: QueryDict | None, cycle: Cycle) -> None:
        super().__init__(data, prefix="join")
        placed = set(chain(*cycle.boxes))
        self.others = [player for player in rosters.active() if player.id not in placed]
        self.fields["player"] = player_field(gettext("Add a player"), self.others)
        self.fields["box"] = forms.TypedChoiceField(
            label=_("To"), choices=box_choices(cycle), coerce=int, initial=len(cycle.boxes)
        )


class SetsForm(forms.Form):
    sets_to_win = forms.TypedChoiceField(
        label=_("A match is"),
        coerce=int,
        widget=forms.Select({"data-submits": True}),
        choices=lambda: [
            (1, gettext("Won, drawn or lost")),
            *((n, gettext("Best of %(sets)s") % {"sets": 2 * n - 1}) for n in range(2, 6)),
        ],
    )


class PointsForm(forms.Form):
    """For each score, the winner's points and the loser's."""

    def __init__(self, data: QueryDict | None, cycle: Cycle) -> None:
        super().__init__(data)
        self.sets_to_win = cycle.sets_to_win
        self.usual = boxes.usual_points(self.sets_to_win)
        for score in self.usual:
            sides = zip((gettext("Winner"), gettext("Loser")), cycle.points[score], strict=True)
            for at, (side, points) in enumerate(sides):
                label = points_label(score, self.sets_to_win)
                self.fields[f"{score} {at}"] = forms.FloatField(
                    min_value=0,
                    max_value=99,
                    step_size=0.5,
                    initial=f"{points:g}",
                    widget=forms.NumberInput({"aria-label": f"{label}: {side}"}),
                )
        # Both get the same.
        del self.fields[f"{boxes.LEVEL} 1"]

    def _names(self, score: str) -> list[str]:
        return [name for name in (f"{score} 0", f"{score} 1") if name in self.fields]

    @property
    def lines(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for score in self.usual:
            yield points_label(score, self.sets_to_win), [self[name] for name in self._names(score)]

    def clean(self) -> dict[str, Any]:
        """Return the points that are not the usual ones, by score."""
        if self.errors:
            return {}
        given = {
            score: [self.cleaned_data[name] for name in self._names(score)] for score in self.usual
        }
        given[boxes.LEVEL] *= 2
        if any(for_winner < for_loser for for_winner, for_loser in given.values()):
            raise forms.ValidationError(gettext("A loser can’t get more points than the winner."))
        return {score: points for score, points in given.items() if points != self.usual[score]}
