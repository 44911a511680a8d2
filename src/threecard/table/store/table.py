"""The table that the web app and the terminal share. Each method is one transaction."""

import json
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from sqlite3 import Connection
from typing import TYPE_CHECKING

from threecard.cards.deck import Cards
from threecard.core.amounts import read_count
from threecard.core.errors import AmountError, BetError, StaleError, ThreecardError, located, quoted
from threecard.core.names import printable
from threecard.game.model import MOST_SEATS
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.table import coach
from threecard.table.limits import check_bank, check_seat
from threecard.table.round import TableRound
from threecard.table.shuffle import shuffled
from threecard.table.store import ledger
from threecard.table.store.database import Database
from threecard.table.store.records import TableState, read_rounds, read_state, rules_id
from threecard.text.rule_files.rules import Rules, bundled_rules
from threecard.text.seat.choices import check_stakes, read_action

if TYPE_CHECKING:
    from threecard.exact.advice import Advice

LONGEST_NAME = 40
Bets = Mapping[int, Mapping[str, int]]  # cents, by seat and bet


def check_name(text: str) -> str:
    name = " ".join(text.split())
    if not name or len(name) > LONGEST_NAME or printable(name) != name:
        raise ThreecardError(
            f"{quoted(text)} will not do for a name. Use 1 to {LONGEST_NAME} printable characters."
        )
    return name


class Table:
    """A deal or decision names its round, so that one sent twice takes effect once."""

    def __init__(
        self, database: Database, shuffle: Callable[[], Cards] = lambda: shuffled(None, 0)
    ) -> None:
        self.database, self._shuffle = database, shuffle
        with database.writing() as sql:
            if not sql.execute("SELECT 1 FROM table_state").fetchone():
                rules = bundled_rules("standard")
                sql.executemany(
                    "INSERT INTO seats VALUES (?, ?)",
                    [(n, f"Seat {n}") for n in range(1, MOST_SEATS + 1)],
                )
                sitting = ledger.open_sitting(sql, rules.table.start_cents)
                sql.execute(
                    "INSERT INTO table_state VALUES (1, ?, ?, 1, 1, 1, ?, '{}')",
                    (sitting, rules_id(sql, rules), json.dumps(dict(rules.table.meters))),
                )

    def state(self) -> TableState:
        with self.database.reading() as sql:
            return read_state(sql)

    def _count_ahead(self, bets: Bets) -> None:
        """A first count can take seconds, which must not be spent holding the database."""
        rules = self.state().rules_in_force
        with suppress(BetError, AmountError):  # which the deal itself will report, in its turn
            seats = set(_stakes(rules, bets).values())
            coach.require_countable(rules, seats)
            if not any(ANTE in stakes for stakes in seats):  # the round is settled at once
                coach.expected_cents(rules, seats)

    def deal(self, round_number: int, bets: Bets, *, fingerprint: str | None = None) -> TableState:
        """Seats with no bet sit out. With `fingerprint`, deal only if those are still the table's rules."""
        self._count_ahead(bets)
        with self.database.writing() as sql:
            state = read_state(sql)
            if round_number != state.next_round:
                return _repeated_deal(sql, state, round_number, bets)
            _require_between_rounds(state)
            if fingerprint not in (None, state.rules.fingerprint):
                raise StaleError(
                    "The table's rules were changed elsewhere. Look them over, then deal again."
                )
            stakes = _checked_bets(state, bets)
            dealt = TableRound.deal(
                round_number,
                state.rules,
                state.meters_in_play,
                stakes,
                self._shuffle(),
                state.banker,
            )
            ledger.record_deal(sql, state, dealt)
            return read_state(sql)

    def decide(self, round_number: int, seat_number: int, action: str) -> TableState:
        if dealt := self.state().open_round:
            coach.count_ahead(dealt)
        with self.database.writing() as sql:
            state = read_state(sql)
            if not 1 <= round_number < state.next_round:
                raise StaleError(f"Round {quoted(round_number)} has not been dealt.")
            dealt = read_rounds(sql, round_number, round_number)[0].round
            seat = next((seat for seat in dealt.seats if seat.number == seat_number), None)
            if seat and seat.action and seat.action == read_action(dealt.rules, action):
                return state
            decided = dealt.decide(seat_number, action)
            seat = next(seat for seat in decided.seats if seat.number == seat_number)
            ledger.record_decision(sql, state, decided, seat, coach.advice_for(dealt, seat))
            return read_state(sql)

    def advice(self, turn: tuple[int, int] | None = None) -> "Advice":
        """For the seat to act, from its own cards and the exposed ones alone. `turn` is the round and seat expected."""
        dealt = self.state().open_round
        if turn and not (dealt and dealt.to_act and turn == (dealt.number, dealt.to_act.number)):
            raise StaleError("That hand has already been played, perhaps in another window.")
        if dealt is None or dealt.to_act is None:
            raise StaleError("No seat has a decision to make. Deal a round with an Ante first.")
        return coach.advice_for(dealt, dealt.to_act)

    def configure(
        self,
        *,
        rules: Rules | None = None,
        seats: int | None = None,
        names: Mapping[int, str] | None = None,
        banker: int | None = None,
        bank_rotates: bool | None = None,
    ) -> TableState:
        """Change what is given, between rounds. A seat that leaves keeps its stack for when it comes back."""
        with self.database.writing() as sql:
            state = read_state(sql)
            _require_between_rounds(state)
            rules = rules or state.rules
            least = 2 if rules.table.bank == "player" else 1
            what = "the number of seats" + (" in the home game" if least > 1 else "")
            count = read_count(
                max(len(state.stacks), least) if seats is None else seats,
                what=what,
                least=least,
                most=MOST_SEATS,
            )
            for seat, name in (names or {}).items():
                number = read_count(seat, what="a seat", most=MOST_SEATS)
                sql.execute(
                    "UPDATE seats SET name = ? WHERE number = ?", (check_name(name), number)
                )
            _keep_names_apart(sql, count)
            chosen = (
                None if banker is None else read_count(banker, what="the banker's seat", most=count)
            )
            sql.execute(
                "UPDATE table_state SET rules = ?, seat_count = ?, bank_rotates = coalesce(?, bank_rotates),"
                " banker = coalesce(?, CASE WHEN banker <= ? THEN banker ELSE 1 END)",
                (rules_id(sql, rules), count, bank_rotates, chosen, count),
            )
            _set_meters(sql, state, rules)
            if not _has_played(state) and state.start_cents != rules.table.start_cents:
                _fresh_stacks(sql, state, rules)
            return read_state(sql)

    def top_up(self, round_number: int, seat: int) -> TableState:
        """Add a new stack to one seat's, before that round. The other seats and all the totals stay."""
        with self.database.writing() as sql:
            state = read_state(sql)
            _require_next(state, round_number)
            ledger.record_top_up(
                sql,
                state,
                state.stacks[read_count(seat, what="a seat", most=len(state.stacks)) - 1],
            )
            return read_state(sql)

    def start_again(self, round_number: int) -> TableState:
        """Give every seat a new stack before that round. The history and the meters stay."""
        with self.database.writing() as sql:
            state = read_state(sql)
            _require_next(state, round_number)
            _fresh_stacks(sql, state, state.rules)
            return read_state(sql)


def _keep_names_apart(sql: Connection, seated: int) -> None:
    """A seat that has left gives up its name to one that is here."""
    names = [row[0] for row in sql.execute("SELECT name FROM seats WHERE number <= ?", (seated,))]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ThreecardError(
            f"Two seats would have one name, {quoted(twice)}, and the history could not tell them apart."
        )
    sql.execute(
        "UPDATE seats SET name = 'Seat ' || number"
        " WHERE number > :seated AND name IN (SELECT name FROM seats WHERE number <= :seated)",
        {"seated": seated},
    )


def _set_meters(sql: Connection, state: TableState, rules: Rules) -> None:
    """A meter carries on from the last rules that had it, unless the new ones start it elsewhere than those did."""
    starts = json.loads(sql.execute("SELECT meter_starts FROM table_state").fetchone()[0]) | dict(
        state.rules.table.meters
    )
    moved = {name: cents for name, cents in rules.table.meters.items() if cents != starts.get(name)}
    sql.execute(
        "UPDATE table_state SET meters = ?, meter_starts = ?",
        (json.dumps(state.meters | moved), json.dumps(starts)),
    )


def _has_played(state: TableState) -> bool:
    return state.last is not None and state.last.sitting == state.sitting


def _fresh_stacks(sql: Connection, state: TableState, rules: Rules) -> None:
    other = (
        "SELECT 1 FROM stacks WHERE sitting = ? AND balance_cents != ?"  # those of absent seats too
    )
    if (
        _has_played(state)
        or sql.execute(other, (state.sitting, rules.table.start_cents)).fetchone()
    ):
        sql.execute(
            "UPDATE table_state SET sitting = ?",
            (ledger.open_sitting(sql, rules.table.start_cents),),
        )


def _require_next(state: TableState, round_number: int) -> None:
    if round_number != state.next_round:
        raise StaleError(
            f"The next round is {state.next_round}, not {quoted(round_number)}. The stacks stay."
        )
    _require_between_rounds(state)


def _require_between_rounds(state: TableState) -> None:
    if dealt := state.open_round:
        raise StaleError(f"Round {dealt.number} is still waiting for a decision. Finish it first.")


def _stakes(rules: Rules, bets: Bets) -> dict[int, Stakes]:
    return {seat: check_stakes(rules, cents) for seat, cents in bets.items() if any(cents.values())}


def _repeated_deal(sql: Connection, state: TableState, round_number: int, bets: Bets) -> TableState:
    if 1 <= round_number < state.next_round:
        dealt = read_rounds(sql, round_number, round_number)[0].round
        with suppress(ThreecardError):
            if _stakes(dealt.rules, bets) == {seat.number: seat.stakes for seat in dealt.seats}:
                return state
    raise StaleError(
        f"The next round is {state.next_round}, not {quoted(round_number)}. Nothing was dealt."
    )


def _checked_bets(state: TableState, bets: Bets) -> dict[int, Stakes]:
    stakes = _stakes(state.rules, bets)
    if not stakes:
        raise BetError("No seat has a bet. Put chips on a spot first.")
    for seat, own in stakes.items():
        stack = state.stacks[
            read_count(seat, what="a seat at this table", most=len(state.stacks)) - 1
        ]
        with located(stack.name) if len(state.stacks) > 1 else nullcontext():
            if seat == state.banker:
                raise BetError("The banker holds the dealer's hand, and makes no bet.")
            check_seat(state.rules, own, stack.balance_cents)
    if state.banker:
        bank = state.stacks[state.banker - 1]
        check_bank(state.rules, stakes, bank.name, bank.balance_cents)
    return stakes
