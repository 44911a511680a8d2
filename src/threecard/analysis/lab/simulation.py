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
from threecard.analysis.lab.fit import Fit, goodness_of_fit, z_score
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
from threecard.game.wager import ANTE
from threecard.lookup.hands import Array
from threecard.sim.streams import batches
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

CONFIDENCE = 0.95
MOST_LOGGED_ROUNDS = 10**9


class Observed(NamedTuple):
    net_cents: int
    rounds: int


class Check(NamedTuple):
    """A mean net per round, simulated and exact."""

    name: str
    mean_cents: float
    exact_mean_cents: Fraction
    standard_error_cents: float  # from the exact variance


@dataclass(frozen=True, repr=False)
class Simulation(Result):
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
    standard_error_cents: (
        float  # from the exact variance, which a sample with no jackpot would understate
    )
    distribution: tuple[Observed, ...]
    bets: FrozenMap[str, Check]
    comparisons: FrozenMap[
        str, Check
    ]  # each other strategy's net less this one's, on the same deals
    _fit: Fit
    _exact: Distribution
    _trace: tuple[tuple[int, float], ...] = field(
        compare=False
    )  # rounds so far, and the mean net by then

    @property
    def fit_p_value(self) -> float:
        return self._fit.p_value


def reference_cents(stakes: Stakes) -> int:
    """What an edge of the whole round is taken over: the Ante, or without one all the stakes."""
    return stakes.get(ANTE, sum(stakes.values()))


def rounds_for_precision(
    rules: Rules, stakes: Stakes, strategy: Strategy, precision: Fraction
) -> int:
    """The rounds that narrow the band on the edge to plus or minus `precision`.

    The exact variance fixes this in advance, so stopping there cannot bias the result.
    """
    if precision <= 0:
        raise AmountError("A precision must be above zero, such as 0.01 (points of edge).")
    variance = round_distribution(rules, stakes, strategy).variance
    rounds = math.ceil(
        Fraction(z_score(CONFIDENCE)) ** 2 * variance / (precision * reference_cents(stakes)) ** 2
    )
    if rounds > MAX_ROUNDS:
        raise LimitError(
            f"That precision needs more than the limit of {MAX_ROUNDS:,} rounds. Ask for less."
        )
    return max(rounds, 1)


class Run:
    """A simulation under way. `steps` deals it, and `result` may be asked for between any two steps."""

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
        self.rounds, self.seconds = 0, 0.0
        self.trace: list[tuple[int, float]] = []
        self._exact_tally = count_round(rules, stakes, strategies[0])
        self.exact = price(rules, stakes, self._exact_tally)
        self._nets = self.experiment.nets()
        self._float_nets = self._nets.astype(float)
        self._counts = np.zeros(self._nets.shape, np.int64)

    @property
    def mean_cents(self) -> float:
        return float((self._counts * self._float_nets).sum()) / self.rounds

    def steps(
        self, *, log: TextIO | None = None, scheduler: str | None = None
    ) -> Generator[None, None, None]:
        with closing(self._source(log, scheduler)) as source:
            started = time.perf_counter()
            for counts in source:
                self._counts += counts
                self.rounds += int(counts.sum())
                self.seconds = time.perf_counter() - started
                if (
                    not self.trace or self.rounds > self.trace[-1][0] * 1.03
                ):  # a few hundred points, however long
                    self.trace.append((self.rounds, self.mean_cents))
                yield
                if self.stop.is_set():
                    return

    def _source(self, log: TextIO | None, scheduler: str | None) -> Generator[Array, None, None]:
        if scheduler is not None:
            from threecard.sim.cluster import on_cluster

            return on_cluster(
                self.experiment.dealer.order, self.seed, self.wanted, scheduler, self.stop.is_set
            )
        dealer = self.experiment.dealer
        if log is None:
            dealer.prepare(self.wanted)
            waiting = batches(self.seed, self.wanted, most_chunks=lambda: dealer.batch_chunks)
            return in_threads(dealer.count, waiting, self.threads)
        writer = SimulatedLog(self.experiment, log)
        return (
            dealer.counted(writer.write(*dealer.record(batch)))
            for batch in batches(self.seed, self.wanted)
        )

    def result(self) -> Simulation:
        rules, stakes = self.experiment.rules, self.experiment.stakes
        tally = self.experiment.tally(self._counts)
        seen = price(rules, stakes, tally)
        bets = []
        for bet, cents in stakes.items():
            ours, exact = (
                price(without_fee(rules), Stakes({bet: cents}), counts)
                for counts in (tally, self._exact_tally)
            )
            bets.append(
                Check(bet, float(ours.mean), exact.mean, exact.deviation / math.sqrt(self.rounds))
            )
        others = map(self._compare, range(1, len(self.experiment.strategies)))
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
            distribution=tuple(Observed(*item) for item in seen.weights),
            bets=FrozenMap((bet.name, bet) for bet in bets),
            comparisons=FrozenMap((other.name, other) for other in others),
            _fit=goodness_of_fit(dict(seen.weights), dict(self.exact.weights)),
            _exact=self.exact,
            _trace=(
                *(point for point in self.trace if point[0] < self.rounds),
                (self.rounds, float(seen.mean)),
            ),
        )

    def _compare(self, other: int) -> Check:
        strategy, dealt = self.experiment.strategies[other], self._counts > 0
        gaps = (self.experiment.nets(other) - self._nets)[dealt]
        paired = Distribution.of(zip(gaps.tolist(), self._counts[dealt].tolist(), strict=True))
        exact = difference(
            self.experiment.rules, self.experiment.stakes, self.experiment.strategies[0], strategy
        )
        return Check(
            strategy.name, float(paired.mean), exact.mean, exact.deviation / math.sqrt(self.rounds)
        )

    def finish(self, *, log: StrPath | None = None, scheduler: str | None = None) -> Simulation:
        """Deal to the end, or until Ctrl-C."""
        if log is not None and scheduler is not None:
            raise ThreecardError(
                "A log is written on this machine, so it cannot go with a scheduler. Drop one."
            )
        if log is not None and self.wanted > MOST_LOGGED_ROUNDS:
            raise LimitError(
                f"A log holds at most {MOST_LOGGED_ROUNDS:,} rounds, at about 60 bytes each. Deal fewer."
            )
        with ExitStack() as stack:
            file = None
            if log is not None:
                file = stack.enter_context(
                    stack.enter_context(replacing(log)).open("w", encoding="utf-8", newline="")
                )
            stack.callback(announce, "Dealing", 1)
            for step, _ in enumerate(
                stack.enter_context(closing(self.steps(log=file, scheduler=scheduler)))
            ):
                if step == 0:  # from here on there is something to report
                    stack.enter_context(_interrupt_sets(self.stop))
                announce("Dealing", self.rounds / self.wanted)
        return self.result()


def _named_apart(strategies: Sequence[Strategy]) -> list[Strategy]:
    """Each once. Results are keyed by name, and two functions may share one."""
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
