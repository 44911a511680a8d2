"""Strategies in words and charts, with what each costs; the strategy card, and its drill."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from threecard.analysis.odds.cost import price_bet
from threecard.analysis.odds.policy_words import policy_words
from threecard.core.names import listed, sentence, uncapitalised
from threecard.exact.advice import Advice
from threecard.exact.border import worst_leaks
from threecard.exact.decision import deciding_stakes
from threecard.exact.policies import policy_for
from threecard.exact.pricing import decision_edge, round_mean
from threecard.exact.thresholds import ChartRow, best_chart
from threecard.game.model import RAISE_OF
from threecard.game.settle import Stakes
from threecard.game.strategy import CHART, OPTIMAL, Strategy
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Detail, Group, Text
from threecard.present.views.hand import advice_sentence, values_table
from threecard.present.views.reading import player_edge_words
from threecard.present.views.rules import base_rules, pays_words, qualifier_words, ranking_words
from threecard.present.words import (
    Number,
    action_title,
    fixed,
    mistake_sentence,
    money,
    percent,
    significant,
    stakes_words,
    strategy_title,
)
from threecard.text.rule_files.catalogue import named_strategies
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import display_title
from threecard.text.seat.strategy import read_strategy

# An easier strategy is suggested if it gives up no more edge than this.
_WORTH_SUGGESTING = 0.05
# A command prints a longer chart only with --detail.
_MOST_CHART_ROWS = 13


def play_view(rules: Rules, stakes: Stakes, strategy: Strategy) -> list[Block]:
    """Say how the strategy plays, and what it or an exposed card gives away."""
    blocks = strategy_view(rules, stakes, strategy, folded=True)
    if strategy not in (OPTIMAL, CHART):
        blocks += leaks_view(rules, stakes, strategy)
    elif len(rules.raises) > 1 and rules.shape.seat_cards > 3:
        # Here best play is too long to remember.
        blocks += named_strategies_view(rules, stakes)
    if rules.read or (rules.exposed and not base_rules(rules).exposed):
        blocks.append(Text(protection_words(rules, stakes)))
    return blocks


def strategy_view(
    rules: Rules, stakes: Stakes, strategy: Strategy, *, folded: bool = False
) -> list[Block]:
    """Put a strategy in words. A derived one gets the chart too, unless the words say it all."""
    title = sentence(strategy_title(strategy.name))
    words = policy_words(rules, policy_for(rules, stakes, strategy))
    said = Text(words if words.startswith(title) else f"{title}: {uncapitalised(words)}")
    if strategy not in (OPTIMAL, CHART):
        return [Text(f"{title}.")] if "chart" in words else [said]
    rows = best_chart(rules, stakes)
    is_the_chart = decision_edge(rules, stakes, CHART) == decision_edge(rules, stakes, strategy)
    if is_the_chart and not any(row.dealer_shows for row in rows):
        return [said]
    table = chart_table(rows)
    chart: list[Block] = [table, Text(chart_cost_words(rules, stakes))]
    if folded:
        chart = [Group("Strategy chart", chart)]
    is_needed = "chart" in words and len(table.rows) <= _MOST_CHART_ROWS
    return [said, *chart] if is_needed else [said, Detail(chart)]


def chart_table(rows: Sequence[ChartRow]) -> DataTable:
    """Lay the chart out with a row for each case, and a column for each raise."""
    actions = sorted({row.action for row in rows}, key=RAISE_OF.__getitem__, reverse=True)
    hands: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in rows:
        hands[row.dealer_shows, row.action].append(row.hand)
    cells = [
        (sentence(shown or "anything"), *("; ".join(hands[shown, one]) or "-" for one in actions))
        for shown in dict.fromkeys(row.dealer_shows for row in rows)
    ]
    titles = [f"Play {RAISE_OF[action]}x with" for action in actions]
    if actions == ["play"]:
        titles = ["Play with"]
    return DataTable(
        "Fold anything that is not listed",
        ("Dealer shows", *titles),
        cells,
        words=range(len(actions) + 1),
    )


def chart_cost_words(rules: Rules, stakes: Stakes) -> str:
    chart = decision_edge(rules, stakes, CHART)
    best = decision_edge(rules, stakes, OPTIMAL)
    edge = percent(chart, 4)
    if others := [rules.title(bet) for bet in deciding_stakes(rules, stakes) if bet != ANTE]:
        edge += f", counting {listed(others)}, over the Ante"
    if chart == best:
        return f"This is best play, with a house edge of exactly {edge}."
    better = percent(best, 4) if percent(best, 4) != percent(chart, 4) else "very slightly less"
    return (
        f"Followed to the letter, this has a house edge of {edge}. "
        f"Best play, which also looks at the exact cards, has {better}."
    )


def named_strategies_view(rules: Rules, stakes: Stakes) -> list[Block]:
    """Suggest the game's easier strategies, with what they cost."""
    blocks: list[Block] = []
    for name in named_strategies(rules.shape):
        easy = read_strategy(rules, name)
        edge = decision_edge(rules, stakes, easy)
        if 0 < edge - decision_edge(rules, stakes, OPTIMAL) <= _WORTH_SUGGESTING:
            title = f"{strategy_title(name)}, with a house edge of {percent(edge)}"
            words = policy_words(rules, policy_for(rules, stakes, easy))
            blocks.append(Text(f"Easier, but not best play: {title}. {words}"))
    return blocks


def leaks_view(rules: Rules, stakes: Stakes, strategy: Strategy) -> list[Block]:
    """Show what a strategy gives up against best play, and where."""
    lost = round_mean(rules, stakes, OPTIMAL) - round_mean(rules, stakes, strategy)
    if not lost:
        return [Text("That is as good as best play.")]
    rows = [
        (
            sentence(leak.hand) + (f", against {leak.dealer_shows}" if leak.dealer_shows else ""),
            action_title(leak.action),
            action_title(leak.best_action),
            significant(100 * leak.cost_cents / stakes[ANTE]),
        )
        for leak in worst_leaks(rules, stakes, strategy)
    ]
    words = (
        f"Against best play it gives up {money(lost)} credits a round, "
        f"or {significant(100 * lost / stakes[ANTE])} points of edge."
    )
    columns = ("Hand", "It does", "Best play does", "Points lost")
    return [Text(words), DataTable("Where it loses most", columns, rows, words=(0, 1, 2))]


def strategy_costs_view(
    rules: Rules, stakes: Stakes, strategies: Sequence[Strategy], pace: Number
) -> list[Block]:
    """Show what each strategy costs an hour, the cheapest first."""
    means = {strategy: round_mean(rules, stakes, strategy) for strategy in (OPTIMAL, *strategies)}
    ordered = sorted(means, key=means.__getitem__, reverse=True)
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
        f"The dearest habit here ({strategy_title(ordered[-1].name)}) costs {rows[-1][-1]} credits "
        "an hour more than best play."
    )
    columns = ("Strategy", "House edge on the Ante", "Cost an hour", "Beyond best play")
    return [Text(lead, "lead"), DataTable("", columns, rows)]


def protection_words(rules: Rules, stakes: Stakes) -> str:
    """Say what a dealer gives away by flashing the cards that these rules expose."""
    hidden = decision_edge(replace(rules, exposed=0, read=()), stakes, OPTIMAL)
    flashed = decision_edge(rules, stakes, OPTIMAL)
    cards = ("one card", "two cards", "all three cards")[rules.exposed - 1]
    if rules.read:
        cards = f"this much of {cards}"
    return (
        f"Game protection: with no card seen, the house edge on the Ante is {percent(hidden)}. "
        f"A dealer who flashes {cards} moves it to {percent(flashed)}, "
        f"which costs the house {fixed((hidden - flashed) * 100, 2)} points."
    )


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
        blocks += _in_columns(chart) if len(chart.rows) > _LONG_CHART else [chart]
    return [*blocks, Text(chart_cost_words(rules, stakes)), *named_strategies_view(rules, stakes)]


def _in_columns(chart: DataTable) -> list[Block]:
    third = math.ceil(len(chart.rows) / 3)
    starts = range(0, len(chart.rows), third)
    parts = [chart._replace(title="", rows=chart.rows[at : at + third]) for at in starts]
    return [Text(f"{chart.title}."), Group("", parts)]


def _costs_view(rules: Rules, stakes: Stakes) -> list[Block]:
    with_the_ante = ". ".join(
        f"{wager.title}: {pays_words(rules, wager.name)}"
        for wager in rules.with_the_ante
        if wager.name in rules.paytables or any(line.pay.odds > 1 for line in wager.lines)
    )
    rows = []
    warnings = []
    for bet in rules.bets:
        edge = price_bet(rules, bet, stakes.get(bet)).house_edge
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
