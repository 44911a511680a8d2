"""Deals the same chunks on a Dask cluster."""

import secrets
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from threecard.core.errors import ClusterError, quoted
from threecard.core.version import VERSION
from threecard.lookup.hands import Array
from threecard.sim.dealer import Dealer, Order
from threecard.sim.streams import Batch, batches

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 20
SILENT_SECONDS = (
    10  # a worker that has not been heard from for this long has its batches dealt by others
)
BATCH_CHUNKS = 1024  # about a second of one core
_BATCHES_A_THREAD = 3
_POLL_SECONDS = 0.5
# Text, because a function would be pickled by reference, and fail to load on just the workers it should find.
_VERSION_PROBE = "__import__('threecard').__version__ if __import__('importlib.util').util.find_spec('threecard') else None"


def on_cluster(
    order: Order, seed: int, rounds: int, address: str, stopped: Callable[[], bool]
) -> Generator[Array, None, None]:
    """Each batch's counts, in order. A batch is dealt again if its worker dies or freezes."""
    try:
        import distributed
    except ImportError:
        raise ClusterError(
            "--scheduler needs the extra 'cluster'. In the project's folder: pip install '.[cluster]'"
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ClusterError(
            f"Cannot reach a scheduler at {quoted(address)} ({str(error).splitlines()[0][:120]}). "
            "Start one with 'dask scheduler', and give its address, such as tcp://127.0.0.1:8786."
        ) from None
    with client:
        try:
            yield from _Crew(client, order).deal(seed, rounds, stopped)
        except ClusterError:
            raise
        except Exception as error:  # a lost scheduler or a failing worker comes back as any of Dask's or its own errors
            raise ClusterError(
                f"The cluster at {quoted(address)} failed: {type(error).__name__}: {error}"
            ) from None


@dataclass
class _Worker:
    threads: int
    version: Any  # a future, as is `order`
    order: Any = None  # its own copy, so that it never waits for another worker
    heartbeat: float = 0  # by the scheduler's clock
    heard: float = 0  # by ours


@dataclass
class _Job:
    batch: Batch
    worker: str = ""
    counts: Any = None  # a future


class _Crew:
    def __init__(self, client: Any, order: Order) -> None:
        self._client, self._order, self._run = client, order, secrets.token_hex(8)
        self._workers: dict[str, _Worker] = {}
        self._called = 0.0

    def deal(
        self, seed: int, rounds: int, stopped: Callable[[], bool]
    ) -> Generator[Array, None, None]:
        waiting, jobs = batches(seed, rounds, most_chunks=lambda: BATCH_CHUNKS), deque[_Job]()
        last_had_workers = time.monotonic()
        while not stopped():
            if not (live := self._roll_call()):
                if (
                    time.monotonic() - last_had_workers > WORKERLESS_SECONDS
                    and not self._starting()
                ):
                    address = self._client.scheduler.address
                    raise ClusterError(
                        f"The scheduler has no workers. Start one with 'dask worker {address}'."
                    )
                time.sleep(0.1)
                continue
            last_had_workers = time.monotonic()
            while len(jobs) < _BATCHES_A_THREAD * sum(one.threads for one in live.values()) and (
                batch := next(waiting, None)
            ):
                jobs.append(_Job(batch))
            if not jobs:
                return
            self._hand_out(jobs, live)
            with suppress(TimeoutError):
                counts = self._result(jobs[0])
                jobs.popleft()
                yield counts

    def _result(self, job: _Job) -> Array:
        """Waits only so long, since fetching a result from a frozen worker would never end."""
        counts: Array = job.counts.result(timeout=_POLL_SECONDS)
        return counts

    def _hand_out(self, jobs: deque[_Job], live: dict[str, _Worker]) -> None:
        for job in jobs:
            if job.worker not in live:
                job.worker = min(
                    live,
                    key=lambda name: sum(one.worker == name for one in jobs) / live[name].threads,
                )
                job.counts = self._submit(
                    job.worker, _count, live[job.worker].order, self._run, job.batch
                )

    def _submit(self, worker: str, function: Callable[..., Any], *arguments: object) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, workers=[worker], pure=False)

    def _roll_call(self) -> dict[str, _Worker]:
        """The workers that have this version and have been heard from lately."""
        if time.monotonic() - self._called > _POLL_SECONDS / 2:
            self._update_workers()
            self._called = time.monotonic()
        return {
            name: one for name, one in self._workers.items() if one.order and not self._silent(one)
        }

    def _silent(self, worker: _Worker) -> bool:
        return self._called - worker.heard > SILENT_SECONDS

    def _starting(self) -> bool:
        return any(not self._silent(worker) for worker in self._workers.values())

    def _update_workers(self) -> None:
        listed = self._client.scheduler_info(n_workers=-1)["workers"]
        self._workers = {name: worker for name, worker in self._workers.items() if name in listed}
        for name, facts in listed.items():
            if name not in self._workers:
                self._workers[name] = _Worker(
                    facts["nthreads"], self._submit(name, eval, _VERSION_PROBE, {})
                )
            worker = self._workers[name]
            if facts["last_seen"] != worker.heartbeat:
                worker.heartbeat, worker.heard = facts["last_seen"], time.monotonic()
            if not worker.order and worker.version.done():
                if (version := worker.version.result()) != VERSION:
                    has = f"threecard {version}" if version else "no threecard"
                    raise ClusterError(
                        f"The worker {name} has {has}, and this run needs {VERSION}. "
                        "Install that version on every worker."
                    )
                worker.order = self._submit(name, Order, *self._order)


_dealers: dict[str, Dealer] = {}  # on a worker: by run, for the last one only
_making = threading.Lock()


def _count(order: Order, run: str, batch: Batch) -> Array:
    """Compiled code never travels: each worker loads its own from its cache."""
    with _making:
        if run not in _dealers:
            _dealers.clear()
            _dealers[run] = Dealer(order)
            _dealers[run].prepare(batch.rounds, wait=True)
        dealer = _dealers[run]
    return dealer.count(batch)
