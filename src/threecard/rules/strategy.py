"""Strategies, however they are written. `exact.policies` turns each into the same kind of table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from threecard.core.cards import write_ranks
from threecard.core.errors import LimitError, RulesError, located, quoted
from threecard.core.names import pick, squash
from threecard.core.ranking import Hand
from threecard.rules.actions import RAISE_OF, read_action
from threecard.rules.condition import COMPARISONS, Condition, Number, Operation, Within
from threecard.rules.condition_text import read_condition
from threecard.rules.hand_names import STRONGEST
from threecard.rules.model import Rules
from threecard.rules.settings import read_threshold

MOST_CLAUSES = 400
StrategyFunction = Callable[[Hand, tuple[str, ...]], str]  # from the hand and the exposed cards, to an action
_ALWAYS = Condition("True", Number(1))
_ALIASES = {
    **dict.fromkeys(("best", "best-play", "perfect", "perfect-play"), "optimal"),
    **dict.fromkeys(("always-play", "never-fold"), "always"),
    **{"mimic-the-dealer": "mimic", "the-simple-strategy": "simple", "the-chart": "chart", "strategy-card": "chart"},
}


class Clause(NamedTuple):
    antes: int  # raised; 0 folds
    when: Condition


@dataclass(frozen=True)
class Strategy:
    """Clauses tried in order, folding when none holds; or a function; or with neither, one that the engine derives."""

    name: str
    clauses: tuple[Clause, ...] | None = None
    function: StrategyFunction | None = None


OPTIMAL, CHART = Strategy("optimal"), Strategy("chart")


def strategy_names(rules: Rules) -> tuple[str, ...]:
    return (OPTIMAL.name, "always", *rules.game.strategies, CHART.name)


def read_strategy(rules: Rules, source: object) -> Strategy:
    if isinstance(source, Strategy):
        return source
    if callable(source):
        # Wrapped afresh, so that no cache takes it for an earlier call's: what it reads may have changed since.
        return Strategy(getattr(source, "__name__", "function"), function=partial(source))
    text, game = " ".join(str(source).split()), rules.game
    if re.search(r"\bif\b|;", text):
        return Strategy(text, _read_clauses(rules, text))
    if threshold := re.fullmatch(r"(?i)(?:play )?([\dtjqka ,/–-]{1,40}(?:high)?)(?: or better)?", text):
        ranks = read_threshold(game, rules.ranking, threshold[1])
        return Strategy(write_ranks(ranks), _steps(rules, [(rules.ranking.score_ranks(ranks), rules.raises[0])]))
    what = f'a strategy for {game.title}, nor the ranks of the weakest hand to play, nor "play if CONDITION"'
    name = pick(text, strategy_names(rules), what=what, error=RulesError, aliases=_ALIASES)
    if name in (OPTIMAL.name, CHART.name):
        return Strategy(name)
    if name == "always":
        return Strategy(name, _steps(rules, [(0, rules.raises[0])]))
    steps = []
    for hand, wanted in game.strategies[name]:
        ranks = rules.qualifier or () if hand == "qualifier" else read_threshold(game, rules.ranking, hand)
        score = rules.ranking.score_ranks(ranks) if ranks else 0
        steps.append((score, min(rules.raises, key=lambda size: abs(size - wanted))))
    return Strategy(name, _steps(rules, steps))


def _steps(rules: Rules, steps: list[tuple[int, int]]) -> tuple[Clause, ...]:
    """From (weakest score, Antes raised), strongest first. A raise that a hand may not make becomes the smallest."""
    clauses = []
    for score, antes in steps:
        reached = Condition(f"score >= {score}", Within("player", 2 * score, STRONGEST))
        if antes > rules.raises[0] and (allowed := rules.raise_more_when):
            both = Condition(f"{reached.text} and ({allowed.text})", Operation("and", reached.root, allowed.root))
            clauses += [Clause(antes, both), Clause(rules.raises[0], reached)]
        else:
            clauses.append(Clause(antes, reached))
    return tuple(clauses)


def _read_clauses(rules: Rules, text: str) -> tuple[Clause, ...]:
    """`play-3x if player >= 'pair'; play if player >= 'Q-9-2'`. The last may be an action alone."""
    parts = [part.strip() for part in text.split(";") if part.strip()]
    if len(parts) > MOST_CLAUSES:
        raise LimitError(f"A strategy may have {MOST_CLAUSES} clauses, and this one has {len(parts):,}.")
    visible = {"player", "up"}
    if rules.exposed == rules.game.dealer_cards:
        visible |= {"dealer", "both", "qualified", *COMPARISONS}
    clauses = []
    for part in parts:
        with located(f"Strategy, at {quoted(part)}"):
            action, found, rest = f"{part} ".partition(" if ")
            if not found:
                action = " ".join(word for word in part.split() if squash(word) not in ("else", "otherwise"))
            when = read_condition(rest, rules.ranking) if found else _ALWAYS
            if hidden := sorted(when.mentions - visible):
                example = write_ranks((10, *range(rules.ranking.size, 1, -1)))
                raise RulesError(
                    f"The seat cannot see {hidden[0]!r} when it decides, with {example} or any other hand. "
                    "Use player, and up for the exposed cards."
                )
            clauses.append(Clause(RAISE_OF[read_action(rules, action)], when))
    if clauses and not any(antes or when is _ALWAYS for antes, when in clauses):
        raise RulesError(
            f"{quoted(text)} never plays, since a hand that no clause takes is folded. End it with '; play'."
        )
    if not clauses:
        raise RulesError(f"{quoted(text)} has no clause. Write one such as \"play if player >= 'pair'\".")
    return tuple(clauses)
