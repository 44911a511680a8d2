import pytest

import threecard as tc
from tests.helpers import Stacked
from threecard.table.store.table import Table

NOTHING = "2c 5d 9h 3c 6d Th"
FORMER_STANDARD = "standard | meter=10000 | meter-reset=10000"


def with_major(**meter):
    """Return rules with a bet named `jackpot`, which feeds a meter named `major`."""
    bet = {
        "stake": "progressive",
        "fixed-stake": 1,
        "meters": {"major": {"now": 500, "reset": 100, "share": "10%"} | meter},
        "lines": [{"when": "player == 'mini royal'", "pays": "100% of major"}],
    }
    return tc.Rules.load(set={"bets.jackpot": bet})


def feed(table, bet):
    return table.deal(table.state().next_round, {1: {bet: 100}}).meters


def test_the_meter_grows_pays_and_resets(database):
    table = Table(database, Stacked(NOTHING, f"As Ks Qs {NOTHING}"))
    table.configure(seats=3, rules=tc.Rules.load(set={"meter": 8000, "meter-reset": 2000}))
    bets = {1: {"progressive": 100}, 2: {"progressive": 100}}
    assert table.deal(1, bets).meters == {"progressive": 800_040}
    state = table.deal(2, bets | {3: {"mini-royal": 100}})
    nets = [settlement.net_cents for settlement in state.last.settlements.values()]
    assert nets == [800_040 - 100, 10_000 - 100, -100]
    # It holds the reset value, and its share of this round's two stakes.
    assert state.meters == {"progressive": 200_040}


def test_part_of_the_meter_comes_off_it(database):
    table = Table(database, Stacked("Ah Kh Qh"))
    rules = tc.Rules.load(pays={"progressive": "90-100-10%-100%"}, set={"meter": 5000})
    table.configure(rules=rules)
    assert feed(table, "progressive") == {"progressive": 450_020}


@pytest.mark.parametrize("difference", [{"now": 900}, {"reset": 200}, {"share": "30%"}])
def test_coming_back_finds_each_meter_as_it_was_left(database, difference):
    table = Table(database, Stacked(*[NOTHING] * 3))
    first = with_major()
    second = with_major(**difference)
    table.configure(rules=first)
    assert feed(table, "jackpot")["major"] == 50_010
    assert table.configure(rules=second).meters["major"] == second.table.meters["major"]
    feed(table, "jackpot")
    left = feed(table, "jackpot")
    table.configure(rules=tc.Rules.load("home"), seats=2)
    assert table.configure(rules=first).meters["major"] == 50_010
    assert table.configure(rules=second).meters == left


def test_a_meter_carries_on_under_rules_that_define_it_alike(database):
    table = Table(database, Stacked(NOTHING))
    fed = feed(table, "progressive")
    assert table.configure(rules=tc.Rules.load("card-up")).meters == fed
    table.configure(rules=tc.Rules.load("teen-patti"))
    assert table.configure(rules=tc.Rules.load(set={"ties": "player"})).meters == fed


def test_a_figure_that_the_rules_give_is_taken(database):
    table = Table(database, Stacked(NOTHING))
    feed(table, "progressive")
    state = table.configure(rules=tc.Rules.load(set={"meter": 7000}))
    assert state.meters == {"progressive": 700_000}


def test_what_the_former_standard_meter_gathered_comes_along(database):
    table = Table(database, Stacked(NOTHING))
    table.configure(rules=tc.Rules.load(FORMER_STANDARD))
    assert feed(table, "progressive") == {"progressive": 1_000_020}
    table.configure(rules=tc.Rules.load("teen-patti"))
    assert table.configure(rules=tc.Rules.load()).meters == {"progressive": 1_000_020}
