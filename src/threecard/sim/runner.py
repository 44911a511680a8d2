"""Deals a run on this machine's cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from threecard.sim.streams import Batch

T = TypeVar("T")
BATCH_CHUNKS = 96  # a few hundredths of a second, so that progress and stopping feel immediate


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(deal: Callable[[Batch], T], batches: Iterable[Batch], threads: int) -> Generator[T, None, None]:
    """Results in order, with few in flight, so that a run stopped early is the start of the whole run."""
    pool = ThreadPoolExecutor(threads, thread_name_prefix="dealer")
    pending: deque[Future[T]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(deal, batch))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
