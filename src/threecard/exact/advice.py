"""The exact value of each action with one hand."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from threecard.core.cards import Cards, require_count, require_distinct, write_cards
from threecard.core.errors import BetError, CardError
from threecard.core.frozen import FrozenMap
from threecard.core.names import counted
from threecard.core.shown import Shown
from threecard.exact import three_cards
from threecard.exact.counting import spots_for
from threecard.lookup.cells import outcome_grid
from threecard.lookup.hands import hand_index
from threecard.rules.games import ANTE
from threecard.rules.model import ACTIONS, Rules
from threecard.rules.outcome import SHOWDOWNS, shared_facts
from threecard.rules.settle import price
from threecard.rules.stakes import Stakes
from threecard.rules.strategy import Strategy


class Showdown(NamedTuple):
    """Counts of the dealer's possible hands. A tie is a tie here, whoever the rules give it to."""

    no_qualify: int
    win: int
    tie: int
    loss: int


class ActionValue(NamedTuple):
    mean_cents: Fraction  # of all the stakes together


@dataclass(frozen=True, repr=False)
class Advice(Shown):
    cards: str
    dealer: str  # the dealer's cards seen
    category: str
    description: str
    best_action: str
    actions: FrozenMap[str, ActionValue]
    showdown: Showdown
    suits_assumed: bool = False

    def cost_cents(self, action: str) -> Fraction:
        """What `action` gives up, on average, against the best one."""
        return self.actions[self.best_action].mean_cents - self.actions[action].mean_cents


def advise(rules: Rules, stakes: Stakes, cards: Cards, seen: Cards = ()) -> Advice:
    """Count the dealer's hands that hold the cards `seen`, which may be more than the rules expose."""
    game = rules.game
    require_count(cards, game.seat_cards, "The hand")
    require_distinct(cards + seen)
    if ANTE not in stakes:
        raise BetError("Only a seat with an Ante has a decision. Add a stake such as ante=10.")
    if len(seen) < rules.exposed:
        raise CardError(f"These rules expose {counted(rules.exposed, 'dealer card')}. Give the dealer's cards seen.")
    if len(seen) > game.most_exposed:
        raise CardError(f"{game.title} is solved for at most {counted(game.most_exposed, 'dealer card')} seen.")
    facts, hand = shared_facts(game, stakes), hand_index(cards)
    if game.seat_cards == game.dealer_cards == 3:  # few enough dealer hands to walk on the spot
        counts = three_cards.count_one_spot(game, rules.qualifying_score, facts, hand, sum(1 << card for card in seen))
    else:
        spots = spots_for(rules, exposed=len(seen))
        counts = spots.counts[spots.kinds(hand, hand_index(seen))]
    score = game.ranking.score(cards)
    grid = outcome_grid(game, facts)[game.grader.grades.index(game.grade(cards))]
    faced = [(outcome, count) for outcome, count in zip(grid, counts.tolist(), strict=True) if count]
    values = FrozenMap(
        (action, ActionValue(price(rules, stakes, {(action, outcome): count for outcome, count in faced}).mean))
        for action in rules.actions
    )
    return Advice(
        cards=write_cards(cards),
        dealer=write_cards(seen),
        category=game.ranking.category(score),
        description=game.ranking.describe(score),
        best_action=max(values, key=values.__getitem__),  # the first of equals, which stakes less
        actions=values,
        showdown=Showdown(*counts.reshape(len(SHOWDOWNS), -1).sum(axis=1).tolist()),
    )


def chosen_action(rules: Rules, stakes: Stakes, strategy: Strategy, cards: Cards, seen: Cards) -> str:
    best, score = advise(rules, stakes, cards, seen).best_action, rules.game.ranking.score(cards)
    if strategy.steps is None:
        return best
    return ACTIONS[next((size for weakest, size in strategy.steps if score >= weakest), 0)]
