"""Stakes and actions, checked against the rules."""

from collections.abc import Iterable, Mapping

from threecard.core.amounts import credits, read_cents, require_cents
from threecard.core.errors import BetError, located, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.names import listed, pick
from threecard.rules.games import ANTE, ANTE_BONUS, BET_ALIASES, BET_TITLES, GAMES, PLAY
from threecard.rules.model import ACTIONS, FOLD, Rules

Stakes = FrozenMap[str, int]  # cents on each bet made, in the rules' order; never zero
UNIT_CENTS = 100

_ACTION_ALIASES = {
    **dict.fromkeys(("f", "folds", "folded", "muck"), FOLD),
    **dict.fromkeys(("p", "plays", "played", "raise", "raised", "r", "call", "called", "c", "bet"), PLAY),
    **{
        form: ACTIONS[size]
        for size in (1, 2, 3)
        for verb in ("", "p", "play", "r", "raise", "bet", "call")
        for form in (f"{verb}{size}x", f"{verb}x{size}", *([f"{verb}{size}"] if verb else []))
    },
}


def read_bet_name(rules: Rules, text: object) -> str:
    name = pick(text, [*rules.bets, *BET_TITLES], what="a bet", error=BetError, aliases=BET_ALIASES, shown=rules.bets)
    if name in (PLAY, ANTE_BONUS):
        raise BetError(f"{BET_TITLES[name]} has no stake of its own: it follows the Ante. Bet on ante.")
    if name not in rules.bets:
        games = [game for game in GAMES.values() if name in game.bets and name not in rules.game.bets]
        hint = "".join(f" It is a bet of the {game.default_rules} rules." for game in games)
        raise BetError(f"These rules do not offer {name}.{hint} Use {listed(rules.bets, 'or')}.")
    return name


def check_stakes(rules: Rules, cents: Mapping[str, int] | Iterable[tuple[str, int]] | None) -> Stakes:
    """`cents` under proper names, without zeros. None means 1 credit on the Ante."""
    if cents is None:
        return Stakes({ANTE: UNIT_CENTS})
    if isinstance(cents, str) or not isinstance(cents, Iterable):
        raise BetError(f"{quoted(cents)} is not a set of stakes. Give cents by bet, as in {{'ante': 1000}}.")
    given: dict[str, int] = {}
    for text, amount in cents.items() if isinstance(cents, Mapping) else cents:
        name = text if text in rules.bets else read_bet_name(rules, text)
        if name in given:
            raise BetError(f"{name} is staked twice. Give each bet once.")
        given[name] = require_cents(amount, what=f"the {BET_TITLES[name]} stake")
        if name != ANTE and rules.game.bets[name].metered and amount not in (0, rules.progressive_cents):
            raise BetError(
                f"The {name} stake is fixed at {credits(rules.progressive_cents)}, so {credits(amount)} will not do."
            )
    stakes = Stakes((name, given[name]) for name in rules.bets if given.get(name))
    if not stakes:
        raise BetError("Every stake is zero. Put at least 0.01 on one bet, as in ante=10.")
    return stakes


def read_stakes(rules: Rules, written: Iterable[tuple[str, str]]) -> Stakes:
    """Stakes from credits as people write them."""
    cents = []
    for name, text in written:
        with located(read_bet_name(rules, name)):
            cents.append((name, read_cents(text, what="a stake")))
    return check_stakes(rules, cents)


def unit_stakes(rules: Rules) -> Stakes:
    """One credit on every bet on offer, or its fixed stake."""
    fixed = {name for name, table in rules.paytables.items() if table.kind.metered}
    return Stakes((name, rules.progressive_cents if name in fixed else UNIT_CENTS) for name in rules.bets)


def cents_to_cover(rules: Rules, stakes: Mapping[str, int]) -> int:
    """What a seat needs before a deal: its stakes and the largest Play bet."""
    return sum(stakes.values()) + stakes.get(ANTE, 0) * max(rules.raises)


def read_action(rules: Rules, stakes: Stakes, text: object) -> str | None:
    """The action named, or None for a seat with no Ante, which has no decision."""
    if text is None or not str(text).strip(" -–"):
        if ANTE in stakes:
            raise BetError(f"A seat with an Ante needs an action. Use {listed(rules.actions, 'or')}.")
        return None
    action = pick(text, rules.actions, what="an action under these rules", error=BetError, aliases=_ACTION_ALIASES)
    return action if ANTE in stakes else None
