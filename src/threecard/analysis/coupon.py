"""What a casino's coupon is worth on each bet: the cash that it brings until it is gone.

If a round brings `cash` on average, and leaves the coupon in play with the chance `stays`, then

    value = cash + stays * value,  so  value = cash / (1 - stays).

Best play seeks the most of that, and so depends on the value itself. The two are found together by
policy iteration, which ends on the exact answer after a few passes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from threecard.analysis.odds.policy_words import policy_words
from threecard.core.errors import BetError, RulesError
from threecard.core.frozen import FrozenMap
from threecard.core.names import pick
from threecard.core.shown import Result, published
from threecard.exact.decision import decide, seat_cap_cents
from threecard.exact.policies import best_policy, policy_for
from threecard.exact.pricing import count_round, tally_under
from threecard.game.outcome import Outcome, Tally, spec_for
from threecard.game.settle import Stakes, own_payouts
from threecard.game.strategy import OPTIMAL
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules

MATCH_PLAY = "match-play"
CHIP = "chip"
KINDS = {MATCH_PLAY: "Match play", "free-bet": "Free bet", CHIP: "Non-negotiable chip"}


def read_kind(text: object) -> str:
    """Read a kind of coupon, by its name or its title."""
    aliases = {title: kind for kind, title in KINDS.items()} | {"non-negotiable": CHIP}
    return pick(text, KINDS, what="a kind of coupon", error=BetError, aliases=aliases)


class Terms(NamedTuple):
    """What a coupon is, and what the casino allows with it."""

    kind: str
    face_cents: int
    # The Play bet equals a match play's cash alone, and not the whole Ante.
    play_on_cash: bool
    # The Ante Bonus is paid on the coupon too.
    bonus: bool


class CouponBet(NamedTuple):
    """A coupon on one bet. Only the Ante has strategies: the coupon's, and that for cash."""

    value_cents: Fraction
    strategy_words: str = ""
    cash_strategy_words: str = ""


@dataclass(frozen=True, repr=False)
class Coupon(Result):
    """A coupon's value, for one use, on the Ante and on each side bet that is not a progressive."""

    rules: Rules
    kind: str
    face_cents: int
    play_on_cash: bool
    bonus: bool
    bets: FrozenMap[str, CouponBet]

    @published
    def best_bet(self) -> str:
        return max(self.bets, key=lambda bet: self.bets[bet].value_cents)


class _Round(NamedTuple):
    cash_cents: int
    stays: bool


_Settle = Callable[[str | None, Outcome], _Round]


def value_coupon(rules: Rules, terms: Terms) -> Coupon:
    """Value a coupon on each bet that can take it."""
    _require_supported(rules, terms)
    bets = {}
    for bet in rules.bets:
        settle = partial(_settle, rules, terms, bet)
        stakes = Stakes({bet: terms.face_cents})
        if bet == ANTE:
            bets[bet] = _on_the_ante(rules, stakes, settle)
        elif not rules.wagers[bet].progressive:
            bets[bet] = CouponBet(_value(rules.title(bet), count_round(rules, stakes), settle))
    if not bets:
        raise RulesError("These rules have only progressives, and a coupon cannot go on one.")
    return Coupon(rules, *terms, FrozenMap(bets))


def _require_supported(rules: Rules, terms: Terms) -> None:
    if terms.play_on_cash and terms.kind != MATCH_PLAY:
        raise BetError(
            f"A {KINDS[terms.kind].lower()} has no cash beside it, so the Play bet cannot equal "
            "the cash alone. That is only for a match play."
        )
    causes = [f"the {rules.title(bet)}, which must equal the Ante" for bet in rules.tied_bets]
    if rules.fee_cents:
        causes.append("a fee")
    if seat_cap_cents(rules):
        causes.append("a maximum win")
    if causes:
        raise RulesError(
            f"A coupon cannot be valued under rules with {causes[0]}. Casinos differ on how the "
            "two go together."
        )


def _settle(rules: Rules, terms: Terms, bet: str, action: str | None, outcome: Outcome) -> _Round:
    """Settle one round with the coupon on `bet`."""

    def net(stake_cents: int, *kinds_of_stake: str) -> int:
        """Return what the wagers with such a stake would net, if `bet` had so much cash on it."""
        stakes = Stakes({bet: stake_cents})
        payouts = own_payouts(rules, rules.table.meters, stakes, action, outcome)
        return sum(
            one.net_cents for one in payouts if rules.wagers[one.bet].stake in kinds_of_stake
        )

    cash = terms.face_cents if terms.kind == MATCH_PLAY else 0
    whole = terms.face_cents + cash
    on_the_coupon = net(terms.face_cents, "free")
    brought = (
        max(on_the_coupon, 0)
        + net(cash, "free")
        + net(cash if terms.play_on_cash else whole, "raise")
        + net(whole if terms.bonus else cash, "bonus")
    )
    return _Round(brought, on_the_coupon == 0 or (on_the_coupon > 0 and terms.kind == CHIP))


def _value(title: str, tally: Tally, settle: _Settle) -> Fraction:
    """Return the cash that a coupon brings until it is gone, given the deals of one round."""
    rounds = [(settle(*key), deals) for key, deals in tally.items()]
    gone = sum(deals for one, deals in rounds if not one.stays)
    if not gone:
        raise RulesError(
            f"On {title} this coupon would never be used up, so it has no value to give."
        )
    return Fraction(sum(one.cash_cents * deals for one, deals in rounds), gone)


def _on_the_ante(rules: Rules, stakes: Stakes, settle: _Settle) -> CouponBet:
    spec = spec_for(rules, stakes)
    for_cash = policy = policy_for(rules, stakes, OPTIMAL)
    value = _value("the Ante", tally_under(spec, policy), settle)

    def worth(action: str, outcome: Outcome) -> int:
        """Return cash + stays * value, scaled to a whole number."""
        cash_cents, stays = settle(action, outcome)
        return cash_cents * value.denominator + (value.numerator if stays else 0)

    while True:
        policy = best_policy(decide(rules, spec, worth)[0])
        better = _value("the Ante", tally_under(spec, policy), settle)
        if better == value:
            return CouponBet(value, policy_words(rules, policy), policy_words(rules, for_cash))
        value = better
