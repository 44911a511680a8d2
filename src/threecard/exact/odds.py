"""What each bet costs alone, and what a mix of them costs together."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from threecard.core.distribution import Distribution
from threecard.core.frozen import FrozenMap
from threecard.core.names import sentence
from threecard.core.shown import Shown
from threecard.exact.counting import count_all_deals
from threecard.exact.plan import count_round, deciding_stakes, plan_for, round_distribution
from threecard.exact.summary import summarise
from threecard.rules.games import ANTE, ANTE_BONUS
from threecard.rules.grades import grade_title
from threecard.rules.model import ACTIONS, FOLD, Rules
from threecard.rules.outcome import SHOWDOWNS, Outcome, Tally
from threecard.rules.settle import envy_cents, net_cents, price
from threecard.rules.stakes import Stakes, check_stakes, unit_stakes
from threecard.rules.strategy import OPTIMAL, Strategy

_SHOWDOWN_NAMES = dict(zip(SHOWDOWNS, ("dealer does not qualify", "win", "tie", "lose"), strict=True))


class OutcomeOdds(NamedTuple):
    name: str
    line: str | None  # of the paytable; on the Ante, of the Ante Bonus
    combinations: int
    probability: Fraction
    net: Fraction  # per unit staked

    @property
    def contribution(self) -> Fraction:
        """These add up to minus the house edge."""
        return self.probability * self.net


@dataclass(frozen=True, repr=False)
class BetOdds(Shown):
    """One bet made alone, per unit staked. The Ante's figures include its Play bet and its bonus."""

    name: str
    stake_cents: int
    house_edge: Fraction  # the expected loss over the first stake
    element_of_risk: Fraction  # the same loss over all the money put up
    hit_rate: Fraction
    push_rate: Fraction
    variance: Fraction
    outcomes: tuple[OutcomeOdds, ...]
    mean_stake: Fraction = Fraction(1)  # all the money put up, on average
    play_rate: Fraction | None = None  # the Ante only
    break_even_meter_cents: int | None = None  # the progressive only, as is the next
    envy_mean_cents: Fraction | None = None  # what each further seat adds

    @property
    def standard_deviation(self) -> float:
        return math.sqrt(self.variance)


class Chance(NamedTuple):
    net_cents: int
    probability: Fraction


@dataclass(frozen=True, repr=False)
class RoundOdds(Shown):
    """All the stakes together, in cents and cents squared."""

    mean_cents: Fraction
    variance: Fraction
    hit_rate: Fraction
    forfeit_cost_cents: Fraction  # what it costs beyond its bets priced alone, because a fold forfeits some
    distribution: tuple[Chance, ...]


@dataclass(frozen=True, repr=False)
class Odds(Shown):
    rules: Rules
    cents: Stakes
    strategy: str
    strategy_words: str  # empty with no Ante
    deals: int
    bets: FrozenMap[str, BetOdds]
    round: RoundOdds


def compute_odds(rules: Rules, stakes: Stakes | None, strategy: Strategy = OPTIMAL) -> Odds:
    """With no stakes, every bet on offer is priced, and the round is 1 credit on the Ante."""
    bets = FrozenMap(
        (bet, price_bet(rules, bet, cents, strategy)) for bet, cents in (stakes or unit_stakes(rules)).items()
    )
    stakes = stakes or check_stakes(rules, None)
    together = round_distribution(rules, stakes, strategy)
    alone = -sum(bets[bet].house_edge * cents for bet, cents in stakes.items())
    chances = tuple(Chance(*item) for item in together.probabilities())
    round_odds = RoundOdds(together.mean, together.variance, together.hit_rate, alone - together.mean, chances)
    words = summarise(plan_for(rules, stakes, strategy)).words if ANTE in stakes else ""
    return Odds(rules, stakes, strategy.name, words, count_all_deals(rules), bets, round_odds)


def round_mean(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Fraction:
    """The mean net in cents. Means add, so this needs no joint counts."""
    linked = deciding_stakes(rules, stakes) if ANTE in stakes else Stakes()
    parts = [linked, *(Stakes({bet: cents}) for bet, cents in stakes.items() if bet not in linked)]
    return sum((round_distribution(rules, part, strategy).mean for part in parts if part), Fraction(0))


def price_bet(rules: Rules, bet: str, cents: int, strategy: Strategy = OPTIMAL) -> BetOdds:
    stakes = Stakes({bet: cents})
    tally = count_round(rules, stakes, strategy)
    rows: Counter[tuple[tuple[int, ...], str, str | None, int]] = Counter()
    for (action, outcome), count in tally.items():
        rows[*_row(rules, bet, action, outcome), net_cents(rules, stakes, action, outcome)] += count
    net = Distribution.of((row[-1], count) for row, count in rows.items())
    outcomes = tuple(
        OutcomeOdds(name, line, count, Fraction(count, net.total), Fraction(paid, cents))
        for (_, name, line, paid), count in sorted(rows.items(), key=lambda item: item[0][0])
    )
    edge = -net.mean / cents
    push_rate = Fraction(dict(net.weights).get(0, 0), net.total)
    odds = BetOdds(bet, cents, edge, edge, net.hit_rate, push_rate, net.variance / cents**2, outcomes)
    if bet == ANTE:
        raises = Distribution.of((ACTIONS.index(action or FOLD), count) for (action, _), count in tally.items())
        put_up = 1 + raises.mean
        return replace(odds, element_of_risk=edge / put_up, mean_stake=put_up, play_rate=raises.hit_rate)
    if rules.game.bets[bet].metered:
        envy = Distribution.of((envy_cents(rules, outcome.hand), count) for (_, outcome), count in tally.items())
        return replace(odds, break_even_meter_cents=_break_even(rules, stakes, tally), envy_mean_cents=envy.mean)
    return odds


def _row(rules: Rules, bet: str, action: str | None, outcome: Outcome) -> tuple[tuple[int, ...], str, str | None]:
    """Where an outcome stands in its bet's table, its name there, and the line that pays it."""
    if action == FOLD:
        return (1,), "Fold", None
    table = rules.paytables.get(ANTE_BONUS if bet == ANTE else bet)
    line = table.line_for[getattr(outcome, table.kind.pays_on)] if table else None
    place = -table.kind.grades.index(line) if table and line else 0
    if action is None:
        return (place,), sentence(grade_title(line or "anything else")), line
    verb = action.replace("-", " ")
    name = f"{grade_title(line)}: {verb}" if line else verb
    order = (place, -ACTIONS.index(action), SHOWDOWNS.index(outcome.showdown))
    return order, sentence(f"{name}, {_SHOWDOWN_NAMES[outcome.showdown]}"), line


def _break_even(rules: Rules, stakes: Stakes, tally: Tally) -> int | None:
    """The lowest meter at which the bet has no edge; None if the meter pays nothing."""

    def mean(meter_cents: int) -> Fraction:
        return price(replace(rules, meter_cents=meter_cents), stakes, tally).mean

    whole = math.lcm(*(pay.meter_share.denominator for bet in stakes for pay in rules.paytables[bet].lines.values()))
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
