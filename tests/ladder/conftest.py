import pytest


@pytest.fixture(autouse=True)
def club_on_a_fixed_day(db, today):
    pass
