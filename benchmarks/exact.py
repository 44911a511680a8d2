"""The exact engine, and the library."""

from collections.abc import Iterator
from statistics import median

from benchmarks.measure import (
    EVERY_BET,
    LAST_RELEASE,
    OWN_BETS,
    Baseline,
    Row,
    duration,
    faster,
    in_new_process,
    under,
    whole_process,
    within,
)

_ANTE = "tc.odds(cents={'ante': 100})"
_WIN_PAYS_LESS = [
    {"when": "won", "pays": "19 to 20"},
    {"when": "tied or not qualified", "pays": "push"},
]
_NOISE = 1.15
_EVERY_SUIT = (
    "bets.suits={lines = ["
    + ", ".join(
        f"{{when = \"player.count('{suit}') > dealer.count('{suit}') and both >= 'pair' and won\", pays = {pay}}}"
        for pay, suit in enumerate(("clubs", "diamonds", "hearts", "spades"), 1)
    )
    + "]}"
)


def _released(baseline: Baseline) -> Iterator[Row]:
    unit = baseline.enumerate_seconds()
    yield Row("baseline.c, enumerate", duration(unit))
    edit = "tc.odds(tc.Rules.load(pays={'ante-bonus': '1-3-4'}), cents={'ante': 100})"
    for work, setup, timed in (
        ("First Ante/Play answer", "", _ANTE),
        ("Re-price after an edit, strategy included", _ANTE, edit),
        ("Joint distribution of all six bets", "", f"tc.odds(cents={EVERY_BET})"),
        ("First `card-up` answer", "", "tc.odds('card-up', cents={'ante': 100})"),
    ):
        pairs = [
            [in_new_process(setup, timed, 1, **own) for own in ({}, baseline.last_release)]
            for _ in range(11)
        ]
        taken, ratio = median(now for now, _ in pairs), median(now / then for now, then in pairs)
        measured = f"{duration(taken)}: {taken / unit:.2g} x enumerate, {ratio:.2f} x the time of {LAST_RELEASE}"
        yield Row(
            f"{work}, after imports", measured, "no slower, within 15% for noise", ratio < _NOISE
        )
    yield within("`threecard odds`, whole process", whole_process("odds", repeats=5), 0.5, 150)
    solve = ("odds", "--rules", "four-card")
    now, then = (
        whole_process(*solve, environment=own)
        for own in (baseline.caches("four"), baseline.last_release | baseline.caches("old four"))
    )
    yield faster("First Four Card answer, empty caches", now, then, 1 / _NOISE)
    later = whole_process(
        *solve, "--pays", "ante-bonus=3-20-25", repeats=5, environment=baseline.caches("four")
    )
    yield under("Later Four Card answer, whole process", later[0], 0.8)


def _written() -> Iterator[Row]:
    for name, rules, bet, change in (
        ("`face-up`", "face-up", "ante", {"set": {"bets.ante": {"lines": _WIN_PAYS_LESS}}}),
        ("`ultimate`", "ultimate", "ante", {"pays": {"blind": "1-2-6-8-100"}}),
        ("Bad Beat", OWN_BETS, "bad-beat", {"pays": {"bad-beat": "8-30-100"}}),
        ("Lucky 21", OWN_BETS, "lucky-21", {"pays": {"lucky-21": "11-50"}}),
        ("`teen-patti`", "teen-patti", "my-hand", {"pays": {"my-hand": "0.9"}}),
        (
            "`millionaire`",
            "millionaire",
            "millionaire",
            {"pays": {"millionaire": "straight 100 credits"}},
        ),
        ("wild cards", "standard | wild=A K 4 7", "ante", {"pays": {"ante-bonus": "1-3-4"}}),
    ):
        yield under(
            f"First answer for {name}, whole process",
            whole_process("odds", "--rules", rules, "--bet", f"{bet}=5", repeats=3)[0],
            2,
        )
        first = f"tc.odds({rules!r}, cents={{{bet!r}: 500}})"
        edit = f"tc.odds(tc.Rules.load({rules!r}, **{change}), cents={{{bet!r}: 500}})"
        yield under(f"A change of pay in {name}", in_new_process(first, edit, 3), 0.05)


def exact(baseline: Baseline) -> Iterator[Row]:
    yield from _released(baseline)
    yield from _written()
    solved = whole_process("odds", "--rules", "crazy-4", environment=baseline.caches("crazy"))
    yield under("`crazy-4` solved, empty caches", solved[0], 5)
    suits = whole_process("odds", "--set", _EVERY_SUIT, "--bet", "ante=1", "--bet", "suits=1")
    yield within("A bet on both hands that tells every suit apart", suits, 3, 1000)
    rounds = 20_000
    play = f"for n in range({rounds}): tc.deal(cents={{'ante': 1000}}, seed=1, number=n + 1).act('play').net_cents"
    rate = rounds / in_new_process("", play, 3)
    yield Row("`tc.deal`, `act` and the net", f"{rate:,.0f} rounds/s", "20,000", rate >= 20_000)
    function = "tc.odds('card-up', cents={'ante': 100}, strategy=lambda hand, up: 'play' if hand >= weakest else 'fold')"
    yield under(
        "A function priced for `card-up`",
        in_new_process("weakest = tc.evaluate('Ks 3h 2d')", function, 1),
        10,
    )
