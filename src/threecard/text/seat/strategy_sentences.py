"""Turns a strategy, as the product itself says one, into the text of its clauses."""

import re

from threecard.core.errors import RulesError, quoted
from threecard.core.names import normalize_name
from threecard.game.strategy import reaching
from threecard.text.notation.card_words import read_card_words, write_card_words
from threecard.text.notation.thresholds import read_threshold
from threecard.text.rule_files.rules import Rules

THE_REST = re.compile(r"(?i),? (?:and )?fold (?:the rest|otherwise|anything else)$")
_TITLE = re.compile(r"^[^:]{1,40}: ")  # such as "Best play: "
_AGAINST = re.compile(r"(?i)against (.+?), (?=always|play|raise|fold)(.+)")
_BETWEEN_STEPS = re.compile(r"(?i)(?:,| and|, and) (?=play|raise)")
_STEP = re.compile(
    r"(?i)(?:always )?(?P<verb>play|raise|fold)(?: (?P<size>[123]x))?(?: with)?"
    r"(?: (?:an? )?(?P<hand>.+?))?(?: or (?P<side>better|higher|more|lower|less))?"
)


def as_clauses(rules: Rules, text: str) -> str | None:
    """Return None unless each sentence is one such as `Against Q, play Q-9-2 or better`."""
    if re.search(r"(?i)follow the chart|\bsuits\b|only when", text):
        raise RulesError(
            f"{quoted(text)} leaves some hands to their suits or to a chart, so it is not a whole "
            "strategy. Use optimal for best play, or chart for the strategy card."
        )
    clauses = []
    for said in filter(None, map(str.strip, _TITLE.sub("", text).split("."))):
        against = _AGAINST.fullmatch(said)
        shown = _exposed(against[1]) if against else "True"
        steps = THE_REST.sub("", against[2] if against else said)
        for words in _BETWEEN_STEPS.split(steps):
            step = _STEP.fullmatch(words)
            if not step:
                return None
            held = _held(rules, step["hand"] or "", (step["side"] or "").lower())
            clauses.append(f"{step['verb']} {step['size'] or ''} if {shown} and {held}")
        if against:
            clauses.append(f"fold if {shown}")
    return "; ".join([*clauses, "fold"]) if clauses else None


def _held(rules: Rules, hand: str, side: str) -> str:
    """Return the condition that the seat holds that hand, or one on that side of it."""
    if normalize_name(hand) in ("", "anyhand"):
        return "True"
    rising = side not in ("lower", "less")
    if rules.by_score:
        if side in ("", "better"):
            rising = rules.wins != "low"
        return reaching(rules, read_threshold(rules.ranking, hand).low, hand, rising=rising).text
    return f"player {'>=' if rising else '<='} {hand!r}"


def _exposed(cards: str) -> str:
    """Return the condition that one of those cards is exposed."""
    if normalize_name(cards) == "anyothercard":
        # The earlier sentences have taken all the rest.
        return "True"
    words = write_card_words(read_card_words(cards)).split()
    return f"up.count({', '.join(map(repr, words))}) > 0"
