"""A strategy as the product itself says one, turned into clauses."""

import re

from threecard.core.errors import RulesError, quoted
from threecard.core.names import normalize_name
from threecard.text.notation.card_words import read_card_words, write_card_words

_TITLE = re.compile(r"(?i)^[^:]{1,40}: ")  # such as "Best play: "
_AGAINST = re.compile(r"(?i)against (.+?), (?=always|play|fold)(.+)")
_STEP = re.compile(
    r"(?i)(?:always )?(play|raise|fold)(?: ([123])x)?(?: with)?(?: (?:an? )?(.+?))?(?: or (better|higher|lower))?"
)
_THE_REST = re.compile(r"(?i),? (?:and )?fold (?:the rest|otherwise|anything else)$")


def as_clauses(text: str) -> str | None:
    """None unless every sentence is one such as `Against Q, play 3x with a pair or better, play Q-9-2 or better`."""
    if re.search(r"(?i)\bsome from|follow the chart|suits", text):
        raise RulesError(
            f"{quoted(text)} leaves some hands to their suits or to a chart, so it is not a whole strategy. "
            "Use optimal for best play, or chart for the strategy card."
        )
    clauses = []
    for said in filter(None, map(str.strip, _TITLE.sub("", text).split("."))):
        against = _AGAINST.fullmatch(said)
        shown = _shown(against[1]) if against else []
        for step in re.split(
            r"(?i)(?:,| and|, and) (?=play|raise)",
            _THE_REST.sub("", against[2] if against else said),
        ):
            if not (found := _STEP.fullmatch(step)):
                return None
            verb, size, hand, side = found.groups()
            sign = "<=" if (side or "").lower() == "lower" else ">="
            tests = shown + (
                [] if normalize_name(hand or "") in ("", "anyhand") else [f"player {sign} {hand!r}"]
            )
            clauses.append(
                f"{verb}{f'-{size}x' if size else ''} if {' and '.join(tests) or 'True'}"
            )
        if against:
            clauses.append(f"fold if {' and '.join(shown) or 'True'}")
    return "; ".join([*clauses, "fold"]) if clauses else None


def _shown(cards: str) -> list[str]:
    """The condition that one of those cards is exposed. Any other card is what the earlier sentences left."""
    if normalize_name(cards) == "anyothercard":
        return []
    return [
        f"up.count({', '.join(map(repr, write_card_words(read_card_words(cards)).split()))}) > 0"
    ]
