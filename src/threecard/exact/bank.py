"""One round of a whole table from the bank's side: what can be counted, and a bound on its cost."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import STANDARD_DECK
from threecard.core.distribution import Distribution
from threecard.exact.counting import count_outcomes
from threecard.exact.covariance import SeatNets, mean_of_products
from threecard.exact.decision import net_cents
from threecard.exact.policies import policy_for
from threecard.exact.pricing import count_round
from threecard.game.model import ACTION_OF, Classifiable, Game, GameAtTable
from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes, own_payouts
from threecard.game.strategy import OPTIMAL, Strategy
from threecard.game.table import Seat, envied_line, most_won_together, table_spec
from threecard.game.wager import ANTE, Wager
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


class WholeTable:
    """Some seats at one table, each of which plays `strategy` at its own stakes."""

    def __init__(
        self, rules: GameAtTable, seats: Sequence[Stakes], strategy: Strategy = OPTIMAL
    ) -> None:
        self.rules = rules
        self.seats = seats
        self.strategy = strategy
        # How many seats have each set of stakes, and how many have made each bet.
        self.kinds = Counter(seats)
        self.players = Counter(bet for stakes in seats for bet in stakes)
        self.spec = table_spec(rules, self.players)
        most_won = most_won_together(rules, dict.fromkeys(rules.meters, 0), seats)
        self.cap_can_bind = most_won > (rules.table.max_win_cents or math.inf)

    def policy(self, stakes: Stakes) -> tuple[Policy, list[str | None]]:
        """Return a seat's policy, and the action that each of its choices stands for."""
        if ANTE not in stakes:
            return Policy.no_decision(self.rules.shape.seat_cards), [None]
        return policy_for(self.rules, stakes, self.strategy), list(ACTION_OF.values())

    def _envy_cents(self, stakes: Stakes, deal: Classifiable) -> int:
        """Return the envy that a seat with these stakes gives the others for its cards."""
        total = 0
        for bet, players in self.players.items():
            if line := envied_line(self.rules.wagers[bet], deal):
                total += line.envy_cents * (players - 1 if bet in stakes else players)
        return total

    def cost_cents(self, seat: Seat) -> int:
        """Return what a seat costs the bank: its net if alone, and the envy that it gives."""
        return net_cents(self.rules, *seat) + self._envy_cents(seat.stakes, seat.deal)

    @cached_property
    def _counts(self) -> dict[Stakes, Counter[tuple[int, bool]]]:
        """The deals of each kind of seat, by what it costs and whether that may be shared."""
        rules = self.rules
        envied = [rules.wagers[bet].envy_classifier for bet in self.players]
        counts = {stakes: Counter[tuple[int, bool]]() for stakes in self.kinds}
        for stakes, own in counts.items():
            for key, deals in count_round(rules, stakes, self.strategy, *envied).items():
                seat = Seat(stakes, *key)
                payouts = own_payouts(rules, rules.table.meters, *seat)
                line = max(payouts, key=lambda one: one.net_cents).line
                own[self.cost_cents(seat), bool(line and line.when.mentions & _SHARED_CARDS)] += (
                    deals
                )
        return counts

    @cached_property
    def costs(self) -> list[Distribution]:
        """The distribution of what each seat costs the bank."""
        counts = (self._counts[stakes].items() for stakes in self.seats)
        return [Distribution.of((cents, deals) for (cents, _), deals in own) for own in counts]

    @cached_property
    def prizes(self) -> list[Prize]:
        """All that a seat can cost the bank, the largest first."""
        prizes = (
            Prize(cents, self.kinds[stakes] * deals / own.total(), shared)
            for stakes, own in self._counts.items()
            for (cents, shared), deals in own.items()
        )
        return sorted(prizes, reverse=True)

    @cached_property
    def counted_mean_cents(self) -> Fraction:
        """The bank's mean win, apart from what a shared jackpot or the table's cap saves it."""
        return Fraction(-sum(cost.mean for cost in self.costs) - self.rules.table.bank_fee_cents)

    @cached_property
    def _most_claimed(self) -> dict[str, Fraction]:
        """For each meter, a bound on the shares of it that the seats claim in one round."""
        return {
            meter.name: _most_claimed(self.rules, self.rules.wagers[bet], meter.name, players)
            for bet, players in self.players.items()
            for meter in self.rules.wagers[bet].meters
        }

    @property
    def can_share(self) -> bool:
        """Whether seats can get less together than apart, by the table's cap or a shared meter."""
        overdrawn = any(shares > 1 for shares in self._most_claimed.values())
        return len(self.seats) > 1 and (overdrawn or self.cap_can_bind)

    @cached_property
    def exact(self) -> BankRound:
        """The mean and variance of the bank's net, as far as they can be counted."""
        rules = self.rules
        mean = self.counted_mean_cents
        if self.can_share:
            return BankRound(None, None)
        if len(self.seats) == 1:
            return BankRound(mean, self.costs[0].variance)
        envy = any(line.envy_cents for bet in self.players for line in rules.wagers[bet].envy)
        three_against_three = rules.shape.seat_cards == rules.shape.dealer_cards == 3
        if envy or self.spec.boards > 1 or not three_against_three or rules.deck != STANDARD_DECK:
            return BankRound(mean, None)
        grading = grading_for(self.spec)
        kinds = []
        for stakes, count in self.kinds.items():
            policy, actions = self.policy(stakes)
            nets = [
                [net_cents(rules, stakes, action, outcome) for outcome in grading.outcomes]
                for action in actions
            ]
            kinds.append(SeatNets(count, policy, np.array(nets, object)))
        products = mean_of_products(grading, kinds, best_play=self.strategy == OPTIMAL)
        squares = sum(cost.variance + cost.mean**2 for cost in self.costs)
        return BankRound(mean, squares + products - (mean + rules.table.bank_fee_cents) ** 2)

    @cached_property
    def exposure_cents(self) -> int:
        """A bound on what one round can cost the bank.

        It supposes that the best hands are dealt, each once, that each meets its best deal, and
        that the meters are paid out. Those things may not be able to happen together.
        """
        rules = self.rules
        no_meters = rules.at(dict.fromkeys(rules.meters, 0))
        grading = grading_for(self.spec)
        classes = classes_of(rules.deck, grading.seat)
        hands_by_grade = np.bincount(classes.shared[0], classes.weight, grading.sizes.player)
        possible = {tuple(outcome.answers.items()) for outcome in count_outcomes(self.spec)}
        total = 0
        most_envy = 0
        for stakes, count in self.kinds.items():
            costs = np.full(len(grading.outcomes), -math.inf, object)
            for number, outcome in enumerate(grading.outcomes):
                if tuple(outcome.answers.items()) in possible:
                    envy = self._envy_cents(stakes, outcome)
                    actions = rules.legal_actions(outcome) if ANTE in stakes else (None,)
                    nets = (net_cents(no_meters, stakes, action, outcome) for action in actions)
                    costs[number] = envy + max(nets)
                    most_envy = max(most_envy, envy)
            best_by_grade = costs[grading.outcome_at].max(axis=1)
            best_by_hand = best_by_grade.repeat(np.minimum(hands_by_grade, count).astype(np.intp))
            total += sum(heapq.nlargest(count, best_by_hand))
        if rules.table.max_win_cents:
            total = min(total, rules.table.max_win_cents + most_envy * len(self.seats))
        for meter, shares in self._most_claimed.items():
            total += int(rules.table.meters[meter] * min(shares, Fraction(1)))
        return max(total, 0) + rules.table.bank_fee_cents


def _most_claimed(game: Game, wager: Wager, meter: str, players: int) -> Fraction:
    """Return a bound on the shares of a meter that so many seats claim in one round, added up."""
    shares = [
        line.pay.meter_share if line.pay.meter == meter else Fraction(0) for line in wager.lines
    ]
    if wager.mentions != {"player"}:
        return players * max(shares)
    # Only the seat's own cards matter, and each hand that claims can be dealt just once.
    claims = []
    for outcome, hands in count_outcomes(spec_for(game, [wager.name])).items():
        number = outcome.classify(wager.classifiers[False])
        if number is not None:
            claims += [shares[number]] * min(hands, players)
    return sum(heapq.nlargest(players, claims), Fraction(0))
