import csv
import subprocess
import sys
from fractions import Fraction
from unittest import mock

import pytest

import threecard as tc
from tests.helpers import Stacked, assert_ledger_balances
from threecard.core.errors import BetError, StaleError
from threecard.present.views.table import rule_sets_json, table_json
from threecard.table.store.history import bankroll_path, round_log, settled_rounds, top_ups
from threecard.table.store.saved_rules import forget_rules, save_rules, saved_rules
from threecard.table.store.table import Table
from threecard.table.store.table_file import open_table_file
from threecard.text.rule_files.catalogue import BUNDLED

ANTE = {"ante": 1000}


def balances(state):
    return [stack.balance_cents // 100 for stack in state.stacks]


def test_totals_split_into_edge_mistakes_and_luck(database):
    table = Table(database, Stacked("Ks 9h 4c Jh 7c 3d"))
    assert balances(table.deal(1, {1: ANTE})) == [990]
    state = table.decide(1, 1, "fold")
    (stack,) = state.stacks
    cost = tc.hand("standard", "Ks 9h 4c", cents=ANTE).cost_cents("fold")
    assert stack.expected_cents == -1000 * Fraction(686689, 20358520)
    assert stack.mistakes_cents == -cost < 0
    assert bankroll_path(database, state, 1) == [
        (0, 100_000, 100_000),
        (1, 99_000, pytest.approx(100_000 - 33.73, abs=0.01)),
    ]


def test_the_bank_rotates_or_stays_and_must_cover(database):
    table = Table(database, Stacked("As Ah 2d Qc 7d 3h"))
    assert len(table.configure(rules=tc.Rules.load("home")).stacks) == 2
    with pytest.raises(BetError, match="banker holds the dealer's hand"):
        table.deal(1, {1: ANTE})
    table.deal(1, {2: {"ante": 40_000}})
    state = table.decide(1, 2, "play")
    assert balances(state) == [200, 1800]
    assert state.banker == 2
    table.configure(banker=1, bank_rotates=False)
    with pytest.raises(BetError, match="could owe 202 on these bets and has 200"):
        table.deal(2, {2: {"ante": 10_100}})
    table.deal(2, {2: ANTE})
    assert table.decide(2, 2, "fold").banker == 1


def test_a_round_with_a_banks_fee_adds_up(database):
    table = Table(database, Stacked("2c 5d 9h"))
    table.configure(rules=tc.Rules.load("home | bank-fee=1"))
    table.deal(1, {2: ANTE})
    shown = table_json(table.decide(1, 2, "fold"))
    assert shown["round"]["hands"][0]["net_cents"] == -1000
    assert shown["round"]["banker_net_cents"] == 900
    assert shown["round"]["bank_fee_cents"] == 100
    assert [seat["bank_fees_cents"] for seat in shown["seats"]] == [100, 0]
    assert sum(seat["house_edge_cents"] for seat in shown["seats"]) == -100


@pytest.mark.parametrize(
    ("bets", "cause"),
    [
        ({1: {"ante": 499}}, "Ante takes 5 to 500"),
        ({1: {"prime": 10_001}}, "Prime takes 1 to 100"),
        ({1: {"ante": 50_000, "prime": 100}}, "need 1,001, with the Play bet to come"),
        ({1: {"ante": 50_000, "prime": 100}}, "Lower Ante to 499 or less"),
        ({1: {"ante": 30_000, "pair-plus": 50_000}}, "Lower Pair Plus to 400 or less"),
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
    # A late retry does not decide the next round.
    assert table.decide(1, 1, "play") == second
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
    assert table.decide(1, 1, "play").last.settlements[1].net_cents == 3000
    assert saved_rules(database) == [tc.Rules.load()]


def test_starting_again_keeps_the_history(database):
    table = Table(database, Stacked("2c 5d 9h"))
    assert balances(table.deal(1, {1: {"pair-plus": 50_000}})) == [500]
    state = table.start_again(2)
    assert balances(state) == [1000]
    assert state.stacks[0].rounds == 0
    assert table.start_again(2) == state
    assert len(settled_rounds(database, before=99, limit=5)) == 1
    table.deal(2, {1: {"prime": 100}})
    with pytest.raises(StaleError, match="The stacks stay"):
        table.start_again(2)


def test_starting_again_reaches_a_seat_that_has_left(database):
    table = Table(database)
    table.configure(seats=3)
    table.top_up(1, 3)
    table.configure(seats=2)
    table.start_again(1)
    assert balances(table.configure(seats=3)) == [1000] * 3


def test_one_seat_takes_a_new_stack_once_and_the_ledger_shows_it(database):
    table = Table(database, Stacked())
    table.configure(seats=2)
    first, second = table.deal(1, {1: {"prime": 100}, 2: {"prime": 100}}).stacks
    table.top_up(2, 2)
    topped_up = second._replace(
        balance_cents=second.balance_cents + 100_000, topped_up_cents=100_000
    )
    assert table.top_up(2, 2).stacks == (first, topped_up)
    (taken,) = top_ups(database, 1, 2)
    assert taken == {"before_round": 2, "sitting": 1, "name": "Seat 2", "cents": 100_000}
    assert_ledger_balances(database)


def test_saved_names_differ_by_more_than_case(database):
    save_rules(database, "Élan", tc.Rules.load())
    with pytest.raises(tc.ThreecardError, match="Other rules are saved as"):
        save_rules(database, "élan", tc.Rules.load("home"))


def test_a_saved_set_may_share_a_name_with_any_bundled_one_but_the_default(database):
    mine = tc.Rules.load(set={"ties": "player"})
    with pytest.raises(tc.ThreecardError, match="default rule set"):
        save_rules(database, "Standard", mine)
    table = Table(database)
    for name in BUNDLED[1:]:
        shown = table_json(table.configure(rules=save_rules(database, name, mine)))["rules"]
        assert shown["title"] == name
        assert shown["line"] == "standard | ties=player"
    assert saved_rules(database) == [mine] * len(BUNDLED[1:])


@pytest.mark.slow
def test_listing_many_saved_sets_again_reads_and_writes_none_of_them(database):
    for number in range(70):
        save_rules(database, f"Set {number}", tc.Rules.load(set={"start": 100 + number}))
    first = rule_sets_json(saved_rules(database))
    with (
        mock.patch("threecard.table.store.records.read_rules", side_effect=AssertionError),
        mock.patch("threecard.text.rule_files.writing.differences", side_effect=AssertionError),
    ):
        assert rule_sets_json(saved_rules(database)) == first
    assert len(first["rule_sets"]) == len(BUNDLED) + 70


DEAL_EVERY_GAME = """
import importlib.util
import sys

# As on the site, the package's own __init__ is not run, since that imports the whole library.
sys.modules["threecard"] = importlib.util.module_from_spec(importlib.util.find_spec("threecard"))

from threecard.present.views.table import rule_sets_json, table_json
from threecard.table.store.database import Database
from threecard.table.store.table import Table
from threecard.table.store.table_file import open_table_file
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules

rule_sets_json([])
for number, line in enumerate([*BUNDLED, "standard | meter-reset=10000 | pair-plus=1-4-6-30-40"]):
    table = Table(Database(f"{sys.argv[1]}/{number}"))
    shown = table_json(table.configure(rules=Rules.load(line), seats=2))
    if shown["rules"]["has_ante"]:
        assert table_json(table.deal(1, {2: {"ante": 500}}))["round"]["to_act"] == 2
assert "numpy" not in sys.modules
"""


def test_no_game_needs_numpy_before_a_decision(tmp_path):
    subprocess.run([sys.executable, "-c", DEAL_EVERY_GAME, tmp_path], check=True)


def test_a_shoes_rounds_are_stored_exported_and_audited(database, tmp_path):
    table = Table(database, Stacked("7h 7h 7h", "Ks Ks 5s Ks Qs 9s", "5h 6h 3c 9s 2d 2c"))
    table.configure(rules=tc.Rules.load("21-plus-3"))
    assert table.deal(1, {1: {"21-plus-3": 500}}).last.settlements[1].net_cents == 50_000
    for number, rules in ((2, "standard | decks=6"), (3, "rummy")):
        table.configure(rules=tc.Rules.load(rules))
        table.deal(number, {1: ANTE})
        assert table.decide(number, 1, "play").last.settlements[1].net_cents >= 2000
    open_table_file(table, database.as_bytes())
    log = "".join(round_log(database))
    scores = [
        (row["player_score"], row["dealer_score"]) for row in csv.DictReader(log.splitlines())
    ]
    assert scores == [("21", ""), ("", ""), ("3", "9")]
    (tmp_path / "rounds.csv").write_text(log)
    audit = tc.audit("standard", tmp_path / "rounds.csv")
    assert audit.rounds == 3
    assert audit.findings == ()
