"""One seat's round as a value, for bots, notebooks and other people's games."""

from dataclasses import FrozenInstanceError
from functools import cached_property

from threecard.cards.deck import Cards, card_texts
from threecard.cards.ranking import Hand
from threecard.core.errors import BetError
from threecard.core.shown import Result
from threecard.exact.decision import net_cents
from threecard.game.model import seen_as
from threecard.game.outcome import Deal
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.table.shuffle import shuffled
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_action, require_legal
from threecard.text.wording.reasons import SettledLine
from threecard.text.wording.settlement import DealtSeat, settle_cards


class Round(Result):
    """Nothing public shows a hidden card until the round is over. With no Ante it is over at once.

    It is no dataclass, since pandas and `asdict` would then list the hidden cards among its fields.
    """

    rules: Rules
    cents: Stakes
    action: str | None
    _seat: Cards
    _dealer: Cards
    _board: Cards

    def __init__(
        self,
        rules: Rules,
        cents: Stakes,
        seat: Cards,
        dealer: Cards,
        action: str | None,
        board: Cards,
    ) -> None:
        vars(self).update(
            rules=rules, cents=cents, action=action, _seat=seat, _dealer=dealer, _board=board
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"A round does not change, so {name} cannot be set. Use act.")

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.cents, self.action, self._seat, self._dealer, self._board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Round) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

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
        return (
            card_texts(self._dealer)
            if self.over
            else seen_as(self.rules.read, self._dealer[: self.rules.exposed])
        )

    @property
    def board(self) -> tuple[str, ...]:
        """The shared cards, once the round is over."""
        return card_texts(self._board) if self.over else ()

    @property
    def actions(self) -> tuple[str, ...]:
        """Those that this hand may take."""
        return () if self.over else self.rules.legal_actions(Deal(self.rules, self._seat))

    def act(self, action: str) -> "Round":
        """The round after that action. This one stays as it is."""
        if self.over:
            raise BetError("This round is over, so it has no decision left. Deal another.")
        chosen = read_action(self.rules, action)
        require_legal(self.rules, chosen, self._seat)
        return Round(self.rules, self.cents, self._seat, self._dealer, chosen, self._board)

    @property
    def net_cents(self) -> int | None:
        if not self.over:
            return None
        deal = Deal.of(self.rules, self._seat, self._dealer, self._board)
        return net_cents(self.rules, self.cents, self.action, deal)

    @cached_property
    def lines(self) -> tuple[SettledLine, ...]:
        seat = DealtSeat(self.cents, self._seat, self.action)
        return (
            settle_cards(self.rules, [seat], self._dealer, self._board).seats[0].lines
            if self.over
            else ()
        )


def deal_round(rules: Rules, stakes: Stakes, seed: int | None, number: int) -> Round:
    size, hands = rules.shape.seat_cards, rules.shape.seat_cards + rules.shape.dealer_cards
    cards = shuffled(seed, number, hands + rules.board)
    return Round(rules, stakes, cards[:size], cards[size:hands], None, cards[hands:])
