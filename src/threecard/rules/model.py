"""`Rules`: everything about a table that decides what is dealt and what is paid."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from threecard.core.errors import RulesError, located, quoted
from threecard.core.files import StrPath
from threecard.core.frozen import FrozenMap
from threecard.core.names import listed, pick
from threecard.core.shown import Shown
from threecard.rules.games import ANTE, ANTE_BONUS, BET_ALIASES, Game
from threecard.rules.paytable import Paytable
from threecard.rules.paytable_text import read_paytable
from threecard.rules.settings import SETTINGS

FOLD = "fold"
ACTIONS = (FOLD, "play", "play-2x", "play-3x")  # an action's index is the number of Antes it raises
Changes = Mapping[str, object] | Iterable[tuple[str, object]]


@dataclass(frozen=True, repr=False)
class Rules(Shown):
    """A table's rules. Get one from `Rules.load`; two that deal and pay alike are equal, whatever their names."""

    game: Game
    name: str = field(default="custom", compare=False)
    description: str = field(default="", compare=False)
    replaced: tuple[str, ...] = field(default=(), compare=False)  # the paytables that the last `change` was given
    paytables: FrozenMap[str, Paytable] = field(default_factory=FrozenMap)
    ties: str = "push"
    qualifier: tuple[int, ...] | None = None
    exposed: int = 0
    raises: tuple[int, ...] = (1,)
    fold_forfeits: tuple[str, ...] = ()
    bank: str = "house"
    meter_cents: int = 1_000_000
    meter_reset_cents: int = 1_000_000
    meter_share: Fraction = Fraction(1, 5)
    progressive_cents: int = 100
    envy_cents: FrozenMap[str, int] = field(default_factory=FrozenMap)
    start_cents: int = 100_000
    main_limits: tuple[int, int] = (500, 50_000)
    side_limits: tuple[int, int] = (100, 10_000)

    @classmethod
    def load(cls, source: StrPath = "standard", *, pays: Changes = (), set: Changes = ()) -> "Rules":
        """A bundled rule set or a TOML file, with paytables replaced by `pays` and rules changed by `set`."""
        from threecard.rules.rule_file import load_rules  # which builds this class

        return load_rules(source).change(pays=pays, set=set)

    def change(self, *, pays: Changes = (), set: Changes = ()) -> "Rules":
        """A copy with paytables replaced and rules changed, in the forms that `--pays` and `--set` take."""
        game = self.game
        tables: dict[str, Paytable | None] = dict(self.paytables)
        given = named(pays, game.bets, what=f"a paytable of {game.title}", aliases=BET_ALIASES)
        for name, text in given.items():
            tables[name] = read_paytable(game.bets[name], text)
        fields: dict[str, Any] = {}
        for key, value in named(set, SETTINGS, what="a rule").items():
            with located(key):
                fields[SETTINGS[key].field] = SETTINGS[key].read(game, _as_text(value))
        paytables = FrozenMap((name, table) for name in game.bets if (table := tables.get(name)))
        rules = replace(self, paytables=paytables, replaced=tuple(given), **fields)
        rules._check()
        return rules

    def _check(self) -> None:
        if self.bank == "player" and self.paytables:
            raise RulesError(
                f"A player's bank pays only the Ante and Play. Set bank=house to offer {listed(self.paytables)}."
            )
        for name in self.fold_forfeits:
            if self.exposed and self.game.bets[name].pays_on == "six_card":
                raise RulesError(f"Forfeiting {name} while dealer cards are exposed is not supported. Drop one rule.")

    @property
    def bets(self) -> tuple[str, ...]:
        """The bets that take a stake."""
        return (ANTE, *(name for name in self.paytables if name != ANTE_BONUS))

    @property
    def actions(self) -> tuple[str, ...]:
        """What a seat with an Ante may do, the smallest stake first."""
        return (FOLD, *(ACTIONS[size] for size in self.raises))

    @cached_property
    def qualifying_score(self) -> int:
        return self.game.ranking.score_ranks(self.qualifier) if self.qualifier else 0

    @property
    def fingerprint(self) -> str:
        """SHA-256 of all but the name and description. Reports are filed under it, so it stays from release to release:
        what is `none` is left out, and a new setting must be left out while it has its usual value."""
        parts = [self.game.name, *sorted(f"{key}={text}" for key, text in self.as_text().items() if text != "none")]
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()

    def as_text(self) -> dict[str, str]:
        """Every paytable and setting, as `change` reads it."""
        tables = {name: str(self.paytables.get(name, "none")) for name in self.game.bets}
        return tables | {key: setting.write(getattr(self, setting.field)) for key, setting in SETTINGS.items()}

    def limits(self, bet: str) -> tuple[int, int]:
        """The least and the most that the table takes on `bet`, in cents."""
        kind = self.game.bets.get(bet)
        if kind and kind.metered:
            return self.progressive_cents, self.progressive_cents
        return self.side_limits if kind and not kind.main else self.main_limits


def named(
    changes: Changes, choices: Iterable[str], *, what: str, aliases: Mapping[str, str] | None = None
) -> dict[str, object]:
    """`changes` under their proper names. One given twice is refused, since either value might be meant."""
    if isinstance(changes, str):
        raise RulesError(f"{quoted(changes)} is not a mapping. Give names and values, as in {{'ties': 'player'}}.")
    found: dict[str, object] = {}
    for key, value in changes.items() if isinstance(changes, Mapping) else changes:
        name = pick(key, choices, what=what, error=RulesError, aliases=aliases)
        if name in found:
            raise RulesError(f"{name} is given twice. Give it once.")
        found[name] = value
    return found


def split_pair(text: str, example: str) -> tuple[str, str]:
    """The two sides of `NAME=VALUE`."""
    match = re.fullmatch(r"([^=]+)=(.*)", text, re.DOTALL)
    if not match:
        raise RulesError(f"{quoted(text)} needs a name, '=' and a value, as in {example}.")
    return match[1].strip(), match[2].strip()


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}:{item}" for key, item in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
