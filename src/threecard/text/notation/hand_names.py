"""This module knows what people call hands, and the range of strengths that each name covers."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

from threecard.cards.deck import (
    ACE,
    QUEEN,
    RANK_COUNT,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    write_ranks,
)
from threecard.cards.ranking import STRONGEST, Ranking, plural
from threecard.core.errors import CardError, RulesError, quoted
from threecard.core.names import listed
from threecard.game.wager import line_key
from threecard.text.notation.cards import read_ranks

_WORDS = tomllib.loads(Path(__file__).with_name("hand_words.toml").read_text(encoding="utf-8"))
SYNONYMS: dict[str, list[str]] = _WORDS["synonyms"]
_SUIT_WORDS = {
    ord(symbol): f" {name} " for symbol, name in zip(SUIT_SYMBOLS, SUIT_NAMES, strict=True)
}
_OR_BETTER = re.compile(r"(?i)\W(?:or|and)\W+(?:better|higher)\W*$")
# A royal "in other suits", or in three named ones, is the line beside that for the fourth suit.
_IN_OTHER_SUITS = re.compile(rf"(?:other(?:suits?)?|(?:{'|'.join(SUIT_NAMES)}){{3}})$")


class Span(NamedTuple):
    """A name stands for the strengths from `low` to `high`, both included."""

    low: int
    high: int
    title: str
    # This is a word for `count`: the suit that the hand must be in, or the rank of its group.
    cards: str = ""
    # The cards must also be of one suit, which their strength does not tell.
    suited: bool = False

    @property
    def place(self) -> tuple[int, bool, int]:
        """This sorts lines from the weakest up. Of two that start alike, the narrower is better."""
        return self.low, self.suited, -self.high

    @property
    def or_better(self) -> "Span":
        return Span(self.low, STRONGEST, f"{self.title} or better")

    def covers(self, other: "Span") -> bool:
        return not self.suited and self.low <= other.low and other.high <= self.high


def hand_title(name: str) -> str:
    """Turn a key such as `three-of-a-kind` into `three of a kind`."""
    titles = {"mini-royal-spades": "mini royal in spades", "six-card-royal": "six-card royal"}
    return titles.get(name, name.replace("-", " "))


def with_article(title: str) -> str:
    """Return `a flush` for `flush`, but leave `three of a kind` as it is."""
    return f"a {title}" if title.startswith(tuple(_WORDS["with-article"])) else title


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """Return a key that is equal for `3-of-a-Kind`, `three of a kind` and their like."""
    text = re.sub(r"\ba\W{0,3}k\W{0,3}q\b", "akq", label.casefold().translate(_SUIT_WORDS))
    words = [word for word in re.findall(r"[^\W\d_]+|\d+", text) if word not in _WORDS["filler"]]
    return "".join(_WORDS["same-word"].get(word, word) for word in words)


def keyed(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Map the `label_key` of each name's labels to that name. A name always means itself."""
    others = {label_key(label): name for name, labels in names.items() for label in labels}
    own = {key: name for name in names for key in (label_key(name), name.replace("-", ""))}
    return others | own


def misspelling(label: str, keys: Mapping[str, str]) -> str | None:
    """Return the name that `label` seems a slip for. More or fewer words make another hand."""
    key = label_key(label[:80])
    digits = re.findall(r"\d", key)
    alike = [
        other
        for other in keys
        if abs(len(other) - len(key)) <= 2 and re.findall(r"\d", other) == digits
    ]
    close = difflib.get_close_matches(key, alike, n=1, cutoff=0.8)
    return keys[close[0]] if close else None


def _strengths(low_score: int, scores: int = 1) -> tuple[int, int]:
    """Return the least and the most strength of a run of scores."""
    return 2 * low_score, 2 * (low_score + scores) - 1


class HandNames:
    """These are all the hands that can be named under one ranking, each under a line's key."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.categories = ranking.categories
        self.spans: dict[str, Span] = {}
        self._synonyms: dict[str, list[str]] = {}
        for category in ranking.categories:
            self._add(Span(*self._led_by(category), hand_title(category)))
        for rank in range(RANK_COUNT):
            self._add_hands_of_rank(rank)
        self._add_suited_hands()
        self.labels = keyed(self._synonyms)
        for key, span in list(self.spans.items()):
            if not span.suited:
                self.spans[f"{key}-or-better"] = span.or_better

    def _add(self, span: Span, *synonyms: str) -> None:
        key = line_key(span.title)
        self.spans[key] = span
        self._synonyms[key] = [*SYNONYMS.get(key, ()), *synonyms]

    def _led_by(self, category: str, rank: int | None = None) -> tuple[int, int]:
        """Return the strengths of a category, or of its hands whose first card is of `rank`."""
        # A score is a number in base 16: the category, and then each rank.
        per_rank = 16 ** (self._ranking.size - 1)
        start = self.categories.index(category) * 16 * per_rank
        if rank is None:
            return _strengths(start, 16 * per_rank)
        return _strengths(start + rank * per_rank, per_rank)

    def _add_hands_of_rank(self, rank: int) -> None:
        size = self._ranking.size
        letter = RANKS[rank]
        many = plural(rank)
        # An "A" in a label is taken for the article.
        letters = {letter, letter.replace("T", "10")} - {"A"}
        pair = Span(*self._led_by("pair", rank), f"pair of {many}", letter)
        self._add(pair, many, *(f"pair {short}s" for short in letters))
        if size == 3:
            three = _strengths(self._ranking.score_ranks((rank, rank, rank)))
        else:
            three = self._led_by("three-of-a-kind", rank)
            self._add(Span(*self._led_by("four-of-a-kind", rank), f"four {many}"), f"quad {many}")
        trips = (f"trip {many}", f"trail of {many}", *(f"trip {short}s" for short in letters))
        self._add(Span(*three, f"three {many}", letter), *trips)
        if rank >= size:
            high = Span(*self._led_by("high-card", rank), f"{RANK_NAMES[rank]} high")
            self._add(high, *(f"{short} high" for short in letters))

    def _add_suited_hands(self) -> None:
        size = self._ranking.size
        low, high = _strengths(self._ranking.score_ranks(range(ACE, ACE - size, -1), suited=True))
        self._add(Span(low, high, "mini royal" if size == 3 else "royal flush"))
        if size == 5:
            self._add(Span(high, high, "six-card royal"))
        for key in [key for key in self.spans if "flush" in key or "royal" in key]:
            names = [self.spans[key].title, *self._synonyms[key]]
            is_akq = size == 3 and "royal" in key
            if is_akq:
                names.append("akq")
            for suit in SUIT_NAMES:
                span = Span(*self.spans[key][:2], f"{names[0]} in {suit}", suit, suited=True)
                if is_akq and suit == "spades":
                    # This one hand has a strength of its own.
                    span = span._replace(low=high, suited=False)
                suit_last = [f"{name} {suit}" for name in names]
                self._add(span, *suit_last, *(f"{suit} {name}" for name in names))
        if size == 3:
            trips = self.spans["three-of-a-kind"]
            self._add(trips._replace(title="suited three of a kind", suited=True))

    @cached_property
    def described(self) -> dict[str, Span]:
        """This maps the `label_key` of each description, such as `a queen-high flush`."""
        ranking = self._ranking
        scores: dict[str, list[int]] = {}
        for ranks in combinations_with_replacement(range(RANK_COUNT), ranking.size):
            for suited in _suitings(ranks):
                score = ranking.score_ranks(ranks, suited=suited)
                scores.setdefault(ranking.describe(score), []).append(score)
        return {
            label_key(words): Span(2 * min(own), 2 * max(own) + 1, words)
            for words, own in scores.items()
        }

    def find(self, label: str) -> str | None:
        """Return the key of the hand that `label` names."""
        words = label_key(label)
        if key := self.labels.get(words):
            wider = f"{key}-or-better"
            return wider if _OR_BETTER.search(label) and wider in self.spans else key
        royal = _IN_OTHER_SUITS.sub("", words)
        key = self.labels.get("miniroyal" if royal == "akq" and royal != words else royal)
        return key if key and key.endswith(("royal", "royal-flush")) else None


hand_names = cache(HandNames)


def _suitings(ranks: tuple[int, ...]) -> list[bool]:
    """Return whether these ranks can be unsuited, and whether suited, as `False` and `True`."""
    if ranks.count(ranks[0]) == 5:
        return []
    # Only three-card games are dealt from a shoe, where a pair can be suited.
    if len(ranks) == 3 or len(set(ranks)) == len(ranks):
        return [False, True]
    return [False]


def read_span(ranking: Ranking, text: str) -> Span:
    """Read a hand's name, or ranks for that one hand: `flush or better`, `7-4-2 suited`."""
    words = text.casefold().strip()
    names = hand_names(ranking)
    span = _read_ranks(ranking, _OR_BETTER.sub("", words))
    if not span and (key := names.find(words)):
        return names.spans[key]
    if span := span or names.described.get(label_key(words)):
        return span.or_better if _OR_BETTER.search(words) else span
    meant = misspelling(words, names.labels)
    hint = f" Did you mean {names.spans[meant].title!r}?" if meant else ""
    usual = [repr(hand_title(name)) for name in (*ranking.categories, "pair-of-aces")]
    example = write_ranks((QUEEN, *range(ranking.size, 1, -1)))
    raise RulesError(
        f"{quoted(text)} is not a hand of {ranking.size} cards.{hint} "
        f"Use {listed(usual, 'or')}, or ranks: '{example}'."
    )


def _read_ranks(ranking: Ranking, words: str) -> Span | None:
    bare = words.removesuffix("suited")
    suited = bare != words
    try:
        ranks = read_ranks(bare) if re.fullmatch(r"[\dtjqka\s,/–-]+", bare) else ()
    except CardError:
        return None
    if len(ranks) != ranking.size or suited not in _suitings(ranks):
        return None
    score = ranking.score_ranks(ranks, suited=suited)
    if suited and len(set(ranks)) == 1:
        return Span(*_strengths(score), f"{ranking.label(score)} suited", suited=True)
    return Span(*_strengths(score), ranking.label(score))
