"""Finds where each meter stands when the table changes its rules.

Two rule sets share a meter only if they define it alike. A meter that is out of play is stored
nowhere but in the history: it stands where the last round that was dealt with it left it.
"""

from fractions import Fraction
from sqlite3 import Connection
from typing import NamedTuple

from threecard.game.wager import Meter
from threecard.table.store.records import TableState, read_round, stored_rules
from threecard.text.rule_files.rules import Rules, bundled_rules


class _Definition(NamedTuple):
    """All that the rules say of one meter."""

    bet: str
    meter: Meter
    start_cents: int


# Stored tables have rounds that fed the standard meter when it had these figures.
_FORMER_STANDARD = _Definition(
    "progressive", Meter("progressive", 1_000_000, Fraction(1, 5)), start_cents=1_000_000
)


def balances_under(sql: Connection, state: TableState, rules: Rules) -> dict[str, int]:
    """Return the cents on each meter of `rules`, if the table were to take them up now."""
    balances = {}
    for definition in _definitions(rules):
        cents = _left_at(sql, state, definition)
        if cents is None and definition in _definitions(bundled_rules("standard")):
            cents = _left_at(sql, state, _FORMER_STANDARD)
            # A former meter that never moved has gathered nothing to bring along.
            if cents == _FORMER_STANDARD.start_cents:
                cents = None
        balances[definition.meter.name] = definition.start_cents if cents is None else cents
    return balances


def _definitions(rules: Rules) -> list[_Definition]:
    return [
        _Definition(bet, meter, rules.table.meters[meter.name])
        for bet, wager in rules.wagers.items()
        for meter in wager.meters
    ]


def _left_at(sql: Connection, state: TableState, definition: _Definition) -> int | None:
    """Return the cents that a meter was left at, or None if this table has never had it in play."""
    name = definition.meter.name
    if definition in _definitions(state.rules):
        return state.meters[name]
    last_rounds = sql.execute(
        "SELECT toml, (SELECT max(number) FROM rounds WHERE rules = rule_sets.id) AS last"
        " FROM rule_sets WHERE last ORDER BY last DESC"
    )
    for toml, number in last_rounds.fetchall():
        if definition in _definitions(stored_rules(toml)):
            return read_round(sql, number).round.settled().meters[name]
    return None
