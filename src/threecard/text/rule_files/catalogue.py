"""This module offers what bundled/games.toml holds: the games, their usual bets and the rule sets.

Nothing here loads a rule set, so it is cheap to import.
"""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from threecard.cards.ranking import Ranking
from threecard.game.model import Shape
from threecard.game.wager import MAIN_GAME, Wager
from threecard.text.notation.hand_names import hand_names


class RuleSet(NamedTuple):
    """A bundled rule set is offered to people under a title and a line about it."""

    title: str
    line: str
    family: str
    # The game opens with this bet on the felt.
    bet: str


class Variation(NamedTuple):
    """A variation is a bundled set with a few changes, which `Rules.change` takes as `set`."""

    name: str
    title: str
    line: str
    family: str
    base: str
    changes: dict[str, str]


BUNDLED_FOLDER = Path(__file__).parent / "bundled"
_CATALOGUE = tomllib.loads((BUNDLED_FOLDER / "games.toml").read_text(encoding="utf-8"))

GAMES: dict[str, dict[str, Any]] = _CATALOGUE["games"]
SHAPES = {name: Shape(name, **game["shape"]) for name, game in GAMES.items()}
RULE_SETS = {name: RuleSet(**table) for name, table in _CATALOGUE["rule-sets"].items()}
BUNDLED = tuple(RULE_SETS)
VARIATIONS = tuple(Variation(name, **table) for name, table in _CATALOGUE["variations"].items())

# These are the usual bets of all the games, each with its other names.
USUAL_BETS = {
    name: tuple(table.get("aliases", ()))
    for game in GAMES.values()
    for name, table in game["paytables"].items()
}
BET_ALIASES = {alias: name for name, aliases in USUAL_BETS.items() for alias in aliases}


def blank_wager(name: str, shape: Shape) -> Wager:
    """Return a wager with no lines. One that the game knows has its usual title and stake."""
    if name in MAIN_GAME or name in GAMES[shape.name]["paytables"]:
        return Wager(name, **_CATALOGUE["bets"][name])
    return Wager(name, name.replace("-", " ").title())


def named_strategies(shape: Shape) -> dict[str, list[tuple[str, int]]]:
    """Return each strategy as steps of a weakest hand and the Antes raised, strongest first."""
    return dict(GAMES[shape.name].get("strategies", {}))


def hand_ladder(shape: Shape, ranking: Ranking) -> list[str]:
    """Return the categories and the hands that the game's paytables often name, weakest first."""
    hands = (*ranking.categories, *GAMES[shape.name]["named-hands"])
    return sorted(hands, key=lambda key: hand_names(ranking).spans[key].place)
