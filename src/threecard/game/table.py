"""This module settles a whole table: each seat, then shared jackpots, the table's cap and envy."""

from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from threecard.game.condition import Classifier
from threecard.game.model import Classifiable, Game, TableSettings
from threecard.game.outcome import CountSpec, spec_for
from threecard.game.settle import Payout, Stakes, apply_cap, most_won_cents, net_of, own_payouts
from threecard.game.wager import ENVY, TABLE_MAX_WIN, Balances, Meter, PayLine, Wager


class Seat(NamedTuple):
    stakes: Stakes
    action: str | None
    deal: Classifiable


class Settled(NamedTuple):
    # There is a list of payouts for each seat.
    payouts: list[list[Payout]]
    bank_net_cents: int
    # These are the balances after the round.
    meters: dict[str, int]


def settle_table(game: Game, table: TableSettings, seats: Sequence[Seat]) -> Settled:
    payouts = [own_payouts(game, table.meters, *seat) for seat in seats]
    meters = {}
    for wager in game.wagers.values():
        for meter in wager.meters:
            fed = sum(meter.fed_cents(seat.stakes.get(wager.name, 0)) for seat in seats)
            meters[meter.name] = _share_out(meter, table.meters[meter.name], payouts) + fed
    apply_cap(TABLE_MAX_WIN, table.max_win_cents, payouts)
    enviable = [wager for wager in game.wagers.values() if wager.envy]
    for holder, envier in permutations(range(len(seats)), 2):
        for wager in enviable:
            if wager.name not in seats[envier].stakes:
                continue
            if line := envied_line(wager, seats[holder].deal):
                payouts[envier].append(Payout(ENVY, 0, line.envy_cents, line))
    return Settled(payouts, -sum(map(net_of, payouts)) - table.bank_fee_cents, meters)


def envied_line(wager: Wager, deal: Classifiable) -> PayLine | None:
    """Return the line that pays the others envy, even if this seat folded or made no such bet."""
    number = deal.classify(wager.envy_classifier)
    return wager.envy[number] if number is not None and wager.envy[number].envy_cents else None


def _share_out(meter: Meter, balance_cents: int, payouts: list[list[Payout]]) -> int:
    """Rewrite each payout that claims a share of the meter, and return what is left on it."""
    claims = [
        (own, place, payout.claim.meter_share)
        for own in payouts
        for place, payout in enumerate(own)
        if payout.claim and payout.claim.meter == meter.name
    ]
    paid, left = meter.after(balance_cents, [share for _, _, share in claims])
    for (own, place, _), cents in zip(claims, paid, strict=True):
        own[place] = own[place]._replace(net_cents=cents - own[place].stake_cents)
    return left


def table_spec(game: Game, bets: Collection[str], *more: Classifier) -> CountSpec:
    """Return what must be known of each seat's deal, at a table where `bets` are staked."""
    envy = (game.wagers[bet].envy_classifier for bet in game.bets if bet in bets)
    return spec_for(game, bets, *envy, *more)


def reaches_others(
    game: Game, bets: Iterable[str], payouts: Iterable[Payout], deal: Classifiable
) -> bool:
    """Return whether a seat's cards can change what another seat gets, the table's cap aside.

    If no seat's can, and the wins are within that cap, each seat gets what it would get alone.
    """
    claims_a_meter = any(payout.claim for payout in payouts)
    return claims_a_meter or any(envied_line(game.wagers[bet], deal) for bet in bets)


def most_won_together(game: Game, meters: Balances, seats: Iterable[Stakes]) -> int:
    """Return a bound on the seats' wins, after each seat's own cap and before the table's."""
    wins = [most_won_cents(game, meters, stakes) for stakes in seats]
    return sum(min(won, game.max_win_cents or won) for won in wins)


def most_owed_cents(game: Game, table: TableSettings, seats: Iterable[Stakes]) -> int:
    """Return a bound on what one round can cost a player's bank."""
    owed = most_won_together(game, table.meters, seats)
    return min(owed, table.max_win_cents or owed) + table.bank_fee_cents
