"""Every deal of a round by action and outcome, and what all its stakes come to together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from threecard.core.distribution import Distribution
from threecard.exact.counting import count_deals, count_outcomes
from threecard.exact.decision import AnyRules, can_be_capped, deciding_stakes, net_cents
from threecard.exact.policies import policy_for
from threecard.game.condition import Classifier
from threecard.game.model import ACTION_OF, GameAtTable
from threecard.game.outcome import CountSpec, Outcome, Tally, spec_for
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL, Strategy
from threecard.game.table import envied_line
from threecard.game.wager import ANTE
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array
from threecard.lookup.policy import Policy, combined, raise_in


def as_tally(counts: Array, actions: Sequence[str | None], outcomes: Sequence[Outcome]) -> Tally:
    """Return counts by [choice, outcome] as a tally, given the action that each choice is."""
    tally: Tally = Counter()
    for choice, outcome in np.argwhere(counts).tolist():
        tally[actions[choice], outcomes[outcome]] += int(counts[choice, outcome])
    return tally


def tally_under(spec: CountSpec, policy: Policy) -> Tally:
    """Count all deals by the policy's action and by outcome."""
    actions = list(ACTION_OF.values())
    return as_tally(count_deals(spec, policy), actions, grading_for(spec).outcomes)


def count_round(
    rules: GameAtTable, stakes: Stakes, strategy: Strategy = OPTIMAL, *more: Classifier
) -> Tally:
    """Count all deals, told apart no more finely than the stakes and `more` need."""
    spec = spec_for(rules, stakes, *more)
    if ANTE not in stakes:
        return {(None, outcome): count for outcome, count in count_outcomes(spec).items()}
    return tally_under(spec, policy_for(rules, stakes, strategy))


def price(rules: GameAtTable, stakes: Stakes, tally: Tally) -> Distribution:
    """Return the distribution of the net over counted deals."""
    return Distribution.of((net_cents(rules, stakes, *key), count) for key, count in tally.items())


def round_distribution(
    rules: GameAtTable, stakes: Stakes, strategy: Strategy = OPTIMAL
) -> Distribution:
    """Return the distribution of the net of all the stakes together."""
    return price(rules, stakes, count_round(rules, stakes, strategy))


def without_fee(rules: AnyRules) -> AnyRules:
    """Return the rules for pricing a bet. The fee belongs to the round, and to no bet."""
    return replace(rules, fee_cents=0) if rules.fee_cents else rules


def round_mean(rules: GameAtTable, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Fraction:
    """Return the mean net in cents.

    Means add, so only the stakes that affect one another are counted together.
    """
    linked = Stakes()
    if ANTE in stakes or can_be_capped(rules, stakes):
        linked = deciding_stakes(rules, stakes)
    parts = [linked, *(Stakes({bet: cents}) for bet, cents in stakes.items() if bet not in linked)]
    means = (round_distribution(without_fee(rules), part, strategy).mean for part in parts if part)
    return sum(means, Fraction(-rules.fee_cents))


def decision_edge(rules: GameAtTable, stakes: Stakes, strategy: Strategy) -> Fraction:
    """Return the loss on the stakes that the decision affects, over the Ante.

    Usually that is the Ante's house edge.
    """
    net = round_distribution(without_fee(rules), deciding_stakes(rules, stakes), strategy)
    return -net.mean / stakes[ANTE]


def difference(
    rules: GameAtTable, stakes: Stakes, first: Strategy, other: Strategy
) -> Distribution:
    """Return the distribution of the other strategy's net less the first one's, on one deal."""
    stakes = deciding_stakes(rules, stakes)
    spec = spec_for(rules, stakes)
    counts = count_deals(spec, combined([policy_for(rules, stakes, one) for one in (first, other)]))

    def net(choice: int, place: int, outcome: int) -> int:
        action = ACTION_OF[raise_in(choice, place)]
        return net_cents(rules, stakes, action, grading_for(spec).outcomes[outcome])

    return Distribution.of(
        (net(choice, 1, outcome) - net(choice, 0, outcome), int(counts[choice, outcome]))
        for choice, outcome in np.argwhere(counts).tolist()
    )


def envy_given(rules: GameAtTable, bet: str) -> Distribution:
    """Return the distribution of what one seat's cards give each other seat that made the bet."""
    wager = rules.wagers[bet]
    counts = count_outcomes(CountSpec.of(rules, [wager.envy_classifier]))
    lines = ((envied_line(wager, outcome), count) for outcome, count in counts.items())
    return Distribution.of((line.envy_cents if line else 0, count) for line, count in lines)
