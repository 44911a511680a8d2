"""The exact value of each action with one hand."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import (
    Cards,
    card_mask,
    cards_in,
    require_count,
    require_distinct,
    write_cards,
)
from threecard.core.errors import BetError, CardError
from threecard.core.frozen import FrozenMap
from threecard.core.names import counted
from threecard.core.shown import Result, internal
from threecard.exact import three_cards
from threecard.exact.counting import spots_for
from threecard.exact.policies import chosen_raise, policy_for
from threecard.exact.pricing import price
from threecard.game.model import ACTION_OF, group_of
from threecard.game.outcome import SHOWDOWN_CLASSIFIER, SHOWDOWNS, Deal, Outcome, showdown, spec_for
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import hand_index
from threecard.lookup.policy import views_of
from threecard.text.notation.hand_names import hand_words
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import OPTIMAL, Strategy


class Showdown(NamedTuple):
    """Counts of the dealer's possible hands. A tie is a tie here, whoever the rules give it to."""

    no_qualify: int
    win: int
    tie: int
    loss: int


class ActionValue(NamedTuple):
    mean_cents: Fraction  # of all the stakes together


@dataclass(frozen=True, repr=False)
class Advice(Result):
    cards: str
    dealer: str  # the dealer's cards seen, or the group that the exposed one is read as
    category: str
    description: str
    best_action: str  # empty at a table with no Ante, which has no decision
    actions: FrozenMap[str, ActionValue]  # the legal ones
    showdown: Showdown
    _cards: Cards = field(compare=False)
    _seen: Cards = field(compare=False)
    _stakes: Stakes = field(compare=False)
    _faced: dict[Outcome, int] = field(compare=False)  # the deals that are left, by outcome
    mean_cents: Fraction  # of all the stakes, with the best action
    rules: Rules = internal(compare=False)
    is_read: bool = internal(default=False)
    suits_assumed: bool = False
    seen: str = ""

    def cost_cents(self, action: str) -> Fraction:
        """What `action` gives up, on average, against the best one."""
        return self.actions[self.best_action].mean_cents - self.actions[action].mean_cents

    def action_under(self, strategy: Strategy) -> str:
        """Return the action that a strategy takes with this hand."""
        if strategy == OPTIMAL:
            return self.best_action
        policy = policy_for(self.rules, self._stakes, strategy)
        return ACTION_OF[chosen_raise(policy, self._cards, self._seen)]


def advise(rules: Rules, stakes: Stakes, cards: Cards, seen: Cards = ()) -> Advice:
    """Count the dealer's hands that hold the cards `seen`, which may be more than the rules expose.

    Under a partial read, one card seen stands for its whole group.
    """
    shape = rules.shape
    require_count(cards, shape.seat_cards, "The hand")
    require_distinct(cards + seen)
    if ANTE not in stakes and ANTE in rules.wagers:
        raise BetError("Only a seat with an Ante has a decision. Add a stake such as ante=10.")
    if len(seen) < rules.exposed:
        raise CardError(
            f"These rules expose {counted(rules.exposed, 'dealer card')}. Give the dealer's cards seen."
        )
    if len(seen) > shape.most_exposed:
        raise CardError(
            f"{shape.title} is solved for at most {counted(shape.most_exposed, 'dealer card')} seen."
        )
    group = group_of(rules.read, seen[0]) if rules.read and len(seen) == 1 else None
    sights: list[Cards] = (
        [(card,) for card in cards_in(group.mask) if card not in cards] if group else [seen]
    )
    faced = _count_faced(rules, stakes, cards, sights)
    values = FrozenMap(
        (
            action,
            ActionValue(
                price(rules, stakes, {(action, outcome): count for outcome, count in faced}).mean
            ),
        )
        for action in rules.legal_actions(Deal(rules, cards))
    )
    showdowns: Counter[str] = Counter()
    boards = spec_for(rules, stakes).boards
    for outcome, count in faced:
        showdowns[showdown(outcome)] += count
    score = rules.ranking.score(cards)
    return Advice(
        cards=write_cards(cards),
        dealer=group.name if group else write_cards(seen),
        category=rules.ranking.category(score),
        description=hand_words(rules.ranking, cards),
        best_action=max(
            values, key=values.__getitem__, default=""
        ),  # the first of equals, which stakes less
        actions=values,
        showdown=Showdown(*(showdowns[name] // boards for name in SHOWDOWNS)),
        rules=rules,
        _cards=cards,
        _seen=seen,
        _stakes=stakes,
        _faced=dict(faced),
        is_read=bool(group),
        mean_cents=max(values.values()).mean_cents
        if values
        else price(rules, stakes, {(None, outcome): count for outcome, count in faced}).mean,
    )


def _count_faced(
    rules: Rules, stakes: Stakes, cards: Cards, sights: list[Cards]
) -> list[tuple[Outcome, int]]:
    """Over each set of the dealer's cards that the seat may be looking at."""
    spec = spec_for(rules, stakes, SHOWDOWN_CLASSIFIER)
    if len(cards) == 3:  # few enough dealer's hands to walk on the spot
        grading, views = (
            grading_for(spec),
            np.array([hand_index(seen[: rules.exposed]) for seen in sights]),
        )
        counts = three_cards.count_one_spot(
            grading, cards, views, card_mask(sights[0][rules.exposed :])
        )
    else:
        spots = spots_for(replace(spec, exposed=len(sights[0])))
        grading, hands = spots.grading, np.array([cards] * len(sights), np.uint8)
        sums = spots.sums(
            np.eye(len(grading.outcomes), dtype=np.int64), spots.classes.labels.of(hands[:1])
        )
        counts = sums[:, 0, views_of(hands, np.array(sights, np.uint8))].sum(axis=1)
    return [
        (outcome, count)
        for outcome, count in zip(grading.outcomes, counts.tolist(), strict=True)
        if count
    ]
