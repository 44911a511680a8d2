"""What the table lets a seat bet. Only Play enforces this, never `settle` or the analysis."""

from collections.abc import Iterable, Mapping

from threecard.core.amounts import credits
from threecard.core.errors import BetError, LimitError, StackError
from threecard.core.names import listed
from threecard.game.settle import UNIT_CENTS, Stakes, cents_to_cover, most_won_cents
from threecard.game.table import most_owed_cents
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules

# A page counts in JavaScript's numbers, which are exact up to here.
_MOST_WIN_CENTS = 2**53


def smallest_stakes(rules: Rules) -> Stakes:
    """Return the table's minimum on its first bet."""
    bet = rules.bets[0]
    least, _ = rules.limits(bet)
    return Stakes({bet: least})


def least_stack_cents(rules: Rules, *, banking: bool) -> int:
    """Return the stack needed to make the smallest stakes or, if `banking`, to cover them."""
    stakes = smallest_stakes(rules)
    if banking:
        return most_owed_cents(rules, rules.table, [stakes])
    return cents_to_cover(rules, stakes)


def check_seat(rules: Rules, stakes: Stakes, balance_cents: int) -> None:
    """Refuse stakes that are outside the table's limits, or that the stack cannot cover."""
    for bet, cents in stakes.items():
        least, most = rules.limits(bet)
        if not least <= cents <= most:
            raise BetError(
                f"{rules.title(bet)} takes {credits(least)} to {credits(most)}, "
                f"so {credits(cents)} will not do."
            )
    if most_won_cents(rules, rules.table.meters, stakes) > _MOST_WIN_CENTS:
        raise LimitError(
            "These stakes could win more than the ledger can hold. Lower them, or the top pay."
        )
    needed = cents_to_cover(rules, stakes)
    if needed <= balance_cents:
        return
    extras = []
    if ANTE in stakes:
        extras += [f"the {rules.title(bet)}" for bet in rules.tied_bets]
        extras.append("the Play bet to come")
    if rules.fee_cents:
        extras.append("the fee")
    including = f", with {listed(extras)}" if extras else ""
    raise StackError(
        f"These bets need {credits(needed)}{including}, and the stack is {credits(balance_cents)}. "
        + _what_to_lower(rules, stakes, needed - balance_cents)
    )


def _what_to_lower(rules: Rules, stakes: Stakes, short_cents: int) -> str:
    """Return a sentence that names the largest bet which, if lowered, makes up the shortfall."""
    for bet in sorted(stakes, key=stakes.__getitem__, reverse=True):
        # Each cent of the Ante needs more cents behind it, for the Play bet and any Blind.
        cover_per_cent = cents_to_cover(rules, {bet: 1}) - rules.fee_cents
        affordable = stakes[bet] + -short_cents // cover_per_cent
        least, _ = rules.limits(bet)
        if affordable >= least:
            whole_credits = max(affordable - affordable % UNIT_CENTS, least)
            return f"Lower {rules.title(bet)} to {credits(whole_credits)} or less."
    return "Make fewer or smaller bets." if len(stakes) > 1 else "It is too small for that bet."


def check_bank(rules: Rules, seats: Iterable[Stakes], banker: str, balance_cents: int) -> None:
    """Refuse stakes that could win more than the banker has."""
    owed = most_owed_cents(rules, rules.table, seats)
    if owed > balance_cents:
        raise StackError(
            f"The banker, {banker}, could owe {credits(owed)} on these bets "
            f"and has {credits(balance_cents)}. Lower the bets, or pass the bank."
        )


def next_banker(rules: Rules, banker: int, balances: Mapping[int, int]) -> int:
    """Return the next seat that can cover the smallest bet, or the same seat if no other can."""
    least = least_stack_cents(rules, banking=True)
    in_turn = sorted(balances, key=lambda seat: (seat <= banker, seat))
    return next((seat for seat in in_turn if balances[seat] >= least), banker)
