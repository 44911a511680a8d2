"""Questions from the bank's side."""

from collections.abc import Sequence
from fractions import Fraction

from threecard.analysis.bank.house import (
    USUAL_DEALS,
    USUAL_MAX_BUST,
    USUAL_ROUNDS,
    House,
    bank_table,
    read_deals,
)
from threecard.analysis.lab.experiment import choose_seed, choose_threads
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules, risk_accepted
from threecard.core.amounts import read_count, require_cents
from threecard.core.errors import BetError, located
from threecard.game.settle import Stakes
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy


def house(
    rules: RulesLike = "standard",
    *,
    seats: int | Sequence[Cents],
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    rounds: int = USUAL_ROUNDS,
    bank_cents: int | None = None,
    max_bust: float | Fraction | str | None = None,
    win_cents: int | None = None,
    deals: int = USUAL_DEALS,
    seed: int = 1,
    threads: int | None = None,
) -> House:
    """Find what a whole table wins for the bank, and what the bank risks over `rounds`.

    `seats` is how many seats stake `cents`, or a list of each seat's own stakes. What cannot be
    counted is estimated from `deals` whole tables.
    """
    table = as_rules(rules)
    if bank_cents is not None:
        bank_cents = require_cents(bank_cents, what="a bank")
    if win_cents is not None:
        win_cents = require_cents(win_cents, what="the bank's win", signed=True)
    return bank_table(
        table,
        tuple(_seats_stakes(table, seats, cents)),
        read_strategy(table, strategy),
        rounds=read_count(rounds, what="the number of rounds"),
        bank_cents=bank_cents,
        max_bust=USUAL_MAX_BUST if max_bust is None else float(risk_accepted(max_bust)),
        win_cents=win_cents,
        deals=read_deals(deals),
        seed=choose_seed(seed),
        threads=choose_threads(threads),
    )


def _seats_stakes(rules: Rules, seats: int | Sequence[Cents], cents: Cents) -> list[Stakes]:
    if not isinstance(seats, list | tuple):
        count = read_count(seats, what="the number of seats", most=rules.most_seats)
        return [check_stakes(rules, cents)] * count
    if cents is not None:
        raise BetError(
            "Give either a number of seats and their stakes, or each seat's own stakes, but not "
            "both."
        )
    if not 1 <= len(seats) <= rules.most_seats:
        raise BetError(
            f"This table has 1 to {rules.most_seats} seats, so {len(seats)} will not do."
        )
    stakes = []
    for number, own in enumerate(seats, 1):
        with located(f"Seat {number}"):
            stakes.append(check_stakes(rules, own))
    return stakes
