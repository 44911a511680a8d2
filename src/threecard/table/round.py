"""One round at a table: immutable, and holding the rules it was dealt with."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from threecard.core.cards import Cards
from threecard.core.errors import StaleError
from threecard.rules.actions import RAISE_OF, read_action, require_legal
from threecard.rules.model import Rules
from threecard.rules.outcome import Deal
from threecard.rules.reads import Group, group_of
from threecard.rules.settle import settle
from threecard.rules.settlement import SettledLine, Settlement, envy_lines, settle_cards
from threecard.rules.stakes import Stakes
from threecard.rules.wager import ANTE

MOST_SEATS = 7


@dataclass(frozen=True)
class Seat:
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
    rules: Rules  # with the meter as it stood before this round's stakes
    dealer: Cards  # exposed cards first
    seats: tuple[Seat, ...]
    banker: int | None = None

    @classmethod
    def deal(
        cls, number: int, rules: Rules, bets: Mapping[int, Stakes], deck: Cards, banker: int | None
    ) -> "TableRound":
        """Each seat with a bet takes a whole hand from the top, in order; then the dealer does."""
        size = rules.game.seat_cards
        seats = tuple(Seat(seat, bets[seat], deck[at * size :][:size]) for at, seat in enumerate(sorted(bets)))
        return cls(number, rules, deck[len(seats) * size :][: rules.game.dealer_cards], seats, banker)

    @property
    def to_act(self) -> Seat | None:
        return next((seat for seat in self.seats if ANTE in seat.stakes and seat.action is None), None)

    @property
    def exposed(self) -> Cards:
        return self.dealer[: self.rules.exposed]

    @property
    def dealer_shown(self) -> Cards:
        if not self.to_act:
            return self.dealer
        return () if self.rules.read else self.exposed

    @property
    def group_shown(self) -> Group | None:
        """Under a partial read, all that the seats know of the exposed card."""
        return group_of(self.rules.read, self.dealer[0]) if self.rules.read and self.to_act else None

    def cards_shown(self, seat: Seat) -> Cards:
        """A hand stays face down until its turn has come."""
        return () if self.to_act and seat.number > self.to_act.number else seat.cards

    def decide(self, seat_number: int, action: object) -> "TableRound":
        seat = self.to_act
        if seat is None or seat.number != seat_number:
            waiting = f"it is seat {seat.number}'s turn" if seat else "it is over"
            raise StaleError(f"Seat {seat_number} has no decision to make in round {self.number}: {waiting}.")
        decided = replace(seat, action=(chosen := read_action(self.rules, action)))
        require_legal(self.rules, chosen, seat.cards)
        return replace(self, seats=tuple(decided if other is seat else other for other in self.seats))

    def settlements(self) -> dict[int, Settlement]:
        """By seat, envy included."""
        settled = {}
        for seat in self.seats:
            own = settle_cards(self.rules, seat.stakes, seat.action, seat.cards, self.dealer)
            settled[seat.number] = Settlement((*own.lines, *self.envy(seat)), self.rules)
        return settled

    def envy(self, seat: Seat) -> list[SettledLine]:
        return envy_lines(self.rules, seat.stakes, (other.cards for other in self.seats if other is not seat))

    def next_meter_cents(self) -> int:
        """The meter less what it paid, reset if that was all of it; plus its share of this round's stakes."""
        rules, wager, paid, added = self.rules, self.rules.progressive, Fraction(0), 0
        for seat in self.seats:
            if wager and wager.name in seat.stakes:
                added += int(seat.stakes[wager.name] * rules.meter_share)
                payouts = settle(rules, seat.stakes, seat.action, Deal.of(rules, seat.cards, self.dealer))
                line = next(payout.line for payout in payouts if payout.bet == wager.name)
                paid += 0 if line is None else wager.lines[line].pay.meter_share
        return added + (rules.meter_reset_cents if paid >= 1 else rules.meter_cents - int(rules.meter_cents * paid))
