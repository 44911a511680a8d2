"""What a whole table's round comes to: each seat, then shared jackpots, the table's cap, envy and the bank."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from threecard.game.condition import Classifier
from threecard.game.model import Classifiable, Game, TableSettings
from threecard.game.outcome import CountSpec, spec_for
from threecard.game.settle import Payout, Stakes, capped, most_won_cents, net_of, own_payouts
from threecard.game.wager import ENVY, TABLE_MAX_WIN, Balances, Meter, PayLine, Wager


class Seat(NamedTuple):
    stakes: Stakes
    action: str | None
    deal: Classifiable


class Settled(NamedTuple):
    payouts: list[list[Payout]]  # [seat]
    bank_net_cents: int
    meters: dict[str, int]  # the game's, after the round


def settle_table(game: Game, table: TableSettings, seats: Sequence[Seat]) -> Settled:
    payouts = [own_payouts(game, table.meters, *seat) for seat in seats]
    meters = {}
    for wager in game.wagers.values():
        for meter in wager.meters:
            fed = sum(meter.fed_cents(seat.stakes.get(wager.name, 0)) for seat in seats)
            meters[meter.name] = _share_out(meter, table.meters[meter.name], payouts) + fed
    if table.max_win_cents:
        for own, taken_off in zip(
            payouts, capped(TABLE_MAX_WIN, table.max_win_cents, payouts), strict=True
        ):
            own += taken_off
    for holder, seat in enumerate(seats):
        for wager in game.wagers.values():
            enviers = [
                at for at, other in enumerate(seats) if at != holder and wager.name in other.stakes
            ]
            if enviers and (line := envied_line(wager, seat.deal)):
                for at in enviers:
                    payouts[at].append(Payout(ENVY, 0, line.envy_cents, line))
    return Settled(payouts, -sum(map(net_of, payouts)) - table.bank_fee_cents, meters)


def envied_line(wager: Wager, deal: Classifiable) -> PayLine | None:
    """Whether or not the seat made the bet, or folded."""
    number = deal.classify(wager.envy_classifier)
    return wager.envy[number] if number is not None and wager.envy[number].envy_cents else None


def _share_out(meter: Meter, balance_cents: int, payouts: list[list[Payout]]) -> int:
    """Pay the claims on `meter` in place, and say what is left on it."""
    claims = [
        (own, at, one.claim.meter_share)
        for own in payouts
        for at, one in enumerate(own)
        if one.claim and one.claim.meter == meter.name
    ]
    paid, left = meter.after(balance_cents, [share for _, _, share in claims])
    for (own, at, _), cents in zip(claims, paid, strict=True):
        own[at] = own[at]._replace(net_cents=cents - own[at].stake_cents)
    return left


def table_spec(game: Game, bets: Collection[str], *more: Classifier) -> CountSpec:
    """What must be known of each seat's deal, at a table where `bets` are staked."""
    return spec_for(
        game, bets, *(game.wagers[bet].envy_classifier for bet in game.bets if bet in bets), *more
    )


def reaches_others(
    game: Game, bets: Iterable[str], payouts: Iterable[Payout], deal: Classifiable
) -> bool:
    """Whether a seat's cards can change what another seat gets, other than through the table's cap.

    A round in which no seat's do, and whose wins are within that cap, comes to what its seats would each get alone.
    """
    return any(payout.claim for payout in payouts) or any(
        envied_line(game.wagers[bet], deal) for bet in bets
    )


def most_won_together(game: Game, meters: Balances, seats: Iterable[Stakes]) -> int:
    """With each seat's own cap, and before the table's."""
    wins = [most_won_cents(game, meters, stakes) for stakes in seats]
    return sum(min(won, game.max_win_cents or won) for won in wins)


def most_owed_cents(game: Game, table: TableSettings, seats: Iterable[Stakes]) -> int:
    """No round can cost a player's bank more than this."""
    owed = most_won_together(game, table.meters, seats)
    return min(owed, table.max_win_cents or owed) + table.bank_fee_cents
