"""Questions from the bank's side."""

from collections.abc import Sequence
from contextlib import nullcontext
from fractions import Fraction

from threecard.analysis.bank.house import (
    LEAST_DEALS,
    USUAL_DEALS,
    USUAL_ROUNDS,
    Asked,
    House,
    bank_table,
)
from threecard.analysis.lab.experiment import choose_seed, choose_threads
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules, risk_accepted
from threecard.core.amounts import read_count, require_cents
from threecard.core.errors import BetError, located
from threecard.game.model import MOST_SEATS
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
    """What a whole table wins for the bank, and what it risks over `rounds`.

    `seats` is how many stake `cents`, or each seat's own stakes. `deals` whole tables give what cannot be counted.
    """
    table, staked = as_rules(rules), []
    if not isinstance(seats, list | tuple):
        seats = [cents] * read_count(seats, what="the number of seats", most=MOST_SEATS)
    elif cents is not None:
        raise BetError(
            "Give either a number of seats and their stakes, or each seat's own stakes, but not both."
        )
    if not 1 <= len(seats) <= MOST_SEATS:
        raise BetError(f"A table has 1 to {MOST_SEATS} seats, so {len(seats)} will not do.")
    for number, own in enumerate(seats, 1):
        with located(f"Seat {number}") if cents is None else nullcontext():
            staked.append(check_stakes(table, own))
    asked = Asked(
        read_count(rounds, what="the number of rounds"),
        None if bank_cents is None else require_cents(bank_cents, what="a bank"),
        None if max_bust is None else float(risk_accepted(max_bust)),
        None if win_cents is None else require_cents(win_cents, what="the bank's win", signed=True),
    )
    count, chosen = (
        read_count(deals, what="the tables to deal", least=LEAST_DEALS),
        read_strategy(table, strategy),
    )
    return bank_table(
        table,
        staked,
        chosen,
        asked,
        deals=count,
        seed=choose_seed(seed),
        threads=choose_threads(threads),
    )
