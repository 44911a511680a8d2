"""Settings are the rules that are not bets. Options, rule files, logs and forms all use these.

bundled/settings.toml lists them. This module has the kinds of value that they take.
"""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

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


class Setting(NamedTuple):
    # This is a field of `Game`. After "table." it is one of `TableSettings`, and after
    # "progressive." one of `ProgressiveKeys`.
    field: str
    # This is a key of `_KINDS`.
    kind: str
    # A form shows the title and the example, and a rule file the help.
    title: str
    help: str
    example: str
    # An optional setting may be `none`.
    optional: bool = False
    choices: Sequence[str] = ()
    aliases: Mapping[str, str] = {}
    least: int = 0
    most: int = 0

    def value(self, text: str, game: Game) -> Any:
        """Read the setting, in a game that has the settings that come before it."""
        if self.optional and (normalize_name(text) == "none" or not text.strip()):
            return _KINDS[self.kind].none
        match self.kind:
            case "choice":
                what = "one of the choices"
                return pick(text, self.choices, what=what, error=RulesError, aliases=self.aliases)
            case "count":
                return read_count(text, what=self.title.lower(), least=self.least, most=self.most)
            case "exposed":
                what = f"exposed dealer cards in {game.shape.title}"
                return read_count(text, what=what, least=0, most=game.shape.most_exposed)
            case "ranking":
                return read_ranking(text, game)
            case "threshold":
                return read_threshold(game.ranking, text)
            case "condition":
                return _read_raise_condition(text, game)
            case "envy":
                return read_envy(text, game)
        return _KINDS[self.kind].read(text)

    def text(self, value: Any) -> str:
        if self.optional and value is None:
            return "none"
        return _KINDS[self.kind].write(value) or "none"


class _Kind(NamedTuple):
    """A kind of value is written one way. `Setting.value` reads those that need more than text."""

    write: Callable[[Any], str]
    read: Callable[[str], Any] = str
    # This is the value of `none`.
    none: object = None


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in re.split("[,;]", text) if item.strip())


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


def _read_limits(text: str) -> tuple[int, int]:
    ends = split_range(text)
    if len(ends) != 2 or read_positive(ends[0]) > read_cents(ends[1]):
        raise RulesError(
            f"{quoted(text)} is not a range. Give the least and the most, as in 5..500."
        )
    return read_cents(ends[0]), read_cents(ends[1])


def _write_amount(cents: int) -> str:
    return credits(cents, grouped=False)


def _write_list(items: tuple[object, ...]) -> str:
    return ",".join(map(str, items))


_KINDS = {
    "amount": _Kind(_write_amount, read_cents),
    "cards": _Kind(write_card_words, read_card_words, 0),
    "choice": _Kind(str),
    "condition": _Kind(lambda when: when.text),
    "count": _Kind(str, none=0),
    "envy": _Kind(write_envy, none={}),
    "exposed": _Kind(str, none=0),
    "fee": _Kind(lambda cents: _write_amount(cents) if cents else "none", read_cents, 0),
    "groups": _Kind(write_groups, read_groups, ()),
    "limits": _Kind(lambda limits: "..".join(map(_write_amount, limits)), _read_limits),
    "names": _Kind(_write_list, _items, ()),
    "positive": _Kind(_write_amount, read_positive),
    "raises": _Kind(_write_list, _read_raises),
    "ranking": _Kind(lambda order: order.name if order else BY_SCORE),
    "score": _Kind(write_score, read_score),
    "share": _Kind(write_share, read_share),
    "threshold": _Kind(lambda hand: hand.name),
}
_TABLES = tomllib.loads((BUNDLED_FOLDER / "settings.toml").read_text(encoding="utf-8"))
SETTINGS = {key: Setting(**table) for key, table in _TABLES.items()}
PROGRESSIVE_KEYS = [key for key in SETTINGS if SETTINGS[key].field.startswith("progressive.")]
