"""One round at a table: immutable, and holding the rules it was dealt with."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from threecard.cards.deck import Cards
from threecard.core.errors import StaleError
from threecard.game.model import RAISE_OF, Group, group_of
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE, Balances
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_action, require_legal
from threecard.text.wording.settlement import DealtSeat, TableSettlement, settle_cards


@dataclass(frozen=True)
class Place:
    """A seat in one round."""

    number: int
    stakes: Stakes
    cards: Cards
    action: str | None = None

    @property
    def raised_cents(self) -> int:
        return self.stakes[ANTE] * RAISE_OF[self.action] if self.action else 0


@dataclass(frozen=True)
class TableRound:
    number: int
    rules: Rules  # as they were chosen
    meters: Balances  # before this round's stakes
    dealer: Cards  # exposed cards first
    seats: tuple[Place, ...]
    banker: int | None = None
    board: Cards = ()

    @classmethod
    def deal(
        cls,
        number: int,
        rules: Rules,
        meters: Balances,
        bets: Mapping[int, Stakes],
        deck: Cards,
        banker: int | None,
    ) -> "TableRound":
        """Each seat with a bet takes a whole hand from the top, in order; then the dealer, and then the board."""
        size = rules.shape.seat_cards
        seats = tuple(
            Place(seat, bets[seat], deck[at * size :][:size])
            for at, seat in enumerate(sorted(bets))
        )
        return cls.of(number, rules, meters, deck[len(seats) * size :], seats, banker)

    @classmethod
    def of(
        cls,
        number: int,
        rules: Rules,
        meters: Balances,
        rest: Cards,
        seats: tuple[Place, ...],
        banker: int | None,
    ) -> "TableRound":
        """`rest` starts with the dealer's cards and the board."""
        size = rules.shape.dealer_cards
        return cls(number, rules, meters, rest[:size], seats, banker, rest[size:][: rules.board])

    @cached_property
    def rules_in_force(self) -> Rules:
        return self.rules.at(self.meters)

    @property
    def to_act(self) -> Place | None:
        return next(
            (seat for seat in self.seats if ANTE in seat.stakes and seat.action is None), None
        )

    @property
    def exposed(self) -> Cards:
        return self.dealer[: self.rules.exposed]

    @property
    def dealer_shown(self) -> Cards:
        if not self.to_act:
            return self.dealer
        return () if self.rules.read else self.exposed

    @property
    def board_shown(self) -> Cards:
        return () if self.to_act else self.board

    @property
    def group_shown(self) -> Group | None:
        """Under a partial read, all that the seats know of the exposed card."""
        return (
            group_of(self.rules.read, self.dealer[0]) if self.rules.read and self.to_act else None
        )

    def cards_shown(self, seat: Place) -> Cards:
        """A hand stays face down until its turn has come."""
        return () if self.to_act and seat.number > self.to_act.number else seat.cards

    def decide(self, seat_number: int, action: object) -> "TableRound":
        seat = self.to_act
        if seat is None or seat.number != seat_number:
            waiting = f"it is seat {seat.number}'s turn" if seat else "it is over"
            raise StaleError(
                f"Seat {seat_number} has no decision to make in round {self.number}: {waiting}."
            )
        decided = replace(seat, action=(chosen := read_action(self.rules, action)))
        require_legal(self.rules, chosen, seat.cards)
        return replace(
            self, seats=tuple(decided if other is seat else other for other in self.seats)
        )

    def settled(self) -> TableSettlement:
        seats = [DealtSeat(seat.stakes, seat.cards, seat.action) for seat in self.seats]
        return settle_cards(self.rules_in_force, seats, self.dealer, self.board)
