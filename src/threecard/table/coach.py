"""All that the table asks of the exact engine.

That engine is imported on first use. A deal needs none of it, so the site can deal before NumPy has arrived.
"""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.table.round import Place, TableRound
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules, bundled_rules

if TYPE_CHECKING:
    from threecard.exact.advice import Advice


def expected_cents(rules: Rules, seats: Iterable[Stakes]) -> dict[Stakes, Fraction]:
    from threecard.exact.pricing import round_mean

    return {stakes: round_mean(rules, stakes) for stakes in set(seats)}


def advice_for(dealt: TableRound, seat: Place) -> "Advice":
    from threecard.exact.advice import advise

    return advise(dealt.rules_in_force, seat.stakes, seat.cards, dealt.exposed)


def count_ahead(dealt: TableRound) -> None:
    """All that the next decision and the settlement will ask, so that they find it counted."""
    if dealt.to_act:
        advice_for(dealt, dealt.to_act)
        expected_cents(dealt.rules_in_force, (seat.stakes for seat in dealt.seats))


def require_countable(rules: Rules, seats: Collection[Stakes]) -> None:
    """Before a deal, so that no round is left that cannot be finished. A bundled set is known to be."""
    if rules.name not in BUNDLED or rules != bundled_rules(rules.name).at(rules.table.meters):
        from threecard.lookup.grading import grading_for

        expected_cents(rules, seats)
        for stakes in seats:
            if ANTE in stakes:
                grading_for(spec_for(rules, stakes))
