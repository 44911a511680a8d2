"""The trip planner: a bankroll's exact chances. Nothing is sampled or taken as normal."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from threecard.analysis.trip.lattice import (
    MOST_POSITIONS,
    MOST_SECONDS,
    PERCENTILES,
    Step,
    checkpoints,
    fft_seconds,
    percentile_places,
    reach,
    time_limit,
    too_large,
    total_chance,
)
from threecard.analysis.trip.walk import Mass, Walk
from threecard.core.amounts import MAX_CENTS, credits
from threecard.core.errors import AmountError, LimitError
from threecard.core.frozen import FrozenMap
from threecard.core.progress import reporting, tracked
from threecard.core.shown import Result, internal, optional, published
from threecard.exact.pricing import round_distribution
from threecard.game.settle import Stakes, cents_to_cover
from threecard.game.strategy import Strategy
from threecard.lookup.hands import Array
from threecard.text.rule_files.rules import Rules

LEAST_RISK = Fraction(1, 10**8)
# Where a round can lose more units than this, each point of the fan is slow, so it has fewer.
_FINE_STEP = 300


class Moment(NamedTuple):
    """The bankroll after some rounds. A trip that has stopped counts at what it stopped with."""

    rounds: int
    bust: float
    # In cents, for each of PERCENTILES.
    percentiles: tuple[int, ...]


class Trip(NamedTuple):
    """How a seat means to play, and what the casino gives back: two shares of a loss."""

    rules: Rules
    stakes: Stakes
    strategy: Strategy
    rounds: int
    goal_cents: int | None = None
    rebate: Fraction | None = None
    comps: Fraction | None = None

    def step(self) -> tuple[Step, int]:
        """Return one round as a step, and the cents in a unit of it."""
        net = round_distribution(self.rules, self.stakes, self.strategy)
        return Step.of(net, net.step_cents), net.step_cents


@dataclass(frozen=True, repr=False, kw_only=True)
class Risk(Result):
    """A trip's chances. `percentiles` are of the final bankroll, in cents.

    `cost_cents` is the average loss, less `rebate_cents` and `comps_cents`. Given both a bankroll
    and a risk, `cents` are `multiple` times the stakes given. If no multiple will do, it is 0 and
    the chances are for the stakes given.
    """

    rules: Rules
    cents: Stakes
    strategy: str
    bankroll_cents: int
    rounds: int
    goal_cents: int | None
    bust: float
    ahead: float
    reached_goal: float
    mean_final_cents: float
    percentiles: FrozenMap[int, int]
    rebate_cents: float
    comps_cents: float
    multiple: int | None = optional()
    max_bust: float | None = optional()
    trip: Trip = internal()
    fan: tuple[Moment, ...] = internal()

    @published
    def cost_cents(self) -> float:
        return self.bankroll_cents - self.mean_final_cents - self.rebate_cents - self.comps_cents


@time_limit()
def plan_from_bankroll(trip: Trip, bankroll_cents: int) -> Risk:
    """Carry the chance of every bankroll through the trip, which stops at bust or at the goal."""
    goal_cents = trip.goal_cents
    if goal_cents is not None and goal_cents <= bankroll_cents:
        raise AmountError(
            f"A goal of {credits(goal_cents)} is not above the bankroll of "
            f"{credits(bankroll_cents)}. Give the bankroll to stop at, not the amount to win."
        )
    # Positions are in units from the starting bankroll.
    step, unit = trip.step()
    spare_cents = bankroll_cents - cents_to_cover(trip.rules, trip.stakes)
    floor = min(-(spare_cents // unit), 1)
    ceiling = math.inf if goal_cents is None else -((bankroll_cents - goal_cents) // unit)
    _require_feasible(step, trip.rounds, floor, ceiling)
    walk = Walk(step, Mass(0, np.ones(1)), floor, ceiling)
    moments = checkpoints(trip.rounds, 60 if -step.low < _FINE_STEP else 16)
    fan = []
    with reporting("Planning the trip") as report:
        for played, moment in pairwise([0, *moments]):
            walk.play(moment - played, partial(report, played / trip.rounds))
            positions, chances = walk.positions()
            marks = positions[percentile_places(chances.cumsum())].tolist()
            percentiles = tuple(bankroll_cents + unit * mark for mark in marks)
            fan.append(Moment(moment, total_chance(walk.bust.chances), percentiles))
    mean_cents = unit * float(positions @ chances / chances.sum())
    lost_cents = unit * float(np.maximum(-positions, 0) @ chances)
    return Risk(
        rules=trip.rules,
        cents=trip.stakes,
        strategy=trip.strategy.name,
        bankroll_cents=bankroll_cents,
        rounds=trip.rounds,
        goal_cents=goal_cents,
        bust=fan[-1].bust,
        ahead=total_chance(chances[positions > 0]),
        reached_goal=total_chance(walk.won.chances),
        mean_final_cents=bankroll_cents + mean_cents,
        percentiles=FrozenMap(zip(PERCENTILES, percentiles, strict=True)),
        rebate_cents=(trip.rebate or 0) * max(lost_cents, 0.0),
        comps_cents=(trip.comps or 0) * max(-mean_cents, 0.0),
        trip=trip,
        fan=tuple(fan),
    )


def _require_feasible(step: Step, rounds: int, floor: int, ceiling: float) -> None:
    """Refuse at once a walk that would not fit in memory, or could not end in the time allowed."""
    seconds = 0.0
    moments = sorted({0, *(math.ceil(rounds / 2**back) for back in range(50))})
    for before, now in pairwise(moments):
        low, high = reach([(step, now)])
        positions = min(high, ceiling) - max(low, floor)
        if positions + step.high - step.low > MOST_POSITIONS:
            raise too_large("the bankroll could take too many different values")
        # Beside the floor, a round costs a small part of one convolution with the step.
        if low < floor and high < ceiling:
            seconds += (now - before) * fft_seconds(step.high - step.low + 1) / 10
        if seconds > MOST_SECONDS:
            raise too_large("it would take more than a minute")
        if positions < 0:
            return


@time_limit()
def smallest_bankroll(trip: Trip, max_bust: Fraction) -> Risk:
    """Plan the trip from the least bankroll whose chance of going bust is at most `max_bust`."""
    step, unit = trip.step()
    cover_cents = cents_to_cover(trip.rules, trip.stakes)
    goal_cents = trip.goal_cents or math.inf

    def least_from(start_cents: int) -> int:
        ceiling = -((start_cents - trip.goal_cents) // unit) if trip.goal_cents else None
        safe = np.append(bust_by_bankroll(step, trip.rounds, ceiling), 0) <= float(max_bust)
        return start_cents + unit * int(safe.argmax())

    # Odd cents matter only by bringing the goal a unit nearer, so two starts cover every bankroll.
    odd_cents = (trip.goal_cents - cover_cents) % unit if trip.goal_cents else 0
    bankroll_cents = min(map(least_from, {cover_cents, cover_cents + odd_cents}))
    if bankroll_cents >= goal_cents:
        raise AmountError(
            f"No bankroll below the goal of {credits(int(goal_cents))} is that safe. Raise the "
            "goal or the risk."
        )
    if bankroll_cents > MAX_CENTS:
        raise LimitError(
            f"That needs a bankroll above the limit of {credits(MAX_CENTS)}. Lower the stakes."
        )
    return replace(plan_from_bankroll(trip, bankroll_cents), max_bust=float(max_bust))


@time_limit()
def largest_stakes(trip: Trip, bankroll_cents: int, max_bust: Fraction) -> Risk:
    """Plan the trip at the largest whole multiple of its stakes that keeps within `max_bust`.

    A progressive's stake is fixed, and is not multiplied.
    """

    def times(multiple: int) -> Stakes:
        return Stakes(
            (bet, cents if trip.rules.wagers[bet].progressive else cents * multiple)
            for bet, cents in trip.stakes.items()
        )

    @cache
    def plan(multiple: int) -> Risk:
        return plan_from_bankroll(trip._replace(stakes=times(multiple)), bankroll_cents)

    def is_too_risky(multiple: int) -> bool:
        return plan(multiple).bust > max_bust

    fixed_cents = cents_to_cover(trip.rules, times(0))
    each_cents = cents_to_cover(trip.rules, times(1)) - fixed_cents
    most = (bankroll_cents - fixed_cents) // each_cents if each_cents else 1
    if trip.goal_cents is not None or (fixed_cents and is_too_risky(1)):
        # Bolder stakes may reach the goal, or outrun a fixed cost, more safely. Each is tried.
        multiples = tracked("Trying the stakes", range(most, 0, -1))
        safe = next((multiple for multiple in multiples if not is_too_risky(multiple)), 0)
    else:
        safe = bisect_left(range(1, most + 1), True, key=is_too_risky)
    return replace(plan(max(safe, 1)), cents=times(safe), max_bust=float(max_bust), multiple=safe)


def bust_by_bankroll(step: Step, rounds: int, ceiling: int | None = None) -> Array:
    """Return the chance of going bust, by units above the least bankroll that can play.

    Past the end of the array the chance is negligible, or the bankroll is at the `ceiling`.
    """
    depth = 1 - reach([(step, rounds)], on_the_way=True)[0]
    if ceiling is None:
        return _bust_with_no_goal(step, rounds, depth)
    positions = max(min(depth, ceiling), 1)
    back = step.negated(positions)
    below = max(back.high, 0)
    if positions + back.high - back.low > MOST_POSITIONS:
        raise too_large("the bankroll could take too many different values")
    # With one more round to play, bust(x) becomes the mean of bust(x + move). It is 1 below 0.
    bust = np.zeros(positions)
    for _ in tracked("Finding the bankroll", range(rounds)):
        spread = Mass(back.low - below, back.spread(np.append(np.ones(below), bust)))
        kept = spread.between(0, positions)
        before = bust
        bust = np.pad(kept.chances, (kept.start, positions - kept.end))
        if np.allclose(bust, before, rtol=0, atol=1e-15):
            break
    return bust


def _bust_with_no_goal(step: Step, rounds: int, depth: int) -> Array:
    """Run the same recursion as a `Walk`, which saves 15 s on a trip of 2,000 hours.

    The chance of lasting from x is what the opposite walk leaves at x, if it starts with a chance
    of 1 at every position that can matter.
    """
    back = step.negated(depth)
    _require_feasible(back, rounds, 0, math.inf)
    width = depth - reach([(back, rounds)], on_the_way=True)[0]
    if width > MOST_POSITIONS:
        raise too_large("the bankroll could take too many different values")
    walk = Walk(back, Mass(0, np.ones(width)), 0)
    with reporting("Finding the bankroll") as report:
        for played, moment in pairwise(checkpoints(rounds, 8)):
            walk.play(moment - played, partial(report, played / rounds))
    lasting = walk.live.between(0, depth)
    return np.append(np.ones(lasting.start), 1 - lasting.chances).clip(0, 1)
