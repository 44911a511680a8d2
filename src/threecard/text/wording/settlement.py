"""A settled round, with a reason in words for each of its lines."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from threecard.cards.deck import Cards, require_count, require_distinct
from threecard.core.errors import CardError, located
from threecard.core.frozen import FrozenMap
from threecard.core.names import counted
from threecard.core.shown import Result, internal, published
from threecard.game.model import FOLD
from threecard.game.outcome import Deal, needs_the_board
from threecard.game.settle import Stakes
from threecard.game.table import Seat, settle_table
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import require_legal
from threecard.text.wording.reasons import SettledLine, explain


@dataclass(frozen=True, repr=False)
class Settlement(Result):
    lines: tuple[SettledLine, ...]
    rules: Rules = internal(compare=False)

    @published
    def net_cents(self) -> int:
        return sum(line.net_cents for line in self.lines)


@dataclass(frozen=True, repr=False)
class TableSettlement(Result):
    seats: tuple[Settlement, ...]  # with envy and the caps
    bank_net_cents: int  # minus the seats' nets, less the bank's fee
    meters: FrozenMap[str, int]  # in cents, after the round
    rules: Rules = internal(compare=False)


class DealtSeat(NamedTuple):
    stakes: Stakes
    cards: Cards
    action: str | None = None


def settle_cards(
    rules: Rules, seats: Sequence[DealtSeat], dealer: Cards, board: Cards = ()
) -> TableSettlement:
    """Refuses cards that cannot have been dealt, and a raise that is not allowed."""
    for number, (_, cards, action) in enumerate(seats, 1):
        with located(f"Seat {number}") if len(seats) > 1 else nullcontext():
            require_count(cards, rules.shape.seat_cards, "The player's hand")
            if action:
                require_legal(rules, action, cards)
    require_count(dealer, rules.shape.dealer_cards, "The dealer's hand")
    if board and not rules.board:
        raise CardError("These rules deal no board. Leave it out, or set board=2.")
    if not board and needs_the_board(rules, {bet for seat in seats for bet in seat.stakes}):
        raise CardError(
            f"These bets look at the board. Give its {counted(rules.board, 'card')} too."
        )
    if board:
        require_count(board, rules.board, "The board")
    require_distinct([*(card for seat in seats for card in seat.cards), *dealer, *board])
    deals = [Deal.of(rules, seat.cards, dealer, board) for seat in seats]
    settled = settle_table(
        rules,
        rules.table,
        [Seat(one.stakes, one.action, deal) for one, deal in zip(seats, deals, strict=True)],
    )
    explained = (
        Settlement(explain(rules, deal, payouts, folded=seat.action == FOLD), rules)
        for seat, deal, payouts in zip(seats, deals, settled.payouts, strict=True)
    )
    return TableSettlement(
        tuple(explained), settled.bank_net_cents, FrozenMap(settled.meters), rules
    )
