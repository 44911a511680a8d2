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
from threecard.exact.thresholds import ChartRow, chart_rows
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
    """A coupon on one bet. `hit_rate` is its chance of a win, with pushes played again.

    Only the Ante has a strategy. `cash_strategy_words` is the best play for cash, if that differs.
    """

    value_cents: Fraction
    hit_rate: Fraction
    strategy_words: str = ""
    strategy_chart: tuple[ChartRow, ...] = ()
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
    # What the coupon's own stake would net if it were cash.
    coupon_cents: int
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
            bets[bet] = _value(rules.title(bet), count_round(rules, stakes), settle)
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
    stays = on_the_coupon == 0 or (on_the_coupon > 0 and terms.kind == CHIP)
    return _Round(brought, on_the_coupon, stays)


def _value(title: str, tally: Tally, settle: _Settle) -> CouponBet:
    """Value a coupon from the deals of one round."""
    cash_cents = gone = won = decided = 0
    for key, deals in tally.items():
        one = settle(*key)
        cash_cents += one.cash_cents * deals
        if not one.stays:
            gone += deals
        if one.coupon_cents:
            decided += deals
        if one.coupon_cents > 0:
            won += deals
    if not gone:
        raise RulesError(f"On {title} this coupon would never be used up, so it has no one value.")
    return CouponBet(Fraction(cash_cents, gone), Fraction(won, decided))


def _on_the_ante(rules: Rules, stakes: Stakes, settle: _Settle) -> CouponBet:
    """Start from the best play for cash, and improve it until the value no longer rises."""

    def worth(value: Fraction, action: str, outcome: Outcome) -> int:
        """Return cash + stays * value, scaled to a whole number."""
        one = settle(action, outcome)
        return one.cash_cents * value.denominator + (value.numerator if one.stays else 0)

    spec = spec_for(rules, stakes)
    for_cash = policy_for(rules, stakes, OPTIMAL)
    value = _value("the Ante", tally_under(spec, for_cash), settle).value_cents
    cash_words = ""
    while True:
        decision, _ = decide(rules, spec, partial(worth, value))
        policy = best_policy(decision)
        found = _value("the Ante", tally_under(spec, policy), settle)
        if found.value_cents == value:
            words = policy_words(rules, policy)
            return CouponBet(value, found.hit_rate, words, chart_rows(rules, decision), cash_words)
        value = found.value_cents
        cash_words = cash_words or policy_words(rules, for_cash)
