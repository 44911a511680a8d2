"""Results go to standard output; progress and errors go to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from threecard.core.errors import FileError, quoted
from threecard.core.files import replacing
from threecard.core.progress import listening
from threecard.present.blocks import Block, Json
from threecard.present.rules_view import reading_json, reading_view
from threecard.present.terminal import PIPE_WIDTH, draw
from threecard.rules.model import Rules

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


def make_console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    return Console(stderr=stderr, highlight=False, emoji=False, width=None if stream.isatty() else PIPE_WIDTH)


def print_json(shape: Json) -> None:
    json.dump(shape, sys.stdout, allow_nan=False)
    print()


def show(
    rules: Rules,
    shape: Callable[[], Json],
    view: Callable[[], Sequence[Block]],
    as_json: bool,
    *,
    check: Iterable[str] = (),
) -> None:
    """Print a result, with the user's paytables as they were read and any warning about them or the bets in `check`."""
    if as_json:
        print_json(shape() | reading_json(rules, check))
    else:
        draw(make_console(), [*reading_view(rules, check), *view()])


@contextmanager
def plotting(path: str | None, title: str) -> Iterator[list[Block]]:
    """Write the blocks added inside to `path`, if there is one. A bad path fails before the work, not after."""
    blocks: list[Block] = []
    if path is None:
        yield blocks
        return
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise FileError(f"--plot writes a web page, so {quoted(path)} will not do. End its name in .html.")
    from threecard.present.html import as_document

    with replacing(path) as scratch:
        yield blocks
        scratch.write_text(as_document(title, blocks), encoding="utf-8")


class _Bars:
    """A bar for each task under way, on a terminal only."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def hear(self, task: str, share: float | None) -> None:
        if share is None:
            if sys.stderr.isatty() or "--json" not in sys.argv:
                print(task, file=sys.stderr)
        elif share >= 1:
            self.close()
        elif sys.stderr.isatty():
            if self._progress is None:
                from rich.progress import Progress

                self._progress = Progress(console=make_console(stderr=True), transient=True, redirect_stdout=False)
                self._progress.start()
            if task not in self._tasks:
                self._tasks[task] = self._progress.add_task(task, total=1)
            self._progress.update(self._tasks[task], completed=share)

    def close(self) -> None:
        if self._progress:
            self._progress.stop()
        self._progress, self._tasks = None, {}


@contextmanager
def showing_progress() -> Iterator[None]:
    bars = _Bars()
    try:
        with listening(bars.hear):
            yield
    finally:
        bars.close()
