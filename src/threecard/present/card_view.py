"""The one-page strategy card."""

from threecard.exact.odds import price_bet
from threecard.present.blocks import Block, Group, Table, Text
from threecard.present.odds_view import named_strategies_view, strategy_view
from threecard.present.rules_view import qualifier_words
from threecard.present.words import percent, stakes_words
from threecard.rules.games import ANTE, ANTE_BONUS, BET_TITLES
from threecard.rules.grades import grade_title
from threecard.rules.model import Rules
from threecard.rules.one_line import rules_title
from threecard.rules.stakes import Stakes, unit_stakes
from threecard.rules.strategy import OPTIMAL

_LONG_CHART = 20  # rows


def strategy_card_view(rules: Rules, stakes: Stakes) -> list[Block]:
    words, *charts = strategy_view(rules, stakes, OPTIMAL)
    assert isinstance(words, Text)
    blocks: list[Block] = [Text(f"{rules.game.title} ({rules_title(rules)})", "heading"), words._replace(tone="lead")]
    for chart in charts:
        long = isinstance(chart, Table) and len(chart.rows) > _LONG_CHART
        blocks.append(_in_columns(chart) if long and isinstance(chart, Table) else chart)
    blocks += named_strategies_view(rules, stakes)
    costs = [
        (
            BET_TITLES[bet],
            f"Ante Bonus {rules.paytables.get(ANTE_BONUS, 'none')}" if bet == ANTE else str(rules.paytables[bet]),
            percent(price_bet(rules, bet, stakes.get(bet, unit)).house_edge),
        )
        for bet, unit in unit_stakes(rules).items()
    ]
    ranking = ", ".join(map(grade_title, reversed(rules.game.ranking.categories)))
    forfeits = (
        f" This card is for {stakes_words(stakes)}, since a fold forfeits a side bet."
        if set(rules.fold_forfeits) & set(stakes)
        else ""
    )
    return [
        *blocks,
        Table("What each bet costs with best play", ("Bet", "Pays, weakest hand first", "House edge"), costs, (0, 1)),
        Text(f"Hands, best first: {ranking}. {qualifier_words(rules)}.{forfeits}"),
    ]


def _in_columns(chart: Table) -> Group:
    third = -(-len(chart.rows) // 3)
    return Group(
        "", [chart._replace(rows=chart.rows[start : start + third]) for start in range(0, len(chart.rows), third)]
    )
