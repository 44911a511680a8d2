"""Exact odds, a hand's advice and a settlement, in words and tables."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from threecard.analysis.odds.cost import BetOdds, Odds, RoundOdds, price_bet
from threecard.core.amounts import credits, decimal
from threecard.core.names import listed, sentence
from threecard.exact.advice import Advice
from threecard.exact.decision import can_be_capped, seat_cap_cents, uncapped
from threecard.exact.pricing import round_mean
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.wager import ANTE, ANTE_BONUS
from threecard.present.blocks import Block, DataTable, Detail, Facts, Group, Text, view_of
from threecard.present.views.charts import round_chart
from threecard.present.views.reading import unusual_bets, warnings_view
from threecard.present.views.rules import game_title, meters_words
from threecard.present.views.strategy import (
    leaks_view,
    named_strategies_view,
    read_cost_view,
    strategy_view,
)
from threecard.present.words import (
    USUAL_PACE,
    Number,
    action_title,
    doing,
    fixed,
    money,
    net_sentence,
    one_in,
    percent,
    stakes_words,
)
from threecard.table.solo import Round
from threecard.text.notation.hand_names import hand_words
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import rules_title
from threecard.text.seat.strategy import CHART, OPTIMAL
from threecard.text.wording.settlement import Settlement, TableSettlement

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


def summary_table(bets: Sequence[BetOdds], staked: Stakes | None = None) -> DataTable:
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
    return DataTable(
        "Each bet, priced alone",
        ("Bet", "Stake", "House edge", "Element of risk", "Hit rate", "SD"),
        rows,
    )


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
    deals, chances, returns = (
        sum(part)
        for part in zip(
            *((o.combinations, o.probability, o.contribution) for o in bet.outcomes), strict=True
        )
    )
    rows.append(
        ("Total", f"{deals:,}", percent(chances, 4), "", "", percent(returns, 3, sign=True))
    )
    return DataTable(
        title,
        ("Outcome", "Combinations", "Probability", "1 in", "Net pay", "Share of return"),
        rows,
        total=True,
    )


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
        notes.append(
            f"Apart from this, each further seat adds {percent(bet.envy_mean_cents / bet.stake_cents)} of the "
            "stake in envy bonuses."
        )
    return [*([Text(" ".join(notes), "note")] if notes else []), *long_run_view(bet)]


def long_run_warnings(bets: Iterable[BetOdds]) -> list[str]:
    return [
        f"Over the long run {bet.title} favours the player: it returns {percent(1 - bet.long_run.house_edge)}, because "
        "what goes into its meters and their resets is all paid out in the end."
        for bet in bets
        if bet.long_run and bet.long_run.house_edge < 0
    ]


def long_run_sentence(bet: BetOdds) -> str:
    edge = (bet.long_run or bet).house_edge
    return (
        f"{bet.title} has a house edge of {percent(bet.house_edge)} at today's meter. Over the long run it returns "
        f"{percent(1 - edge)}, a house edge of {percent(edge)}, for one seat and with envy apart."
    )


def long_run_view(bet: BetOdds) -> list[Block]:
    if not bet.long_run or not bet.long_run.meters:
        return []
    rows = [
        (
            sentence(name),
            *(("never paid", "") if average is None else (money(average), fixed(between or 0, 0))),
        )
        for name, (average, between) in bet.long_run.meters.items()
    ]
    return [
        Text(long_run_sentence(bet)),
        DataTable("", ("Meter", "Long-run average", "A seat's rounds between hits"), rows),
    ]


@view_of(BetOdds)
def bet_view(bet: BetOdds) -> list[Block]:
    return [summary_table([bet]), outcome_table(bet), *bet_notes(bet)]


def bet_heading(rules: Rules, bet: BetOdds) -> str:
    wager = rules.wagers.get(ANTE_BONUS if bet.name == ANTE else bet.name)
    shorthand = wager and rules.template(wager.name).as_shorthand(wager)
    pays = f" ({'bonus ' if bet.name == ANTE else ''}{shorthand})" if shorthand else ""
    return f"{bet.title}{pays}: house edge {percent(bet.house_edge)}"


@view_of(RoundOdds)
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
            blocks.append(
                Text(
                    f"That leaves out {rules.title(bet)}, which has no stake. Its house edge is {edge}."
                )
            )
    if ANTE in stakes:
        blocks += strategy_view(rules, stakes, strategy, folded=True)
        if strategy not in (OPTIMAL, CHART):
            blocks += leaks_view(rules, stakes, strategy)
        elif (
            len(rules.raises) > 1 and rules.shape.seat_cards > 3
        ):  # where best play is too long to remember
            blocks += named_strategies_view(rules, stakes)
        blocks += read_cost_view(rules, stakes) if rules.read else []
    over_time = warnings_view(long_run_warnings(odds.bets[bet] for bet in stakes))
    return [*blocks, *round_view(odds.round), *house_costs_view(odds), *over_time]


def house_costs_view(odds: Odds) -> list[Block]:
    """What the fee and the maximum win add."""
    rules, words = odds.rules, []
    if rules.fee_cents:
        words.append(
            f"That includes the fee of {credits(rules.fee_cents)} a round, which is in no bet's edge."
        )
    if can_be_capped(rules, odds.cents):
        taken = round_mean(uncapped(rules), odds.cents, odds._strategy) - odds.round.mean_cents
        words.append(
            f"The maximum win of {credits(seat_cap_cents(rules) or 0)} costs {money(taken)} a round at these stakes."
        )
    return [Text(" ".join(words))] if words else []


def bets_view(odds: Odds) -> list[Block]:
    rules = odds.rules
    boards = ", and every board" * bool(rules.board)
    source = f"Exact: counted over all {odds.deals:,} deals of {game_title(rules)} ({rules_title(rules)}){boards}."
    unstaked = warnings_view(
        long_run_warnings(bet for bet in odds.bets.values() if bet.name not in odds.cents)
    )
    details = (
        Group(bet_heading(rules, bet), [outcome_table(bet), *bet_notes(bet)])
        for bet in odds.bets.values()
    )
    return [
        summary_table(list(odds.bets.values()), odds.cents),
        Text(
            f"{source} {EDGE_NOTE if ANTE in rules.wagers else EDGE_NOTE.replace(', Play included', '')}",
            "note",
        ),
        *unstaked,
        Detail(list(details)),
    ]


@view_of(Odds)
def odds_view(odds: Odds, pace: Number = USUAL_PACE) -> list[Block]:
    return [*answer_view(odds, pace), *bets_view(odds)]


def distribution_view(together: RoundOdds) -> list[Block]:
    rows = [
        (credits(net, sign=True), percent(chance, 6), one_in(chance))
        for net, chance in together.distribution
    ]
    return [
        round_chart(together),
        Group(
            "Every result of the round", [DataTable("", ("Net", "Probability", "1 in"), rows, ())]
        ),
    ]


def close_money(advice: Advice, cents: Fraction) -> str:
    """With enough decimals to tell this hand's actions apart."""
    gaps = [gap for action in advice.actions if (gap := advice.cost_cents(action))]
    decimals = min(max(2, 3 - math.floor(math.log10(min(gaps)))), 6) if gaps else 2
    return fixed(cents / 100, decimals, sign=True)


def advice_sentence(advice: Advice) -> str:
    best = advice.best_action
    if not best:
        wins = percent(Fraction(advice.showdown.win, sum(advice.showdown)))
        return (
            f"There is nothing to decide. With {advice.description}, your hand wins {wins} of the time, and your "
            f"stakes come to {money(advice.mean_cents, sign=True)} on average."
        )
    second = min((action for action in advice.actions if action != best), key=advice.cost_cents)
    gap = advice.cost_cents(second)
    margin = (
        f"{money(gap)} credits better than" if gap else "worth the same as, and stakes less than,"
    )
    return f"{action_title(best)}. With {advice.description}, that is {margin} {doing(second)}."


def values_table(advice: Advice) -> DataTable:
    values = [
        (
            action_title(action),
            close_money(advice, value.mean_cents),
            close_money(advice, -advice.cost_cents(action))
            if action != advice.best_action
            else "best",
        )
        for action, value in advice.actions.items()
    ]
    return DataTable(
        "The value of each action", ("Action", "Average net", "Against the best"), values
    )


@view_of(Advice)
def advice_view(advice: Advice) -> list[Block]:
    total = sum(advice.showdown)
    names = ("Dealer does not qualify", "You win", "Tie", "You lose")
    showdown = [
        (name, f"{count:,}", percent(Fraction(count, total)))
        for name, count in zip(names, advice.showdown, strict=True)
        if advice.actions or count or name != names[0]
    ]
    groups = {group.name: f"a card read as {group.title}" for group in advice.rules.read}
    seen = groups.get(advice.dealer, advice.dealer)
    hand = advice.cards + (f", against {seen}" if advice.dealer else "")
    tables = [
        *([values_table(advice)] if advice.actions else []),
        DataTable(
            "The dealer's possible hands",
            ("Showdown", "Hands", "Chance"),
            [*showdown, ("Total", f"{total:,}", percent(1))],
            total=True,
        ),
    ]
    assumed = (
        f"No suits were given, so this assumes {hand}."
        if advice.suits_assumed
        else f"Exact, for {hand}."
    )
    return [Text(advice_sentence(advice), "lead"), Group("", tables), Text(assumed, "note")]


def settlement_table(settlement: Settlement) -> DataTable:
    rows = [
        (
            settlement.rules.title(line.bet),
            credits(line.stake_cents) if line.stake_cents else "",
            credits(line.net_cents, sign=True),
            line.reason,
        )
        for line in settlement.lines
    ]
    return DataTable("", ("Bet", "Stake", "Net", "Why"), rows, (0, 3))


def solo_round_view(dealt: Round) -> list[Block]:
    dealer = " ".join(dealt.dealer)
    held = f"You have {' '.join(dealt.player)}: {hand_words(dealt.rules.ranking, dealt._seat)}."
    if not dealt.over:
        shows = f" The dealer shows {dealer}." if dealer else ""
        return [Text(f"{held}{shows} You may {listed(dealt.actions, 'or')}.")]
    board = f" The board is {' '.join(dealt.board)}." if dealt.board else ""
    return [
        Text(f"{held} The dealer has {dealer}.{board}"),
        *settlement_view(Settlement(dealt.lines, dealt.rules)),
    ]


def settlement_view(settlement: Settlement) -> list[Block]:
    return [Text(f"{net_sentence(settlement.net_cents)}.", "lead"), settlement_table(settlement)]


def table_settlement_view(settled: TableSettlement) -> list[Block]:
    meters = f" The round leaves {meters_words(settled.meters)}." if settled.meters else ""
    seats = (
        settlement_table(seat)._replace(title=f"Seat {n}: {net_sentence(seat.net_cents).lower()}")
        for n, seat in enumerate(settled.seats, 1)
    )
    return [
        Text(f"The bank {net_sentence(settled.bank_net_cents).lower()}.{meters}", "lead"),
        *seats,
    ]
