"""Results go to standard output; progress and errors go to standard error."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from rich.console import Console

from threecard.core.errors import FileError, quoted
from threecard.core.files import replacing
from threecard.present.blocks import Block, Json
from threecard.present.render.terminal import PIPE_WIDTH

if TYPE_CHECKING:
    from rich.progress import Progress


def make_console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    return Console(
        stderr=stderr, highlight=False, emoji=False, width=None if stream.isatty() else PIPE_WIDTH
    )


def print_json(shape: Json) -> None:
    print(json.dumps(shape, allow_nan=False))


class _Outlet(io.RawIOBase):
    """Standard output, on which a reader that has seen enough, such as `head`, is no error."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int:
        try:
            self._stream.write(data)
            self._stream.flush()
        except OSError as error:
            # Discard all later output, including what Python flushes as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            # Windows reports a closed pipe as EINVAL.
            if error.errno not in (errno.EPIPE, errno.EINVAL):
                raise FileError(f"Cannot write the output: {error.strerror or error}.") from None
        return len(data)


@contextmanager
def guarded_output() -> Iterator[None]:
    """Survive text that an ASCII terminal cannot show, a pipe that closes and a full disk."""
    for stream in (sys.stdin, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        original = sys.stdout or nowhere
        guarded = io.TextIOWrapper(
            io.BufferedWriter(_Outlet(original.buffer)), original.encoding, "replace"
        )
        with redirect_stdout(guarded), guarded:
            yield


@contextmanager
def plotting(path: str | None, title: str, *, force: bool) -> Iterator[list[Block]]:
    """Write the blocks added inside to `path`, if any. A bad path fails before the work."""
    blocks: list[Block] = []
    if path is None:
        yield blocks
        return
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise FileError(
            f"--plot writes a web page, so {quoted(path)} will not do. End its name in .html."
        )
    from threecard.present.render.html import as_document

    with replacing(path, force=force) as scratch:
        yield blocks
        scratch.write_text(as_document(title, blocks), encoding="utf-8")


@cache
def _bars() -> "Progress":
    from rich.progress import Progress

    return Progress(console=make_console(stderr=True), transient=True, redirect_stdout=False)


def show_progress(task: str, share: float | None) -> None:
    """Print a notice from the engine, or on a terminal move the bar of a task under way."""
    if share is None:
        if sys.stderr.isatty() or "--json" not in sys.argv:
            print(task, file=sys.stderr)
    elif sys.stderr.isatty():
        bars = _bars()
        running = {one.description: one.id for one in bars.tasks}
        bar = running[task] if task in running else bars.add_task(task, total=1)
        bars.update(bar, completed=share)
        if share >= 1:
            bars.remove_task(bar)
        if bars.tasks:
            bars.start()
        else:
            bars.stop()
