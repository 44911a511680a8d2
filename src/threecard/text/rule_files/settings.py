"""Settings are the rules that are not bets. Options, rule files, logs and forms all use these.

bundled/settings.toml lists them. This module has the kinds of value that they take.
"""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from threecard.cards.deck import RANKS, cards_in, is_suit_blind, rank_of
from threecard.cards.points import MOST_POINTS, SCORES, USUAL_POINTS, Points
from threecard.cards.ranking import RANKINGS, THREE_CARD, Ranking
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
from threecard.core.names import listed, normalize_name, pick
from threecard.game.condition import Condition
from threecard.game.model import ACTION_OF, Game, Shape
from threecard.text.notation.card_words import (
    read_card_word,
    read_card_words,
    read_groups,
    write_card_words,
    write_groups,
)
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.hand_names import hand_names, hand_title
from threecard.text.notation.thresholds import read_threshold
from threecard.text.rule_files.catalogue import BUNDLED_FOLDER
from threecard.text.rule_files.progressive import read_envy, write_envy

BY_SCORE = "score"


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
                # Only `exposed` has no limit of its own, since the game sets that.
                most = self.most or game.shape.most_exposed
                return read_count(text, what=self.title.lower(), least=self.least, most=most)
            case "ranking":
                return _read_ranking(text, game)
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


def named_rankings(shape: Shape) -> dict[str, Ranking]:
    return {ranking.name: ranking for ranking in RANKINGS if ranking.size == shape.best_of}


def _read_ranking(text: str, game: Game) -> Ranking | None:
    """Read a ranking's name, or the hands in order with `>`. Return None for `score`."""
    names = re.split("[>,;]", text)
    if len(names) > 1 and game.shape.best_of == THREE_CARD.size:
        return _read_order(names)
    rankings = named_rankings(game.shape)
    what = f"a ranking of {game.shape.title}"
    name = pick(text, [*rankings, BY_SCORE], what=what, error=RulesError)
    if name == BY_SCORE and not game.score:
        raise RulesError("Hands cannot be ranked by a score until there is one. Set score too.")
    return rankings.get(name)


def _read_order(names: list[str]) -> Ranking:
    lowest, *wanted = THREE_CARD.categories
    order = []
    for name in names:
        hand = hand_names(THREE_CARD).find(name)
        if hand not in THREE_CARD.categories:
            choices = listed(map(hand_title, wanted))
            raise RulesError(f"{quoted(name.strip())} is not a hand to rank. Use {choices}.")
        if hand in order:
            raise RulesError(
                f"It names {hand_title(hand)} twice. Name each hand once, the best first."
            )
        order.append(hand)
    if lowest in order[:-1]:
        raise RulesError("High card is always the lowest hand. Put it last, or leave it out.")
    if missing := [hand_title(hand) for hand in wanted if hand not in order]:
        raise RulesError(f"It leaves out {listed(missing)}. Name all five hands, the best first.")
    best_first = order[: len(wanted)]
    categories = (lowest, *reversed(best_first))
    if categories == THREE_CARD.categories:
        return THREE_CARD
    return Ranking(" > ".join(map(hand_title, best_first)), "the table's own order", 3, categories)


def _read_score(text: str) -> Points:
    """Read a score's name, or a table of points such as `{ A = 11, K = 4 }` or `A:11, K:4`."""
    if not re.search("[=:]", text):
        shown = [*SCORES, "points such as { A = 11, K = 4 }"]
        return SCORES[pick(text, SCORES, what="a score", error=RulesError, shown=shown)]
    points: dict[int, int] = {}
    for entry in re.split("[,;]", text.strip(" {},;")):
        word, _, number = entry.replace(":", "=").partition("=")
        mask = read_card_word(word.strip(" '\""))
        if not is_suit_blind(mask):
            raise RulesError(f"{quoted(word.strip())} is not a rank. Give points by rank: A = 11.")
        for rank in {rank_of(card) for card in cards_in(mask)}:
            if rank in points:
                raise RulesError(f"The points of {RANKS[rank]} are given twice. Give them once.")
            what = f"the points of {RANKS[rank]}"
            points[rank] = read_count(number, what=what, least=-MOST_POINTS, most=MOST_POINTS)
    return Points.table(points)


def _write_score(score: Points) -> str:
    if score.name in SCORES:
        return score.name
    # The ace is always named, so that the table is never empty.
    entries = [
        f"{rank} = {points}"
        for rank, points, usual in zip(RANKS, score.values, USUAL_POINTS, strict=True)
        if points != usual or rank == "A"
    ]
    return f"{{ {', '.join(reversed(entries))} }}"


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
    "fee": _Kind(lambda cents: _write_amount(cents) if cents else "none", read_cents, 0),
    "groups": _Kind(write_groups, read_groups, ()),
    "limits": _Kind(lambda limits: "..".join(map(_write_amount, limits)), _read_limits),
    "names": _Kind(_write_list, _items, ()),
    "positive": _Kind(_write_amount, read_positive),
    "raises": _Kind(_write_list, _read_raises),
    "ranking": _Kind(lambda order: order.name if order else BY_SCORE),
    "score": _Kind(_write_score, _read_score),
    "share": _Kind(write_share, read_share),
    "threshold": _Kind(lambda hand: hand.name),
}
_TABLES = tomllib.loads((BUNDLED_FOLDER / "settings.toml").read_text(encoding="utf-8"))
SETTINGS = {key: Setting(**table) for key, table in _TABLES.items()}
PROGRESSIVE_KEYS = [key for key in SETTINGS if SETTINGS[key].field.startswith("progressive.")]
