"""Exact odds, a hand's advice and a settlement, in words and tables."""

import math
from collections.abc import Sequence
from fractions import Fraction

from threecard.core.amounts import credits, decimal
from threecard.core.names import sentence
from threecard.exact.advice import Advice
from threecard.exact.odds import BetOdds, Odds, RoundOdds, price_bet
from threecard.exact.plan import plan_for
from threecard.exact.summary import summarise
from threecard.present.blocks import Block, Facts, Group, Table, Text
from threecard.present.rules_view import unusual_paytables
from threecard.present.words import (
    USUAL_PACE,
    Number,
    action_title,
    fixed,
    money,
    one_in,
    percent,
    stakes_words,
    strategy_title,
)
from threecard.rules.games import ANTE, ANTE_BONUS, BET_TITLES
from threecard.rules.model import Rules
from threecard.rules.one_line import rules_title
from threecard.rules.settle import Settlement
from threecard.rules.stakes import Stakes, unit_stakes
from threecard.rules.strategy import OPTIMAL, Strategy, read_strategy

EDGE_NOTE = (
    "House edge is the expected loss over the first stake. Element of risk is the same loss over all the money put up, "
    "Play included. Hit rate is the chance of a net win. SD is per unit staked."
)


def cost_sentence(odds: Odds, pace: Number = USUAL_PACE) -> str:
    mean = odds.round.mean_cents
    if not mean:
        return f"With {stakes_words(odds.cents)}, this table breaks even on average."
    return (
        f"With {stakes_words(odds.cents)}, this table {'costs' if mean < 0 else 'pays you'} {money(abs(mean))} credits "
        f"a round on average: {money(abs(mean) * pace)} an hour at {float(pace):g} rounds an hour."
    )


def strategy_view(rules: Rules, stakes: Stakes, strategy: Strategy, *, folded: bool = False) -> list[Block]:
    summary = summarise(plan_for(rules, stakes, strategy))
    blocks: list[Block] = [
        Text(f"{sentence(strategy_title(strategy.name))}: {summary.words[0].lower()}{summary.words[1:]}")
    ]
    if summary.rows:
        chart = Table("", summary.columns, summary.rows, range(len(summary.columns)))
        blocks.append(Group("Strategy chart", [chart]) if folded else chart)
    return blocks


def named_strategies_view(rules: Rules, stakes: Stakes) -> list[Block]:
    """The game's easier strategies, and what they cost."""
    blocks: list[Block] = []
    for name in rules.game.habits:
        habit = read_strategy(rules, name)
        edge, steps = price_bet(rules, ANTE, stakes[ANTE], habit).house_edge, summarise(plan_for(rules, stakes, habit))
        title = f"{strategy_title(name)}, with a house edge of {percent(edge)}"
        blocks.append(Text(f"Easier, but not best play: {title}. {steps.words}"))
    return blocks


def summary_table(bets: Sequence[BetOdds], staked: Stakes | None = None) -> Table:
    rows = [
        (
            BET_TITLES[bet.name],
            credits(bet.stake_cents) if staked is None or bet.name in staked else "none",
            percent(bet.house_edge),
            percent(bet.element_of_risk),
            percent(bet.hit_rate),
            fixed(bet.standard_deviation, 2),
        )
        for bet in bets
    ]
    return Table("Each bet, priced alone", ("Bet", "Stake", "House edge", "Element of risk", "Hit rate", "SD"), rows)


def pay_words(net: Fraction) -> str:
    return ("+" if net > 0 else "") + (decimal(net, grouped=True) or fixed(net, 4))


def outcome_table(bet: BetOdds, title: str = "") -> Table:
    rows = [
        (
            outcome.name,
            f"{outcome.combinations:,}",
            percent(outcome.probability, 4 if outcome.probability > 1e-6 else 7),
            one_in(outcome.probability),
            pay_words(outcome.net),
            percent(outcome.contribution, 3, sign=True),
        )
        for outcome in bet.outcomes
    ]
    deals, chances, returns = (
        sum(part) for part in zip(*((o.combinations, o.probability, o.contribution) for o in bet.outcomes), strict=True)
    )
    rows.append(("Total", f"{deals:,}", percent(chances, 4), "", "", percent(returns, 3, sign=True)))
    return Table(
        title, ("Outcome", "Combinations", "Probability", "1 in", "Net pay", "Share of return"), rows, total=True
    )


def bet_notes(bet: BetOdds) -> list[Block]:
    notes = []
    if bet.play_rate is not None:
        notes.append(
            f"The seat plays {percent(bet.play_rate)} of its hands. Net pay is in Antes, Play and bonus included."
        )
    if bet.break_even_meter_cents is not None:
        notes.append(f"It breaks even when the meter reaches {credits(bet.break_even_meter_cents)}.")
    if bet.envy_mean_cents:
        notes.append(
            f"Apart from this, each further seat adds {percent(bet.envy_mean_cents / bet.stake_cents)} of the "
            "stake in envy bonuses."
        )
    return [Text(" ".join(notes), "note")] if notes else []


def bet_view(bet: BetOdds) -> list[Block]:
    return [summary_table([bet]), outcome_table(bet), *bet_notes(bet)]


def bet_heading(rules: Rules, bet: BetOdds) -> str:
    table = rules.paytables.get(ANTE_BONUS if bet.name == ANTE else bet.name)
    pays = "" if table is None or ";" in str(table) else f" ({'bonus ' if bet.name == ANTE else ''}{table})"
    return f"{BET_TITLES[bet.name]}{pays}: house edge {percent(bet.house_edge)}"


def round_view(together: RoundOdds) -> list[Block]:
    facts = [
        ("Average net a round", money(together.mean_cents, sign=True)),
        ("SD of a round", money(math.sqrt(together.variance))),
        ("Rounds that win", percent(together.hit_rate)),
    ]
    extra = (
        f"Because a fold forfeits a side bet, a round costs {money(together.forfeit_cost_cents)} more than its bets "
        "priced alone."
    )
    return [Facts(facts), *([Text(extra)] if together.forfeit_cost_cents else [])]


def answer_view(odds: Odds, pace: Number) -> list[Block]:
    blocks: list[Block] = [Text(cost_sentence(odds, pace), "lead")]
    for bet in unusual_paytables(odds.rules):
        if bet != ANTE_BONUS and bet not in odds.cents:
            edge = percent(price_bet(odds.rules, bet, unit_stakes(odds.rules)[bet]).house_edge)
            blocks.append(Text(f"That leaves out {BET_TITLES[bet]}, which has no stake. Its house edge is {edge}."))
    if ANTE in odds.cents:
        blocks += strategy_view(odds.rules, odds.cents, read_strategy(odds.rules, odds.strategy), folded=True)
        if odds.strategy == OPTIMAL.name and len(odds.rules.raises) > 1:  # where best play is too long to remember
            blocks += named_strategies_view(odds.rules, odds.cents)
    return blocks + round_view(odds.round)


def bets_view(odds: Odds) -> list[Block]:
    rules = odds.rules
    source = f"Exact: counted over all {odds.deals:,} deals of {rules.game.title} ({rules_title(rules)})."
    details = (Group(bet_heading(rules, bet), [outcome_table(bet), *bet_notes(bet)]) for bet in odds.bets.values())
    return [summary_table(list(odds.bets.values()), odds.cents), Text(f"{source} {EDGE_NOTE}", "note"), *details]


def odds_view(odds: Odds, pace: Number = USUAL_PACE) -> list[Block]:
    return [*answer_view(odds, pace), *bets_view(odds)]


def distribution_view(together: RoundOdds) -> list[Block]:
    rows = [(credits(net, sign=True), percent(chance, 6), one_in(chance)) for net, chance in together.distribution]
    return [Group("Every result of the round", [Table("", ("Net", "Probability", "1 in"), rows, ())])]


def close_money(advice: Advice, cents: Fraction) -> str:
    """With enough decimals to tell this hand's actions apart."""
    gaps = [gap for action in advice.actions if (gap := advice.cost_cents(action))]
    decimals = min(max(2, 3 - math.floor(math.log10(min(gaps)))), 6) if gaps else 2
    return fixed(cents / 100, decimals, sign=True)


def advice_sentence(advice: Advice) -> str:
    best = advice.best_action
    second = min((action for action in advice.actions if action != best), key=advice.cost_cents)
    gap = advice.cost_cents(second)
    margin = f"{money(gap)} credits better than" if gap else "worth the same as, and stakes less than,"
    return f"{action_title(best)}. With {advice.description}, that is {margin} {_doing(second)}."


def _doing(action: str) -> str:
    verb, _, size = action.partition("-")
    return f"{verb}ing {size}".strip()


def mistake_sentence(action: str, best_action: str, cost_cents: Fraction) -> str:
    return (
        f"{sentence(_doing(action))} gave up {money(cost_cents)} credits on average. Best was to "
        f"{best_action.replace('-', ' ')}."
    )


def values_table(advice: Advice) -> Table:
    values = [
        (
            action_title(action),
            close_money(advice, value.mean_cents),
            close_money(advice, -advice.cost_cents(action)) if action != advice.best_action else "best",
        )
        for action, value in advice.actions.items()
    ]
    return Table("The value of each action", ("Action", "Average net", "Against the best"), values)


def advice_view(advice: Advice) -> list[Block]:
    total = sum(advice.showdown)
    names = ("Dealer does not qualify", "You win", "Tie", "You lose")
    showdown = [
        (name, f"{count:,}", percent(Fraction(count, total)))
        for name, count in zip(names, advice.showdown, strict=True)
    ]
    hand = advice.cards + (f", against {advice.dealer}" if advice.dealer else "")
    tables = [
        values_table(advice),
        Table(
            "The dealer's possible hands",
            ("Showdown", "Hands", "Chance"),
            [*showdown, ("Total", f"{total:,}", percent(1))],
            total=True,
        ),
    ]
    assumed = f"No suits were given, so this assumes {hand}." if advice.suits_assumed else f"Exact, for {hand}."
    return [Text(advice_sentence(advice), "lead"), Group("", tables), Text(assumed, "note")]


def net_sentence(net_cents: int) -> str:
    return f"{'Won' if net_cents > 0 else 'Lost'} {credits(abs(net_cents))}" if net_cents else "Broke even"


def settlement_table(settlement: Settlement) -> Table:
    rows = [
        (
            BET_TITLES[line.bet],
            credits(line.stake_cents) if line.stake_cents else "",
            credits(line.net_cents, sign=True),
            line.reason,
        )
        for line in settlement.lines
    ]
    return Table("", ("Bet", "Stake", "Net", "Why"), rows, (0, 3))


def settlement_view(settlement: Settlement) -> list[Block]:
    return [Text(f"{net_sentence(settlement.net_cents)}.", "lead"), settlement_table(settlement)]
