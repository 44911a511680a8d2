import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

import threecard as tc
from tests.helpers import assert_ledger_balances, server_process
from threecard.present.views.table import round_json, table_json
from threecard.table.store.database import Database
from threecard.table.store.history import settled_rounds
from threecard.table.store.table import Table

BETS = {seat: {"ante": 500, "pair-plus": 500, "progressive": 100} for seat in "12"}


def next_move(state):
    dealt = state["round"]
    if dealt and dealt["to_act"]:
        return "decision", {"round": dealt["number"], "seat": dealt["to_act"], "action": "play"}
    return "deal", {"round": state["next_round"], "bets": BETS}


def client_of(address):
    return httpx.Client(base_url=address, trust_env=False, timeout=30)


@pytest.mark.slow
def test_ten_kills_lose_nothing(tmp_path):
    chance = random.Random(1)
    with closing(Database(tmp_path)) as database:
        rules = tc.Rules.load(set={"start": "1M"})
        state = table_json(Table(database).configure(rules=rules, seats=2))
    told = []
    for _ in range(10):
        with server_process(tmp_path) as (process, address, _), client_of(address) as client:
            killer = threading.Timer(chance.uniform(0.05, 0.3), process.kill)
            with suppress(httpx.TransportError):
                # The first move is the one that the last kill cut off.
                for move in range(2000):
                    path, body = next_move(state)
                    reply = client.post(f"/api/v1/table/{path}", json=body)
                    assert reply.status_code == 200, reply.text
                    state = reply.json()
                    told.append(state["round"])
                    if move == 3:
                        killer.start()
            killer.join()
    with closing(Database(tmp_path)) as database:
        assert_ledger_balances(database)
        kept = {
            record.round.number: round_json(record)
            for record in settled_rounds(database, before=10**6, limit=10**6)
        }
    assert len(kept) >= 10
    for seen in (one for one in told if one["number"] < state["round"]["number"]):
        assert kept[seen["number"]]["hands"][0]["cards"] == seen["hands"][0]["cards"]
        assert seen["to_act"] or kept[seen["number"]] == seen


@pytest.mark.slow
def test_twenty_clients_race_on_one_round(tmp_path):
    """They race across two servers, so that SQLite's lock is tested as well as our own."""
    with (
        server_process(tmp_path) as (_, first, _),
        server_process(tmp_path) as (_, second, _),
        ThreadPoolExecutor(20) as pool,
    ):
        line = threading.Barrier(20)

        def race(path, body):
            def post(number):
                with client_of((first, second)[number % 2]) as client:
                    line.wait()
                    return client.post(f"/api/v1/table/{path}", json=body(number))

            return list(pool.map(post, range(20)))

        deals = race("deal", lambda _: {"round": 1, "bets": {"1": {"ante": 1000}}})
        assert len({reply.text for reply in deals}) == 1
        assert deals[0].json()["seats"][0]["balance_cents"] == 99_000
        decisions = race(
            "decision",
            lambda number: {"round": 1, "seat": 1, "action": ("play", "fold")[number // 10]},
        )
    assert sorted(reply.status_code for reply in decisions) == [200] * 10 + [409] * 10
    (state,) = {reply.text: reply.json() for reply in decisions if reply.is_success}.values()
    assert (state["next_round"], state["seats"][0]["rounds"]) == (2, 1)
    assert state["seats"][0]["balance_cents"] == 100_000 + state["round"]["hands"][0]["net_cents"]
    with closing(Database(tmp_path)) as database:
        assert_ledger_balances(database)
