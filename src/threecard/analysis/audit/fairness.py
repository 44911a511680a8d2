"""Tests of the deal, and of decisions that move in step with hidden cards.

Each half gets half of LEVEL, shared equally among its tests (Bonferroni), so a fair log is flagged at most that often.
The second half is first shared equally among players, dealers, and the two together.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from threecard.analysis.audit.decisions import Decisions
from threecard.analysis.audit.dues import outcomes_of
from threecard.analysis.audit.people import People, dealer_name, pairing_title, player_title
from threecard.analysis.lab.fit import chi_squared_tail, goodness_of_fit, z_score
from threecard.cards.deck import DECK, QUEEN
from threecard.core.names import counted
from threecard.exact.counting import count_outcomes
from threecard.game.condition import Classifier
from threecard.game.outcome import SHOWDOWN_CLASSIFIER, CountSpec
from threecard.logs.findings import Trial
from threecard.logs.log import Log, Rows, groups
from threecard.logs.packing import unpacked
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, cards_of, masks_of, number_rows
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.hand_names import hand_title
from threecard.text.rule_files.catalogue import hand_ladder
from threecard.text.rule_files.rules import Rules

LEVEL = 0.01
LEAST_ROUNDS = 100  # below this, the chi-squared tests are not to be trusted
_POWER_Z = z_score(0.8)  # what a test finds 9 times in 10
_FIRST_SHUFFLES, _SHUFFLES = (
    2000,
    100_000,
)  # the few are enough to see that a test is far from a flag
_LINES_SHOWN = 20
_ONE_RANK = sum(1 << card for card in DECK[::13])


def deal_tests(log: Log, rounds: Array) -> list[Trial]:
    """On one row of each round, since a round's seats share the dealer's cards."""
    rows = log.rows
    found: list[tuple[str, float | None, str]] = []
    firsts = np.sort(number_rows([rounds])[1])
    names = [
        rules.shape.name
        + ("" if rules.ranking.name == "poker" else f", {rules.ranking.name}")
        + f", {rules.setting('wild')} wild" * bool(rules.ranking.wild)
        for rules in log.rule_sets
    ]
    for name in dict.fromkeys(names):
        sample = firsts[np.array([other == name for other in names])[rows["rules"][firsts]]]
        prefix = f"{name}: " if len(set(names)) > 1 else ""
        if len(sample) < LEAST_ROUNDS:
            found.append(
                (prefix + "The deal", None, f"Not tested: that takes {LEAST_ROUNDS} rounds.")
            )
        else:
            found += [(prefix + title, p, blind) for title, p, blind in _game_tests(log, sample)]
    share = 2 * sum(p is not None for _, p, _ in found)
    return [_corrected(Trial(*trial), share) for trial in found]


def _game_tests(log: Log, sample: Array) -> Iterator[tuple[str, float | None, str]]:
    rows, count = log.rows, len(sample)
    usual = max(groups(rows, sample, ["rules"]), key=len)
    rules = log.rule_sets[rows["rules"][usual[0]]]
    shape, shows_dealers = rules.shape, bool(rows["dealer"][sample].all())
    reach = z_score(1 - LEVEL / 8) + _POWER_Z
    for whose, size in (("player", shape.seat_cards), ("dealer", shape.dealer_cards))[
        : 1 + shows_dealers
    ]:
        cards = cards_of(rows[whose][sample], size)
        seen, expected = np.bincount(cards.ravel(), minlength=len(DECK)), count * size / len(DECK)
        # A hand's cards are drawn without replacement, which narrows the counts by this factor.
        statistic = (
            float(((seen - expected) ** 2).sum() / expected) * (len(DECK) - 1) / (len(DECK) - size)
        )
        excess = math.sqrt(55 / expected)  # a noncentrality of 55 is found 9 times in 10
        blind = f"One card dealt up to {1 + excess:.2f} times as often as it should be"
        yield f"The {whose}'s cards", chi_squared_tail(statistic, len(DECK) - 1), blind
    blind = f"A shift of under about {100 * reach / 2 / math.sqrt(count):.2g} points in how often a common result occurs"
    ladder = reversed(hand_ladder(shape, rules.ranking))
    hands = tuple(
        read_condition(f"player == '{hand_title(hand)}'", rules.ranking) for hand in ladder
    )
    yield "The player's hands", _fit(rules, Classifier("(hands)", hands), rows, sample), blind
    if shows_dealers:
        yield "Who wins the showdown", _fit(rules, SHOWDOWN_CLASSIFIER, rows, usual), blind
    else:
        yield (
            "The dealer's cards and the showdown",
            None,
            "Not tested: the log leaves out some of the dealer's hands.",
        )


def _fit(rules: Rules, test: Classifier, rows: Rows, among: Array) -> float:
    spec = replace(CountSpec.of(rules, [test]), exposed=0, read=())
    counts = np.bincount(outcomes_of(spec, rules, rows, among)).tolist()
    seen = {
        outcome.classify(test): count
        for outcome, count in zip(grading_for(spec).outcomes, counts, strict=False)
    }
    exact = {outcome.classify(test): count for outcome, count in count_outcomes(spec).items()}
    return goodness_of_fit(seen, exact).p_value


def hidden_card_tests(
    log: Log, rounds: Array, decisions: Decisions, people: People
) -> tuple[list[Trial], list[Trial]]:
    """Among hands that best play folds: are the dealer's hidden cards weaker when the seat plays than when it folds?

    Rows are compared only with others where as many telling cards were out of sight. So no habit that rests on visible
    cards can be flagged, and a seat that always or never folds gives the test nothing to go on. Returns every test, and
    those to review: one for each player, and one for a dealer whose players do not explain it.
    """
    rows = log.rows
    visible = np.zeros(rounds.max(initial=0) + 1, np.int64)
    np.bitwise_or.at(visible, rounds, rows["player"])
    hides = np.array([rules.exposed < rules.shape.dealer_cards for rules in log.rule_sets])
    is_weak = (decisions.best == 0) & hides[rows["rules"]] & (rows["dealer"] != 0)

    def tested(title: str, own: Array, shuffles: int) -> tuple[Trial, Array]:
        weak = own[is_weak[own]]
        weak = weak[
            np.sort(number_rows([rounds[weak]])[1])
        ]  # one to a round, since its rows share the hidden cards
        p, blind, lines = _association(log, weak, visible[rounds[weak]], shuffles)
        if p is not None and p < 2 * LEVEL and shuffles < _SHUFFLES:
            return tested(title, own, _SHUFFLES)
        return Trial(
            f"{title}: weak hands and hidden cards" if title else "Weak hands and hidden cards",
            p,
            blind,
            lines,
        ), own

    kinds = [
        [tested(title(log, own), own, shuffles) for own in whose if is_weak[own].any()]
        for whose, title, shuffles in (
            (people.players, player_title, _SHUFFLES),
            (
                people.dealers * (len(people.players) > 1),
                lambda log, own: f"Dealer {dealer_name(log, own)}",
                _FIRST_SHUFFLES,
            ),
            (people.pairings, pairing_title, _FIRST_SHUFFLES),
        )
    ]
    counts = [sum(trial.p_value is not None for trial, _ in kind) for kind in kinds]
    players, dealers, pairings = (
        [(_corrected(trial, 2 * count * sum(map(bool, counts))), own) for trial, own in kind]
        for kind, count in zip(kinds, counts, strict=True)
    )
    flagged: dict[int, Trial] = {}  # by person
    explained = np.zeros(len(rows), bool)
    clearest = {
        id(own): (trial.p_value, len(own)) for kind in kinds for trial, own in kind
    }  # before correction
    suspects = [
        (trial, own, int(rows["person"][own[0]]))
        for trial, own in players + pairings
        if is_flagged(trial)
    ]
    for trial, own, person in sorted(suspects, key=lambda suspect: clearest[id(suspect[1])]):
        with_several = (
            sum(other == person for *_, other in suspects) > 2
        )  # then the player's own test stands
        if person not in flagged or (with_several and any(own is whole for _, whole in players)):
            flagged[person] = trial
        explained[own] = True
    unexplained = [
        trial for trial, own in dealers if is_flagged(trial) and not explained[own].any()
    ]
    return [
        *(trial for trial, _ in players + dealers),
        *(trial for trial, _ in pairings if trial.p_value),
    ], [
        *flagged.values(),
        *unexplained,
    ]


def _corrected(trial: Trial, share: int) -> Trial:
    return (
        trial if trial.p_value is None else trial._replace(p_value=min(1.0, trial.p_value * share))
    )


def is_flagged(trial: Trial) -> bool:
    return trial.p_value is not None and trial.p_value <= LEVEL


def _telling_cards(rules: Rules, seen: Array) -> Array:
    """[row]: the cards that would most change a weak hand's prospects: those that pair an up-card, or high ones."""
    if rules.wins == "low":  # where it is the low cards that make a strong hand
        ranks = np.full(len(seen), (1 << 7) - 1, np.int64)
    elif rules.exposed and not rules.qualifier:
        ranks = (seen | seen >> 13 | seen >> 26 | seen >> 39) & (1 << 13) - 1
    else:
        ranks = np.full(
            len(seen),
            (1 << 13) - (1 << (rules.qualifier[0] if rules.qualifier else QUEEN)),
            np.int64,
        )
    cards: Array = ranks * _ONE_RANK | rules.ranking.wild
    return cards


def _association(
    log: Log, weak: Array, visible: Array, shuffles: int
) -> tuple[float | None, str, tuple[int, ...]]:
    rows = log.rows.take(weak)
    telling = np.zeros(len(weak), np.int64)
    for same in groups(rows, np.arange(len(weak)), ["rules"]):
        rules = log.rule_sets[rows["rules"][same[0]]]
        seen = masks_of(unpacked(rows["dealt"][same], rules.exposed))
        telling[same] = _telling_cards(rules, seen) & ~seen
    score, folded = np.bitwise_count(rows["dealer"] & telling).astype(np.int64), rows["action"] == 0
    strata = (
        rows["rules"].astype(np.int64) * 64 + np.bitwise_count(visible)
    ) * 64 + np.bitwise_count(telling & ~visible)
    random = np.random.default_rng(0)  # the same log always gets the same answer
    shuffled, observed, informative = np.zeros(shuffles, np.int64), 0, 0.0
    for stratum in np.unique(strata):
        scores, folds = score[strata == stratum], folded[strata == stratum]
        if 0 < folds.sum() < len(folds):
            counts = np.bincount(scores.astype(np.intp))
            shuffled += random.multivariate_hypergeometric(
                counts, folds.sum(), shuffles
            ) @ np.arange(len(counts))
            observed += int(scores[folds].sum())
            informative += folds.sum() * (~folds).sum() / len(folds)
    if not informative:
        return (
            None,
            f"Not tested: of {counted(len(weak), 'weak hand')}, too few were both played and folded.",
            (),
        )
    gap = (z_score(1 - LEVEL) + _POWER_Z) * float(score.std()) / math.sqrt(informative)
    blind = f"A gap of under {gap:.2g} telling cards between folded and played hands; one card always seen makes about 1"
    lines = tuple(rows["line"][~folded & (score == score.min())][:_LINES_SHOWN].tolist())
    return (1 + int((shuffled >= observed).sum())) / (1 + shuffles), blind, lines
