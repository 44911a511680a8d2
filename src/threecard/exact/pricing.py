"""Every deal of a round by action and outcome, and what all its stakes come to together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from threecard.core.distribution import Distribution
from threecard.exact.counting import count_deals, count_outcomes, spots_for
from threecard.exact.decision import can_be_capped, deciding_stakes, net_cents
from threecard.exact.policies import policy_for
from threecard.game.model import ACTION_OF
from threecard.game.outcome import CountSpec, Outcome, Tally, spec_for
from threecard.game.settle import Stakes
from threecard.game.table import envied_line
from threecard.game.wager import ANTE
from threecard.lookup.hands import Array
from threecard.lookup.policy import combined, raise_in
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import OPTIMAL, Strategy


def as_tally(counts: Array, actions: Sequence[str | None], outcomes: Sequence[Outcome]) -> Tally:
    """From counts by [choice, outcome], and the action that each choice stands for."""
    tally: Tally = Counter()
    for choice, outcome in np.argwhere(counts).tolist():
        tally[actions[choice], outcomes[outcome]] += int(counts[choice, outcome])
    return tally


def count_round(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Tally:
    """Told apart no more finely than `stakes` need."""
    spec = spec_for(rules, stakes)
    if ANTE not in stakes:
        return {(None, outcome): count for outcome, count in count_outcomes(spec).items()}
    policy, spots = policy_for(rules, stakes, strategy), spots_for(spec)
    return as_tally(count_deals(spots, policy), list(ACTION_OF.values()), spots.grading.outcomes)


def price(rules: Rules, stakes: Stakes, tally: Tally) -> Distribution:
    """The distribution of the net over counted deals."""
    return Distribution.of((net_cents(rules, stakes, *key), count) for key, count in tally.items())


def round_distribution(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Distribution:
    """The net of all the stakes together."""
    return price(rules, stakes, count_round(rules, stakes, strategy))


def without_fee(rules: Rules) -> Rules:
    """The fee belongs to the round, and to no bet."""
    return replace(rules, fee_cents=0) if rules.fee_cents else rules


def round_mean(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Fraction:
    """The mean net in cents. Means add, so only the stakes that affect one another are counted together."""
    linked = (
        deciding_stakes(rules, stakes)
        if ANTE in stakes or can_be_capped(rules, stakes)
        else Stakes()
    )
    parts = [linked, *(Stakes({bet: cents}) for bet, cents in stakes.items() if bet not in linked)]
    means = (round_distribution(without_fee(rules), part, strategy).mean for part in parts if part)
    return sum(means, Fraction(-rules.fee_cents))


def decision_edge(rules: Rules, stakes: Stakes, strategy: Strategy) -> Fraction:
    """The loss on the stakes that the decision affects, over the Ante. Usually that is the Ante's house edge."""
    return (
        -round_distribution(without_fee(rules), deciding_stakes(rules, stakes), strategy).mean
        / stakes[ANTE]
    )


def difference(rules: Rules, stakes: Stakes, first: Strategy, other: Strategy) -> Distribution:
    """The other strategy's net less the first one's, on the same deal."""
    stakes = deciding_stakes(rules, stakes)
    spots = spots_for(spec_for(rules, stakes))
    counts = count_deals(
        spots, combined([policy_for(rules, stakes, strategy) for strategy in (first, other)])
    )
    gaps = []
    for choice, number in np.argwhere(counts).tolist():
        outcome = spots.grading.outcomes[number]
        ours, theirs = (
            net_cents(rules, stakes, ACTION_OF[raise_in(choice, place)], outcome)
            for place in range(2)
        )
        gaps.append((theirs - ours, int(counts[choice, number])))
    return Distribution.of(gaps)


def envy_given(rules: Rules, bet: str) -> Distribution:
    """What one seat's cards give each other seat that has made `bet`."""
    wager = rules.wagers[bet]
    counts = count_outcomes(CountSpec.of(rules, [wager.envy_classifier]))
    lines = ((envied_line(wager, outcome), count) for outcome, count in counts.items())
    return Distribution.of((line.envy_cents if line else 0, count) for line, count in lines)
