"""One round of a whole table from the bank's side: what can be counted, and a bound on its cost."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import STANDARD_DECK
from threecard.core.distribution import Distribution
from threecard.exact.counting import count_outcomes
from threecard.exact.covariance import SeatNets, mean_of_products
from threecard.exact.decision import net_cents
from threecard.exact.policies import policy_for
from threecard.exact.pricing import count_round
from threecard.game.model import ACTION_OF, Classifiable, GameAtTable
from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes, own_payouts
from threecard.game.strategy import OPTIMAL, Strategy
from threecard.game.table import Seat, envied_line, most_won_together, table_spec
from threecard.game.wager import ANTE, Meter, Wager
from threecard.lookup.grading import grading_for
from threecard.lookup.labels import classes_of
from threecard.lookup.policy import Policy

# With no more than this at stake, sums over every hand stay within 64 bits.
MOST_EXPOSURE_CENTS = 10**14
_SHARED_CARDS = {"dealer", "up", "board"}


class BankRound(NamedTuple):
    """The mean and variance of one round. Each is null where it cannot be counted."""

    mean_cents: Fraction | None
    variance: Fraction | None


class Prize(NamedTuple):
    """What a seat can cost the bank, envy included, and how many seats do so in an average round.

    It `may_be_shared` if it is paid for cards that every seat has in common.
    """

    net_cents: int
    probability: float
    may_be_shared: bool


def seat_policy(
    rules: GameAtTable, stakes: Stakes, strategy: Strategy
) -> tuple[Policy, list[str | None]]:
    """Return a seat's policy, and the action that each of its choices stands for."""
    if ANTE not in stakes:
        return Policy.no_decision(rules.shape.seat_cards), [None]
    return policy_for(rules, stakes, strategy), list(ACTION_OF.values())


def bets_of(seats: Iterable[Stakes]) -> set[str]:
    return {bet for stakes in seats for bet in stakes}


def _envy_cents(
    rules: GameAtTable, seats: Sequence[Stakes], own: Stakes, deal: Classifiable
) -> int:
    """Return the envy that one of the seats, with its `own` stakes, gives the others for a deal."""
    total = 0
    for bet in bets_of(seats):
        if line := envied_line(rules.wagers[bet], deal):
            enviers = sum(bet in stakes for stakes in seats) - (bet in own)
            total += line.envy_cents * enviers
    return total


def seat_cost_cents(rules: GameAtTable, seats: Sequence[Stakes], seat: Seat) -> int:
    """Return what one of the seats costs the bank: its net if alone, and the envy that it gives."""
    return net_cents(rules, *seat) + _envy_cents(rules, seats, seat.stakes, seat.deal)


@lru_cache(8)
def _counted_costs(
    rules: GameAtTable, seats: tuple[Stakes, ...], stakes: Stakes, strategy: Strategy
) -> Counter[tuple[int, bool]]:
    """Count the deals by what a seat with these stakes costs, and whether that may be shared."""
    envied = [rules.wagers[bet].envy_classifier for bet in sorted(bets_of(seats))]
    counts: Counter[tuple[int, bool]] = Counter()
    for (action, outcome), deals in count_round(rules, stakes, strategy, *envied).items():
        seat = Seat(stakes, action, outcome)
        best = max(own_payouts(rules, rules.table.meters, *seat), key=lambda one: one.net_cents)
        shared = bool(best.line and best.line.when.mentions & _SHARED_CARDS)
        counts[seat_cost_cents(rules, seats, seat), shared] += deals
    return counts


def seat_costs(
    rules: GameAtTable, seats: Sequence[Stakes], strategy: Strategy
) -> list[Distribution]:
    """Return the distribution of what each seat costs the bank."""
    counted = (_counted_costs(rules, tuple(seats), stakes, strategy) for stakes in seats)
    return [Distribution.of((cents, n) for (cents, _), n in one.items()) for one in counted]


def seat_prizes(rules: GameAtTable, seats: Sequence[Stakes], strategy: Strategy) -> list[Prize]:
    """Return all that the seats can cost the bank, the largest first."""
    prizes = []
    for stakes, count in Counter(seats).items():
        counts = _counted_costs(rules, tuple(seats), stakes, strategy)
        total = counts.total()
        for (cents, shared), deals in counts.items():
            prizes.append(Prize(cents, count * deals / total, shared))
    return sorted(prizes, reverse=True)


def counted_mean_cents(rules: GameAtTable, seats: Sequence[Stakes], strategy: Strategy) -> Fraction:
    """Return the bank's mean win, apart from what a shared jackpot or the table's cap saves it."""
    costs = seat_costs(rules, seats, strategy)
    return Fraction(-sum(cost.mean for cost in costs) - rules.table.bank_fee_cents)


def count_bank_round(rules: GameAtTable, seats: Sequence[Stakes], strategy: Strategy) -> BankRound:
    """Count the mean and variance of the bank's net, as far as the table allows."""
    if can_tie(rules, seats):
        return BankRound(None, None)
    costs = seat_costs(rules, seats, strategy)
    mean = counted_mean_cents(rules, seats, strategy)
    if len(seats) == 1:
        return BankRound(mean, costs[0].variance)
    spec = spec_for(rules, bets_of(seats))
    envy = any(line.envy_cents for bet in bets_of(seats) for line in rules.wagers[bet].envy)
    three_against_three = rules.shape.seat_cards == rules.shape.dealer_cards == 3
    if envy or spec.boards > 1 or not three_against_three or rules.deck != STANDARD_DECK:
        return BankRound(mean, None)
    products = _mean_of_products(rules, tuple(seats), strategy)
    squares = sum(cost.variance + cost.mean**2 for cost in costs)
    return BankRound(mean, squares + products - sum(cost.mean for cost in costs) ** 2)


@lru_cache(8)
def _mean_of_products(
    rules: GameAtTable, seats: tuple[Stakes, ...], strategy: Strategy
) -> Fraction:
    """Count the products of the seats' nets, once for all the periods that are asked about."""
    grading = grading_for(spec_for(rules, bets_of(seats)))
    kinds = []
    for stakes, count in Counter(seats).items():
        policy, actions = seat_policy(rules, stakes, strategy)
        nets = [
            [net_cents(rules, stakes, action, outcome) for outcome in grading.outcomes]
            for action in actions
        ]
        kinds.append(SeatNets(count, policy, np.array(nets, object)))
    return mean_of_products(grading, kinds, best_play=strategy == OPTIMAL)


def can_tie(rules: GameAtTable, seats: Sequence[Stakes]) -> bool:
    """Say whether seats can get less together than apart, by the table's cap or a shared meter."""
    meters = ((wager, meter) for wager in rules.wagers.values() for meter in wager.meters)
    overdrawn = any(_most_claimed(rules, seats, *one) > 1 for one in meters)
    return len(seats) > 1 and (overdrawn or cap_can_bind(rules, seats))


def cap_can_bind(rules: GameAtTable, seats: Sequence[Stakes]) -> bool:
    most = most_won_together(rules, dict.fromkeys(rules.meters, 0), seats)
    return most > (rules.table.max_win_cents or math.inf)


def _most_claimed(
    rules: GameAtTable, seats: Sequence[Stakes], wager: Wager, meter: Meter
) -> Fraction:
    """Return a bound on the shares of a meter that the seats can claim in one round, added up."""
    players = sum(wager.name in stakes for stakes in seats)
    shares = [line.pay.meter_share for line in wager.lines if line.pay.meter == meter.name]
    most = players * max(shares, default=Fraction(0))
    if most <= 1 or wager.mentions != {"player"}:
        return most
    # Only the seat's own cards matter, and each hand that claims can be dealt just once.
    claims: Counter[Fraction] = Counter()
    for outcome, hands in count_outcomes(spec_for(rules, [wager.name])).items():
        number = outcome.classify(wager.classifiers[False])
        if number is not None and wager.lines[number].pay.meter == meter.name:
            claims[wager.lines[number].pay.meter_share] += min(hands, players)
    return sum(heapq.nlargest(players, claims.elements()), Fraction(0))


def exposure_cents(rules: GameAtTable, seats: Sequence[Stakes]) -> int:
    """Return a bound on what one round can cost the bank.

    It supposes that the best hands are dealt, each once, that each meets its best deal, and that
    the meters are paid out. Those things may not be able to happen together.
    """
    no_meters = rules.at(dict.fromkeys(rules.meters, 0))
    spec = table_spec(rules, bets_of(seats))
    grading = grading_for(spec)
    classes = classes_of(rules.deck, grading.seat)
    hands_by_grade = np.bincount(classes.shared[0], classes.weight, grading.sizes.player)
    possible = {tuple(outcome.answers.items()) for outcome in count_outcomes(spec)}
    total = 0
    most_envy = 0
    for stakes, count in Counter(seats).items():
        costs = np.full(len(grading.outcomes), -math.inf, object)
        for number, outcome in enumerate(grading.outcomes):
            if tuple(outcome.answers.items()) in possible:
                envy = _envy_cents(rules, seats, stakes, outcome)
                actions = rules.legal_actions(outcome) if ANTE in stakes else (None,)
                nets = (net_cents(no_meters, stakes, action, outcome) for action in actions)
                costs[number] = envy + max(nets)
                most_envy = max(most_envy, envy)
        best_by_grade = costs[grading.outcome_at].max(axis=1)
        best_by_hand = best_by_grade.repeat(np.minimum(hands_by_grade, count).astype(np.intp))
        total += sum(heapq.nlargest(count, best_by_hand))
    if rules.table.max_win_cents:
        total = min(total, rules.table.max_win_cents + most_envy * len(seats))
    for wager in rules.wagers.values():
        for meter in wager.meters:
            share = min(_most_claimed(rules, seats, wager, meter), Fraction(1))
            total += int(rules.table.meters[meter.name] * share)
    return max(total, 0) + rules.table.bank_fee_cents
