"""The quick counts, each against a plain walk."""

import doctest
from importlib import import_module

import numpy as np
import pytest

import threecard as tc
from tests.helpers import DATA, EVERY_BET, ROOT
from threecard.exact.counting import count_deals, count_outcomes, spots_for
from threecard.exact.covariance import _over_disjoint_hands
from threecard.exact.fast.facing import Facing
from threecard.game.outcome import spec_for
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import hand_tables, masks_of
from threecard.lookup.policy import Policy
from threecard.text.notation.cards import read_cards

CASES = [
    ("standard", EVERY_BET),
    ("standard | exposed=1 | read=red", {"ante": 100, "prime": 100}),
    (DATA / "tables" / "own-bets.toml", {"ante": 100, "bad-beat": 100, "lucky-21": 100}),
]


@pytest.mark.parametrize(("rules", "cents"), CASES)
@pytest.mark.parametrize("hand", ["As Ks Qs", "7h 7d 2h", "Qc 6d 4h"])
def test_a_hands_counts_are_those_of_grading_every_dealers_hand(rules, cents, hand):
    grading, cards = (
        grading_for(spec_for(tc.Rules.load(rules), cents)),
        np.array(read_cards(hand), np.uint8),
    )
    dealers = hand_tables(3).cards[hand_tables(3).masks & masks_of(cards) == 0]
    orders = [np.roll(dealers, turn, axis=1) for turn in range(3 if grading.spec.exposed else 1)]
    plain = sum(
        np.bincount(
            grading.classify(np.tile(cards, (len(dealers), 1)), order),
            minlength=len(grading.outcomes),
        )
        for order in orders
    )
    grade, quick = grading.seat.of(cards[None]), np.zeros(len(grading.outcomes), int)
    np.add.at(
        quick,
        grading.outcome_at[grade[0]],
        Facing(grading, cards[None], grade).counts()[0].sum(axis=0),
    )
    assert quick.tolist() == plain.tolist()


@pytest.mark.parametrize("most", [5, 10**13])
def test_the_sum_over_disjoint_hands_against_every_pair(most):
    dice, masks = np.random.default_rng(1), hand_tables(3).masks
    some, nets = dice.choice(len(masks), 300, replace=False), np.zeros((len(masks), 1), np.int64)
    nets[some, 0] = dice.integers(-most, most, 300)
    plain = sum(
        int(nets[h, 0]) * int(nets[k, 0]) for h in some for k in some if not masks[h] & masks[k]
    )
    assert _over_disjoint_hands(nets, most).tolist() == [plain]


def test_the_examples_in_the_docstrings():
    files = [
        file for file in (ROOT / "src").rglob("*.py") if ">>> " in file.read_text(encoding="utf-8")
    ]
    modules = (
        import_module(".".join(file.relative_to(ROOT / "src").with_suffix("").parts))
        for file in files
    )
    results = [doctest.testmod(module) for module in modules]
    assert len(results) >= 4
    assert all(attempted and not failed for failed, attempted in results)


def test_a_bet_alone_is_the_same_when_read_off_a_finer_count():
    rules = tc.Rules.load(DATA / "tables" / "own-bets.toml", set={"qualifier": "K-7-2"})
    alone, both = (
        spec_for(rules, bets) for bets in (["bad-beat"], ["ante", "bad-beat", "lucky-21"])
    )
    assert both.covers(alone)
    assert not alone.covers(both)
    assert not both.covers(spec_for(rules.change(set={"ties": "player"}), ["bad-beat"]))
    spots_for(both)
    derived = [count_outcomes(alone).get(outcome, 0) for outcome in grading_for(alone).outcomes]
    assert derived == count_deals(spots_for(alone), Policy.no_decision(3))[0].tolist()
