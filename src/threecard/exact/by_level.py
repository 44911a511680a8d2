"""Sums over spots, gathered by what the dealer shows and by the level of the seat's hand."""

from collections.abc import Callable, Sequence

import numpy as np

from threecard.exact.spots import Spots
from threecard.lookup.hands import Array
from threecard.lookup.labels import Classes
from threecard.lookup.levels import levels_of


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
    parts = []
    for block in spots.blocks("Studying the decisions", len(classes)):
        by_view = np.moveaxis(values_of(block), -1, 0)
        parts.append([by_view[views].sum(axis=0, dtype=float) for views in cases])
    by_class = np.concatenate(parts, axis=-1) * classes.weight
    table = levels_of(spots.grading.spec.ranking)
    levels = table.of(classes.cards)
    return np.apply_along_axis(
        lambda row: np.bincount(levels, row, len(table.scores)), -1, by_class
    )
