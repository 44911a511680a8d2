"""The kernels' passes, each against every input that it can get, or against plain Python."""

import json
import os
import platform
import subprocess
from collections import Counter

import numpy as np
import pytest

import threecard as tc
from tests.helpers import COMMAND, DATA, EVERY_BET, cli_json
from threecard.analysis.lab.experiment import Experiment
from threecard.cards.deck import STANDARD_DECK, Deck
from threecard.cards.ranking import FIVE_CARD, FOUR_CARD
from threecard.game.settle import Stakes
from threecard.lookup.levels import levels_of
from threecard.sim import plain
from threecard.sim.dealer import Dealer, kernel_for, table_cells
from threecard.sim.kernels import drawing, lookups
from threecard.sim.kernels.scalar_dealer import ScalarDealer
from threecard.sim.kernels.vector_dealer import VectorDealer, new_block
from threecard.sim.streams import BLOCK, LANES, Batch
from threecard.text.seat.strategy import read_strategy

SLOW = pytest.mark.slow
OWN_BETS = DATA / "tables" / "own-bets.toml"


def test_the_generator_is_xoshiro256_plus_plus():
    state, words = (
        np.repeat(np.array([1, 2, 3, 4], np.uint64), LANES),
        np.empty(2 * LANES, np.uint64),
    )
    drawn = []
    for _ in range(2):
        drawing.generate(state, words)
        drawn += words[::LANES].tolist()
    assert drawn == [41943041, 58720359, 3588806011781223, 3591011842654386]


@pytest.mark.parametrize("pair", range(6))
def test_the_draw_has_no_bias(pair):
    """Over all 2**16 draws, each pair of the cards left comes up exactly as often as any other."""
    block, seen, left = new_block(12), Counter(), 52 - 2 * pair
    block.draws[:] = np.array([40_001, 7_001, 65_535, 23_457, 1, 50_000])[:, None]
    for draws in np.arange(2**16).reshape(-1, BLOCK):
        block.draws[pair] = draws
        drawing.draw_cards(block)
        assert (np.diff(np.sort(block.cards, axis=0), axis=0) > 0).all()
        assert block.cards.max() < 52
        seen.update(map(tuple, block.cards[: 2 * pair + 2, block.fair == 1].T.tolist()))
    assert len(seen) == left * (left - 1)
    assert set(seen.values()) == {2**16 // len(seen)}


@pytest.mark.parametrize("deck", [Deck.of(decks=8), Deck.of(removed=0b111)], ids=["shoe", "short"])
def test_the_draw_from_another_deck_has_no_bias(deck):
    sizes = plain.draw_sizes(deck, 3)
    draws = np.array([[40_001] * 2**16, [65_535] * 2**16, range(2**16)], np.uint16)
    first, second, third = plain.draw_places(draws, sizes)
    seen = Counter(third.tolist())
    assert seen.keys() == set(range(deck.size)) - {first[0], second[0]}
    assert set(seen.values()) == {2**16 // len(seen)}


def test_one_whole_deck_deals_what_it_always_has():
    cards = plain.deal_cards(Batch(1, 10, range(1)), STANDARD_DECK, 7)
    assert cards[[0, -1]].tolist() == [[16, 6, 5, 37, 36, 19, 15], [31, 46, 8, 5, 12, 45, 0]]


@pytest.mark.parametrize(
    ("rules", "cents", "strategies"),
    [
        ("standard | decks=6", {"ante": 100, "pair-plus": 100, "prime": 100}, ["optimal"]),
        ("standard | remove=T 2h", {"ante": 100, "six-card": 100}, ["optimal", "mimic"]),
        ("standard | decks=2 | exposed=2 | read=Q K A", {"ante": 100}, ["optimal"]),
        ("21-plus-3", {"21-plus-3": 100, "lucky-lucky": 100}, ["optimal"]),
        ("rummy", {"ante": 100, "rummy-bonus": 100}, ["optimal"]),
        ("three-card-blackjack", {"ante": 100}, ["optimal"]),
        ("ultimate", {"pair-plus": 100}, ["optimal"]),
        ("standard", EVERY_BET, ["optimal", "mimic"]),
        ("standard", {"six-card": 100}, ["optimal"]),
        (
            "standard",
            {"ante": 100},
            ["play if player.count('hearts') == 1 or player.count('7s') == 1"],
        ),
        ("standard | exposed=2 | fold-forfeits=prime", {"ante": 100, "prime": 100}, ["optimal"]),
        ("standard | exposed=1 | read=red", {"ante": 100}, ["optimal"]),
        ("standard | exposed=3", {"ante": 100}, ["optimal"]),
        ("standard | ties=player", {"ante": 100, "progressive": 100}, ["optimal", "always"]),
        ("standard | qualifier=none", {"ante": 100, "pair-plus": 100}, ["optimal"]),
        ("brag", {"ante": 100, "pair-plus": 100}, ["optimal"]),
        ("ultimate", {"ante": 100}, ["optimal", "chart"]),
        (OWN_BETS, {"ante": 100, "bad-beat": 100, "lucky-21": 100}, ["optimal"]),
        (DATA / "tables" / "million.toml", {"million": 100}, ["optimal"]),
        ("millionaire", {"ante": 100, "millionaire": 500}, ["optimal"]),
        ("millionaire", {"ante": 100}, ["optimal"]),
        ("standard | wild=2 7h", {"ante": 100, "progressive": 100}, ["optimal"]),
        ("standard | wins=low | qualifier=9-8-6", {"ante": 100}, ["optimal"]),
        ("teen-patti", {"my-hand": 100, "pair-plus": 100}, ["optimal"]),
        pytest.param("four-card", {"ante": 100, "aces-up": 100}, ["optimal"], marks=SLOW),
        pytest.param("crazy-4", {"ante": 100, "queens-up": 100}, ["optimal"], marks=SLOW),
    ],
)
def test_the_kernels_and_the_plain_dealer_agree(rules, cents, strategies):
    rules = tc.Rules.load(rules)
    dealer = Experiment(
        rules, Stakes(cents), [read_strategy(rules, name) for name in strategies]
    ).dealer
    batch = Batch(3, 10**6, range(75, 95))
    counts = dealer.count(batch).ravel()
    assert counts.sum() > 50_000
    fastest = kernel_for(dealer.order, False)
    has_vectors = rules.deck == STANDARD_DECK and rules.has_dealer
    assert isinstance(fastest, VectorDealer if has_vectors else ScalarDealer)
    assert np.array_equal(fastest.count(batch), counts)
    compiled = Dealer(dealer.order, at_a_table=True)
    compiled.prepare(10**9, wait=True)
    assert np.array_equal(compiled._kernel.count(batch), counts)
    chunk = Batch(3, 10**6, range(90, 91))
    assert np.array_equal(table_cells([compiled] * 7, chunk), table_cells([dealer] * 7, chunk))


@pytest.mark.parametrize("ranking", [FOUR_CARD, FIVE_CARD], ids=lambda ranking: ranking.title)
def test_six_cards_rich_in_one_suit_get_the_level_that_the_ranking_gives(ranking):
    """A simulation of any quick length deals no royal flush, so these come from stripped decks."""
    random = np.random.default_rng(1)
    for suit in range(4):
        deck = [suit * 13 + rank for rank in range(6, 13)] + [
            (suit + 1 + k % 3) % 4 * 13 + 12 - k // 3 for k in range(4)
        ]
        hands = random.permuted(np.tile(deck, (500, 1)), axis=1)[:, :6].astype(np.uint8)
        levels = levels_of(ranking)
        assert [levels.strengths[level] for level in levels.of(hands)] == list(
            map(ranking.strength, hands.tolist())
        )


def test_the_kernel_grades_the_rarest_flushes_of_both_hands():
    """From a stripped deck, so that most vectors hold several."""
    rules = tc.Rules.load(DATA / "tables" / "million.toml")
    order = Experiment(
        rules, Stakes({"million": 100}), [read_strategy(rules, "optimal")]
    ).dealer.order
    tables, block, random = (
        VectorDealer(*order).tables,
        new_block(6),
        np.random.default_rng(1),
    )
    grades_met = set()
    for suit in range(4):
        deck = [suit * 13 + rank for rank in range(6, 13)] + [
            (suit + 1) % 4 * 13 + 12,
            (suit + 2) % 4 * 13,
        ]
        hands = random.permuted(np.tile(deck, (BLOCK, 1)), axis=1)[:, :6].astype(np.uint8)
        block.cards[:], block.cells[:] = (hands % 13 * 4 + hands // 13).T, 0
        lookups.add_both(tables, block)
        grades = order.grading.both[levels_of(FIVE_CARD).of(hands)]
        assert block.cells.tolist() == (grades * order.grading.strides[3]).tolist()
        grades_met.update(grades.tolist())
    assert order.grading.both[-1] in grades_met


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 processor")
@pytest.mark.slow
def test_a_processor_without_wide_vectors_deals_the_same(tmp_path):
    words = [
        "simulate",
        "--rounds=500M",
        "--seed=1",
        *(f"--bet={bet}={cents // 100}" for bet, cents in EVERY_BET.items()),
    ]
    plain = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    theirs = json.loads(
        subprocess.check_output([*COMMAND, *words, "--json"], env=os.environ | plain)
    )
    assert list(tmp_path.rglob("lookups.deal_three*.nbc"))
    assert theirs["distribution"] == cli_json(" ".join(words))["distribution"]
