"""What the table lets a seat bet. Only Play enforces this, never `settle` or the analysis."""

from collections.abc import Mapping

from threecard.core.amounts import credits
from threecard.core.errors import BetError
from threecard.rules.games import ANTE, BET_TITLES
from threecard.rules.model import Rules
from threecard.rules.stakes import Stakes, cents_to_cover


def check_seat(rules: Rules, stakes: Stakes, balance_cents: int) -> None:
    for bet, cents in stakes.items():
        least, most = rules.limits(bet)
        if not least <= cents <= most:
            raise BetError(
                f"{BET_TITLES[bet]} takes {credits(least)} to {credits(most)}, so {credits(cents)} will not do."
            )
    needed = cents_to_cover(rules, stakes)
    if needed > balance_cents:
        cover = ", with the Play bet to come" if ANTE in stakes else ""
        raise BetError(f"These bets need {credits(needed)}{cover}, and the stack is {credits(balance_cents)}.")


def check_bank(rules: Rules, bets: Mapping[int, Stakes], banker: str, balance_cents: int) -> None:
    """A player's bank pays even money on the Ante and Play, so it can lose just what the seats can put up."""
    owed = sum(cents_to_cover(rules, stakes) for stakes in bets.values())
    if owed > balance_cents:
        raise BetError(
            f"The banker, {banker}, could owe {credits(owed)} on these bets and has {credits(balance_cents)}. "
            "Bet less, or pass the bank."
        )


def next_banker(rules: Rules, banker: int, balances: Mapping[int, int]) -> int:
    """The next seat that can cover the smallest bet; the same seat if no other can."""
    smallest = cents_to_cover(rules, {ANTE: rules.limits(ANTE)[0]})
    in_turn = sorted(balances, key=lambda seat: (seat <= banker, seat))
    return next((seat for seat in in_turn if balances[seat] >= smallest), banker)
