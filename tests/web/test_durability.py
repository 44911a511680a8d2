import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from tests.helpers import assert_ledger_balances, server_process
from threecard.present.views.table import round_json
from threecard.table.store.database import Database
from threecard.table.store.history import settled_rounds

BETS = {seat: {"ante": 500, "pair-plus": 500, "progressive": 100} for seat in "12"}


def next_move(state):
    if (dealt := state["round"]) and dealt["to_act"]:
        return "/api/v1/table/decision", {
            "round": dealt["number"],
            "seat": dealt["to_act"],
            "action": "play",
        }
    return "/api/v1/table/deal", {"round": state["next_round"], "bets": BETS}


@pytest.mark.slow
def test_twenty_kills_lose_nothing(tmp_path):
    chance, told, state = random.Random(1), [], None
    for _ in range(20):
        with (
            server_process(tmp_path) as (process, address, _),
            httpx.Client(base_url=address, trust_env=False, timeout=30) as client,
        ):
            state = (
                state
                or client.patch(
                    "/api/v1/table", json={"seats": 2, "rules": "standard | start=1M"}
                ).json()
            )
            killer = threading.Timer(chance.uniform(0, 0.15), process.kill)
            with suppress(httpx.TransportError):
                for move in range(2000):
                    path, body = next_move(
                        state
                    )  # the first is the request that the last kill cut off
                    reply = client.post(path, json=body)
                    assert reply.status_code == 200, reply.text
                    state = reply.json()
                    told.append(state["round"])
                    if move == 0:
                        killer.start()
            killer.join()
    with closing(Database(tmp_path)) as database:
        assert_ledger_balances(database)
        kept = {
            record.round.number: round_json(record)
            for record in settled_rounds(database, before=10**6, limit=10**6)
        }
    assert len(kept) >= 20
    for seen in (one for one in told if one["number"] < state["round"]["number"]):
        assert kept[seen["number"]]["hands"][0]["cards"] == seen["hands"][0]["cards"]
        assert seen["to_act"] or kept[seen["number"]] == seen


def test_twenty_clients_race_on_one_round(tmp_path):
    """Across two servers, so that SQLite's lock is tested as well as our own."""
    with (
        server_process(tmp_path) as (_, first, _),
        server_process(tmp_path) as (_, second, _),
        ThreadPoolExecutor(20) as pool,
    ):
        line = threading.Barrier(20)

        def race(path, body):
            def post(number):
                with httpx.Client(
                    base_url=(first, second)[number % 2], trust_env=False, timeout=30
                ) as client:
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
