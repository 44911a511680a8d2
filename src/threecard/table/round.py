"""One round at a table. It never changes, and it holds the rules that it was dealt under."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from threecard.cards.deck import Cards
from threecard.core.errors import StaleError
from threecard.game.model import RAISE_OF
from threecard.game.outcome import require_legal
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE, Balances
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.settlement import DealtSeat, TableSettlement, settle_cards


class SeatHand(NamedTuple):
    """One seat's stakes, cards and action in a round. `number` is the seat's."""

    number: int
    stakes: Stakes
    cards: Cards
    action: str | None = None

    @property
    def raised_cents(self) -> int:
        """The size of the Play bet, which is 0 until one is made."""
        return self.stakes[ANTE] * RAISE_OF[self.action] if self.action else 0


@dataclass(frozen=True)
class TableRound:
    """A round's cards and decisions. It is over once no seat is left `to_act`."""

    number: int
    # The rules as they were chosen, with each meter at its starting figure.
    rules: Rules
    # The meters before this round's stakes.
    meters: Balances
    seats: tuple[SeatHand, ...]
    # The dealer's cards, the exposed ones first, and then the board.
    house_cards: Cards
    banker: int | None = None

    @classmethod
    def deal(
        cls,
        number: int,
        rules: Rules,
        meters: Balances,
        bets: Mapping[int, Stakes],
        cards: Cards,
        banker: int | None,
    ) -> "TableRound":
        """Deal from the top: a hand to each seat with a bet, then the dealer's and the board."""
        size = rules.shape.seat_cards
        seats = []
        for seat in sorted(bets):
            seats.append(SeatHand(seat, bets[seat], cards[:size]))
            cards = cards[size:]
        house_cards = cards[: rules.shape.dealer_cards + rules.board]
        return cls(number, rules, meters, tuple(seats), house_cards, banker)

    @cached_property
    def rules_in_force(self) -> Rules:
        """The rules, with the meters as they stood at the deal."""
        return self.rules.at(self.meters)

    @property
    def dealer(self) -> Cards:
        return self.house_cards[: self.rules.shape.dealer_cards]

    @property
    def exposed(self) -> Cards:
        return self.house_cards[: self.rules.exposed]

    @property
    def board(self) -> Cards:
        return self.house_cards[self.rules.shape.dealer_cards :]

    @cached_property
    def to_act(self) -> SeatHand | None:
        """The first seat that has an Ante and has not decided."""
        return next((seat for seat in self.seats if ANTE in seat.stakes and not seat.action), None)

    @property
    def turn(self) -> tuple[int, int] | None:
        """The numbers of this round and of the seat to act."""
        return (self.number, self.to_act.number) if self.to_act else None

    @property
    def dealer_shown(self) -> Cards:
        """The dealer's cards that the seats can see. A card that they only read is not one."""
        if not self.to_act:
            return self.dealer
        return () if self.rules.read else self.exposed

    @property
    def board_shown(self) -> Cards:
        return () if self.to_act else self.board

    def cards_shown(self, seat: SeatHand) -> Cards:
        """Return a seat's cards, or none while its turn has yet to come."""
        return () if self.to_act and seat.number > self.to_act.number else seat.cards

    def decide(self, seat_number: int, action: str) -> "TableRound":
        """Return the round after that seat has taken one of the rules' actions."""
        seat = self.to_act
        if seat is None or seat.number != seat_number:
            reason = f"it is seat {seat.number}'s turn" if seat else "it is over"
            raise StaleError(
                f"Seat {seat_number} has no decision to make in round {self.number}: {reason}."
            )
        require_legal(self.rules, action, seat.cards)
        seats = (one._replace(action=action) if one is seat else one for one in self.seats)
        return replace(self, seats=tuple(seats))

    def settled(self) -> TableSettlement:
        seats = [DealtSeat(seat.stakes, seat.cards, seat.action) for seat in self.seats]
        return settle_cards(self.rules_in_force, seats, self.dealer, self.board)
