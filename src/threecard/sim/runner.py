"""Deals a run on this machine's cores."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from threecard.sim.streams import Batch

T = TypeVar("T")


def usable_cores() -> int:
    if sys.platform == "emscripten":  # which has no threads
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(deal: Callable[[Batch], T], batches: Iterable[Batch], threads: int) -> Generator[T, None, None]:
    """Results in order, with few in flight, so that a run stopped early is the start of the whole run."""
    if threads == 1:
        yield from map(deal, batches)
        return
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
