"""Each decision against best play."""

from collections import defaultdict
from fractions import Fraction

import numpy as np

from threecard.analysis.audit.dues import seat_of
from threecard.core.progress import tracked
from threecard.exact.advice import advise
from threecard.exact.decision import Decision, best_of, deciding_stakes, decision_for, net_cents
from threecard.game.model import ACTION_OF, RAISE_OF
from threecard.logs.log import NO_ACTION, Log, card_rows, split_by, unpacked
from threecard.lookup.hands import Array

# With a card up, up to this many decisions are counted one by one. Solving each game whole takes
# half a second for every set of rules, and so seconds for a log that names several.
_FEW = 100


class Decisions:
    """What best play would have done in each row of a log, and what doing otherwise cost."""

    def __init__(self, log: Log) -> None:
        self._log = log
        rows = log.rows
        self.best = np.full(len(rows), NO_ACTION)  # The Antes raised.
        # A row's cost in cents is `_lost / _deals`.
        self._lost = np.zeros(len(rows), object)
        self._deals = np.ones(len(rows), np.int64)
        exposed = np.array([rules.exposed for rules in log.rule_sets])[rows["rules"]]
        decided = np.flatnonzero((rows["action"] != NO_ACTION) & (rows["shown"] >= exposed))
        under_the_rules = np.bincount(rows["rules"][decided])
        by_decision = defaultdict(list)
        for alike in tracked("Pricing the decisions", log.groups(decided, "setup")):
            rules, stakes, *_ = log.setups[rows["setup"][alike[0]]]
            is_few = under_the_rules[rows["rules"][alike[0]]] <= _FEW
            if is_few and rules.exposed and rules.shape.seat_cards == 3:
                for at in alike:
                    self._price_row(at)
            else:
                decision, unit_cents = decision_for(rules, deciding_stakes(rules, stakes))
                by_decision[decision].append(alike)
                self._lost[alike] = unit_cents
        for decision, parts in by_decision.items():
            self._price_rows(decision, np.concatenate(parts))

    def _price_row(self, at: int) -> None:
        row = self._log.rows[at]
        rules, stakes, action, _ = self._log.setups[row["setup"]]
        seen = unpacked(row["dealt"])[: rules.exposed]
        advice = advise(rules, deciding_stakes(rules, stakes), unpacked(row["player"]), seen)
        self.best[at] = RAISE_OF[advice.best_action]
        self._lost[at], self._deals[at] = advice.cost_cents(str(action)).as_integer_ratio()

    def _price_rows(self, decision: Decision, among: Array) -> None:
        """Price rows whose `_lost` holds, so far, the cents in a unit of the decision's values."""
        rows = self._log.rows
        rules = self._log.rule_sets[rows["rules"][among[0]]]
        hands = np.sort(card_rows(rows["player"][among], rules.shape.seat_cards))
        table = decision.values_in(hands, card_rows(rows["dealt"][among], rules.exposed))
        values = table[:-1]
        raises = np.array(decision.raises)
        taken = values[np.searchsorted(raises, rows["action"][among]), np.arange(len(among))]
        self.best[among] = raises[best_of(values)]
        self._lost[among] *= (values.max(axis=0) - taken).astype(object)
        self._deals[among] = table[-1]

    def mistakes(self, among: Array) -> tuple[int, Fraction]:
        """Return how many of those rows are mistakes, and what they cost on average, in cents."""
        wrong = among[self._lost[among] > 0]
        costs = (
            Fraction(self._lost[same].sum(), int(self._deals[same[0]]))
            for same in split_by(wrong, self._deals[wrong])
        )
        return len(wrong), sum(costs, Fraction(0))

    def gain_cents(self, among: Array) -> int:
        """Return how much more those rows were due than best play would have won with the cards."""
        log = self._log
        rows = log.rows
        best = self.best[among]
        departed = among[(best != NO_ACTION) & (best != rows["action"][among])]
        gain = 0
        columns = rows["setup"][departed], rows["outcome"][departed], self.best[departed]
        for alike in split_by(departed, *columns):
            rules = log.rule_sets[rows["rules"][alike[0]]]
            stakes, action, outcome = seat_of(log, alike[0])
            by_best_play = net_cents(rules, stakes, ACTION_OF[self.best[alike[0]]], outcome)
            gain += len(alike) * (net_cents(rules, stakes, action, outcome) - by_best_play)
        return gain
