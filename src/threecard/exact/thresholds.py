"""The best strategy of plain thresholds: for each case, the weakest hand to make each raise."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import RANKS
from threecard.exact.by_level import totals_by_level
from threecard.exact.cases import Case, cases_for, ranks_exposed
from threecard.exact.decision import Decision, decision_for
from threecard.game.condition import ALWAYS, Condition, Flag, Not
from threecard.game.model import ACTION_OF, Game, GameAtTable
from threecard.game.outcome import showdown
from threecard.game.settle import Stakes
from threecard.game.strategy import Clause, all_of, reaching, whole_points
from threecard.lookup.hands import Array
from threecard.lookup.levels import levels_of


class Step(NamedTuple):
    """Raise `antes` with any hand from `score` upwards, or if not `rising` from there down."""

    antes: int
    score: int | None  # None stands for any hand
    rising: bool

    def covers(self, scores: Array) -> Array:
        if self.score is None:
            return np.ones(len(scores), bool)
        return scores >= self.score if self.rising else scores <= self.score


# The first step that covers a hand gives its raise. A hand that none covers is folded.
Steps = tuple[Step, ...]


class ChartRow(NamedTuple):
    """Take the action of the first row that fits, and fold if none does."""

    dealer_shows: str  # empty if it makes no difference
    hand: str  # such as `Q-6-4 or better` or `any hand`
    action: str
    when: str  # the same two tests, as a condition


def find_steps(game: Game, raises: Sequence[int], values: Array) -> Steps:
    """Return the thresholds that gain most, where a better hand never raises less.

    `values` is [action, level], and has one more row, which is zero where a level is never held.
    """
    held = np.flatnonzero(values[-1])
    scores = levels_of(game.ranking).scores[held]
    # A threshold is a whole number of points, so hands that differ in a tie-break go together.
    rungs = [whole_points(game.ranking, score) for score in scores] if game.by_score else scores
    firsts = np.unique(rungs, return_index=True)[1]
    gains = np.add.reduceat(values[:-1, held], firsts, axis=1)
    lowest = scores[firsts]
    steps: list[Step] = []
    if game.wins == "low":
        highest = np.maximum.reduceat(scores, firsts)
        for action, start in _best_starts(gains[:, ::-1]):
            steps.append(Step(raises[action], int(highest[-1 - start]) if start else None, False))
        # Of the hands that are still folded, the highest may be worth playing for a bonus.
        if steps:
            folded = ~steps[-1].covers(lowest)
            gains = gains[:, folded]
            lowest = lowest[folded]
    for action, start in _best_starts(gains):
        steps.append(Step(raises[action], int(lowest[start]) if start else None, True))
    return tuple(steps)


def _best_starts(gains: Array) -> list[tuple[int, int]]:
    """Return each action that is taken and the hand at which it starts, the last action first.

    `gains` is [action, hand]. If action a starts at hand s, then it and the later ones can add

        best[a][s] = sum(gains[a, s:] - gains[a - 1, s:]) + max(best[a + 1][s:])

    Of equally good starts, the latest is chosen, since it stakes less.

    >>> _best_starts(np.array([[0, 0, 0, 0], [-1, 0, 2, 3], [-2, -1, 1, 6]]))
    [(2, 3), (1, 2)]
    """
    hands = gains.shape[1]
    noise = 1e-13 * np.abs(gains).sum()
    best: list[Array] = []
    later = np.zeros(hands + 1)
    for step_up in np.diff(gains, axis=0)[::-1]:
        from_each_hand = np.append(np.cumsum(step_up[::-1])[::-1], 0)
        best.insert(0, from_each_hand + later)
        later = np.maximum.accumulate(best[0][::-1])[::-1]
    action_from = {}
    start = 0
    for action, added in enumerate(best, 1):
        start += int(np.flatnonzero(added[start:] >= added[start:].max() - noise)[-1])
        if start < hands:
            action_from[start] = action
    return [(action, start) for start, action in reversed(action_from.items())]


def merged_cases(game: Game, cases: list[Case], found: list[Steps]) -> list[tuple[Case, Steps]]:
    """Pair each case with its steps, and join those that are played alike, as in `2 to J`."""
    if len(set(found)) == 1:
        return [(cases[0]._replace(title="", when=ALWAYS), found[0])]
    pairs = list(zip(cases, found, strict=True))
    if game.read or game.exposed > 1:
        return pairs
    merged = []
    for steps, group in groupby(pairs, key=lambda pair: pair[1]):
        run = [case for case, _ in group]
        title = run[0].title if len(run) == 1 else f"{run[0].title} to {run[-1].title}"
        when = ranks_exposed([RANKS.index(case.title) for case in run], 1)
        merged.append((run[0]._replace(title=title, when=when), steps))
    return merged


def step_name(game: Game, step: Step, held: Array) -> str:
    """Name a threshold: `Q-6-4`, or `a pair of tens` for the weakest such pair of those `held`."""
    assert step.score is not None
    ranking = game.ranking
    if step.rising and ranking.category(step.score) == "pair":
        weaker = held[np.searchsorted(held, step.score) - 1]
        if ranking.describe(int(weaker)) != ranking.describe(step.score):
            return ranking.describe(step.score)
    return ranking.label(whole_points(ranking, step.score))


def step_words(game: Game, step: Step, held: Array) -> str:
    """Say which hands a step covers: `Q-6-4 or better`, `20 or less` or `any hand`."""
    if step.score is None:
        return "any hand"
    side = game.or_better
    if step.rising and game.wins == "low":
        # Such a hand is played only for a bonus, and is not better.
        side = "or higher"
    return f"{step_name(game, step, held)} {side}"


@lru_cache(maxsize=8)
def gains_by_level(decision: Decision) -> Array:
    """Return by [case, row, level] each action's gain over a fold, and then the number of deals."""
    spots = decision.spots
    cases = [case.views for case in cases_for(spots.views)]
    return totals_by_level(
        spots, spots.classes, cases, lambda block: decision.values(block, counted=True)
    )


@lru_cache(maxsize=4)
def _gains_by_showdown(decision: Decision) -> tuple[list[Case], Array]:
    """Return the cases and `gains_by_level` for a seat that can see who wins."""
    spots = decision.spots
    every_view = np.arange(spots.views.count)
    qualified = Condition("qualified", Flag("qualified"))
    titles = {"won": "that you beat", "tied": "that you tie", "lost": "that beats you"}
    cases = [
        Case(
            "a hand that does not qualify",
            Condition("not qualified", Not(qualified.root)),
            every_view,
        )
    ]
    for flag, title in titles.items():
        when = all_of(qualified, Condition(flag, Flag(flag)))
        cases.append(Case(f"a hand {title}", when, every_view))
    case_of_a_tie = {"player": 1, "push": 2, "dealer": 3}[spots.grading.spec.ties]
    numbers = {"no_qualify": 0, "win": 1, "tie": case_of_a_tie, "loss": 3}
    case_of = np.array([numbers[showdown(outcome)] for outcome in spots.grading.outcomes])
    gains = np.array([*decision.gains, [1] * len(case_of)], float)
    rows = np.concatenate([gains * (case_of == case) for case in range(len(cases))])
    totals = totals_by_level(
        spots, spots.classes, [every_view], lambda block: spots.sums(rows, block)
    )
    return cases, totals.reshape(len(cases), len(gains), -1)


@lru_cache(maxsize=8)
def _chart(rules: GameAtTable, stakes: Stakes) -> list[tuple[ChartRow, Clause]]:
    decision, _ = decision_for(rules, stakes)
    spots = decision.spots
    if rules.exposed == rules.shape.dealer_cards and not rules.read:
        cases, gains = _gains_by_showdown(decision)
    else:
        cases = cases_for(spots.views)
        gains = gains_by_level(decision)
    scores = levels_of(rules.ranking).scores
    held = scores[gains[:, -1].any(axis=0)]
    # The scores with which some hand may make only the smallest raise.
    is_barred = np.array(
        [rules.legal_actions(one) != rules.actions for one in spots.grading.outcomes]
    )
    barred = scores[spots.levels[is_barred[spots.outcome_at[spots.grade, 0]]]]
    chart = []

    def add(case: Case, antes: int, hands: str, *tests: Condition) -> None:
        when = all_of(case.when, *tests)
        chart.append(
            (ChartRow(case.title, hands, ACTION_OF[antes], when.text), Clause(antes, when))
        )

    found = [find_steps(rules, decision.raises, values) for values in gains]
    smallest = rules.raises[0]
    for case, steps in merged_cases(rules, cases, found):
        for step in steps:
            hands = step_words(rules, step, held)
            test = ALWAYS
            if step.score is not None:
                name = step_name(rules, step, held).removeprefix("a ")
                test = reaching(rules, step.score, name, rising=step.rising)
            if rules.raise_more_when and step.antes > smallest and step.covers(barred).any():
                add(case, step.antes, f"{hands}, if it may", test, rules.raise_more_when)
                if not any(one.antes < step.antes and one.rising == step.rising for one in steps):
                    add(case, smallest, hands, test)
            else:
                add(case, step.antes, hands, test)
    return chart


def best_chart(rules: GameAtTable, stakes: Stakes) -> tuple[ChartRow, ...]:
    return tuple(row for row, _ in _chart(rules, stakes))


def chart_clauses(rules: GameAtTable, stakes: Stakes) -> tuple[Clause, ...]:
    return tuple(clause for _, clause in _chart(rules, stakes))


def chart_text(rows: Sequence[ChartRow]) -> str:
    """Write a chart as `--strategy` takes it."""
    return "; ".join(f"{row.action} if {row.when}" for row in rows) or "fold if True"
