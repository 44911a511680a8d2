"""Strategies by name. All but the best one look only at the strength of the seat's hand."""

import re
from dataclasses import dataclass

from threecard.core.cards import write_ranks
from threecard.core.errors import RulesError
from threecard.core.names import pick
from threecard.rules.model import Rules
from threecard.rules.settings import read_threshold


@dataclass(frozen=True)
class Strategy:
    name: str
    steps: tuple[tuple[int, int], ...] | None = (
        None  # (weakest score, Antes raised), strongest first; None for best play
    )


OPTIMAL = Strategy("optimal")


def strategy_names(rules: Rules) -> tuple[str, ...]:
    return (OPTIMAL.name, "always", *rules.game.habits)


def read_strategy(rules: Rules, text: object) -> Strategy:
    game, smallest = rules.game, rules.raises[0]
    if re.fullmatch(r"(?i)[\dtjqka\s,/–-]+(high)?", str(text)):
        ranks = read_threshold(game, str(text))
        return Strategy(write_ranks(ranks), ((game.ranking.score_ranks(ranks), smallest),))
    what = f"a strategy for {game.title}, nor the ranks of the weakest hand to play"
    aliases = {"best": OPTIMAL.name, "always-play": "always", "never-fold": "always", "mimic-the-dealer": "mimic"}
    name = pick(text, strategy_names(rules), what=what, error=RulesError, aliases=aliases)
    if name == OPTIMAL.name:
        return OPTIMAL
    if name == "always":
        return Strategy(name, ((0, smallest),))
    steps = []
    for hand, wanted in game.habits[name]:
        score = rules.qualifying_score if hand == "qualifier" else game.ranking.score_ranks(read_threshold(game, hand))
        steps.append((score, min(rules.raises, key=lambda size: abs(size - wanted))))
    return Strategy(name, tuple(steps))
