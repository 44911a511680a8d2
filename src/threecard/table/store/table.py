"""The table that the web app and the terminal share. Each method is one transaction."""

import json
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from sqlite3 import Connection
from typing import TYPE_CHECKING

from threecard.cards.deck import Cards, Deck
from threecard.core.amounts import read_count
from threecard.core.errors import AmountError, BetError, StaleError, ThreecardError, located, quoted
from threecard.core.names import counted, printable
from threecard.game.model import MOST_SEATS
from threecard.game.settle import Stakes
from threecard.table import coach
from threecard.table.limits import check_bank, check_seat
from threecard.table.round import TableRound
from threecard.table.shuffle import shuffled
from threecard.table.store import ledger
from threecard.table.store.database import Database
from threecard.table.store.records import TableState, meters_under, read_round, read_state
from threecard.text.rule_files.rules import Rules, bundled_rules
from threecard.text.rule_files.writing import write_rules
from threecard.text.seat.choices import check_stakes, read_action

if TYPE_CHECKING:
    from threecard.exact.advice import Advice

LONGEST_NAME = 40

# Cents, by seat and bet.
Bets = Mapping[int, Mapping[str, int]]


def check_name(text: str) -> str:
    """Return the name of a seat or a rule set, with its spaces tidied."""
    name = " ".join(text.split())
    if not name or len(name) > LONGEST_NAME or printable(name) != name:
        raise ThreecardError(
            f"{quoted(text)} will not do for a name. Use 1 to {LONGEST_NAME} printable characters."
        )
    return name


def _random_order(deck: Deck) -> Cards:
    return shuffled(None, 0, deck)


class Table:
    """A stored table. Every move names its round, so that a move sent twice takes effect once."""

    def __init__(
        self, database: Database, shuffle: Callable[[Deck], Cards] = _random_order
    ) -> None:
        self.database = database
        self._shuffle = shuffle
        with database.writing() as sql:
            if not sql.execute("SELECT 1 FROM seats").fetchone():
                _set_up(sql)

    def state(self) -> TableState:
        with self.database.reading() as sql:
            return read_state(sql)

    def deal(self, round_number: int, bets: Bets, *, fingerprint: str | None = None) -> TableState:
        """Take the bets and deal. A seat with no bet sits out.

        With `fingerprint`, the round is dealt only if those are still the table's rules.
        """
        # A first count can take seconds, which must not be spent holding the database.
        rules = self.state().rules_in_force
        # The deal itself reports bad bets, once it has ruled out a stale request.
        with suppress(BetError, AmountError):
            coach.count_before_deal(rules, _stakes(rules, bets).values())
        with self.database.writing() as sql:
            state = read_state(sql)
            if round_number != state.next_round and _was_dealt(sql, state, round_number, bets):
                return state
            _require_next(state, round_number, "Nothing was dealt.")
            if fingerprint not in (None, state.rules.fingerprint):
                raise StaleError(
                    "The table's rules were changed elsewhere. Look them over, then deal again."
                )
            stakes = _checked_bets(state, bets)
            dealt = TableRound.deal(
                round_number,
                state.rules,
                state.meters,
                stakes,
                self._shuffle(state.rules.deck),
                state.banker,
            )
            ledger.record_deal(sql, dealt)
            return read_state(sql)

    def decide(self, round_number: int, seat_number: int, action: str) -> TableState:
        """Fold or play for the seat whose turn it is."""
        if dealt := self.state().open_round:
            coach.count_ahead(dealt)
        with self.database.writing() as sql:
            if not 1 <= round_number < read_state(sql).next_round:
                raise StaleError(f"Round {quoted(round_number)} has not been dealt.")
            dealt = read_round(sql, round_number).round
            action = read_action(dealt.rules, action)
            made = [(seat.number, seat.action) for seat in dealt.seats]
            if (seat_number, action) not in made:
                ledger.record_decision(sql, dealt, seat_number, action)
            return read_state(sql)

    def advice(self, turn: tuple[int, int] | None = None) -> "Advice":
        """Value each action for the seat to act. `turn` is the round and the seat expected."""
        dealt = self.state().open_round
        if dealt is None or turn not in (None, dealt.turn):
            raise StaleError(
                "No such hand is waiting for a decision. It may have already been played, "
                "perhaps in another window."
            )
        return coach.advice_for(dealt)

    def configure(
        self,
        *,
        rules: Rules | None = None,
        seats: int | None = None,
        names: Mapping[int, str] | None = None,
        banker: int | None = None,
        bank_rotates: bool | None = None,
    ) -> TableState:
        """Change what is given, between rounds. A seat that leaves keeps its stack."""
        with self.database.writing() as sql:
            state = read_state(sql)
            _require_between_rounds(state)
            rules = rules or state.rules
            count = _seat_count(rules, seats, seated=len(state.stacks))
            _rename_seats(sql, names or {}, count)
            if banker is not None:
                banker = read_count(banker, what="the banker's seat", most=count)
            meters = json.dumps(meters_under(sql, state, rules))
            sql.execute(
                "UPDATE table_state SET rules = ?, meters = ?, seat_count = ?,"
                "  bank_rotates = coalesce(?, bank_rotates),"
                "  banker = coalesce(?, CASE WHEN banker <= ? THEN banker ELSE 1 END)",
                (_rules_id(sql, rules), meters, count, bank_rotates, banker, count),
            )
            has_played = state.last and state.last.sitting == state.sitting
            if not has_played and state.start_cents != rules.table.start_cents:
                ledger.open_sitting(sql, rules.table.start_cents)
            return read_state(sql)

    def top_up(self, round_number: int, seat: int) -> TableState:
        """Add a new stack to one seat's, before that round. All the totals stay."""
        with self.database.writing() as sql:
            state = read_state(sql)
            _require_next(state, round_number, "The stacks stay.")
            ledger.record_top_up(sql, read_count(seat, what="a seat", most=len(state.stacks)))
            return read_state(sql)

    def start_again(self, round_number: int) -> TableState:
        """Give every seat a new stack before that round. The history and the meters stay."""
        with self.database.writing() as sql:
            state = read_state(sql)
            _require_next(state, round_number, "The stacks stay.")
            start_cents = state.rules.table.start_cents
            used_stack = sql.execute(
                "SELECT 1 FROM stacks WHERE sitting = ? AND (rounds OR balance_cents != ?)",
                (state.sitting, start_cents),
            ).fetchone()
            if used_stack:
                ledger.open_sitting(sql, start_cents)
            return read_state(sql)


def _set_up(sql: Connection) -> None:
    """Fill a new database with one seat at the standard table."""
    rules = bundled_rules("standard")
    sql.executemany(
        "INSERT INTO seats VALUES (?, 'Seat ' || ?)",
        [(seat, seat) for seat in range(1, MOST_SEATS + 1)],
    )
    ledger.open_sitting(sql, rules.table.start_cents)
    sql.execute(
        "INSERT INTO table_state (id, sitting, rules, seat_count, banker, bank_rotates, meters)"
        " VALUES (1, 1, ?, 1, 1, 1, ?)",
        (_rules_id(sql, rules), json.dumps(dict(rules.table.meters))),
    )


def _rules_id(sql: Connection, rules: Rules) -> int:
    """Return the id of the stored copy of these rules, storing them if they are new."""
    toml = write_rules(rules)
    sql.execute("INSERT OR IGNORE INTO rule_sets (toml) VALUES (?)", (toml,))
    return int(sql.execute("SELECT id FROM rule_sets WHERE toml = ?", (toml,)).fetchone()[0])


def _seat_count(rules: Rules, asked: int | None, *, seated: int) -> int:
    """Return the number of seats asked for, or else the nearest to those seated that will do."""
    least = 2 if rules.table.bank == "player" else 1
    if asked is None:
        return max(seated, least)
    return read_count(asked, what="the number of seats in this game", least=least, most=MOST_SEATS)


def _rename_seats(sql: Connection, names: Mapping[int, str], seated: int) -> None:
    for seat, name in names.items():
        number = read_count(seat, what="a seat", most=MOST_SEATS)
        sql.execute("UPDATE seats SET name = ? WHERE number = ?", (check_name(name), number))
    shared = sql.execute(
        "SELECT name FROM seats WHERE number <= ? GROUP BY name HAVING count(*) > 1", (seated,)
    ).fetchone()
    if shared:
        raise ThreecardError(
            f"Two seats would have one name, {quoted(shared['name'])}, "
            "and the history could not tell them apart."
        )
    # A seat that has left gives up its name to one that is here.
    sql.execute(
        "UPDATE seats SET name = 'Seat ' || number"
        " WHERE number > :seated AND name IN (SELECT name FROM seats WHERE number <= :seated)",
        {"seated": seated},
    )


def _require_next(state: TableState, round_number: int, consequence: str) -> None:
    if round_number != state.next_round:
        raise StaleError(
            f"The next round is {state.next_round}, not {quoted(round_number)}. {consequence}"
        )
    _require_between_rounds(state)


def _require_between_rounds(state: TableState) -> None:
    if dealt := state.open_round:
        raise StaleError(f"Round {dealt.number} is still waiting for a decision. Finish it first.")


def _stakes(rules: Rules, bets: Bets) -> dict[int, Stakes]:
    return {seat: check_stakes(rules, cents) for seat, cents in bets.items() if any(cents.values())}


def _was_dealt(sql: Connection, state: TableState, round_number: int, bets: Bets) -> bool:
    """Return whether that round has already been dealt with these very bets."""
    if 1 <= round_number < state.next_round:
        dealt = read_round(sql, round_number).round
        with suppress(ThreecardError):
            return _stakes(dealt.rules, bets) == {seat.number: seat.stakes for seat in dealt.seats}
    return False


def _checked_bets(state: TableState, bets: Bets) -> dict[int, Stakes]:
    """Return the stakes by seat, if the limits, the stacks and the bank allow them."""
    rules = state.rules_in_force
    stakes = _stakes(rules, bets)
    if not stakes:
        raise BetError("No seat has a bet. Put chips on a spot first.")
    if len(stakes) > rules.most_seats:
        raise BetError(
            f"This deck has cards for only {counted(rules.most_seats, 'seat')}. "
            "Have the others sit out."
        )
    for seat, own in stakes.items():
        number = read_count(seat, what="a seat at this table", most=len(state.stacks))
        stack = state.stacks[number - 1]
        with located(stack.name) if len(state.stacks) > 1 else nullcontext():
            if seat == state.banker:
                raise BetError("The banker holds the dealer's hand, and makes no bet.")
            check_seat(rules, own, stack.balance_cents)
    if state.banker:
        bank = state.stacks[state.banker - 1]
        check_bank(rules, stakes.values(), bank.name, bank.balance_cents)
    return stakes
