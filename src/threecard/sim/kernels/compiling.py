"""Numba's `njit` as this package uses it. Only modules of kernels import this, and they load late.

Kernels take the rules as arrays, so that one compiled kernel serves every table.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])
# A kernel allocates nothing, so it needs no runtime, whose counts of references cost it a tenth.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_HERE = Path(__file__).parent
_SOURCES = b"".join(file.read_bytes() for file in sorted(_HERE.glob("*.py")))
# Numba notices a change only in a kernel's own file, so the folder is named for all of them.
CACHE_FOLDER = Path(
    numba.config.CACHE_DIR or _HERE / "__pycache__",
    f"threecard-{hashlib.sha256(_SOURCES).hexdigest()[:16]}",
)


def inlined(function: F) -> F:
    """Compile a small step, which is kept only as a part of the kernels that call it."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """Compile a kernel when it is first called, and keep its code on disk if that is possible."""
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(CACHE_FOLDER)
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder is writable
        return cast(F, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual_folder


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
