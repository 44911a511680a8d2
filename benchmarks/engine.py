"""The simulator and the exact engine."""

from collections.abc import Iterator
from statistics import median

import threecard as tc
from benchmarks.measure import (
    EVERY_BET,
    USUAL,
    Baseline,
    Row,
    duration,
    in_new_process,
    seconds,
    under,
    whole_process,
    within,
)
from threecard.sim.kernel_dealer import aligned, new_block
from threecard.sim.kernels import draw_cards, generate_blocks
from threecard.sim.streams import LANES, Batch

_PAIRS = 5  # of our run and the baseline's, back to back, so that a busy moment touches both


def _rate(rules: str, cents: dict[str, int], rounds: int, threads: int = 1) -> float:
    run = tc.simulate(rules, cents=cents, rounds=rounds, seed=1, threads=threads)
    return run.rounds / run.seconds


def _generator_rate() -> float:
    """The Three Card rounds a second that the generator could feed, allowing for the attempts thrown away."""
    block, state, blocks = new_block(6), aligned(Batch(1, 1, range(1)).states(4 * LANES))[0], 1_000_000
    fair = 0
    for _ in range(100):
        generate_blocks(state, block.words, 1)
        draw_cards(block.draws, block.places, block.cards, block.fair)
        fair += int(block.fair.sum())
    return blocks * fair / 100 / median(seconds(lambda: generate_blocks(state, block.words, blocks)) for _ in range(5))


def dealing(baseline: Baseline) -> Iterator[Row]:
    yield Row("baseline.c, simulate", f"{median(baseline.rounds_a_second() for _ in range(3)) / 1e6:.0f} M rounds/s")
    cases = (
        ("Ante and Pair Plus", "standard", USUAL, 1_000_000_000, 8),
        ("All six bets", "standard", EVERY_BET, 300_000_000, 2),
        ("Four Card, best play", "four-card", {"ante": 1000}, 40_000_000, 0.5),
    )
    rates = []
    for work, rules, cents, rounds, target in cases:
        pairs = [(_rate(rules, cents, rounds), baseline.rounds_a_second()) for _ in range(_PAIRS)]
        ratio = median(ours / theirs for ours, theirs in pairs)
        rates.append(median(ours for ours, _ in pairs))
        measured = f"{ratio:.3g} x baseline ({rates[-1] / 1e6:.0f} M rounds/s)"
        yield Row(f"Simulate {work}, one thread", measured, f"{target} x", ratio >= target)
    scaling = median(
        _rate("standard", USUAL, 4 * 10**9, 2) / _rate("standard", USUAL, 4 * 10**9) for _ in range(_PAIRS)
    )
    yield Row("Simulate Ante and Pair Plus, two threads", f"{scaling:.2f} x one thread", "1.8 x", scaling >= 1.8)
    floor = _generator_rate()
    yield Row(
        "The generator alone", f"{floor / 1e6:,.0f} M rounds/s, {floor / rates[0]:.1f} x the Ante and Pair Plus kernel"
    )


def exact(baseline: Baseline) -> Iterator[Row]:
    unit = baseline.enumerate_seconds()
    yield Row("baseline.c, enumerate", duration(unit))
    ante = "tc.odds(cents={'ante': 100})"
    edit = "tc.odds(tc.Rules.load(pays={'ante-bonus': '1-3-4'}), cents={'ante': 100})"
    cases = (
        ("First Ante/Play answer, after imports", "", ante, 0.5),
        ("Re-price after an edit, strategy included", ante, edit, 0.1),
        ("Joint distribution of all six bets, after imports", "", f"tc.odds(cents={EVERY_BET})", 10),
    )
    for work, setup, timed, target in cases:
        taken = in_new_process(setup, timed, repeats=7)
        yield Row(work, f"{taken / unit:.2g} x enumerate ({duration(taken)})", f"{target} x", taken / unit <= target)
    yield within("`threecard odds`, whole process", whole_process("odds", repeats=5), 1, 150)
    empty = {name: str(baseline.folder / "empty" / name) for name in ("THREECARD_CACHE", "NUMBA_CACHE_DIR")}
    solve = whole_process("odds", "--rules", "four-card", repeats=1, **empty)
    yield within("First Four Card solve, compilation included", solve, 20, 1000)
    later = whole_process("odds", "--rules", "four-card", "--pays", "ante-bonus=3-20-25", repeats=5, **empty)
    yield under("Later Four Card answer, whole process", later[0], 1.5)
