"""What the table lets a seat bet. Only Play enforces this, never `settle` or the analysis."""

from collections.abc import Mapping

from threecard.core.amounts import credits
from threecard.core.errors import BetError, StackError
from threecard.core.names import listed
from threecard.game.settle import Stakes, cents_to_cover
from threecard.game.table import most_owed_cents
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules


def smallest_stakes(rules: Rules) -> Stakes:
    return Stakes({rules.bets[0]: rules.limits(rules.bets[0])[0]})


def check_seat(rules: Rules, stakes: Stakes, balance_cents: int) -> None:
    for bet, cents in stakes.items():
        least, most = rules.limits(bet)
        if not least <= cents <= most:
            raise BetError(
                f"{rules.title(bet)} takes {credits(least)} to {credits(most)}, so {credits(cents)} will not do."
            )
    needed = cents_to_cover(rules, stakes)
    if needed > balance_cents:
        extras = (
            [f"the {rules.title(bet)}" for bet in rules.tied_bets] + ["the Play bet to come"]
            if ANTE in stakes
            else []
        )
        extras += ["the fee"] if rules.fee_cents else []
        cover = f", with {listed(extras)}" if extras else ""
        raise StackError(
            f"These bets need {credits(needed)}{cover}, and the stack is {credits(balance_cents)}."
        )


def check_bank(rules: Rules, bets: Mapping[int, Stakes], banker: str, balance_cents: int) -> None:
    owed = most_owed_cents(rules, rules.table, bets.values())
    if owed > balance_cents:
        raise StackError(
            f"The banker, {banker}, could owe {credits(owed)} on these bets and has {credits(balance_cents)}. "
            "Bet less, or pass the bank."
        )


def next_banker(rules: Rules, banker: int, balances: Mapping[int, int]) -> int:
    """The next seat that can cover the smallest bet; the same seat if no other can."""
    smallest = most_owed_cents(rules, rules.table, [smallest_stakes(rules)])
    in_turn = sorted(balances, key=lambda seat: (seat <= banker, seat))
    return next((seat for seat in in_turn if balances[seat] >= smallest), banker)
