"""The planner and the analyst's tools."""

from collections.abc import Iterator

import threecard as tc
from benchmarks.measure import (
    EVERY_BET,
    ROOT,
    USUAL,
    Baseline,
    Row,
    faster,
    in_new_process,
    under,
    whole_process,
    within,
)

_CASES = ROOT / "tests" / "data" / "cases"


def tools(baseline: Baseline) -> Iterator[Row]:
    for credits, rounds, limit in ((300, 180, 0.1), (5000, 10_000, 3)):
        taken = in_new_process(
            "", f"tc.risk(cents={USUAL}, bankroll_cents={credits * 100}, rounds={rounds})", 3
        )
        yield under(
            f"`risk`, {credits:,} credits over {rounds:,} rounds, after imports", taken, limit
        )
    bets = [f"--bet={bet}={cents // 100}" for bet, cents in EVERY_BET.items()]
    yield within(
        "`risk`, six bets, 1,000 over 500, whole process",
        whole_process("risk", "--bankroll", 1000, "--rounds", 500, *bets),
        10,
        1000,
    )
    for work, words in (
        (
            "`risk` with an odd stake, for 20 hours",
            "risk --bet ante=10 --bet pair-plus=2.51 --bankroll 1000 --hours 20",
        ),
        (
            "`risk` over a lifetime of 2,000 hours",
            "risk --bet ante=10 --bet pair-plus=5 --bankroll 50000 --hours 2000",
        ),
        (
            "`risk` over that, with the Six Card Bonus",
            "risk --bet ante=10 --bet six-card=5 --bankroll 50000 --hours 2000",
        ),
        (
            "`odds` for slow-count.toml",
            f"odds --rules {_CASES}/slow-count.toml --bet ante=5 --bet side=1 --bet pot=1.5",
        ),
        ("`audit` of many-rules.csv", f"audit {_CASES}/many-rules.csv"),
    ):
        yield within(f"{work}, whole process", whole_process(*words.split()), 3, 1000)
    edges = ("2..4", "8..9", "5..5.001", "20..21", "1.23456..1.23456")
    slowest = max(whole_process("design", "six-card", "--edge", edge)[0] for edge in edges)
    yield under("`design six-card`, slowest of five ranges, whole process", slowest, 2)
    log, used = baseline.folder / "log.csv", []
    for rounds in (250_000, 1_000_000):
        tc.simulate(cents=EVERY_BET, rounds=rounds, seed=1, log=log)
        used.append(whole_process("audit", log))
    then = whole_process("audit", log, environment=baseline.last_release)
    yield faster("`audit`, a million rows with six bets", used[1], then, 0.85)
    growth = used[1][0] / used[0][0]
    yield Row(
        "`audit`, four times the rows",
        f"{growth:.1f} x the time",
        "at most about 4 x",
        growth < 4.5,
    )
