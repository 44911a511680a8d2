"""The figures that a test lab asks for, beyond those in `Odds`."""

from dataclasses import dataclass

from threecard.analysis.lab.simulation import Run, Simulation
from threecard.analysis.odds.cost import Odds, compute_odds
from threecard.exact.bank import exposure_cents
from threecard.exact.counting import count_outcomes
from threecard.exact.decision import net_cents
from threecard.game.model import MOST_SEATS
from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes, unit_stakes
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import Strategy

BAND_ROUNDS = tuple(10**power for power in range(3, 8))


@dataclass(frozen=True)
class MathReport:
    odds: Odds  # with every bet on offer priced, staked or not
    strategy: Strategy
    confidence: float
    table_maximum: Stakes
    largest_win_cents: int  # net, to one seat at those stakes
    table_exposure_cents: int  # no round costs the bank more, with every seat at those stakes
    simulation: Simulation
    bet_by_bet: Simulation  # of every bet on offer; the same one, if the mix has them all


def build_report(
    rules: Rules,
    stakes: Stakes | None,
    strategy: Strategy,
    *,
    confidence: float,
    rounds: object,
    seed: object,
) -> MathReport:
    mix = stakes or check_stakes(rules, unit_stakes(rules))
    run = Run(rules, mix, [strategy], rounds, seed, None)
    maximum = Stakes((bet, rules.limits(bet)[1]) for bet in rules.bets)
    odds = compute_odds(rules, mix, strategy, every_bet=True)
    of_the_mix, every = (
        run.finish(),
        Stakes((bet, one.stake_cents) for bet, one in odds.bets.items()),
    )
    bet_by_bet = (
        of_the_mix
        if every == mix
        else Run(rules, every, [strategy], rounds, run.seed, None).finish()
    )
    exposure = exposure_cents(rules, [maximum] * MOST_SEATS)
    return MathReport(
        odds,
        strategy,
        confidence,
        maximum,
        _largest_win(rules, maximum),
        exposure,
        of_the_mix,
        bet_by_bet,
    )


def _largest_win(rules: Rules, stakes: Stakes) -> int:
    """With any legal action."""
    return max(
        net_cents(rules, stakes, action, outcome)
        for outcome in count_outcomes(spec_for(rules, stakes))
        for action in rules.legal_actions(outcome) or (None,)
    )
