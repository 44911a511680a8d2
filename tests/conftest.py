import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from threecard.sim.dealer import Dealer
from threecard.table.store.database import Database

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: in tests/browser; run with `make test-browser`")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Keep the tests from the user's cache and table. A run's workers share one fresh cache."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    os.environ["THREECARD_CACHE"] = str(shared / "cache")
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "table")) as opened:
        yield opened


@pytest.fixture
def kernel_only(monkeypatch):
    """Have a kernel deal every round. The plain dealer would deal while one compiles."""
    prepare = Dealer.prepare
    monkeypatch.setattr(
        Dealer, "prepare", lambda dealer, rounds, wait=True: prepare(dealer, 10**9, wait=True)
    )
    monkeypatch.setattr(
        "threecard.sim.dealer.deal_cards", lambda *_: pytest.fail("the plain dealer dealt")
    )
