"""The exact engine, and the library."""

from collections.abc import Iterator
from statistics import median

from benchmarks.measure import (
    CASES,
    EVERY_BET,
    LAST_RELEASE,
    NOISE,
    ORDINARY_SECONDS,
    OWN_BETS,
    Baseline,
    Row,
    duration,
    in_new_process,
    under,
    whole_process,
    within,
)

# The rules, the bet to price, and a change of one paytable.
_TABLES = (
    ("standard | decks=8", "ante", {"ante-bonus": "1-3-4"}),
    ("21-plus-3", "21-plus-3", {"21-plus-3": "9-9-9-9-9"}),
    ("rummy", "ante", {"play": "1-2-5"}),
    ("three-card-blackjack", "ante", {"pair-plus": "1-4-6-30-40"}),
    ("three-card-baccarat", "my-hand", {"my-hand": "0.9"}),
    ("ultimate", "ante", {"blind": "1-2-6-8-100"}),
    ("millionaire", "millionaire", {"millionaire": "straight 100 credits"}),
    ("standard | wild=A K 4 7", "ante", {"ante-bonus": "1-3-4"}),
    (OWN_BETS, "bad-beat", {"bad-beat": "8-30-100"}),
)
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_EVERY_SUIT = [
    f"player.count('{suit}') > dealer.count('{suit}') and both >= 'pair' and won" for suit in _SUITS
]
_UP_AND_DEALER = [f"up.count('{suit}') > 0 and dealer.total % 7 == 1 and won" for suit in _SUITS]
_FUNCTION = "lambda hand, up: 'play' if hand >= weakest else 'fold'"
_ROUNDS_PLAYED = 20_000


def _written_bet(conditions: list[str]) -> list[str]:
    """Return the options that stake the Ante, and a bet with these conditions."""
    lines = [f'{{when = "{when}", pays = {pay}}}' for pay, when in enumerate(conditions, 1)]
    return ["--set", f"bets.own={{lines = [{', '.join(lines)}]}}", "--bet=ante=1", "--bet=own=1"]


def _against_the_last_release(baseline: Baseline) -> Iterator[Row]:
    for work, call in (
        ("First Ante/Play answer", "tc.odds(cents={'ante': 100})"),
        ("Joint distribution of all six bets", f"tc.odds(cents={EVERY_BET})"),
        ("First `card-up` answer", "tc.odds('card-up', cents={'ante': 100})"),
    ):
        now, then = (in_new_process("", call, 3, **own) for own in ({}, baseline.last_release))
        yield Row(f"{work}, after imports", f"{duration(now)} ({duration(then)} at {LAST_RELEASE})")
    pairs = [
        [whole_process("odds", environment=own)[0] for own in ({}, baseline.last_release)]
        for _ in range(9)
    ]
    ratio = median(now / then for now, then in pairs)
    taken = duration(median(now for now, _ in pairs))
    measured = f"{taken}, {ratio:.2f} x the time of {LAST_RELEASE}"
    yield Row("`threecard odds`, whole process", measured, "no slower", ratio < NOISE)


def exact(baseline: Baseline) -> Iterator[Row]:
    yield from _against_the_last_release(baseline)
    for rules, bet, pays in _TABLES:
        name = "a written bet" if rules == OWN_BETS else f"`{rules.replace(' |', ',')}`"
        used = whole_process("odds", "--rules", rules, "--bet", f"{bet}=5", repeats=3)
        yield within(f"First answer for {name}, whole process", used, 2, 300)
        first = f"tc.odds({rules!r}, cents={{{bet!r}: 500}})"
        edit = f"tc.odds(tc.Rules.load({rules!r}, pays={pays}), cents={{{bet!r}: 500}})"
        yield under(f"A change of pay in {name}", in_new_process(first, edit, 3), 0.05)
    for work, rules in (
        ("Four Card Poker, empty caches", "four-card"),
        ("Four Card Poker, later", "four-card"),
        ("Crazy 4, empty caches", "crazy-4"),
    ):
        used = whole_process("odds", "--rules", rules, environment=baseline.caches(rules))
        yield within(f"{work}, whole process", used, ORDINARY_SECONDS, 1000)
    read = ["--set=exposed=1", "--set=read=7h; spades"]
    slow_count = ["--rules", f"{CASES}/slow-count.toml", "--bet=ante=5", "--bet=side=1"]
    for work, options, limit in (
        ("A bet on both hands that tells every suit apart", _written_bet(_EVERY_SUIT), 3),
        ("`odds` for slow-count.toml", [*slow_count, "--bet=pot=1.5"], 3),
        ("A `read` with lines on `up` and `dealer`", read + _written_bet(_UP_AND_DEALER), 6),
    ):
        yield within(f"{work}, whole process", whole_process("odds", *options), limit, 1000)
    yield under("A coupon, whole process", whole_process("coupon", "match-play=10")[0], 2)
    play = "tc.deal(cents={'ante': 1000}, seed=1, number=n + 1).act('play').net_cents"
    taken = in_new_process("", f"for n in range({_ROUNDS_PLAYED}): {play}", 3)
    yield Row("`tc.deal`, `act` and the net", f"{_ROUNDS_PLAYED / taken:,.0f} rounds/s")
    priced = f"tc.odds('card-up', cents={{'ante': 100}}, strategy={_FUNCTION})"
    taken = in_new_process("weakest = tc.evaluate('Ks 3h 2d')", priced, 1)
    yield under("A function priced for `card-up`", taken, ORDINARY_SECONDS)
