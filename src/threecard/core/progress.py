"""Lets slow work deep in the engine tell the terminal or the page what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[str, float | None], None]
_listeners: list[Listener] = []


def announce(task: str, share: float | None = None) -> None:
    """Report the share of `task` that is done, 1 at its end; or, with no share, a notice to show once."""
    for listener in tuple(_listeners):
        listener(task, share)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
