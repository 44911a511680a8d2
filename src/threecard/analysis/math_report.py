"""The figures that a test lab asks for, beyond those in `Odds`."""

from dataclasses import dataclass

from threecard.analysis.simulation import Run, Simulation
from threecard.exact.counting import count_outcomes
from threecard.exact.odds import Odds, compute_odds
from threecard.rules.actions import all_actions
from threecard.rules.model import Rules
from threecard.rules.outcome import question_for
from threecard.rules.settle import net_cents
from threecard.rules.stakes import Stakes, check_stakes, unit_stakes
from threecard.rules.strategy import Strategy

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
    maximum = Stakes((bet, rules.limits(bet)[1]) for bet in rules.bets)
    odds = compute_odds(rules, mix, strategy, every_bet=True)
    return MathReport(odds, strategy, confidence, maximum, _largest_win(rules, maximum), run.finish())


def _largest_win(rules: Rules, stakes: Stakes) -> int:
    """With any legal action."""
    actions = all_actions(rules)
    return max(
        net_cents(rules, stakes, action, outcome)
        for outcome in count_outcomes(question_for(rules, stakes))
        for action in (actions if outcome.may_raise_more else actions[:2])
    )
