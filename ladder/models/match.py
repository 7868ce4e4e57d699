"""A result. Results replay by day, then by `place`, and then in their order of entry."""

from datetime import datetime
from itertools import combinations
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.models.field_groups import REPLAY_ORDER, SEATS
from ladder.models.game_names import GameNames
from ladder.models.match_queries import MatchQuerySet, WithoutByes
from ladder.models.player import Player
from ladder.models.sources import MAX_SOURCE, SHEET
from ladder.models.time_fields import DayField, PlaceField, moment_fields, place_by_time
from ladder.text.names import MAX_NAME
from ladder.text.who_won import in_words

# The fields that decide where a result counts.
_COUNTING = ("ranked", "walkover", "disputed")
BOARD_SIZES = (19, 13, 9)
MOST_ROUNDS = 999
MAX_REASON = 200
DRAWN_WALKOVER = _("A walkover has a winner, so it can’t be a draw.")


class Match(models.Model):
    played_at = models.DateTimeField(
        _("played at"), default=clock.now, validators=[clock.validate_played_at]
    )
    # The club's day and clock when the result was recorded. No change of zone moves them.
    played_on = DayField(_("date"), editable=False)
    utc_offset = models.IntegerField(editable=False)
    # Only its order among the day's others means anything. An admin can change that.
    place = PlaceField(editable=False)
    player_a = models.ForeignKey(Player, models.PROTECT, "+", verbose_name=_("player A"))
    # A bye has none.
    player_b = models.ForeignKey(
        Player, models.PROTECT, "+", verbose_name=_("player B"), null=True, blank=True
    )
    partner_a = models.ForeignKey(
        Player,
        models.PROTECT,
        "+",
        verbose_name=_("A’s partner"),
        null=True,
        blank=True,
        db_index=False,
    )
    partner_b = models.ForeignKey(
        Player,
        models.PROTECT,
        "+",
        verbose_name=_("B’s partner"),
        null=True,
        blank=True,
        db_index=False,
    )
    result = models.FloatField(_("result"), help_text=_("Side A’s score, from 0 to 1."))
    game = models.CharField(
        _("game"), max_length=MAX_NAME, blank=True, help_text=_("Blank is the most played game.")
    )
    ranked = models.BooleanField(
        _("ranked"), default=True, help_text=_("A casual result touches no rating.")
    )
    walkover = models.BooleanField(
        _("walkover"), default=False, help_text=_("Won without play. It touches no rating.")
    )
    # Someone has said that it is wrong. It counts nowhere until that is settled.
    disputed = models.BooleanField(_("disputed"), default=False, editable=False)
    white = models.CharField(
        _("White"),
        max_length=1,
        blank=True,
        choices=[("a", _("Side A")), ("b", _("Side B"))],
        help_text=_("In go, the other side takes the handicap stones."),
    )
    score = models.CharField(
        _("score"), max_length=100, blank=True, help_text=_("A’s side first: 11-7 9-11 11-4.")
    )
    variant = models.CharField(
        _("variant"),
        max_length=70,
        blank=True,
        validators=[RegexValidator(r"^\S+(\s+\S+)?$", _("A variant is one or two words."))],
        help_text=_("Up to two words, such as blitz."),
    )
    board_size = models.PositiveSmallIntegerField(
        _("board size"), null=True, blank=True, choices=[(n, f"{n}×{n}") for n in BOARD_SIZES]
    )
    handicap = models.PositiveSmallIntegerField(
        _("handicap"), null=True, blank=True, validators=[MaxValueValidator(99)]
    )
    moves = models.PositiveSmallIntegerField(
        _("moves"), null=True, blank=True, validators=[MaxValueValidator(9999)]
    )
    timeout = models.BooleanField(_("ended by timeout"), default=False)
    notes = models.TextField(_("notes"), blank=True, help_text=_("Only admins see these."))
    event = models.CharField(_("event"), max_length=MAX_NAME, blank=True)
    round = models.PositiveSmallIntegerField(
        _("round"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_ROUNDS)],
        help_text=_("Left blank, it is a round that both have free."),
    )

    # The metadata: how the result came here, and what has been said of it. See `sources`.
    # JSON that would be empty is null, which costs nothing to read.
    entered_at = models.DateTimeField(default=timezone.now, editable=False)
    entered_by = models.CharField(max_length=MAX_SOURCE, blank=True, editable=False)
    # Under which each source sent it. See `recording.keys`.
    entry_keys = models.JSONField(null=True, editable=False)
    # The other sources that have submitted the same game, and agreed.
    confirmed_by = models.JSONField(null=True, editable=False)
    disputed_at = models.DateTimeField(null=True, editable=False)
    disputed_by = models.CharField(max_length=MAX_SOURCE, blank=True, editable=False)
    # What the objector says is right. See `recording.claims`.
    claim = models.JSONField(null=True, editable=False)
    # A few words for the reporter and the admins, and for nobody else.
    dispute_reason = models.CharField(max_length=MAX_REASON, blank=True, editable=False)
    corrected_at = models.DateTimeField(null=True, editable=False)
    # The players who were in the result when an admin settled its dispute. For them that is final.
    settled_for = models.JSONField(null=True, editable=False)
    # The sheet that has this game, known by the id of its first import, and what it last said.
    sheet = models.IntegerField(null=True, editable=False)
    sheet_row = models.JSONField(null=True, editable=False)

    # The first is Django's default, so the admin and backups have every row.
    with_byes = MatchQuerySet.as_manager()
    # A bye counts only in its event, so whatever else reads results never meets one.
    objects = WithoutByes.from_queryset(MatchQuerySet)()

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        indexes = [
            models.Index(name="match_in_order", fields=REPLAY_ORDER),
            # Without the nulls, which would lure SQLite away from the two indexes below.
            *(
                models.Index(
                    name=f"match_{seat}", fields=[seat], condition=Q((f"{seat}__isnull", False))
                )
                for seat in ("partner_a", "partner_b")
            ),
            models.Index(name="match_walkover", fields=["id"], condition=Q(walkover=True)),
            models.Index(name="match_disputed", fields=["id"], condition=Q(disputed=True)),
            models.Index(
                name="match_entered_by", fields=["entered_by", "id"], condition=~Q(entered_by=SHEET)
            ),
            models.Index(name="match_keys", fields=["id"], condition=Q(entry_keys__isnull=False)),
            models.Index(name="match_sheet", fields=["sheet"], condition=Q(sheet__isnull=False)),
            models.Index(
                name="match_event",
                fields=["event", "game", "partner_a", "played_on"],
                condition=~Q(event=""),
            ),
            # Each covers the replay's whole read, already in replay order.
            models.Index(
                name="match_singles_replay",
                fields=["game", *REPLAY_ORDER, *_COUNTING, "result", *SEATS[:3]],
                condition=Q(partner_a__isnull=True),
            ),
            models.Index(
                name="match_doubles_replay",
                fields=["game", *REPLAY_ORDER, *_COUNTING, "result", *SEATS],
                condition=Q(partner_a__isnull=False),
            ),
        ]
        constraints = [
            models.CheckConstraint(name="match_result_0_to_1", condition=Q(result__range=(0, 1))),
            models.CheckConstraint(
                name="match_board_size", condition=Q(board_size__in=BOARD_SIZES)
            ),
            models.CheckConstraint(name="match_white", condition=Q(white__in=("", "a", "b"))),
            models.CheckConstraint(
                name="match_both_partners_or_neither",
                condition=Q(partner_a__isnull=True, partner_b__isnull=True)
                | Q(partner_a__isnull=False, partner_b__isnull=False, player_b__isnull=False)
                | Q(partner_b__isnull=True, player_b__isnull=True),
            ),
            models.CheckConstraint(
                name="match_bye_is_in_an_event", condition=Q(player_b__isnull=False) | ~Q(event="")
            ),
            models.CheckConstraint(
                name="match_nobody_plays_twice",
                condition=Q(*(~Q(**{one: F(other)}) for one, other in combinations(SEATS, 2))),
            ),
        ]

    def __str__(self) -> str:
        return in_words(*self.side_names, self.result)

    def save(self, *args: Any, **kwargs: Any) -> None:
        others = Match.objects.exclude(pk=self.pk).game_sizes() if self.pk else None
        self.game = GameNames(others).spelling(self.game)
        if (
            self.pk
            and Match.with_byes.filter(pk=self.pk).exclude(played_at=self.played_at).exists()
        ):
            self.place = place_by_time(self.played_at)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("events") if self.is_bye else reverse("result", args=[self.pk])

    def clean(self) -> None:
        """Check the table's constraints, and report each beside the field that breaks it."""
        errors = seating_errors(self.seats)
        if self.result is not None and not 0 <= self.result <= 1:
            errors["result"] = gettext("The score must be from 0 to 1.")
        if self.is_bye and not self.event:
            errors["player_b"] = gettext("Choose a player. Only an event has byes.")
        elif self.is_bye and self.result not in (None, 0, 0.5, 1):
            errors["result"] = gettext("A bye is worth 1, ½ or 0.")
        if self.round and not self.event:
            errors["round"] = gettext("Only a result in an event has a round.")
        if self.walkover and self.result == 0.5:
            errors["walkover"] = str(DRAWN_WALKOVER)
        if errors:
            raise ValidationError(errors)

    @property
    def moment(self) -> datetime:
        """When it was played, by the clock that it was recorded by."""
        if self.utc_offset is not None:
            recorded = clock.at_offset(self.played_at, self.utc_offset)
            # Otherwise `played_at` has been moved to another day since.
            if recorded.date() == self.played_on:
                return recorded
        return clock.local(self.played_at)

    @moment.setter
    def moment(self, moment: datetime) -> None:
        for name, value in moment_fields(moment).items():
            setattr(self, name, value)

    @property
    def is_bye(self) -> bool:
        return self.player_b_id is None

    @property
    def settled(self) -> bool:
        return bool(self.settled_for) and not self.disputed

    @property
    def side_names(self) -> tuple[str, str]:
        sides = (self.player_a, self.partner_a), (self.player_b, self.partner_b)
        a, b = (" & ".join(str(player) for player in side if player) for side in sides)
        return a, b

    @property
    def seats(self) -> dict[str, int | None]:
        return {seat: getattr(self, f"{seat}_id") for seat in SEATS}


def seating_errors(seats: dict[str, Any]) -> dict[str, str]:
    errors = {}
    if not seats["player_b"]:
        if seats["partner_b"]:
            errors["player_b"] = gettext("Choose a player.")
    elif bool(seats["partner_a"]) != bool(seats["partner_b"]):
        missing = "partner_b" if seats["partner_a"] else "partner_a"
        errors[missing] = gettext("Doubles needs a partner on both sides.")
    for one, other in combinations(SEATS, 2):
        if seats[one] and seats[one] == seats[other]:
            errors[other] = gettext("The same player is in this result twice.")
    return errors
