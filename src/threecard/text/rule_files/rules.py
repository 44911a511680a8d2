"""`Rules`: a game at a table, as people name, load, change and file it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from threecard.core.amounts import credits, read_cents
from threecard.core.errors import RulesError, located
from threecard.core.files import StrPath, read_small_text, require_small
from threecard.core.frozen import FrozenMap, hashed_once
from threecard.core.names import (
    Changes,
    as_pairs,
    named,
    normalize_name,
    pick,
    printable,
    split_pair,
)
from threecard.core.shown import Result
from threecard.game.condition import BOARD_HANDS, Within, leaves
from threecard.game.model import Game, Shape, TableSettings
from threecard.game.wager import ANTE, PUSH, USUAL_METER, Balances, Meter, Pay, Wager
from threecard.text.paytables.reader import read_paytable
from threecard.text.rule_files.catalogue import (
    BET_ALIASES,
    BUNDLED,
    BUNDLED_FOLDER,
    GAMES,
    main_game,
    usual_templates,
)
from threecard.text.rule_files.rule_file import BET_PREFIX, METER_PREFIX, RuleFile, read_rule_file
from threecard.text.rule_files.settings import SETTINGS, UNSAID, Context, read_ranking
from threecard.text.rule_files.templates import Template
from threecard.text.rule_files.wager_changes import Offer
from threecard.text.rule_files.wagers import toml_value, wager_table

_ONE_CREDIT = 100


@hashed_once
@dataclass(frozen=True, repr=False, kw_only=True)
class Rules(Game, Result):
    """A table's rules. Get one from `Rules.load`; two that deal and pay alike are equal, whatever their names."""

    table: TableSettings
    written: FrozenMap[
        str, Wager
    ]  # `wagers`, before a progressive is given what it leaves to the next four
    progressive_cents: int = 100
    meter_reset_cents: int = 1_000_000
    meter_share: Fraction = Fraction(1, 5)
    envy_cents: FrozenMap[str, int] = field(default_factory=FrozenMap)
    name: str = field(default="custom", compare=False)
    description: str = field(default="", compare=False)

    @classmethod
    def load(
        cls, source: StrPath = "standard", *, pays: Changes = (), set: Changes = ()
    ) -> "Rules":
        """A bundled set, a TOML file or rules on one line, changed as by `change`."""
        rules = _load(source)
        return rules.change(pays=pays, set=set) if (pays, set) != ((), ()) else rules

    def change(self, *, pays: Changes = (), set: Changes = ()) -> "Rules":
        """A copy with rules changed and then paytables replaced, in the forms that `--set` and `--pays` take."""
        pairs = as_pairs(set)
        given = named(
            [pair for pair in pairs if not pair[0].startswith((BET_PREFIX, METER_PREFIX))],
            SETTINGS,
            what="a rule",
        )
        with located("ranking"):
            ranking = (
                read_ranking(self.shape, _as_text(given["ranking"]))
                if "ranking" in given
                else self.ranking
            )
        with located("wild"):
            wild = _as_text(given.pop("wild", self.setting("wild")))
            ranking = replace(
                ranking, wild=SETTINGS["wild"].read(Context(self.shape, ranking, ()), wild)
            )
        ranking = self.ranking if ranking == self.ranking else ranking
        offer = Offer(self.shape, ranking, self.written)
        if ranking != self.ranking:
            offer.rerank()
            given = {key: self.setting(key) for key in ("qualifier", "raise-more-when")} | given
        offer.write(_under(BET_PREFIX, pairs))
        offer.reprice(pays)
        every = {name: template.blank for name, template in offer.templates.items()} | dict(
            offer.in_order()
        )
        side_bets = [name for name, wager in every.items() if wager.takes_a_stake and name != ANTE]
        own: dict[str, Any] = {
            "fold_forfeits": tuple(name for name in side_bets if name in self.fold_forfeits)
        }
        own["ranking"] = ranking
        for key, value in given.items():
            with located(key):
                own[SETTINGS[key].field] = SETTINGS[key].read(
                    Context(self.shape, ranking, side_bets), _as_text(value)
                )
        balances = offer.balances | (
            {USUAL_METER: own.pop("meter_cents")} if "meter" in given else {}
        )
        local = {
            name.removeprefix("table."): own.pop(name)
            for name in list(own)
            if name.startswith("table.")
        }
        rules = replace(
            self,
            table=replace(self.table, **local).at(balances),
            written=offer.in_order(),
            **own,
        )._completed()
        names = {name: name for name in rules.meters}
        for name, now in named(
            _under(METER_PREFIX, pairs), names, what="a meter at this table"
        ).items():
            with located(METER_PREFIX + name):
                rules = rules.at({name: read_cents(_as_text(now))})
        return rules

    def _completed(self) -> "Rules":
        """With `wagers` made from those written, and a balance for each meter."""
        wagers = FrozenMap((name, self._whole(wager)) for name, wager in self.written.items())
        owners: dict[str, str] = {}
        balances = {USUAL_METER: self.meter_cents}
        for wager in wagers.values():
            if wager.progressive and self.table.bank == "player":
                raise RulesError(
                    f"A player's bank has no meter. Set bank=house, or {wager.name}=none under pays."
                )
            for meter in wager.meters:
                if meter.name in owners:
                    raise RulesError(
                        f"{owners[meter.name]} and {wager.name} would both have a meter named {meter.name}. Give each "
                        "progressive meters of its own, with different names."
                    )
                owners[meter.name], balances[meter.name] = (
                    wager.name,
                    self.table.meters.get(meter.name, meter.reset_cents),
                )
        if self.read and self.exposed != 1:
            raise RulesError(
                "read groups the one exposed card, so it needs exposed=1. Set that, or read=none."
            )
        if self.ranking.wild and self.wins == "low":
            raise RulesError(
                "A wild card makes the highest hand, so wild cannot go with wins=low. Drop one of them."
            )
        for wager in wagers.values():
            _require_board(wager, self.board)
        return replace(self, wagers=wagers, table=replace(self.table, meters=FrozenMap(balances)))

    def _whole(self, wager: Wager) -> Wager:
        if not wager.progressive:
            return wager
        envy = wager.lines if any(line.envy_cents for line in wager.lines) else ()
        if wager.meters:
            return replace(wager, fixed_cents=wager.fixed_cents or _ONE_CREDIT, envy=envy)
        by_hand = (
            Template(replace(wager, lines=()), self.ranking)
            .wager(dict.fromkeys(self.envy_cents, PUSH))
            .by_key
        )
        return replace(
            wager,
            fixed_cents=wager.fixed_cents or self.progressive_cents,
            meters=(Meter(USUAL_METER, self.meter_reset_cents, self.meter_share),),
            envy=envy
            or tuple(
                replace(line, envy_cents=self.envy_cents[key]) for key, line in by_hand.items()
            ),
        )

    def at(self, meters: Balances) -> "Rules":
        """With those meters at other balances."""
        return replace(self, table=self.table.at(meters))

    def offering(self, wager: Wager) -> "Rules":
        """With a wager, as written, in place of the one of its name."""
        return replace(self, written=FrozenMap({**self.written, wager.name: wager}))._completed()

    @property
    def meter_cents(self) -> int:
        return self.table.meters[USUAL_METER]

    @property
    def templates(self) -> dict[str, Template]:
        """The game's usual bets, whether or not they are on offer."""
        return usual_templates(self.shape, self.ranking)

    def template(self, bet: str) -> Template:
        """What gives `bet` other pays."""
        return Offer(self.shape, self.ranking, self.written).template(bet)

    def limits(self, bet: str) -> tuple[int, int]:
        return self.table.limits(self.wagers[bet])

    def setting(self, key: str) -> str:
        return SETTINGS[key].write(attrgetter(SETTINGS[key].field)(self))

    def as_text(self) -> dict[str, str]:
        """Every paytable, written bet and setting, as `change` reads it. The game's usual Ante and Play go unsaid."""
        return dict(self._texts)

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts, unsaid = dict.fromkeys(self.templates, "none"), main_game(self.shape, self.ranking)
        texts |= {} if ANTE in self.wagers else {ANTE: "none"}
        for name, wager in self.written.items():
            if wager.usual and _reads_back(self.templates[name], wager):
                texts[name] = self.templates[name].text(wager)
            elif wager != unsaid.get(name):
                texts.pop(name, None)
                texts[BET_PREFIX + name] = toml_value(wager_table(wager))
        meters = {
            name: credits(self.table.meters[name], grouped=False)
            for name in self.meters
            if name != USUAL_METER
        }
        return (
            texts
            | {key: self.setting(key) for key in SETTINGS}
            | {METER_PREFIX + name: meters[name] for name in meters}
        )

    @cached_property
    def fingerprint(self) -> str:
        """SHA-256 of all but the name and description. Reports are filed under it, so it stays from release to release:
        a setting is left out while it has the value that it had before it could be set."""
        texts = _prizes_as_odds(self).as_text()
        parts = sorted(
            {f"{key}={text}" for key, text in texts.items() if text != "none" or key == ANTE}
            - UNSAID
        )
        return hashlib.sha256("\n".join([self.shape.name, *parts]).encode()).hexdigest()


def _require_board(wager: Wager, board: int) -> None:
    for number, line in enumerate(wager.lines, 1):
        for leaf in (
            leaves(line.when.root) if not line.when.mentions.isdisjoint(BOARD_HANDS) else ()
        ):
            where = f"bets.{wager.name}: line {number}"
            if not board:
                raise RulesError(
                    f"{where}: It looks at the board, and this table has none. Set board=2, or board=1."
                )
            if isinstance(leaf, Within) and leaf.hand in BOARD_HANDS and board < 2:
                raise RulesError(
                    f"{where}: with_board is ranked only when it has five cards. Set board=2, or count it."
                )


def _under(prefix: str, pairs: list[tuple[str, object]]) -> list[tuple[str, object]]:
    return [(key.removeprefix(prefix), value) for key, value in pairs if key.startswith(prefix)]


def _reads_back(template: Template, wager: Wager) -> bool:
    """Whether its pays alone say all of it. A table of nothing but prizes, for one, is read per credit staked."""
    return (
        bool(template.as_shorthand(wager) and not wager.progressive)
        or read_paytable(template, template.text(wager)) == wager
    )


def _prizes_as_odds(rules: Rules) -> Rules:
    """At a fixed stake of one credit, a prize of 500 is 500 for 1."""
    for name, wager in rules.written.items():
        if rules.wagers[name].fixed_cents == _ONE_CREDIT:
            pays = (
                Pay(Fraction(line.pay.prize_cents, _ONE_CREDIT) - 1)
                if line.pay.prize_cents
                else line.pay
                for line in wager.lines
            )
            rules = rules.offering(
                replace(wager, lines=tuple(replace(line, pay=next(pays)) for line in wager.lines))
            )
    return rules


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}:{_as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_text, value))
    return (
        "too large a number" if isinstance(value, int) and value.bit_length() > 200 else str(value)
    )


def _load(source: StrPath) -> Rules:
    """The only place where rules are read from a path."""
    if source in BUNDLED:
        return _bundled(source)
    text = str(source)
    if isinstance(source, str):
        first = normalize_name(text.partition("|")[0])
        if "|" in text and first in map(normalize_name, BUNDLED):
            return read_one_line(text)
        is_name = (
            first in map(normalize_name, BUNDLED)
            or len(text) >= 200
            or "\0" in text
            or not Path(text).is_file()
        )
        if is_name and not any(mark in text for mark in "./\\"):
            return bundled_rules(text)
    content = read_small_text(source)
    with located(printable(text)):
        return read_rules(content, default_name=Path(text).stem)


def bundled_rules(name: object) -> Rules:
    return _bundled(pick(name, BUNDLED, what="a bundled rule set", error=RulesError))


@cache
def bundled_shape(name: str) -> Shape:
    """Without the work of reading its bets."""
    file = _bundled_file(name)
    return file.shape or bundled_shape(str(file.base))


def _bundled_file(name: str) -> RuleFile:
    return read_rule_file((BUNDLED_FOLDER / f"{name}.toml").read_text(encoding="utf-8"), name)


@cache
def _bundled(name: str) -> Rules:
    file = _bundled_file(name)
    if (
        file.shape and GAMES[file.shape.name]["usual-rules"] == name
    ):  # it gives the game's other sets their defaults
        table, ranking = (
            TableSettings(meters=FrozenMap({USUAL_METER: 1_000_000})),
            read_ranking(file.shape, "poker"),
        )
        bets = FrozenMap(main_game(file.shape, ranking))
        return _applied(
            file, Rules(shape=file.shape, ranking=ranking, wagers=bets, written=bets, table=table)
        )
    return _applied(file, _starting_point(file))


def usual_rules(shape: Shape) -> Rules:
    return _bundled(GAMES[shape.name]["usual-rules"])


def read_rules(text: str, *, default_name: str = "custom") -> Rules:
    """From a rule file's text. The bundled sets are read by the same code as a user's own."""
    file = read_rule_file(text, default_name)
    return _applied(file, _starting_point(file))


def _applied(file: RuleFile, start: Rules) -> Rules:
    return replace(
        start.change(pays=file.pays, set=file.settings),
        name=file.name,
        description=file.description,
    )


def _starting_point(file: RuleFile) -> Rules:
    """`base` whole; or the game's usual settings, with no bets but the Ante and Play."""
    if file.base is not None:
        base = bundled_rules(file.base)
        if file.shape not in (None, base.shape):
            raise RulesError(
                f"base {base.name} is a game of {base.shape.title}. Remove the line 'game'."
            )
        return base
    if file.shape is None:
        raise RulesError(
            """A rule file needs a line such as 'game = "three-card"' or 'base = "standard"'."""
        )
    usual = usual_rules(file.shape)
    return replace(usual, written=FrozenMap(main_game(file.shape, usual.ranking)))


@lru_cache(maxsize=64)
def read_one_line(text: str) -> Rules:
    """A bundled set and what differs: `standard | ties=player`. It never opens a file, so it is safe on any text."""
    require_small(text, "The rules")
    name, *parts = text.split("|")
    base = bundled_rules(name)
    pairs = [split_pair(part, "ties=player") for part in parts if part.strip()]
    written = [key.removeprefix(BET_PREFIX) for key, _ in pairs if key.startswith(BET_PREFIX)]
    bets = set(
        map(normalize_name, (ANTE, *base.templates, *base.wagers, *written, *BET_ALIASES))
    ) - set(map(normalize_name, SETTINGS))
    return base.change(
        pays=[pair for pair in pairs if normalize_name(pair[0]) in bets],
        set=[pair for pair in pairs if normalize_name(pair[0]) not in bets],
    )
