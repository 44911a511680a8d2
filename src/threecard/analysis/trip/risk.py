"""The trip planner: a bankroll's chances, carried forward through the rounds. Nothing is sampled or taken as normal."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from threecard.analysis.trip.lattice import (
    MOST_SECONDS,
    MOST_STATES,
    NEGLIGIBLE,
    Budget,
    Step,
    checkpoints,
    reach,
    too_large,
    total_chance,
)
from threecard.analysis.trip.walk import Walk, seconds_by_a_wall
from threecard.core.amounts import MAX_CENTS, credits
from threecard.core.errors import AmountError, LimitError
from threecard.core.frozen import FrozenMap
from threecard.core.progress import reporting
from threecard.core.shown import Result
from threecard.exact.pricing import round_distribution
from threecard.game.settle import Stakes, cents_to_cover
from threecard.lookup.hands import Array
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

PERCENTILES = (5, 25, 50, 75, 95)
_FINE_STEP = (
    300  # units that a round can lose. With more, each point of the fan is dear, so it has fewer
)
_LEAST_RISK = Fraction(1, 10**8)


class Moment(NamedTuple):
    """The bankroll after some rounds, counting trips that have stopped at what they stopped with."""

    rounds: int
    bust: float
    percentiles: tuple[int, ...]  # in cents, for each of PERCENTILES


@dataclass(frozen=True, repr=False)
class Risk(Result):
    rules: Rules
    cents: Stakes
    _priced: Stakes  # what the chances are for: `cents`, unless no multiple will do
    _strategy: Strategy
    bankroll_cents: int
    rounds: int
    goal_cents: int | None
    bust: float
    ahead: float
    reached_goal: float
    mean_final_cents: float
    percentiles: FrozenMap[int, int]  # of the final bankroll, in cents
    fan: tuple[Moment, ...]
    max_bust: float | None = None  # the risk that the bankroll was chosen for
    multiple: int | None = (
        None  # of the stakes given, where it is the stakes that were chosen; 0 if none will do
    )

    @property
    def strategy(self) -> str:
        return self._strategy.name


def _longest_stay(step: Step, rounds: int, width: int | None) -> int:
    """`rounds`, or fewer if no trip can last so long between two walls `width` apart."""
    if width is None or not step.variance:
        return rounds
    return min(rounds, math.ceil(12 * (width + 1) ** 2 / min(step.variance, 1) + 1000))


def _require_feasible(step: Step, rounds: int, floor: int, ceiling: int | None) -> int:
    """Refuse at once what would take too long. Returns the rounds after which no trip is still going."""
    rounds = _longest_stay(step, rounds, None if ceiling is None else ceiling - floor)
    seconds, by_a_wall = 0.0, seconds_by_a_wall(step)
    for before, now in pairwise(
        sorted({0, *(math.ceil(rounds / 1.3**back) for back in range(140))})
    ):
        low, high = reach([(step, now)])
        states = min(high, high if ceiling is None else ceiling) - max(low, floor) + 1
        if max(states, 0) + step.high - step.low > MOST_STATES:
            raise too_large("the bankroll could take too many different values")
        walls = (low < floor) + (ceiling is not None and high >= ceiling)
        seconds += (now - before) * min(walls * by_a_wall, step.seconds(max(states, 1)))
        if seconds > MOST_SECONDS:
            raise too_large("it would take more than a minute")
        if states <= 0:
            return now
    return rounds


def plan_trip(
    rules: Rules,
    stakes: Stakes,
    strategy: Strategy,
    bankroll_cents: int,
    rounds: int,
    goal_cents: int | None = None,
) -> Risk:
    if goal_cents is not None and goal_cents <= bankroll_cents:
        raise AmountError(
            f"A goal of {credits(goal_cents)} is not above the bankroll of {credits(bankroll_cents)}. "
            "Give the bankroll to stop at, not the amount to win."
        )
    step = Step(round_distribution(rules, stakes, strategy))
    unit = step.unit_cents
    floor = min(-((bankroll_cents - cents_to_cover(rules, stakes)) // unit), 1)
    ceiling = None if goal_cents is None else -((bankroll_cents - goal_cents) // unit)
    budget, horizon = Budget(), _require_feasible(step, rounds, floor, ceiling)
    trips, fan = Walk(step, horizon, floor, ceiling), []
    with reporting("Planning the trip") as report:
        for played, moment in pairwise(
            [0, *checkpoints(rounds, 60 if -step.low < _FINE_STEP else 16)]
        ):
            trips.play(moment - played, partial(budget.check, report, played / rounds))
            positions, chances = trips.spread()
            places = np.searchsorted(
                np.maximum.accumulate(np.cumsum(chances)), np.array(PERCENTILES) / 100 - NEGLIGIBLE
            )
            cents = tuple(bankroll_cents + unit * int(at) for at in positions[places])
            fan.append(Moment(moment, total_chance(trips.bust.chances), cents))
    return Risk(
        rules=rules,
        cents=stakes,
        _priced=stakes,
        _strategy=strategy,
        bankroll_cents=bankroll_cents,
        rounds=rounds,
        goal_cents=goal_cents,
        bust=fan[-1].bust,
        ahead=total_chance(chances[positions > 0]),
        reached_goal=total_chance(trips.won.chances),
        mean_final_cents=bankroll_cents + unit * float((positions * chances).sum() / chances.sum()),
        percentiles=FrozenMap(zip(PERCENTILES, fan[-1].percentiles, strict=True)),
        fan=tuple(fan),
    )


def smallest_bankroll(
    rules: Rules,
    stakes: Stakes,
    strategy: Strategy,
    max_bust: Fraction,
    rounds: int,
    goal_cents: int | None = None,
) -> int:
    """The least bankroll, in cents, whose chance of going bust is at most `max_bust`."""
    _require_resolvable(max_bust)
    step = Step(round_distribution(rules, stakes, strategy))
    unit, cover = step.unit_cents, cents_to_cover(rules, stakes)
    # Odd cents matter only by bringing the goal one step nearer, so two offsets cover every bankroll.
    offsets = {0} if goal_cents is None else {0, (goal_cents - cover) % unit}
    enough = []
    for offset in offsets:
        ceiling = None if goal_cents is None else -((cover + offset - goal_cents) // unit)
        safe = int(
            np.argmax(np.append(bust_by_bankroll(step, rounds, ceiling), 0) <= float(max_bust))
        )
        enough.append(cover + offset + safe * unit)
    bankroll = min(enough)
    if goal_cents is not None and bankroll >= goal_cents:
        raise AmountError(
            f"No bankroll below the goal of {credits(goal_cents)} is that safe. Raise the goal or the risk."
        )
    if bankroll > MAX_CENTS:
        raise LimitError(
            f"That needs a bankroll above the limit of {credits(MAX_CENTS)}. Lower the stakes."
        )
    return bankroll


def largest_stakes(
    rules: Rules,
    stakes: Stakes,
    strategy: Strategy,
    bankroll_cents: int,
    max_bust: Fraction,
    rounds: int,
    goal_cents: int | None = None,
) -> Risk:
    """The trip at the largest whole multiple of `stakes` that keeps within `max_bust`. A fixed stake stays.

    If none does, the multiple is 0 and the trip is the one at the stakes given.
    """
    _require_resolvable(max_bust)
    fixed = [bet for bet in stakes if rules.wagers[bet].progressive]

    def times(multiple: int) -> Stakes:
        return Stakes(
            (bet, cents if bet in fixed else cents * multiple) for bet, cents in stakes.items()
        )

    @cache
    def trip(multiple: int) -> Risk:
        return plan_trip(rules, times(multiple), strategy, bankroll_cents, rounds, goal_cents)

    base, step = (cents_to_cover(rules, times(multiple)) for multiple in (0, 1))
    most = (bankroll_cents - base) // (step - base) if step > base else 1
    if goal_cents is None and not (
        base and trip(1).bust > max_bust
    ):  # the risk rises with the stakes
        safe = bisect_left(
            range(1, most + 1), True, key=lambda multiple: trip(multiple).bust > max_bust
        )
    else:  # bolder stakes may reach the goal or outrun a fixed cost more safely, so each has to be tried
        tries = Budget().rounds("Trying the stakes", range(most, 0, -1), most)
        safe = next((multiple for multiple in tries if trip(multiple).bust <= max_bust), 0)
    return replace(trip(max(safe, 1)), cents=times(safe), max_bust=float(max_bust), multiple=safe)


def _require_resolvable(max_bust: Fraction) -> None:
    if max_bust < _LEAST_RISK:
        raise LimitError(
            "The planner is exact to 1 in 100 million. Ask for a risk of at least 0.000001%."
        )


def bust_by_bankroll(step: Step, rounds: int, ceiling: int | None) -> Array:
    """[units above the least playable bankroll]: the chance of going bust. Past its end the chance is negligible."""
    if ceiling is None:
        return _falls(step, rounds)
    rounds = _longest_stay(step, rounds, ceiling)
    deepest = max(-reach([(step, moment)])[0] for moment in checkpoints(rounds, 12)[1:]) + 1
    states = max(min(deepest, ceiling), 1)
    back = step.turned(states)
    if states + back.high - back.low > MOST_STATES or rounds * back.seconds(states) > MOST_SECONDS:
        raise too_large("it would take more than a minute")
    below = max(back.high, 0)
    bust = np.concatenate([np.ones(below), np.zeros(states)])
    for _ in Budget().rounds("Finding the bankroll", range(rounds), rounds):
        after = np.concatenate(
            [np.zeros(max(back.low, 0)), back.spread(bust), np.zeros(max(-back.high, 0))]
        )
        bust[below:] = after[below - min(back.low, 0) :][:states]
    return bust[below:]


def _falls(step: Step, rounds: int) -> Array:
    """With no goal. How far the sum ever falls has the chances of a walk turned round, on a floor that holds it."""
    depth = 1 - reach([(step, rounds)], on_the_way=True)[0]
    if depth > MOST_STATES:
        raise too_large("the bankroll could take too many different values")
    back = step.turned(depth)
    _require_feasible(back, rounds, 0, None)
    walk, budget = Walk(back, rounds, 0, holds=True), Budget()
    with reporting("Finding the bankroll") as report:
        for played, moment in pairwise(checkpoints(rounds, 8)):
            walk.play(moment - played, partial(budget.check, report, played / rounds))
    deeper = np.cumsum(walk.live.chances[::-1])[::-1]
    falls: Array = np.concatenate([np.ones(walk.live.start), deeper, [0]])[1:].clip(0, 1)
    return falls
