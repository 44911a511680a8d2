"""Lets slow work say what it is doing, and lets whoever asked for it stop it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, float | None], None]  # it stops the work by raising `StoppedError`
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())
_QUIET_SECONDS = 0.05  # between reports, so that quick work makes none


def announce(task: str, share: float | None = None) -> None:
    """Report the share of `task` that is done. With no share, `task` is a notice to show once."""
    for listener in _listeners.get():
        listener(task, share)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Hear the work that is done inside, and no other."""
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)


@contextmanager
def reporting(task: str) -> Iterator[Callable[[float], None]]:
    """Yield a function to call often with the share done. That call is where work is stopped."""
    started = last = monotonic()

    def report(share: float) -> None:
        nonlocal last
        if monotonic() - last > _QUIET_SECONDS:
            announce(task, min(share, 0.999))
            last = monotonic()

    try:
        yield report
    finally:
        if last > started:
            announce(task, 1)


def tracked(task: str, items: Sequence[T]) -> Iterator[T]:
    """Yield the items, and report progress between them."""
    with reporting(task) as report:
        for at, item in enumerate(items):
            report(at / len(items))
            yield item
