import os

import pytest

from tests.postgresql import new_database


@pytest.fixture
def postgresql_url():
    if not os.environ.get("TEST_POSTGRESQL_URL"):
        pytest.skip("needs PostgreSQL: run make test-both")
    with new_database(os.environ["TEST_POSTGRESQL_URL"]) as url:
        yield url
