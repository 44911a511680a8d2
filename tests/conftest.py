import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from threecard.store.database import Database

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """The tests solve Four Card Poker afresh, and never touch the user's cache or table."""
    os.environ["THREECARD_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "table")) as opened:
        yield opened
