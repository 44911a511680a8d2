import httpx
import pytest

from tests.helpers import Stacked, serving
from threecard.table.store.table import Table


@pytest.fixture
def deck():
    return Stacked()


@pytest.fixture
def server(database, deck):
    with serving(Table(database, deck)) as running:
        yield running


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as opened:
        yield opened
