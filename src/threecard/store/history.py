"""Past rounds: a page at a time, as a round log, and as a bankroll's path."""

from collections.abc import Iterator

from threecard.core.cards import write_cards
from threecard.core.files import as_cell_text
from threecard.rules.games import USUAL_BETS
from threecard.rules.stakes import has_progressive
from threecard.rules.wager import ANTE, ANTE_BONUS, ENVY
from threecard.rules.writing import at_usual_meter, write_one_line
from threecard.store.database import Database
from threecard.store.records import RoundRecord, TableState, last_round_number, read_rounds, stored_rules
from threecard.table.log import amount_cell, csv_text, log_columns, stake_cells

_PAGE = 200
_MOST_POINTS = 300


def settled_rounds(database: Database, *, before: int | None, limit: int) -> list[RoundRecord]:
    """The newest first."""
    with database.reading() as sql:
        last = last_round_number(sql) if before is None else min(before - 1, last_round_number(sql))
        records = read_rounds(sql, last - limit, last)
    return [record for record in reversed(records) if not record.round.to_act][:limit]


def round_log(database: Database) -> Iterator[str]:
    """The whole history as CSV. It is read in pages, so that play goes on meanwhile."""
    with database.reading() as sql:
        last = last_round_number(sql)
        dealt_under = sql.execute("SELECT toml FROM rule_sets WHERE id IN (SELECT DISTINCT rules FROM rounds)")
        written = [bet for (toml,) in dealt_under for bet in stored_rules(toml).bets]
    bets = list(dict.fromkeys([ANTE, *(bet for bet in USUAL_BETS if bet != ANTE_BONUS), *written]))
    yield from csv_text([log_columns(bets, "meter", "envy", "banker", "name", "banker_net", "sitting")])
    for first in range(1, last + 1, _PAGE):
        with database.reading() as sql:
            records = read_rounds(sql, first, first + _PAGE - 1)
        yield from csv_text(row for record in records for row in _log_rows(record, bets))


def _log_rows(record: RoundRecord, bets: list[str]) -> Iterator[list[object]]:
    dealt = record.round
    # The meter has a column of its own, so `rules` stays the same from round to round.
    rules = write_one_line(at_usual_meter(dealt.rules))
    for seat in dealt.seats:
        hand = record.hands[seat.number]
        if hand.settlement:
            envy = sum(line.net_cents for line in hand.settlement.lines if line.bet == ENVY)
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
                amount_cell(dealt.rules.meter_cents if has_progressive(dealt.rules, seat.stakes) else None),
                amount_cell(envy or None),
                dealt.banker or "",
                "" if hand.name == f"Seat {seat.number}" else as_cell_text(hand.name),
                amount_cell(-hand.settlement.net_cents if dealt.banker else None),
                record.sitting,
            ]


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
