"""Deals the same chunks on a Dask cluster."""

import time
import warnings
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

from threecard.core.errors import ClusterError, quoted
from threecard.core.version import VERSION
from threecard.lookup.hands import Array
from threecard.sim.dealer import Dealer, Order
from threecard.sim.streams import Batch, batches

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 20
BATCH_CHUNKS = 1024  # about a second of one core
# Text, because a function would be pickled by reference, and fail to load on just the workers it should find.
_VERSION_PROBE = (
    "__import__('threecard').__version__ if __import__('importlib.util').util.find_spec('threecard') else None"
)


def on_cluster(
    order: Order, seed: int, rounds: int, address: str, stopped: Callable[[], bool]
) -> Generator[Array, None, None]:
    """Each batch's counts, in order. Dask deals a batch again if its worker dies."""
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
            yield from _deal(client, order, seed, rounds, stopped)
        except ClusterError:
            raise
        except Exception as error:  # a lost scheduler or a failing worker comes back as any of Dask's or its own errors
            raise ClusterError(f"The cluster at {quoted(address)} failed: {type(error).__name__}: {error}") from None


def _deal(
    client: Any, order: Order, seed: int, rounds: int, stopped: Callable[[], bool]
) -> Generator[Array, None, None]:
    _wait_for_workers(client, stopped)
    for worker, version in client.run(eval, _VERSION_PROBE, {}).items():
        _require_version(f"The worker {worker}", version, VERSION)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # scattering instead would lose it with a worker
        dealer = client.submit(Dealer, order, pure=False)
    most_in_flight = 3 * sum(client.nthreads().values())
    waiting = batches(seed, rounds, most_chunks=BATCH_CHUNKS)
    pending: deque[Any] = deque()
    while not stopped():
        while len(pending) < most_in_flight and (batch := next(waiting, None)):
            pending.append(client.submit(_count, dealer, batch, VERSION, pure=False))
        if not pending:
            return
        try:
            counts = pending[0].result(timeout=1)
        except TimeoutError:
            _wait_for_workers(client, stopped)
            most_in_flight = 3 * max(1, sum(client.nthreads().values()))
            continue
        pending.popleft()
        yield counts


def _wait_for_workers(client: Any, stopped: Callable[[], bool]) -> None:
    deadline = time.monotonic() + WORKERLESS_SECONDS
    while not (stopped() or client.nthreads()):
        if time.monotonic() > deadline:
            raise ClusterError(
                f"The scheduler has no workers. Start one with 'dask worker {client.scheduler.address}'."
            )
        time.sleep(0.2)


def _count(dealer: Dealer, batch: Batch, version: str) -> Array:
    _require_version("A worker", VERSION, version)  # one that joined after the start
    return dealer.count(batch)


def _require_version(who: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"threecard {theirs}" if theirs else "no threecard"
        raise ClusterError(f"{who} has {has}, and this run needs {ours}. Install that version on every worker.")
