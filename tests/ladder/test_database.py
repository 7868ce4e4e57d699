from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import DatabaseError, connection

from ladder.models import Player
from ladder.storage import transactions


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "write",
    [
        lambda: Player.objects.create(name="Ada"),
        lambda: transactions.write_transaction().__enter__(),
    ],
)
def test_a_write_inside_a_snapshot_raises_and_later_ones_work(write):
    with pytest.raises(DatabaseError), transactions.snapshot():
        write()
    Player.objects.create(name="Bo")
    assert [one.name for one in Player.objects.all()] == ["Bo"]


def test_a_write_inside_a_snapshot_inside_a_transaction_raises():
    with pytest.raises(DatabaseError), transactions.snapshot():
        Player.objects.create(name="Ada")


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_does_not_see_a_write_that_lands_during_it():
    def add():
        Player.objects.create(name="Ada")
        connection.close()

    with transactions.snapshot(), ThreadPoolExecutor() as elsewhere:
        assert Player.objects.count() == 0
        elsewhere.submit(add).result()
        assert Player.objects.count() == 0
    assert Player.objects.count() == 1
