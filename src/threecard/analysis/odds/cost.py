"""What each bet costs alone, and what a mix of them costs together."""

import math
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from threecard.analysis.odds.outcome_rows import OutcomeOdds, outcome_rows
from threecard.analysis.odds.policy_words import policy_words
from threecard.cards.deck import write_cards
from threecard.core.distribution import Distribution
from threecard.core.frozen import FrozenMap
from threecard.core.shown import Result, optional, published
from threecard.exact.border import Leak, worst_leaks
from threecard.exact.decision import deciding_stakes, uncapped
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
from threecard.exact.thresholds import ChartRow, best_chart, chart_text
from threecard.game.model import FOLD, RAISE_OF
from threecard.game.outcome import CountSpec, Tally
from threecard.game.settle import Payout, Stakes, unit_stakes
from threecard.game.strategy import CHART, OPTIMAL, Strategy
from threecard.game.wager import ANTE, Wager
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes


class MeterRun(NamedTuple):
    """One meter. The long-run figures are None if no line pays from it."""

    now_cents: int  # where it stood for the bet's own figures
    average_cents: Fraction | None = None
    # The rounds between wins of all of it, or of a part of it where no line pays it all.
    rounds_between: Fraction | None = None


class LongRun(NamedTuple):
    """The figures are for one seat, with envy apart, and with no rounding of what is paid out."""

    house_edge: Fraction
    meters: FrozenMap[str, MeterRun]


def long_run(rules: Rules, wager: Wager, tally: Tally) -> LongRun:
    """Return the edge and each meter's average over time, from the tally of the bet made alone.

    On average a meter pays out what is put in, which is the whole cents fed to it from each stake
    and its reset after each jackpot. So

        average = (fed + P(jackpot) * reset) / sum of (P(line) * the line's share of the meter)

    >>> import threecard as tc
    >>> rules = "standard | meter-reset=1000 | meter-share=20%"
    >>> tc.odds(rules).bets["progressive"].long_run.meters["progressive"].average_cents
    Fraction(542000, 1)
    """
    stakes = Stakes({wager.name: wager.fixed_cents})
    mean = price(rules.at(dict.fromkeys(rules.meters, 0)), stakes, tally).mean
    deals = sum(tally.values())
    meters = {}
    for meter in wager.meters:
        # The chance of each share of this meter being won.
        claims: dict[Fraction, Fraction] = defaultdict(Fraction)
        for (_, outcome), count in tally.items():
            line = outcome.classify(wager.classifiers[False])
            pay = None if line is None else wager.lines[line].pay
            if pay and pay.meter_share and pay.meter == meter.name:
                claims[pay.meter_share] += Fraction(count, deals)
        now = rules.table.meters[meter.name]
        if not claims:
            meters[meter.name] = MeterRun(now)
            continue
        jackpot = sum(chance for share, chance in claims.items() if share >= 1)
        put_in = Fraction(meter.fed_cents(wager.fixed_cents) + jackpot * meter.reset_cents)
        average = put_in / sum(share * chance for share, chance in claims.items())
        meters[meter.name] = MeterRun(now, average, Fraction(1, jackpot or sum(claims.values())))
        mean += put_in
    return LongRun(-mean / wager.fixed_cents, FrozenMap(meters))


def break_even_meter(rules: Rules, wager: Wager, tally: Tally) -> int | None:
    """Return the lowest meter at which the bet has no edge, if it has just one meter that pays."""
    if len(wager.meters) != 1:
        return None
    stakes = Stakes({wager.name: wager.fixed_cents})

    def mean(meter_cents: int) -> Fraction:
        return price(rules.at({wager.meters[0].name: meter_cents}), stakes, tally).mean

    # At multiples of `step` no share of the meter is rounded, so there the mean is a straight line.
    step = math.lcm(*(line.pay.meter_share.denominator for line in wager.lines))
    slope = (mean(step) - mean(0)) / step
    if not slope:
        return None
    lowest = max(0, math.ceil(-mean(0) / slope))
    return lowest + bisect_left(range(step), Fraction(0), key=lambda more: mean(lowest + more))


@dataclass(frozen=True, repr=False)
class BetOdds(Result):
    """One bet made alone, per unit staked. The Ante includes every wager that comes with it."""

    name: str
    title: str
    stake_cents: int
    house_edge: Fraction  # the expected loss over the first stake
    element_of_risk: Fraction  # the same loss over all the money put up
    hit_rate: Fraction
    push_rate: Fraction
    variance: Fraction
    outcomes: tuple[OutcomeOdds, ...]
    _payouts: tuple[tuple[Payout, ...], ...]  # what the net of each outcome is made of
    mean_stake: Fraction = Fraction(1)  # all the money put up, on average
    play_rate: Fraction | None = optional()  # of the Ante only
    # The rest are for a progressive only. With several meters it has no break-even meter.
    break_even_meter_cents: int | None = None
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
    # What the round costs beyond its bets priced alone, because a fold changes some of them.
    forfeit_cost_cents: Fraction
    distribution: tuple[Chance, ...]


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """What a table costs. With no Ante the strategy's parts are empty."""

    rules: Rules
    cents: Stakes
    deals: int
    bets: FrozenMap[str, BetOdds]
    round: RoundOdds
    _strategy: Strategy

    @published
    def seen(self) -> str:
        """The cards known to be out of the deck."""
        return write_cards(self.rules.seen)

    @published
    def strategy(self) -> str:
        return self._strategy.name

    @published
    def strategy_words(self) -> str:
        if ANTE not in self.cents:
            return ""
        return policy_words(self.rules, policy_for(self.rules, self.cents, self._strategy))

    @published
    def strategy_chart(self) -> tuple[ChartRow, ...]:
        """The best chart of plain thresholds, whichever strategy was priced."""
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
        if ANTE not in self.cents or self._strategy == OPTIMAL:
            return ()
        return worst_leaks(self.rules, self.cents, self._strategy)


def compute_odds(
    rules: Rules, stakes: Stakes | None, strategy: Strategy = OPTIMAL, *, every_bet: bool = False
) -> Odds:
    """Price the round, and each bet in it. With `every_bet`, also price those with no stake.

    No stakes means a round of 1 credit on the first bet, with every bet priced.
    """
    priced = {**unit_stakes(rules), **(stakes or {})} if every_bet or not stakes else stakes
    stakes = stakes or check_stakes(rules, None)
    # The round is counted first, since a bet alone can then be priced from that count.
    net = round_distribution(rules, stakes, strategy)
    bets = FrozenMap((bet, price_bet(rules, bet, cents, strategy)) for bet, cents in priced.items())
    chances = tuple(Chance(*item) for item in net.probabilities())
    forfeit_cost = _forfeit_cost(rules, stakes, strategy)
    together = RoundOdds(net.mean, net.variance, net.hit_rate, forfeit_cost, chances)
    return Odds(rules, stakes, CountSpec.of(rules, ()).deals, bets, together, strategy)


def _forfeit_cost(rules: Rules, stakes: Stakes, strategy: Strategy) -> Fraction:
    plain = uncapped(without_fee(rules))
    if ANTE not in stakes or len(deciding_stakes(plain, stakes)) == 1:
        return Fraction(0)
    alone = sum(round_mean(plain, Stakes({bet: cents}), strategy) for bet, cents in stakes.items())
    return alone - round_mean(plain, stakes, strategy)


def price_bet(
    rules: Rules, bet: str, cents: int | None = None, strategy: Strategy = OPTIMAL
) -> BetOdds:
    """Price one bet as if it were the only one made, by default at 1 credit or its fixed stake."""
    cents = cents or unit_stakes(rules)[bet]
    rules = without_fee(rules)
    stakes = Stakes({bet: cents})
    tally = count_round(rules, stakes, strategy)
    outcomes, payouts = zip(*outcome_rows(rules, stakes, tally), strict=True)
    net = Distribution.of((int(outcome.net * cents), outcome.combinations) for outcome in outcomes)
    edge = -net.mean / cents
    odds = BetOdds(
        name=bet,
        title=rules.title(bet),
        stake_cents=cents,
        house_edge=edge,
        element_of_risk=edge,
        hit_rate=net.hit_rate,
        push_rate=Fraction(dict(net.weights).get(0, 0), net.total),
        variance=net.variance / cents**2,
        outcomes=outcomes,
        _payouts=payouts,
    )
    if bet == ANTE:
        raises = Distribution.of(
            (RAISE_OF[action or FOLD], count) for (action, _), count in tally.items()
        )
        put_up = 1 + len(rules.tied_bets) + raises.mean
        return replace(
            odds, element_of_risk=edge / put_up, mean_stake=put_up, play_rate=raises.hit_rate
        )
    wager = rules.wagers[bet]
    if wager.progressive:
        return replace(
            odds,
            break_even_meter_cents=break_even_meter(rules, wager, tally),
            envy_mean_cents=envy_given(rules, bet).mean,
            long_run=long_run(rules, wager, tally),
        )
    return odds
