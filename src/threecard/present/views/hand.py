"""The advice for one hand, the sum that it comes from, and its place among all the hands."""

import math
from bisect import bisect
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from threecard.cards.deck import Cards
from threecard.core.amounts import credits
from threecard.core.names import listed, sentence, uncapitalised
from threecard.exact.advice import Advice
from threecard.exact.border import HandValues, hand_values
from threecard.exact.decision import deciding_stakes
from threecard.game.model import FOLD, Game, GameAtTable
from threecard.game.outcome import SHOWDOWNS, showdown
from threecard.game.settle import Payout, Stakes, net_of, settle
from threecard.present.blocks import Block, Chart, DataTable, Json, Text, view_of
from threecard.present.views.charts import BLUE, GREEN, RED, axis, figure, line, numbers
from threecard.present.words import action_title, doing, fixed, money, percent, stakes_words

_SHOWDOWN_TITLES = ("Dealer does not qualify", "You win", "Tie", "You lose")


class _Result(NamedTuple):
    """One way in which the round can end for this hand."""

    showdown: int  # its place in SHOWDOWNS
    nets: tuple[int, ...]  # in cents, for each action
    payouts: tuple[Payout, ...]  # of the action that stakes most


def close_money(advice: Advice, cents: Fraction) -> str:
    """Write an average in credits, with enough decimals to tell this hand's actions apart."""
    gaps = filter(None, map(advice.cost_cents, advice.actions))
    needed = 3 - math.floor(math.log10(min(gaps, default=100)))
    return fixed(cents / 100, min(max(needed, 2), 6), sign=True)


def advice_sentence(advice: Advice) -> str:
    best = advice.best_action
    hand, _, aside = advice.description.partition(", with ")
    if aside:
        hand += f" ({aside})"
    if advice.rules.score and not advice.rules.by_score:
        hand += f" and {advice.rules.score.describe_cards(advice._cards)}"
    if not best:
        mean = money(advice.mean_cents, sign=True)
        if not advice.rules.has_dealer:
            return f"There is nothing to decide. With {hand}, your stakes come to {mean}."
        wins = percent(Fraction(advice.showdown.win, sum(advice.showdown)))
        return (
            f"There is nothing to decide. With {hand}, your hand wins {wins} of the time, and your "
            f"stakes come to {mean} on average."
        )
    second = min((action for action in advice.actions if action != best), key=advice.cost_cents)
    gap = advice.cost_cents(second)
    margin = (
        f"{money(gap)} credits better than" if gap else "worth the same as, and stakes less than,"
    )
    return f"{action_title(best)}. With {hand}, that is {margin} {doing(second)}."


def values_table(advice: Advice, title: str = "The value of each action") -> DataTable:
    rows = []
    for action, value in advice.actions.items():
        gap = close_money(advice, -advice.cost_cents(action))
        mean = close_money(advice, value.mean_cents)
        rows.append((action_title(action), mean, "best" if action == advice.best_action else gap))
    return DataTable(title, ("Action", "Average net", "Against the best"), rows)


def why_view(advice: Advice) -> list[Block]:
    """Show what each way of ending the round pays, and the sum that gives the value of playing."""
    rules = advice.rules
    actions: list[str | None] = [*advice.actions] or [None]
    # A bet that no decision can change would only add the same to every action.
    stakes = deciding_stakes(rules, advice._stakes) if advice.actions else advice._stakes
    counts: Counter[_Result] = Counter()
    for outcome, count in advice._faced.items():
        paid = [settle(rules, rules.table, stakes, action, outcome) for action in actions]
        place = SHOWDOWNS.index(showdown(outcome))
        counts[_Result(place, tuple(map(net_of, paid)), tuple(paid[-1]))] += count
    results = sorted(counts, key=lambda result: (result.showdown, -result.nets[-1]))
    total = counts.total()
    if total == 1 and not advice.actions:
        return [_paid_table(rules, results[0].payouts)]
    means = [
        Fraction(sum(result.nets[at] * counts[result] for result in results), total)
        for at in range(len(actions))
    ]
    playing = [at for at, action in enumerate(actions) if action != FOLD]
    # A fold needs no column if it always comes to the same.
    is_fold_fixed = all(result.nets[0] == means[0] for result in results)
    columns = playing if is_fold_fixed else range(len(actions))
    rows = [
        (
            _result_title(advice, result, results),
            f"{counts[result]:,}",
            percent(Fraction(counts[result], total)),
            *(credits(result.nets[at], sign=True) for at in columns),
        )
        for result in results
    ]
    averages = [close_money(advice, mean) for mean in means]
    rows.append(("Average", f"{total:,}", percent(1), *(averages[at] for at in columns)))
    table = DataTable(
        f"What each outcome pays, with {stakes_words(rules, stakes)}",
        ("Outcome", "Ways", "Chance", *(action_title(actions[at] or "net") for at in columns)),
        rows,
        total=True,
    )
    best = max(playing, key=means.__getitem__)
    terms = [(result.nets[best], counts[result]) for result in results]
    words = f"{_sum_words(terms)} = {averages[best]}"
    if action := actions[best]:
        fold = credits(results[0].nets[0], sign=True) if is_fold_fixed else averages[0]
        return [table, Text(f"The value of {doing(action)} is {words}, against {fold} for a fold.")]
    return [table, Text(f"The average is {words}.")]


def _paid_table(rules: Game, payouts: tuple[Payout, ...]) -> DataTable:
    """List what each bet pays, where the seat's own cards settle them all."""
    rows = [
        (rules.title(bet), line.title if line else "No line", credits(net_cents, sign=True))
        for bet, _, net_cents, line in payouts
    ]
    return DataTable("", ("Bet", "Line", "Net"), rows, words=(0, 1))


def _result_title(advice: Advice, result: _Result, results: list[_Result]) -> str:
    """Name a result by its showdown, and by any win that tells it from others with that one."""
    rules = advice.rules
    title = _SHOWDOWN_TITLES[result.showdown] if rules.has_dealer else "Your cards"
    alike = [other for other in results if other.showdown == result.showdown]
    wins = [
        f"{rules.title(paid.bet)} on {uncapitalised(paid.line.title)}"
        for paid in result.payouts
        if paid.line and paid.net_cents >= 0 and any(paid not in one.payouts for one in alike)
    ]
    return f"{title}, with {listed(wins)}" if wins else title


def _sum_words(terms: list[tuple[int, int]]) -> str:
    """Write the mean of some nets in cents, each with its count, as a sum that can be checked.

    >>> _sum_words([(100, 5758), (200, 305), (0, 26), (-200, 12335)])
    '(5,758 + 2 x 305 - 2 x 12,335) / 18,424 = -18,302 / 18,424'
    """
    parts = []
    for net, count in terms:
        if net:
            times = "" if abs(net) == 100 else f"{credits(abs(net))} x "
            parts.append(f"{'+' if net > 0 else '-'} {times}{count:,}")
    written = " ".join(parts).removeprefix("+ ") or "0"
    if written.startswith("- "):
        written = "-" + written[2:]
    total = sum(count for _, count in terms)
    summed = credits(sum(net * count for net, count in terms))
    return f"({written}) / {total:,} = {summed} / {total:,}"


@view_of(Advice)
def advice_view(advice: Advice) -> list[Block]:
    hand = advice.cards
    if advice.dealer:
        is_read = advice.rules.read and len(advice._seen) == advice.rules.exposed
        hand += f", against a read of {advice.dealer}" if is_read else f", against {advice.dealer}"
    if advice.seen:
        hand += f", with {advice.seen} out of the deck"
    start = "No suits were given, so this assumes" if advice.suits_assumed else "Exact, for"
    return [
        Text(advice_sentence(advice), "lead"),
        *why_view(advice),
        Text(f"{start} {hand}.", "note"),
    ]


# How many hands are listed on each side of the crossing.
_EACH_SIDE = 3
# The chart is tall enough for this percentage of all hands.
_SHARE_SHOWN = 95


def border_view(
    rules: GameAtTable, stakes: Stakes, seen: Cards = (), hand: Cards = ()
) -> list[Block]:
    """Draw the value of playing every hand against the cards `seen`, with `hand` marked."""
    if len(seen) == rules.shape.dealer_cards and not rules.read:
        return []
    values = hand_values(rules, stakes, seen)
    names = [rules.ranking.label(score) for score in values.scores]
    score = rules.ranking.score(hand) if hand else None
    yours = values.scores.index(score) if score in values.scores else None
    staked = stakes_words(rules, deciding_stakes(rules, stakes))
    chart = _chart(f"What playing each hand is worth, with {staked}", values, names, yours)
    crossing = values.crossing
    if crossing is None:
        words = "The lines do not cross: the same choice is best with every hand."
        return [Text(words), chart]
    words = (
        f"Why {names[crossing]}? That is where playing starts. A fold loses the Ante whatever you "
        f"hold, while playing is worth more as the hand gets better. {sentence(names[crossing])} "
        "is the first hand that is worth more played than folded, on average over the ways to "
        "hold it."
    )
    near = range(max(crossing - _EACH_SIDE, 0), min(crossing + _EACH_SIDE, len(names)))
    rows = [
        (
            names[at],
            fixed(values.playing[at] / 100, 4, sign=True),
            fixed(values.folding[at] / 100, 4, sign=True),
            "Play" if values.playing[at] > values.folding[at] else "Fold",
        )
        for at in near
    ]
    table = DataTable(
        "The hands on each side of the crossing, on average over their suits",
        ("Hand", "Playing", "Folding", "Better"),
        rows,
        words=(0, 3),
        marked=[near.index(crossing)],
    )
    return [Text(words), chart, table]


def _chart(title: str, values: HandValues, names: list[str], yours: int | None) -> Chart:
    """Each hand takes a width in proportion to how often it is dealt."""
    shares = [100 * share for share in accumulate(values.chances)]
    playing = [cents / 100 for cents in values.playing]
    folding = [cents / 100 for cents in values.folding]
    traces = [
        line("Playing", shares, playing, GREEN) | {"text": names},
        line("Folding", shares, folding, RED, dash="dash"),
    ]

    def mark(label: str, at: int) -> Json:
        return {"x": shares[at], "y": playing[at], "text": f"{label}: {names[at]}"}

    marks = []
    if values.crossing is not None:
        label = "This hand" if yours == values.crossing else "Crossing"
        marks.append(mark(label, values.crossing) | {"ax": -20, "ay": -50})
    if yours is not None and yours != values.crossing:
        # The best hands are at the top right, so their label goes below and to the left.
        offset = {"ax": -40, "ay": 50} if shares[yours] > 70 else {"ax": 30, "ay": -85}
        marks.append(mark("This hand", yours) | offset | {"font": {"color": BLUE}})
    # The rare hands with a large bonus would flatten all the others, so they run off the top.
    shown = playing[: max(bisect(shares, _SHARE_SHOWN), yours or 0) + 1] + folding[:1]
    margin = (max(shown) - min(shown)) / 5
    y_range = [min(shown) - margin / 2, max(shown) + margin]
    if max(playing) > y_range[1]:
        title += ". The very best hands run off the top"
    x = axis("All hands, from the worst to the best", ticksuffix="%", hoverformat=".1f")
    y = axis("Average result, in credits", hoverformat=".4f", range=y_range)
    table = numbers("Value by hand", {"Hand": names, "Playing": playing, "Folding": folding})
    return Chart(title, figure(traces, x, y, annotations=marks), table)
