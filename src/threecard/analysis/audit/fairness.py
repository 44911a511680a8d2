"""Tests of the deal, and of decisions that move in step with hidden cards.

Each half gets half of LEVEL, shared equally among its tests (Bonferroni), so a fair log is flagged at most that often.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from threecard.analysis.audit.decisions import Decisions, busiest_seats
from threecard.analysis.audit.dues import outcomes_of
from threecard.analysis.audit.findings import Test
from threecard.analysis.audit.log import Log, Rows, groups
from threecard.analysis.audit.packing import unpacked
from threecard.analysis.fit import chi_squared_tail, goodness_of_fit, z_score
from threecard.core.cards import DECK, QUEEN
from threecard.core.names import counted
from threecard.exact.counting import count_outcomes
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, cards_of, masks_of, number_rows
from threecard.rules.condition_text import read_condition
from threecard.rules.games import hand_ladder
from threecard.rules.hand_names import hand_title
from threecard.rules.model import Rules
from threecard.rules.outcome import SHOWDOWN_TEST, Question
from threecard.rules.outcome import Test as LinesTest

LEVEL = 0.01
LEAST_ROUNDS = 100  # below this, the chi-squared tests are not to be trusted
_POWER_Z = z_score(0.8)  # what a test finds 9 times in 10
_SHUFFLES = 100_000
_LINES_SHOWN = 20
_ONE_RANK = sum(1 << card for card in DECK[::13])


def deal_tests(log: Log, rounds: Array) -> list[Test]:
    """On one row of each round, since a round's seats share the dealer's cards."""
    rows = log.rows
    found: list[tuple[str, float | None, str]] = []
    firsts = np.sort(number_rows([rounds])[1])
    names = [
        rules.game.name + ("" if rules.ranking_name == "poker" else f", {rules.ranking_name}")
        for rules in log.rule_sets
    ]
    for name in dict.fromkeys(names):
        sample = firsts[np.array([other == name for other in names])[rows["rules"][firsts]]]
        prefix = f"{name}: " if len(set(names)) > 1 else ""
        if len(sample) < LEAST_ROUNDS:
            found.append((prefix + "The deal", None, f"Not tested: that takes {LEAST_ROUNDS} rounds."))
        else:
            found += [(prefix + title, p, blind) for title, p, blind in _game_tests(log, sample)]
    share = 2 * sum(p is not None for _, p, _ in found)
    return [Test(name, None if p is None else min(1.0, p * share), blind) for name, p, blind in found]


def _game_tests(log: Log, sample: Array) -> Iterator[tuple[str, float | None, str]]:
    rows, count = log.rows, len(sample)
    usual = max(groups(rows, sample, ["rules"]), key=len)
    rules = log.rule_sets[rows["rules"][usual[0]]]
    game, shows_dealers = rules.game, bool(rows["dealer"][sample].all())
    reach = z_score(1 - LEVEL / 8) + _POWER_Z
    for whose, size in (("player", game.seat_cards), ("dealer", game.dealer_cards))[: 1 + shows_dealers]:
        cards = cards_of(rows[whose][sample], size)
        seen, expected = np.bincount(cards.ravel(), minlength=len(DECK)), count * size / len(DECK)
        # A hand's cards are drawn without replacement, which narrows the counts by this factor.
        statistic = float(((seen - expected) ** 2).sum() / expected) * (len(DECK) - 1) / (len(DECK) - size)
        excess = math.sqrt(55 / expected)  # a noncentrality of 55 is found 9 times in 10
        blind = f"One card dealt up to {1 + excess:.2f} times as often as it should be"
        yield f"The {whose}'s cards", chi_squared_tail(statistic, len(DECK) - 1), blind
    blind = (
        f"A shift of under about {100 * reach / 2 / math.sqrt(count):.2g} points in how often a common result occurs"
    )
    ladder = reversed(hand_ladder(rules.ranking, game.named_hands))
    hands = tuple(read_condition(f"player == '{hand_title(hand)}'", rules.ranking) for hand in ladder)
    yield "The player's hands", _fit(rules, LinesTest("hands", False, hands), rows, sample), blind
    if shows_dealers:
        yield "Who wins the showdown", _fit(rules, SHOWDOWN_TEST, rows, usual), blind
    else:
        yield "The dealer's cards and the showdown", None, "Not tested: the log leaves out some of the dealer's hands."


def _fit(rules: Rules, test: LinesTest, rows: Rows, among: Array) -> float:
    question = replace(Question.of(rules, [test]), exposed=0, read=())
    counts = np.bincount(outcomes_of(question, rules, rows, among)).tolist()
    seen = {
        outcome.answers[test[:2]]: count for outcome, count in zip(grading_for(question).outcomes, counts, strict=False)
    }
    exact = {outcome.answers[test[:2]]: count for outcome, count in count_outcomes(question).items()}
    return goodness_of_fit(seen, exact).p_value


def hidden_card_tests(log: Log, rounds: Array, decisions: Decisions) -> list[Test]:
    """Among hands that best play folds: are the dealer's hidden cards weaker when the seat plays than when it folds?

    Rows are compared only with others where as many telling cards were out of sight. So no habit that rests on visible
    cards can be flagged, and a seat that always or never folds gives the test nothing to go on.
    """
    rows = log.rows
    visible = np.zeros(rounds.max(initial=0) + 1, np.int64)
    np.bitwise_or.at(visible, rounds, rows["player"])
    hides = np.array([rules.exposed < rules.game.dealer_cards for rules in log.rule_sets])
    found = []
    for own in busiest_seats(log):
        weak = own[(decisions.best[own] == 0) & hides[rows["rules"][own]] & (rows["dealer"][own] != 0)]
        seat = log.seats[rows["seat"][own[0]]]
        if len(weak):
            weak = weak[np.sort(number_rows([rounds[weak]])[1])]  # a log with no seats has several a round
            name = f"Seat {seat}: weak hands and hidden cards" if seat else "Weak hands and hidden cards"
            found.append((name, *_association(log, weak, visible[rounds[weak]])))
    share = 2 * sum(p is not None for _, p, _, _ in found)
    return [Test(name, None if p is None else min(1.0, p * share), blind, lines) for name, p, blind, lines in found]


def _telling_cards(rules: Rules, seen: Array) -> Array:
    """[row]: the cards that would most change a weak hand's prospects: those that pair an up-card, or high ones."""
    if rules.exposed and not rules.qualifier:
        ranks = (seen | seen >> 13 | seen >> 26 | seen >> 39) & (1 << 13) - 1
    else:
        ranks = np.full(len(seen), (1 << 13) - (1 << (rules.qualifier[0] if rules.qualifier else QUEEN)), np.int64)
    cards: Array = ranks * _ONE_RANK
    return cards


def _association(log: Log, weak: Array, visible: Array) -> tuple[float | None, str, tuple[int, ...]]:
    rows = log.rows.take(weak)
    telling = np.zeros(len(weak), np.int64)
    for same in groups(rows, np.arange(len(weak)), ["rules"]):
        rules = log.rule_sets[rows["rules"][same[0]]]
        seen = masks_of(unpacked(rows["dealt"][same], rules.exposed))
        telling[same] = _telling_cards(rules, seen) & ~seen
    score, folded = np.bitwise_count(rows["dealer"] & telling).astype(np.int64), rows["action"] == 0
    strata = (rows["rules"].astype(np.int64) * 64 + np.bitwise_count(visible)) * 64 + np.bitwise_count(
        telling & ~visible
    )
    random = np.random.default_rng(0)  # the same log always gets the same answer
    shuffled, observed, informative = np.zeros(_SHUFFLES, np.int64), 0, 0.0
    for stratum in np.unique(strata):
        scores, folds = score[strata == stratum], folded[strata == stratum]
        if 0 < folds.sum() < len(folds):
            counts = np.bincount(scores.astype(np.intp))
            shuffled += random.multivariate_hypergeometric(counts, folds.sum(), _SHUFFLES) @ np.arange(len(counts))
            observed += int(scores[folds].sum())
            informative += folds.sum() * (~folds).sum() / len(folds)
    if not informative:
        return None, f"Not tested: of {counted(len(weak), 'weak hand')}, too few were both played and folded.", ()
    gap = (z_score(1 - LEVEL) + _POWER_Z) * float(score.std()) / math.sqrt(informative)
    blind = (
        f"A gap of under {gap:.2g} telling cards between folded and played hands; one card always seen makes about 1"
    )
    lines = tuple(rows["line"][~folded & (score == score.min())][:_LINES_SHOWN].tolist())
    return (1 + int((shuffled >= observed).sum())) / (1 + _SHUFFLES), blind, lines
