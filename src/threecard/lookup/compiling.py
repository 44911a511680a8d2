"""Numba's `njit` as this package uses it. Import this only from a module of kernels, and import those late.

The disk cache notices a change only in a kernel's own folder, so kernels take the rules as arrays.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event

from threecard.core.progress import announce

F = TypeVar("F", bound=Callable[..., Any])


@cache
def _source_hash(folder: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(folder.glob("*.py")))).hexdigest()


class _KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's own cache fails on a damaged file or a full disk, and misses a change in a file that a kernel uses."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._sources = _source_hash(Path(function.__code__.co_filename).parent)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload((signature, self._sources), context)
        except Exception:  # damage can surface as nearly any error, and the remedy is always to compile again
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(Exception):  # the next run compiles again
            super().save_overload((signature, self._sources), code)


def compiled(function: F) -> F:
    kernel = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable, so each run compiles
        kernel._cache = _KernelCache(function)
    return cast(F, kernel)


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
