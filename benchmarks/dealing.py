"""The simulator, against the baseline and the last release."""

import platform
from collections.abc import Iterator
from statistics import median

from benchmarks.measure import (
    EVERY_BET,
    LAST_RELEASE,
    NOISE,
    OWN_BETS,
    USUAL,
    Baseline,
    Environment,
    Row,
    in_new_process,
    printed_by,
    under,
)

_ANTE = {"ante": 1000}
# The work, with its rules, stakes and rounds.
_RELEASED = (
    ("Ante and Pair Plus", "standard", USUAL, 10**9),
    ("All six bets", "standard", EVERY_BET, 2 * 10**8),
    ("Two written bets", OWN_BETS, _ANTE | {"bad-beat": 100, "lucky-21": 100}, 3 * 10**8),
    ("`ultimate`", "ultimate", _ANTE, 2 * 10**8),
    ("`millionaire`", "millionaire", _ANTE | {"millionaire": 500}, 10**8),
    ("Four Card Poker", "four-card", _ANTE, 10**8),
)
_OTHER_DECKS = (
    ("Ante and Pair Plus from six decks", "standard | decks=6", USUAL, 10**8),
    ("`21-plus-3`", "21-plus-3", {"21-plus-3": 500, "lucky-lucky": 500}, 10**8),
)
_SCALAR_ONLY = "import threecard.sim.kernels.vector_dealer as v; v.fits_vectors = lambda *_: False"
_TIMED_RUN = """
import threading
def simulate(rounds):
    return tc.simulate({rules!r}, cents={cents}, seed=1, threads={threads}, rounds=rounds)
simulate(3_000_000)
for thread in threading.enumerate():
    if thread.name == "compiler":
        thread.join()
run = simulate({rounds})
print(run.rounds / run.seconds)
"""
_FIRST_RESULTS = """
import os
from threecard.core.progress import listening
def first(task, share):
    if task == "Dealing":
        print(time.perf_counter() - start, flush=True)
        os._exit(0)
"""


def _rate(
    rules: str,
    cents: dict[str, int],
    rounds: int,
    environment: Environment,
    *,
    threads: int = 1,
    setup: str = "",
) -> float:
    """Return the rounds dealt a second, after a short run that waits for any compiling to end."""
    script = _TIMED_RUN.format(rules=rules, cents=cents, rounds=rounds, threads=threads)
    return printed_by(setup + script, **environment)


def _against_baseline(rate: float, baseline_rate: float) -> str:
    return f"{rate / 1e6:.0f} M rounds/s, {rate / baseline_rate:.2g} x baseline"


def dealing(baseline: Baseline) -> Iterator[Row]:
    yield Row("baseline.c, simulate", f"{baseline.rounds_a_second() / 1e6:.0f} M rounds/s")
    for work, rules, cents, rounds in _RELEASED:
        pairs = [
            [_rate(rules, cents, rounds, own) for own in ({}, baseline.last_release)]
            for _ in range(3)
        ]
        rate = median(now for now, _ in pairs)
        ratio = median(now / then for now, then in pairs)
        scalar = _rate(rules, cents, 5 * 10**7, {}, setup=_SCALAR_ONLY)
        measured = (
            f"{_against_baseline(rate, baseline.rounds_a_second())}, {ratio:.2f} x {LAST_RELEASE}, "
            f"{rate / scalar:.1f} x the scalar kernel"
        )
        met = ratio * NOISE > 1 and rate >= 1.5 * scalar
        yield Row(f"Simulate {work}", measured, "no slower; 1.5 x the scalar kernel", met)
    for work, rules, cents, rounds in _OTHER_DECKS:
        rate = median(_rate(rules, cents, rounds, {}) for _ in range(3))
        floor = baseline.rounds_a_second()
        yield Row(f"Simulate {work}", _against_baseline(rate, floor), "1 x", rate >= floor)
    one, two = (_rate("standard", USUAL, 2 * 10**9, {}, threads=count) for count in (1, 2))
    yield Row("Simulate Ante and Pair Plus on two threads", f"{two / one:.2f} x one thread")
    if platform.machine() == "x86_64":
        held = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""} | baseline.caches("avx2")
        rate = median(_rate("standard", USUAL, 10**9, held) for _ in range(3))
        measured = _against_baseline(rate, baseline.rounds_a_second("haswell"))
        yield Row("Simulate Ante and Pair Plus, held to AVX2", measured)
    work = f"with listening(first): tc.simulate(cents={USUAL}, rounds=10**9)"
    taken = in_new_process(_FIRST_RESULTS, work, 1, **baseline.caches("cold"))
    yield under("First results of a long run, empty caches", taken, 2)
