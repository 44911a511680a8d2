"""The planner, the bank and the analyst's tools, each as a whole process."""

from collections.abc import Iterator

import threecard as tc
from benchmarks.measure import (
    CASES,
    EVERY_BET,
    LAST_RELEASE,
    ORDINARY_SECONDS,
    Baseline,
    Row,
    duration,
    under,
    whole_process,
    within,
)

_USUAL = "--bet ante=10 --bet pair-plus=5"
_SIX_BETS = " ".join(f"--bet {bet}={cents // 100}" for bet, cents in EVERY_BET.items())
_LIFETIME = "--bankroll 50000 --hours 2000"
_QUESTIONS = {
    "`risk`, 300 credits over 180 rounds": f"risk {_USUAL} --bankroll 300 --rounds 180",
    "`risk`, six bets, 1,000 over 500 rounds": f"risk {_SIX_BETS} --bankroll 1000 --rounds 500",
    "`risk`, stakes of 10 and 2.51 for 20 hours": (
        "risk --bet ante=10 --bet pair-plus=2.51 --bankroll 1000 --hours 20"
    ),
    "`risk`, Ante and Pair Plus for 2,000 hours": f"risk {_USUAL} {_LIFETIME}",
    "`risk`, with Six Card Bonus for 2,000 hours": (
        f"risk --bet ante=10 --bet six-card=5 {_LIFETIME}"
    ),
    "`house`, seven seats for 160 hours": f"house --seats 7 {_USUAL} --hours 160",
    "`audit` of many-rules.csv": f"audit {CASES}/many-rules.csv",
}
_TABLES_DEALT = 20_000_000


def tools(baseline: Baseline) -> Iterator[Row]:
    for work, line in _QUESTIONS.items():
        yield within(work, whole_process(*line.split()), ORDINARY_SECONDS, 1000)
    house = f"house --seats 7 {_USUAL} --rounds 1 --threads 1 --deals {_TABLES_DEALT}".split()
    # The first run of each may have to compile its kernel.
    now, then = (
        min(whole_process(*house, environment=own)[0] for _ in range(3))
        for own in ({}, baseline.last_release)
    )
    measured = f"{duration(now)} ({duration(then)} at {LAST_RELEASE})"
    yield Row(f"`house`, {_TABLES_DEALT:,} tables of seven, one thread", measured)
    edges = ("2..4", "8..9", "5..5.001", "20..21", "1.23456..1.23456")
    slowest = max(whole_process("design", "six-card", "--edge", edge)[0] for edge in edges)
    yield under("`design six-card`, slowest of five ranges", slowest, ORDINARY_SECONDS)
    log = baseline.folder / "log.csv"
    tc.simulate(cents=EVERY_BET, rounds=1_000_000, seed=1, log=log)
    yield within("`audit`, a million rows with six bets", whole_process("audit", log), 12, 1000)
