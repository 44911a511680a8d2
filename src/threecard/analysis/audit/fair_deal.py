"""Tests of the deal: are the cards, the hands and the showdowns as common as they should be?

A fair log is flagged at most LEVEL of the time. Half of that is shared equally among these tests
(Bonferroni's correction), and the other half among the tests of hidden cards.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from threecard.analysis.audit.dues import outcomes_of
from threecard.analysis.lab.fit import chi_squared_tail, goodness_of_fit, z_score
from threecard.cards.deck import CARD_COUNT, Deck
from threecard.exact.counting import count_outcomes
from threecard.game.condition import Classifier
from threecard.game.outcome import SHOWDOWN_CLASSIFIER, CountSpec
from threecard.logs.findings import SignificanceTest
from threecard.logs.log import Log, card_rows, split_by
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, number_rows
from threecard.text.notation.conditions import read_condition
from threecard.text.rule_files.rules import Rules

LEVEL = 0.01
# A test finds an effect 9 times in 10 if it is this many errors beyond the test's threshold.
POWER_Z = z_score(0.8)
# With fewer rounds, the chi-squared distribution is too rough a guide.
_LEAST_ROUNDS = 100


def is_flagged(test: SignificanceTest) -> bool:
    return test.p_value is not None and test.p_value <= LEVEL


def corrected(tests: list[SignificanceTest], parts: int) -> list[SignificanceTest]:
    """Return tests that share one of `parts` parts of LEVEL, with their p-values raised to suit.

    >>> corrected([SignificanceTest("a", 0.01, ""), SignificanceTest("b", 0.4, "")], 2)[0].p_value
    0.04
    """
    factor = parts * sum(test.p_value is not None for test in tests)
    return [
        test._replace(p_value=test.p_value and min(1.0, test.p_value * factor)) for test in tests
    ]


def deal_tests(log: Log, deals: Array) -> list[SignificanceTest]:
    """Test one row of each deal, since its seats share the dealer's cards."""
    firsts = np.sort(number_rows([deals])[1])
    # Rule sets that deal and rank alike are tested together.
    kinds = [(rules.shape, rules.deck, rules.poker) for rules in log.rule_sets]
    samples = split_by(firsts, np.array(list(map(kinds.index, kinds)))[log.rows["rules"][firsts]])
    tests = []
    for sample in samples:
        where = f", from {log.place(log.rows['line'][sample[0]])}" if len(samples) > 1 else ""
        tests += [test._replace(name=test.name + where) for test in _game_tests(log, sample)]
    return corrected(tests, 2)


def _game_tests(log: Log, sample: Array) -> Iterator[SignificanceTest]:
    if len(sample) < _LEAST_ROUNDS:
        yield SignificanceTest("The deal", None, f"Not tested: that takes {_LEAST_ROUNDS} rounds.")
        return
    rows = log.rows
    commonest = max(log.groups(sample, "rules"), key=len)
    rules = log.rule_sets[rows["rules"][commonest[0]]]
    shows_the_dealer = rows["dealer"][sample].all()
    cards = card_rows(rows["player"][sample], rules.shape.seat_cards)
    yield _card_test("The player's cards", cards, rules.deck)
    if shows_the_dealer:
        cards = card_rows(rows["dealer"][sample], rules.shape.dealer_cards)
        yield _card_test("The dealer's cards", cards, rules.deck)
    hands = (read_condition(f"player == '{hand}'", rules.poker) for hand in rules.poker.categories)
    yield _result_test("The player's hands", log, rules, Classifier("(hands)", (*hands,)), sample)
    if shows_the_dealer:
        yield _result_test("Who wins the showdown", log, rules, SHOWDOWN_CLASSIFIER, commonest)
    elif rules.has_dealer:
        reason = "Not tested: the log leaves out some of the dealer's hands."
        yield SignificanceTest("The dealer's cards and the showdown", None, reason)


def _card_test(name: str, cards: Array, deck: Deck) -> SignificanceTest:
    """Test how often each card is dealt, in hands of k cards from a deck of N.

    Pearson's statistic is scaled by (N - 1) / (N - k), since a hand is drawn without replacement.

    >>> _card_test("", np.arange(52).reshape(13, 4), Deck.of()).p_value
    1.0
    """
    copies = np.array(deck.copies)
    seen = np.bincount(cards.ravel(), minlength=CARD_COUNT)[copies > 0]
    expected = cards.size * copies[copies > 0] / deck.size
    pearson = ((seen - expected) ** 2 / expected).sum()
    statistic = pearson * (deck.size - 1) / (deck.size - cards.shape[1])
    # A noncentrality of 55 is found 9 times in 10.
    excess = math.sqrt(55 / expected.mean())
    blind_spot = f"One card dealt up to {1 + excess:.2f} times as often as it should be"
    return SignificanceTest(name, chi_squared_tail(float(statistic), len(seen) - 1), blind_spot)


def _result_test(
    name: str, log: Log, rules: Rules, classifier: Classifier, among: Array
) -> SignificanceTest:
    """Test how often each of a classifier's answers occurs, against the exact counts."""
    spec = replace(CountSpec.of(rules, [classifier]), exposed=0, read=())
    answers = [outcome.classify(classifier) for outcome in grading_for(spec).outcomes]
    seen = Counter(map(answers.__getitem__, outcomes_of(spec, log, among).tolist()))
    exact = {outcome.classify(classifier): count for outcome, count in count_outcomes(spec).items()}
    # A share of a half has the largest standard error: 50 / sqrt(n) points.
    points = (z_score(1 - LEVEL / 8) + POWER_Z) * 50 / math.sqrt(len(among))
    blind_spot = f"A shift of under about {points:.2g} points in how often a common result occurs"
    return SignificanceTest(name, goodness_of_fit(seen, exact).p_value, blind_spot)
