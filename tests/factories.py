"""Test data. Players and results are written as the site writes them, through `recording`."""

from datetime import date

import factory
from django.contrib.auth.models import User

from ladder import clock
from ladder.apps import scorekeeper_group
from ladder.models import Match, Player
from ladder.models.records import Result
from ladder.recording import players, results
from tests.site import PASSWORD


class PlayerFactory(factory.Factory):
    class Meta:
        model = Player

    name = factory.Sequence("Player {}".format)

    @classmethod
    def _create(cls, model, author=None, **fields):
        player = model(**fields)
        players.save(author, player)
        return player


class MatchFactory(factory.Factory):
    class Meta:
        model = Match

    class Params:
        day = date(2026, 3, 18)
        doubles = factory.Trait(
            partner_a=factory.SubFactory(PlayerFactory), partner_b=factory.SubFactory(PlayerFactory)
        )

    played_at = factory.LazyAttribute(lambda match: clock.at(match.day))
    player_a = factory.SubFactory(PlayerFactory)
    player_b = factory.SubFactory(PlayerFactory)
    result = 1.0

    @classmethod
    def _create(cls, model, author=None, **fields):
        entry = results.add(author, lambda: Result.of(model(**fields)))
        return Match.with_byes.get(pk=entry.result_id)


class AccountFactory(factory.django.DjangoModelFactory):
    """An account that may open the admin, and do nothing there."""

    class Meta:
        model = User
        skip_postgeneration_save = True

    username = factory.Sequence("account{}".format)
    password = factory.django.Password(PASSWORD)
    is_staff = True


class AdminFactory(AccountFactory):
    is_superuser = True


class ScorekeeperFactory(AccountFactory):
    @factory.post_generation
    def role(self, create, extracted, **fields):
        self.groups.add(scorekeeper_group())
