"""Deals the same chunks on a Dask cluster."""

import secrets
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from threecard.core.errors import ClusterError, quoted
from threecard.core.version import VERSION
from threecard.lookup.hands import Array
from threecard.sim.dealer import Dealer, Order
from threecard.sim.streams import Batch, batches

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 20
# A worker that has not been heard from for this long has its batches dealt by others.
SILENT_SECONDS = 10
BATCH_CHUNKS = 1024  # about a second of one core
_BATCHES_A_THREAD = 3
_POLL_SECONDS = 0.5
# This is text, because a function is pickled by reference and would not load where it is missing.
_VERSION_PROBE = (
    "__import__('importlib.util').util.find_spec('threecard') "
    "and __import__('threecard').__version__"
)


def on_cluster(
    order: Order, seed: int, rounds: int, address: str, stopped: Callable[[], bool]
) -> Generator[Array, None, None]:
    """Yield each batch's counts in order. A batch is dealt again if its worker dies or freezes."""
    try:
        import distributed
    except ImportError:
        raise ClusterError(
            "--scheduler needs the extra 'cluster'. "
            "In the project's folder: pip install '.[cluster]'"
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
            yield from _Dispatcher(client, order).deal(seed, rounds, stopped)
        except ClusterError:
            raise
        except Exception as error:  # a lost scheduler or a failing worker can raise any error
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


class _Dispatcher:
    """Hands a run's batches to the workers that are alive, and collects their counts."""

    def __init__(self, client: Any, order: Order) -> None:
        self._client = client
        self._order = order
        self._run = secrets.token_hex(8)
        self._workers: dict[str, _Worker] = {}
        self._polled = 0.0

    def deal(
        self, seed: int, rounds: int, stopped: Callable[[], bool]
    ) -> Generator[Array, None, None]:
        waiting = batches(seed, rounds, most_chunks=lambda: BATCH_CHUNKS)
        jobs: deque[_Job] = deque()
        last_had_workers = time.monotonic()
        while not stopped():
            alive = self._living_workers()
            ready = {name: worker for name, worker in alive.items() if worker.order}
            if not alive and time.monotonic() - last_had_workers > WORKERLESS_SECONDS:
                address = self._client.scheduler.address
                raise ClusterError(
                    f"The scheduler has no workers. Start one with 'dask worker {address}'."
                )
            if not ready:
                time.sleep(0.1)
                continue
            last_had_workers = time.monotonic()
            room = _BATCHES_A_THREAD * sum(worker.threads for worker in ready.values()) - len(jobs)
            jobs.extend(map(_Job, islice(waiting, max(room, 0))))
            if not jobs:
                return
            self._hand_out(jobs, ready)
            # Fetching a result from a frozen worker would never end, so the wait is short.
            with suppress(TimeoutError):
                counts = jobs[0].counts.result(timeout=_POLL_SECONDS)
                jobs.popleft()
                yield counts

    def _hand_out(self, jobs: deque[_Job], ready: dict[str, _Worker]) -> None:
        def load(name: str) -> float:
            return sum(job.worker == name for job in jobs) / ready[name].threads

        for job in jobs:
            if job.worker not in ready:
                job.worker = min(ready, key=load)
                order = ready[job.worker].order
                job.counts = self._submit(job.worker, _count, order, self._run, job.batch)

    def _submit(self, worker: str, function: Callable[..., Any], *arguments: object) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, workers=[worker], pure=False)

    def _living_workers(self) -> dict[str, _Worker]:
        """Return the workers that have been heard from lately."""
        if time.monotonic() - self._polled > _POLL_SECONDS / 2:
            self._poll()
            self._polled = time.monotonic()
        since = self._polled - SILENT_SECONDS
        return {name: worker for name, worker in self._workers.items() if worker.heard >= since}

    def _poll(self) -> None:
        """Note each worker's heartbeat, and send the order to a new one that has this version."""
        listed = self._client.scheduler_info(n_workers=-1)["workers"]
        self._workers = {name: worker for name, worker in self._workers.items() if name in listed}
        for name, facts in listed.items():
            if name not in self._workers:
                probe = self._submit(name, eval, _VERSION_PROBE, {})
                self._workers[name] = _Worker(facts["nthreads"], probe)
            worker = self._workers[name]
            if facts["last_seen"] != worker.heartbeat:
                worker.heartbeat = facts["last_seen"]
                worker.heard = time.monotonic()
            if not worker.order and worker.version.done():
                version = worker.version.result()
                if version != VERSION:
                    has = f"threecard {version}" if version else "no threecard"
                    raise ClusterError(
                        f"The worker {name} has {has}, and this run needs {VERSION}. "
                        "Install that version on every worker."
                    )
                worker.order = self._submit(name, Order, *self._order)


# A worker keeps the dealer of the latest run only.
_dealers: dict[str, Dealer] = {}
_making = threading.Lock()


def _count(order: Order, run: str, batch: Batch) -> Array:
    """Deal a batch on a worker. Compiled code never travels: each worker has its own."""
    with _making:
        if run not in _dealers:
            _dealers.clear()
            _dealers[run] = Dealer(order)
            _dealers[run].prepare(batch.rounds, wait=True)
        dealer = _dealers[run]
    return dealer.count(batch)
