"""Strategies, however they are written. `exact.policies` turns each into the same kind of table."""

import re
from functools import partial

from threecard.cards.deck import write_ranks
from threecard.cards.ranking import STRONGEST, Ranks
from threecard.core.errors import LimitError, RulesError, located, quoted
from threecard.core.names import normalize_name, pick
from threecard.game.condition import ALWAYS, COMPARISONS, Condition, Operation, Within
from threecard.game.model import RAISE_OF
from threecard.game.strategy import CHART as CHART  # TRANSITION: no re-exports
from threecard.game.strategy import OPTIMAL as OPTIMAL
from threecard.game.strategy import Clause as Clause
from threecard.game.strategy import Strategy as Strategy
from threecard.game.strategy import StrategyFunction as StrategyFunction
from threecard.game.wager import ANTE
from threecard.text.notation.conditions import read_condition
from threecard.text.rule_files.catalogue import named_strategies
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.settings import read_threshold
from threecard.text.seat.choices import read_action
from threecard.text.seat.strategy_sentences import as_clauses

MOST_CLAUSES = 400
_BEST = ("best", "best-play", "perfect", "perfect-play")
_ALIASES = {
    **dict.fromkeys(_BEST, "optimal"),
    **dict.fromkeys(("always-play", "never-fold"), "always"),
    **{
        "mimic-the-dealer": "mimic",
        "the-simple-strategy": "simple",
        "the-chart": "chart",
        "strategy-card": "chart",
        "the-strategy-card": "chart",
    },
}


def strategy_names(rules: Rules) -> tuple[str, ...]:
    return (OPTIMAL.name, "always", *named_strategies(rules.shape), CHART.name)


def read_strategy(rules: Rules, source: object) -> Strategy:
    if isinstance(source, Strategy):
        return source
    if callable(source):
        # Wrapped afresh, so that no cache takes it for an earlier call's: what it reads may have changed since.
        return Strategy(getattr(source, "__name__", "function"), function=partial(source))
    text, shape = " ".join(str(source).split()), rules.shape
    if ANTE not in rules.wagers and normalize_name(text) not in map(
        normalize_name, (OPTIMAL.name, *_BEST)
    ):
        raise RulesError(
            "These rules have no Ante, so there is no decision, and no strategy to choose. Leave it out."
        )
    if re.search(r"(?i)\bif\b|;", text):
        return Strategy(text, _read_clauses(rules, text))
    plain = re.sub(r"(?i),? (and )?fold (the rest|otherwise|anything else)|\.$", "", text)
    if threshold := re.fullmatch(
        rf"(?i)(?:play )?([\dtjqka ,/–-]{{1,40}}(?:high)?)(?: {rules.or_better})?", plain
    ):
        ranks = read_threshold(shape, rules.ranking, threshold[1])
        name = write_ranks(ranks) + " or lower" * (rules.wins == "low")
        return Strategy(name, _steps(rules, [(ranks, rules.raises[0])]))
    if normalize_name(text) not in map(normalize_name, _ALIASES) and (said := as_clauses(text)):
        return Strategy(text, _read_clauses(rules, said))
    what = f'a strategy for {shape.title}, nor the ranks of the weakest hand to play, nor "play if CONDITION"'
    name = pick(text, strategy_names(rules), what=what, error=RulesError, aliases=_ALIASES)
    if name in (OPTIMAL.name, CHART.name):
        return Strategy(name)
    if name == "always":
        return Strategy(name, _steps(rules, [((), rules.raises[0])]))
    steps = []
    for hand, wanted in named_strategies(shape)[name]:
        ranks = (
            rules.qualifier or ()
            if hand == "qualifier"
            else read_threshold(shape, rules.ranking, hand)
        )
        steps.append((ranks, min(rules.raises, key=lambda size: abs(size - wanted))))
    return Strategy(name, _steps(rules, steps))


def _steps(rules: Rules, steps: list[tuple[Ranks, int]]) -> tuple[Clause, ...]:
    """From (worst hand or none, Antes raised), the best first. A raise that is not allowed becomes the smallest."""
    clauses = []
    for ranks, antes in steps:
        score = rules.ranking.score_ranks(ranks) if ranks else 0
        ends = (0, 2 * score + 1) if ranks and rules.wins == "low" else (2 * score, STRONGEST)
        reached = Condition(f"strength in {ends}", Within("player", *ends))
        if antes > rules.raises[0] and (allowed := rules.raise_more_when):
            both = Condition(
                f"{reached.text} and ({allowed.text})", Operation("and", reached.root, allowed.root)
            )
            clauses += [Clause(antes, both), Clause(rules.raises[0], reached)]
        else:
            clauses.append(Clause(antes, reached))
    return tuple(clauses)


def _read_clauses(rules: Rules, text: str) -> tuple[Clause, ...]:
    """`play-3x if player >= 'pair'; play if player >= 'Q-9-2'`. The last may be an action alone."""
    parts = [part.strip() for part in text.split(";") if part.strip()]
    if len(parts) > MOST_CLAUSES:
        raise LimitError(
            f"A strategy may have {MOST_CLAUSES} clauses, and this one has {len(parts):,}."
        )
    visible = {"player", "up"}
    if rules.exposed == rules.shape.dealer_cards:
        visible |= {"dealer", "both", "qualified", *COMPARISONS}
    clauses = []
    for part in parts:
        with located(f"Strategy, at {quoted(part)}"):
            action, found, rest = re.sub(r"(?i) if ", " if ", f"{part} ").partition(" if ")
            if not found:
                action = " ".join(
                    word
                    for word in part.split()
                    if normalize_name(word) not in ("else", "otherwise")
                )
            lower = re.sub(
                r"(?i)('[^']*')|\btrue\b|[a-z_]+",
                lambda word: word[1] or word[0].lower().replace("true", "True"),
                rest,
            )
            when = read_condition(lower, rules.ranking) if found else ALWAYS
            if hidden := sorted(when.mentions - visible):
                example = write_ranks((10, *range(rules.ranking.size, 1, -1)))
                raise RulesError(
                    f"The seat cannot see {hidden[0]!r} when it decides, with {example} or any other hand. "
                    "Use player, and up for the exposed cards."
                )
            clauses.append(Clause(RAISE_OF[read_action(rules, action)], when))
    if clauses and not any(antes or when is ALWAYS for antes, when in clauses):
        raise RulesError(
            f"{quoted(text)} never plays, since a hand that no clause takes is folded. End it with '; play'."
        )
    if not clauses:
        raise RulesError(
            f"{quoted(text)} has no clause. Write one such as \"play if player >= 'pair'\"."
        )
    return tuple(clauses)
