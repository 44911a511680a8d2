"""Numba's `njit` as this package uses it. Import this only from a module of kernels, and import those late.

Numba's disk cache does not notice a change in another file, so kernels that call each other share a file, and they
take rules as arrays.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from threecard.core.progress import announce

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    try:
        return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:  # neither the package's folder nor the user's cache is writable, so each run compiles
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


@contextmanager
def announcing(what: str) -> Iterator[None]:
    """Say so, once, if anything inside has to be compiled."""
    notices = [f"Compiling {what} for this machine. This takes a few seconds, and later runs reuse it."]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            while notices:
                announce(notices.pop())

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
