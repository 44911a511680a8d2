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
from threecard.analysis.trip.walk import Walk
from threecard.core.distribution import Distribution

USUAL = {"ante": 1000, "pair-plus": 500}
ALWAYS_WINS = tc.Rules.load(pays={"progressive": "pair 2"}, set={"meter": 5})


def walk(rules, cents, start, rounds, cover=None, goal=None):
    """The chance of each final bankroll, in exact fractions, by following every path."""
    steps, chances = tc.odds(rules, cents=cents).round.distribution, Counter({start: Fraction(1)})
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
        ("four-card", {"ante": 100}, 900, 5, 400, 2000),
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
    finals, luck = walk("standard", USUAL, 0, 3), tc.luck(cents=USUAL, rounds=3, net_cents=net)
    assert luck.at_least == pytest.approx(
        float(sum(p for x, p in finals.items() if x >= net)), abs=1e-11
    )
    assert luck.at_most == pytest.approx(
        float(sum(p for x, p in finals.items() if x <= net)), abs=1e-11
    )


def test_luck_over_a_billion_rounds_against_the_binomial():
    rounds, royals = 10**9, 181_500
    luck = tc.luck(
        cents={"mini-royal": 1}, rounds=rounds // 10**5, net_cents=5001 * 2 - rounds // 10**5
    )
    assert luck.at_least == pytest.approx(stats.binom.sf(1, rounds // 10**5, 4 / 22_100), abs=1e-10)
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


def test_a_few_far_moves_spread_a_long_line_as_a_convolution_does():
    step = Step(Distribution.of([(-3, 5), (1, 2), (40_001, 1)]))
    mass = np.random.default_rng(1).random(50_001)
    assert np.allclose(
        step.spread(mass),
        np.convolve(mass, np.bincount([0, 4, 40_004], [5 / 8, 2 / 8, 1 / 8])),
        0,
        1e-15,
    )


@pytest.mark.parametrize(
    ("floor", "ceiling", "holds"),
    [(-60, None, False), (-300, 900, False), (-500, 40, False), (0, None, True)],
)
@pytest.mark.parametrize(
    ("weights", "rounds"),
    [
        ([(-3, 30), (-1, 9), (2, 40), (9, 2)], 4000),
        ([(-3, 30_000), (2, 40_000), (210, 1)], 3001),
        ([(-211, 50), (170, 58), (901, 1)], 90),
    ],
)
def test_many_rounds_at_a_time_against_one_at_a_time(floor, ceiling, holds, weights, rounds):
    quick, slow = (
        Walk(Step(Distribution.of(weights)), total, floor, ceiling, holds=holds)
        for total in (rounds, 1)
    )
    quick.play(rounds, lambda: None)
    for _ in range(rounds):
        slow.play(1, lambda: None)
    ours, theirs = (
        np.bincount(at + 1000, chances, 100_000) for at, chances in (quick.spread(), slow.spread())
    )
    assert np.abs(np.cumsum(ours - theirs)).max() < 1e-10
    assert ours.sum() == pytest.approx(1, abs=1e-10)
