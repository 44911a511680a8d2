"""`Rules`: everything about a table that decides what is dealt and what is paid, and the ways to get one."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from threecard.core.errors import RulesError, located
from threecard.core.files import StrPath, read_small_text, require_small
from threecard.core.frozen import FrozenMap
from threecard.core.names import Changes, as_pairs, listed, named, pick, printable, split_pair, squash
from threecard.core.ranking import Ranking
from threecard.core.shown import Result
from threecard.rules import wager_changes
from threecard.rules.condition import Condition
from threecard.rules.games import BET_ALIASES, BUNDLED, BUNDLED_FOLDER, Game, usual_forms, usual_wagers
from threecard.rules.pay import Pay
from threecard.rules.paytable import Form, Paytable, WrittenForm, as_paytable
from threecard.rules.reads import Group
from threecard.rules.rule_file import BET_PREFIX, RuleFile, read_rule_file
from threecard.rules.settings import SETTINGS, Context, read_ranking
from threecard.rules.wager import ANTE, ENVY, FEE, MAX_WIN, PLAY, Wager
from threecard.rules.wager_text import toml_value, wager_table

_OTHER_TITLES = {ENVY: "Envy bonus", MAX_WIN: "Maximum win", FEE: "Fee"}
_ONE_CREDIT = 100


@dataclass(frozen=True, repr=False)
class Rules(Result):
    """A table's rules. Get one from `Rules.load`; two that deal and pay alike are equal, whatever their names."""

    game: Game
    wagers: FrozenMap[str, Wager]
    name: str = field(default="custom", compare=False)
    description: str = field(default="", compare=False)
    ranking_name: str = "poker"
    ties: str = "push"
    qualifier: tuple[int, ...] | None = None
    exposed: int = 0
    read: tuple[Group, ...] = ()
    raises: tuple[int, ...] = (1,)
    raise_more_when: Condition | None = None
    fold_forfeits: tuple[str, ...] = ()
    max_win_cents: int | None = None
    fee_cents: int = 0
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
        """A bundled set, a TOML file or rules on one line, changed as by `change`."""
        rules = _load(source)
        return rules.change(pays=pays, set=set) if (pays, set) != ((), ()) else rules

    def change(self, *, pays: Changes = (), set: Changes = ()) -> "Rules":
        """A copy with rules changed and then paytables replaced, in the forms that `--set` and `--pays` take."""
        game, pairs = self.game, as_pairs(set)
        written = [(key[len(BET_PREFIX) :], value) for key, value in pairs if key.startswith(BET_PREFIX)]
        given = named([pair for pair in pairs if not pair[0].startswith(BET_PREFIX)], SETTINGS, what="a rule")
        with located("ranking"):
            ranking = game.rankings[read_ranking(game, given.get("ranking", self.ranking_name))]
        wagers: Mapping[str, Wager] = self.wagers
        if ranking is not self.ranking:
            wagers = wager_changes.reranked(game, wagers, self.ranking, ranking)
            given.setdefault("raise-more-when", self.setting("raise-more-when"))
        wagers = wager_changes.rewritten(game, ranking, wagers, written)
        wagers = wager_changes.checked_order(game, ranking, wager_changes.repriced(game, ranking, wagers, pays))
        every = {name: form.fill({}) for name, form in usual_forms(game, ranking).items()} | wagers
        side_bets = [name for name, wager in every.items() if wager.takes_a_stake and name != ANTE]
        changed: dict[str, Any] = {"fold_forfeits": tuple(name for name in self.fold_forfeits if name in side_bets)}
        for key, value in given.items():
            with located(key):
                changed[SETTINGS[key].field] = SETTINGS[key].read(Context(game, ranking, side_bets), _as_text(value))
        rules = replace(self, wagers=FrozenMap(wagers), **changed)
        rules._check()
        return rules

    def _check(self) -> None:
        others = [name for name in self.wagers if name not in (ANTE, PLAY)]
        if self.bank == "player" and others:
            raise RulesError(f"A player's bank pays only the Ante and Play. Set bank=house to offer {listed(others)}.")
        if self.read and self.exposed != 1:
            raise RulesError("read groups the one exposed card, so it needs exposed=1. Set that, or read=none.")

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(getattr(self, one.name) for one in fields(self) if one.compare))

    def __reduce__(self) -> tuple[object, ...]:
        return Rules, tuple(getattr(self, one.name) for one in fields(self))  # without what it has worked out

    @cached_property
    def ranking(self) -> Ranking:
        return self.game.rankings[self.ranking_name]

    @cached_property
    def qualifying_score(self) -> int:
        return self.ranking.score_ranks(self.qualifier) if self.qualifier else 0

    @cached_property
    def bets(self) -> tuple[str, ...]:
        """The wagers that a seat chooses a stake for."""
        return tuple(name for name, wager in self.wagers.items() if wager.takes_a_stake)

    @cached_property
    def with_the_ante(self) -> tuple[Wager, ...]:
        """The Ante, and every wager that comes with it."""
        return tuple(wager for name, wager in self.wagers.items() if name == ANTE or not wager.takes_a_stake)

    @cached_property
    def progressive(self) -> Wager | None:
        return next((wager for wager in self.wagers.values() if wager.progressive), None)

    @property
    def forms(self) -> dict[str, Form]:
        """The game's usual paytables, blank, whether or not they are on offer."""
        return usual_forms(self.game, self.ranking)

    @cached_property
    def paytables(self) -> dict[str, Paytable]:
        """Every wager but the Ante and Play, as pays by line."""
        others = (wager for wager in self.wagers.values() if wager.name not in (ANTE, PLAY))
        return {wager.name: as_paytable(wager, self.forms.get(wager.name)) for wager in others}

    def title(self, bet: str) -> str:
        """Of a wager, or of any other part of a settlement."""
        return self.wagers[bet].title if bet in self.wagers else _OTHER_TITLES[bet]

    def limits(self, bet: str) -> tuple[int, int]:
        """The least and the most that the table takes on `bet`, in cents."""
        wager = self.wagers[bet]
        if wager.progressive:
            return self.progressive_cents, self.progressive_cents
        return self.main_limits if wager.main or bet == ANTE else self.side_limits

    def setting(self, key: str) -> str:
        return SETTINGS[key].write(getattr(self, SETTINGS[key].field))

    def as_text(self) -> dict[str, str]:
        """Every paytable, written bet and setting, as `change` reads it. The game's usual Ante and Play go unsaid."""
        texts = dict.fromkeys(self.forms, "none")
        for name, wager in self.wagers.items():
            if name in self.paytables and _reads_back(self.paytables[name]):
                texts[name] = str(self.paytables[name])
            elif wager != usual_wagers(self.game, self.ranking).get(name):
                texts.pop(name, None)
                texts[BET_PREFIX + name] = toml_value(wager_table(wager))
        return texts | {key: self.setting(key) for key in SETTINGS}

    @cached_property
    def fingerprint(self) -> str:
        """SHA-256 of all but the name and description. Reports are filed under it, so it stays from release to release:
        a setting is left out while it has the value that it had before it could be set."""
        unsaid = {"ranking=poker"}
        texts = _prizes_as_odds(self).as_text()
        parts = sorted({f"{key}={text}" for key, text in texts.items() if text != "none"} - unsaid)
        return hashlib.sha256("\n".join([self.game.name, *parts]).encode()).hexdigest()


def _reads_back(table: Paytable) -> bool:
    """Whether its pays alone say all of it. As text, a table of nothing but prizes would be read per credit staked."""
    form, pays = table.form, table.pays
    if isinstance(form, WrittenForm):
        return False
    if form.progressive:  # which as text gets a jackpot line, if it has none
        return form.one_more in pays or any(pay.meter_share for pay in pays.values())
    return not all(pay.prize_cents for pay in pays.values())


def _prizes_as_odds(rules: Rules) -> Rules:
    """At a fixed stake of one credit, a prize of 500 is 500 for 1."""
    wager = rules.progressive
    if not wager or rules.progressive_cents != _ONE_CREDIT:
        return rules
    lines = tuple(
        replace(line, pay=Pay(Fraction(line.pay.prize_cents, _ONE_CREDIT) - 1)) if line.pay.prize_cents else line
        for line in wager.lines
    )
    return replace(rules, wagers=FrozenMap({**rules.wagers, wager.name: replace(wager, lines=lines)}))


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}:{_as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_text, value))
    return "too large a number" if isinstance(value, int) and value.bit_length() > 200 else str(value)


def _load(source: StrPath) -> Rules:
    """The only place where rules are read from a path."""
    if source in BUNDLED:
        return _bundled(source)
    text = str(source)
    if isinstance(source, str):
        first = squash(text.partition("|")[0])
        if "|" in text and first in map(squash, BUNDLED):
            return read_one_line(text)
        is_name = first in map(squash, BUNDLED) or len(text) >= 200 or "\0" in text or not Path(text).is_file()
        if is_name and not any(mark in text for mark in "./\\"):
            return bundled_rules(text)
    content = read_small_text(source)
    with located(printable(text)):
        return read_rules(content, default_name=Path(text).stem)


def bundled_rules(name: object) -> Rules:
    return _bundled(pick(name, BUNDLED, what="a bundled rule set", error=RulesError))


@cache
def _bundled(name: str) -> Rules:
    file = read_rule_file((BUNDLED_FOLDER / f"{name}.toml").read_text(encoding="utf-8"), name)
    sets_the_defaults = file.game and file.game.usual_rules == name
    return _applied(file, _bare(file.game) if file.game and sets_the_defaults else _starting_point(file))


def read_rules(text: str, *, default_name: str = "custom") -> Rules:
    """From a rule file's text. The bundled sets are read by the same code as a user's own."""
    file = read_rule_file(text, default_name)
    return _applied(file, _starting_point(file))


def _applied(file: RuleFile, start: Rules) -> Rules:
    return replace(start.change(pays=file.pays, set=file.settings), name=file.name, description=file.description)


def _bare(game: Game) -> Rules:
    return Rules(game, FrozenMap(usual_wagers(game, game.rankings["poker"])))


def _starting_point(file: RuleFile) -> Rules:
    """`base` whole; or the game's usual settings, with no bets but the Ante and Play."""
    if file.base is not None:
        base = bundled_rules(file.base)
        if file.game not in (None, base.game):
            raise RulesError(f"base {base.name} is a game of {base.game.title}. Remove the line 'game'.")
        return base
    if file.game is None:
        raise RulesError("""A rule file needs a line such as 'game = "three-card"' or 'base = "standard"'.""")
    return replace(_bundled(file.game.usual_rules), wagers=_bare(file.game).wagers)


@lru_cache(maxsize=64)
def read_one_line(text: str) -> Rules:
    """A bundled set and what differs: `standard | ties=player`. It never opens a file, so it is safe on any text."""
    require_small(text, "The rules")
    name, *parts = text.split("|")
    base = bundled_rules(name)
    pairs = [split_pair(part, "ties=player") for part in parts if part.strip()]
    written = [key.removeprefix(BET_PREFIX) for key, _ in pairs if key.startswith(BET_PREFIX)]
    bets = set(map(squash, (*base.forms, *base.wagers, *written, *BET_ALIASES)))
    return base.change(
        pays=[pair for pair in pairs if squash(pair[0]) in bets],
        set=[pair for pair in pairs if squash(pair[0]) not in bets],
    )
