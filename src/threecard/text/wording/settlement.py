"""A settled round, with a reason in words for each of its lines."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from threecard.cards.deck import Cards, require_count
from threecard.core.errors import CardError, located
from threecard.core.frozen import FrozenMap
from threecard.core.names import counted
from threecard.core.shown import Result, internal, published
from threecard.game.model import FOLD
from threecard.game.outcome import Deal, needs_the_board, require_legal
from threecard.game.settle import Stakes
from threecard.game.table import Seat, settle_table
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.reasons import SettledLine, explain


@dataclass(frozen=True, repr=False)
class Settlement(Result):
    """What a round came to for one seat, bet by bet."""

    lines: tuple[SettledLine, ...]
    rules: Rules = internal(compare=False)

    @published
    def net_cents(self) -> int:
        return sum(line.net_cents for line in self.lines)


@dataclass(frozen=True, repr=False)
class TableSettlement(Result):
    """What a round came to for every seat, with envy bonuses and caps, and for the bank."""

    seats: tuple[Settlement, ...]
    # The opposite of the seats' nets, less the bank's fee.
    bank_net_cents: int
    # The cents on each meter after the round.
    meters: FrozenMap[str, int]
    rules: Rules = internal(compare=False)


class DealtSeat(NamedTuple):
    stakes: Stakes
    cards: Cards
    action: str | None = None


def settle_cards(
    rules: Rules, seats: Sequence[DealtSeat], dealer: Cards, board: Cards = ()
) -> TableSettlement:
    """Settle a round. Cards that cannot have been dealt, or an illegal raise, are refused."""
    _require_possible(rules, seats, dealer, board)
    deals = [Deal.of(rules, seat.cards, dealer, board) for seat in seats]
    dealt = [Seat(one.stakes, one.action, deal) for one, deal in zip(seats, deals, strict=True)]
    settled = settle_table(rules, rules.table, dealt)
    explained = tuple(
        Settlement(explain(rules, deal, payouts, folded=seat.action == FOLD), rules)
        for seat, deal, payouts in zip(seats, deals, settled.payouts, strict=True)
    )
    return TableSettlement(explained, settled.bank_net_cents, FrozenMap(settled.meters), rules)


def _require_possible(
    rules: Rules, seats: Sequence[DealtSeat], dealer: Cards, board: Cards
) -> None:
    for number, seat in enumerate(seats, 1):
        with located(f"Seat {number}") if len(seats) > 1 else nullcontext():
            require_count(seat.cards, rules.shape.seat_cards, "The player's hand")
            if seat.action:
                require_legal(rules, seat.action, seat.cards)
    if dealer and not rules.has_dealer:
        raise CardError("This game has no dealer's hand. Give all three cards as the player's.")
    require_count(dealer, rules.shape.dealer_cards, "The dealer's hand")
    if board and not rules.board:
        raise CardError("These rules deal no board. Leave it out, or set board=2.")
    if board:
        require_count(board, rules.board, "The board")
    elif needs_the_board(rules, {bet for seat in seats for bet in seat.stakes}):
        cards = counted(rules.board, "card")
        raise CardError(f"These bets look at the board. Give its {cards} too.")
    rules.deck.require_holds([*(card for seat in seats for card in seat.cards), *dealer, *board])
