"""What one seat's bets come to. This is all that the exact engine needs; `table` adds what joins the seats."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from threecard.core.frozen import FrozenMap
from threecard.game.model import ACTION_OF, FOLD, RAISE_OF, Classifiable, Game, TableSettings
from threecard.game.wager import (
    ANTE,
    ENVY,
    FEE,
    MAX_WIN,
    TABLE_MAX_WIN,
    Balances,
    Pay,
    PayLine,
    Wager,
)

Stakes = FrozenMap[str, int]  # cents on each bet made, in the game's order; never zero
UNIT_CENTS = 100


class Payout(NamedTuple):
    bet: str
    stake_cents: int
    net_cents: int
    line: PayLine | None = None  # that was paid; for an envy bonus, that another seat met

    @property
    def claim(self) -> Pay | None:
        """Its pay, if that is a share of a meter."""
        return (
            self.line.pay if self.line and self.line.pay.meter_share and self.bet != ENVY else None
        )


def settle(
    game: Game, table: TableSettings, stakes: Stakes, action: str | None, deal: Classifiable
) -> list[Payout]:
    """For a seat that is alone at the table. With no Ante, `action` is None."""
    payouts = own_payouts(game, table.meters, stakes, action, deal)
    return (
        payouts + capped(TABLE_MAX_WIN, table.max_win_cents, [payouts])[0]
        if table.max_win_cents
        else payouts
    )


def own_payouts(
    game: Game, meters: Balances, stakes: Stakes, action: str | None, deal: Classifiable
) -> list[Payout]:
    """What each wager comes to; then what the seat's maximum win takes off, and the fee."""
    folded, payouts = action == FOLD, []
    for wager, base in in_play(game, stakes, action):
        at_risk = 0 if wager.stake == "bonus" else base
        number = (
            None
            if folded and game.lost_by_a_fold(wager)
            else deal.classify(wager.classifiers[folded])
        )
        line = None if number is None else wager.lines[number]
        net = max(line.pay.net_cents(base, meters), -at_risk) if line else -at_risk
        if at_risk or net:
            payouts.append(Payout(wager.name, at_risk, net, line))
    if game.max_win_cents:
        payouts += capped(MAX_WIN, game.max_win_cents, [payouts])[0]
    return [*payouts, Payout(FEE, 0, -game.fee_cents)] if game.fee_cents else payouts


def in_play(game: Game, stakes: Stakes, action: str | None) -> list[tuple[Wager, int]]:
    """Each wager that has cents for its odds to apply to, and those cents."""
    staked, ante = dict(stakes.items()), stakes.get(ANTE, 0)
    raised = ante * RAISE_OF[action or FOLD]
    return [
        (wager, base)
        for name, wager in game.wagers.items()
        if (
            base := staked.get(name)
            if wager.takes_a_stake
            else raised
            if wager.stake == "raise"
            else ante
        )
    ]


def won_cents(payouts: Iterable[Payout]) -> int:
    """What a cap applies to: the winning lines, less what the seat's own cap took. Meters are apart."""
    return sum(
        one.net_cents
        for one in payouts
        if one.bet == MAX_WIN or (one.net_cents > 0 and not one.claim)
    )


def capped(name: str, cap_cents: int, seats: Sequence[Sequence[Payout]]) -> list[list[Payout]]:
    """[seat]: what is taken off, if anything, to scale the seats' wins down to the cap."""
    wins = list(map(won_cents, seats))
    over = sum(wins) > cap_cents
    return [
        [Payout(name, 0, won * cap_cents // sum(wins) - won)] if over and won else []
        for won in wins
    ]


def net_of(payouts: Iterable[Payout]) -> int:
    return sum([payout.net_cents for payout in payouts])


def most_won_cents(game: Game, meters: Balances, stakes: Stakes) -> int:
    """No round can win more than this, even with no cap."""
    wagers = in_play(game, stakes, ACTION_OF[game.raises[-1]])
    return sum(
        max(0, *(line.pay.net_cents(base, meters) for line in wager.lines))
        for wager, base in wagers
    )


def unit_stakes(game: Game) -> Stakes:
    """One credit on every bet on offer, or its fixed stake."""
    return Stakes((bet, game.wagers[bet].fixed_cents or UNIT_CENTS) for bet in game.bets)


def cents_put_up(game: Game, stakes: Mapping[str, int]) -> int:
    """What is on the felt at the deal."""
    return sum(stakes.values()) + stakes.get(ANTE, 0) * len(game.tied_bets)


def cents_to_cover(game: Game, stakes: Mapping[str, int]) -> int:
    """What a seat needs before a deal: all that it puts up, the largest Play bet, and the fee."""
    fee = game.fee_cents if stakes else 0
    return cents_put_up(game, stakes) + stakes.get(ANTE, 0) * max(game.raises) + fee
