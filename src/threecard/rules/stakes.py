"""Stakes, checked against the rules."""

from collections.abc import Iterable, Mapping

from threecard.core.amounts import credits, read_cents, require_cents
from threecard.core.errors import BetError, located, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.names import listed, pick, squash
from threecard.rules.games import BET_ALIASES, BUNDLED
from threecard.rules.model import Rules, bundled_rules
from threecard.rules.wager import ANTE

Stakes = FrozenMap[str, int]  # cents on each bet made, in the rules' order; never zero
UNIT_CENTS = 100


def read_bet_name(rules: Rules, text: object) -> str:
    titles = {wager.title: name for name, wager in rules.wagers.items()}
    try:
        name = pick(text, rules.wagers, what="a bet", error=BetError, aliases=BET_ALIASES | titles, shown=rules.bets)
    except BetError:
        _refuse_a_bet_of_other_rules(rules, str(text))
        raise
    if name not in rules.bets:
        raise BetError(f"{rules.title(name)} has no stake of its own: it follows the Ante. Bet on ante.")
    return name


def _refuse_a_bet_of_other_rules(rules: Rules, text: str) -> None:
    key = squash(next((name for alias, name in BET_ALIASES.items() if squash(alias) == squash(text)), text))
    for other in map(bundled_rules, BUNDLED):
        if name := next((name for name in other.wagers if squash(name) == key), None):
            hint = "" if name in rules.forms else f" It is a bet of the {other.name} rules."
            raise BetError(f"These rules do not offer {name}.{hint} Use {listed(rules.bets, 'or')}.")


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
        given[name] = require_cents(amount, what=f"the {rules.title(name)} stake")
        if rules.wagers[name].progressive and amount not in (0, rules.progressive_cents):
            raise BetError(
                f"The {name} stake is fixed at {credits(rules.progressive_cents)}, so {credits(amount)} will not do."
            )
    stakes = Stakes([(name, given[name]) for name in rules.bets if given.get(name)])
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
    return Stakes((bet, rules.progressive_cents if rules.wagers[bet].progressive else UNIT_CENTS) for bet in rules.bets)


def tied_bets(rules: Rules) -> list[str]:
    """Those made with every Ante, and equal to it."""
    return [name for name, wager in rules.wagers.items() if wager.stake == "ante"]


def has_progressive(rules: Rules, stakes: Mapping[str, int]) -> bool:
    return rules.progressive is not None and rules.progressive.name in stakes


def cents_put_up(rules: Rules, stakes: Mapping[str, int]) -> int:
    """What is on the felt at the deal."""
    return sum(stakes.values()) + stakes.get(ANTE, 0) * len(tied_bets(rules))


def cents_to_cover(rules: Rules, stakes: Mapping[str, int]) -> int:
    """What a seat needs before a deal: all that it puts up, the largest Play bet, and the fee."""
    fee = rules.fee_cents if stakes else 0
    return cents_put_up(rules, stakes) + stakes.get(ANTE, 0) * max(rules.raises) + fee
