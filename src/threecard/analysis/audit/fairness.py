"""The tests of a log: is the deal fair, and do decisions follow cards that should be hidden?

A fair log is flagged at most LEVEL of the time. Half of that is shared equally among the tests of
the deal (Bonferroni's correction), and the other half among the tests of hidden cards.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from threecard.analysis.audit.dues import outcomes_of
from threecard.analysis.audit.people import People, Share
from threecard.analysis.lab.fit import chi_squared_tail, goodness_of_fit, z_score
from threecard.cards.deck import CARD_COUNT, RANK_COUNT, Deck
from threecard.core.names import counted
from threecard.exact.counting import count_outcomes
from threecard.game.condition import Classifier
from threecard.game.outcome import SHOWDOWN_CLASSIFIER, CountSpec
from threecard.logs.findings import LEVEL, SignificanceTest
from threecard.logs.log import Log, card_rows, split_by
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, hand_tables, number_rows
from threecard.lookup.levels import levels_of
from threecard.text.notation.conditions import read_condition
from threecard.text.rule_files.rules import Rules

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


# A test starts with the smaller number of shuffles, and takes the larger only if it is near a flag.
_SHUFFLES = (2000, 100_000)
_TELLING_CARDS = 12
_LINES_SHOWN = 20


class Suspect(NamedTuple):
    """A test of someone's rows."""

    test: SignificanceTest
    rows: Array
    lines: list[int]  # The first few rounds to review.
    raw_p_value: float | None


class HiddenCards:
    """Among the hands that best play folds, are the hidden cards weaker when the seat played?

    A row is compared only with others that had as many telling cards out of sight, so no habit
    that rests on visible cards can be flagged.
    """

    def __init__(self, log: Log, deals: Array, best: Array) -> None:
        """`best` is the Antes that best play raises in each row."""
        self._log = log
        self._deals = deals
        rows = log.rows
        hides = np.array([rules.exposed < rules.shape.dealer_cards for rules in log.rule_sets])
        self._is_weak = (best == 0) & hides[rows["rules"]] & (rows["dealer"] != 0)
        # For each weak row: the dealer's hidden telling cards, and which rows it is compared with.
        self._telling = np.zeros(len(rows), np.int64)
        self._stratum = np.zeros(len(rows), np.int64)
        # The seats' cards may all have been seen. The last column counts no card.
        visible = np.zeros((deals.max() + 1, CARD_COUNT + 1), np.int8)
        np.add.at(visible, (deals[:, None], card_rows(rows["player"], 5)), np.int8(1))
        for weak in log.groups(np.flatnonzero(self._is_weak), "rules"):
            rules = log.rule_sets[rows["rules"][weak[0]]]
            dealt = card_rows(rows["dealt"][weak], rules.shape.dealer_cards)
            exposed, hidden = np.hsplit(dealt, [rules.exposed])
            unseen = np.array(rules.deck.copies, np.int8) - visible[deals[weak], :CARD_COUNT]
            np.subtract.at(unseen, (np.arange(len(weak))[:, None], exposed), np.int8(1))
            is_telling = np.broadcast_to(_telling_cards(rules, exposed), unseen.shape)
            self._telling[weak] = np.take_along_axis(is_telling, hidden, axis=1).sum(axis=1)
            counts = unseen.sum(axis=1), unseen.sum(axis=1, where=is_telling)
            self._stratum[weak] = number_rows(counts)[0]

    def test(self, people: People) -> tuple[list[SignificanceTest], list[Suspect]]:
        """Return every test, and those to review.

        Those are one for each player, and one for a dealer whose players do not explain it.
        """
        kinds = [
            [self._test(share) for share in kind if self._is_weak[share.rows].any()]
            for kind in (people if len(people.players) > 1 else people._replace(dealers=[]))
        ]
        # Half of LEVEL is shared equally among players, dealers and the two together.
        parts = 2 * sum(any(one.raw_p_value for one in kind) for kind in kinds)
        for kind in kinds:
            tests = corrected([one.test for one in kind], parts)
            kind[:] = [one._replace(test=test) for one, test in zip(kind, tests, strict=True)]
        players, dealers, pairings = kinds
        by_person = defaultdict(list)
        is_explained = np.zeros(len(self._deals), bool)
        for suspect in players + pairings:
            if is_flagged(suspect.test):
                by_person[self._log.rows["person"][suspect.rows[0]]].append(suspect)
                is_explained[suspect.rows] = True
        flagged = list(map(_clearest, by_person.values()))
        flagged += [
            one for one in dealers if is_flagged(one.test) and not is_explained[one.rows].any()
        ]
        shown = players + dealers + [one for one in pairings if one.raw_p_value]
        return [one.test for one in shown], flagged

    def _test(self, share: Share) -> Suspect:
        """Test the sum of the telling cards in the folded rounds against shuffles of the folds."""
        rows = self._log.rows
        name = f"{share.title}: weak hands and hidden cards"
        weak = share.rows[self._is_weak[share.rows]]
        # The rows of one deal share their hidden cards, so only the first counts.
        weak = weak[np.sort(number_rows([self._deals[weak]])[1])]
        telling = self._telling[weak]
        folded = rows["action"][weak] == 0
        strata = split_by(np.arange(len(weak)), rows["rules"][weak], self._stratum[weak])
        strata = [own for own in strata if 0 < folded[own].sum() < len(own)]
        if not strata:
            hands = counted(len(weak), "weak hand")
            reason = f"Not tested: of {hands}, too few were both played and folded."
            return Suspect(SignificanceTest(name, None, reason), share.rows, [], None)
        p_value = permutation_p_value([(telling[own], folded[own]) for own in strata])
        # The difference between two means has the variance s² / n, with n = Σ folds x plays / all.
        weight = sum(folded[own].sum() * (1 - folded[own].mean()) for own in strata)
        gap = (z_score(1 - LEVEL) + POWER_Z) * telling.std() / math.sqrt(weight)
        blind_spot = (
            f"A gap of under {gap:.2g} telling cards between folded and played hands; "
            "one card always seen makes about 1"
        )
        lines = rows["line"][weak[~folded & (telling == telling.min())]][:_LINES_SHOWN].tolist()
        return Suspect(SignificanceTest(name, p_value, blind_spot), share.rows, lines, p_value)


def permutation_p_value(strata: list[tuple[Array, Array]]) -> float:
    """Return the chance that rows picked at random within each stratum add up to as much.

    A stratum is some counts, and which of them were picked. With b of n shuffles at least as
    high, p = (b + 1) / (n + 1).

    >>> round(permutation_p_value([(np.array([0, 0, 0, 1]), np.array([0, 0, 0, 1], bool))]), 1)
    0.3
    """
    # The same log always gets the same answer.
    random = np.random.default_rng(0)
    observed = sum(counts[picked].sum() for counts, picked in strata)
    for shuffles in _SHUFFLES:
        sums = np.zeros(shuffles, np.int64)
        for counts, picked in strata:
            draws = random.multivariate_hypergeometric(np.bincount(counts), picked.sum(), shuffles)
            sums += draws @ np.arange(draws.shape[1])
        p_value = (1 + int((sums >= observed).sum())) / (1 + shuffles)
        if p_value > 2 * LEVEL:
            break
    return p_value


def _clearest(suspects: list[Suspect]) -> Suspect:
    """Choose among one player's flags: the player's own if several dealers are flagged too."""
    if len(suspects) > 2:
        return suspects[0]
    return min(suspects, key=lambda one: (one.raw_p_value, len(one.rows)))


def _telling_cards(rules: Rules, exposed: Array) -> Array:
    """Mark the cards that would do a weak hand most harm, for all rows or for each.

    They are those that pair an up-card where any dealer's hand qualifies. Otherwise they are the
    dozen that make the best hands for the dealer: in the standard game, the queens and above.
    """
    ranks = np.arange(CARD_COUNT) % RANK_COUNT
    if rules.exposed and not (rules.qualifying_hand or rules.by_score or rules.wins == "low"):
        pairs_one: Array = (ranks == exposed[..., None] % RANK_COUNT).any(axis=1)
        return pairs_one
    worth = ranks.astype(float)
    if rules.shape.dealer_cards == 3:
        levels = levels_of(rules.ranking).by_hand
        worth = np.bincount(hand_tables(3).cards.ravel(), np.repeat(levels, 3))
    if rules.wins == "low":
        worth = -worth
    is_telling: Array = (
        worth >= np.sort(worth[np.array(rules.deck.copies) > 0])[-_TELLING_CARDS:][0]
    )
    return is_telling
