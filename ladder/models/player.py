"""A player, and the names and addresses that lead to them."""

import re
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.models import sources
from ladder.models.audience import shown_name
from ladder.text.names import (
    MAX_NAME,
    MAX_SLUG,
    free_slug,
    is_visible,
    loose_key,
    name_key,
    searchable,
    sort_key,
    tidy,
)

# Stands among `erased_names` where the name itself is not known, so that any name may be it.
ANY_NAME = "*"
LONGEST_CONTACT = 120
FIDE_ID = re.compile(r"\A[0-9]{1,11}\Z")


class NameKeyField(models.TextField):
    """Follows `name` on every write, bulk ones too, so that the database can refuse a duplicate."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = name_key(model_instance.name)
        setattr(model_instance, self.attname, key)
        return key


class SortKeyField(models.TextField):
    """Follows `name` on every write, and sorts in the database as it does in Python."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = sort_key(model_instance.name)
        setattr(model_instance, self.attname, key)
        return key

    def db_parameters(self, connection: Any) -> Any:
        # PostgreSQL would otherwise go by its server's language, which may skip spaces.
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}


class PlayerQuerySet(models.QuerySet["Player"]):
    def active(self) -> "PlayerQuerySet":
        return self.filter(retired=False)

    def joined(self) -> "PlayerQuerySet":
        return self.filter(joined=True)

    def free_to_claim(self) -> "PlayerQuerySet":
        return self.active().filter(joined=False, anonymised=False)

    def signed_in_on(self, phone: str) -> "PlayerQuerySet":
        return self.joined().filter(phones__icontains=phone)


class Player(models.Model):
    name = models.CharField(_("name"), max_length=MAX_NAME)
    name_key = NameKeyField(unique=True, editable=False)
    sort_key = SortKeyField(default="", editable=False)
    # Blank where nobody has said which words of the name these are.
    surname = models.CharField(
        _("surname"),
        max_length=MAX_NAME,
        blank=True,
        help_text=_("The part of the name that comes first in a federation’s report."),
    )
    public_name = models.CharField(
        _("public name"),
        max_length=MAX_NAME,
        blank=True,
        help_text=_(
            "For a junior, say. Outside the admin, it stands in for their name and web address."
        ),
    )
    slug = models.SlugField(
        _("web address"),
        max_length=MAX_SLUG,
        unique=True,
        allow_unicode=True,
        blank=True,
        help_text=_("The end of the player’s link. Leave it blank to make it from the name."),
    )
    retired = models.BooleanField(
        _("retired"),
        default=False,
        help_text=_("Off today’s ranked lists and the entry form. Their results still count."),
    )
    ogs_start_rating = models.FloatField(
        _("known rating"),
        null=True,
        blank=True,
        validators=[MinValueValidator(-3000), MaxValueValidator(4000)],
        help_text=_("For OGS ratings: a number, or a rank such as 5k or 2 dan."),
    )
    # By game, on Elo's scale. A rename of the game changes its key.
    start_ratings = models.JSONField(_("starting ratings"), default=dict, editable=False)
    # Any federation's, so it is never taken for FIDE's.
    federation_id = models.CharField(_("federation id"), max_length=20, blank=True)
    fide_id = models.CharField(
        _("FIDE id"), max_length=11, blank=True, validators=[RegexValidator(FIDE_ID)]
    )
    away_until = models.DateField(
        _("away until"),
        null=True,
        blank=True,
        help_text=_("They keep their rung, and can’t be challenged until after this day."),
    )
    # In their own words. See `reporting.contact`.
    contact = models.CharField(
        _("how to reach them"), max_length=LONGEST_CONTACT, blank=True, editable=False
    )
    nostr_pubkey = models.CharField(
        _("Nostr public key"),
        max_length=64,
        blank=True,
        help_text=_("An npub or hex. Left blank, ratings are published under a pseudonym."),
    )
    # Left by renames and merges, so that old links and old spreadsheets still find the player.
    former_names = models.JSONField(_("former names"), default=list, editable=False)
    former_slugs = models.JSONField(_("former addresses"), default=list, editable=False)
    # Left by anonymising: each name's digest, with the last day on which they played under it.
    erased_names = models.JSONField(_("erased names"), default=dict, editable=False)
    anonymised = models.BooleanField(_("anonymised"), default=False, editable=False)
    # The ids of the players who were merged into this one.
    merged_ids = models.JSONField(default=list, editable=False)
    # The name is claimed. It stays so, with or without a phone, until an admin frees it.
    joined = models.BooleanField(_("joined"), default=False, editable=False)
    # A hash of the cookie of each phone that is signed in.
    phones = models.JSONField(_("devices"), default=list, editable=False)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ("sort_key",)
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        """Print a player by this, and not by `name`, which may be private."""
        return shown_name(self.name, self.public_name)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = tidy(self.name)
        # A surname goes with the name that it was part of.
        self.surname = self.in_name(self.surname)
        if not self.slug:
            self.slug = free_slug(self.name, slugs_in_use(except_of=self.pk))
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        if not self.public_name:
            return reverse("player", args=[self.slug])
        everyone = Player.objects.values_list("id", "public_name", "slug", "former_slugs")
        return reverse("player", args=[public_slugs(everyone)[self.pk]])

    @property
    def sources(self) -> list[str]:
        """Their own source, and then those of the players who were merged into them."""
        return [sources.of_player(player_id) for player_id in (self.pk, *self.merged_ids)]

    def in_name(self, words: str) -> str:
        """Return these words as the name spells them, or "" if it lacks them."""
        own, wanted = self.name.replace(",", " ").split(), words.split()
        runs = (" ".join(own[at : at + len(wanted)]) for at in range(len(own)))
        return next((run for run in runs if searchable(run) == searchable(words)), "")

    def start_rating_in(self, game: str) -> float | None:
        return value_for_game(self.start_ratings, game)

    def set_start_rating(self, game: str, rating: float | None) -> None:
        kept = self.start_ratings.items()
        others = {name: value for name, value in kept if loose_key(name) != loose_key(game)}
        self.start_ratings = others if rating is None else others | {game: rating}

    def is_away_on(self, day: date) -> bool:
        return self.away_until is not None and day <= self.away_until

    def clean(self) -> None:
        self.clean_name()
        self._check_names_are_free()
        if self.surname and not self.in_name(self.surname):
            raise ValidationError({"surname": gettext("The surname must be part of the name.")})
        if self.slug in slugs_in_use(except_of=self.pk):
            raise ValidationError({"slug": gettext("This address leads to another player.")})

    def clean_name(self) -> None:
        self.name = tidy(self.name)
        key = name_key(self.name)
        if not (key and is_visible(self.name)):
            raise ValidationError({"name": gettext("A player needs a name.")})
        if namesake := Player.objects.filter(name_key=key).exclude(pk=self.pk).first():
            message = gettext("There is already a player called %(name)s.")
            raise ValidationError({"name": message % {"name": namesake.name}})

    def _check_names_are_free(self) -> None:
        """No two players may be shown under one name."""
        others = Player.objects.exclude(pk=self.pk).values_list("name", "public_name")
        taken = {name_key(name) for names in others for name in names if name}
        for field in ("name", "public_name"):
            if name_key(name := getattr(self, field)) in taken:
                message = gettext("There is already a player called %(name)s.")
                raise ValidationError({field: message % {"name": name}})

    def is_called(self, name: str) -> bool:
        """Whether it is their name or their public name now."""
        return name_key(name) in {self.name_key, name_key(self.public_name)} - {""}

    def answer_to(self, names: Iterable[str], slugs: Iterable[str] = ()) -> None:
        own = name_key(self.name)
        known = {name_key(name): name for name in (*self.former_names, *names)}
        self.former_names = [name for key, name in known.items() if key != own]
        self.former_slugs = sorted({*self.former_slugs, *slugs} - {self.slug})


def value_for_game(by_game: Mapping[str, float], game: str) -> float | None:
    """A game that had no results when the value was given may be spelt another way since."""
    if game in by_game:
        return by_game[game]
    return next((by_game[name] for name in by_game if loose_key(name) == loose_key(game)), None)


def slug_owners() -> dict[str, int]:
    """Return every present and former address, with the id of the player that it leads to."""
    players = Player.objects.values_list("id", "slug", "former_slugs")
    return {slug: player for player, present, former in players for slug in (present, *former)}


def slugs_in_use(except_of: int | None = None) -> set[str]:
    return {slug for slug, owner in slug_owners().items() if owner != except_of}


def public_slugs(everyone: Iterable[tuple[int, str, str, list[str]]]) -> dict[int, str]:
    """Return the address of each player with a public name. Their stored ones are private.

    Give each player's id, public name, address and former addresses.
    """
    players = list(everyone)
    taken = {
        address
        for _id, public, slug, former in players
        if not public
        for address in (slug, *former)
    }
    slugs = {}
    for player, public_name, _slug, _former in sorted(players):
        if public_name:
            slugs[player] = free_slug(public_name, taken)
            taken.add(slugs[player])
    return slugs


def players_by_key() -> dict[str, Player]:
    """Everyone by the key of their name, and of each other name that nobody else has taken."""
    players = list(Player.objects.all())
    others = {
        name_key(name): player
        for player in players
        for name in (*player.former_names, player.public_name)
        if name
    }
    return others | {player.name_key: player for player in players}


def by_fide_id(players: Collection[Player]) -> dict[str, Player]:
    """A player who has no FIDE id may have had it stored as their federation id."""
    unsure = {player.federation_id: player for player in players if not player.fide_id}
    found = unsure | {player.fide_id: player for player in players}
    found.pop("", None)
    return found


def players_by_public_key() -> dict[str, Player]:
    """As `players_by_key`, but a player with a public name is found by that alone."""
    return {
        key: player
        for key, player in players_by_key().items()
        if not player.public_name or key == name_key(player.public_name)
    }
