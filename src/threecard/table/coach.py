"""All that the table asks of the exact engine.

That engine is imported on first use. A deal that waits for a decision needs none of it, so the site
can deal before NumPy has arrived.
"""

from collections.abc import Collection
from fractions import Fraction
from typing import TYPE_CHECKING

from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.table.round import TableRound
from threecard.text.rule_files.rules import Rules, bundled_rules

if TYPE_CHECKING:
    from threecard.exact.advice import Advice


def expected_cents(rules: Rules, seats: Collection[Stakes]) -> dict[Stakes, Fraction]:
    """Return the average result of a round, with best play, for each of the seats' stakes."""
    from threecard.exact.pricing import round_mean

    return {stakes: round_mean(rules, stakes) for stakes in set(seats)}


def advice_for(dealt: TableRound) -> "Advice":
    """Value each action for the seat to act, from its own cards and the exposed ones alone."""
    from threecard.exact.advice import advise

    seat = dealt.to_act
    assert seat is not None
    return advise(dealt.rules_in_force, seat.stakes, seat.cards, dealt.exposed)


def count_ahead(dealt: TableRound) -> None:
    """Count what an open round's next decision and settlement will ask, so that it is cached."""
    advice_for(dealt)
    expected_cents(dealt.rules_in_force, [seat.stakes for seat in dealt.seats])


def count_before_deal(rules: Rules, seats: Collection[Stakes]) -> None:
    """Count what the round will need, so that none is dealt which could not be finished.

    The conditions of a bundled rule set are known to be countable, whatever they pay. With those,
    the count waits for the first decision.
    """
    specs = [spec_for(rules, stakes) for stakes in seats if ANTE in stakes]
    if specs and rules.rule_set:
        bundled = bundled_rules(rules.name)
        if spec_for(rules, rules.bets) == spec_for(bundled, bundled.bets):
            return
    from threecard.lookup.grading import grading_for

    expected_cents(rules, seats)
    for spec in specs:
        grading_for(spec)
