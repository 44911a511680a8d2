"""The bank's side."""

from collections.abc import Iterator
from statistics import median

from benchmarks.measure import (
    USUAL,
    Baseline,
    Row,
    in_new_process,
    printed_by,
    under,
    whole_process,
    within,
)

_TABLE = f"""
from threecard.analysis.bank.dealt_tables import TableDealer
from threecard.exact.bank import count_bank_round
from threecard.game.settle import Stakes
from threecard.text.seat.strategy import OPTIMAL
table = tc.Rules.load(), [Stakes({USUAL})] * 7, OPTIMAL
"""
_DEALING = """
dealer = TableDealer(*table)
dealer.prepare(10**9, wait=True)
start = time.perf_counter()
dealer.sample(20_000_000, 1, 1)
print(7 * 20_000_000 / (time.perf_counter() - start))
"""


def house(baseline: Baseline) -> Iterator[Row]:
    yield under(
        "A table's exact variance, after imports",
        in_new_process(_TABLE, "count_bank_round(*table)", 3),
        1,
    )
    month = whole_process(
        "house", "--seats=7", "--bet=ante=10", "--bet=pair-plus=5", "--hours=160", repeats=3
    )
    yield within("`house`, seven seats for 160 hours, whole process", month, 3, 400)
    pairs = [(printed_by(_TABLE + _DEALING), baseline.rounds_a_second()) for _ in range(3)]
    ratio, rate = median(ours / theirs for ours, theirs in pairs), median(ours for ours, _ in pairs)
    yield Row(
        "Whole tables, one thread",
        f"{ratio:.2g} x baseline ({rate / 1e6:.0f} M seats/s)",
        "2 x",
        ratio >= 2,
    )
