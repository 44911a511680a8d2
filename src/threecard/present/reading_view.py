"""A user's bets as they were read, and any warning about them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations

from threecard.core.names import listed
from threecard.exact.counting import count_outcomes
from threecard.exact.odds import price_bet
from threecard.present.blocks import Block, Json, Text
from threecard.present.rules_view import is_written, wager_table_view
from threecard.present.words import percent
from threecard.rules.games import BUNDLED
from threecard.rules.model import Rules, bundled_rules
from threecard.rules.outcome import Question, Test
from threecard.rules.paytable import Paytable
from threecard.rules.settle import lost_by_a_fold
from threecard.rules.stakes import unit_stakes
from threecard.rules.wager import ANTE, Wager


def unusual_bets(rules: Rules) -> list[str]:
    """Those that came from the user, and not from the bundled rules."""
    base = bundled_rules(rules.name) if rules.name in BUNDLED else None
    usual = (base if base and base.game is rules.game else bundled_rules(rules.game.usual_rules)).wagers
    return [bet for bet, wager in rules.wagers.items() if wager != usual.get(bet) or wager.notes]


def bet_warnings(rules: Rules, bets: Iterable[str]) -> list[str]:
    warnings: list[str] = []
    for bet in dict.fromkeys(bets):
        wager = rules.wagers[bet]
        warnings += wager.notes
        if not is_written(rules, bet):
            warnings += _order_warnings(rules, rules.paytables[bet])
        elif bet in unusual_bets(rules):
            warnings += (
                f"{wager.title}: line {at + 1} ({wager.lines[at].title}) can never be paid. An earlier line takes its "
                "deals, or no deal meets it."
                for at in _lines_never_paid(rules, wager)
            )
        if wager.takes_a_stake and bet != ANTE and "folded" in wager.mentions:
            warnings.append(
                f"{wager.title} looks at a fold, and a bet priced alone never folds. Stake it with an Ante and "
                "read the round's figures, where best play takes it into account."
            )
        staked = bet if wager.takes_a_stake else ANTE
        if (edge := price_bet(rules, staked, unit_stakes(rules)[staked]).house_edge) < 0:
            how = " with best play" if staked == ANTE else ""
            warnings.append(
                f"{rules.title(staked)} favours the player{how}, by {percent(-edge)}. Check the pays and rules."
            )
    return list(dict.fromkeys(warnings))


def line_chances(rules: Rules, wager: Wager, *, folded: bool = False) -> list[Fraction]:
    """[line]: the share of all deals in which it is the first to hold."""
    counts: Counter[int | None] = Counter()
    for outcome, count in count_outcomes(Question.of(rules, [Test(wager.name, folded, wager.conditions)])).items():
        counts.update(dict.fromkeys(outcome.answers.values(), count))
    return [Fraction(counts[at], counts.total()) for at in range(len(wager.lines))]


def _lines_never_paid(rules: Rules, wager: Wager) -> list[int]:
    folds = (False, True) if "folded" in wager.mentions and not lost_by_a_fold(rules, wager) else (False,)
    chances = zip(*(line_chances(rules, wager, folded=folded) for folded in folds), strict=True)
    return [at for at, either in enumerate(chances) if not any(either)]


def _order_warnings(rules: Rules, table: Paytable) -> list[str]:
    form = table.form
    prizes = any(pay.prize_cents for pay in table.pays.values())
    stake = rules.limits(form.name)[0] if form.progressive or prizes else 10**8
    paid_as = {key: form.line_for(key, table.pays) for key in form.titles}
    nets = {
        key: table.pays[line].net_cents(stake, rules.meter_cents) if line else -stake for key, line in paid_as.items()
    }
    for worse, better in combinations(nets, 2):
        is_royal_prize = worse not in rules.ranking.categories and better in rules.ranking.categories[-1:]
        if nets[better] < nets[worse] and not is_royal_prize:
            return [f"{form.title} pays less for {form.titles[better]} than for {form.titles[worse]}, a worse hand."]
    if missing := [form.titles[key] for key in form.shorthand if paid_as[key] is None]:
        return [f"{form.title} pays nothing for {listed(missing, 'or')}. Check that this is the right table."]
    return [
        f"{form.title} has no line for {form.titles[key]}, so it pays as {form.titles[line]}."
        for key in form.shorthand
        if (line := paid_as[key]) and line != key
    ]


def warnings_view(warnings: Iterable[str]) -> list[Block]:
    return [Text(warning, "warning") for warning in warnings]


def all_warnings_view(rules: Rules) -> list[Block]:
    """About every bet, for a page that shows them all."""
    return warnings_view(bet_warnings(rules, rules.wagers))


def reading_view(rules: Rules, *, typed: Iterable[str] = (), check: Iterable[str] = ()) -> list[Block]:
    """The bets that are unusual or were `typed` just now, and any warning about them or about those in `check`."""
    shown = [bet for bet in rules.wagers if bet in (*unusual_bets(rules), *typed)]
    tables = [wager_table_view(rules, bet, f"{rules.title(bet)}, as read") for bet in shown]
    return [*tables, *warnings_view(bet_warnings(rules, (*shown, *check)))]


def reading_json(rules: Rules, check: Iterable[str] = ()) -> Json:
    read = {bet: {key: table.pay_text(key) for key in table.pays} for bet, table in rules.paytables.items()}
    return {"paytables_read": read, "warnings": bet_warnings(rules, (*unusual_bets(rules), *check))}
