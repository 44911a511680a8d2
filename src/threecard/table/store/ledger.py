"""The writes that move credits. Each function is called inside one transaction."""

import json
from fractions import Fraction
from sqlite3 import Connection

from threecard.cards.deck import write_cards
from threecard.game.settle import cents_put_up
from threecard.table import coach
from threecard.table.limits import next_banker
from threecard.table.round import TableRound
from threecard.table.store.records import RoundRecord, read_round, read_state


def open_sitting(sql: Connection, start_cents: int) -> None:
    """Begin a sitting, in which every seat has a new stack and no totals."""
    sitting = sql.execute("INSERT INTO sittings (start_cents) VALUES (?)", (start_cents,)).lastrowid
    sql.execute(
        "INSERT INTO stacks (sitting, seat, balance_cents) SELECT ?, number, ? FROM seats",
        (sitting, start_cents),
    )
    sql.execute("UPDATE table_state SET sitting = ?", (sitting,))


def add_to_stack(sql: Connection, sitting: int, seat: int, cents: int) -> None:
    sql.execute(
        "UPDATE stacks SET balance_cents = balance_cents + ? WHERE sitting = ? AND seat = ?",
        (cents, sitting, seat),
    )


def record_top_up(sql: Connection, seat: int) -> None:
    """Give a seat a new stack. A second one before the same round does nothing."""
    state = read_state(sql)
    inserted = sql.execute(
        "INSERT OR IGNORE INTO top_ups SELECT ?, ?, number, name, ? FROM seats WHERE number = ?",
        (state.next_round, state.sitting, state.start_cents, seat),
    )
    if inserted.rowcount:
        add_to_stack(sql, state.sitting, seat, state.start_cents)


def record_deal(sql: Connection, dealt: TableRound) -> None:
    """Store a new round and take its stakes. If no seat has a decision, settle it too."""
    sql.execute(
        "INSERT INTO rounds (number, sitting, dealt_at, rules, meters, dealer, banker, banker_name)"
        " SELECT ?, sitting, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), rules, meters, ?,"
        "  seats.number, name"
        " FROM table_state LEFT JOIN seats ON seats.number = ?",
        (dealt.number, write_cards(dealt.house_cards), dealt.banker),
    )
    for seat in dealt.seats:
        sql.execute(
            "INSERT INTO hands (round, seat, name, cards, stakes, expected_cents)"
            " SELECT ?, number, name, ?, ?, '0' FROM seats WHERE number = ?",
            (dealt.number, write_cards(seat.cards), json.dumps(dict(seat.stakes)), seat.number),
        )
    _finish_move(sql, dealt)


def record_decision(sql: Connection, dealt: TableRound, seat: int, action: str) -> None:
    """Store a seat's decision and what it cost. The last seat's decision settles the round."""
    decided = dealt.decide(seat, action)
    advice = coach.advice_for(dealt)
    sql.execute(
        "UPDATE hands SET action = ?, best_action = ?, cost_cents = ? WHERE round = ? AND seat = ?",
        (action, advice.best_action, str(advice.cost_cents(action)), dealt.number, seat),
    )
    _finish_move(sql, decided)


def _finish_move(sql: Connection, dealt: TableRound) -> None:
    if not dealt.to_act:
        _record_settlement(sql, dealt)
    post_round(sql, read_round(sql, dealt.number))
    if dealt.banker and not dealt.to_act:
        balances = {stack.seat: stack.balance_cents for stack in read_state(sql).stacks}
        banker = next_banker(dealt.rules, dealt.banker, balances)
        sql.execute("UPDATE table_state SET banker = ? WHERE bank_rotates", (banker,))


def _record_settlement(sql: Connection, dealt: TableRound) -> None:
    settled = dealt.settled()
    means = coach.expected_cents(dealt.rules_in_force, [seat.stakes for seat in dealt.seats])
    for seat, settlement in zip(dealt.seats, settled.seats, strict=True):
        sql.execute(
            "UPDATE hands SET lines = ?, expected_cents = ? WHERE round = ? AND seat = ?",
            (json.dumps(settlement.lines), str(means[seat.stakes]), dealt.number, seat.number),
        )
    sql.execute("UPDATE table_state SET meters = ?", (json.dumps(dict(settled.meters)),))


def post_round(sql: Connection, record: RoundRecord) -> None:
    """Post those of a round's entries that the ledger lacks, and a settled round's totals.

    A settled round must be posted only once.
    """
    dealt = record.round
    for seat in dealt.seats:
        _post(sql, record, seat.number, "stakes", -cents_put_up(dealt.rules, seat.stakes))
        if seat.raised_cents:
            _post(sql, record, seat.number, "play", -seat.raised_cents)
    for number, settlement in record.settlements.items():
        hand = record.hands[number]
        returned = sum(line.stake_cents + line.net_cents for line in settlement.lines)
        _post(sql, record, number, "payout", returned)
        _add_to_totals(
            sql, record, number, settlement.net_cents, hand.expected_cents, -hand.cost_cents
        )
    if dealt.banker and record.settlements:
        fee = dealt.rules.table.bank_fee_cents
        expected = -fee - sum(hand.expected_cents for hand in record.hands.values())
        # What the seats' mistakes cost them is the banker's gain.
        mistakes = sum(hand.cost_cents for hand in record.hands.values())
        _post(sql, record, dealt.banker, "bank", record.bank_net_cents)
        _add_to_totals(sql, record, dealt.banker, record.bank_net_cents, expected, mistakes, fee)


def _post(sql: Connection, record: RoundRecord, seat: int, kind: str, cents: int) -> None:
    entry = (record.round.number, seat, kind, cents)
    if sql.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", entry).rowcount:
        add_to_stack(sql, record.sitting, seat, cents)


def _add_to_totals(
    sql: Connection,
    record: RoundRecord,
    seat: int,
    net_cents: int,
    expected_cents: Fraction | int,
    mistakes_cents: Fraction | int,
    fee_cents: int = 0,
) -> None:
    """Add one round to a seat's running totals, and a point to its bankroll chart."""
    sql.execute(
        "UPDATE stacks SET rounds = rounds + 1, net_cents = net_cents + ?,"
        "  expected_cents = add_fractions(expected_cents, ?),"
        "  mistakes_cents = add_fractions(mistakes_cents, ?),"
        "  bank_fees_cents = bank_fees_cents + ?"
        " WHERE sitting = ? AND seat = ?",
        (net_cents, str(expected_cents), str(mistakes_cents), fee_cents, record.sitting, seat),
    )
    # The chart's line for the house edge steps up with each new stack, as the balance does.
    sql.execute(
        "INSERT INTO stack_points SELECT sitting, seat, rounds, balance_cents,"
        "  fraction_to_float("
        "    add_fractions(expected_cents, balance_cents - start_cents - net_cents))"
        " FROM stacks JOIN sittings ON id = sitting WHERE sitting = ? AND seat = ?",
        (record.sitting, seat),
    )
