"""Whole trips dealt card by card, to check the planner."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from threecard.analysis.lab.experiment import Experiment, choose_seed
from threecard.analysis.trip.risk import Risk
from threecard.core.amounts import read_count
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.core.shown import Result, internal
from threecard.game.settle import cents_to_cover
from threecard.lookup.hands import Array
from threecard.sim.dealer import Dealer, Order, table_cells
from threecard.sim.streams import batches

MOST_ROUNDS = 10**8  # over all the trips
MOST_ROUNDS_A_TRIP = 10**6
_PATHS_KEPT = 30
_POINTS_A_PATH = 200


@dataclass(frozen=True, repr=False)
class Trips(Result):
    """Holds the shares of some dealt trips that ended in each way."""

    seed: int
    trips: int
    bust: float
    ahead: float
    reached_goal: float
    exact: Risk = internal()
    # The first few trips' bankrolls in cents, and the rounds at which they are sampled.
    paths: tuple[tuple[int, ...], ...] = internal()
    moments: tuple[int, ...] = internal()


def simulate_trips(exact: Risk, trips: object, seed: object = None) -> Trips:
    """Deal trips like the one planned.

    Each takes the next `exact.rounds` deals of the run with this seed, and ignores those that come
    after it has stopped.
    """
    count = read_count(trips, what="the number of trips")
    seed = choose_seed(seed)
    rounds = exact.rounds
    if count * rounds > MOST_ROUNDS or rounds > MOST_ROUNDS_A_TRIP:
        raise LimitError(
            f"Trips may have {MOST_ROUNDS_A_TRIP:,} rounds each and {MOST_ROUNDS:,} in all. "
            "Deal fewer."
        )
    experiment = Experiment(exact.rules, exact.trip.stakes, [exact.trip.strategy])
    nets = experiment.nets().ravel()
    if abs(nets).max() * rounds >= 2**62:
        raise LimitError(
            "These stakes and pays are too large to follow through a trip. Lower them."
        )
    nets = nets.astype(np.int64)
    start = exact.bankroll_cents
    cover = cents_to_cover(exact.rules, exact.trip.stakes)
    goal = exact.goal_cents or np.iinfo(np.int64).max
    moments = np.unique(np.linspace(0, rounds, _POINTS_A_PATH + 1).astype(int))
    tallies = np.zeros(3, np.int64)
    paths: list[tuple[int, ...]] = []
    for cells in _trip_cells(experiment.dealer.order, seed, count, rounds):
        bankrolls = np.insert(nets[cells], 0, start, axis=1).cumsum(axis=1)
        stops = (bankrolls < cover) | (bankrolls >= goal)
        last = np.where(stops.any(axis=1), stops.argmax(axis=1), rounds)
        final = bankrolls[np.arange(len(cells)), last]
        tallies += [(final < cover).sum(), (final > start).sum(), (final >= goal).sum()]
        for trip in range(min(len(cells), _PATHS_KEPT - len(paths))):
            paths.append(tuple(bankrolls[trip, np.minimum(moments, last[trip])].tolist()))
    bust, ahead, reached = (tallies / count).tolist()
    return Trips(seed, count, bust, ahead, reached, exact, tuple(paths), tuple(moments.tolist()))


def _trip_cells(order: Order, seed: int, trips: int, rounds: int) -> Iterator[Array]:
    """Yield the cells by [trip, round], for some whole trips at a time."""
    spare = np.empty(0, np.intp)
    dealer = Dealer(order, at_a_table=True)
    dealer.prepare(trips * rounds)
    for batch in tracked("Dealing trips", list(batches(seed, trips * rounds))):
        spare = np.concatenate([spare, *table_cells([dealer], batch)])
        whole = len(spare) // rounds * rounds
        if whole:
            yield spare[:whole].reshape(-1, rounds)
            spare = spare[whole:]
