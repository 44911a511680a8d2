"""What people call hands, and the range of strengths that each name stands for.

A strength is twice a score, plus one for the hands that paytables set above their equals: the mini royal in spades,
and the six-card royal. So every name is one range of strengths, though suits never decide who wins.
"""

import difflib
import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import permutations
from typing import NamedTuple

from threecard.core.card_text import read_ranks
from threecard.core.cards import ACE, RANK_NAMES, RANKS, SPADES, Cards, card_mask, write_ranks
from threecard.core.errors import CardError, RulesError, quoted
from threecard.core.names import listed
from threecard.core.ranking import Ranking, plural

STRONGEST = 1 << 26  # above any strength

_SAME_WORD = {
    **{"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"},
    **{"color": "colour", "colors": "colour", "colours": "colour", "cards": "card", "pairs": "pair", "pr": "pair"},
    **{"str": "straight", "strt": "straight", "fl": "flush", "spade": "spades", "ace": "aces", "same": "1"},
    "deuces": "twos",
}
_FILLER = {"a", "an", "of", "in", "the", "any", "all", "pays", "pay", "wins", "or", "and", "better", "are"}
_ROYAL = (
    *("royal", "royal flush", "royal straight flush", "mini royal flush", "3 card royal", "3 card royal flush"),
    *("akq suited", "suited akq", "ace king queen suited", "akq same suit", "mr"),
)
_NOT_SPADES = tuple(map(" ".join, permutations(("hearts", "diamonds", "clubs"))))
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
    "six-card-royal": ("super royal", "super royal flush", "6 card royal flush", "6 card super royal"),
    "mini-royal": (
        *_ROYAL,
        *(f"{royal} {suits}" for royal in ("mini royal", "akq", "royal") for suits in ("other suits", *_NOT_SPADES)),
    ),
    "mini-royal-spades": (
        *(form for royal in ("mini royal", "akq", *_ROYAL) for form in (f"{royal} spades", f"spades {royal}")),
        "jackpot",
    ),
}


class Span(NamedTuple):
    """Strengths from `low` to `high`, both included."""

    low: int
    high: int
    title: str


def hand_title(name: str) -> str:
    """`three-of-a-kind` as `three of a kind`."""
    titles = {"mini-royal-spades": "mini royal in spades", "six-card-royal": "six-card royal"}
    return titles.get(name, name.replace("-", " "))


def with_article(title: str) -> str:
    """`a flush`, but `three of a kind`."""
    takes_one = title.startswith(("pair", "flush", "straight", "full", "mini", "royal", "six-card"))
    return f"a {title}" if takes_one else title


def label_key(label: str) -> str:
    """Equal for the ways of writing one name: `3-of-a-Kind` and `three of a kind`."""
    text = re.sub(r"\ba\W{0,3}k\W{0,3}q\b", "akq", label.casefold().replace("♠", " spades "))
    words = re.findall(r"[^\W\d_]+|\d+", text)
    return "".join(_SAME_WORD.get(word, word) for word in words if word not in _FILLER)


def keyed(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """By `label_key`, the name that each of its other labels means. A name's own key always means itself."""
    others = {label_key(label): name for name, labels in names.items() for label in labels}
    return others | {key: name for name in names for key in (label_key(name), name.replace("-", ""))}


def misspelling(label: str, keys: Mapping[str, str]) -> str | None:
    """The name that `label` seems a slip for. More or fewer words make another hand, so they are never a slip."""
    key = label_key(label[:80])
    alike = [other for other in keys if abs(len(other) - len(key)) <= 2 and _digits(other) == _digits(key)]
    close = difflib.get_close_matches(key, alike, n=1, cutoff=0.8)
    return keys[close[0]] if close else None


def _digits(key: str) -> list[str]:
    return re.findall(r"\d", key)


@cache
def crowned(ranking: Ranking) -> frozenset[int]:
    """The masks of the hands whose strength is odd."""
    if ranking.size == 3:
        return frozenset({card_mask(SPADES * 13 + ACE - step for step in range(3))})
    if ranking.size == 5:
        return frozenset(card_mask(suit * 13 + ACE - step for step in range(6)) for suit in range(4))
    return frozenset()


def strength(ranking: Ranking, cards: Cards) -> int:
    return 2 * ranking.score(cards) + (card_mask(cards) in crowned(ranking))


def _led_by(ranking: Ranking, category: str, rank: int | None = None) -> tuple[int, int]:
    """The strengths of a category, or of its hands whose most important card is of `rank`."""
    start, width = ranking.categories.index(category) << 4 * ranking.size, 1 << 4 * ranking.size
    if rank is not None:
        width >>= 4
        start += rank * width
    return 2 * start, 2 * (start + width) - 1


def _only(score: int) -> tuple[int, int]:
    return 2 * score, 2 * score + 1


@cache
def named_spans(ranking: Ranking) -> dict[str, Span]:
    ends = {category: _led_by(ranking, category) for category in ranking.categories}
    for rank in range(13):
        ends[f"pair-of-{plural(rank)}"] = _led_by(ranking, "pair", rank)
        if rank >= ranking.size:
            ends[f"{RANK_NAMES[rank]}-high"] = _led_by(ranking, "high-card", rank)
        if ranking.size == 3:
            ends[f"three-{plural(rank)}"] = _only(ranking.score_ranks((rank,) * 3))
        else:
            ends[f"three-{plural(rank)}"] = _led_by(ranking, "three-of-a-kind", rank)
            ends[f"four-{plural(rank)}"] = _led_by(ranking, "four-of-a-kind", rank)
    royal = _only(ranking.score_ranks(range(ACE, ACE - ranking.size, -1), suited=True))
    ends["mini-royal" if ranking.size == 3 else "royal-flush"] = royal
    if crowned(ranking):
        ends["mini-royal-spades" if ranking.size == 3 else "six-card-royal"] = royal[1], royal[1]
    return {name: Span(low, high, hand_title(name)) for name, (low, high) in ends.items()}


@cache
def _span_keys(ranking: Ranking) -> dict[str, str]:
    labels = {name: list(SYNONYMS.get(name, ())) for name in named_spans(ranking)}
    for rank in range(13):
        for short in {RANKS[rank], RANKS[rank].replace("T", "10")} - {"A"}:
            labels[f"pair-of-{plural(rank)}"].append(f"pair of {short}s")
            labels[f"three-{plural(rank)}"].append(f"trip {short}s")
            labels.get(f"{RANK_NAMES[rank]}-high", []).append(f"{short} high")
        labels[f"pair-of-{plural(rank)}"].append(plural(rank))
        labels[f"three-{plural(rank)}"].append(f"trip {plural(rank)}")
        labels.get(f"four-{plural(rank)}", []).append(f"quad {plural(rank)}")
    return keyed(labels)


def read_span(ranking: Ranking, text: str) -> Span:
    """A hand's name, or ranks for that one hand: `pair of aces`, `flush or better`, `Q-6-4`, `7-4-2 suited`."""
    words = text.casefold().strip()
    if words.endswith(" or better"):
        least = read_span(ranking, text.strip()[: -len(" or better")])
        return Span(least.low, STRONGEST, f"{least.title} or better")
    if span := _read_ranks(ranking, words):
        return span
    keys = _span_keys(ranking)
    if label_key(words) in keys:
        return named_spans(ranking)[keys[label_key(words)]]
    hint = f" Did you mean {hand_title(meant)!r}?" if (meant := misspelling(words, keys)) else ""
    example = write_ranks((10, *range(ranking.size, 1, -1)))
    names = listed([*(repr(hand_title(name)) for name in ranking.categories), "'pair of aces'"], "or")
    raise RulesError(f"{quoted(text)} is not a hand of {ranking.size} cards.{hint} Use {names}, or ranks: '{example}'.")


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
    return write_ranks(ranking.ranks(score)) + (" suited" if "flush" in ranking.category(score) else "")
