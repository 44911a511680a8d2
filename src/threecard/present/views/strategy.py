"""Strategies in words and charts, with what each costs."""

from collections.abc import Sequence
from dataclasses import replace

from threecard.analysis.odds.cost import price_bet
from threecard.analysis.odds.policy_words import policy_words
from threecard.cards.deck import Cards
from threecard.core.names import listed, sentence, uncapitalised
from threecard.exact.border import value_curve
from threecard.exact.chart import ChartRow, best_chart
from threecard.exact.decision import deciding_stakes
from threecard.exact.leaks import worst_leaks
from threecard.exact.policies import policy_for
from threecard.exact.pricing import decision_edge, round_mean
from threecard.game.model import RAISE_OF
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Group, Text
from threecard.present.views.charts import value_chart
from threecard.present.words import (
    Number,
    action_title,
    fixed,
    money,
    percent,
    significant,
    strategy_title,
)
from threecard.text.rule_files.catalogue import named_strategies
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import CHART, OPTIMAL, Strategy, read_strategy

_WORTH_SUGGESTING = 0.05  # of edge beyond best play


def strategy_view(
    rules: Rules, stakes: Stakes, strategy: Strategy, *, folded: bool = False
) -> list[Block]:
    """A derived strategy comes with the chart, unless its own words say all that the chart would."""
    words = policy_words(rules, policy_for(rules, stakes, strategy))
    if strategy not in (OPTIMAL, CHART):
        own = "" if "chart" in words else f": {uncapitalised(words)}"
        return [Text(sentence(strategy_title(strategy.name)) + (own or "."))]
    blocks: list[Block] = [
        Text(f"{sentence(strategy_title(strategy.name))}: {uncapitalised(words)}")
    ]
    rows = best_chart(rules, stakes)
    if any(row.dealer_shows for row in rows) or decision_edge(
        rules, stakes, CHART
    ) != decision_edge(rules, stakes, strategy):
        chart: list[Block] = [chart_table(rows), Text(chart_cost_words(rules, stakes))]
        blocks += [Group("Strategy chart", chart)] if folded else chart
    return blocks


def chart_table(rows: Sequence[ChartRow]) -> DataTable:
    actions = sorted({row.action for row in rows}, key=RAISE_OF.__getitem__, reverse=True)
    cases: dict[str, dict[str, str]] = {}
    for row in rows:
        own = cases.setdefault(row.dealer_shows, {})
        own[row.action] = "; ".join(filter(None, (own.get(row.action), row.hand)))
    titles = [
        "Play with" if actions == ["play"] else f"Play {RAISE_OF[action]}x with"
        for action in actions
    ]
    cells = [
        (sentence(shown or "anything"), *(hands.get(action, "-") for action in actions))
        for shown, hands in cases.items()
    ]
    return DataTable("", ("Dealer shows", *titles), cells, range(len(actions) + 1))


def chart_cost_words(rules: Rules, stakes: Stakes) -> str:
    chart, best = (decision_edge(rules, stakes, strategy) for strategy in (CHART, OPTIMAL))
    others = [rules.title(bet) for bet in deciding_stakes(rules, stakes) if bet != ANTE]
    over = f", counting {listed(others)}, over the Ante" if others else ""
    if chart == best:
        return f"Fold anything else. This is best play, with a house edge of exactly {percent(best, 4)}{over}."
    return (
        f"Fold anything else. Followed to the letter, this has a house edge of {percent(chart, 4)}{over}. "
        f"Best play, which also looks at suits and spare cards, has {percent(best, 4)}."
    )


def named_strategies_view(rules: Rules, stakes: Stakes) -> list[Block]:
    """The game's easier strategies, and what they cost."""
    blocks: list[Block] = []
    for name in named_strategies(rules.shape):
        easy = read_strategy(rules, name)
        edge = decision_edge(rules, stakes, easy)
        if edge - decision_edge(rules, stakes, OPTIMAL) > _WORTH_SUGGESTING:
            continue
        title = f"{strategy_title(name)}, with a house edge of {percent(edge)}"
        blocks.append(
            Text(
                f"Easier, but not best play: {title}. {policy_words(rules, policy_for(rules, stakes, easy))}"
            )
        )
    return blocks


def leaks_view(rules: Rules, stakes: Stakes, strategy: Strategy) -> list[Block]:
    """What a strategy gives up against best play, and where."""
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
    return [
        Text(
            f"Against best play it gives up {money(lost)} credits a round, "
            f"or {significant(100 * lost / stakes[ANTE])} points of edge."
        ),
        DataTable(
            "Where it loses most",
            ("Hand", "It does", "Best play does", "Points lost"),
            rows,
            (0, 1, 2),
        ),
    ]


def strategy_costs_view(
    rules: Rules, stakes: Stakes, strategies: Sequence[Strategy], pace: Number
) -> list[Block]:
    means = {strategy: round_mean(rules, stakes, strategy) for strategy in (OPTIMAL, *strategies)}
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
    dearest = strategy_title(ordered[-1].name)
    lead = f"The dearest habit here ({dearest}) costs {rows[-1][3]} credits an hour more than best play."
    return [
        Text(lead, "lead"),
        DataTable(
            "", ("Strategy", "House edge on the Ante", "Cost an hour", "Beyond best play"), rows
        ),
    ]


def border_view(rules: Rules, stakes: Stakes, seen: Cards) -> list[Block]:
    if len(seen) == rules.shape.dealer_cards:
        return []
    curve = value_curve(rules, stakes, seen)
    if curve.crossing:
        words = (
            f"Why {curve.crossing}? Folding always loses the same. Playing loses less as the hand gets "
            f"{'lower' if rules.wins == 'low' else 'stronger'}, "
            f"and {curve.crossing} is the first hand where, averaged over its suits, it loses less than folding."
        )
    else:
        words = "The lines do not cross here: one choice between playing and folding is best with every hand."
    return [Text(words), value_chart(curve)]


def read_cost_view(rules: Rules, stakes: Stakes) -> list[Block]:
    """Game protection: what a dealer who flashes a card gives away."""
    hidden, glimpsed = (
        decision_edge(one, stakes, OPTIMAL) for one in (replace(rules, exposed=0, read=()), rules)
    )
    words = (
        f"Game protection: with no card seen, the house edge on the Ante is {percent(hidden)}. "
        f"A dealer who flashes this much of one card moves it to {percent(glimpsed)}, "
        f"which costs the house {fixed((hidden - glimpsed) * 100, 2)} points."
    )
    return [Text(words)]
