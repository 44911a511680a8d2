"""Every deal of a round by action and outcome, and what all its stakes come to together."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from threecard.core.distribution import Distribution
from threecard.exact.counting import count_deals, count_outcomes, spots_for
from threecard.exact.policies import policy_for
from threecard.exact.values import deciding_stakes
from threecard.lookup.hands import Array
from threecard.lookup.policy import combined, raise_in
from threecard.rules.actions import ACTION_OF
from threecard.rules.model import Rules
from threecard.rules.outcome import Outcome, Tally, question_for
from threecard.rules.settle import can_be_capped, net_cents, price
from threecard.rules.stakes import Stakes
from threecard.rules.strategy import OPTIMAL, Strategy
from threecard.rules.wager import ANTE


def as_tally(counts: Array, actions: Sequence[str | None], outcomes: Sequence[Outcome]) -> Tally:
    """From counts by [choice, outcome], and the action that each choice stands for."""
    tally: Tally = {}
    for choice, outcome in np.argwhere(counts).tolist():
        key = actions[choice], outcomes[outcome]
        tally[key] = tally.get(key, 0) + int(counts[choice, outcome])
    return tally


def count_round(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Tally:
    """Told apart no more finely than `stakes` need."""
    question = question_for(rules, stakes)
    if ANTE not in stakes:
        return {(None, outcome): count for outcome, count in count_outcomes(question).items()}
    policy, spots = policy_for(rules, stakes, strategy), spots_for(question)
    return as_tally(count_deals(spots, policy), list(ACTION_OF.values()), spots.grading.outcomes)


def round_distribution(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Distribution:
    """The net of all the stakes together."""
    return price(rules, stakes, count_round(rules, stakes, strategy))


def without_fee(rules: Rules) -> Rules:
    """The fee belongs to the round, and to no bet."""
    return replace(rules, fee_cents=0) if rules.fee_cents else rules


def round_mean(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Fraction:
    """The mean net in cents. Means add, so only the stakes that affect one another are counted together."""
    linked = deciding_stakes(rules, stakes) if ANTE in stakes or can_be_capped(rules, stakes) else Stakes()
    parts = [linked, *(Stakes({bet: cents}) for bet, cents in stakes.items() if bet not in linked)]
    means = (round_distribution(without_fee(rules), part, strategy).mean for part in parts if part)
    return sum(means, Fraction(-rules.fee_cents))


def decision_edge(rules: Rules, stakes: Stakes, strategy: Strategy) -> Fraction:
    """The loss on the stakes that the decision affects, over the Ante. Usually that is the Ante's house edge."""
    return -round_distribution(without_fee(rules), deciding_stakes(rules, stakes), strategy).mean / stakes[ANTE]


def difference(rules: Rules, stakes: Stakes, first: Strategy, other: Strategy) -> Distribution:
    """The other strategy's net less the first one's, on the same deal."""
    stakes = deciding_stakes(rules, stakes)
    spots = spots_for(question_for(rules, stakes))
    counts = count_deals(spots, combined([policy_for(rules, stakes, strategy) for strategy in (first, other)]))
    gaps = []
    for choice, number in np.argwhere(counts).tolist():
        outcome = spots.grading.outcomes[number]
        ours, theirs = (net_cents(rules, stakes, ACTION_OF[raise_in(choice, place)], outcome) for place in range(2))
        gaps.append((theirs - ours, int(counts[choice, number])))
    return Distribution.of(gaps)
