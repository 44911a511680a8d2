"""One seat's round as a value, for bots, notebooks and other people's games."""

from dataclasses import dataclass
from functools import cached_property

from threecard.core.cards import Cards, card_texts
from threecard.core.errors import BetError
from threecard.core.ranking import Hand
from threecard.core.shown import Result
from threecard.rules.actions import legal_actions, read_action, require_legal
from threecard.rules.model import Rules
from threecard.rules.outcome import Deal
from threecard.rules.reads import seen_as
from threecard.rules.settle import net_cents
from threecard.rules.settlement import SettledLine, explain
from threecard.rules.stakes import Stakes
from threecard.rules.wager import ANTE
from threecard.table.shuffle import shuffled


@dataclass(frozen=True, repr=False)
class Round(Result):
    """Nothing public shows a hidden card until the round is over. With no Ante it is over at once."""

    rules: Rules
    cents: Stakes
    _seat: Cards
    _dealer: Cards
    action: str | None = None

    @property
    def over(self) -> bool:
        return self.action is not None or ANTE not in self.cents

    @property
    def player(self) -> tuple[str, ...]:
        return card_texts(self._seat)

    @property
    def hand(self) -> Hand:
        """The player's cards, ranked under these rules."""
        return self.rules.ranking.evaluate(self._seat)

    @property
    def dealer(self) -> tuple[str, ...]:
        """The exposed cards, or the name of the group read; and all the cards once the round is over."""
        return card_texts(self._dealer) if self.over else seen_as(self.rules.read, self._dealer[: self.rules.exposed])

    @property
    def actions(self) -> tuple[str, ...]:
        """Those that this hand may take."""
        return () if self.over else legal_actions(self.rules, self._seat)

    def act(self, action: str) -> "Round":
        """The round after that action. This one stays as it is."""
        if self.over:
            raise BetError("This round is over, so it has no decision left. Deal another.")
        chosen = read_action(self.rules, action)
        require_legal(self.rules, chosen, self._seat)
        return Round(self.rules, self.cents, self._seat, self._dealer, chosen)

    @property
    def net_cents(self) -> int | None:
        return (
            net_cents(self.rules, self.cents, self.action, Deal.of(self.rules, self._seat, self._dealer))
            if self.over
            else None
        )

    @cached_property
    def lines(self) -> tuple[SettledLine, ...]:
        return (
            explain(Deal.of(self.rules, self._seat, self._dealer), self.cents, self.action).lines if self.over else ()
        )


def deal_round(rules: Rules, stakes: Stakes, seed: int | None, number: int) -> Round:
    size = rules.game.seat_cards
    cards = shuffled(seed, number, size + rules.game.dealer_cards)
    return Round(rules, stakes, cards[:size], cards[size:])
