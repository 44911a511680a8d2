"""What the database holds, read back as values."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection, DatabaseError, Row
from typing import NamedTuple

from threecard.game.settle import Stakes
from threecard.game.wager import Meter
from threecard.table.round import SeatHand, TableRound
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.rules import Rules, bundled_rules, read_rules
from threecard.text.wording.reasons import SettledLine
from threecard.text.wording.settlement import Settlement


class Stack(NamedTuple):
    """A seat's credits and running totals in the present sitting.

    Its net is what the house edge predicts, plus its mistakes (which are negative), plus luck.
    """

    seat: int
    name: str
    balance_cents: int
    rounds: int
    net_cents: int
    expected_cents: Fraction
    mistakes_cents: Fraction
    # The fees that it paid as the banker, which are part of `expected_cents`.
    bank_fees_cents: int
    # The new stacks that it has taken, which are no part of its net.
    topped_up_cents: int


class HandRecord(NamedTuple):
    """What the coach and the settlement made of one seat's hand."""

    name: str
    expected_cents: Fraction
    best_action: str | None
    # What the decision gave up against the best one, on average.
    cost_cents: Fraction
    settlement: Settlement | None


class RoundRecord(NamedTuple):
    """A stored round. `hands` is by seat number."""

    round: TableRound
    sitting: int
    dealt_at: str
    banker_name: str | None
    hands: dict[int, HandRecord]

    @property
    def settlements(self) -> dict[int, Settlement]:
        """The settlements by seat number. There are none while the round is open."""
        return {seat: hand.settlement for seat, hand in self.hands.items() if hand.settlement}

    @property
    def bank_net_cents(self) -> int:
        """What the bank won on a settled round, after its fee."""
        seats_net = sum(settlement.net_cents for settlement in self.settlements.values())
        return -seats_net - self.round.rules.table.bank_fee_cents


class TableState(NamedTuple):
    """The table at one moment."""

    # The rules as they were chosen, with each meter at its starting figure.
    rules: Rules
    # The meters of those rules as they stand now.
    meters: dict[str, int]
    sitting: int
    start_cents: int
    # The stacks of the seats in use.
    stacks: tuple[Stack, ...]
    banker: int | None
    bank_rotates: bool
    # The latest round, which may be of an earlier sitting.
    last: RoundRecord | None

    @property
    def next_round(self) -> int:
        return self.last.round.number + 1 if self.last else 1

    @property
    def open_round(self) -> TableRound | None:
        """The round that is waiting for a decision, if there is one."""
        return self.last.round if self.last and self.last.round.to_act else None

    @property
    def rules_in_force(self) -> Rules:
        """The rules, with the meters as they stand now."""
        return self.rules.at(self.meters)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    """Turn the failure to read a stored value into the error of a damaged database."""
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError) as error:
        raise DatabaseError(f"a stored value cannot be read: {error}") from None


# The cache has no limit, because one request may need every rule set that the database holds.
@cache
@_reporting_damage()
def stored_rules(toml: str) -> Rules:
    """Return the rules that a stored rule file's text gives."""
    return read_rules(toml)


@_reporting_damage()
def read_state(sql: Connection) -> TableState:
    row = sql.execute(
        "SELECT * FROM table_state"
        " JOIN rule_sets ON rule_sets.id = rules JOIN sittings ON sittings.id = sitting"
    ).fetchone()
    rules = stored_rules(row["toml"])
    stacks = sql.execute(
        "SELECT seat, name, balance_cents, rounds, net_cents, expected_cents, mistakes_cents,"
        "  bank_fees_cents, (SELECT coalesce(sum(cents), 0) FROM top_ups"
        "    WHERE sitting = stacks.sitting AND seat = stacks.seat)"
        " FROM stacks JOIN seats ON number = seat"
        " WHERE sitting = :sitting AND seat <= :seat_count ORDER BY seat",
        dict(row),
    )
    last = last_round_number(sql)
    return TableState(
        rules=rules,
        meters=_balances(rules, row),
        sitting=row["sitting"],
        start_cents=row["start_cents"],
        stacks=tuple(map(_stack, stacks)),
        banker=row["banker"] if rules.table.bank == "player" else None,
        bank_rotates=bool(row["bank_rotates"]),
        last=read_round(sql, last) if last else None,
    )


def _stack(row: Row) -> Stack:
    return Stack(*row)._replace(
        expected_cents=Fraction(row["expected_cents"]),
        mistakes_cents=Fraction(row["mistakes_cents"]),
    )


def _balances(rules: Rules, row: Row) -> dict[str, int]:
    """Return the row's balance for each of these rules' meters."""
    stored = json.loads(row["meters"])
    if not all(isinstance(stored[name], int) and stored[name] >= 0 for name in rules.meters):
        raise ValueError("a meter is not an amount")
    return {name: stored[name] for name in rules.meters}


def last_round_number(sql: Connection) -> int:
    """Return the number of the latest round, or 0 if none has been dealt."""
    return int(sql.execute("SELECT coalesce(max(number), 0) FROM rounds").fetchone()[0])


@_reporting_damage()
def read_round(sql: Connection, number: int) -> RoundRecord:
    return read_rounds(sql, number, number)[0]


@_reporting_damage()
def read_rounds(sql: Connection, first: int, last: int) -> list[RoundRecord]:
    """Return the rounds from `first` to `last`, both included, in order."""
    rows = sql.execute(
        "SELECT * FROM hands JOIN rounds ON number = round JOIN rule_sets ON id = rules"
        " WHERE round BETWEEN ? AND ? ORDER BY round, seat",
        (first, last),
    )
    return [_round_record(list(hands)) for _, hands in groupby(rows, itemgetter("round"))]


def _round_record(hands: list[Row]) -> RoundRecord:
    """Build a round from its hands' rows, each of which also has the round's own columns."""
    row = hands[0]
    rules = stored_rules(row["toml"])
    dealt = TableRound(
        number=row["round"],
        rules=rules,
        meters=_balances(rules, row),
        seats=tuple(_seat_hand(rules, hand) for hand in hands),
        house_cards=read_cards(row["dealer"], rules.deck),
        banker=row["banker"],
    )
    records = {hand["seat"]: _hand_record(rules, hand) for hand in hands}
    return RoundRecord(dealt, row["sitting"], row["dealt_at"], row["banker_name"], records)


def _seat_hand(rules: Rules, row: Row) -> SeatHand:
    stakes = Stakes(json.loads(row["stakes"]))
    return SeatHand(row["seat"], stakes, read_cards(row["cards"], rules.deck), row["action"])


def _hand_record(rules: Rules, row: Row) -> HandRecord:
    settlement = None
    if row["lines"]:
        lines = tuple(SettledLine(*line) for line in json.loads(row["lines"]))
        settlement = Settlement(lines, rules)
    return HandRecord(
        row["name"],
        Fraction(row["expected_cents"]),
        row["best_action"],
        Fraction(row["cost_cents"]),
        settlement,
    )


class _MeterDefinition(NamedTuple):
    """All that the rules say of one meter."""

    bet: str
    meter: Meter
    start_cents: int


# Stored tables have rounds that fed the standard meter when it had these figures.
_FORMER_METER = _MeterDefinition(
    "progressive", Meter("progressive", 1_000_000, Fraction(1, 5)), start_cents=1_000_000
)


def meters_under(sql: Connection, state: TableState, rules: Rules) -> dict[str, int]:
    """Return the cents on each meter of `rules`, if the table were to take them up now.

    Two rule sets share a meter only if they define it alike. A meter that is out of play is stored
    nowhere but in the history: it stands where the last round that was dealt with it left it.
    """
    balances = {}
    for definition in _meter_definitions(rules):
        cents = _meter_left_at(sql, state, definition)
        if cents is None and definition in _meter_definitions(bundled_rules("standard")):
            cents = _meter_left_at(sql, state, _FORMER_METER)
            # A former meter that never moved has gathered nothing to bring along.
            if cents == _FORMER_METER.start_cents:
                cents = None
        balances[definition.meter.name] = definition.start_cents if cents is None else cents
    return balances


def _meter_definitions(rules: Rules) -> list[_MeterDefinition]:
    return [
        _MeterDefinition(bet, meter, rules.table.meters[meter.name])
        for bet, wager in rules.wagers.items()
        for meter in wager.meters
    ]


def _meter_left_at(sql: Connection, state: TableState, definition: _MeterDefinition) -> int | None:
    """Return the cents that a meter was left at, or None if this table has never had it in play."""
    name = definition.meter.name
    if definition in _meter_definitions(state.rules):
        return state.meters[name]
    last_rounds = sql.execute(
        "SELECT toml, (SELECT max(number) FROM rounds WHERE rules = rule_sets.id) AS last"
        " FROM rule_sets WHERE last ORDER BY last DESC"
    )
    for toml, number in last_rounds.fetchall():
        if definition in _meter_definitions(stored_rules(toml)):
            return read_round(sql, number).round.settled().meters[name]
    return None
