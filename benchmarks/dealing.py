"""The simulator: on this processor, and held to AVX2."""

import platform
from collections.abc import Iterator
from statistics import median

from benchmarks.measure import (
    EVERY_BET,
    LAST_RELEASE,
    OWN_BETS,
    USUAL,
    Baseline,
    Environment,
    Row,
    in_new_process,
    printed_by,
    seconds,
    under,
)
from threecard.sim.kernels.dealer import aligned, new_block
from threecard.sim.kernels.drawing import draw_cards, generate_blocks
from threecard.sim.streams import Batch

_PAIRS = 5  # of runs back to back, so that a busy moment touches both
_ANTE = {"ante": 1000}
# The work, its rules, stakes and rounds, and its target with AVX2. The first three are also set against the last
# release.
_CASES = (
    ("Ante and Pair Plus", "standard", USUAL, 10**9, 13),
    ("All six bets", "standard", EVERY_BET, 3 * 10**8, 6),
    ("Four Card Poker", "four-card", _ANTE, 10**8, 2),
    ("Crazy 4", "crazy-4", _ANTE, 10**8, 1.5),
    ("`ultimate`", "ultimate", _ANTE, 2 * 10**8, 3),
    (
        "The Ante and two written bets",
        OWN_BETS,
        _ANTE | {"bad-beat": 100, "lucky-21": 100},
        3 * 10**8,
        3,
    ),
    ("`teen-patti`", "teen-patti", {"my-hand": 1000, "pair-plus": 500}, 3 * 10**8, 2),
    ("`millionaire`", "millionaire", _ANTE | {"millionaire": 500}, 2 * 10**8, 2),
    ("Wild twos", "standard | wild=2", USUAL, 3 * 10**8, 2),
)


def _rate(
    rules: str, cents: dict[str, int], rounds: int, environment: Environment, threads: int = 1
) -> float:
    """After a short run, which waits for any compiling to end."""
    run = f"tc.simulate({rules!r}, cents={cents}, seed=1, threads={threads}, rounds="
    wait = (
        "import threading; [one.join() for one in threading.enumerate() if one.name == 'compiler']"
    )
    return printed_by(
        f"{run}3_000_000); {wait}; run = {run}{rounds}); print(run.rounds / run.seconds)",
        **environment,
    )


def _generator_rate() -> float:
    """The Three Card rounds a second that the generator could feed, allowing for the attempts thrown away."""
    block, state, blocks = new_block(6), aligned(Batch(1, 1, range(1)).states())[0], 1_000_000
    fair = 0
    for _ in range(100):
        generate_blocks(state, block.words, 1)
        draw_cards(block)
        fair += int(block.fair.sum())
    return (
        blocks
        * fair
        / 100
        / median(seconds(lambda: generate_blocks(state, block.words, blocks)) for _ in range(5))
    )


def dealing(baseline: Baseline) -> Iterator[Row]:
    yield Row(
        "baseline.c, simulate",
        f"{median(baseline.rounds_a_second() for _ in range(3)) / 1e6:.0f} M rounds/s",
    )
    for work, rules, cents, rounds, _ in _CASES[:3]:
        runs = [
            (
                _rate(rules, cents, rounds, {}),
                baseline.rounds_a_second(),
                _rate(rules, cents, rounds, baseline.last_release),
            )
            for _ in range(3)
        ]
        rate, times = (
            median(run[0] for run in runs),
            [median(run[0] / run[at] for run in runs) for at in (1, 2)],
        )
        measured = f"{times[0]:.3g} x baseline ({rate / 1e6:.0f} M rounds/s), {times[1]:.2f} x {LAST_RELEASE}"
        yield Row(
            f"Simulate {work}, one thread",
            measured,
            "no slower, within 15% for noise",
            times[1] > 0.85,
        )
    rates = (
        [_rate("standard", USUAL, 2 * 10**9, {}, threads) for threads in (2, 1)] for _ in range(3)
    )
    scaling = median(two / one for two, one in rates)
    yield Row(
        "Simulate Ante and Pair Plus, two threads",
        f"{scaling:.2f} x one thread",
        "1.8 x",
        scaling >= 1.8,
    )
    yield Row("The generator alone", f"{_generator_rate() / 1e6:,.0f} M rounds/s")
    setup = "import os\nfrom threecard.core.progress import listening\ndef first(task, share):\n"
    setup += "    if task == 'Dealing': print(time.perf_counter() - start, flush=True); os._exit(0)"
    work = f"with listening(first): tc.simulate(cents={USUAL}, rounds=10**9)"
    yield under(
        "First results of a long run, empty caches",
        in_new_process(setup, work, 1, **baseline.caches("cold")),
        2,
    )


def avx2(baseline: Baseline) -> Iterator[Row]:
    if platform.machine() != "x86_64":
        return
    held = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""} | baseline.caches("avx2")
    for work, rules, cents, rounds, target in _CASES:
        pairs = [
            (_rate(rules, cents, rounds, held), baseline.rounds_a_second("haswell"))
            for _ in range(_PAIRS)
        ]
        ratio, rate = (
            median(ours / theirs for ours, theirs in pairs),
            median(ours for ours, _ in pairs),
        )
        measured = f"{ratio:.3g} x baseline ({rate / 1e6:.0f} M rounds/s)"
        yield Row(f"With AVX2: {work}, one thread", measured, f"{target} x", ratio >= target)
