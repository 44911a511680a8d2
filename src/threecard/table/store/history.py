"""Past rounds: a page at a time, as a round log, and as a bankroll's path."""

from collections.abc import Iterator

from threecard.cards.deck import write_cards
from threecard.core.files import as_cell_text
from threecard.game.wager import ANTE, ANTE_BONUS, ENVY, USUAL_METER
from threecard.logs.writing import (
    amount_cell,
    board_column,
    csv_text,
    log_columns,
    meter_column,
    stake_cells,
)
from threecard.table.store.database import Database
from threecard.table.store.records import (
    RoundRecord,
    TableState,
    TopUp,
    last_round_number,
    read_rounds,
    stored_rules,
)
from threecard.text.rule_files.catalogue import USUAL_BETS
from threecard.text.rule_files.writing import write_one_line

_PAGE = 200
_MOST_POINTS = 300


def settled_rounds(database: Database, *, before: int | None, limit: int) -> list[RoundRecord]:
    """The newest first."""
    with database.reading() as sql:
        last = last_round_number(sql) if before is None else min(before - 1, last_round_number(sql))
        records = read_rounds(sql, last - limit, last)
    return [record for record in reversed(records) if not record.round.to_act][:limit]


def top_ups(database: Database, first: int, last: int) -> list[TopUp]:
    """Those taken just before the rounds from `first` to `last`."""
    with database.reading() as sql:
        query = "SELECT before_round, sitting, name, cents FROM top_ups WHERE before_round BETWEEN ? AND ?"
        return list(map(TopUp._make, sql.execute(query, (first, last))))


def round_log(database: Database) -> Iterator[str]:
    """The whole history as CSV. It is read in pages, so that play goes on meanwhile."""
    with database.reading() as sql:
        last = last_round_number(sql)
        dealt_under = sql.execute(
            "SELECT toml FROM rule_sets WHERE id IN (SELECT DISTINCT rules FROM rounds)"
        )
        rule_sets = [stored_rules(toml) for (toml,) in dealt_under]
    written = (bet for rules in rule_sets for bet in rules.bets)
    meters = list(
        dict.fromkeys([USUAL_METER, *(meter for rules in rule_sets for meter in rules.meters)])
    )
    bets = list(dict.fromkeys([ANTE, *(bet for bet in USUAL_BETS if bet != ANTE_BONUS), *written]))
    board = [board_column(bets)] * any(rules.board for rules in rule_sets)
    extras = ("envy", "banker", "name", "banker_net", "sitting", *board)
    yield from csv_text([log_columns(bets, *map(meter_column, meters), *extras)])
    for first in range(1, last + 1, _PAGE):
        with database.reading() as sql:
            records = read_rounds(sql, first, first + _PAGE - 1)
        yield from csv_text(
            row for record in records for row in _log_rows(record, bets, meters, len(board))
        )


def _log_rows(
    record: RoundRecord, bets: list[str], meters: list[str], boards: int
) -> Iterator[list[object]]:
    dealt = record.round
    rules, unpaid_fee = (
        write_one_line(dealt.rules, balances=False),
        dealt.rules.table.bank_fee_cents,
    )
    for seat in dealt.seats:
        hand = record.hands[seat.number]
        if hand.settlement:
            envy = sum(line.net_cents for line in hand.settlement.lines if line.bet == ENVY)
            staked = {meter.name for bet in seat.stakes for meter in dealt.rules.wagers[bet].meters}
            yield [
                dealt.number,
                record.dealt_at,
                seat.number,
                write_cards(seat.cards),
                write_cards(dealt.dealer),
                seat.action or "",
                *stake_cells(bets, seat.stakes),
                amount_cell(hand.settlement.net_cents),
                rules,
                *(
                    amount_cell(dealt.meters[meter] if meter in staked else None)
                    for meter in meters
                ),
                amount_cell(envy or None),
                dealt.banker or "",
                "" if hand.name == f"Seat {seat.number}" else as_cell_text(hand.name),
                amount_cell(-hand.settlement.net_cents - unpaid_fee if dealt.banker else None),
                record.sitting,
                *[write_cards(dealt.board)] * boards,
            ]
            unpaid_fee = 0  # it goes on the round's first row


def bankroll_path(database: Database, state: TableState, seat: int) -> list[tuple[int, int, float]]:
    """A few hundred points of this sitting: rounds played, the stack, and what the house edge alone would leave."""
    rounds = state.stacks[seat - 1].rounds
    wanted = sorted({rounds * at // _MOST_POINTS for at in range(_MOST_POINTS + 1)})
    with database.reading() as sql:
        points = sql.execute(
            "SELECT nth, balance_cents, ? + expected_cents FROM stack_points"
            f" WHERE sitting = ? AND seat = ? AND nth IN ({', '.join('?' * len(wanted))}) ORDER BY nth",
            (state.start_cents, state.sitting, seat, *wanted),
        )
        return [(0, state.start_cents, state.start_cents), *map(tuple, points)]
