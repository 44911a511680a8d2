"""The one-page strategy card, and the drill that teaches it."""

import math

from threecard.analysis.odds.cost import price_bet
from threecard.analysis.odds.policy_words import policy_words
from threecard.core.names import sentence, uncapitalised
from threecard.exact.advice import Advice
from threecard.exact.decision import deciding_stakes
from threecard.exact.policies import policy_for
from threecard.exact.thresholds import best_chart
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.strategy import CHART
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Group, Text
from threecard.present.views.hand import advice_sentence, values_table
from threecard.present.views.reading import player_edge_words
from threecard.present.views.rules import pays_words, qualifier_words, ranking_words
from threecard.present.views.strategy import chart_cost_words, chart_table, named_strategies_view
from threecard.present.words import mistake_sentence, percent, stakes_words
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import display_title

# A chart of more rows is set in three columns.
_LONG_CHART = 20


def strategy_card_view(rules: Rules, stakes: Stakes) -> list[Block]:
    """Show the chart of plain thresholds, which decides every hand, and what each bet costs."""
    notes = [ranking_words(rules)]
    if ANTE in rules.wagers:
        notes.append(f"{qualifier_words(rules)}.")
    if rules.raise_more_when:
        notes.append(f"A larger raise needs that {rules.raise_more_when.words}.")
    deciding = deciding_stakes(rules, stakes)
    if len(deciding) > 1:
        notes.append(
            f"This card is for {stakes_words(rules, deciding)}: other stakes may change it."
        )
    return [
        Text(display_title(rules), "heading"),
        *_decision_view(rules, stakes),
        *_costs_view(rules, stakes),
        Text(" ".join(notes)),
    ]


def _decision_view(rules: Rules, stakes: Stakes) -> list[Block]:
    if ANTE not in stakes:
        words = (
            "There is nothing to decide after the deal. All that you choose is which bets to make."
        )
        return [Text(words, "lead")]
    blocks: list[Block] = [Text(policy_words(rules, policy_for(rules, stakes, CHART)), "lead")]
    rows = best_chart(rules, stakes)
    if any(row.dealer_shows for row in rows):
        chart = chart_table(rows)
        blocks.append(_in_columns(chart) if len(chart.rows) > _LONG_CHART else chart)
    return [*blocks, Text(chart_cost_words(rules, stakes)), *named_strategies_view(rules, stakes)]


def _in_columns(chart: DataTable) -> Group:
    third = math.ceil(len(chart.rows) / 3)
    starts = range(0, len(chart.rows), third)
    return Group("", [chart._replace(rows=chart.rows[at : at + third]) for at in starts])


def _costs_view(rules: Rules, stakes: Stakes) -> list[Block]:
    with_the_ante = ". ".join(
        f"{wager.title}: {pays_words(rules, wager.name)}"
        for wager in rules.with_the_ante
        if wager.name in rules.paytables or any(line.pay.odds > 1 for line in wager.lines)
    )
    rows = []
    warnings = []
    for bet, unit in unit_stakes(rules).items():
        edge = price_bet(rules, bet, stakes.get(bet, unit)).house_edge
        pays = with_the_ante if bet == ANTE else sentence(pays_words(rules, bet))
        rows.append((rules.title(bet), pays, percent(edge)))
        if edge < 0:
            warnings.append(Text(player_edge_words(rules, bet, edge), "warning"))
    title = "What each bet costs with best play" if ANTE in stakes else "What each bet costs"
    columns = ("Bet", "Pays, to 1 unless marked", "House edge")
    return [DataTable(title, columns, rows, words=(0, 1)), *warnings]


def drill_verdict_view(
    advice: Advice, stakes: Stakes, action: str, taught: str
) -> tuple[bool, list[Block]]:
    """Return whether `action` was right, and why. It is if it is `taught`, or if none is better."""
    cost = advice.cost_cents(action)
    if not cost:
        verdict = f"Right. {advice_sentence(advice)}"
    elif action == taught:
        best = uncapitalised(advice_sentence(advice))
        verdict = f"Right, by the card. Perfect play differs here: {best}"
    else:
        verdict = f"Not quite. {mistake_sentence(action, advice.best_action, cost)}"
    if taught not in (action, advice.best_action):
        verdict += f" The card says to {taught.replace('-', ' ')}."
    title = f"If this were played for {stakes_words(advice.rules, stakes)}"
    return not cost or action == taught, [Text(verdict, "lead"), values_table(advice, title)]
