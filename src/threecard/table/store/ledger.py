"""The writes that move credits. Each is called inside one transaction, on a state read in that transaction."""

import json
from datetime import UTC, datetime
from fractions import Fraction
from sqlite3 import Connection
from typing import TYPE_CHECKING

from threecard.cards.deck import write_cards
from threecard.core.errors import LimitError
from threecard.game.model import MOST_SEATS
from threecard.game.settle import cents_put_up, most_won_cents
from threecard.table import coach
from threecard.table.limits import next_banker
from threecard.table.round import Place, TableRound
from threecard.table.store.records import Stack, TableState, read_state

if TYPE_CHECKING:
    from threecard.exact.advice import Advice

_MOST_WIN_CENTS = 2**53  # what a page can still count exactly


def open_sitting(sql: Connection, start_cents: int) -> int:
    sitting = sql.execute("INSERT INTO sittings (start_cents) VALUES (?)", (start_cents,)).lastrowid
    stacks = [(sitting, seat, start_cents) for seat in range(1, MOST_SEATS + 1)]
    sql.executemany("INSERT INTO stacks (sitting, seat, balance_cents) VALUES (?, ?, ?)", stacks)
    return int(sitting or 0)


def _post(
    sql: Connection, state: TableState, round_number: int, seat: int, kind: str, cents: int
) -> None:
    sql.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (round_number, seat, kind, cents))
    _add_to_stack(sql, state, seat, cents)


def _add_to_stack(sql: Connection, state: TableState, seat: int, cents: int) -> None:
    sql.execute(
        "UPDATE stacks SET balance_cents = balance_cents + ? WHERE sitting = ? AND seat = ?",
        (cents, state.sitting, seat),
    )


def record_top_up(sql: Connection, state: TableState, stack: Stack) -> None:
    """A second one before the same round does nothing, so it is safe to send again."""
    values = (state.next_round, state.sitting, stack.seat, stack.name, state.start_cents)
    if sql.execute("INSERT OR IGNORE INTO top_ups VALUES (?, ?, ?, ?, ?)", values).rowcount:
        _add_to_stack(sql, state, stack.seat, state.start_cents)


def record_deal(sql: Connection, state: TableState, dealt: TableRound) -> None:
    names = {stack.seat: stack.name for stack in state.stacks}
    if any(
        most_won_cents(dealt.rules, dealt.meters, seat.stakes) > _MOST_WIN_CENTS
        for seat in dealt.seats
    ):
        raise LimitError(
            "These stakes could win more than the ledger can hold. Lower them, or the top pay."
        )
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    sql.execute(
        "INSERT INTO rounds (number, sitting, dealt_at, rules, meters, dealer, banker, banker_name)"
        " SELECT ?, sitting, ?, rules, ?, ?, ?, ? FROM table_state",
        (
            dealt.number,
            now,
            json.dumps(dealt.meters),
            write_cards(dealt.dealer + dealt.board),
            dealt.banker,
            names.get(dealt.banker or 0),
        ),
    )
    for seat in dealt.seats:
        stakes = json.dumps(dict(seat.stakes))
        sql.execute(
            "INSERT INTO hands (round, seat, name, cards, stakes, expected_cents) VALUES (?, ?, ?, ?, ?, '0')",
            (dealt.number, seat.number, names[seat.number], write_cards(seat.cards), stakes),
        )
        _post(
            sql, state, dealt.number, seat.number, "stakes", -cents_put_up(dealt.rules, seat.stakes)
        )
    if not dealt.to_act:
        _record_settlement(sql)


def record_decision(
    sql: Connection, state: TableState, decided: TableRound, seat: Place, advice: "Advice"
) -> None:
    assert seat.action is not None
    sql.execute(
        "UPDATE hands SET action = ?, best_action = ?, cost_cents = ? WHERE round = ? AND seat = ?",
        (
            seat.action,
            advice.best_action,
            str(advice.cost_cents(seat.action)),
            decided.number,
            seat.number,
        ),
    )
    if seat.raised_cents:
        _post(sql, state, decided.number, seat.number, "play", -seat.raised_cents)
    if not decided.to_act:
        _record_settlement(sql)


def _record_settlement(sql: Connection) -> None:
    state = read_state(sql)
    assert state.last is not None
    done, hands = state.last.round, state.last.hands
    settled, results = done.settled(), {}
    means = coach.expected_cents(done.rules_in_force, (place.stakes for place in done.seats))
    for place, settlement in zip(done.seats, settled.seats, strict=True):
        seat, expected = place.number, means[place.stakes]
        sql.execute(
            "UPDATE hands SET lines = ?, expected_cents = ? WHERE round = ? AND seat = ?",
            (json.dumps(settlement.lines), str(expected), done.number, seat),
        )
        _post(
            sql,
            state,
            done.number,
            seat,
            "payout",
            sum(line.stake_cents + line.net_cents for line in settlement.lines),
        )
        results[seat] = settlement.net_cents, expected, -hands[seat].cost_cents
    if done.banker:
        _, expected, mistakes = (
            -sum(part, Fraction(0)) for part in zip(*results.values(), strict=True)
        )
        results[done.banker] = (
            settled.bank_net_cents,
            expected - done.rules.table.bank_fee_cents,
            mistakes,
        )
        _post(sql, state, done.number, done.banker, "bank", settled.bank_net_cents)
    for seat, result in results.items():
        _add_to_totals(sql, state, seat, *result)
    sql.execute(
        "UPDATE table_state SET meters = ?", (json.dumps({**state.meters, **settled.meters}),)
    )
    if done.banker and state.bank_rotates:
        balances = {stack.seat: stack.balance_cents for stack in read_state(sql).stacks}
        sql.execute(
            "UPDATE table_state SET banker = ?", (next_banker(done.rules, done.banker, balances),)
        )


def _add_to_totals(
    sql: Connection, state: TableState, seat: int, net: int, expected: Fraction, mistakes: Fraction
) -> None:
    stack, key = state.stacks[seat - 1], (state.sitting, seat)
    expected, mistakes = expected + stack.expected_cents, mistakes + stack.mistakes_cents
    sql.execute(
        "UPDATE stacks SET rounds = rounds + 1, net_cents = net_cents + ?, expected_cents = ?, mistakes_cents = ?"
        " WHERE sitting = ? AND seat = ?",
        (net, str(expected), str(mistakes), *key),
    )
    sql.execute(
        "INSERT INTO stack_points SELECT sitting, seat, rounds, balance_cents, ? FROM stacks WHERE sitting = ? "
        "AND seat = ?",
        (float(expected + stack.topped_up_cents), *key),
    )
