"""What a seat with an Ante may do. Inside the engines an action is the number of Antes that it raises."""

from threecard.core.cards import Cards, write_cards
from threecard.core.errors import BetError
from threecard.core.names import listed, pick
from threecard.rules.condition_words import condition_words
from threecard.rules.model import Rules
from threecard.rules.outcome import Deal

FOLD = "fold"
RAISE_OF = {FOLD: 0, "play": 1, "play-2x": 2, "play-3x": 3}
ACTION_OF = {size: action for action, size in RAISE_OF.items()}

_ALIASES = {
    **dict.fromkeys(("f", "folds", "folded", "muck"), FOLD),
    **dict.fromkeys(("p", "plays", "played", "raise", "raised", "r", "call", "called", "c", "bet"), "play"),
    **{
        form: ACTION_OF[size]
        for size in (1, 2, 3)
        for verb in ("", "p", "play", "r", "raise", "bet", "call")
        for form in (f"{verb}{size}x", f"{verb}x{size}", *([f"{verb}{size}"] if verb else []))
    },
}


def all_actions(rules: Rules) -> tuple[str, ...]:
    """Those that some hand may take, the smallest stake first."""
    return (FOLD, *(ACTION_OF[size] for size in rules.raises))


def legal_actions(rules: Rules, cards: Cards) -> tuple[str, ...]:
    may_raise_more = rules.raise_more_when is None or rules.raise_more_when.holds(Deal.of_hand(rules, cards))
    return all_actions(rules) if may_raise_more else all_actions(rules)[:2]


def read_action(rules: Rules, text: object) -> str:
    actions = all_actions(rules)
    if text in actions:
        return str(text)
    if text is None or not str(text).strip(" -–"):
        raise BetError(f"A seat with an Ante needs an action. Use {listed(actions, 'or')}.")
    return pick(text, actions, what="an action under these rules", error=BetError, aliases=_ALIASES)


def illegal_words(rules: Rules, action: str, cards: Cards) -> str:
    needs = condition_words(rules.raise_more_when) if rules.raise_more_when else ""
    return (
        f"{action} is not allowed with {write_cards(cards)}: a larger raise needs that {needs}. "
        f"Use {listed(legal_actions(rules, cards), 'or')}."
    )


def require_legal(rules: Rules, action: str, cards: Cards) -> None:
    if rules.raise_more_when and action not in legal_actions(rules, cards):
        raise BetError(illegal_words(rules, action, cards))
