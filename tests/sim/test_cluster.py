"""Against a real scheduler and real worker processes, on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import threecard as tc
from tests.helpers import EVERY_BET, cli, cli_json
from threecard.analysis.lab.simulation import Run
from threecard.core.progress import listening
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL
from threecard.sim import cluster as cluster_module

pytestmark = pytest.mark.slow


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        file = folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", file)
        for _ in range(300):
            if file.exists() and file.read_text().endswith("}"):
                break
            time.sleep(0.1)
        self.address = json.loads(file.read_text())["address"]

    def _start(self, *words):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *loopback],
            stderr=subprocess.DEVNULL,
            cwd=self.folder,
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def add_workers(self, count, *options):
        workers = [
            self._start("worker", self.address, "--nthreads", "1", "--no-nanny", *options)
            for _ in range(count)
        ]
        import distributed

        with distributed.Client(self.address) as client:
            client.wait_for_workers(count, timeout=60)
        return workers


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_counts_equal_a_local_run_though_a_worker_is_killed(cluster):
    local = tc.simulate(cents=EVERY_BET, rounds=60_000_000, seed=8)
    workers = cluster.add_workers(2)
    run = Run(tc.Rules.load(), Stakes(EVERY_BET), [OPTIMAL], local.rounds, local.seed, None)
    for _ in run.steps(scheduler=cluster.address):
        if run.rounds > 10_000_000 and workers[0].poll() is None:
            workers[0].kill()
    assert workers[0].poll() is not None
    assert run.result() == local


def test_a_run_that_loses_every_worker_keeps_its_rounds(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "WORKERLESS_SECONDS", 0.5)
    (worker,) = cluster.add_workers(1)
    with listening(lambda task, _: task == "Dealing" and worker.kill()):
        ran = cli("simulate --rounds 1e12 --seed 3 --json --scheduler", cluster.address)
    assert ran.status == 2
    assert "has no workers" in ran.err
    partial = json.loads(ran.out)
    assert partial["interrupted"]
    assert (
        cli_json("simulate --seed 3 --rounds", partial["rounds"])["distribution"]
        == partial["distribution"]
    )


def test_a_stop_ends_the_wait_for_workers(cluster):
    run = Run(tc.Rules.load(), Stakes(EVERY_BET), [OPTIMAL], 1000, 1, None)
    run.stop.set()
    assert list(run.steps(scheduler=cluster.address)) == []


def test_no_workers_and_then_a_worker_of_another_version(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "WORKERLESS_SECONDS", 0.5)
    assert "has no workers" in cli("simulate --scheduler", cluster.address).err
    cluster.add_workers(1, "--preload", "import threecard; threecard.__version__ = '0.9.0'")
    ran = cli("simulate --scheduler", cluster.address)
    assert ran.status == 2
    assert f"has threecard 0.9.0, and this run needs {tc.__version__}" in ran.err


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.5)
    # It is bound and never listens, so nothing else can be at this address.
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        ran = cli(f"simulate --scheduler tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (ran.status, ran.out) == (2, "")
    assert "Cannot reach a scheduler" in ran.err


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "needs the extra 'cluster'" in cli("simulate --scheduler unused").err
