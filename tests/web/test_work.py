"""Heavy work is bounded, and ends with its client."""

import json
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from threecard.core.progress import reporting
from threecard.web import pages, work
from tools import reply_types

LONG_TRIP = {
    "cents": {"ante": 1000, "pair-plus": 500},
    "bankroll_cents": 9_000_000,
    "rounds": 90_000,
}


def send_and_wait(server, path, body, length=None):
    """A connection to our own server, left open."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    connection.sendall(f"{head}Content-Length: {length or len(body)}\r\n\r\n{body}".encode())
    return connection


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


def work_until_stopped(*_, **__):
    with reporting("Planning") as report:
        while True:
            report(0.5)
            time.sleep(0.01)


def test_abandoned_requests_leave_the_table_alone_and_stop(server, client, monkeypatch):
    # A real trip could end by itself, before the requests are counted or without being stopped.
    monkeypatch.setattr("threecard.api.trip.plan_from_bankroll", work_until_stopped)
    jobs = server.app.state.work.jobs
    with ExitStack() as connections:
        for _ in range(45):
            connections.enter_context(send_and_wait(server, "/api/v1/risk", json.dumps(LONG_TRIP)))
        assert eventually(lambda: len(jobs) == 45)
        assert client.post(
            "/api/v1/table/deal", json={"round": 1, "bets": {"1": {"ante": 500}}}
        ).is_success
        # The deal's own job ends just after its reply is sent.
        assert eventually(lambda: len(jobs) == 45)
        assert (
            sum("Waiting" not in job.progress["task"] for job in tuple(jobs)) == work.MOST_AT_ONCE
        )
    assert eventually(lambda: not jobs)


@pytest.mark.parametrize(
    ("limit", "status", "cause"),
    [("MOST_SECONDS", 422, "limit of 0 seconds"), ("MOST_WAITING", 429, "waiting")],
)
def test_work_past_a_limit_is_refused(client, monkeypatch, limit, status, cause):
    monkeypatch.setattr(work, limit, 0)
    reply = client.post("/api/v1/risk", json=LONG_TRIP)
    assert (reply.status_code, cause in reply.json()["error"]) == (status, True)


def test_a_cancelled_upload_is_quiet(server, client, capfd, caplog):
    with send_and_wait(server, "/ui/audit", "player,dealer", length=10**6):
        assert client.get("/api/v1/table").is_success
    assert client.get("/api/v1/table").is_success
    assert "Traceback" not in capfd.readouterr().err + caplog.text


def test_the_pages_reply_types_are_up_to_date():
    assert reply_types.TARGET.read_text(encoding="utf-8") == reply_types.reply_types(), (
        "run `make types`"
    )


def test_every_view_has_an_address(client):
    views = (pages.STATIC / "app" / "address.js").read_text()
    for path in pages.PAGES:
        assert client.get(f"/{path}").is_success
        assert f"{path}:" in views or f'"{path}":' in views


def test_new_routes_and_keys(client):
    compared = client.post(
        "/api/v1/compare", json={"tables": ["standard", "original"], "cents": {"pair-plus": 100}}
    )
    assert compared.json()["best"] == 1
    odds = client.post("/api/v1/odds", json={"strategy": "play if player >= 'K-3-2'"}).json()
    assert (odds["leaks"][0]["best_action"], odds["strategy_chart"][0]["hand"]) == (
        "play",
        "Q-6-4 or better",
    )
    trip = {"cents": {"ante": 100}, "bankroll_cents": 50_000, "max_bust": 0.05, "rounds": 180}
    assert client.post("/api/v1/risk", json=trip).json()["multiple"] == 10
    assert (
        client.post("/api/v1/hand", json={"cards": ["Qs", "6h", "4d"]}).json()["best_action"]
        == "play"
    )
