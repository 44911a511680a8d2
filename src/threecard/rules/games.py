"""The games, read from `bundled/games.toml`. What a table may vary is in `Rules` instead."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from threecard.core.ranking import FIVE_CARD, RANKINGS, Ranking
from threecard.rules.condition_text import read_condition
from threecard.rules.hand_names import hand_title, named_spans
from threecard.rules.paytable import Form
from threecard.rules.wager import MAIN_GAME, Wager
from threecard.rules.wager_text import read_wager

BUNDLED_FOLDER = Path(__file__).parent / "bundled"
_CATALOGUE = tomllib.loads((BUNDLED_FOLDER / "games.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    seat_cards: int
    dealer_cards: int
    best_of: int  # how many cards make a hand
    most_exposed: int
    usual_rules: str  # the bundled rule set that gives a rule file its defaults
    named_hands: tuple[str, ...]  # beyond the categories, those that a paytable may have a line for
    # Steps of (weakest hand, Antes raised), strongest first. "qualifier" stands for that hand.
    strategies: Mapping[str, list[tuple[str, int]]]

    @property
    def rankings(self) -> dict[str, Ranking]:
        return RANKINGS[self.best_of]

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _game, (self.name,)  # games compare by identity, so a pickle must come back as the same object


def _game(name: str) -> Game:
    return GAMES[name]


GAMES = {
    name: Game(
        name,
        title=table["title"],
        seat_cards=table["seat-cards"],
        dealer_cards=table["dealer-cards"],
        best_of=table["best-of"],
        most_exposed=table["most-exposed"],
        usual_rules=table["usual-rules"],
        named_hands=tuple(table["named-hands"]),
        strategies=table.get("strategies", {}),
    )
    for name, table in _CATALOGUE["games"].items()
}
BUNDLED: tuple[str, ...] = tuple(_CATALOGUE["rule-sets"])
RESERVED_NAMES: tuple[str, ...] = tuple(_CATALOGUE["reserved-names"])


def _form_tables(game: Game) -> dict[str, Any]:
    tables: dict[str, Any] = _CATALOGUE["games"][game.name].get("forms", {})
    return tables


# Every game's usual bets, with their other names.
USUAL_BETS = {
    name: tuple(form.get("aliases", ())) for game in GAMES.values() for name, form in _form_tables(game).items()
}
BET_ALIASES = {alias: name for name, aliases in USUAL_BETS.items() for alias in aliases}


@cache
def usual_wagers(game: Game, ranking: Ranking) -> dict[str, Wager]:
    """The Ante and Play, for rules that do not write their own."""
    return {name: read_wager(name, table, ranking) for name, table in _CATALOGUE["games"][game.name]["bets"].items()}


@cache
def usual_forms(game: Game, ranking: Ranking) -> dict[str, Form]:
    return {name: _form(name, table, game, ranking) for name, table in _form_tables(game).items()}


def hand_ladder(ranking: Ranking, named_hands: tuple[str, ...]) -> list[str]:
    """The categories and the named hands, weakest first."""
    spans = named_spans(ranking)
    return sorted((*ranking.categories, *named_hands), key=lambda name: spans[name].low)


def _form(name: str, table: dict[str, Any], game: Game, ranking: Ranking) -> Form:
    hand, one_more = table.get("hand", "player"), table.get("one-more")
    if "when" in table:
        texts = table["when"]
    else:
        if hand == "both":
            keys = [
                key
                for key in hand_ladder(FIVE_CARD, ("royal-flush", "six-card-royal"))
                if key in (*table["shorthand"], one_more)
            ]
        else:
            keys = hand_ladder(ranking, game.named_hands)[1:]
        texts = {key: f"{hand} == '{hand_title(key)}'" for key in keys}
    return Form(
        name,
        table["title"],
        MAIN_GAME[name][1] if name in MAIN_GAME else table.get("stake", "free"),
        table.get("main", False),
        titles={key: hand_title(key) for key in texts},
        when={key: read_condition(text, ranking) for key, text in texts.items()},
        shorthand=_shorthand_order(table["shorthand"], ranking if hand == "player" else FIVE_CARD),
        one_more=one_more,
        nothing=table.get("nothing", hand_title(ranking.categories[0])),
        other_labels={key: tuple(labels) for key, labels in table.get("also", {}).items()},
        aliases=tuple(table.get("aliases", ())),
        known=tuple(table.get("known", ())),
    )


def _shorthand_order(lines: list[str], ranking: Ranking) -> tuple[str, ...]:
    """The categories take their order in this ranking. Any other line keeps its place."""
    categories = iter(category for category in ranking.categories if category in lines)
    return tuple(next(categories) if line in ranking.categories else line for line in lines)
