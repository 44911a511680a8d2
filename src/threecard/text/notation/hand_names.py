"""What people call hands, and the range of strengths that each name stands for."""

import difflib
import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple

from threecard.cards.deck import (
    ACE,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Cards,
    write_cards,
    write_ranks,
)
from threecard.cards.ranking import STRONGEST, Ranking, plural
from threecard.core.errors import CardError, RulesError, quoted
from threecard.core.names import listed
from threecard.game.wager import line_key
from threecard.text.notation.cards import read_ranks

_SAME_WORD = {
    **{"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"},
    **{
        "color": "colour",
        "colors": "colour",
        "colours": "colour",
        "cards": "card",
        "pairs": "pair",
        "pr": "pair",
    },
    **{
        "str": "straight",
        "strt": "straight",
        "fl": "flush",
        "spade": "spades",
        "ace": "aces",
        "same": "1",
    },
    **{
        "flushes": "flush",
        "straights": "straight",
        "royals": "royal",
        "houses": "house",
        "kinds": "kind",
    },
    **{"sequences": "sequence", "trails": "trail", "runs": "run", "prials": "prial"},
    **{"deuces": "twos", "heart": "hearts", "diamond": "diamonds", "club": "clubs"},
}
_SUIT_WORDS = str.maketrans(
    {symbol: f" {name} " for symbol, name in zip(SUIT_SYMBOLS, SUIT_NAMES, strict=True)}
)
_FILLER = {
    "a",
    "an",
    "of",
    "in",
    "the",
    "any",
    "all",
    "pays",
    "pay",
    "wins",
    "or",
    "and",
    "better",
    "higher",
    "are",
}
_OR_BETTER = re.compile(r"(?i)\W(?:or|and)\W+(?:better|higher)\W*$")
_ROYAL = (
    *(
        "royal",
        "royal flush",
        "royal straight flush",
        "mini royal flush",
        "3 card royal",
        "3 card royal flush",
    ),
    *("akq suited", "suited akq", "ace king queen suited", "akq same suit", "mr"),
)
# A royal `in other suits`, or in three named ones, is the line beside that for the fourth suit.
_IN_OTHER_SUITS = re.compile(rf"(?:other(?:suits?)?|(?:{'|'.join(SUIT_NAMES)}){{3}})$")
SYNONYMS = {
    "pair": ("one pair", "double", "2 of a kind"),
    "pair-of-aces": ("aces", "aces up", "aa", "pair aa", "2 aces"),
    "two-pair": ("2p",),
    "straight": ("run", "sequence", "normal run", "impure sequence"),
    "flush": ("colour",),
    "three-of-a-kind": (
        "trips",
        "trip",
        "triple",
        "triples",
        "triplets",
        "set",
        "3oak",
        "3k",
        "prial",
        "trail",
        "trio",
    ),
    "four-of-a-kind": ("quads", "quad", "4oak", "4k"),
    "full-house": ("boat", "fh", "full boat"),
    "straight-flush": ("sf", "running flush", "pure sequence", "pure run", "suited straight"),
    "royal-flush": ("royal", "rf", "royal straight flush", "5 card royal", "5 card royal flush"),
    "six-card-royal": (
        "super royal",
        "super royal flush",
        "6 card royal flush",
        "6 card super royal",
    ),
    "mini-royal": _ROYAL,
    "mini-royal-spades": ("jackpot",),
}


class Span(NamedTuple):
    """Strengths from `low` to `high`, both included."""

    low: int
    high: int
    title: str
    cards: str = (
        ""  # a word for `count`: the suit that it is confined to, or the rank that it is a group of
    )
    suited: bool = False

    @property
    def place(self) -> tuple[int, bool, int]:
        """Sorts lines from the weakest up. Of two that start alike, the narrower is the better."""
        return self.low, self.suited, -self.high


def hand_title(name: str) -> str:
    """`three-of-a-kind` as `three of a kind`."""
    titles = {"mini-royal-spades": "mini royal in spades", "six-card-royal": "six-card royal"}
    return titles.get(name, name.replace("-", " "))


def with_article(title: str) -> str:
    """`a flush`, but `three of a kind`."""
    takes_one = title.startswith(
        (
            "pair",
            "flush",
            "straight",
            "full",
            "mini",
            "royal",
            "six-card",
            "trail",
            "pure",
            "sequence",
            "colour",
        )
    )
    return f"a {title}" if takes_one else title


def label_key(label: str) -> str:
    """Equal for the ways of writing one name: `3-of-a-Kind` and `three of a kind`."""
    text = re.sub(r"\ba\W{0,3}k\W{0,3}q\b", "akq", label.casefold().translate(_SUIT_WORDS))
    words = re.findall(r"[^\W\d_]+|\d+", text)
    return "".join(_SAME_WORD.get(word, word) for word in words if word not in _FILLER)


def keyed(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """By `label_key`, the name that each of its other labels means. A name's own key always means itself."""
    others = {label_key(label): name for name, labels in names.items() for label in labels}
    return others | {
        key: name for name in names for key in (label_key(name), name.replace("-", ""))
    }


def misspelling(label: str, keys: Mapping[str, str]) -> str | None:
    """The name that `label` seems a slip for. More or fewer words make another hand, so they are never a slip."""
    key = label_key(label[:80])
    alike = [
        other
        for other in keys
        if abs(len(other) - len(key)) <= 2 and _digits(other) == _digits(key)
    ]
    close = difflib.get_close_matches(key, alike, n=1, cutoff=0.8)
    return keys[close[0]] if close else None


def _digits(key: str) -> list[str]:
    return re.findall(r"\d", key)


def _led_by(ranking: Ranking, category: str, rank: int | None = None) -> tuple[int, int]:
    """The strengths of a category, or of its hands whose most important card is of `rank`."""
    start, width = ranking.categories.index(category) << 4 * ranking.size, 1 << 4 * ranking.size
    if rank is not None:
        width >>= 4
        start += rank * width
    return 2 * start, 2 * (start + width) - 1


def _only(score: int) -> tuple[int, int]:
    return 2 * score, 2 * score + 1


class HandNames:
    """Every hand that can be named under one ranking. A hand's key is its title as a line's key."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.spans: dict[str, Span] = {}
        self._others: dict[str, list[str]] = {}
        for category in ranking.categories:
            self._add(hand_title(category), _led_by(ranking, category))
        for rank in range(13):
            self._add_hands_of_rank(ranking, rank)
        royal = _only(ranking.score_ranks(range(ACE, ACE - ranking.size, -1), suited=True))
        self._add("mini royal" if ranking.size == 3 else "royal flush", royal)
        if ranking.size == 5:
            self._add("six-card royal", (royal[1], royal[1]))
        for key in [key for key in self.spans if "flush" in key or "royal" in key]:
            low, high, title, *_ = self.spans[key]
            is_akq = ranking.size == 3 and (low, high) == royal
            names = (title, *self._others[key], *["akq"] * is_akq)
            for suit in SUIT_NAMES:
                others = (
                    *(f"{name} {suit}" for name in names),
                    *(f"{suit} {name}" for name in names),
                )
                special_royals = is_akq and suit == "spades"
                self._add(
                    f"{title} in {suit}",
                    (high if special_royals else low, high),
                    *others,
                    cards=suit,
                    suited=not special_royals,
                )
        self.labels = keyed(self._others)
        for key, span in list(self.spans.items()):
            if not span.suited:
                self.spans[f"{key}-or-better"] = Span(
                    span.low, STRONGEST, f"{span.title} or better"
                )

    def _add(
        self, title: str, ends: tuple[int, int], *others: str, cards: str = "", suited: bool = False
    ) -> None:
        key = line_key(title)
        self.spans[key], self._others[key] = (
            Span(*ends, title, cards, suited),
            [*SYNONYMS.get(key, ()), *others],
        )

    def _add_hands_of_rank(self, ranking: Ranking, rank: int) -> None:
        many, letters = plural(rank), {RANKS[rank], RANKS[rank].replace("T", "10")} - {"A"}
        pairs, trips = ([f"{word} {letter}s" for letter in letters] for word in ("pair", "trip"))
        self._add(
            f"pair of {many}", _led_by(ranking, "pair", rank), many, *pairs, cards=RANKS[rank]
        )
        three = (
            _only(ranking.score_ranks((rank,) * 3))
            if ranking.size == 3
            else _led_by(ranking, "three-of-a-kind", rank)
        )
        self._add(
            f"three {many}", three, f"trip {many}", f"trail of {many}", *trips, cards=RANKS[rank]
        )
        if ranking.size > 3:
            self._add(f"four {many}", _led_by(ranking, "four-of-a-kind", rank), f"quad {many}")
        if rank >= ranking.size:
            highs = (f"{letter} high" for letter in letters)
            self._add(f"{RANK_NAMES[rank]} high", _led_by(ranking, "high-card", rank), *highs)

    @cached_property
    def described(self) -> dict[str, Span]:
        """By `label_key`: each hand as `Ranking.describe` says it, such as `a queen-high flush`."""
        ranking, scores = self._ranking, dict[str, list[int]]()
        for ranks in combinations_with_replacement(range(13), ranking.size):
            for suited in (False, True)[
                : (len(set(ranks)) == len(ranks)) + (ranks.count(ranks[0]) < 5)
            ]:
                score = ranking.score_ranks(ranks, suited=suited)
                scores.setdefault(ranking.describe(score), []).append(score)
        return {
            label_key(words): Span(2 * min(own), 2 * max(own) + 1, words)
            for words, own in scores.items()
        }

    def find(self, label: str) -> str | None:
        key = self.labels.get(label_key(label))
        if not key and (hand := _IN_OTHER_SUITS.sub("", label_key(label))) != label_key(label):
            key = self.labels.get("miniroyal" if hand == "akq" else hand)
            return key if key and key.endswith(("royal", "royal-flush")) else None
        wider = f"{key}-or-better"
        return wider if _OR_BETTER.search(label) and wider in self.spans else key


hand_names = cache(HandNames)


def read_span(ranking: Ranking, text: str) -> Span:
    """A hand's name, or ranks for that one hand: `pair of aces`, `flush or better`, `Q-6-4`, `7-4-2 suited`."""
    words, names = text.casefold().strip(), hand_names(ranking)
    if span := _read_ranks(ranking, _OR_BETTER.sub("", words)):
        return (
            Span(span.low, STRONGEST, f"{span.title} or better")
            if _OR_BETTER.search(words)
            else span
        )
    if key := names.find(words):
        return names.spans[key]
    if span := names.described.get(label_key(words)):
        return (
            Span(span.low, STRONGEST, f"{span.title} or better")
            if _OR_BETTER.search(words)
            else span
        )
    hint = (
        f" Did you mean {names.spans[meant].title!r}?"
        if (meant := misspelling(words, names.labels))
        else ""
    )
    example = write_ranks((10, *range(ranking.size, 1, -1)))
    usual = listed(
        [*(repr(hand_title(name)) for name in ranking.categories), "'pair of aces'"], "or"
    )
    raise RulesError(
        f"{quoted(text)} is not a hand of {ranking.size} cards.{hint} Use {usual}, or ranks: '{example}'."
    )


def _read_ranks(ranking: Ranking, words: str) -> Span | None:
    bare = words.removesuffix("suited")
    try:
        ranks = read_ranks(bare) if re.fullmatch(r"[\dtjqka\s,/–-]+", bare) else ()
    except CardError:
        return None
    suited = bare != words
    if len(ranks) != ranking.size or (suited and len(set(ranks)) < len(ranks)):
        return None
    score = ranking.score_ranks(ranks, suited=suited)
    return Span(*_only(score), score_name(ranking, score))


def score_name(ranking: Ranking, score: int) -> str:
    """`Q-6-4`, or `7-4-2 suited`: text that `read_span` reads as this one score."""
    return write_ranks(ranking.ranks(score)) + (
        " suited" if "flush" in ranking.category(score) else ""
    )


def hand_words(ranking: Ranking, cards: Cards) -> str:
    """As `Ranking.describe`, and with what each wild card stood for: `a pair of kings, with 2c as Kd`."""
    pairs = zip(cards, ranking.stands_for(cards), strict=True)
    changed = [
        f"{write_cards([card])} as {write_cards([meant])}" for card, meant in pairs if card != meant
    ]
    return ranking.describe(ranking.score(cards)) + (f", with {listed(changed)}" if changed else "")
