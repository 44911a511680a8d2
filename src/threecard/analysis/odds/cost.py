"""What each bet costs alone, and what a mix of them costs together."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from threecard.analysis.odds.long_run import LongRun, long_run
from threecard.analysis.odds.outcome_rows import OutcomeOdds, outcome_rows
from threecard.analysis.odds.policy_words import policy_words
from threecard.core.distribution import Distribution
from threecard.core.frozen import FrozenMap
from threecard.core.shown import Result, optional, published
from threecard.exact.chart import ChartRow, best_chart, chart_text
from threecard.exact.decision import deciding_stakes, uncapped
from threecard.exact.leaks import Leak, worst_leaks
from threecard.exact.policies import policy_for
from threecard.exact.pricing import (
    count_round,
    decision_edge,
    envy_given,
    price,
    round_distribution,
    round_mean,
    without_fee,
)
from threecard.game.model import FOLD, RAISE_OF
from threecard.game.outcome import CountSpec, Tally
from threecard.game.settle import Payout, Stakes, unit_stakes
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import CHART, OPTIMAL, Strategy


@dataclass(frozen=True, repr=False)
class BetOdds(Result):
    """One bet made alone, per unit staked. The Ante's figures include every wager that comes with it."""

    name: str
    title: str
    stake_cents: int
    house_edge: Fraction  # the expected loss over the first stake
    element_of_risk: Fraction  # the same loss over all the money put up
    hit_rate: Fraction
    push_rate: Fraction
    variance: Fraction
    outcomes: tuple[OutcomeOdds, ...]
    _payouts: tuple[tuple[Payout, ...], ...]  # [outcome]: what its net is made of
    mean_stake: Fraction = Fraction(1)  # all the money put up, on average
    play_rate: Fraction | None = optional()  # the Ante only
    break_even_meter_cents: int | None = (
        None  # a progressive only, as are the next two; None with several meters
    )
    envy_mean_cents: Fraction | None = optional()  # what each further seat adds
    long_run: LongRun | None = optional()

    @published
    def standard_deviation(self) -> float:
        return math.sqrt(self.variance)


class Chance(NamedTuple):
    net_cents: int
    probability: Fraction


@dataclass(frozen=True, repr=False)
class RoundOdds(Result):
    """All the stakes together, in cents and cents squared."""

    mean_cents: Fraction
    variance: Fraction
    hit_rate: Fraction
    forfeit_cost_cents: (
        Fraction  # what it costs beyond its bets priced alone, because a fold changes some
    )
    distribution: tuple[Chance, ...]


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """With no Ante there is no decision, so all that concerns a strategy is empty."""

    rules: Rules
    cents: Stakes
    deals: int
    bets: FrozenMap[str, BetOdds]
    round: RoundOdds
    _strategy: Strategy = field(repr=False)

    @published
    def strategy(self) -> str:
        return self._strategy.name

    @published
    def strategy_words(self) -> str:
        return (
            policy_words(self.rules, policy_for(self.rules, self.cents, self._strategy))
            if ANTE in self.cents
            else ""
        )

    @published
    def strategy_chart(self) -> tuple[ChartRow, ...]:
        """The best chart of plain thresholds for these rules and stakes, whichever strategy was priced."""
        return best_chart(self.rules, self.cents) if ANTE in self.cents else ()

    @published
    def strategy_chart_text(self) -> str:
        """The same chart as conditions, which `strategy` takes."""
        return chart_text(self.strategy_chart) if ANTE in self.cents else ""

    @published
    def strategy_chart_house_edge(self) -> Fraction | None:
        return decision_edge(self.rules, self.cents, CHART) if ANTE in self.cents else None

    @published
    def leaks(self) -> tuple[Leak, ...]:
        """Where the strategy loses most against best play."""
        return (
            worst_leaks(self.rules, self.cents, self._strategy)
            if ANTE in self.cents and self._strategy != OPTIMAL
            else ()
        )


def compute_odds(
    rules: Rules, stakes: Stakes | None, strategy: Strategy = OPTIMAL, *, every_bet: bool = False
) -> Odds:
    """With no stakes, the round is 1 credit on the Ante. Then, or with `every_bet`, all those on offer are priced."""
    priced = {**unit_stakes(rules), **(stakes or {})} if every_bet or not stakes else stakes
    stakes = stakes or check_stakes(rules, None)
    together = round_distribution(
        rules, stakes, strategy
    )  # first, since its count can serve for a bet alone
    bets = FrozenMap((bet, price_bet(rules, bet, cents, strategy)) for bet, cents in priced.items())
    chances = tuple(Chance(*item) for item in together.probabilities())
    forfeit_cost = _forfeit_cost(rules, stakes, strategy)
    round_odds = RoundOdds(
        together.mean, together.variance, together.hit_rate, forfeit_cost, chances
    )
    return Odds(rules, stakes, CountSpec.of(rules, ()).deals, bets, round_odds, strategy)


def _forfeit_cost(rules: Rules, stakes: Stakes, strategy: Strategy) -> Fraction:
    plain = uncapped(without_fee(rules))
    if ANTE not in stakes or len(deciding_stakes(plain, stakes)) == 1:
        return Fraction(0)
    alone = sum(round_mean(plain, Stakes({bet: cents}), strategy) for bet, cents in stakes.items())
    return alone - round_mean(plain, stakes, strategy)


def price_bet(rules: Rules, bet: str, cents: int, strategy: Strategy = OPTIMAL) -> BetOdds:
    rules, stakes = without_fee(rules), Stakes({bet: cents})
    tally = count_round(rules, stakes, strategy)
    outcomes, payouts = zip(*outcome_rows(rules, stakes, tally), strict=True)
    net = Distribution.of((int(outcome.net * cents), outcome.combinations) for outcome in outcomes)
    edge, push_rate = -net.mean / cents, Fraction(dict(net.weights).get(0, 0), net.total)
    variance = net.variance / cents**2
    odds = BetOdds(
        bet,
        rules.title(bet),
        cents,
        edge,
        edge,
        net.hit_rate,
        push_rate,
        variance,
        outcomes,
        payouts,
    )
    if bet == ANTE:
        raises = Distribution.of(
            (RAISE_OF[action or FOLD], count) for (action, _), count in tally.items()
        )
        put_up = 1 + len(rules.tied_bets) + raises.mean
        return replace(
            odds, element_of_risk=edge / put_up, mean_stake=put_up, play_rate=raises.hit_rate
        )
    if rules.wagers[bet].progressive:
        break_even = (
            _break_even(rules, stakes, tally) if len(rules.wagers[bet].meters) == 1 else None
        )
        envy, over_time = envy_given(rules, bet).mean, long_run(rules, rules.wagers[bet], tally)
        return replace(
            odds, break_even_meter_cents=break_even, envy_mean_cents=envy, long_run=over_time
        )
    return odds


def _break_even(rules: Rules, stakes: Stakes, tally: Tally) -> int | None:
    """The lowest meter at which the bet has no edge; None if the meter pays nothing."""
    (wager,) = (rules.wagers[bet] for bet in stakes)

    def mean(meter_cents: int) -> Fraction:
        return price(rules.at({wager.meters[0].name: meter_cents}), stakes, tally).mean

    whole = math.lcm(*(line.pay.meter_share.denominator for line in wager.lines))
    empty = mean(0)
    slope = (mean(whole) - empty) / whole
    if not slope:
        return None
    low = max(0, math.ceil(-empty / slope))  # exact, unless shares of the meter round down
    high = low + whole
    if mean(low) >= 0:
        return low
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if mean(middle) >= 0 else (middle, high)
    return high
