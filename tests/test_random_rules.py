"""Rule files made at random from the whole vocabulary, against a twin that shares no code with the engine."""

import csv
import json
import math
import random
from fractions import Fraction
from itertools import combinations

import pytest

import threecard as tc
from tests.oracle import poker, twin
from threecard.analysis.lab.experiment import Experiment
from threecard.sim.kernels.dealer import KernelDealer
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.writing import write_one_line, write_rules
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import OPTIMAL

NAMES = [
    "high card",
    "pair",
    "flush",
    "straight",
    "three of a kind",
    "straight flush",
    "mini royal",
    "pair of aces",
]
RANKED = ["Q-6-4", "A-A-A", "A-2-3", "3-3-3", "8-8-K"]
SIX_NAMES = [
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "royal flush",
]
COUNTED = ["7", "A", "K", "7h", "As", "hearts", "clubs", "red", "black"]
PAYS = ["1 to 1", "3 to 2", "19 to 20", "5 for 1", "40 to 1", "push", "lose", "25 credits"]
SIGNS = ["==", "!=", ">=", ">", "<=", "<"]
ACTIONS = ["fold", "play", "play-2x", "play-3x"]


def random_number(dice, hands):
    hand = dice.choice(hands)
    if dice.random() < 0.3 and hand != "up":
        return f"{hand}.total {dice.choice(['% 3', '% 2 + 1', '- 20'])}"
    return f"{hand}.count({', '.join(map(repr, dice.sample(COUNTED, dice.randint(1, 2))))}){dice.choice(['', ' * 2'])}"


def random_condition(dice, hands, flags, depth=2):
    if depth and dice.random() < 0.45:
        left, right = (random_condition(dice, hands, flags, depth - 1) for _ in range(2))
        return dice.choice([f"({left} and {right})", f"({left} or {right})", f"not ({left})"])
    kind, hand = dice.random(), dice.choice(hands)
    if flags and kind < 0.3:
        return dice.choice(flags)
    if kind < 0.75 and hand not in ("up", "board"):
        names = SIX_NAMES if hand in ("both", "with_board") else NAMES + RANKED
        return f"{hand} {dice.choice(SIGNS)} {dice.choice(names)!r}"
    return f"{random_number(dice, hands)} {dice.choice(SIGNS)} {dice.randint(0, 2)}"


def random_table(dice, twist=None):
    table = {
        "ranking": dice.choice(["poker", "teen-patti", "brag"]),
        "ties": dice.choice(["push", "player", "dealer"]),
        "qualifier": dice.choice(["none", "Q-3-2", "K-5-2"]),
        "exposed": dice.choice([0, 0, 1, 2]),
        "raises": dice.choice(["1", "1,2", "1,3"]),
        "fold-forfeits": dice.sample(["left", "right"], dice.randint(0, 1)),
    }
    optional = {
        "max-win": dice.choice([15, 60]),
        "fee": 1,
        "raise-more-when": random_condition(dice, ["player"], []),
    }
    table |= {key: value for key, value in optional.items() if dice.random() < 0.5}
    hands = ["player", "dealer", "both", *(["up"] if table["exposed"] else [])]
    if twist in ("order", "wild"):
        table["ranking"] = " > ".join(dice.sample(NAMES[1:6], 5))
    table |= {
        "low": {"wins": "low"},
        "wild": {"wild": dice.choice(["2", "A K 4 7", "Jh Js", "7h 3"])},
        "board": {"board": 2, "exposed": 0},
        "one card": {"board": 1, "exposed": min(table["exposed"], 1)},
    }.get(twist, {})
    if "board" in table:
        hands = ["player", "dealer", "board", *["with_board"] * 2 * (table["board"] == 2)]
    flags = ["won", "tied", "lost", "qualified"]

    def lines(*more_flags):
        conditions = (
            random_condition(dice, hands, [*flags, *more_flags], 1)
            for _ in range(dice.randint(1, 2))
        )
        return [{"when": when, "pays": dice.choice(PAYS)} for when in conditions]

    bets = {
        name: {"lines": [{"when": "won", "pays": "1 to 1"}, *lines()[:1]]}
        for name in ("ante", "play")
    }
    bets |= {name: {"lines": lines("folded")} for name in ("left", "right")}
    tied = dice.choice([("ante-bonus", {}), ("blind", {"stake": "ante"})])
    return table | {
        "bets": bets | {tied[0]: tied[1] | {"lines": [{**lines()[0], "pays": "3 to 2"}]}}
    }


def as_toml(table):
    def pairs(mapping, between):
        return between.join(
            f"{key} = {json.dumps(value)}" for key, value in mapping.items() if key != "lines"
        )

    text = 'format = 3\ngame = "three-card"\n' + pairs(
        {k: v for k, v in table.items() if k != "bets"}, "\n"
    )
    for name, bet in table["bets"].items():
        lines = ", ".join("{" + pairs(line, ", ") + "}" for line in bet["lines"])
        text += f"\n[bets.{name}]\n{pairs(bet, chr(10))}\nlines = [{lines}]"
    return text


TWISTS = [None, "low", "wild", "one card", "order", "board"]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))]
)
def test_the_engine_agrees_with_the_twin(seed, tmp_path, request):
    dice = random.Random(seed)
    table, cents = (
        random_table(dice, TWISTS[seed % len(TWISTS)]),
        {"ante": 1001, "left": 333, "right": 200},
    )
    rules, exposed = read_rules(as_toml(table)), table["exposed"]
    assert read_rules(write_rules(rules)) == rules == read_one_line(write_one_line(rules))

    # One spot, against every hand that the dealer can have.
    deck = dice.sample(poker.DECK, 52)
    hand, seen, rest = deck[:3], deck[3 : 3 + exposed], deck[3 + exposed :]
    looked_at = (
        [*seen, *rest[: 2 - exposed]] if rules.board else seen
    )  # or the deals would be too many to walk
    left = [card for card in rest if card not in looked_at]
    deals = [
        twin.words_of(table, hand, [*looked_at, *hidden], board)
        for hidden in combinations(left, 3 - len(looked_at))
        for board in combinations([card for card in left if card not in hidden], rules.board)
    ]
    means = {
        ACTIONS[antes]: Fraction(
            sum(twin.net(table, cents, antes, words) for words in deals), len(deals)
        )
        for antes in twin.raises_open(table, hand)
    }
    advice = tc.hand(rules, poker.text(hand), dealer=poker.text(looked_at), cents=cents)
    assert {action: value.mean_cents for action, value in advice.actions.items()} == means

    # The count of all deals: playing in that spot alone must move the whole round's mean by that spot's share.
    held, shown = (", ".join(map(repr, poker.text(cards).split())) for cards in (hand, seen))
    spot = f"player.count({held}) == 3" + (
        f" and up.count({shown}) == {exposed}" if exposed else ""
    )
    if exposed < 2:
        advice = tc.hand(rules, poker.text(hand), dealer=poker.text(seen), cents=cents)
        means = {action: value.mean_cents for action, value in advice.actions.items()}
        only, never = (
            tc.odds(rules, cents=cents, strategy=f"play if {when}").round.mean_cents
            for when in (spot, "player.total > 99")
        )
        assert (only - never) * 22_100 * 49**exposed == means["play"] - means["fold"]

    # The dealer's log, against `settle` and the twin; and its counts, against the exact distribution.
    tc.simulate(rules, cents=cents, rounds=1500, seed=seed, log=tmp_path / "log.csv")
    for row in csv.DictReader((tmp_path / "log.csv").read_text().splitlines()):
        words = twin.words_of(
            table,
            poker.cards(row["player"]),
            poker.cards(row["dealer"]),
            poker.cards(row.get("board", "")),
        )
        settled = tc.settle(
            rules,
            player=row["player"],
            dealer=row["dealer"],
            action=row["action"],
            cents=cents,
            board=row.get("board"),
        )
        assert Fraction(row["net"]) * 100 == settled.net_cents
        assert settled.net_cents == twin.net(table, cents, ACTIONS.index(row["action"]), words)
    audit = tc.audit("standard", tmp_path / "log.csv")
    assert (audit.rounds, audit.findings, audit.seats[0].mistakes) == (1500, (), 0)
    request.getfixturevalue(
        "kernel_only"
        if KernelDealer.for_order(
            *Experiment(rules, check_stakes(rules, cents), [OPTIMAL]).dealer.order
        )
        else "tmp_path"
    )
    assert tc.simulate(rules, cents=cents, rounds=3_000_000, seed=seed).fit_p_value > 1e-4


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20, 24))
def test_a_whole_table_dealt_agrees_with_the_count(seed):
    table, cents = (
        random_table(random.Random(seed), TWISTS[seed % 3]) | {"exposed": seed // 23},
        {"ante": 1001, "left": 333, "right": 200},
    )
    rules = read_rules(as_toml(table).replace("up.", "dealer."))
    house = tc.house(
        rules,
        seats=[cents, cents, {"ante": 700} if seed % 2 == 0 else cents],
        deals=400_000,
        seed=seed,
        rounds=1,
    )
    assert (
        abs(house.dealt.mean_cents - house.exact.mean_cents) < 4 * house.dealt.standard_error_cents
    )
    assert house.dealt.sd_cents == pytest.approx(math.sqrt(house.exact.variance), rel=0.01)
