"""The figures that a test lab asks for, beyond those in `Odds`."""

from dataclasses import dataclass, replace

from threecard.analysis.simulation import Run, Simulation
from threecard.core.frozen import FrozenMap
from threecard.exact.odds import Odds, compute_odds, price_bet
from threecard.exact.plan import count_round
from threecard.rules.model import Rules
from threecard.rules.settle import net_cents
from threecard.rules.stakes import Stakes, check_stakes, unit_stakes
from threecard.rules.strategy import Strategy, read_strategy

BAND_ROUNDS = tuple(10**power for power in range(3, 8))


@dataclass(frozen=True)
class MathReport:
    odds: Odds  # with every bet on offer priced, staked or not
    strategy: Strategy
    confidence: float
    table_maximum: Stakes
    largest_win_cents: int  # net, to one seat at those stakes
    simulation: Simulation


def build_report(
    rules: Rules, stakes: Stakes | None, strategy: Strategy, *, confidence: float, rounds: object, seed: object
) -> MathReport:
    mix = stakes or check_stakes(rules, unit_stakes(rules))
    run = Run(rules, mix, [strategy], rounds, seed, None)
    every = FrozenMap(
        (bet, price_bet(rules, bet, mix.get(bet, unit), strategy)) for bet, unit in unit_stakes(rules).items()
    )
    maximum = Stakes((bet, rules.limits(bet)[1]) for bet in rules.bets)
    outcomes = {
        outcome for _, outcome in count_round(replace(rules, exposed=0), maximum, read_strategy(rules, "always"))
    }
    largest = max(net_cents(rules, maximum, action, outcome) for outcome in outcomes for action in rules.actions)
    odds = replace(compute_odds(rules, mix, strategy), bets=every)
    return MathReport(odds, strategy, confidence, maximum, largest, run.finish())
