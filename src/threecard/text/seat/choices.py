"""This module reads what a seat chooses: its stakes and its action."""

import re
from collections.abc import Iterable, Mapping

from threecard.core.amounts import credits, read_cents, require_cents
from threecard.core.errors import BetError, RulesError, located, quoted
from threecard.core.names import as_pairs, listed, normalize_name, pick, split_pair
from threecard.game.model import ACTION_OF, FOLD, Game
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.wager import Wager
from threecard.text.rule_files.catalogue import BET_ALIASES, BUNDLED
from threecard.text.rule_files.progressive import follows_the_keys
from threecard.text.rule_files.rules import Rules, bundled_rules

_FOLDS = re.compile("f|folds|folded|muck")
# A raise is a verb, a size such as `2x`, or both. A bare number could be a stake, so it is neither.
_RAISES = re.compile(r"(?:p|plays?|played|r|raised?|c|call|called|bet|(?=.*x))x?([123]?)x?")


def read_action(game: Game, text: object) -> str:
    if not game.actions:
        raise BetError("These rules have no Ante, so there is no decision. Leave out the action.")
    if text is None or not str(text).strip(" -–"):
        raise BetError(f"A seat with an Ante needs an action. Use {listed(game.actions, 'or')}.")
    word = normalize_name(str(text))
    aliases = {}
    if _FOLDS.fullmatch(word):
        aliases[word] = FOLD
    elif (raised := _RAISES.fullmatch(word)) and word.strip("x"):
        aliases[word] = ACTION_OF[int(raised[1] or 1)]
    what = "an action under these rules"
    return pick(text, game.actions, what=what, error=BetError, aliases=aliases)


def read_bet_name(rules: Rules, text: object) -> str:
    wagers = rules.every_wager
    aliases = BET_ALIASES | {wager.title: name for name, wager in wagers.items()}
    try:
        name = pick(text, wagers, what="a bet", error=BetError, aliases=aliases, shown=rules.bets)
    except BetError:
        _refuse_a_bet_of_other_rules(rules, str(text))
        raise
    if name in rules.withheld:
        raise BetError(rules.withheld_words)
    if name not in rules.bets:
        raise BetError(
            f"{rules.title(name)} has no stake of its own: it follows the Ante. Bet on ante."
        )
    return name


def _refuse_a_bet_of_other_rules(rules: Rules, text: str) -> None:
    aliases = {normalize_name(alias): name for alias, name in BET_ALIASES.items()}
    key = normalize_name(aliases.get(normalize_name(text), text))
    for other in map(bundled_rules, BUNDLED):
        for name in other.wagers:
            if normalize_name(name) == key:
                hint = (
                    "" if name in rules.usual_bets else f" It is a bet of the {other.name} rules."
                )
                raise BetError(
                    f"These rules do not offer {name}.{hint} Use {listed(rules.bets, 'or')}."
                )


def check_stakes(
    rules: Rules, cents: Mapping[str, int] | Iterable[tuple[str, int]] | None
) -> Stakes:
    """Return the stakes under their own names, without zeros. None is a unit on the first bet."""
    if cents is None:
        return Stakes(list(unit_stakes(rules).items())[:1])
    try:
        pairs = as_pairs(cents)
    except RulesError:
        raise BetError(
            f"{quoted(cents)} is not a set of stakes. Give cents by bet, as in {{'ante': 1000}}."
        ) from None
    given: dict[str, int] = {}
    for text, amount in pairs:
        name = text if text in rules.bets else read_bet_name(rules, text)
        if name in given:
            raise BetError(f"{name} is staked twice. Give each bet once.")
        given[name] = require_cents(amount, what=f"the {rules.title(name)} stake")
        _require_fixed_stake(rules.wagers[name], given[name])
    stakes = Stakes([(name, given[name]) for name in rules.bets if given.get(name)])
    if not stakes:
        raise BetError(
            f"Every stake is zero. Put at least 0.01 on one bet, as in {rules.bets[0]}=10."
        )
    return stakes


def _require_fixed_stake(wager: Wager, cents: int) -> None:
    if wager.fixed_cents and cents not in (0, wager.fixed_cents):
        amount = credits(cents, grouped=False)
        cure = f"give it fixed-stake = {amount} in a rule file"
        if follows_the_keys(wager):
            cure = f"set progressive-stake={amount}"
        raise BetError(
            f"The {wager.name} stake is fixed at {credits(wager.fixed_cents)}, so {credits(cents)} "
            f"will not do. For a table where it is {credits(cents)}, {cure}."
        )


def read_stakes(rules: Rules, written: Iterable[tuple[str, str]]) -> Stakes:
    """Read stakes in credits, as people write them."""
    cents = []
    for name, text in written:
        with located(read_bet_name(rules, name)):
            cents.append((name, read_cents(text, what="a stake")))
    return check_stakes(rules, cents)


def read_seat(rules: Rules, text: str) -> Stakes:
    """Read one seat's stakes from one line, such as `ante=25 pair-plus=5`."""
    pairs = re.split(r"(?<=\d)[\s,;]+(?=[^\s=]*[^\W\d][^=]*=)", text.strip())
    return read_stakes(rules, [split_pair(pair, "ante=25") for pair in pairs])
