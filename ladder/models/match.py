"""A result. Results replay by day, then by `place`, and then in their order of entry."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import Count, F, Max, Min, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.models.player import Player
from ladder.models.sizes import ladder_sizes
from ladder.models.sources import MAX_SOURCE, SHEET
from ladder.text.names import MAX_NAME, name_key, tidy
from ladder.text.who_won import in_words

SEATS = ("player_a", "partner_a", "player_b", "partner_b")
REPLAY_ORDER = ("played_on", "place", "id")
# The fields that decide where a result counts.
_COUNTING = ("ranked", "walkover", "disputed")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
FIRST_GAME = "General"
BOARD_SIZES = (19, 13, 9)
MOST_ROUNDS = 999
DRAWN_WALKOVER = _("A walkover has a winner, so it can’t be a draw.")


def moment_fields(moment: datetime) -> dict[str, Any]:
    """Return the values of the three fields that together say when a result was played."""
    return {"played_at": moment, "played_on": moment.date(), "utc_offset": clock.offset_of(moment)}


class DayField(models.DateField):
    """Follows `played_at` on every write, bulk ones too, and brings `utc_offset` with it."""

    def pre_save(self, model_instance: Any, add: bool) -> date:
        moment: datetime = model_instance.moment
        model_instance.moment = moment
        return moment.date()


def place_by_time(played_at: datetime) -> int:
    """Return the place that a result's time gives it: the microseconds since 1970."""
    return (played_at - _EPOCH) // timedelta(microseconds=1)


class PlaceField(models.BigIntegerField):
    """Where a result stands in its day. Left blank, it is where its time says."""

    def pre_save(self, model_instance: Any, add: bool) -> int:
        if model_instance.place is None:
            model_instance.place = place_by_time(model_instance.played_at)
        return int(model_instance.place)


class MatchQuerySet(models.QuerySet["Match"]):
    def newest_id(self) -> int:
        return self.aggregate(newest=Max("id"))["newest"] or 0

    def in_replay_order(self) -> "MatchQuerySet":
        return self.order_by(*REPLAY_ORDER)

    def latest_first(self) -> "MatchQuerySet":
        return self.in_replay_order().reverse()

    def played(self, *, ranked: bool = True) -> "MatchQuerySet":
        """Return the ranked games that were played, or else the casual ones."""
        return self.filter(ranked=ranked, walkover=False, disputed=False)

    def in_events(self) -> "MatchQuerySet":
        return self.exclude(event="")

    def byes(self) -> "MatchQuerySet":
        return self.filter(player_b__isnull=True)

    def entered_by(self, *sources: str) -> "MatchQuerySet":
        # The second condition lets the database use its index, which leaves sheets out.
        return self.filter(~Q(entered_by=SHEET), entered_by__in=sources)

    def last_board_sizes(self) -> dict[str, int]:
        """Return the board of each game's last entered result that names one."""
        sized = self.filter(board_size__isnull=False)
        last_ids = sized.values("game").annotate(last=Max("id")).values("last")
        return dict(sized.filter(id__in=last_ids).values_list("game", "board_size"))

    def reported_by(self, player: Player, since: datetime) -> "MatchQuerySet":
        return self.entered_by(*player.sources).filter(entered_at__gte=since)

    def sheet_sizes(self) -> dict[int, int]:
        return dict(self.filter(sheet__isnull=False).values_list("sheet").annotate(size=Count("*")))

    def disputed(self) -> "MatchQuerySet":
        return self.filter(disputed=True)

    def disputed_by(self, player: Player, since: datetime) -> "MatchQuerySet":
        return self.disputed().filter(disputed_by__in=player.sources, disputed_at__gte=since)

    def optional_fields(self) -> list[str]:
        """Return those of `walkover`, `white` and `disputed` that any of these results uses."""
        uses = {"walkover": Q(walkover=True), "white": ~Q(white=""), "disputed": Q(disputed=True)}
        return [name for name, used in uses.items() if self.filter(used).exists()]

    def calendar(self) -> clock.Calendar:
        """Return the calendar for adding results beside these."""
        days = self.values_list("played_on", "utc_offset").annotate(first=Min("played_at"))
        offsets, foreign = defaultdict(list), set()
        for day, utc_offset, first in days.order_by("first"):
            offsets[day].append(utc_offset)
            if clock.offset_of(clock.local(first)) != utc_offset:
                foreign.add(day)
        return clock.Calendar({day: offsets[day] for day in foreign})

    def update(self, **values: Any) -> int:
        if isinstance(values.get("played_at"), datetime):
            moment = clock.local(values["played_at"])
            values = moment_fields(moment) | {"place": place_by_time(moment)} | values
        return super().update(**values)


class WithoutByes(models.Manager["Match"]):
    def get_queryset(self) -> models.QuerySet["Match"]:
        # SQLite would answer IS NOT NULL from player B's index, ten times slower than a scan.
        return super().get_queryset().exclude(player_b=None)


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
    entered_at = models.DateTimeField(default=timezone.now, editable=False)
    entered_by = models.CharField(max_length=MAX_SOURCE, blank=True, editable=False)
    # The other sources that have told of the same game, and agreed.
    confirmed_by = models.TextField(blank=True, editable=False)
    disputed_at = models.DateTimeField(null=True, editable=False)
    disputed_by = models.CharField(max_length=MAX_SOURCE, blank=True, editable=False)
    # What the objector says is right. See `recording.claims`.
    claim = models.TextField(blank=True, editable=False)
    corrected_at = models.DateTimeField(null=True, editable=False)
    # The players who were in the result when an admin settled its dispute. For them that is final.
    settled_for = models.TextField(blank=True, editable=False)
    # The sheet that has this game, known by the id of its first import, and what it last said.
    sheet = models.IntegerField(null=True, editable=False)
    sheet_row = models.TextField(blank=True, editable=False)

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
        self.game = GameNames(ignoring=[[self.pk]] if self.pk else []).spelling(self.game)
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


def involving(player_id: int, seats: Iterable[str] = SEATS) -> Q:
    return Q(*((seat, player_id) for seat in seats), _connector=Q.OR)


class GameNames:
    """The club's games, most played first. A game keeps the spelling it was first given."""

    def __init__(self, ignoring: Sequence[Sequence[int]] = ()) -> None:
        """`ignoring` holds batches of results' ids, so that a game can be respelt with them all."""
        sizes = Counter[str]()
        if ignoring:
            sizes = self._sizes(Match.objects.all())
            for ids in ignoring:
                sizes -= self._sizes(Match.objects.filter(id__in=ids))
        else:
            for (game, _doubles), size in ladder_sizes().items():
                sizes[game] += size
        self.names = sorted(sizes, key=lambda game: (-sizes[game], game))
        self._by_key = {name_key(game): game for game in reversed(self.names)}

    @staticmethod
    def _sizes(matches: MatchQuerySet) -> Counter[str]:
        return Counter(dict(matches.values_list("game").annotate(size=Count("*"))))

    def __contains__(self, game: str) -> bool:
        return self._by_key.get(name_key(game)) in self.names

    def spelling(self, game: str) -> str:
        game = tidy(game) or (self.names[0] if self.names else FIRST_GAME)
        return self._by_key.setdefault(name_key(game), game)
