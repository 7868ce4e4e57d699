"""Searching and filtering the admin's lists."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.club.event_list import Events
from ladder.models import Match, Player, involving
from ladder.text.dates import written
from ladder.text.names import name_search
from ladder.trail import successors
from ratings.periods import MONTHS


def players_matching(text: str) -> list[int]:
    matches = name_search(text)
    everyone = Player.objects.values_list("id", "name_key", "public_name")
    return [player for player, *names in everyone if any(map(matches, filter(None, names)))]


def players_ever_matching(text: str) -> list[int]:
    """Return the ids under which anyone of this name has played, merged or deleted ones too."""
    matches = name_search(text)
    names = {player.pk: [player.name, *player.former_names] for player in Player.objects.all()}
    names |= {player: [last["name"]] for player, last in successors.deleted_players().items()}
    found = [player for player in names if any(map(matches, names[player]))]
    return [
        *found,
        *(merged for merged, kept in successors.merged_players().items() if kept in found),
    ]


class PlayerFilter(admin.SimpleListFilter):
    title = _("player")
    parameter_name = "player"
    template = "admin/player_filter.html"

    def choices(self, changelist: Any) -> Iterator[Any]:
        """No link for each player: the template shows them as one menu."""
        return iter(())

    def other_parameters(self) -> list[tuple[str, str]]:
        """Return the search and the other filters, which the menu's form must keep."""
        return [pair for pair in self.request.GET.dict().items() if pair[0] not in ("player", "p")]

    def options(self) -> str:
        chosen = self.value()
        rows = ((n, " selected" * (str(n) == chosen), name) for n, name in self.lookup_choices)
        return format_html_join("", '<option value="{}"{}>{}', rows)

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[Any, str]]:
        return Player.objects.values_list("id", "name")

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        chosen = self.value()
        if not chosen:
            return queryset
        return (
            queryset.filter(involving(int(chosen)))
            if chosen.isdecimal() and len(chosen) <= 9
            else queryset.none()
        )


class EventFilter(admin.SimpleListFilter):
    """With no events to offer, Django leaves it out."""

    title = _("event")
    parameter_name = "event"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, str]]:
        self.events = Events()
        return [(event.slug, event.name) for event in self.events.all]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if not (slug := self.value()):
            return queryset
        event = self.events.at(slug)
        return queryset.filter(id__in=event.matches().values("id")) if event else queryset.none()


class MonthFilter(admin.SimpleListFilter):
    """In place of Django's date hierarchy, which converts every result's time to list the years."""

    title = _("month")
    parameter_name = "month"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, str]]:
        """Offer the last twelve months, then whole years."""
        oldest = Match.objects.in_replay_order().values_list("played_on", flat=True).first()
        today = clock.today()
        first, months = oldest or today, [MONTHS.containing(today)]
        while len(months) < 12 and months[-1].first_day > first:
            months.append(months[-1].previous)
        years = [str(year) for year in range(today.year, first.year - 1, -1)]
        return [(str(m), written(m.first_day, "month")) for m in months] + [(y, y) for y in years]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        chosen = re.fullmatch(r"([12][0-9]{3})(?:-(0[1-9]|1[0-2]))?", self.value() or "")
        if not chosen:
            return queryset
        if not chosen[2]:
            return queryset.filter(played_on__year=int(chosen[1]))
        month = MONTHS.containing(date(int(chosen[1]), int(chosen[2]), 1))
        return queryset.filter(played_on__range=(month.first_day, month.last_day))
