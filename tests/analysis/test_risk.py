import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import threecard as tc
from tests.helpers import EVERY_BET, cli, cli_json
from threecard.analysis.lab.trips import simulate_trips
from threecard.analysis.trip.lattice import Step
from threecard.analysis.trip.luck import weigh_result
from threecard.analysis.trip.risk import bust_by_bankroll
from threecard.analysis.trip.walk import Mass, Walk
from threecard.core.distribution import Distribution

USUAL = {"ante": 1000, "pair-plus": 500}
ALWAYS_WINS = tc.Rules.load(pays={"progressive": "pair 2"}, set={"meter": 5})


def walk(rules, cents, start, rounds, cover=None, goal=None):
    """The chance of each final bankroll, in exact fractions, by following every path."""
    steps = tc.odds(rules, cents=cents).round.distribution
    chances = Counter({start: Fraction(1)})
    for _ in range(rounds):
        after = Counter()
        for bankroll, chance in chances.items():
            stopped = (cover and bankroll < cover) or (goal and bankroll >= goal)
            for net, probability in [(0, 1)] if stopped else steps:
                after[bankroll + net] += chance * probability
        chances = after
    return chances


@pytest.mark.parametrize(
    ("rules", "cents", "start", "rounds", "cover", "goal"),
    [
        ("standard", USUAL, 6000, 6, 2500, None),
        ("standard", USUAL, 6049, 6, 2500, 9001),
        ("standard", USUAL, 2500, 3, 2500, 2501),
        ("standard", USUAL, 2499, 3, 2500, None),
        ("standard", USUAL, 0, 3, 2500, None),
        ("standard", {"ante": 333, "prime": 101}, 1700, 4, 767, None),
        ("standard", EVERY_BET, 6000, 2, 3200, None),
        pytest.param("four-card", {"ante": 100}, 900, 5, 400, 2000, marks=pytest.mark.slow),
        (ALWAYS_WINS, {"progressive": 100}, 200, 9, 100, 600),
    ],
    ids=range(9),
)
def test_short_trips_by_brute_force(rules, cents, start, rounds, cover, goal):
    finals = walk(rules, cents, start, rounds, cover, goal)
    risk = tc.risk(rules, cents=cents, bankroll_cents=start, rounds=rounds, goal_cents=goal)

    def chance(test):
        return float(sum(p for bankroll, p in finals.items() if test(bankroll)))

    expected = (
        chance(lambda x: x < cover),
        chance(lambda x: x > start),
        chance(lambda x: goal and x >= goal),
    )
    assert (risk.bust, risk.ahead, risk.reached_goal) == pytest.approx(expected, abs=1e-10)
    assert risk.mean_final_cents == pytest.approx(
        float(sum(x * p for x, p in finals.items())), abs=1e-3
    )
    for share, bankroll in risk.percentiles.items():
        assert (
            chance(lambda x, at=bankroll: x < at)
            < share / 100
            <= chance(lambda x, at=bankroll: x <= at)
        )


@pytest.mark.parametrize(
    ("cents", "rounds", "goal"),
    [
        (USUAL, 60, None),
        (USUAL, 500, 70_007),
        (EVERY_BET, 30, None),
        ({"mini-royal": 100}, 50, None),
    ],
    ids=str,
)
def test_the_bankroll_for_a_risk_is_the_smallest_that_will_do(cents, rounds, goal):
    found = tc.risk(cents=cents, rounds=rounds, max_bust="10%", goal_cents=goal)
    less = tc.risk(
        cents=cents, rounds=rounds, bankroll_cents=found.bankroll_cents - 1, goal_cents=goal
    )
    assert found.bust <= 0.1 < less.bust


def test_simulated_trips_meet_the_planner():
    exact = tc.risk(cents=USUAL, bankroll_cents=30_000, rounds=180, goal_cents=50_000)
    trips = simulate_trips(exact, 50_000, 1)
    for seen, chance in (
        (trips.bust, exact.bust),
        (trips.ahead, exact.ahead),
        (trips.reached_goal, exact.reached_goal),
    ):
        assert stats.binomtest(round(seen * trips.trips), trips.trips, chance).pvalue > 0.001
    assert all(path[0] == 30_000 for path in trips.paths)


@pytest.mark.parametrize("net", [-(10**9), -7500, -7499, 0, 250, 20_000, 10**12])
def test_luck_by_brute_force(net):
    finals = walk("standard", USUAL, 0, 3)
    luck = tc.luck(cents=USUAL, rounds=3, net_cents=net)
    assert luck.at_least == pytest.approx(
        float(sum(p for x, p in finals.items() if x >= net)), abs=1e-11
    )
    assert luck.at_most == pytest.approx(
        float(sum(p for x, p in finals.items() if x <= net)), abs=1e-11
    )


def test_luck_over_a_billion_rounds_against_the_binomial():
    luck = tc.luck(cents={"mini-royal": 1}, rounds=10_000, net_cents=5001 * 2 - 10_000)
    assert luck.at_least == pytest.approx(stats.binom.sf(1, 10_000, 4 / 22_100), abs=1e-10)
    rounds = 10**9
    royals = 181_500
    coin = weigh_result([(Distribution.of([(1, 4), (0, 22_096)]), rounds)], royals)
    assert coin.at_most == pytest.approx(stats.binom.cdf(royals, rounds, 4 / 22_100), abs=1e-9)


def test_luck_over_mixed_stakes():
    small, large = (Distribution.of([(-size, 1), (size, 1)]) for size in (100, 250))
    assert weigh_result([(small, 2), (large, 1)], 250).at_least == pytest.approx(3 / 8)


@pytest.mark.parametrize(
    "line",
    [
        "risk --bankroll 1e9 --rounds 1e12",
        "risk --bankroll 1M --rounds 10k --bet ante=499.99 --bet mini-royal=99.98",
        "risk --max-bust 1% --rounds 1e9",
        "luck --rounds 1e15 --net 0",
    ],
)
def test_work_out_of_reach_is_refused(line):
    ran = cli(line)
    assert ran.status == 2
    assert "too much to compute" in ran.err


def test_a_bankroll_that_cannot_be_lost_ends_at_the_mean():
    risk = tc.risk(cents=USUAL, bankroll_cents=10**11, rounds=10**7)
    assert risk.bust == 0
    assert risk.mean_final_cents - 10**11 == pytest.approx(
        10**7 * tc.odds(cents=USUAL).round.mean_cents, rel=1e-9
    )


def test_hours_replace_rounds():
    assert cli_json("risk --bankroll 50 --hours 2 --pace 45") == cli_json(
        "risk --bankroll 50 --rounds 90"
    )


def test_a_rebate_and_comps_against_a_plain_walk():
    finals = walk("standard", USUAL, 6000, 6, cover=2500, goal=12_000)
    lost = sum(chance * max(6000 - final, 0) for final, chance in finals.items())
    expected_loss = sum(chance * (6000 - final) for final, chance in finals.items())
    line = "risk --bankroll 60 --goal 120 --rounds 6 --bet ante=10 --bet pair-plus=5"
    found = cli_json(f"{line} --rebate 20% --comps 25")
    assert found["rebate_cents"] == pytest.approx(float(lost / 5), abs=1e-6)
    assert found["comps_cents"] == pytest.approx(float(expected_loss / 4), abs=1e-6)
    assert found["cost_cents"] == pytest.approx(float(expected_loss * 3 / 4 - lost / 5), abs=1e-6)
    assert "After what comes back, the trip wins" in cli(f"{line} --rebate 100%").out
    asked = {"cents": USUAL, "bankroll_cents": 6000, "goal_cents": 12_000, "rounds": 6}
    assert tc.risk(**asked, rebate=0.2, comps=Fraction(1, 4)).to_dict() == found


def test_a_trip_that_wins_on_average_earns_no_comps():
    rules = tc.Rules.load(pays={"pair-plus": "5-6-7-30-40"})
    risk = tc.risk(rules, cents={"pair-plus": 100}, bankroll_cents=500, rounds=3, comps=1)
    assert risk.cost_cents < 0 == risk.comps_cents


@pytest.mark.parametrize("option", ["--rebate 120%", "--rebate 0.2", "--comps lots", "--comps -5%"])
def test_a_share_that_cannot_be_read_is_named(option):
    ran = cli(f"risk --bankroll 50 --rounds 5 {option}")
    name, value = option.split()
    assert ran.status == 2
    assert f"The {name[2:]}" in ran.err
    assert value.rstrip("%") in ran.err


def test_a_number_for_a_share_is_at_most_one():
    with pytest.raises(tc.ThreecardError, match="from 0 to 1"):
        tc.risk(bankroll_cents=500, rounds=3, rebate=20)


def step_of(weights):
    return Step(np.array(list(weights)), np.array(list(weights.values())))


def plain_walk(step, start, rounds, floor, ceiling):
    """Return the chance of each position from -1,000 up, after walking every round."""
    live = np.eye(1, 1000 + min(ceiling, 20_000) + step.high, 1000 + start)[0]
    going = np.arange(len(live)) - 1000
    going = (going >= floor) & (going < ceiling)
    stopped = np.zeros(len(live))
    for _ in range(rounds):
        moves = zip(step.moves, step.chances, strict=True)
        live = sum(chance * np.roll(live, move) for move, chance in moves)
        stopped += live * ~going
        live *= going
    return live + stopped


@pytest.mark.parametrize(("floor", "ceiling"), [(-60, math.inf), (-300, 900), (-500, 40)])
@pytest.mark.parametrize(
    ("weights", "rounds"),
    [
        ({-3: 30, -1: 9, 2: 40, 9: 2}, 900),
        ({-3: 30_000, 2: 40_000, 210: 1}, 701),
        ({-211: 50, 170: 58, 901: 1}, 40),
        (dict.fromkeys(range(-40, 40), 1), 23),
    ],
    ids=["short", "jackpot", "long", "many"],
)
def test_many_rounds_at_a_time_against_one_at_a_time(floor, ceiling, weights, rounds):
    step = step_of(weights)
    quick = Walk(step, Mass(0, np.ones(1)), floor, ceiling)
    quick.play(rounds, lambda: None)
    positions, chances = quick.positions()
    plain = plain_walk(step, 0, rounds, floor, ceiling)
    ours = np.bincount(positions + 1000, chances, len(plain))[: len(plain)]
    assert abs(np.cumsum(ours - plain)).max() < 1e-10
    assert ours.sum() == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize("weights", [{-3: 30, -1: 9, 2: 40, 90: 1}, {-2: 1, -1: 1}, {1: 1, 2: 1}])
def test_the_bankrolls_with_no_goal_against_those_with_one_out_of_reach(weights):
    quick, plain = (bust_by_bankroll(step_of(weights), 300, goal) for goal in (None, 10**6))
    size = max(len(quick), len(plain))
    quick, plain = (np.pad(bust, (0, size - len(bust))) for bust in (quick, plain))
    assert quick == pytest.approx(plain, abs=1e-10)


def test_trip_says_when_its_advice_is_below_the_tables_minimum():
    printed = cli("risk --bankroll 120 --max-bust 5% --hours 3").out
    assert "below this table's minimum of 5 on the Ante" in " ".join(printed.split())
