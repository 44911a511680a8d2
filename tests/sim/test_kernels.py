"""The kernels' passes, each against every input that it can get, or against plain Python."""

import json
import os
import platform
import subprocess
from collections import Counter

import numpy as np
import pytest

import threecard as tc
from tests.helpers import COMMAND, EVERY_BET, cli_json
from threecard.analysis.rig import Rig
from threecard.core.ranking import FOUR_CARD, THREE_CARD, Ranking
from threecard.lookup.hands import all_hands
from threecard.lookup.levels import scores
from threecard.rules.grades import SIX_CARD_GRADES, grade_six_card
from threecard.rules.stakes import Stakes
from threecard.rules.strategy import OPTIMAL
from threecard.sim import kernels
from threecard.sim.dealer import Dealer
from threecard.sim.scratch import new_block
from threecard.sim.streams import Batch

POKER_ORDER = ("high-card", "pair", "three-of-a-kind", "straight", "flush", "straight-flush")


def as_dealt(cards):
    return (cards % 13 * 4 + cards // 13).astype(np.uint8)


def test_the_generator_is_xoshiro256_plus_plus():
    state, words = np.repeat(np.array([1, 2, 3, 4], np.uint64), kernels.LANES), np.empty(2 * kernels.LANES, np.uint64)
    drawn = []
    for _ in range(2):
        kernels.generate(state, words)
        drawn += words[:: kernels.LANES].tolist()
    assert drawn == [41943041, 58720359, 3588806011781223, 3591011842654386]


@pytest.mark.parametrize("pair", range(6))
def test_the_draw_has_no_bias(pair):
    """Over all 2**16 draws, every two cards that the earlier ones left come up exactly as often as any other."""
    block, seen, left = new_block(12), Counter(), 52 - 2 * pair
    block.draws[:] = np.array([40_001, 7_001, 65_535, 23_457, 1, 50_000])[:, None]
    for draws in np.arange(2**16).reshape(-1, kernels.BLOCK):
        block.draws[pair] = draws
        kernels.draw_cards(block.draws, block.places, block.cards, block.fair)
        assert (np.diff(np.sort(block.cards, axis=0), axis=0) > 0).all()
        assert block.cards.max() < 52
        seen.update(map(tuple, block.cards[: 2 * pair + 2, block.fair == 1].T.tolist()))
    assert len(seen) == left * (left - 1)
    assert set(seen.values()) == {2**16 // len(seen)}


@pytest.mark.parametrize("ranking", [THREE_CARD, Ranking(3, POKER_ORDER)])
def test_every_hand_is_scored_as_the_ranking_scores_it(ranking):
    random = np.random.default_rng(1)
    ours = random.permuted(np.resize(all_hands(3), (6 * 22_144, 3)), axis=1)
    theirs = random.permutation(ours)
    categories = np.array([ranking.categories.index(name) for name in THREE_CARD.categories], np.uint8)
    qualifying, codes = ranking.score_ranks((10, 1, 0)), np.empty(len(ours), np.uint32)
    cards = np.ascontiguousarray(as_dealt(np.hstack([ours, theirs])).T)
    kernels.judge_three(cards, np.ones(len(ours), np.uint8), categories, qualifying, codes)
    a, b = (np.array([ranking.score(hand) for hand in hands.tolist()]) for hands in (ours, theirs))
    suit = ours[:, 0] // 13 * (a >> 12 == ranking.categories.index("straight-flush"))
    assert np.array_equal(codes >> 2, a + suit)
    assert np.array_equal(codes & 3, np.select([b < qualifying, a > b, a == b], [0, 1, 2], 3))


@pytest.mark.parametrize("name", ["standard", "four-card"])
def test_six_cards_rich_in_one_suit_are_graded_right(name):
    """A simulation of any quick length deals no royal flush, so these come from stripped decks."""
    cents = EVERY_BET if name == "standard" else {"ante": 100}
    tables = Rig(tc.Rules.load(name), Stakes(cents), [OPTIMAL]).dealer._tables.six
    block, random, grades = new_block(6), np.random.default_rng(1), set()
    for suit in range(4):
        deck = [suit * 13 + rank for rank in range(6, 13)] + [
            (suit + 1 + k % 3) % 4 * 13 + 12 - k // 3 for k in range(4)
        ]
        hands = random.permuted(np.tile(deck, (kernels.BLOCK, 1)), axis=1)[:, :6]
        block.cards[:] = as_dealt(hands).T
        for hand, found in zip(hands.tolist(), kernels._best_of_six(tables, block, 0), strict=True):
            if name == "standard":
                assert SIX_CARD_GRADES[found] == grade_six_card(hand[:3], hand[3:])
                grades.add(SIX_CARD_GRADES[found])
            else:
                assert scores(FOUR_CARD)[found] == FOUR_CARD.score(hand)
    assert name != "standard" or grades == set(SIX_CARD_GRADES)


def test_a_strategy_that_tells_suits_apart_is_followed():
    order = Rig(tc.Rules.load(), Stakes({"ante": 100}), [OPTIMAL]).order
    classes = order.playbook.classes
    rainbow = [len(set(hand)) == 3 for hand in (all_hands(3)[classes.example] // 13).tolist()]
    dealer = Dealer(order._replace(playbook=order.playbook._replace(choices=np.array(rainbow, np.uint8)[:, None])))
    batch = Batch(1, 50_000, range(90))
    counts, rounds = dealer.record(batch)
    suits = sum((rounds[:, 0] >> 13 * suit & 8191) > 0 for suit in range(4))
    assert np.array_equal(np.unravel_index(rounds[:, 3], dealer.shape)[0], suits == 3)
    assert np.array_equal(counts, dealer.count(batch))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 processor")
def test_a_processor_without_wide_vectors_deals_the_same(tmp_path):
    words = [
        "simulate",
        "--rounds=300k",
        "--seed=1",
        *(f"--bet={bet}={cents // 100}" for bet, cents in EVERY_BET.items()),
    ]
    plain = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    theirs = json.loads(subprocess.check_output([*COMMAND, *words, "--json"], env=os.environ | plain))
    assert theirs["distribution"] == cli_json(" ".join(words))["distribution"]
