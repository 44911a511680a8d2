"""One round of a whole table, from the bank's side: its mean and variance where they can be counted, and the most that
it could have to pay."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from threecard.core.distribution import Distribution
from threecard.exact.counting import count_outcomes
from threecard.exact.covariance import SeatNets, mean_of_products
from threecard.exact.decision import net_cents
from threecard.exact.policies import policy_for
from threecard.exact.pricing import envy_given, round_distribution
from threecard.game.model import ACTION_OF
from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes
from threecard.game.table import envied_line, most_won_together, table_spec
from threecard.game.wager import ANTE, Meter, Wager
from threecard.lookup.facts import are_suit_blind
from threecard.lookup.grading import grading_for
from threecard.lookup.labels import stand_ins
from threecard.lookup.policy import Policy
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

MOST_EXPOSURE_CENTS = 10**14  # so that sums over every hand stay within 64 bits


class BankRound(NamedTuple):
    """None for what the seats' ties put out of reach."""

    mean_cents: Fraction | None
    variance: Fraction | None


def seat_policy(
    rules: Rules, stakes: Stakes, strategy: Strategy
) -> tuple[Policy, list[str | None]]:
    """And the action that each of its choices stands for."""
    if ANTE not in stakes:
        return Policy.no_decision(rules.shape.seat_cards), [None]
    return policy_for(rules, stakes, strategy), list(ACTION_OF.values())


def bets_of(seats: Iterable[Stakes]) -> set[str]:
    return {bet for stakes in seats for bet in stakes}


def nets_alone(rules: Rules, seats: Sequence[Stakes], strategy: Strategy) -> list[Distribution]:
    """[seat]. Those that stake alike are priced once."""
    nets = {stakes: round_distribution(rules, stakes, strategy) for stakes in dict.fromkeys(seats)}
    return [nets[stakes] for stakes in seats]


def count_bank_round(rules: Rules, seats: Sequence[Stakes], strategy: Strategy) -> BankRound:
    if len(seats) > 1 and (cap_can_bind(rules, seats) or _may_share_a_jackpot(rules, seats)):
        return BankRound(None, None)
    alone = nets_alone(rules, seats, strategy)
    envied = (bet for stakes in seats for bet in stakes if rules.wagers[bet].envy)
    envy = (len(seats) - 1) * sum(envy_given(rules, bet).mean for bet in envied)
    mean = -sum(net.mean for net in alone) - envy - rules.table.bank_fee_cents
    if len(seats) == 1:
        return BankRound(Fraction(mean), alone[0].variance)
    spec = spec_for(rules, bets_of(seats))
    if envy or spec.boards > 1 or rules.shape.seat_cards > 3:
        return BankRound(Fraction(mean), None)
    grading, kinds = grading_for(spec), []
    for stakes, count in Counter(seats).items():
        policy, actions = seat_policy(rules, stakes, strategy)
        nets = [
            [net_cents(rules, stakes, action, outcome) for outcome in grading.outcomes]
            for action in actions
        ]
        kinds.append(SeatNets(count, policy, np.array(nets, object)))
    blind = not strategy.function and are_suit_blind(
        clause.when.root for clause in strategy.clauses or ()
    )
    products = mean_of_products(grading, kinds, sees_suits=bool(rules.exposed) and not blind)
    squares = sum(net.variance + net.mean**2 for net in alone)
    return BankRound(Fraction(mean), squares + products - sum(net.mean for net in alone) ** 2)


def cap_can_bind(rules: Rules, seats: Sequence[Stakes]) -> bool:
    return most_won_together(rules, dict.fromkeys(rules.meters, 0), seats) > (
        rules.table.max_win_cents or math.inf
    )


def _most_claimed(wager: Wager, meter: Meter) -> Fraction:
    return max(
        (line.pay.meter_share for line in wager.lines if line.pay.meter == meter.name),
        default=Fraction(0),
    )


def _may_share_a_jackpot(rules: Rules, seats: Sequence[Stakes]) -> bool:
    """Whether the claims of one round might come to more than a meter holds."""
    for wager in rules.wagers.values():
        players = sum(wager.name in stakes for stakes in seats)
        for meter in wager.meters:
            most = players * _most_claimed(wager, meter)
            if most > 1 and wager.mentions <= {
                "player"
            }:  # then each hand that claims can be dealt only once
                shares: Counter[Fraction] = Counter()
                for outcome, hands in count_outcomes(spec_for(rules, [wager.name])).items():
                    number = outcome.classify(wager.classifiers[False])
                    if number is not None and wager.lines[number].pay.meter == meter.name:
                        shares[wager.lines[number].pay.meter_share] += min(hands, players)
                most = sum(heapq.nlargest(players, shares.elements()), Fraction(0))
            if most > 1:
                return True
    return False


def exposure_cents(rules: Rules, seats: Sequence[Stakes]) -> int:
    """No round costs the bank more: the best hands, each dealt once, each meeting its best deal, and every meter."""
    bets, empty = bets_of(seats), rules.at(dict.fromkeys(rules.meters, 0))
    spec = table_spec(rules, bets)
    grading, possible = grading_for(spec), count_outcomes(spec)
    hands = np.bincount(
        grading.seat.values, stand_ins(grading.seat.size, by_orbit=grading.seat.by_orbit).weight
    )
    answers = {tuple(outcome.answers.items()) for outcome in possible}
    dealt = {
        at: one for at, one in enumerate(grading.outcomes) if tuple(one.answers.items()) in answers
    }
    total = most_envy = 0
    for stakes, count in Counter(seats).items():
        best = np.full(len(grading.outcomes), -math.inf, object)
        for at, outcome in dealt.items():
            lines = ((bet, envied_line(rules.wagers[bet], outcome)) for bet in bets)
            envy = sum(
                line.envy_cents * (sum(bet in one for one in seats) - (bet in stakes))
                for bet, line in lines
                if line
            )
            actions = rules.legal_actions(outcome) if ANTE in stakes else (None,)
            best[at] = envy + max(net_cents(empty, stakes, action, outcome) for action in actions)
            most_envy = max(most_envy, envy)
        by_hand = (
            best[grading.outcome_at].max(axis=1).repeat(np.minimum(hands, count).astype(np.intp))
        )
        total += sum(heapq.nlargest(count, by_hand))
    if rules.table.max_win_cents:
        total = min(total, rules.table.max_win_cents + most_envy * len(seats))
    for wager in rules.wagers.values():
        players = sum(wager.name in stakes for stakes in seats)
        total += sum(
            int(
                rules.table.meters[one.name] * min(players * _most_claimed(wager, one), Fraction(1))
            )
            for one in wager.meters
        )
    return max(total, 0) + rules.table.bank_fee_cents
