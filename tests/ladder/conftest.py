import pytest

from tests.ladder.reporting.playing import phone_of


@pytest.fixture(autouse=True)
def club_on_a_fixed_day(db, today):
    pass


@pytest.fixture
def ada():
    return phone_of("Ada")


@pytest.fixture
def bo():
    return phone_of("Bo")
