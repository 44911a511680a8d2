"""A table's exact odds, in words and tables."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from threecard.analysis.odds.cost import BetOdds, Odds, RoundOdds, price_bet
from threecard.core.amounts import credits, decimal
from threecard.core.names import sentence
from threecard.exact.decision import can_be_capped, seat_cap_cents, uncapped
from threecard.exact.pricing import round_mean
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE, ANTE_BONUS
from threecard.present.blocks import Block, DataTable, Detail, Facts, Group, Text, view_of
from threecard.present.views.charts import round_chart
from threecard.present.views.reading import warnings_view
from threecard.present.views.rules import meter_note, meters_words, unusual_bets
from threecard.present.views.strategy import play_view
from threecard.present.words import (
    USUAL_PACE,
    Number,
    fixed,
    money,
    one_in,
    percent,
    stakes_words,
)
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import display_title

_TERMS = (
    "House edge is the expected loss over the first stake. Element of risk is the same loss over "
    "all the money put up, with any raise. Hit rate is the chance of a net win. SD is per unit "
    "staked."
)


def cost_sentence(odds: Odds, pace: Number = USUAL_PACE) -> str:
    mean = odds.round.mean_cents
    start = f"With {stakes_words(odds.rules, odds.cents)}, this table"
    if not mean:
        return f"{start} breaks even on average."
    return (
        f"{start} {'costs' if mean < 0 else 'pays you'} {money(abs(mean))} credits a round on "
        f"average: {money(abs(mean) * pace)} an hour at {float(pace):g} rounds an hour."
    )


def summary_table(bets: Sequence[BetOdds], staked: Stakes | None = None) -> DataTable:
    """List the bets. One that is not among those `staked` is marked as having no stake."""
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
    columns = ("Bet", "Stake", "House edge", "Element of risk", "Hit rate", "SD")
    return DataTable("Each bet, priced alone", columns, rows)


def pay_words(net: Fraction) -> str:
    return ("+" if net > 0 else "") + (decimal(net, grouped=True) or fixed(net, 4))


def outcome_table(bet: BetOdds, title: str = "") -> DataTable:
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
    deals = sum(outcome.combinations for outcome in bet.outcomes)
    chances = sum(outcome.probability for outcome in bet.outcomes)
    returns = sum(outcome.contribution for outcome in bet.outcomes)
    rows.append(
        ("Total", f"{deals:,}", percent(chances, 4), "", "", percent(returns, 3, sign=True))
    )
    columns = ("Outcome", "Combinations", "Probability", "1 in", "Net pay", "Share of return")
    return DataTable(title, columns, rows, total=True)


def bet_notes(bet: BetOdds) -> list[Block]:
    notes = []
    if bet.play_rate is not None:
        notes.append(
            f"The seat plays {percent(bet.play_rate)} of its hands. "
            "Net pay is in Antes, with every bet that comes with the Ante."
        )
    if bet.break_even_meter_cents is not None:
        notes.append(
            f"It breaks even when the meter reaches {credits(bet.break_even_meter_cents)}."
        )
    if bet.envy_mean_cents:
        envy = percent(bet.envy_mean_cents / bet.stake_cents)
        notes.append(
            f"Apart from this, each further seat adds {envy} of the stake in envy bonuses."
        )
    blocks: list[Block] = [Text(" ".join(notes), "note")] if notes else []
    return blocks + long_run_view(bet)


def long_run_warnings(bets: Iterable[BetOdds]) -> list[str]:
    return [
        f"Over the long run {bet.title} favours the player: it returns "
        f"{percent(1 - bet.long_run.house_edge)}, because what goes into its meters and their "
        "resets is all paid out in the end."
        for bet in bets
        if bet.long_run and bet.long_run.house_edge < 0
    ]


def long_run_view(bet: BetOdds) -> list[Block]:
    if not bet.long_run or not bet.long_run.meters:
        return []
    meters = {name: meter.now_cents for name, meter in bet.long_run.meters.items()}
    edge = bet.long_run.house_edge
    words = (
        f"{bet.title} has a house edge of {percent(bet.house_edge)} with {meters_words(meters)}. "
        f"Over the long run it returns {percent(1 - edge)}, a house edge of {percent(edge)}, for "
        "one seat and with envy apart."
    )
    rows = []
    for name, (_, average, between) in bet.long_run.meters.items():
        if average is None or between is None:
            rows.append((sentence(name), "never paid", ""))
        else:
            rows.append((sentence(name), money(average), fixed(between, 0)))
    columns = ("Meter", "Long-run average", "A seat's rounds between hits")
    return [Text(words), DataTable("", columns, rows)]


@view_of(BetOdds)
def bet_view(bet: BetOdds) -> list[Block]:
    return [summary_table([bet]), outcome_table(bet), *bet_notes(bet)]


def bet_heading(rules: Rules, bet: BetOdds) -> str:
    title = bet.title
    wager = rules.wagers.get(ANTE_BONUS if bet.name == ANTE else bet.name)
    if wager and (pays := rules.paytable(wager.name).as_shorthand(wager)):
        title += f" (bonus {pays})" if bet.name == ANTE else f" ({pays})"
    return f"{title}: house edge {percent(bet.house_edge)}"


@view_of(RoundOdds)
def round_view(together: RoundOdds) -> list[Block]:
    facts = [
        ("Average net a round", money(together.mean_cents, sign=True)),
        ("SD of a round", money(math.sqrt(together.variance))),
        ("Rounds that win", percent(together.hit_rate)),
    ]
    extra = together.forfeit_cost_cents
    if not extra:
        return [Facts(facts)]
    words = (
        f"Because a fold forfeits or changes a side bet, a round costs {money(abs(extra))} "
        f"{'more' if extra > 0 else 'less'} than its bets priced alone."
    )
    return [Facts(facts), Text(words)]


def answer_view(odds: Odds, pace: Number) -> list[Block]:
    """Say what the round costs, and how it is played."""
    rules = odds.rules
    blocks: list[Block] = [Text(cost_sentence(odds, pace), "lead")]
    for bet in unusual_bets(rules):
        if bet in rules.bets and bet not in (ANTE, *odds.cents):
            edge = percent(price_bet(rules, bet).house_edge)
            words = f"That leaves out {rules.title(bet)}, which has no stake."
            blocks.append(Text(f"{words} Its house edge is {edge}."))
    if ANTE in odds.cents:
        blocks += play_view(rules, odds.cents, odds._strategy)
    warnings = warnings_view(long_run_warnings(odds.bets[bet] for bet in odds.cents))
    return [*blocks, *round_view(odds.round), *house_costs_view(odds), *warnings]


def house_costs_view(odds: Odds) -> list[Block]:
    """Say what the fee and the maximum win add to the cost."""
    rules = odds.rules
    words = []
    if rules.fee_cents:
        fee = credits(rules.fee_cents)
        words.append(f"That includes the fee of {fee} a round, which is in no bet's edge.")
    if can_be_capped(rules, odds.cents):
        cap = credits(seat_cap_cents(rules) or 0)
        taken = round_mean(uncapped(rules), odds.cents, odds._strategy) - odds.round.mean_cents
        words.append(f"The maximum win of {cap} costs {money(taken)} a round at these stakes.")
    return [Text(" ".join(words))] if words else []


def bets_view(odds: Odds) -> list[Block]:
    """List the bets, and as details the outcomes of each."""
    rules = odds.rules
    bets = list(odds.bets.values())
    note = f"Exact: counted over all {odds.deals:,} deals of {display_title(rules)}"
    if rules.board:
        note += ", and every board"
    if odds.seen:
        note += f", with {odds.seen} out of the deck"
    notes = [f"{note}.", rules.withheld_words]
    notes += [meter_note(rules, rules.wagers[bet.name]) for bet in bets if bet.long_run]
    outcomes = [
        Group(bet_heading(rules, bet), [outcome_table(bet), *bet_notes(bet)]) for bet in bets
    ]
    return [
        summary_table(bets, odds.cents),
        Text(" ".join(filter(None, notes)), "note"),
        *warnings_view(long_run_warnings(bet for bet in bets if bet.name not in odds.cents)),
        Detail([Text(_TERMS, "note"), *outcomes]),
    ]


@view_of(Odds)
def odds_view(odds: Odds, pace: Number = USUAL_PACE) -> list[Block]:
    return [*answer_view(odds, pace), *bets_view(odds)]


def distribution_view(together: RoundOdds) -> list[Block]:
    rows = [
        (credits(net, sign=True), percent(chance, 6), one_in(chance))
        for net, chance in together.distribution
    ]
    table = DataTable("", ("Net", "Probability", "1 in"), rows, words=())
    return [round_chart(together), Group("Every result of the round", [table])]
