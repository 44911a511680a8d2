"""Reads a strategy: a name, the weakest hand to play, sentences, conditions or a function."""

import re
from collections.abc import Callable
from functools import partial

from threecard.cards.deck import write_cards
from threecard.cards.ranking import Hand
from threecard.core.errors import LimitError, RulesError, ThreecardError, located, quoted
from threecard.core.names import normalize_name, pick
from threecard.game.condition import ALWAYS, COMPARISONS, Condition
from threecard.game.model import RAISE_OF, Threshold
from threecard.game.strategy import CHART, OPTIMAL, Clause, Strategy, all_of, reaching
from threecard.game.wager import ANTE
from threecard.text.notation.card_words import read_card_words, write_card_words
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.thresholds import read_threshold
from threecard.text.rule_files.catalogue import named_strategies
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_action

MOST_CLAUSES = 400
_ALIASES = {
    "best": "optimal",
    "best-play": "optimal",
    "perfect": "optimal",
    "perfect-play": "optimal",
    "always-play": "always",
    "never-fold": "always",
    "mimic-the-dealer": "mimic",
    "the-simple-strategy": "simple",
    "the-chart": "chart",
    "strategy-card": "chart",
    "the-strategy-card": "chart",
}
_THRESHOLD = r"(?i)(?:play |raise )?(?:with )?([\dtjqka ,/–-]{1,40}(?:high|points)?)"


def strategy_names(rules: Rules) -> tuple[str, ...]:
    return (OPTIMAL.name, "always", *named_strategies(rules.shape), CHART.name)


def read_strategy(rules: Rules, source: object) -> Strategy:
    if isinstance(source, Strategy):
        return source
    if callable(source):
        # Each wrapper is new to the caches, since what the function reads may have changed.
        function = partial(_antes_raised, rules, source)
        return Strategy(getattr(source, "__name__", "function"), function=function)
    text = " ".join(str(source).split())
    names = {normalize_name(alias): name for alias, name in _ALIASES.items()}
    text = names.get(normalize_name(text), text)
    if ANTE not in rules.wagers and normalize_name(text) != OPTIMAL.name:
        raise RulesError(
            "These rules have no Ante, so there is no decision, and no strategy to choose. "
            "Leave it out."
        )
    if re.search(r"(?i)\bif\b|;", text):
        return Strategy(text, _read_clauses(rules, text))
    plain = THE_REST.sub("", text.removesuffix("."))
    if found := re.fullmatch(rf"{_THRESHOLD}(?: {rules.or_better})?", plain):
        weakest = read_threshold(rules.ranking, found[1])
        is_usual = rules.or_better == "or better"
        name = weakest.name if is_usual else f"{weakest.name} {rules.or_better}"
        return Strategy(name, _from_hand(rules, weakest, rules.raises[0]))
    if clauses := _sentences_as_clauses(rules, text):
        return Strategy(text, _read_clauses(rules, clauses))
    return _named_strategy(rules, text)


def _named_strategy(rules: Rules, text: str) -> Strategy:
    what = 'a strategy for this game, nor the weakest hand to play, nor "play if CONDITION"'
    name = pick(text, strategy_names(rules), what=what, error=RulesError, aliases=_ALIASES)
    if name in (OPTIMAL.name, CHART.name):
        return Strategy(name)
    if name == "always":
        return Strategy(name, (Clause(rules.raises[0], ALWAYS),))
    clauses: list[Clause] = []
    for hand, wanted in named_strategies(rules.shape)[name]:
        weakest = (
            rules.qualifying_hand if hand == "qualifier" else read_threshold(rules.ranking, hand)
        )
        nearest = min(rules.raises, key=lambda size: abs(size - wanted))
        clauses += _from_hand(rules, weakest, nearest)
    return Strategy(name, tuple(clauses))


def _from_hand(rules: Rules, weakest: Threshold | None, antes: int) -> tuple[Clause, ...]:
    """Raise with that hand or better. A hand that may not raise so much makes the least raise."""
    reached = ALWAYS
    if weakest:
        reached = reaching(rules, weakest.low, weakest.name, rising=rules.wins != "low")
    if antes > rules.raises[0] and rules.raise_more_when:
        allowed = all_of(reached, rules.raise_more_when)
        return Clause(antes, allowed), Clause(rules.raises[0], reached)
    return (Clause(antes, reached),)


def _antes_raised(
    rules: Rules, function: Callable[..., object], hand: Hand, up: tuple[str, ...]
) -> int:
    """Ask a user's function for its action."""
    answer = function(hand, up)
    if isinstance(answer, str) and answer in rules.actions:
        return RAISE_OF[answer]
    try:
        return RAISE_OF[read_action(rules, answer)]
    except ThreecardError as error:
        cards = write_cards(hand._held)
        against = f" against {' '.join(up)}" if up else ""
        raise RulesError(
            f"With {cards}{against}, the strategy answered {quoted(answer)}. {error}"
        ) from None


def _read_clauses(rules: Rules, text: str) -> tuple[Clause, ...]:
    """Read `play-3x if player >= 'pair'; play`. An action alone takes every hand that is left."""
    parts = [part.strip() for part in text.split(";") if part.strip()]
    if not parts:
        raise RulesError(
            f"{quoted(text)} has no clause. Write one such as \"play if player >= 'pair'\"."
        )
    if len(parts) > MOST_CLAUSES:
        raise LimitError(
            f"A strategy may have {MOST_CLAUSES} clauses, and this one has {len(parts):,}."
        )
    clauses = []
    for part in parts:
        with located(f"Strategy, at {quoted(part)}"):
            action, *condition = re.split(r"(?i) if\b", part, maxsplit=1)
            action = re.sub(r"(?i)\b(else|otherwise)\b,?", "", action)
            when = _read_visible(rules, condition[0]) if condition else ALWAYS
            clauses.append(Clause(RAISE_OF[read_action(rules, action.strip())], when))
    if not any(antes or when == ALWAYS for antes, when in clauses):
        raise RulesError(
            f"{quoted(text)} never plays, since a hand that no clause takes is folded. "
            "End it with '; play'."
        )
    return tuple(clauses)


def _read_visible(rules: Rules, text: str) -> Condition:
    """Read a condition in any letter case, and refuse one about what the seat cannot see."""
    outside_quotes = re.sub(r"('[^']*')|\w+", lambda word: word[1] or word[0].lower(), text)
    when = read_condition(re.sub(r"\btrue\b", "True", outside_quotes), rules.poker, rules.score)
    visible = {"player", "up"}
    if rules.exposed == rules.shape.dealer_cards:
        visible |= {"dealer", "both", "qualified", *COMPARISONS}
    if hidden := sorted(when.mentions - visible):
        raise RulesError(
            f"The seat cannot see {hidden[0]!r} when it decides, whatever hand it holds. "
            "Use player, and up for the exposed cards."
        )
    return when


THE_REST = re.compile(r"(?i),? (?:and )?fold (?:the rest|otherwise|anything else)$")
_TITLE = re.compile(r"^[^:]{1,40}: ")  # such as "Best play: "
_AGAINST = re.compile(r"(?i)against (.+?), (?=always|play|raise|fold)(.+)")
_BETWEEN_STEPS = re.compile(r"(?i)(?:,| and|, and) (?=play|raise)")
_STEP = re.compile(
    r"(?i)(?:always )?(?P<verb>play|raise|fold)(?: (?P<size>[123]x))?(?: with)?"
    r"(?: (?:an? )?(?P<hand>.+?))?(?: or (?P<side>better|higher|more|lower|less))?"
)


def _sentences_as_clauses(rules: Rules, text: str) -> str | None:
    """Return None unless each sentence is one such as `Against Q, play Q-9-2 or better`."""
    if re.search(r"(?i)follow the chart|exact cards", text):
        raise RulesError(
            f"{quoted(text)} leaves some hands to their exact cards or to a chart, so it is not "
            "a whole strategy. Use optimal for best play, or chart for the strategy card."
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
