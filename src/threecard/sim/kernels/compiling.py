"""Numba's `njit` as this package uses it. Import this only from a module of kernels, and import those late.

The disk cache notices a change only in a kernel's own folder, so kernels take the rules as arrays.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])
# A kernel allocates nothing, so it needs no runtime, whose atomic counts of references would take a tenth of its time.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def _source_hash(folder: Path) -> str:
    return hashlib.sha256(
        b"".join(file.read_bytes() for file in sorted(folder.glob("*.py")))
    ).hexdigest()


class _CheckedFile:
    """Stands in for Numba's cache file, which fails on damage or a full disk and misses a change in a helper's file.

    It also writes its index before the code, so after a failed save the index can point at another release's code.
    Here the code is stored with its key, and is used only if that key is the one asked for.
    """

    def __init__(self, file: Any, sources: str) -> None:
        self._load, self._save, self.flush, self._sources = (
            file.load,
            file.save,
            file.flush,
            sources,
        )

    def load(self, key: object) -> object:
        try:
            stored = self._load((key, self._sources))
            return stored[1] if stored and stored[0] == (key, self._sources) else None
        except (
            Exception
        ):  # damage can surface as nearly any error, and the remedy is always to compile again
            with suppress(OSError):
                self.flush()
            return None

    def save(self, key: object, code: object) -> None:
        with suppress(Exception):  # the next run compiles again
            self._save((key, self._sources), ((key, self._sources), code))


def inlined(function: F) -> F:
    """A small step of a kernel, which is kept only as a part of that kernel."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def compiled(function: F) -> F:
    try:
        kernel = numba.njit(cache=True, **_OPTIONS)(function)
        sources = _source_hash(Path(function.__code__.co_filename).parent)
        kernel._cache._cache_file = _CheckedFile(kernel._cache._cache_file, sources)
    except (
        RuntimeError,
        AttributeError,
    ):  # no folder is writable, or Numba's private names have changed
        kernel = numba.njit(**_OPTIONS)(function)
    return cast(F, kernel)


@contextmanager
def on_compiling(callback: Callable[[], object]) -> Iterator[None]:
    """Call back whenever something inside has to be compiled."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            callback()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
