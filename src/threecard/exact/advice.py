"""The exact value of each action with one hand."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from threecard.cards.deck import Cards, require_count, write_cards
from threecard.core.errors import BetError, CardError
from threecard.core.frozen import FrozenMap
from threecard.core.names import counted
from threecard.core.shown import Result, internal
from threecard.exact.counting import count_spot
from threecard.exact.policies import chosen_raise, policy_for
from threecard.exact.pricing import price
from threecard.game.model import ACTION_OF, GameAtTable, seen_as
from threecard.game.outcome import SHOWDOWN_CLASSIFIER, SHOWDOWNS, Deal, Outcome, showdown, spec_for
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL, Strategy
from threecard.game.wager import ANTE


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
    """The value of each action with one hand."""

    cards: str
    dealer: str  # the dealer's cards seen, or the groups that they are read as
    seen: str  # the other cards known to be out of the deck
    category: str
    description: str
    best_action: str  # empty at a table with no Ante, which has no decision
    actions: FrozenMap[str, ActionValue]  # the legal ones
    showdown: Showdown
    mean_cents: Fraction  # of all the stakes, with the best action
    _cards: Cards = field(compare=False)
    _seen: Cards = field(compare=False)  # the dealer's cards
    _stakes: Stakes = field(compare=False)
    _faced: dict[Outcome, int] = field(compare=False)  # the deals that are left, by outcome
    rules: GameAtTable = internal(compare=False)
    suits_assumed: bool = False

    def cost_cents(self, action: str) -> Fraction:
        """Return what `action` gives up, on average, against the best one."""
        return self.actions[self.best_action].mean_cents - self.actions[action].mean_cents

    def action_under(self, strategy: Strategy) -> str:
        """Return the action that a strategy takes with this hand."""
        if strategy == OPTIMAL:
            return self.best_action
        policy = policy_for(self.rules, self._stakes, strategy)
        return ACTION_OF[chosen_raise(policy, self._cards, self._seen)]


def advise(rules: GameAtTable, stakes: Stakes, cards: Cards, seen: Cards = ()) -> Advice:
    """Count the dealer's hands that hold the cards `seen`, which may be more than are exposed.

    Under a partial read, the exposed cards stand for all those that are read alike.
    """
    _require_a_spot(rules, stakes, cards, seen)
    spec = spec_for(rules, stakes, SHOWDOWN_CLASSIFIER)
    faced = count_spot(spec, cards, seen)

    def mean_cents(action: str | None) -> Fraction:
        tally = {(action, outcome): count for outcome, count in faced.items()}
        return price(rules, stakes, tally).mean

    means = {action: mean_cents(action) for action in rules.legal_actions(Deal(rules, cards))}
    # Of equals, `max` takes the first, which stakes less.
    best_action = max(means, key=means.__getitem__, default="")
    showdowns: Counter[str] = Counter()
    if rules.has_dealer:
        for outcome, count in faced.items():
            showdowns[showdown(outcome)] += count
    is_read = rules.read and len(seen) == rules.exposed
    return Advice(
        cards=write_cards(cards),
        dealer="; ".join(seen_as(rules.read, seen)) if is_read else write_cards(seen),
        seen=write_cards(rules.seen),
        category=rules.ranking.category(rules.ranking.score(cards)),
        description=rules.ranking.describe_cards(cards),
        best_action=best_action,
        actions=FrozenMap((action, ActionValue(mean)) for action, mean in means.items()),
        showdown=Showdown(*(showdowns[name] // spec.boards for name in SHOWDOWNS)),
        mean_cents=means[best_action] if means else mean_cents(None),
        _cards=cards,
        _seen=seen,
        _stakes=stakes,
        _faced=faced,
        rules=rules,
    )


def _require_a_spot(rules: GameAtTable, stakes: Stakes, cards: Cards, seen: Cards) -> None:
    shape = rules.shape
    require_count(cards, shape.seat_cards, "The hand")
    rules.deck.require_holds(cards + seen)
    if ANTE not in stakes and ANTE in rules.wagers:
        raise BetError("Only a seat with an Ante has a decision. Add a stake such as ante=10.")
    if len(seen) < rules.exposed:
        exposed = counted(rules.exposed, "dealer card")
        raise CardError(f"These rules expose {exposed}. Give the dealer's cards seen.")
    if seen and not rules.has_dealer:
        raise CardError("The dealer has no hand in this game. Give all three cards as your hand.")
    if len(seen) > shape.most_exposed:
        most = counted(shape.most_exposed, "dealer card")
        raise CardError(f"{shape.title} is solved for at most {most} seen.")
