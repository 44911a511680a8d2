"""The writes that move credits. Each is called inside one transaction, on a state read in that transaction."""

import json
from datetime import UTC, datetime
from fractions import Fraction
from sqlite3 import Connection

from threecard.core.cards import write_cards
from threecard.core.errors import LimitError
from threecard.exact.advice import Advice
from threecard.exact.rounds import round_mean
from threecard.rules.settle import most_won_cents
from threecard.rules.stakes import cents_put_up
from threecard.store.records import TableState, read_state
from threecard.table.limits import next_banker
from threecard.table.round import MOST_SEATS, Seat, TableRound

_MOST_WIN_CENTS = 2**53  # what a page can still count exactly


def open_sitting(sql: Connection, start_cents: int) -> int:
    sitting = sql.execute("INSERT INTO sittings (start_cents) VALUES (?)", (start_cents,)).lastrowid
    stacks = [(sitting, seat, start_cents) for seat in range(1, MOST_SEATS + 1)]
    sql.executemany("INSERT INTO stacks (sitting, seat, balance_cents) VALUES (?, ?, ?)", stacks)
    return int(sitting or 0)


def _post(sql: Connection, state: TableState, round_number: int, seat: int, kind: str, cents: int) -> None:
    sql.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (round_number, seat, kind, cents))
    sql.execute(
        "UPDATE stacks SET balance_cents = balance_cents + ? WHERE sitting = ? AND seat = ?",
        (cents, state.sitting, seat),
    )


def record_deal(sql: Connection, state: TableState, dealt: TableRound) -> None:
    names = {stack.seat: stack.name for stack in state.stacks}
    if any(most_won_cents(dealt.rules, seat.stakes) > _MOST_WIN_CENTS for seat in dealt.seats):
        raise LimitError("These stakes could win more than the ledger can hold. Lower them, or the top pay.")
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    sql.execute(
        "INSERT INTO rounds SELECT ?, sitting, ?, rules, ?, ?, ?, ? FROM table_state",
        (dealt.number, now, state.meter_cents, write_cards(dealt.dealer), dealt.banker, names.get(dealt.banker or 0)),
    )
    means = {stakes: round_mean(dealt.rules, stakes) for stakes in {seat.stakes for seat in dealt.seats}}
    for seat in dealt.seats:
        stakes = json.dumps(dict(seat.stakes))
        sql.execute(
            "INSERT INTO hands (round, seat, name, cards, stakes, expected_cents) VALUES (?, ?, ?, ?, ?, ?)",
            (dealt.number, seat.number, names[seat.number], write_cards(seat.cards), stakes, str(means[seat.stakes])),
        )
        _post(sql, state, dealt.number, seat.number, "stakes", -cents_put_up(dealt.rules, seat.stakes))
    if not dealt.to_act:
        _record_settlement(sql)


def record_decision(sql: Connection, state: TableState, decided: TableRound, seat: Seat, advice: Advice) -> None:
    assert seat.action is not None
    sql.execute(
        "UPDATE hands SET action = ?, best_action = ?, cost_cents = ? WHERE round = ? AND seat = ?",
        (seat.action, advice.best_action, str(advice.cost_cents(seat.action)), decided.number, seat.number),
    )
    if seat.raised_cents:
        _post(sql, state, decided.number, seat.number, "play", -seat.raised_cents)
    if not decided.to_act:
        _record_settlement(sql)


def _record_settlement(sql: Connection) -> None:
    state = read_state(sql)
    assert state.last is not None
    done, hands = state.last.round, state.last.hands
    results = {}
    for seat, settlement in done.settlements().items():
        sql.execute(
            "UPDATE hands SET lines = ? WHERE round = ? AND seat = ?", (json.dumps(settlement.lines), done.number, seat)
        )
        _post(
            sql, state, done.number, seat, "payout", sum(line.stake_cents + line.net_cents for line in settlement.lines)
        )
        results[seat] = settlement.net_cents, hands[seat].expected_cents, -hands[seat].cost_cents
    if done.banker:
        nets, expected, mistakes = zip(*results.values(), strict=True)
        results[done.banker] = -sum(nets), -sum(expected, Fraction(0)), -sum(mistakes, Fraction(0))
        _post(sql, state, done.number, done.banker, "bank", -sum(nets))
    for seat, result in results.items():
        _add_to_totals(sql, state, seat, *result)
    sql.execute("UPDATE table_state SET meter_cents = ?", (done.next_meter_cents(),))
    if done.banker and state.bank_rotates:
        balances = {stack.seat: stack.balance_cents for stack in read_state(sql).stacks}
        sql.execute("UPDATE table_state SET banker = ?", (next_banker(done.rules, done.banker, balances),))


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
        (float(expected), *key),
    )
