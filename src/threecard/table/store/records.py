"""What the database holds, read back as values."""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import NamedTuple

from threecard.game.settle import Stakes
from threecard.table.round import Place, TableRound
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.rules import Rules, read_rules
from threecard.text.rule_files.writing import write_rules
from threecard.text.wording.reasons import SettledLine
from threecard.text.wording.settlement import Settlement


class Stack(NamedTuple):
    """A seat in this sitting. Its net is what the house edge predicts, plus mistakes (a loss), plus luck."""

    seat: int
    name: str
    balance_cents: int
    rounds: int
    net_cents: int
    expected_cents: Fraction
    mistakes_cents: Fraction
    topped_up_cents: int  # in the new stacks that it has taken


class TopUp(NamedTuple):
    before_round: int
    sitting: int
    name: str
    cents: int


class HandRecord(NamedTuple):
    name: str
    expected_cents: Fraction
    best_action: str | None
    cost_cents: Fraction  # of the decision, against the best one
    settlement: Settlement | None


class RoundRecord(NamedTuple):
    round: TableRound
    sitting: int
    dealt_at: str
    banker_name: str | None
    hands: dict[int, HandRecord]

    @property
    def bank_net_cents(self) -> int | None:
        """Once it is settled."""
        nets = [hand.settlement.net_cents for hand in self.hands.values() if hand.settlement]
        return -sum(nets) - self.round.rules.table.bank_fee_cents if nets else None


@dataclass(frozen=True)
class TableState:
    rules: Rules  # as chosen
    meters: dict[str, int]  # as they stand now
    sitting: int
    start_cents: int
    stacks: tuple[Stack, ...]  # of the seats in use
    banker: int | None
    bank_rotates: bool
    last: RoundRecord | None  # the latest round, of any sitting

    @property
    def next_round(self) -> int:
        return self.last.round.number + 1 if self.last else 1

    @property
    def open_round(self) -> TableRound | None:
        return self.last.round if self.last and self.last.round.to_act else None

    @property
    def meters_in_play(self) -> dict[str, int]:
        return {name: self.meters[name] for name in self.rules.table.meters}

    @property
    def rules_in_force(self) -> Rules:
        return self.rules.at(self.meters_in_play)


stored_rules = lru_cache(maxsize=64)(read_rules)


def rules_id(sql: Connection, rules: Rules) -> int:
    toml = write_rules(rules)
    sql.execute("INSERT OR IGNORE INTO rule_sets (toml) VALUES (?)", (toml,))
    return int(sql.execute("SELECT id FROM rule_sets WHERE toml = ?", (toml,)).fetchone()[0])


def read_state(sql: Connection) -> TableState:
    row = sql.execute(
        "SELECT * FROM table_state JOIN rule_sets r ON r.id = rules JOIN sittings s ON s.id = sitting"
    ).fetchone()
    rules = stored_rules(row["toml"])
    stacks = sql.execute(
        "SELECT seat, name, balance_cents, rounds, net_cents, expected_cents, mistakes_cents,"
        " (SELECT total(cents) FROM top_ups t WHERE (t.sitting, t.seat) = (stacks.sitting, stacks.seat))"
        " FROM stacks JOIN seats ON number = seat WHERE sitting = ? AND seat <= ? ORDER BY seat",
        (row["sitting"], row["seat_count"]),
    )
    last = last_round_number(sql)
    return TableState(
        rules=rules,
        meters=json.loads(row["meters"]),
        sitting=row["sitting"],
        start_cents=row["start_cents"],
        stacks=tuple(
            Stack._make((*stack[:5], Fraction(stack[5]), Fraction(stack[6]), int(stack[7])))
            for stack in stacks
        ),
        banker=row["banker"] if rules.table.bank == "player" else None,
        bank_rotates=bool(row["bank_rotates"]),
        last=next(iter(read_rounds(sql, last, last)), None),
    )


def last_round_number(sql: Connection) -> int:
    return int(sql.execute("SELECT coalesce(max(number), 0) FROM rounds").fetchone()[0])


def read_rounds(sql: Connection, first: int, last: int) -> list[RoundRecord]:
    hands: dict[int, list[Row]] = {}
    for hand in sql.execute(
        "SELECT * FROM hands WHERE round BETWEEN ? AND ? ORDER BY round, seat", (first, last)
    ):
        hands.setdefault(hand["round"], []).append(hand)
    rounds = sql.execute(
        "SELECT * FROM rounds JOIN rule_sets ON id = rules WHERE number BETWEEN ? AND ? ORDER BY number",
        (first, last),
    )
    return [_round_record(row, hands[row["number"]]) for row in rounds]


def _round_record(row: Row, hands: list[Row]) -> RoundRecord:
    rules = stored_rules(row["toml"])
    seats = tuple(
        Place(h["seat"], Stakes(json.loads(h["stakes"])), read_cards(h["cards"]), h["action"])
        for h in hands
    )
    records = {
        hand["seat"]: HandRecord(
            hand["name"],
            Fraction(hand["expected_cents"]),
            hand["best_action"],
            Fraction(hand["cost_cents"]),
            Settlement(tuple(map(SettledLine._make, json.loads(hand["lines"]))), rules)
            if hand["lines"]
            else None,
        )
        for hand in hands
    }
    dealt = TableRound.of(
        row["number"],
        rules,
        json.loads(row["meters"]),
        read_cards(row["dealer"]),
        seats,
        row["banker"],
    )
    return RoundRecord(dealt, row["sitting"], row["dealt_at"], row["banker_name"], records)
