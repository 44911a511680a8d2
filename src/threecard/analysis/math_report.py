"""What a test lab asks for beyond `Odds`: the largest wins, a simulation and worked rounds."""

import random
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from threecard.analysis.lab.simulation import Run, Simulation
from threecard.analysis.odds.cost import Odds, compute_odds
from threecard.cards.deck import RANK_COUNT, SUIT_COUNT, rank_of, suit_of
from threecard.exact.bank import WholeTable
from threecard.exact.counting import count_outcomes
from threecard.exact.decision import net_cents
from threecard.exact.policies import chosen_raise, policy_for
from threecard.exact.pricing import count_round, without_fee
from threecard.game.model import ACTION_OF, FOLD, Classifiable
from threecard.game.outcome import Deal, showdown, spec_for
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.settlement import DealtSeat, Settlement, settle_cards

# The lengths of play for which the return is given a band.
BAND_ROUNDS = tuple(10**power for power in range(3, 8))
_ENDINGS = {
    "win": "A win",
    "loss": "A loss",
    "tie": "A tie",
    "no_qualify": "Dealer does not qualify",
    FOLD: "A fold",
}
_FAIR_DEALS = 100
_MOST_DEALS = 5000


@dataclass(frozen=True)
class MathReport:
    """A report covers the bets that `odds` has stakes on."""

    odds: Odds
    strategy: Strategy
    confidence: float
    simulation: Simulation
    # The largest stake that the table takes on each of those bets.
    table_maximum: Stakes
    # The most that one seat can net at those stakes.
    largest_win_cents: int
    # No round costs the bank more than this, with every seat at those stakes.
    table_exposure_cents: int


def build_report(
    rules: Rules, stakes: Stakes, strategy: Strategy, *, confidence: float, rounds: int, seed: int
) -> MathReport:
    # A run checks its arguments when it is made, so a mistake is refused before any counting.
    run = Run(rules, stakes, [strategy], rounds, seed, None)
    maximum = Stakes((bet, rules.limits(bet)[1]) for bet in stakes)
    largest_win = max(
        net_cents(rules, maximum, action, outcome)
        for outcome in count_outcomes(spec_for(rules, maximum))
        for action in (rules.legal_actions(outcome) if ANTE in stakes else (None,))
    )
    return MathReport(
        odds=compute_odds(rules, stakes, strategy),
        strategy=strategy,
        confidence=confidence,
        simulation=run.finish(),
        table_maximum=maximum,
        largest_win_cents=largest_win,
        table_exposure_cents=WholeTable(rules, [maximum] * rules.most_seats).exposure_cents,
    )


class WorkedRound(NamedTuple):
    ending: str
    deal: Deal
    settlement: Settlement


def worked_rounds(rules: Rules, stakes: Stakes, strategy: Strategy, seed: int) -> list[WorkedRound]:
    """Deal until each ending that the count says is possible has come, with one bet staked."""
    rules = without_fee(rules)
    tally = count_round(rules, stakes, strategy)
    possible = {_ending(rules, stakes, action, outcome) for action, outcome in tally}
    policy = policy_for(rules, stakes, strategy) if ANTE in stakes else None
    dice = random.Random(seed)
    found: dict[str, WorkedRound] = {}
    for number in range(_MOST_DEALS):
        deal = deal_round(rules, dice, stacked=number >= _FAIR_DEALS)
        action = ACTION_OF[chosen_raise(policy, deal.seat, deal.cards("up"))] if policy else None
        ending = _ending(rules, stakes, action, deal)
        if ending not in found:
            seat = DealtSeat(stakes, deal.seat, action)
            settled = settle_cards(rules, [seat], deal.dealer, deal.board)
            found[ending] = WorkedRound(_ENDINGS[ending], deal, settled.seats[0])
        if found.keys() == possible:
            break
    return [found[ending] for ending in _ENDINGS if ending in found]


def _ending(rules: Rules, stakes: Stakes, action: str | None, deal: Classifiable) -> str:
    if action:
        return FOLD if action == FOLD else showdown(deal)
    net = net_cents(rules, stakes, action, deal)
    if net == 0:
        return "tie"
    return "win" if net > 0 else "loss"


def deal_round(rules: Rules, dice: random.Random, *, stacked: bool) -> Deal:
    """Deal a round. A stacked deck has a few neighbouring ranks on top, so rare hands come soon."""
    cards = dice.sample(rules.deck.cards, rules.deck.size)
    if stacked:
        lowest = dice.randrange(RANK_COUNT)
        ranks = {(lowest + step) % RANK_COUNT for step in range(dice.randint(1, 6))}
        suits = dice.sample(range(SUIT_COUNT), dice.choice((1, SUIT_COUNT)))
        cards.sort(key=lambda card: rank_of(card) not in ranks or suit_of(card) not in suits)
    top = iter(cards)
    sizes = (rules.shape.seat_cards, rules.board, rules.shape.dealer_cards)
    seat, board, dealer = (tuple(islice(top, size)) for size in sizes)
    return Deal.of(rules, seat, dealer, board)
