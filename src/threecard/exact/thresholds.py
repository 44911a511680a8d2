"""The best strategy of plain thresholds: for each case, the weakest hand to make each raise."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import RANKS
from threecard.cards.ranking import Scorer
from threecard.exact.cases import Case, cases_for, ranks_exposed
from threecard.exact.decision import Decision, decision_for
from threecard.exact.spots import Spots
from threecard.game.condition import ALWAYS, Condition, Flag, Not
from threecard.game.model import ACTION_OF, Game, GameAtTable
from threecard.game.outcome import showdown
from threecard.game.settle import Stakes
from threecard.game.strategy import Clause, all_of, reaching, whole_points
from threecard.lookup.hands import Array
from threecard.lookup.labels import Classes
from threecard.lookup.levels import levels_of


class Step(NamedTuple):
    """Raise `antes` with any hand from `score` upwards, or if not `rising` from there down."""

    antes: int
    score: int = 0
    rising: bool = True
    name: str = ""  # of the threshold; empty if the step takes any hand

    def covers(self, scores: Array) -> Array:
        return scores >= self.score if self.rising else scores <= self.score

    def words(self, game: Game) -> str:
        """Say which hands it covers: `Q-6-4 or better`, `20 or less` or `any hand`."""
        if not self.name:
            return "any hand"
        # Where the low hand wins, a high one is played only for a bonus, and is not better.
        side = "or higher" if self.rising and game.wins == "low" else game.or_better
        return f"{self.name} {side}"


# The first step that covers a hand gives its raise. A hand that none covers is folded.
Steps = tuple[Step, ...]


class ChartRow(NamedTuple):
    """Take the action of the first row that fits, and fold if none does."""

    dealer_shows: str  # empty if it makes no difference
    hand: str  # such as `Q-6-4 or better` or `any hand`
    action: str
    when: str  # the same two tests, as a condition


def whole_scores(game: Game) -> Array:
    """Return each level's score. Thresholds are whole points, so a tie-break is left out."""
    scores = levels_of(game.ranking).scores
    if not game.by_score:
        return scores
    return np.array([whole_points(game.ranking, score) for score in scores.tolist()])


def find_steps(game: Game, raises: Sequence[int], values: Array) -> Steps:
    """Return the thresholds that gain most, where a better hand never raises less.

    `values` is [action, level], and has one more row, which is zero where a level is never held.
    """
    held = np.flatnonzero(values[-1])
    scores, firsts = np.unique(whole_scores(game)[held], return_index=True)
    gains = np.add.reduceat(values[:-1, held], firsts, axis=1)
    order = scores.tolist()
    steps: list[Step] = []
    if game.wins == "low":
        for action, start in _best_starts(gains[:, ::-1]):
            steps.append(_step(game.ranking, raises[action], order[::-1], start))
        # Of the hands that are still folded, the highest may be worth playing for a bonus.
        if steps:
            folded = ~steps[-1].covers(scores)
            gains = gains[:, folded]
            order = scores[folded].tolist()
    for action, start in _best_starts(gains):
        steps.append(_step(game.ranking, raises[action], order, start))
    return tuple(steps)


def _step(ranking: Scorer, antes: int, order: list[int], start: int) -> Step:
    """Return the step that takes the scores in `order` from `start` on."""
    if not start:
        return Step(antes)
    score = order[start]
    before = order[start - 1]
    name = ranking.label(score)
    if score < before:
        return Step(antes, score, False, name)
    # The weakest pair of tens is called `a pair of tens`.
    if ranking.category(score) == "pair" and ranking.describe(before) != ranking.describe(score):
        name = ranking.describe(score)
    return Step(antes, score, True, name)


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


@lru_cache(maxsize=8)
def gains_by_level(decision: Decision) -> Array:
    """Return by [case, row, level] each action's gain over a fold, and then the number of deals."""
    spots = decision.spots
    cases = [case.views for case in cases_for(spots.views)]
    return totals_by_level(
        spots, spots.classes, cases, lambda block: decision.values(block, counted=True)
    )


def _gains_by_showdown(decision: Decision) -> tuple[list[Case], Array]:
    """Return the cases and `gains_by_level` for a seat that can see who wins."""
    spots = decision.spots
    every_view = np.arange(spots.views.count)
    qualified = Condition("qualified", Flag("qualified"))
    whens = {"that does not qualify": Condition("not qualified", Not(qualified.root))}
    for title, flag in (
        ("that you beat", "won"),
        ("that you tie", "tied"),
        ("that beats you", "lost"),
    ):
        whens[title] = all_of(qualified, Condition(flag, Flag(flag)))
    cases = [Case(f"a hand {title}", when, every_view) for title, when in whens.items()]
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
def _chart(game: Game, decision: Decision) -> list[tuple[ChartRow, Clause]]:
    spots = decision.spots
    if sees_who_wins(game):
        cases, gains = _gains_by_showdown(decision)
    else:
        cases = cases_for(spots.views)
        gains = gains_by_level(decision)
    # `barred` has the scores with which some hand may make only the smallest raise.
    is_barred = np.array(
        [game.legal_actions(one) != game.actions for one in spots.grading.outcomes]
    )
    barred = whole_scores(game)[spots.levels[is_barred[spots.outcome_at[spots.grade, 0]]]]
    chart = []

    def add(case: Case, antes: int, hands: str, *tests: Condition) -> None:
        when = all_of(case.when, *tests)
        row = ChartRow(case.title, hands, ACTION_OF[antes], when.text)
        chart.append((row, Clause(antes, when)))

    found = [find_steps(game, decision.raises, values) for values in gains]
    smallest = game.raises[0]
    for case, steps in merged_cases(game, cases, found):
        for step in steps:
            hands = step.words(game)
            name = step.name.removeprefix("a ")
            test = reaching(game, step.score, name, rising=step.rising) if name else ALWAYS
            if game.raise_more_when and step.antes > smallest and step.covers(barred).any():
                add(case, step.antes, f"{hands}, if it may", test, game.raise_more_when)
                # The hands that may not raise so much still play, unless a later step has them.
                if not any(one.antes < step.antes and one.rising == step.rising for one in steps):
                    add(case, smallest, hands, test)
            else:
                add(case, step.antes, hands, test)
    return chart


def sees_who_wins(game: Game) -> bool:
    return game.exposed == game.shape.dealer_cards and not game.read


def chart_rows(game: Game, decision: Decision) -> tuple[ChartRow, ...]:
    return tuple(row for row, _ in _chart(game, decision))


def best_chart(rules: GameAtTable, stakes: Stakes) -> tuple[ChartRow, ...]:
    return chart_rows(rules, decision_for(rules, stakes)[0])


def chart_clauses(rules: GameAtTable, stakes: Stakes) -> tuple[Clause, ...]:
    return tuple(clause for _, clause in _chart(rules, decision_for(rules, stakes)[0]))


def chart_text(rows: Sequence[ChartRow]) -> str:
    """Write a chart as `--strategy` takes it."""
    return "; ".join(f"{row.action} if {row.when}" for row in rows) or "fold if True"


def totals_by_level(
    spots: Spots,
    classes: Classes,
    cases: Sequence[Array],
    values_of: Callable[[Array], Array],
) -> Array:
    """Return by [case, row, level] the sum over all the hands of a level and the views of a case.

    `values_of` is given some of the classes, and returns [row, class, view] for one hand of each.
    The sums are in floating point: good for choosing or drawing a strategy, never for pricing it.
    """
    table = levels_of(spots.grading.spec.ranking)
    levels = table.of(classes.cards)
    order = np.argsort(levels, kind="stable")
    rows = len(values_of(order[:1]))
    totals = np.zeros((len(cases), rows, len(table.scores)))
    for places in spots.blocks("Studying the decisions", len(classes)):
        block = order[places]
        by_view = np.moveaxis(values_of(block), -1, 0)
        by_class = [by_view[views].sum(axis=0, dtype=float) for views in cases]
        held, firsts = np.unique(levels[block], return_index=True)
        totals[..., held] += np.add.reduceat(by_class * classes.weight[block], firsts, axis=-1)
    return totals
