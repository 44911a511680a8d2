"""The keys `meter`, `meter-reset`, `meter-share`, `progressive-stake` and `envy` are a spelling.

They describe a progressive that is written without meters. `with_meters` gives it a meter, a stake
and envy from those keys, and after that it is like any other. `as_written` is the way back.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from threecard.core.amounts import credits, read_cents, write_share
from threecard.core.errors import RulesError
from threecard.core.names import listed, pick
from threecard.game.model import Game, GameAtTable
from threecard.game.settle import UNIT_CENTS
from threecard.game.wager import PUSH, Meter, PayLine, Wager, line_key
from threecard.text.paytables.lines import Paytable
from threecard.text.rule_files.catalogue import GAMES, hand_ladder

# The meter that the keys describe has this name.
METER_NAME = "progressive"


class ProgressiveKeys(NamedTuple):
    """The defaults are our own example. At these figures the standard meter averages 5,420."""

    balance_cents: int = 542_000
    reset_cents: int = 100_000
    share: Fraction = Fraction(1, 5)
    stake_cents: int = UNIT_CENTS
    # This gives cents by the key of a hand.
    envy: Mapping[str, int] = {}

    @classmethod
    def of(cls, game: GameAtTable) -> "ProgressiveKeys":
        """Return the keys of the wager that they describe, or else the game's defaults."""
        for wager in filter(follows_the_keys, game.every_wager.values()):
            _, reset_cents, share = wager.meters[0]
            by_hand = () if _has_envy_lines(wager) else reversed(wager.envy)
            envy = {line_key(line.name): line.envy_cents for line in by_hand}
            return cls(game.table.meters[METER_NAME], reset_cents, share, wager.fixed_cents, envy)
        return cls(envy=GAMES[game.shape.name].get("envy-cents", {}))


def follows_the_keys(wager: Wager) -> bool:
    return [meter.name for meter in wager.meters] == [METER_NAME]


def _has_envy_lines(wager: Wager) -> bool:
    return any(line.envy_cents for line in wager.lines)


def as_written(wager: Wager) -> Wager:
    """Return the wager without the parts that `with_meters` gives it."""
    if not follows_the_keys(wager):
        return replace(wager, envy=())
    lines = tuple(replace(line, pay=replace(line.pay, meter="")) for line in wager.lines)
    return replace(wager, lines=lines, fixed_cents=0, meters=(), envy=())


def with_meters(wager: Wager, keys: ProgressiveKeys, game: Game) -> Wager:
    """Give a progressive its stake, meters and envy: its own if it has any, else the keys'."""
    if not wager.progressive:
        return wager
    if wager.meters:
        keys = ProgressiveKeys()
    meters = wager.meters or (Meter(METER_NAME, keys.reset_cents, keys.share),)
    names = [meter.name for meter in meters]
    lines = tuple(_on_a_meter(line, names, wager) for line in wager.lines)
    envy = lines
    if not _has_envy_lines(wager):
        hands = Paytable(Wager("", ""), game.poker, None).with_pays(dict.fromkeys(keys.envy, PUSH))
        envy = tuple(replace(line, envy_cents=keys.envy[key]) for key, line in hands.by_key.items())
    fixed_cents = wager.fixed_cents or keys.stake_cents
    return replace(wager, lines=lines, fixed_cents=fixed_cents, meters=meters, envy=envy)


def _on_a_meter(line: PayLine, names: list[str], wager: Wager) -> PayLine:
    """Make a share of "the meter" a share of the bet's only one."""
    if not line.pay.meter_share or line.pay.meter in names:
        return line
    if len(names) > 1:
        choices = (f"'{write_share(line.pay.meter_share)} of {name}'" for name in names)
        raise RulesError(
            f"bets.{wager.name}: line {wager.lines.index(line) + 1}: "
            f"Say which meter it pays from: {listed(choices, 'or')}."
        )
    return replace(line, pay=replace(line.pay, meter=names[0]))


def read_envy(text: str, game: Game) -> dict[str, int]:
    """Read credits by hand, as in `mini-royal:25, mini-royal-spades:100`."""
    hands = hand_ladder(game.shape, game.poker)
    bonuses: dict[str, int] = {}
    for item in re.split(r"[,;] ?(?=[A-Za-z])", " ".join(text.split())):
        name, _, amount = item.rpartition(":")
        hand = pick(name or item, hands, what="a hand, as in 'straight-flush:25'", error=RulesError)
        if hand in bonuses:
            raise RulesError(f"{hand} is given twice.")
        bonuses[hand] = read_cents(amount)
    return bonuses


def write_envy(bonuses: Mapping[str, int]) -> str:
    return ",".join(f"{hand}:{credits(cents, grouped=False)}" for hand, cents in bonuses.items())
