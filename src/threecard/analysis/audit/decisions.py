"""Each decision against best play."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from threecard.analysis.audit.dues import has_exposed_cards
from threecard.cards.deck import cards_in
from threecard.core.progress import tracked
from threecard.exact.advice import advise
from threecard.exact.decision import Decision, best_of, deciding_stakes, decision_for
from threecard.game.model import RAISE_OF
from threecard.logs.log import Log, groups, split_by
from threecard.logs.packing import unpacked
from threecard.lookup.hands import Array, cards_of
from threecard.text.rule_files.rules import Rules

_FEW = 100  # decisions, which take less time to count one by one than a whole game does to solve


class Decisions(NamedTuple):
    best: Array  # [row]: Antes raised by best play; -1 with no decision
    mistakes: list[
        tuple[Array, Fraction]
    ]  # some rows of one person and one dealer, and their cost in cents

    def among(self, rows: Array) -> tuple[int, Fraction]:
        """How many mistakes those rows hold, and their cost. They must not part a person's rows with a dealer."""
        inside = np.isin(
            np.array([same[0] for same, _ in self.mistakes], np.intp), rows, kind="table"
        )
        found = list(compress(self.mistakes, inside))
        return sum(len(same) for same, _ in found), sum((cost for _, cost in found), Fraction(0))


def price_decisions(log: Log) -> Decisions:
    rows = log.rows
    best = np.full(len(rows), -1, np.int8)
    mistakes: list[tuple[Array, Fraction]] = []
    decided = np.flatnonzero((rows["action"] >= 0) & has_exposed_cards(log))
    by_decision: dict[tuple[Rules, Decision], list[tuple[Array, int]]] = {}
    decide, under_these = cache(decision_for), np.bincount(rows["rules"][decided])
    for alike in tracked("Pricing the decisions", groups(rows, decided, ["setup"])):
        rules, stakes, _ = log.setups[rows["setup"][alike[0]]]
        if (
            rules.exposed
            and rules.shape.seat_cards == 3
            and under_these[rows["rules"][alike[0]]] <= _FEW
        ):
            mistakes += _one_by_one(log, alike, best)
            continue
        decision, unit_cents = decide(rules, deciding_stakes(rules, stakes))
        by_decision.setdefault((rules, decision), []).append((alike, unit_cents))
    for (rules, decision), parts in by_decision.items():
        these = np.concatenate([alike for alike, _ in parts])
        units = np.repeat(
            np.array([unit for _, unit in parts], object), [len(alike) for alike, _ in parts]
        )
        hands = cards_of(rows["player"][these], rules.shape.seat_cards)
        table = decision.values_in(hands, unpacked(rows["dealt"][these], rules.exposed))
        values, dealers, raises = table[:-1], table[-1].astype(np.int64), np.array(decision.raises)
        best[these] = raises[best_of(values)]
        lost = (
            values.max(axis=0)
            - values[np.searchsorted(raises, rows["action"][these]), np.arange(len(these))]
        )
        wrong = np.flatnonzero(lost > 0)
        whose = (rows[name][these[wrong]] for name in ("person", "dealer_name"))
        for same in split_by(wrong, [*whose, dealers[wrong]]):
            cost = Fraction(
                int((lost[same].astype(object) * units[same]).sum()), int(dealers[same[0]])
            )
            mistakes.append((these[same], cost))
    return Decisions(best, mistakes)


def _one_by_one(log: Log, alike: Array, best: Array) -> Iterator[tuple[Array, Fraction]]:
    """The mistakes among rows of one setup. It fills in `best` as it goes."""
    rows, (rules, stakes, action) = log.rows, log.setups[log.rows["setup"][alike[0]]]
    for at, seen in zip(
        alike.tolist(), unpacked(rows["dealt"][alike], rules.exposed).tolist(), strict=True
    ):
        advice = advise(
            rules, deciding_stakes(rules, stakes), cards_in(int(rows["player"][at])), tuple(seen)
        )
        best[at] = RAISE_OF[advice.best_action]
        if cost := advice.cost_cents(str(action)):
            yield np.array([at]), cost
