"""The one-page strategy card, and the drill that teaches it."""

from threecard.analysis.odds.cost import price_bet
from threecard.analysis.odds.policy_words import policy_words
from threecard.core.names import sentence, uncapitalised
from threecard.exact.advice import Advice
from threecard.exact.chart import best_chart
from threecard.exact.decision import deciding_stakes
from threecard.exact.policies import policy_for
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Group, Text
from threecard.present.views.odds import advice_sentence, values_table
from threecard.present.views.rules import game_title, pays_words, qualifier_words, ranking_words
from threecard.present.views.strategy import chart_cost_words, chart_table, named_strategies_view
from threecard.present.words import mistake_sentence, percent, stakes_words
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import rules_title
from threecard.text.seat.strategy import CHART

_LONG_CHART = 20  # rows


def strategy_card_view(rules: Rules, stakes: Stakes) -> list[Block]:
    """The chart of plain thresholds, which decides every hand, and its own cost."""
    blocks: list[Block] = [Text(f"{game_title(rules)} ({rules_title(rules)})", "heading")]
    if ANTE in stakes:
        rows = best_chart(rules, stakes)
        blocks.append(Text(policy_words(rules, policy_for(rules, stakes, CHART)), "lead"))
        if any(row.dealer_shows for row in rows):
            chart = chart_table(rows)
            blocks.append(_in_columns(chart) if len(chart.rows) > _LONG_CHART else chart)
        blocks += [Text(chart_cost_words(rules, stakes)), *named_strategies_view(rules, stakes)]
    else:
        blocks.append(
            Text(
                "There is nothing to decide after the deal. All that you choose is which bets to make.",
                "lead",
            )
        )
    linked = [
        f"{wager.title}: {pays_words(rules, wager.name)}"
        for wager in rules.with_the_ante
        if wager.name in rules.paytables
    ]
    costs = [
        (
            rules.title(bet),
            ". ".join(linked) if bet == ANTE else sentence(pays_words(rules, bet)),
            percent(price_bet(rules, bet, stakes.get(bet, unit)).house_edge),
        )
        for bet, unit in unit_stakes(rules).items()
    ]
    deciding = deciding_stakes(rules, stakes)
    scope = (
        f" This card is for {stakes_words(rules, deciding)}: other stakes may change it."
        if len(deciding) > 1
        else ""
    )
    limit = (
        f" A larger raise needs that {rules.raise_more_when.words}."
        if rules.raise_more_when
        else ""
    )
    return [
        *blocks,
        DataTable(
            "What each bet costs" + " with best play" * (ANTE in stakes),
            ("Bet", "Pays, to 1 unless marked", "House edge"),
            costs,
            (0, 1),
        ),
        Text(f"{ranking_words(rules)} {qualifier_words(rules)}.{limit}{scope}"),
    ]


def drill_verdict_view(
    advice: Advice, stakes: Stakes, action: str, taught: str
) -> tuple[bool, list[Block]]:
    """Whether `action` was right. It is if the strategy `taught` takes it, or if nothing is better."""
    cost = advice.cost_cents(action)
    if not cost:
        differs = (
            f" The card would {taught.replace('-', ' ')} here." if advice.cost_cents(taught) else ""
        )
        verdict = f"Right. {advice_sentence(advice)}{differs}"
    elif action == taught:
        verdict = f"Right, by the card. Perfect play differs here: {uncapitalised(advice_sentence(advice))}"
    else:
        card = (
            f" The card says to {taught.replace('-', ' ')}." if taught != advice.best_action else ""
        )
        verdict = f"Not quite. {mistake_sentence(action, advice.best_action, cost)}{card}"
    values = values_table(advice)._replace(
        title=f"If this were played for {stakes_words(advice.rules, stakes)}"
    )
    return not cost or action == taught, [Text(verdict, "lead"), values]


def _in_columns(chart: DataTable) -> Group:
    third = -(-len(chart.rows) // 3)
    return Group(
        "",
        [
            chart._replace(rows=chart.rows[start : start + third])
            for start in range(0, len(chart.rows), third)
        ],
    )
