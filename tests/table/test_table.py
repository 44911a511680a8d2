from fractions import Fraction

import pytest

import threecard as tc
from tests.helpers import Stacked, assert_ledger_balances
from threecard.core.errors import BetError, StaleError
from threecard.table.store.history import bankroll_path, settled_rounds
from threecard.table.store.saved_rules import forget_rules, save_rules, saved_rules
from threecard.table.store.table import Table
from threecard.text.rule_files.writing import rules_title

ANTE = {"ante": 1000}


def balances(state):
    return [stack.balance_cents // 100 for stack in state.stacks]


def test_totals_split_into_edge_mistakes_and_luck(database):
    table = Table(database, Stacked("Ks 9h 4c Jh 7c 3d"))
    assert balances(table.deal(1, {1: ANTE})) == [990]
    state = table.decide(1, 1, "fold")
    (stack,) = state.stacks
    assert stack.expected_cents == -1000 * Fraction(686689, 20358520)
    assert (
        stack.mistakes_cents == -tc.hand("standard", "Ks 9h 4c", cents=ANTE).cost_cents("fold") < 0
    )
    assert [point[:2] for point in bankroll_path(database, state, 1)] == [(0, 100_000), (1, 99_000)]


def test_the_meter_grows_pays_and_resets(database):
    table = Table(database, Stacked("2c 5d 9h 3c 6d Th", "As Ks Qs 2c 5d 9h 3c 6d Th"))
    table.configure(seats=3)
    bets = {1: {"progressive": 100}, 2: {"progressive": 100}}
    assert table.deal(1, bets).meters["progressive"] == 1_000_040
    state = table.deal(2, bets | {3: {"mini-royal": 100}})
    assert [hand.settlement.net_cents for hand in state.last.hands.values()] == [
        1_000_040 - 100,
        10_000 - 100,
        -100,
    ]
    assert state.meters["progressive"] == 1_000_040  # the reset value, and this round's two stakes


def test_the_bank_rotates_or_stays_and_must_cover(database):
    table = Table(database, Stacked("As Ah 2d Qc 7d 3h"))
    assert len(table.configure(rules=tc.Rules.load("home")).stacks) == 2
    with pytest.raises(BetError, match="banker holds the dealer's hand"):
        table.deal(1, {1: ANTE})
    table.deal(1, {2: {"ante": 40_000}})
    state = table.decide(1, 2, "play")
    assert (balances(state), state.banker) == ([200, 1800], 2)
    table.configure(banker=1, bank_rotates=False)
    with pytest.raises(BetError, match="could owe 202 on these bets and has 200"):
        table.deal(2, {2: {"ante": 10_100}})
    table.deal(2, {2: ANTE})
    assert table.decide(2, 2, "fold").banker == 1


@pytest.mark.parametrize(
    ("bets", "cause"),
    [
        ({1: {"ante": 499}}, "Ante takes 5 to 500"),
        ({1: {"prime": 10_001}}, "Prime takes 1 to 100"),
        ({1: {"ante": 50_000, "prime": 100}}, "need 1,001, with the Play bet to come"),
        ({1: {"progressive": 200}}, "fixed at 1"),
        ({1: {"aces-up": 500}}, "do not offer"),
        ({1: {"ante": -500}}, "will not do"),
        ({2: ANTE}, "a seat at this table"),
        ({1: {}}, "No seat has a bet"),
    ],
)
def test_a_bad_bet_changes_nothing(database, bets, cause):
    table = Table(database)
    before = table.state()
    with pytest.raises(tc.ThreecardError, match=cause):
        table.deal(1, bets)
    assert table.state() == before


def test_a_move_sent_twice_takes_effect_once(database):
    table = Table(database)
    assert table.deal(1, {1: ANTE}) == table.deal(1, {1: ANTE})
    for move in (
        lambda: table.deal(1, {1: {"ante": 600}}),
        lambda: table.deal(2, {1: ANTE}),
        lambda: table.start_again(2),
        table.configure,
    ):
        with pytest.raises(StaleError):
            move()
    assert table.decide(1, 1, "play") == table.decide(1, 1, "PLAY")
    with pytest.raises(StaleError, match="it is over"):
        table.decide(1, 1, "fold")
    second = table.deal(2, {1: ANTE})
    assert table.decide(1, 1, "play") == second  # a late retry does not decide the next round
    assert_ledger_balances(database)


def test_a_round_is_settled_under_the_rules_it_was_dealt_with(database):
    table = Table(database, Stacked("Ks 9s 4s Jh 7c 3d"))
    mine = save_rules(database, "Mine", tc.Rules.load(pays={"pair-plus": "1-5-6-30-40"}))
    table.configure(rules=mine)
    table.deal(1, {1: {"ante": 500, "pair-plus": 500}})
    with pytest.raises(tc.ThreecardError, match="Other rules are saved as"):
        save_rules(database, "mine", tc.Rules.load())
    forget_rules(database, "Mine")
    save_rules(database, "Mine", tc.Rules.load())
    assert table.decide(1, 1, "play").last.hands[1].settlement.net_cents == 3000
    assert saved_rules(database) == [tc.Rules.load()]


def test_starting_again_keeps_the_history(database):
    table = Table(database, Stacked("2c 5d 9h"))
    assert balances(table.deal(1, {1: {"pair-plus": 50_000}})) == [500]
    state = table.start_again(2)
    assert (balances(state), state.stacks[0].rounds, state.next_round) == ([1000], 0, 2)
    assert table.start_again(2) == state
    assert len(settled_rounds(database, before=None, limit=5)) == 1
    table.deal(2, {1: {"prime": 100}})
    with pytest.raises(StaleError, match="The stacks stay"):
        table.start_again(2)


def test_part_of_the_meter_comes_off_it(database):
    table = Table(database, Stacked("Ah Kh Qh"))
    table.configure(
        rules=tc.Rules.load(pays={"progressive": "90-100-10%-100%"}, set={"meter": 5000})
    )
    assert table.deal(1, {1: {"progressive": 100}}).meters["progressive"] == 450_020
    assert table.configure(rules=tc.Rules.load()).meters["progressive"] == 1_000_000


def test_saved_names_differ_by_more_than_case(database):
    save_rules(database, "Élan", tc.Rules.load())
    with pytest.raises(tc.ThreecardError, match="Other rules are saved as"):
        save_rules(database, "élan", tc.Rules.load("home"))


def test_a_set_may_still_be_saved_under_a_name_that_was_bundled_later(database):
    saved = save_rules(database, "brag", tc.Rules.load(set={"ties": "player"}))
    assert rules_title(saved) == "brag"
