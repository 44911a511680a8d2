"""Reads what a seat chooses: its stakes and its action."""

import re
from collections.abc import Iterable, Mapping

from threecard.cards.deck import Cards, write_cards
from threecard.core.amounts import credits, read_cents, require_cents
from threecard.core.errors import BetError, located, quoted
from threecard.core.names import listed, normalize_name, pick, split_pair
from threecard.game.condition import ALWAYS
from threecard.game.model import ACTION_OF, FOLD, Game
from threecard.game.outcome import Deal
from threecard.game.settle import Stakes, unit_stakes
from threecard.text.rule_files.catalogue import BET_ALIASES, BUNDLED
from threecard.text.rule_files.rules import Rules, bundled_rules

_ALIASES = {
    **dict.fromkeys(("f", "folds", "folded", "muck"), FOLD),
    **dict.fromkeys(
        ("p", "plays", "played", "raise", "raised", "r", "call", "called", "c", "bet"), "play"
    ),
    **{
        form: ACTION_OF[size]
        for size in (1, 2, 3)
        for verb in ("", "p", "play", "r", "raise", "bet", "call")
        for form in (f"{verb}{size}x", f"{verb}x{size}", *([f"{verb}{size}"] if verb else []))
    },
}


def read_action(game: Game, text: object) -> str:
    if not game.actions:
        raise BetError("These rules have no Ante, so there is no decision. Leave out the action.")
    if text in game.actions:
        return str(text)
    if text is None or not str(text).strip(" -–"):
        raise BetError(f"A seat with an Ante needs an action. Use {listed(game.actions, 'or')}.")
    return pick(
        text, game.actions, what="an action under these rules", error=BetError, aliases=_ALIASES
    )


def illegal_words(game: Game, action: str, cards: Cards) -> str:
    needs, legal = (
        (game.raise_more_when or ALWAYS).words,
        listed(game.legal_actions(Deal(game, cards)), "or"),
    )
    return f"{action} is not allowed with {write_cards(cards)}: a larger raise needs that {needs}. Use {legal}."


def require_legal(game: Game, action: str, cards: Cards) -> None:
    if action not in game.legal_actions(Deal(game, cards)):
        raise BetError(illegal_words(game, action, cards))


def read_bet_name(rules: Rules, text: object) -> str:
    titles = {wager.title: name for name, wager in rules.wagers.items()}
    try:
        name = pick(
            text,
            rules.wagers,
            what="a bet",
            error=BetError,
            aliases=BET_ALIASES | titles,
            shown=rules.bets,
        )
    except BetError:
        _refuse_a_bet_of_other_rules(rules, str(text))
        raise
    if name not in rules.bets:
        raise BetError(
            f"{rules.title(name)} has no stake of its own: it follows the Ante. Bet on ante."
        )
    return name


def _refuse_a_bet_of_other_rules(rules: Rules, text: str) -> None:
    key = normalize_name(
        next(
            (
                name
                for alias, name in BET_ALIASES.items()
                if normalize_name(alias) == normalize_name(text)
            ),
            text,
        )
    )
    for other in map(bundled_rules, BUNDLED):
        if name := next((name for name in other.wagers if normalize_name(name) == key), None):
            hint = "" if name in rules.templates else f" It is a bet of the {other.name} rules."
            raise BetError(
                f"These rules do not offer {name}.{hint} Use {listed(rules.bets, 'or')}."
            )


def check_stakes(
    rules: Rules, cents: Mapping[str, int] | Iterable[tuple[str, int]] | None
) -> Stakes:
    """`cents` under proper names, without zeros. None means one unit on the first bet."""
    if cents is None:
        return Stakes(list(unit_stakes(rules).items())[:1])
    if isinstance(cents, str) or not isinstance(cents, Iterable):
        raise BetError(
            f"{quoted(cents)} is not a set of stakes. Give cents by bet, as in {{'ante': 1000}}."
        )
    given: dict[str, int] = {}
    for text, amount in cents.items() if isinstance(cents, Mapping) else cents:
        name = text if text in rules.bets else read_bet_name(rules, text)
        if name in given:
            raise BetError(f"{name} is staked twice. Give each bet once.")
        given[name] = require_cents(amount, what=f"the {rules.title(name)} stake")
        if (fixed := rules.wagers[name].fixed_cents) and amount not in (0, fixed):
            raise BetError(
                f"The {name} stake is fixed at {credits(fixed)}, so {credits(amount)} will not do."
            )
    stakes = Stakes([(name, given[name]) for name in rules.bets if given.get(name)])
    if not stakes:
        raise BetError(
            f"Every stake is zero. Put at least 0.01 on one bet, as in {rules.bets[0]}=10."
        )
    return stakes


def read_stakes(rules: Rules, written: Iterable[tuple[str, str]]) -> Stakes:
    """Stakes from credits as people write them."""
    cents = []
    for name, text in written:
        with located(read_bet_name(rules, name)):
            cents.append((name, read_cents(text, what="a stake")))
    return check_stakes(rules, cents)


def read_seat(rules: Rules, text: str) -> Stakes:
    """One seat's stakes on one line: `ante=25 pair-plus=5`."""
    pairs = re.split(r"(?<=\d)[\s,;]+(?=[^\W\d][^=]*=)", text.strip())
    return read_stakes(rules, [split_pair(pair, "ante=25") for pair in pairs])
