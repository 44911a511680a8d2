"""The best chart of plain thresholds: for each thing that the dealer may show, the weakest hand for each raise."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from threecard.core.caching import shared_cache
from threecard.exact.cases import Case, cases_for, counted_up
from threecard.exact.decision import Decision, decision_for
from threecard.exact.spots import Spots
from threecard.game.model import ACTION_OF, reads_suits
from threecard.game.outcome import showdown
from threecard.game.settle import Stakes
from threecard.lookup.hands import Array
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import as_dealt
from threecard.text.notation.hand_names import score_name
from threecard.text.rule_files.rules import Rules

# With every dealer card exposed, the cases are the showdowns.
_SHOWDOWN_CASES = {
    "a hand that does not qualify": "not qualified",
    "a hand that you beat": "qualified and won",
    "a hand that you tie": "qualified and tied",
    "a hand that beats you": "qualified and lost",
}
_CASE_OF_A_TIE = {"player": 1, "push": 2, "dealer": 3}


class Threshold(NamedTuple):
    antes: int  # raised
    level: int | None  # from which it is; None for any hand
    rising: bool = True  # it is for that level and higher, and not for that level and lower


Thresholds = tuple[Threshold, ...]  # the largest raise first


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
    smallest, free_from = rules.raises[0], _weakest_always_free(rules, decision.spots)
    rows = []
    for title, shows, thresholds in _merged_cases(rules, _thresholds(decision)):
        for rising in (False, True):
            own = [one for one in thresholds if one.rising == rising]
            limited = [
                bool(rules.raise_more_when)
                and one.antes > smallest
                and (not rising or (one.level or 0) < free_from)
                for one in own
            ]
            if own and limited[-1]:  # the hands that may not raise more still play
                own, limited = [*own, own[-1]._replace(antes=smallest)], [*limited, False]
            for (antes, level, _), needs_leave in zip(own, limited, strict=True):
                hand, classifiers = "any hand", [shows] if shows else []
                if level is not None:
                    name = threshold_name(rules, level, rising=rising)
                    hand = threshold_words(rules, level, rising=rising)
                    classifiers.append(
                        f"player {'>=' if rising else '<='} '{name.removeprefix('a ')}'"
                    )
                if needs_leave and rules.raise_more_when:
                    hand, classifiers = (
                        f"{hand}, if it may",
                        [*classifiers, f"({rules.raise_more_when.text})"],
                    )
                rows.append(
                    ChartRow(title, hand, ACTION_OF[antes], " and ".join(classifiers) or "True")
                )
    return tuple(rows)


def _weakest_always_free(rules: Rules, spots: Spots) -> int:
    """The level from which every hand may make any raise."""
    free = np.array(
        [rules.legal_actions(outcome) == rules.actions for outcome in spots.grading.outcomes]
    )
    barred = spots.classes.members.cards[~free[spots.outcome_at[spots.grade, 0]]]
    return int(levels_of(rules.ranking).of(barred).max()) + 1 if len(barred) else 0


def threshold_words(rules: Rules, level: int, *, rising: bool) -> str:
    """Where the low hand wins, a high one is played only for a bonus, and is not called better."""
    side = "lower" if not rising else "higher" if rules.wins == "low" else "better"
    return f"{threshold_name(rules, level, rising=rising)} or {side}"


def threshold_name(rules: Rules, level: int, *, rising: bool = True) -> str:
    """`Q-6-4`; or `a pair of tens` for the weakest such pair that a seat can hold."""
    ranking, held = rules.ranking, levels_of(rules.ranking).held(rules.shape.seat_cards)
    at = int(np.searchsorted(held, level))
    score, weaker = (int(levels_of(ranking).scores[held[place]]) for place in (at, at - 1))
    words = ranking.describe(score)
    first_of_its_kind = (
        rising and words != ranking.describe(weaker) and ranking.category(score) == "pair"
    )
    return words if first_of_its_kind else score_name(ranking, score)


def _merged_cases(
    rules: Rules, by_case: tuple[Thresholds, ...]
) -> list[tuple[str, str, Thresholds]]:
    if len(set(by_case)) == 1:
        return [("", "", by_case[0])]
    if rules.exposed == rules.shape.dealer_cards:
        return [
            (*case, found) for case, found in zip(_SHOWDOWN_CASES.items(), by_case, strict=True)
        ]
    cases = list(zip(cases_for(rules.exposed, rules.read), by_case, strict=True))
    if rules.read or rules.exposed > 1:
        return [(case.title, case.when, found) for case, found in cases]
    merged = []
    for found, run in groupby(cases, key=lambda pair: pair[1]):
        ranks = tuple(case.title for case, _ in run)
        merged.append(
            (
                ranks[0] if len(ranks) == 1 else f"{ranks[0]} to {ranks[-1]}",
                f"{counted_up(ranks)} == 1",
                found,
            )
        )
    return merged


@shared_cache(16)
def _thresholds(decision: Decision) -> tuple[Thresholds, ...]:
    best = _best_low_thresholds if decision.spots.grading.spec.wins == "low" else _best_thresholds
    return tuple(best(decision.raises, values) for values in values_by_case(decision))


def _best_low_thresholds(raises: tuple[int, ...], values: Array) -> Thresholds:
    """From the lowest hand up; and then, of the hands still folded, from the highest down, since a bonus may pay."""
    top = values.shape[1] - 1
    low = [
        Threshold(antes, level and top - level, False)
        for antes, level, _ in _best_thresholds(raises, values[:, ::-1])
    ]
    if low and low[-1].level is None:
        return tuple(low)
    folded = np.arange(top + 1) > (low[-1].level if low else -1)
    return (*low, *_best_thresholds(raises, values * folded))


def values_by_case(decision: Decision) -> Array:
    """[case, action and the count, level], in floating point: good for choosing a chart, never for pricing one."""
    spots, spec = decision.spots, decision.spots.grading.spec
    members, level_count = spots.classes.members, len(levels_of(spec.ranking).scores)
    levels = levels_of(spec.ranking).of(members.cards, members.masks)
    is_open = spec.exposed == spec.shape.dealer_cards
    cases = [] if is_open else cases_for(spec.exposed, spec.read)
    by_class = np.zeros((len(cases) or len(_SHOWDOWN_CASES), len(decision.raises) + 1, len(levels)))
    for block in spots.blocks("Drawing up the chart", len(levels)):
        if is_open:
            by_class[:, :, block] = _by_showdown(decision, block)
        else:
            values = decision.own_values(block, counted=True)
            if reads_suits(spec.read):  # other cases are the same under any names for the suits
                values = as_dealt(values, members.relabelling[block], spec.exposed)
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
    numbers = {"no_qualify": 0, "win": 1, "tie": _CASE_OF_A_TIE[spots.grading.spec.ties], "loss": 3}
    cases = np.array([numbers[showdown(outcome)] for outcome in spots.grading.outcomes])
    gains = np.array([*decision.gains, [1] * len(cases)], float)
    ((_, counts),) = spots.counts_by_choice(
        classes, np.zeros((len(classes), len(spots.grading.up)), np.uint8)
    )
    outcomes = spots.outcome_at[spots.grade[classes]]
    return np.array(
        [
            ((gains * (cases == case))[:, outcomes] * counts).sum(axis=2)
            for case in range(len(_SHOWDOWN_CASES))
        ]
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
            starts[int(levels[at]) if at else None] = antes
    return tuple(Threshold(antes, level) for level, antes in reversed(starts.items()))
