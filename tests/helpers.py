import contextlib
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import tomllib
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from threecard.cli.main import main
from threecard.table.shuffle import shuffled
from threecard.text.notation.cards import read_cards
from threecard.web.server import Server, listen

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
FIGURES = tomllib.loads((DATA / "figures.toml").read_text())
FAMILY = tomllib.loads((DATA / "family.toml").read_text())
TABLE = tomllib.loads((DATA / "table.toml").read_text())
COMMAND = [sys.executable, "-m", "threecard"]
EVERY_BET = {
    "ante": 1000,
    "pair-plus": 500,
    "six-card": 300,
    "prime": 200,
    "mini-royal": 100,
    "progressive": 100,
}


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def cli(line, *more, stdin=""):
    """Run a command line in this process."""
    out, err, status = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO(), 0
    argv = ["threecard", *shlex.split(line), *map(str, more)]
    with mock.patch.multiple(sys, argv=argv, stdin=io.StringIO(stdin), stdout=out, stderr=err):
        try:
            main()
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.buffer.getvalue().decode(), err.getvalue())


def cli_json(line, *more, status=0, stdin=""):
    ran = cli(line, *more, "--json", stdin=stdin)
    assert ran.status == status, ran.err or ran.out
    return json.loads(ran.out)


def need_program(*names):
    """The path of a program that a test needs. Without it the test is skipped, or in CI fails."""
    if found := next(filter(None, map(shutil.which, filter(None, names))), None):
        return found
    (pytest.fail if os.environ.get("THREECARD_TESTS_NEED_TOOLS") else pytest.skip)(
        f"{names[-1]} is not installed"
    )
    return None


class Stacked:
    """A shuffle that deals the cards it is given, and then seeded decks."""

    def __init__(self, *tops):
        self.tops = list(tops)
        self.count = 0

    def __call__(self, deck):
        self.count += 1
        if not self.tops:
            return shuffled(7, self.count, deck)
        top = read_cards(self.tops.pop(0), deck)
        return (*top, *deck.without(top).cards)


@contextlib.contextmanager
def serving(table):
    """The app on a thread of this process. Yields the server, with its address as `url`."""
    server = Server(table)
    with listen(0) as listener:
        server.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield server
        finally:
            server.app.state.work.stop_all()
            server.should_exit = True
            thread.join()


@contextlib.contextmanager
def server_process(folder, port=0):
    """Run `threecard serve`, and yield its process, its address and all that it said."""
    words = [*COMMAND, "serve", "--port", str(port), "--data", str(folder), "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (address := re.search(r"http://[\d.:]+", said)):
                line = process.stdout.readline()
                assert line, said
                said += line
            yield process, address[0], said
        finally:
            process.kill()


def assert_ledger_balances(database):
    """Check each stack against its entries and, with no round open, its settled lines."""
    with database.reading() as sql:
        stacks = sql.execute("SELECT * FROM stacks JOIN sittings ON id = sitting").fetchall()
        posted = {
            (sitting, seat): cents
            for sitting, seat, cents in sql.execute(
                "SELECT sitting, seat, sum(cents) FROM entries JOIN rounds ON number = round "
                "GROUP BY 1, 2"
            )
        }
        given = {
            row[:2]: row[2]
            for row in map(
                tuple, sql.execute("SELECT sitting, seat, sum(cents) FROM top_ups GROUP BY 1, 2")
            )
        }
        hands = sql.execute("SELECT * FROM hands JOIN rounds ON number = round").fetchall()
    won = dict.fromkeys(posted, 0)
    for hand in hands:
        net = sum(line[2] for line in json.loads(hand["lines"] or "[]"))
        won[hand["sitting"], hand["seat"]] += net
        if hand["banker"] and hand["lines"]:
            won[hand["sitting"], hand["banker"]] -= net
    for stack in stacks:
        key = stack["sitting"], stack["seat"]
        assert stack["balance_cents"] == stack["start_cents"] + posted.get(key, 0) + given.get(
            key, 0
        )
        net = won.get(key, 0) - stack["bank_fees_cents"]
        assert stack["net_cents"] == net
        if all(hand["lines"] for hand in hands):
            assert posted.get(key, 0) == net
