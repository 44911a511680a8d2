"""Work on several cores, which pays where NumPy or a kernel lets other threads run."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")


def usable_cores() -> int:
    if sys.platform == "emscripten":  # which has no threads
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(
    work: Callable[[S], T], parts: Iterable[S], threads: int
) -> Generator[T, None, None]:
    """Yield the results in order, with few in flight, so that a run can stop anywhere."""
    if threads == 1:
        yield from map(work, parts)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[T]] = deque()
    try:
        for part in parts:
            pending.append(pool.submit(work, part))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def run_in_background(work: Callable[[], T], worth_a_thread: bool) -> Callable[[], T]:
    """Start `work` on another core, if there is one. The function returned gives its result."""
    if not worth_a_thread or usable_cores() == 1:
        return work
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    return future.result
