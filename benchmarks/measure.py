"""The baseline, the last release, and ways to time work."""

import compileall
import json
import os
import subprocess
import sys
from functools import cache, cached_property
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
COMMAND = (sys.executable, "-m", "threecard")
USUAL = {"ante": 1000, "pair-plus": 500}
EVERY_BET = USUAL | dict.fromkeys(("six-card", "prime", "mini-royal", "progressive"), 100)
OWN_BETS = str(ROOT / "tests" / "data" / "tables" / "own-bets.toml")
CASES = ROOT / "tests" / "data" / "cases"
LAST_RELEASE = "81c367e"
NOISE = 1.15  # two times within this ratio count as the same
ORDINARY_SECONDS = 3  # the most that an ordinary question may take
Environment = dict[str, str]
# A child reports its parent's peak memory as its own, so this small process starts the work.
_WATCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
unit = 1 if sys.platform == "darwin" else 1024
print(time.perf_counter() - start, usage.ru_maxrss * unit / 1e6)
sys.exit(os.waitstatus_to_exitcode(status) > 1)
"""


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


@cache
def _compiled(folder: Path, processor: str) -> Path:
    program = folder / f"baseline-{processor}"
    source = Path(__file__).parent / "baseline.c"
    subprocess.run(
        [os.environ.get("CC", "cc"), "-O3", f"-march={processor}", "-o", program, source],
        check=True,
    )
    return program


class Baseline:
    """What our times are set against: baseline.c, and the last release."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def rounds_a_second(self, processor: str = "native") -> float:
        rounds = 20_000_000
        line = [str(_compiled(self.folder, processor)), "simulate", str(rounds)]
        times = [json.loads(subprocess.check_output(line))["seconds"] for _ in range(3)]
        return float(rounds / median(times))

    @cached_property
    def released(self) -> Path:
        """The last release's files, from git."""
        folder = self.folder / "released"
        folder.mkdir()
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", LAST_RELEASE])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        compileall.compile_dir(folder / "src", quiet=1)
        return folder

    @property
    def last_release(self) -> Environment:
        """The environment that makes a new process run the last release."""
        return {"PYTHONPATH": str(self.released / "src")} | self.caches("released")

    def caches(self, name: str) -> Environment:
        """Folders that are empty the first time that this name is used."""
        return {
            variable: str(self.folder / name / variable)
            for variable in ("THREECARD_CACHE", "NUMBA_CACHE_DIR")
        }


def printed_by(script: str, **environment: str) -> float:
    """The number that a script prints in a fresh interpreter."""
    line = [sys.executable, "-c", f"import time, threecard as tc\n{script}"]
    return float(subprocess.check_output(line, env=os.environ | environment))


def in_new_process(setup: str, work: str, repeats: int = 5, **environment: str) -> float:
    """The median seconds that `work` takes in a fresh interpreter, after `setup`."""
    script = f"{setup}\nstart = time.perf_counter()\n{work}\nprint(time.perf_counter() - start)"
    return median(printed_by(script, **environment) for _ in range(repeats))


def whole_process(
    *words: object, repeats: int = 1, environment: Environment | None = None
) -> tuple[float, float]:
    """A command's median seconds and its peak megabytes."""
    line = [sys.executable, "-c", _WATCHER, *COMMAND, *map(str, words), "--json"]
    runs = [
        subprocess.check_output(line, env=os.environ | (environment or {})).split()
        for _ in range(repeats)
    ]
    return median(float(run[0]) for run in runs), max(float(run[1]) for run in runs)


def under(work: str, taken: float, limit: float) -> Row:
    return Row(work, duration(taken), f"under {duration(limit)}", taken < limit)


def within(work: str, used: tuple[float, float], limit: float, megabytes: int) -> Row:
    target = f"under {duration(limit)} and {megabytes:,} MB"
    return Row(
        work,
        f"{duration(used[0])}, {used[1]:.0f} MB",
        target,
        used[0] < limit and used[1] < megabytes,
    )


def duration(taken: float) -> str:
    return f"{taken * 1000:.3g} ms" if taken < 0.9995 else f"{taken:.3g} s"
