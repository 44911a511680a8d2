"""Exact comparisons: paytables against each other, habits against best play, and playing against folding."""

from collections.abc import Sequence
from dataclasses import replace

from threecard.core.cards import Cards
from threecard.core.frozen import FrozenMap
from threecard.core.names import sentence
from threecard.exact.border import value_curve
from threecard.exact.odds import BetOdds, price_bet, round_mean
from threecard.present.blocks import Block, Group, Table, Text
from threecard.present.charts import value_chart
from threecard.present.odds_view import pay_words
from threecard.present.words import Number, fixed, money, one_in, percent, strategy_title
from threecard.rules.games import ANTE, ANTE_BONUS
from threecard.rules.model import Rules
from threecard.rules.paytable import Paytable
from threecard.rules.rule_file import known_paytables
from threecard.rules.stakes import Stakes, unit_stakes
from threecard.rules.strategy import OPTIMAL, Strategy


def _price_table(rules: Rules, table: Paytable) -> BetOdds:
    bet = ANTE if table.kind.name == ANTE_BONUS else table.kind.name
    offered = replace(rules, paytables=FrozenMap({**rules.paytables, table.kind.name: table}))
    return price_bet(offered, bet, unit_stakes(offered)[bet])


def paytables_view(rules: Rules) -> list[Block]:
    """The two usual tables of the main side bet, then every known table by its cost."""
    ranking = Group("All known tables, cheapest first", [_ranking(rules)])
    main = next((kind for kind in rules.game.bets.values() if kind.main and len(known_paytables(kind)) > 1), None)
    if main is None:
        return [ranking]
    usual = [(table, _price_table(rules, table)) for table in known_paytables(main)[:2]]
    (cheap, low), (dear, high) = sorted(usual, key=lambda priced: priced[1].house_edge)
    lead = (
        f"Read the felt: {main.title} has a house edge of {percent(high.house_edge)} at {dear}, and "
        f"{percent(low.house_edge)} at {cheap}."
    )
    sides = [
        Table(
            f"{table}: house edge {percent(odds.house_edge)}",
            ("Outcome", "1 in", "Net pay", "Share of return"),
            [
                (o.name, one_in(o.probability), pay_words(o.net), percent(o.contribution, sign=True))
                for o in odds.outcomes
            ],
        )
        for table, odds in usual
    ]
    return [Text(lead, "lead"), Group("", sides), ranking]


def _ranking(rules: Rules) -> Table:
    priced = []
    for kind in rules.game.bets.values():
        yours = rules.paytables.get(kind.name)
        for table in dict.fromkeys((*known_paytables(kind), *([yours] if yours else []))):
            title = "Ante, with its bonus" if kind.name == ANTE_BONUS else kind.title
            priced.append((_price_table(rules, table), title, f"{table}{' (yours)' if table == yours else ''}"))
    rows = [
        (title, pays, percent(odds.house_edge), percent(odds.hit_rate), fixed(odds.standard_deviation, 2))
        for odds, title, pays in sorted(priced, key=lambda row: row[0].house_edge)
    ]
    return Table("", ("Bet", "Pays, weakest hand first", "House edge", "Hit rate", "SD"), rows, (0, 1))


def habits_view(rules: Rules, stakes: Stakes, habits: Sequence[Strategy], pace: Number) -> list[Block]:
    means = {strategy: round_mean(rules, stakes, strategy) for strategy in (OPTIMAL, *habits)}
    ordered = sorted(means, key=lambda strategy: -means[strategy])
    rows = [
        (
            sentence(strategy_title(strategy.name)),
            percent(price_bet(rules, ANTE, stakes[ANTE], strategy).house_edge),
            money(-means[strategy] * pace),
            money((means[OPTIMAL] - means[strategy]) * pace),
        )
        for strategy in ordered
    ]
    lead = (
        f"The dearest habit here, to {strategy_title(ordered[-1].name).replace('the simple', 'follow the simple')}, "
        f"costs {rows[-1][3]} credits an hour more than best play."
    )
    return [
        Text(lead, "lead"),
        Table("", ("Strategy", "House edge on the Ante", "Cost an hour", "Beyond best play"), rows),
    ]


def border_view(rules: Rules, stakes: Stakes, seen: Cards) -> list[Block]:
    if len(seen) == rules.game.dealer_cards:
        return []
    curve = value_curve(rules, stakes, seen)
    if curve.crossing:
        words = (
            f"Why {curve.crossing}? Folding always loses the same. Playing loses less as the hand gets stronger, "
            f"and {curve.crossing} is the first hand where, averaged over its suits, it loses less than folding."
        )
    else:
        words = "The lines do not cross here: one choice between playing and folding is best with every hand."
    return [Text(words), value_chart(curve)]
