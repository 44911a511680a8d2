"""What `bundled/games.toml` holds: the shapes of deal, their usual bets, and the names of the bundled rule sets."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from threecard.cards.ranking import Ranking
from threecard.game.model import Shape
from threecard.game.wager import Wager
from threecard.text.notation.hand_names import hand_names, hand_title
from threecard.text.rule_files.templates import Template
from threecard.text.rule_files.wagers import MAIN_GAME, read_wager

BUNDLED_FOLDER = Path(__file__).parent / "bundled"
_CATALOGUE = tomllib.loads((BUNDLED_FOLDER / "games.toml").read_text(encoding="utf-8"))
GAMES: dict[str, dict[str, Any]] = _CATALOGUE["games"]
BUNDLED: tuple[str, ...] = tuple(_CATALOGUE["rule-sets"])
RESERVED_NAMES: tuple[str, ...] = tuple(_CATALOGUE["reserved-names"])
SHAPES = {
    name: Shape(name, *(game[key.replace("_", "-")] for key in Shape._fields[1:]))
    for name, game in GAMES.items()
}
# Every game's usual bets, with their other names.
USUAL_BETS = {
    name: tuple(table.get("aliases", ()))
    for game in GAMES.values()
    for name, table in game["templates"].items()
}
BET_ALIASES = {alias: name for name, aliases in USUAL_BETS.items() for alias in aliases}


def named_strategies(shape: Shape) -> dict[str, list[tuple[str, int]]]:
    """Steps of (weakest hand, Antes raised), strongest first. "qualifier" stands for that hand."""
    return dict(GAMES[shape.name].get("strategies", {}))


def main_game(shape: Shape, ranking: Ranking) -> dict[str, Wager]:
    """The Ante and Play, for rules that do not write their own."""
    return {
        name: read_wager(name, table, ranking)[0]
        for name, table in GAMES[shape.name]["bets"].items()
    }


def hand_ladder(shape: Shape, ranking: Ranking) -> list[str]:
    """The categories, and the hands that the game's paytables commonly name; weakest first."""
    spans = hand_names(ranking).spans
    return sorted(
        (*ranking.categories, *GAMES[shape.name]["named-hands"]), key=lambda key: spans[key].place
    )


@cache
def usual_templates(shape: Shape, ranking: Ranking) -> dict[str, Template]:
    return {
        name: _template(name, table, shape, ranking)
        for name, table in GAMES[shape.name]["templates"].items()
    }


def _template(name: str, table: dict[str, Any], shape: Shape, ranking: Ranking) -> Template:
    stake = MAIN_GAME[name][1] if name in MAIN_GAME else table.get("stake", "free")
    hand, lines = table.get("hand", "player"), table["shorthand"]
    usual = (
        [*lines, table["one-more"]]
        if hand == "both"
        else table.get("when") or hand_ladder(shape, ranking)[1:]
    )
    # In shorthand the categories take their order in this ranking. Any other line keeps its place.
    categories = [
        category for category in ranking.categories if category in lines and hand == "player"
    ]
    ordered = iter(categories)
    return Template(
        Wager(name, table["title"], stake, (), table.get("main", False)),
        ranking,
        hand,
        usual=tuple(usual),
        shorthand=tuple(next(ordered) if line in categories else line for line in lines),
        one_more=table.get("one-more"),
        own=table.get("when", {}),
        other_labels=table.get("also", {}),
        nothing=table.get("nothing", hand_title(ranking.categories[0])),
        aliases=tuple(table.get("aliases", ())),
        known=tuple(table.get("known", ())),
    )
