"""The web app, over HTTP on loopback, from another process."""

import http.client
import json
import re
import sqlite3
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.measure import COMMAND, USUAL, Baseline, Row, duration, under
from threecard.table.store.database import FILE_NAME

_FIELDS = {f"bet.{bet}": str(cents // 100) for bet, cents in USUAL.items()}
_STORED_ROUNDS = 100_000


class Client:
    def __init__(self, port: int) -> None:
        self.port, self.connection = port, http.client.HTTPConnection("127.0.0.1", port)
        self.times: list[float] = []

    def send(self, method: str, path: str, body: object = None) -> http.client.HTTPResponse:
        self.connection.request(
            method, path, json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        reply = self.connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(reply.read())
        return reply

    def ask(self, method: str, path: str, body: object = None) -> Any:
        start = time.perf_counter()
        answer = json.load(self.send(method, path, body))
        self.times.append(time.perf_counter() - start)
        return answer

    def play(self, rounds: int) -> list[float]:
        """The seconds that each deal and decision took."""
        first = self.ask("GET", "/api/v1/table")["next_round"]
        self.times = []
        for number in range(first, first + rounds):
            self.ask("POST", "/api/v1/table/deal", {"round": number, "bets": {"1": USUAL}})
            self.ask(
                "POST", "/api/v1/table/decision", {"round": number, "seat": 1, "action": "play"}
            )
        return self.times


@contextmanager
def _serving(folder: Path) -> Iterator[Client]:
    words = [*COMMAND, "serve", "--port", "0", "--data", str(folder), "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Client(int(re.findall(r":(\d+)/", process.stdout.readline())[0]))
        finally:
            process.terminate()


def _fill(folder: Path) -> None:
    """Copy the rounds played so far until there are enough."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        while (
            count := sql.execute("SELECT max(number) FROM rounds").fetchone()[0]
        ) < _STORED_ROUNDS:
            for table, key in (
                ("rounds", "number"),
                ("hands", "round"),
                ("entries", "round"),
                ("stack_points", "nth"),
            ):
                names = [column[1] for column in sql.execute(f"PRAGMA table_info({table})")]
                copied = ", ".join(f"{name} + {count}" if name == key else name for name in names)
                sql.execute(
                    f"INSERT INTO {table} SELECT {copied} FROM {table} "
                    f"WHERE {key} <= {_STORED_ROUNDS - count}"
                )
        sql.execute("UPDATE stacks SET rounds = ? WHERE seat = 1", (_STORED_ROUNDS,))


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def _lab_run(client: Client, rounds: int, stop: threading.Event) -> str:
    """Its result, as HTML."""
    report = client.ask(
        "POST", "/ui/lab", _FIELDS | {"rounds": str(rounds), "seed": "1", "compare": "none"}
    )
    while not report.get("html"):
        report = client.ask(
            "POST", "/ui/lab-step", {"run": report["run"], "stop": "yes" if stop.is_set() else ""}
        )
    return str(report["html"])


def _lab_rate(client: Client, rounds: int) -> float:
    result = _lab_run(client, rounds, threading.Event())
    return float(re.findall(r"([\d,]+) million a second", result)[0].replace(",", "")) * 1e6


def _command_rate(rounds: int) -> float:
    bets = [f"--bet={bet}={cents // 100}" for bet, cents in USUAL.items()]
    run = json.loads(
        subprocess.check_output(
            [*COMMAND, "simulate", f"--rounds={rounds}", "--seed=1", *bets, "--json"]
        )
    )
    return float(run["rounds"] / run["seconds"])


def server(baseline: Baseline) -> Iterator[Row]:
    folder = baseline.folder / "table"
    with _serving(folder) as client:
        client.ask("PATCH", "/api/v1/table", {"rules": "standard | start=1M"})
        fresh = _p95(client.play(500))
    yield under("A deal or decision, 95th percentile", fresh, 0.02)
    _fill(folder)
    with _serving(folder) as client:
        full = _p95(client.play(500))
        yield Row(
            "The same with 100,000 rounds stored",
            duration(full),
            "no slower, within 25% for noise",
            full < fresh * 1.25,
        )
        edits = []
        for pay in range(30, 60):
            client.times = []
            rules = client.ask(
                "POST",
                "/ui/setup",
                {
                    "rules": "standard",
                    "known.pair-plus": f"1-4-6-30-{pay}",
                    "known.ante-bonus": f"1-4-{pay}",
                },
            )
            client.ask("POST", "/ui/cost", _FIELDS | {"rules": rules["line"]})
            edits.append(sum(client.times))
        yield Row("A paytable edit, read and priced, 95th percentile", duration(_p95(edits[1:])))
        share = median(
            _lab_rate(Client(client.port), 2 * 10**9) / _command_rate(2 * 10**9) for _ in range(3)
        )
        yield Row("The Lab's speed", f"{share:.0%} of the command line's", "90%", share >= 0.9)
        stop = threading.Event()
        (lab := threading.Thread(target=_lab_run, args=(Client(client.port), 10**10, stop))).start()
        slowest = max(Client(client.port).play(200))
        stop.set()
        lab.join()
        yield under("The slowest of 400 moves while the Lab runs", slowest, 0.1)
