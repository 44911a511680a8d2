"""The one place where a payout is decided. `settlement` puts it into words."""

from typing import NamedTuple

from threecard.core.distribution import Distribution
from threecard.rules.actions import FOLD, RAISE_OF, all_actions
from threecard.rules.model import Rules
from threecard.rules.outcome import Tally, Verdicts
from threecard.rules.pay import LOSE, PUSH
from threecard.rules.stakes import Stakes
from threecard.rules.wager import ANTE, FEE, MAX_WIN, Wager


class Payout(NamedTuple):
    bet: str
    stake_cents: int
    net_cents: int
    line: int | None = None  # the number of the wager's line that was paid


def settle(rules: Rules, stakes: Stakes, action: str | None, deal: Verdicts) -> list[Payout]:
    """What each wager comes to; then what the maximum win takes off, and the fee. With no Ante, `action` is None."""
    folded, payouts, capped_wins = action == FOLD, [], 0
    for wager, base in _in_play(rules, stakes, action):
        at_risk = 0 if wager.stake == "bonus" else base
        number = None if folded and lost_by_a_fold(rules, wager) else deal.line(wager, folded=folded)
        pay = (LOSE if at_risk else PUSH) if number is None else wager.lines[number].pay
        net = max(pay.net_cents(base, rules.meter_cents), -at_risk)
        if at_risk or net:
            payouts.append(Payout(wager.name, at_risk, net, number))
        if net > 0 and not pay.meter_share:
            capped_wins += net
    if rules.max_win_cents and capped_wins > rules.max_win_cents:
        payouts.append(Payout(MAX_WIN, 0, rules.max_win_cents - capped_wins))
    if rules.fee_cents:
        payouts.append(Payout(FEE, 0, -rules.fee_cents))
    return payouts


def _in_play(rules: Rules, stakes: Stakes, action: str | None) -> list[tuple[Wager, int]]:
    """Each wager that has cents for its odds to apply to, and those cents."""
    staked, ante = dict(stakes.items()), stakes.get(ANTE, 0)
    raised = ante * RAISE_OF[action or FOLD]
    return [
        (wager, base)
        for name, wager in rules.wagers.items()
        if (base := staked.get(name) if wager.takes_a_stake else raised if wager.stake == "raise" else ante)
    ]


def lost_by_a_fold(rules: Rules, wager: Wager) -> bool:
    return wager.name == ANTE or not wager.takes_a_stake or wager.name in rules.fold_forfeits


def net_cents(rules: Rules, stakes: Stakes, action: str | None, deal: Verdicts) -> int:
    return sum([payout.net_cents for payout in settle(rules, stakes, action, deal)])


def price(rules: Rules, stakes: Stakes, tally: Tally) -> Distribution:
    """The distribution of the net over counted deals."""
    return Distribution.of((net_cents(rules, stakes, *key), count) for key, count in tally.items())


def most_won_cents(rules: Rules, stakes: Stakes) -> int:
    """No round can win more than this, even without a maximum win."""
    in_play = _in_play(rules, stakes, all_actions(rules)[-1])
    return sum(wager.most_cents(base, rules.meter_cents) for wager, base in in_play)


def can_be_capped(rules: Rules, stakes: Stakes) -> bool:
    """If not, each bet comes to what it would alone."""
    return rules.max_win_cents is not None and most_won_cents(rules, stakes) > rules.max_win_cents
