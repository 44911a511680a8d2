"""Past rounds: a page at a time, as a round log, and as a bankroll's path."""

from collections.abc import Iterator
from typing import Any

from threecard.cards.deck import write_cards
from threecard.core.files import as_cell_text
from threecard.game.wager import ANTE, ANTE_BONUS, ENVY
from threecard.logs.writing import (
    SCORE_COLUMNS,
    amount_cell,
    bet_column,
    board_column,
    csv_text,
    log_columns,
    meter_column,
    score_cells,
)
from threecard.table.store.database import Database
from threecard.table.store.records import (
    RoundRecord,
    TableState,
    last_round_number,
    read_rounds,
    stored_rules,
)
from threecard.text.rule_files.catalogue import USUAL_BETS
from threecard.text.rule_files.writing import write_one_line

_ROUNDS_AT_ONCE = 200
_MOST_POINTS = 300


def settled_rounds(database: Database, *, before: int, limit: int) -> list[RoundRecord]:
    """Return up to `limit` settled rounds with a number below `before`, the newest first."""
    with database.reading() as sql:
        last = min(last_round_number(sql), before - 1)
        # One more than the limit is read, since the last round may be open.
        records = read_rounds(sql, last - limit, last)
    return [record for record in reversed(records) if record.settlements][:limit]


def top_ups(database: Database, first: int, last: int) -> list[Any]:
    """Return the new stacks that were taken just before any round from `first` to `last`."""
    with database.reading() as sql:
        rows = sql.execute(
            "SELECT before_round, sitting, name, cents FROM top_ups"
            " WHERE before_round BETWEEN ? AND ? ORDER BY before_round, sitting, seat",
            (first, last),
        )
        return list(map(dict, rows))


def round_log(database: Database) -> Iterator[str]:
    """Yield the whole history as CSV. It is read in pages, so that play can go on meanwhile."""
    with database.reading() as sql:
        last = last_round_number(sql)
        used = sql.execute("SELECT toml FROM rule_sets WHERE id IN (SELECT rules FROM rounds)")
        rule_sets = [stored_rules(toml) for (toml,) in used]
    bets = [ANTE, *(bet for bet in USUAL_BETS if bet != ANTE_BONUS)]
    meters = ["progressive"]
    for rules in rule_sets:
        bets += [bet for bet in rules.bets if bet not in bets]
        meters += [meter for meter in rules.meters if meter not in meters]
    columns = log_columns(
        bets, *map(meter_column, meters), "envy", "banker", "name", "banker_net", "sitting"
    )
    board = board_column(bets)
    if any(rules.board for rules in rule_sets):
        columns.append(board)
    if any(rules.score for rules in rule_sets):
        columns += SCORE_COLUMNS
    yield from csv_text([columns])
    for first in range(1, last + 1, _ROUNDS_AT_ONCE):
        with database.reading() as sql:
            records = read_rounds(sql, first, min(first + _ROUNDS_AT_ONCE - 1, last))
        rows = (row for record in records for row in _log_rows(record, board))
        yield from csv_text([row.get(column, "") for column in columns] for row in rows)


def _log_rows(record: RoundRecord, board: str) -> Iterator[dict[str, object]]:
    """Yield a settled round's cells by column, seat by seat. `board` names the board's column."""
    dealt = record.round
    # The bank's fee goes on the round's first row.
    fee = dealt.rules.table.bank_fee_cents
    for seat, settlement in zip(dealt.seats, record.settlements.values(), strict=False):
        envy = sum(line.net_cents for line in settlement.lines if line.bet == ENVY)
        row: dict[str, object] = {
            "round": dealt.number,
            "time": record.dealt_at,
            "seat": seat.number,
            "player": write_cards(seat.cards),
            "dealer": write_cards(dealt.dealer),
            "action": seat.action,
            "net": amount_cell(settlement.net_cents),
            "rules": write_one_line(dealt.rules, balances=False),
            "envy": amount_cell(envy or None),
            "banker": dealt.banker,
            "sitting": record.sitting,
            board: write_cards(dealt.board),
        }
        scores = score_cells(dealt.rules, seat.cards, dealt.dealer)
        row.update(zip(SCORE_COLUMNS, scores, strict=True))
        for bet, cents in seat.stakes.items():
            row[bet_column(bet)] = amount_cell(cents)
            for meter in dealt.rules.wagers[bet].meters:
                row[meter_column(meter.name)] = amount_cell(dealt.meters[meter.name])
        name = record.hands[seat.number].name
        if name != f"Seat {seat.number}":
            row["name"] = as_cell_text(name)
        if dealt.banker:
            row["banker_net"] = amount_cell(-settlement.net_cents - fee)
            fee = 0
        yield row


def bankroll_path(database: Database, state: TableState, seat: int) -> list[tuple[int, int, float]]:
    """Return a few hundred points of a seat's sitting, for its chart.

    Each point is the rounds played, the stack, and the stack that the house edge alone would leave.
    """
    rounds = state.stacks[seat - 1].rounds
    wanted = [str(rounds * step // _MOST_POINTS) for step in range(_MOST_POINTS + 1)]
    with database.reading() as sql:
        points = sql.execute(
            "SELECT nth, balance_cents, ? + expected_cents FROM stack_points"
            f" WHERE sitting = ? AND seat = ? AND nth IN ({', '.join(wanted)}) ORDER BY nth",
            (state.start_cents, state.sitting, seat),
        )
        return [(0, state.start_cents, state.start_cents), *map(tuple, points)]
