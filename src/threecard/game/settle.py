"""This module settles one seat's bets. `table` adds what ties the seats together."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from threecard.core.frozen import FrozenMap
from threecard.game.model import FOLD, RAISE_OF, Classifiable, Game, TableSettings
from threecard.game.wager import ANTE, ENVY, FEE, MAX_WIN, TABLE_MAX_WIN, Balances, Pay, PayLine

# The cents on each bet that is made, in the game's order. No stake is zero.
Stakes = FrozenMap[str, int]
UNIT_CENTS = 100


class Payout(NamedTuple):
    bet: str
    stake_cents: int
    net_cents: int
    # This is the line that was paid, or for an envy bonus the line that another seat met.
    line: PayLine | None = None

    @property
    def claim(self) -> Pay | None:
        """This is the line's pay, if it is a share of a meter."""
        if self.line and self.line.pay.meter_share and self.bet != ENVY:
            return self.line.pay
        return None


def settle(
    game: Game, table: TableSettings, stakes: Stakes, action: str | None, deal: Classifiable
) -> list[Payout]:
    """Settle a seat that is alone at the table. With no Ante, `action` is None."""
    payouts = own_payouts(game, table.meters, stakes, action, deal)
    apply_cap(TABLE_MAX_WIN, table.max_win_cents, [payouts])
    return payouts


def own_payouts(
    game: Game, meters: Balances, stakes: Stakes, action: str | None, deal: Classifiable
) -> list[Payout]:
    """Return what each wager nets, then what the seat's maximum win takes off, then the fee."""
    folded = action == FOLD
    antes_raised = RAISE_OF[action or FOLD]
    # A dict is quicker to ask than a FrozenMap, and this runs once for every outcome.
    staked = dict(stakes.items())
    payouts = []
    for wager in game.wagers.values():
        stake_cents = wager.stake_cents(staked, antes_raised)
        if not stake_cents:
            continue
        at_risk = 0 if wager.stake == "bonus" else stake_cents
        forfeited = folded and game.lost_by_a_fold(wager)
        number = None if forfeited else deal.classify(wager.classifiers[folded])
        line = None if number is None else wager.lines[number]
        net = max(line.pay.net_cents(stake_cents, meters), -at_risk) if line else -at_risk
        if at_risk or net:
            payouts.append(Payout(wager.name, at_risk, net, line))
    apply_cap(MAX_WIN, game.max_win_cents, [payouts])
    if game.fee_cents:
        payouts.append(Payout(FEE, 0, -game.fee_cents))
    return payouts


def won_cents(payouts: Iterable[Payout]) -> int:
    """Add up what a cap applies to: the wins, less what the seat's own cap took, but no meter."""
    return sum(
        payout.net_cents
        for payout in payouts
        if payout.bet == MAX_WIN or (payout.net_cents > 0 and not payout.claim)
    )


def apply_cap(name: str, cap_cents: int | None, seats: Sequence[list[Payout]]) -> None:
    """Add a payout to each seat that scales its win to win * cap / all wins, rounded down.

    >>> seats = [[Payout("ante", 100, 300)], [Payout("ante", 100, 100)]]
    >>> apply_cap(TABLE_MAX_WIN, 200, seats)
    >>> [net_of(payouts) for payouts in seats]
    [150, 50]
    """
    if not cap_cents:
        return
    wins = [won_cents(payouts) for payouts in seats]
    for payouts, won in zip(seats, wins, strict=True):
        if won and sum(wins) > cap_cents:
            payouts.append(Payout(name, 0, won * cap_cents // sum(wins) - won))


def net_of(payouts: Iterable[Payout]) -> int:
    return sum(payout.net_cents for payout in payouts)


def most_won_cents(game: Game, meters: Balances, stakes: Stakes) -> int:
    """Return a bound on what one round can win, even with no cap."""
    most = 0
    for wager in game.wagers.values():
        if stake_cents := wager.stake_cents(stakes, max(game.raises)):
            most += max(0, *(line.pay.net_cents(stake_cents, meters) for line in wager.lines))
    return most


def unit_stakes(game: Game) -> Stakes:
    """Return one credit on every bet on offer, or its fixed stake."""
    return Stakes((bet, game.wagers[bet].fixed_cents or UNIT_CENTS) for bet in game.bets)


def cents_put_up(game: Game, stakes: Mapping[str, int]) -> int:
    """Return what is on the felt at the deal."""
    return sum(stakes.values()) + stakes.get(ANTE, 0) * len(game.tied_bets)


def cents_to_cover(game: Game, stakes: Mapping[str, int]) -> int:
    """Return what a seat needs before a deal: its stakes, the largest Play bet and the fee."""
    fee = game.fee_cents if stakes else 0
    return cents_put_up(game, stakes) + stakes.get(ANTE, 0) * max(game.raises) + fee
