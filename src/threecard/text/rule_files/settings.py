"""Settings are the rules that are not bets. Options, rule files, logs and forms all use these.

To add one, give it a field in `Game` or `TableSettings`, an entry here, and its words in
bundled/settings.toml.
"""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from threecard.cards.deck import MOST_DECKS
from threecard.core.amounts import (
    credits,
    read_cents,
    read_count,
    read_positive,
    read_share,
    split_range,
    write_share,
)
from threecard.core.errors import RulesError, quoted
from threecard.core.names import normalize_name, pick
from threecard.game.condition import Condition
from threecard.game.model import ACTION_OF, Game
from threecard.text.notation.card_words import (
    read_card_words,
    read_groups,
    write_card_words,
    write_groups,
)
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.rankings import (
    BY_SCORE,
    read_ranking,
    read_score,
    write_score,
)
from threecard.text.notation.thresholds import read_threshold
from threecard.text.rule_files.catalogue import BUNDLED_FOLDER
from threecard.text.rule_files.progressive import read_envy, write_envy

MOST_BOARD = 2

# A reader is given the text, and the game with the settings that come before its own.
Reader = Callable[[str, Game], Any]


@dataclass(frozen=True)
class Setting:
    # This is a field of `Game`. After "table." it is one of `TableSettings`, and after
    # "progressive." one of `ProgressiveKeys`.
    field: str
    read: Reader
    write: Callable[[Any], str]
    title: str
    help: str
    example: str

    @property
    def optional(self) -> bool:
        """This is true if the setting may be `none`."""
        return self.field in _NOTHING

    def value(self, text: str, game: Game) -> Any:
        if self.optional and (normalize_name(text) == "none" or not text.strip()):
            return _NOTHING[self.field]
        return self.read(text, game)

    def text(self, value: Any) -> str:
        if self.optional and value is None:
            return "none"
        return self.write(value) or "none"


def _alone(read: Callable[[str], Any]) -> Reader:
    """Make a reader of a function that does not need the game."""
    return lambda text, _: read(text)


def _choice(what: str, *choices: str, **aliases: str) -> Reader:
    return lambda text, _: pick(text, choices, what=what, error=RulesError, aliases=aliases)


def _count(what: str, least: int, most: int) -> Reader:
    return lambda text, _: read_count(text, what=what, least=least, most=most)


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in re.split("[,;]", text) if item.strip())


def _read_exposed(text: str, game: Game) -> int:
    what = f"exposed dealer cards in {game.shape.title}"
    return read_count(text, what=what, least=0, most=game.shape.most_exposed)


def _read_raises(text: str) -> tuple[int, ...]:
    items = _items(text) or [text]
    sizes = {read_count(item, what="a raise in Antes", most=max(ACTION_OF)) for item in items}
    return tuple(sorted(sizes))


def _read_raise_condition(text: str, game: Game) -> Condition:
    condition = read_condition(text, game.poker, game.score)
    if others := sorted(condition.mentions - {"player"}):
        raise RulesError(
            f"A raise can depend only on the player's hand, so {others[0]!r} will not do here."
        )
    return condition


def _read_ranking(text: str, game: Game) -> Any:
    order = read_ranking(text, game.shape)
    if order is None and game.score is None:
        raise RulesError("Hands cannot be ranked by a score until there is one. Set score too.")
    return order


def _read_limits(text: str) -> tuple[int, int]:
    ends = split_range(text)
    if len(ends) != 2 or read_positive(ends[0]) > read_cents(ends[1]):
        raise RulesError(
            f"{quoted(text)} is not a range. Give the least and the most, as in 5..500."
        )
    return read_cents(ends[0]), read_cents(ends[1])


def _write_amount(cents: int) -> str:
    return credits(cents, grouped=False)


def _write_fee(cents: int) -> str:
    return _write_amount(cents) if cents else "none"


def _write_list(items: tuple[object, ...]) -> str:
    return ",".join(map(str, items))


def _write_limits(limits: tuple[int, int]) -> str:
    return "..".join(map(_write_amount, limits))


# This is what `none` means, for each field that may be none.
_NOTHING: dict[str, object] = {
    **dict.fromkeys(("score", "qualifying_hand", "raise_more_when"), None),
    **dict.fromkeys(("max_win_cents", "table.max_win_cents"), None),
    **dict.fromkeys(("removed", "wild", "exposed", "board"), 0),
    **dict.fromkeys(("fee_cents", "table.bank_fee_cents"), 0),
    **dict.fromkeys(("read", "fold_forfeits"), ()),
    "progressive.envy": {},
}
_AMOUNT = (_alone(read_cents), _write_amount)
_POSITIVE = (_alone(read_positive), _write_amount)
_FEE = (_alone(read_cents), _write_fee)
_CARDS = (_alone(read_card_words), write_card_words)
_LIMITS = (_alone(_read_limits), _write_limits)
_TIES = _choice(
    "a rule for ties", "push", "player", "dealer", house="dealer", win="player", lose="dealer"
)
_WINS = _choice("which hand wins", "high", "low", higher="high", lower="low", muflis="low")

# Settings are read in this order, so each may depend on those above it.
_CODE: dict[str, tuple[str, Reader, Callable[[Any], str]]] = {
    "decks": ("decks", _count("the number of decks", 1, MOST_DECKS), str),
    "remove": ("removed", *_CARDS),
    "score": ("score", _alone(read_score), write_score),
    "ranking": ("order", _read_ranking, lambda order: order.name if order else BY_SCORE),
    "wins": ("wins", _WINS, str),
    "wild": ("wild", *_CARDS),
    "ties": ("ties", _TIES, str),
    "qualifier": (
        "qualifying_hand",
        lambda text, game: read_threshold(game.ranking, text),
        lambda hand: hand.name,
    ),
    "exposed": ("exposed", _read_exposed, str),
    "read": ("read", _alone(read_groups), write_groups),
    "board": ("board", _count("the cards of the board", 0, MOST_BOARD), str),
    "raises": ("raises", _alone(_read_raises), _write_list),
    "raise-more-when": ("raise_more_when", _read_raise_condition, lambda when: when.text),
    "max-win": ("max_win_cents", *_POSITIVE),
    "fee": ("fee_cents", *_FEE),
    "fold-forfeits": ("fold_forfeits", _alone(_items), _write_list),
    "bank": ("table.bank", _choice("a bank", "house", "player"), str),
    "bank-fee": ("table.bank_fee_cents", *_FEE),
    "table-max-win": ("table.max_win_cents", *_POSITIVE),
    "meter": ("progressive.balance_cents", *_AMOUNT),
    "meter-reset": ("progressive.reset_cents", *_AMOUNT),
    "meter-share": ("progressive.share", _alone(read_share), write_share),
    "progressive-stake": ("progressive.stake_cents", *_POSITIVE),
    "envy": ("progressive.envy", read_envy, write_envy),
    "start": ("table.start_cents", *_POSITIVE),
    "main-limits": ("table.main_limits", *_LIMITS),
    "side-limits": ("table.side_limits", *_LIMITS),
}
_WORDS = tomllib.loads((BUNDLED_FOLDER / "settings.toml").read_text(encoding="utf-8"))
SETTINGS = {key: Setting(*code, **_WORDS[key]) for key, code in _CODE.items()}
PROGRESSIVE_KEYS = [key for key in SETTINGS if SETTINGS[key].field.startswith("progressive.")]
