import os

import pytest

from tests.postgresql import new_database


@pytest.fixture
def postgresql_url():
    if not os.environ.get("TEST_POSTGRESQL_URL"):
        pytest.skip("needs PostgreSQL: run make test-both")
    with new_database(os.environ["TEST_POSTGRESQL_URL"]) as url:
        yield url


@pytest.fixture
def site(tmp_path):
    """The variables of an empty club, on the kind of database that this run tests."""
    variables = {"LADDER_DATA_DIR": tmp_path / "data", "TIME_ZONE": "Europe/Berlin"}
    if server_url := os.environ.get("TEST_DATABASE_URL"):
        with new_database(server_url) as url:
            yield variables | {"DATABASE_URL": url}
    else:
        yield variables
