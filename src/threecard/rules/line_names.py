"""What casinos call the lines of a paytable."""

import difflib
import re
from functools import cache
from itertools import permutations

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import listed
from threecard.rules.games import BetKind
from threecard.rules.grades import grade_title

_SAME_WORD = {
    **{"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"},
    **{"color": "colour", "colors": "colour", "colours": "colour", "cards": "card", "pairs": "pair", "pr": "pair"},
    **{"str": "straight", "strt": "straight", "fl": "flush", "spade": "spades", "ace": "aces", "same": "1"},
}
_FILLER = {"a", "an", "of", "in", "the", "any", "all", "pays", "pay", "pays out", "wins", "or", "better", "are"}
_ROYAL = ("royal", "royal flush", "mini royal flush", "akq suited", "suited akq", "ace king queen suited", "mr")
_NOT_SPADES = tuple(map(" ".join, permutations(("hearts", "diamonds", "clubs"))))
_SYNONYMS = {
    "pair": ("one pair",),
    "pair-of-aces": ("aces", "aces up", "aa", "pair aa"),
    "straight": ("run",),
    "three-of-a-kind": ("trips", "trip", "triple", "triples", "set", "3oak", "3k", "3 kind", "prial"),
    "four-of-a-kind": ("quads", "quad", "4oak", "4k", "4 kind"),
    "full-house": ("boat", "fh"),
    "straight-flush": ("sf", "running flush"),
    "royal-flush": ("royal", "rf", "5 card royal", "5 card royal flush"),
    "six-card-royal": ("super royal", "super royal flush", "6 card royal flush", "6 card super royal"),
    "mini-royal": (
        *_ROYAL,
        *(f"{royal} {suits}" for royal in ("mini royal", "akq") for suits in ("other suits", *_NOT_SPADES)),
    ),
    "mini-royal-spades": (
        *(form for royal in ("mini royal", "akq", *_ROYAL) for form in (f"{royal} spades", f"spades {royal}")),
        "jackpot",
    ),
    "three-of-one-colour": ("3 card 1 colour", "3 card", "same colour", "3 colour", "3 card colour match", "prime"),
    "six-of-one-colour": ("6 card 1 colour", "6 card", "all 6", "6 colour", "6 card colour match"),
}


def _key(label: str) -> str:
    text = re.sub(r"\ba\W*k\W*q\b", "akq", label.casefold().replace("♠", " spades "))
    words = re.findall(r"[^\W\d_]+|\d+", text)
    return "".join(_SAME_WORD.get(word, word) for word in words if word not in _FILLER)


@cache
def _names(kind: BetKind) -> dict[str, str]:
    return {
        key: grade
        for grade in kind.payable
        for name in (grade, *_SYNONYMS.get(grade, ()))
        for key in (_key(name), re.sub(r"[ -]", "", name))
    }


def find_line(kind: BetKind, label: str) -> str | None:
    """The line that `label` names, with or without a remark in brackets."""
    names = _names(kind)
    remark = re.search(r"\(([^()]*)\)", label)
    if remark and _key(label) not in names:
        line = names.get(_key(label.replace(remark[0], " ")))
        # A remark may restate the hand, but one that narrows it ("Pair (jacks up)") changes what is paid.
        return line if line and names.get(_key(remark[1])) == line else None
    return names.get(_key(label))


def read_line_name(kind: BetKind, label: str) -> str:
    if line := find_line(kind, label):
        return line
    names = _names(kind)
    close = difflib.get_close_matches(_key(label[:80]), names, n=1, cutoff=0.7)
    hint = f" Did you mean {grade_title(names[close[0]])!r}?" if close else ""
    choices = listed(map(grade_title, kind.payable), "or")
    raise PaytableError(f"{quoted(label)} is not a line of {kind.title}.{hint} Use {choices}; or remove that line.")
