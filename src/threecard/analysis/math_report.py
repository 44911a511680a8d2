"""The figures that a test lab or a regulator asks for, beyond those in `Odds`."""

from dataclasses import dataclass

from threecard.analysis.lab.simulation import Run, Simulation
from threecard.analysis.odds.cost import Odds, compute_odds
from threecard.exact.bank import exposure_cents
from threecard.exact.counting import count_outcomes
from threecard.exact.decision import net_cents
from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules

# The lengths of play for which the return is given a band.
BAND_ROUNDS = tuple(10**power for power in range(3, 8))


@dataclass(frozen=True)
class MathReport:
    """A report covers the bets that `odds` has stakes on."""

    odds: Odds
    strategy: Strategy
    confidence: float
    simulation: Simulation
    # The largest stake that the table takes on each of those bets.
    table_maximum: Stakes
    # The most that one seat can net at those stakes.
    largest_win_cents: int
    # No round costs the bank more than this, with every seat at those stakes.
    table_exposure_cents: int


def build_report(
    rules: Rules, stakes: Stakes, strategy: Strategy, *, confidence: float, rounds: int, seed: int
) -> MathReport:
    # A run checks its arguments when it is made, so a mistake is refused before any counting.
    run = Run(rules, stakes, [strategy], rounds, seed, None)
    maximum = Stakes((bet, rules.limits(bet)[1]) for bet in stakes)
    largest_win = max(
        net_cents(rules, maximum, action, outcome)
        for outcome in count_outcomes(spec_for(rules, maximum))
        for action in (rules.legal_actions(outcome) if ANTE in stakes else (None,))
    )
    return MathReport(
        odds=compute_odds(rules, stakes, strategy),
        strategy=strategy,
        confidence=confidence,
        simulation=run.finish(),
        table_maximum=maximum,
        largest_win_cents=largest_win,
        table_exposure_cents=exposure_cents(rules, [maximum] * rules.most_seats),
    )
