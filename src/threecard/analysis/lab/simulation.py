"""A simulation, set beside the exact figures that it checks."""

import math
import signal
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple, TextIO

import numpy as np

from threecard.analysis.lab.experiment import Experiment, choose_seed, choose_threads
from threecard.analysis.lab.fit import Fit, fair_range, goodness_of_fit, z_score
from threecard.analysis.lab.simulated_log import SimulatedLog
from threecard.core.amounts import MAX_ROUNDS, read_count
from threecard.core.distribution import Distribution
from threecard.core.errors import AmountError, LimitError, ThreecardError
from threecard.core.files import StrPath, replacing
from threecard.core.frozen import FrozenMap
from threecard.core.progress import announce
from threecard.core.shown import Result
from threecard.core.threads import in_threads
from threecard.exact.pricing import count_round, difference, price, round_distribution, without_fee
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.game.wager import ANTE
from threecard.lookup.hands import Array
from threecard.sim.streams import batches
from threecard.text.rule_files.rules import Rules

CONFIDENCE = 0.95
# The chance that a fair run is said to disagree. All of a run's checks share it.
FALSE_ALARM = 0.001
MOST_LOGGED_ROUNDS = 10**9
# The trace gains a point when the run has grown by this factor, so it has a few hundred at most.
_TRACE_GROWTH = 1.03


class Observed(NamedTuple):
    net_cents: int
    rounds: int


class Check(NamedTuple):
    """Sets a simulated mean net per round beside the exact one."""

    name: str
    mean_cents: float
    exact_mean_cents: Fraction
    standard_error_cents: float  # from the exact variance
    # A fair run's mean lies between these two, rare prizes included.
    least_cents: float
    most_cents: float

    @property
    def agrees(self) -> bool:
        return self.least_cents <= self.mean_cents <= self.most_cents


@dataclass(frozen=True, repr=False)
class Simulation(Result):
    """Holds what was dealt, and whether it agrees with the exact odds."""

    rules: Rules
    cents: Stakes
    strategy: str
    seed: int
    rounds: int
    interrupted: bool  # if so, it equals a whole run of `rounds` rounds
    seconds: float = field(compare=False)  # dealing and counting only
    net_cents: int
    mean_cents: float
    exact_mean_cents: Fraction
    # This is from the exact variance, which a sample with no jackpot would understate.
    standard_error_cents: float
    fit_p_value: float
    agrees: bool  # whether the fit test and every check passed
    distribution: tuple[Observed, ...]
    bets: FrozenMap[str, Check]
    # Each other strategy's net less this one's, on the same deals.
    comparisons: FrozenMap[str, Check]
    _fit: Fit
    _exact: Distribution
    # The rounds dealt at some moments, and the mean net by then.
    _trace: tuple[tuple[int, float], ...] = field(compare=False)


def reference_cents(stakes: Stakes) -> int:
    """Return what the edge of a whole round is a share of, which is all of its stakes."""
    return sum(stakes.values())


def rounds_for_precision(
    rules: Rules, stakes: Stakes, strategy: Strategy, precision: Fraction
) -> int:
    """Return the rounds that narrow the band on the mean to `precision` of the Ante, each way.

    With no Ante it is a share of all the stakes. The exact variance fixes the rounds in advance,
    so stopping there cannot bias the result.
    """
    if precision <= 0:
        raise AmountError("A precision must be above zero, such as 0.01 (points of edge).")
    variance = round_distribution(rules, stakes, strategy).variance
    half_band_cents = precision * stakes.get(ANTE, reference_cents(stakes))
    rounds = math.ceil(variance * (Fraction(z_score(CONFIDENCE)) / half_band_cents) ** 2)
    if rounds > MAX_ROUNDS:
        raise LimitError(
            f"That precision needs more than the limit of {MAX_ROUNDS:,} rounds. Ask for less."
        )
    return max(rounds, 1)


class Run:
    """A simulation under way. `steps` deals it, and `result` may be asked for between steps."""

    def __init__(
        self,
        rules: Rules,
        stakes: Stakes,
        strategies: Sequence[Strategy],
        rounds: object,
        seed: object,
        threads: object,
    ) -> None:
        self.wanted = read_count(rounds, what="the number of rounds")
        self.seed = choose_seed(seed)
        self.threads = choose_threads(threads)
        self.experiment = Experiment(rules, stakes, _named_apart(strategies))
        self.stop = threading.Event()
        self.rounds = 0
        self.seconds = 0.0
        self.trace: list[tuple[int, float]] = []
        self._exact_tally = count_round(rules, stakes, strategies[0])
        self.exact = price(rules, stakes, self._exact_tally)
        self._nets = self.experiment.nets()
        self._counts = np.zeros(self._nets.shape, np.int64)
        # There is the fit test, a check of each bet, and one of each strategy after the first.
        self._risk_per_check = FALSE_ALARM / (len(stakes) + len(self.experiment.strategies))

    def steps(
        self, *, log: TextIO | None = None, scheduler: str | None = None
    ) -> Generator[None, None, None]:
        """Deal the run, and yield after each batch."""
        nets = self._nets.astype(float)
        with closing(self._counts_by_batch(log, scheduler)) as source:
            started = time.perf_counter()
            for counts in source:
                self._counts += counts
                self.rounds += int(counts.sum())
                self.seconds = time.perf_counter() - started
                if not self.trace or self.rounds > self.trace[-1][0] * _TRACE_GROWTH:
                    mean_cents = float((self._counts * nets).sum()) / self.rounds
                    self.trace.append((self.rounds, mean_cents))
                yield
                if self.stop.is_set():
                    return

    def _counts_by_batch(
        self, log: TextIO | None, scheduler: str | None
    ) -> Generator[Array, None, None]:
        dealer = self.experiment.dealer
        if scheduler is not None:
            from threecard.sim.cluster import on_cluster

            return on_cluster(dealer.order, self.seed, self.wanted, scheduler, self.stop.is_set)
        if log is not None:
            writer = SimulatedLog(self.experiment, log)
            return (writer.deal(batch) for batch in batches(self.seed, self.wanted))
        dealer.prepare(self.wanted)
        waiting = batches(self.seed, self.wanted, most_chunks=lambda: dealer.batch_chunks)
        return in_threads(dealer.count, waiting, self.threads)

    def result(self) -> Simulation:
        """Price the rounds dealt so far, and check them against the exact odds."""
        rules = self.experiment.rules
        stakes = self.experiment.stakes
        tally = self.experiment.tally(self._counts)
        seen = price(rules, stakes, tally)
        fit = goodness_of_fit(dict(seen.weights), dict(self.exact.weights))
        bets = []
        for bet, cents in stakes.items():
            alone = without_fee(rules), Stakes({bet: cents})
            bets.append(self._check(bet, price(*alone, tally), price(*alone, self._exact_tally)))
        others = [self._compare(other) for other in range(1, len(self.experiment.strategies))]
        fits = fit.p_value >= self._risk_per_check
        earlier = [point for point in self.trace if point[0] < self.rounds]
        return Simulation(
            rules=rules,
            cents=stakes,
            strategy=self.experiment.strategies[0].name,
            seed=self.seed,
            rounds=self.rounds,
            interrupted=self.rounds < self.wanted,
            seconds=self.seconds,
            net_cents=seen.sum_cents,
            mean_cents=float(seen.mean),
            exact_mean_cents=self.exact.mean,
            standard_error_cents=self.exact.deviation / math.sqrt(self.rounds),
            fit_p_value=fit.p_value,
            agrees=fits and all(check.agrees for check in bets + others),
            distribution=tuple(Observed(*item) for item in seen.weights),
            bets=FrozenMap((bet.name, bet) for bet in bets),
            comparisons=FrozenMap((other.name, other) for other in others),
            _fit=fit,
            _exact=self.exact,
            _trace=(*earlier, (self.rounds, float(seen.mean))),
        )

    def _check(self, name: str, seen: Distribution, exact: Distribution) -> Check:
        error = exact.deviation / math.sqrt(self.rounds)
        least, most = fair_range(exact, self.rounds, self._risk_per_check)
        return Check(name, float(seen.mean), exact.mean, error, least, most)

    def _compare(self, other: int) -> Check:
        experiment = self.experiment
        strategy = experiment.strategies[other]
        gaps = experiment.nets(other) - self._nets
        seen = Distribution.of(zip(gaps.flat, self._counts.ravel().tolist(), strict=True))
        exact = difference(experiment.rules, experiment.stakes, experiment.strategies[0], strategy)
        return self._check(strategy.name, seen, exact)

    def finish(
        self, *, log: StrPath | None = None, scheduler: str | None = None, force: bool = False
    ) -> Simulation:
        """Deal to the end, or until Ctrl-C. With `force`, the log may replace a file."""
        with ExitStack() as stack:
            file = None
            if log is not None:
                self._require_loggable(scheduler)
                scratch = stack.enter_context(replacing(log, force=force))
                file = stack.enter_context(scratch.open("w", encoding="utf-8", newline=""))
            stack.callback(announce, "Dealing", 1)
            steps = stack.enter_context(closing(self.steps(log=file, scheduler=scheduler)))
            for step, _ in enumerate(steps):
                if step == 0:  # from here on there is something to report
                    stack.enter_context(_interrupt_sets(self.stop))
                announce("Dealing", self.rounds / self.wanted)
        return self.result()

    def _require_loggable(self, scheduler: str | None) -> None:
        if scheduler is not None:
            raise ThreecardError(
                "A log is written on this machine, so it cannot go with a scheduler. Drop one."
            )
        if self.wanted > MOST_LOGGED_ROUNDS:
            raise LimitError(
                f"A log holds at most {MOST_LOGGED_ROUNDS:,} rounds, at about 60 bytes each. "
                "Deal fewer."
            )


def _named_apart(strategies: Sequence[Strategy]) -> list[Strategy]:
    """Return each strategy once, under a name of its own. Two functions may share a name."""
    found: dict[str, Strategy] = {}
    for strategy in dict.fromkeys(strategies):
        name = f"{strategy.name} {len(found) + 1}" if strategy.name in found else strategy.name
        found[name] = replace(strategy, name=name)
    return list(found.values())


@contextmanager
def _interrupt_sets(stop: threading.Event) -> Iterator[None]:
    """Turn Ctrl-C into a request to stop after this batch, so that the counts and the log agree."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
