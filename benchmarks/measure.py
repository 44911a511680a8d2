"""The baseline, and ways to time work."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

COMMAND = (sys.executable, "-m", "threecard")
USUAL = {"ante": 1000, "pair-plus": 500}
EVERY_BET = USUAL | dict.fromkeys(("six-card", "prime", "mini-royal", "progressive"), 100)
# A child reports its parent's peak memory as its own, so the work is started from this small process.
_WATCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
sys.exit(os.waitstatus_to_exitcode(status) > 1)
"""


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


class Baseline:
    def __init__(self, folder: Path) -> None:
        self.folder, self._program = folder, folder / "baseline"
        source = Path(__file__).parent / "baseline.c"
        subprocess.run([os.environ.get("CC", "cc"), "-O3", "-march=native", "-o", self._program, source], check=True)

    def _seconds(self, *words: str) -> float:
        return float(json.loads(subprocess.check_output([self._program, *words]))["seconds"])

    def rounds_a_second(self) -> float:
        return 20_000_000 / self._seconds("simulate", "20000000")

    def enumerate_seconds(self) -> float:
        return median(self._seconds("enumerate") for _ in range(7))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_new_process(setup: str, work: str, repeats: int = 5) -> float:
    """The median seconds that `work` takes in a fresh interpreter, after `setup`."""
    script = (
        f"import time, threecard as tc\n{setup}\nstart = "
        f"time.perf_counter()\n{work}\nprint(time.perf_counter() - start)"
    )
    return median(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(repeats))


def whole_process(*words: object, repeats: int = 1, **environment: str) -> tuple[float, float]:
    """A command's median seconds and its peak megabytes."""
    line = [sys.executable, "-c", _WATCHER, *COMMAND, *map(str, words), "--json"]
    runs = [subprocess.check_output(line, env=os.environ | environment).split() for _ in range(repeats)]
    return median(float(run[0]) for run in runs), max(float(run[1]) for run in runs)


def under(work: str, taken: float, limit: float) -> Row:
    return Row(work, duration(taken), f"under {duration(limit)}", taken < limit)


def within(work: str, used: tuple[float, float], limit: float, megabytes: int) -> Row:
    target = f"under {duration(limit)} and {megabytes:,} MB"
    return Row(work, f"{duration(used[0])}, {used[1]:.0f} MB", target, used[0] < limit and used[1] < megabytes)


def duration(taken: float) -> str:
    return f"{taken * 1000:.3g} ms" if taken < 0.9995 else f"{taken:.3g} s"
