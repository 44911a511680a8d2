"""The best chart of plain thresholds: for each thing that the dealer may show, the weakest hand for each raise."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from threecard.core.caching import shared_cache
from threecard.core.ranking import Ranking
from threecard.exact.cases import Case, cases_for, counted_up
from threecard.exact.values import Decision, decision_for
from threecard.lookup.hands import Array
from threecard.lookup.levels import levels_of, scores
from threecard.lookup.suits import as_dealt, class_examples
from threecard.rules.actions import ACTION_OF
from threecard.rules.hand_names import score_name
from threecard.rules.model import Rules
from threecard.rules.reads import reads_suits
from threecard.rules.stakes import Stakes

# With every dealer card exposed, the cases are the showdowns.
_SHOWDOWN_CASES = {
    "a hand that does not qualify": "not qualified",
    "a hand that you beat": "qualified and won",
    "a hand that you tie": "qualified and tied",
    "a hand that beats you": "qualified and lost",
}
_CASE_OF_A_TIE = {"player": 1, "push": 2, "dealer": 3}
Thresholds = tuple[tuple[int, int], ...]  # (Antes raised, weakest level or 0 for any hand), the largest raise first


class ChartRow(NamedTuple):
    """Take the action of the first row that fits, and fold if none does."""

    dealer_shows: str  # empty if it makes no difference
    hand: str  # `Q-6-4 or better`, or `any hand`
    action: str
    when: str  # the same, as a condition


def chart_text(rows: tuple[ChartRow, ...]) -> str:
    """As `--strategy` takes it."""
    return "; ".join(f"{row.action} if {row.when}" for row in rows) or "fold if True"


def best_chart(rules: Rules, stakes: Stakes) -> tuple[ChartRow, ...]:
    decision = decision_for(rules, stakes)[0]
    smallest, free_from = rules.raises[0], _weakest_always_free(decision)
    rows = []
    for title, shows, thresholds in _merged_cases(rules, _thresholds(decision)):
        if thresholds and thresholds[-1][0] > smallest and thresholds[-1][1] < free_from:
            thresholds = (*thresholds, (smallest, thresholds[-1][1]))  # the hands that may not raise more still play
        for antes, level in thresholds:
            hand, tests = "any hand", [shows] if shows else []
            if level:
                name = threshold_name(rules, level)
                hand, tests = f"{name} or better", [*tests, f"player >= '{name.removeprefix('a ')}'"]
            if rules.raise_more_when and antes > smallest and level < free_from:
                hand, tests = f"{hand}, if it may", [*tests, f"({rules.raise_more_when.text})"]
            rows.append(ChartRow(title, hand, ACTION_OF[antes], " and ".join(tests) or "True"))
    return tuple(rows)


@shared_cache(8)
def _weakest_always_free(decision: Decision) -> int:
    """The level from which every hand may make any raise."""
    spots = decision.spots
    free = np.array([outcome.may_raise_more for outcome in spots.grading.outcomes])[spots.outcome_at[spots.grade, 0]]
    levels = levels_of(spots.grading.question.ranking, spots.classes.members.cards, spots.classes.members.masks)
    return 0 if free.all() else int(levels[~free].max()) + 1


@shared_cache(4)
def held_levels(ranking: Ranking, size: int) -> Array:
    """The levels that a seat's hand can have."""
    return np.flatnonzero(np.bincount(levels_of(ranking, *class_examples(size)[:2])))


def threshold_name(rules: Rules, level: int) -> str:
    """`Q-6-4`; or `a pair of tens` for the weakest such pair that a seat can hold."""
    ranking, held = rules.ranking, held_levels(rules.ranking, rules.game.seat_cards)
    at = int(np.searchsorted(held, level))
    score, weaker = (int(scores(ranking)[held[place]]) for place in (at, at - 1))
    words = ranking.describe(score)
    first_of_its_kind = words != ranking.describe(weaker) and ranking.category(score) == "pair"
    return words if first_of_its_kind else score_name(ranking, score)


def _merged_cases(rules: Rules, by_case: tuple[Thresholds, ...]) -> list[tuple[str, str, Thresholds]]:
    if len(set(by_case)) == 1:
        return [("", "", by_case[0])]
    if rules.exposed == rules.game.dealer_cards:
        return [(*case, found) for case, found in zip(_SHOWDOWN_CASES.items(), by_case, strict=True)]
    cases = list(zip(cases_for(rules.exposed, rules.read), by_case, strict=True))
    if rules.read or rules.exposed > 1:
        return [(case.title, case.when, found) for case, found in cases]
    merged = []
    for found, run in groupby(cases, key=lambda pair: pair[1]):
        ranks = tuple(case.title for case, _ in run)
        merged.append(
            (ranks[0] if len(ranks) == 1 else f"{ranks[0]} to {ranks[-1]}", f"{counted_up(ranks)} == 1", found)
        )
    return merged


@shared_cache(16)
def _thresholds(decision: Decision) -> tuple[Thresholds, ...]:
    return tuple(_best_thresholds(decision.raises, values) for values in values_by_case(decision))


def values_by_case(decision: Decision) -> Array:
    """[case, action and the count, level], in floating point: good for choosing a chart, never for pricing one."""
    spots, question = decision.spots, decision.spots.grading.question
    members, level_count = spots.classes.members, len(scores(question.ranking))
    levels = levels_of(question.ranking, members.cards, members.masks)
    is_open = question.exposed == question.game.dealer_cards
    cases = [] if is_open else cases_for(question.exposed, question.read)
    by_class = np.zeros((len(cases) or len(_SHOWDOWN_CASES), len(decision.raises) + 1, len(levels)))
    for block in spots.blocks("Drawing up the chart", len(levels)):
        if is_open:
            by_class[:, :, block] = _by_showdown(decision, block)
        else:
            values = decision.own_values(block, counted=True)
            if reads_suits(question.read):  # other cases are the same under any names for the suits
                values = as_dealt(values, members.relabelling[block], question.exposed)
            by_class[:, :, block] = _summed_by_case(values, cases)
    by_class *= members.weight
    return np.array([[np.bincount(levels, row, level_count) for row in rows] for rows in by_class])


def _summed_by_case(values: Array, cases: Sequence[Case]) -> Array:
    """From [row, class, view] to [case, row, class]."""
    by_view = np.moveaxis(values, -1, 0)
    return np.array([by_view[case.views].sum(axis=0, dtype=float) for case in cases])


def _by_showdown(decision: Decision, classes: Array) -> Array:
    """[case, action and the count, class]."""
    spots = decision.spots
    numbers = {"no_qualify": 0, "win": 1, "tie": _CASE_OF_A_TIE[spots.grading.question.ties], "loss": 3}
    cases = np.array([numbers[outcome.showdown] for outcome in spots.grading.outcomes])
    gains = np.array([*decision.gains, [1] * len(cases)], float)
    ((_, counts),) = spots.counts_by_choice(classes, np.zeros((len(classes), len(spots.grading.up)), np.uint8))
    outcomes = spots.outcome_at[spots.grade[classes]]
    return np.array(
        [((gains * (cases == case))[:, outcomes] * counts).sum(axis=2) for case in range(len(_SHOWDOWN_CASES))]
    )


def _best_thresholds(raises: tuple[int, ...], values: Array) -> Thresholds:
    """A stronger hand never raises less. Of equally good charts, the one that stakes less."""
    levels = np.flatnonzero(values[-1])
    noise = 1e-13 * np.abs(values[:-1]).sum()
    # [step up from one action to the next][where it is taken]: what it and the best later steps gain
    worth: list[Array] = []
    later = np.zeros(len(levels) + 1)
    for step in np.diff(values[:-1, levels], axis=0)[::-1]:
        worth.insert(0, np.append(np.cumsum(step[::-1])[::-1], 0) + later)
        later = np.maximum.accumulate(worth[0][::-1])[::-1]
    starts, at = {}, 0
    for antes, gained in zip(raises[1:], worth, strict=True):
        at += int(np.flatnonzero(gained[at:] >= gained[at:].max() - noise)[-1])
        if at < len(levels):
            starts[int(levels[at]) if at else 0] = antes
    return tuple((antes, level) for level, antes in reversed(starts.items()))
