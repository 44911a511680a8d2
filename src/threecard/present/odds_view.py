"""Exact odds, a hand's advice and a settlement, in words and tables."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from threecard.core.amounts import credits, decimal
from threecard.core.names import listed, sentence
from threecard.exact.advice import Advice
from threecard.exact.odds import BetOdds, Odds, RoundOdds, price_bet
from threecard.exact.rounds import round_mean
from threecard.present.blocks import Block, Facts, Group, Table, Text
from threecard.present.reading_view import unusual_bets
from threecard.present.strategy_view import leaks_view, named_strategies_view, read_cost_view, strategy_view
from threecard.present.words import (
    USUAL_PACE,
    Number,
    action_title,
    fixed,
    money,
    one_in,
    percent,
    stakes_words,
)
from threecard.rules.model import Rules
from threecard.rules.settle import can_be_capped
from threecard.rules.settlement import Settlement
from threecard.rules.stakes import Stakes, unit_stakes
from threecard.rules.strategy import CHART, OPTIMAL
from threecard.rules.wager import ANTE, ANTE_BONUS
from threecard.rules.writing import rules_title
from threecard.table.solo import Round

EDGE_NOTE = (
    "House edge is the expected loss over the first stake. Element of risk is the same loss over all the money put up, "
    "Play included. Hit rate is the chance of a net win. SD is per unit staked."
)


def cost_sentence(odds: Odds, pace: Number = USUAL_PACE) -> str:
    mean = odds.round.mean_cents
    if not mean:
        return f"With {stakes_words(odds.rules, odds.cents)}, this table breaks even on average."
    return (
        f"With {stakes_words(odds.rules, odds.cents)}, this table "
        f"{'costs' if mean < 0 else 'pays you'} {money(abs(mean))} credits "
        f"a round on average: {money(abs(mean) * pace)} an hour at {float(pace):g} rounds an hour."
    )


def summary_table(bets: Sequence[BetOdds], staked: Stakes | None = None) -> Table:
    rows = [
        (
            bet.title,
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
            f"The seat plays {percent(bet.play_rate)} of its hands. "
            "Net pay is in Antes, with every bet that comes with the Ante."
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
    pays = "" if table is None or not table.shorthand else f" ({'bonus ' if bet.name == ANTE else ''}{table})"
    return f"{bet.title}{pays}: house edge {percent(bet.house_edge)}"


def round_view(together: RoundOdds) -> list[Block]:
    facts = [
        ("Average net a round", money(together.mean_cents, sign=True)),
        ("SD of a round", money(math.sqrt(together.variance))),
        ("Rounds that win", percent(together.hit_rate)),
    ]
    extra = (
        f"Because a fold forfeits or changes a side bet, a round costs {money(abs(together.forfeit_cost_cents))} "
        f"{'more' if together.forfeit_cost_cents > 0 else 'less'} than its bets "
        "priced alone."
    )
    return [Facts(facts), *([Text(extra)] if together.forfeit_cost_cents else [])]


def answer_view(odds: Odds, pace: Number) -> list[Block]:
    blocks: list[Block] = [Text(cost_sentence(odds, pace), "lead")]
    rules, stakes, strategy = odds.rules, odds.cents, odds._strategy
    for bet in unusual_bets(rules):
        if bet in rules.bets and bet not in (ANTE, *stakes):
            edge = percent(price_bet(rules, bet, unit_stakes(rules)[bet]).house_edge)
            blocks.append(Text(f"That leaves out {rules.title(bet)}, which has no stake. Its house edge is {edge}."))
    if ANTE in stakes:
        blocks += strategy_view(rules, stakes, strategy, folded=True)
        if strategy not in (OPTIMAL, CHART):
            blocks += leaks_view(rules, stakes, strategy)
        elif len(rules.raises) > 1 and rules.game.seat_cards > 3:  # where best play is too long to remember
            blocks += named_strategies_view(rules, stakes)
        blocks += read_cost_view(rules, stakes) if rules.read else []
    return [*blocks, *round_view(odds.round), *house_costs_view(odds)]


def house_costs_view(odds: Odds) -> list[Block]:
    """What the fee and the maximum win add."""
    rules, words = odds.rules, []
    if rules.fee_cents:
        words.append(f"That includes the fee of {credits(rules.fee_cents)} a round, which is in no bet's edge.")
    if can_be_capped(rules, odds.cents):
        taken = round_mean(replace(rules, max_win_cents=None), odds.cents, odds._strategy) - odds.round.mean_cents
        words.append(
            f"The maximum win of {credits(rules.max_win_cents or 0)} costs {money(taken)} a round at these stakes."
        )
    return [Text(" ".join(words))] if words else []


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
    groups = {group.name: f"a card read as {group.title}" for group in advice.rules.read}
    seen = groups.get(advice.dealer, advice.dealer)
    hand = advice.cards + (f", against {seen}" if advice.dealer else "")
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
            settlement.rules.title(line.bet),
            credits(line.stake_cents) if line.stake_cents else "",
            credits(line.net_cents, sign=True),
            line.reason,
        )
        for line in settlement.lines
    ]
    return Table("", ("Bet", "Stake", "Net", "Why"), rows, (0, 3))


def solo_round_view(dealt: Round) -> list[Block]:
    dealer = " ".join(dealt.dealer)
    held = f"You have {' '.join(dealt.player)}: {dealt.hand.description}."
    if not dealt.over:
        shows = f" The dealer shows {dealer}." if dealer else ""
        return [Text(f"{held}{shows} You may {listed(dealt.actions, 'or')}.")]
    return [Text(f"{held} The dealer has {dealer}."), *settlement_view(Settlement(dealt.lines, dealt.rules))]


def settlement_view(settlement: Settlement) -> list[Block]:
    return [Text(f"{net_sentence(settlement.net_cents)}.", "lead"), settlement_table(settlement)]
