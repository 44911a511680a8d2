"""`Rules` is a game at a table, as people name, load and change it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from threecard.cards.deck import Cards
from threecard.core.amounts import credits
from threecard.core.errors import RulesError, ThreecardError, located, quoted
from threecard.core.files import StrPath, read_small_text, require_small
from threecard.core.frozen import FrozenMap, hashed_once
from threecard.core.names import (
    Changes,
    as_pairs,
    normalize_name,
    one_line,
    pick,
    printable,
    split_pair,
)
from threecard.core.shown import Result
from threecard.game.model import GameAtTable, Shape, TableSettings
from threecard.game.wager import ANTE, Wager
from threecard.text.paytables.lines import Paytable, paytable_of
from threecard.text.rule_files.assembly import (
    PREFIXES,
    changed,
    read_settings,
    withheld_words,
)
from threecard.text.rule_files.catalogue import (
    BET_ALIASES,
    BUNDLED,
    BUNDLED_FOLDER,
    GAMES,
    RULE_SETS,
    SHAPES,
    VARIATIONS,
    RuleSet,
    blank_wager,
)
from threecard.text.rule_files.progressive import METER_NAME, ProgressiveKeys, as_written
from threecard.text.rule_files.rule_file import (
    BET_PREFIX,
    METER_PREFIX,
    PAYS_PREFIX,
    read_rule_file,
)
from threecard.text.rule_files.settings import PROGRESSIVE_KEYS, SETTINGS
from threecard.text.rule_files.wagers import read_wager, wager_table

# In formats 1 to 3 the meter stood at and reset to 10,000, unless the file said otherwise.
_METER_BEFORE_FORMAT_4 = {"meter": 10_000, "meter-reset": 10_000}


@hashed_once
@dataclass(frozen=True, repr=False, kw_only=True)
class Rules(GameAtTable, Result):
    """Get these from `Rules.load`. Two that deal and pay alike are equal, whatever their names."""

    name: str = field(default="custom", compare=False)
    description: str = field(default="", compare=False)

    @classmethod
    def load(
        cls, source: StrPath = "standard", *, pays: Changes = (), set: Changes = ()
    ) -> "Rules":
        """Load a bundled set, a TOML file or rules on one line, and change it as `change` does."""
        return _load(source).change(pays=pays, set=set)

    def change(self, *, pays: Changes = (), set: Changes = ()) -> "Rules":
        """Return a copy with other rules and paytables, written as for `--set` and `--pays`."""
        fields = as_pairs(set) + [(PAYS_PREFIX + bet, text) for bet, text in as_pairs(pays)]
        return changed(self, fields) if fields else self

    def offering(self, wager: Wager) -> "Rules":
        """Return a copy that offers this wager, in place of any that has its name."""
        return changed(self, [(BET_PREFIX + wager.name, wager_table(as_written(wager)))])

    def with_seen(self, cards: Cards) -> "Rules":
        """Return a copy whose deck lacks one copy of a card for each mention of it."""
        if not cards:
            return self
        with located("seen"):
            self.deck.require_holds(cards)
        return changed(replace(self, seen=tuple(sorted((*self.seen, *cards)))), [])

    @property
    def withheld_words(self) -> str:
        """This says which bets are withheld and why. It is empty if none is."""
        return " ".join(map(withheld_words, self.withheld.values()))

    @property
    def usual_bets(self) -> list[str]:
        """Pays alone can add these bets to the game, whether or not they are on offer now."""
        return list(GAMES[self.shape.name]["paytables"])

    @property
    def rule_set(self) -> RuleSet | None:
        """These rules came from this bundled set, though they may have been changed since."""
        # A user's own rules may have the name of a bundled set, but not its description.
        if self.name in RULE_SETS and self.description == _bundled(self.name).description:
            return RULE_SETS[self.name]
        return None

    @property
    def own_bet(self) -> str:
        """The game opens with this bet on the felt."""
        bet = self.rule_set.bet if self.rule_set else ANTE
        return bet if bet in self.bets else self.bets[0]

    def paytable(self, bet: str) -> Paytable:
        """Return the names of a bet's lines, by which it can be given other pays."""
        wager = self.every_wager.get(bet) or blank_wager(bet, self.shape)
        return paytable_of(as_written(wager), self)

    @cached_property
    def setting_texts(self) -> dict[str, str]:
        """This has the text of every setting, and of each meter that has a name of its own."""
        owners = {"": self, "table": self.table, "progressive": ProgressiveKeys.of(self)}
        texts = {}
        for key, setting in SETTINGS.items():
            owner, _, name = setting.field.rpartition(".")
            texts[key] = setting.text(getattr(owners[owner], name))
        for name, cents in self.table.meters.items():
            if name != METER_NAME:
                texts[METER_PREFIX + name] = credits(cents, grouped=False)
        return texts

    def setting(self, key: str) -> str:
        """Return the text of one setting, as `change` reads it."""
        return self.setting_texts[key]

    def settings(self) -> dict[str, str]:
        """Return the settings' texts, without the progressive's keys if they describe no bet."""
        unused = () if METER_NAME in self.table.meters else PROGRESSIVE_KEYS
        return {key: text for key, text in self.setting_texts.items() if key not in unused}

    @cached_property
    def fingerprint(self) -> str:
        """This SHA-256 covers all but the name and description. It holds within one version."""
        bets = {name: wager_table(wager) for name, wager in self.every_wager.items()}
        parts = (self.shape.name, self.seen, self.settings(), bets)
        return hashlib.sha256(repr(parts).encode()).hexdigest()


def read_fields(
    base: Rules, fields: Mapping[str, object]
) -> tuple[Rules, dict[str, ThreecardError]]:
    """Read a form's fields afresh. Return the rules of the sound ones, and a fault for each other.

    A field is a setting's key, or a name after `bets.`, `pays.` or `meters.`. An empty field means
    none, or the base's value where there can be no none. The order of the fields never matters.
    """
    sound = {}
    for key in sorted(fields, key=_reading_order):
        if str(fields[key]).strip():
            sound[key] = fields[key]
        elif key.startswith(PAYS_PREFIX) or (key in SETTINGS and SETTINGS[key].optional):
            sound[key] = "none"
    faults = {}
    while isinstance(result := _attempt(base, sound), ThreecardError):
        culprit = _first_to_cause(result, base, sound)
        faults[culprit] = result
        del sound[culprit]
    return result, faults


def _reading_order(key: str) -> tuple[int, str]:
    order = [*SETTINGS, *PREFIXES]
    heading = "".join(key.partition(".")[:2])
    return order.index(heading) if heading in order else len(order), key


def _attempt(base: Rules, fields: Mapping[str, object]) -> Rules | ThreecardError:
    try:
        return base.change(set=fields)
    except ThreecardError as error:
        return error


def _first_to_cause(error: ThreecardError, base: Rules, fields: Mapping[str, object]) -> str:
    """Add the fields one by one in the order of reading, and return that which brings the error."""
    so_far = {}
    for key, value in fields.items():
        so_far[key] = value
        result = _attempt(base, so_far)
        if isinstance(result, ThreecardError) and result.args == error.args:
            break
    return key


def _load(source: StrPath) -> Rules:
    """This is the only place where rules are read from a path."""
    text = str(source)
    if isinstance(source, str):
        if normalize_name(text.partition("|")[0]) in map(normalize_name, BUNDLED):
            return read_one_line(text)
        could_be_a_name = not any(mark in text for mark in "./\\")
        if could_be_a_name and (len(text) >= 200 or "\0" in text or not Path(text).is_file()):
            return read_one_line(text)
    content = read_small_text(source)
    with located(printable(text)):
        return read_rules(content, default_name=Path(text).stem)


def bundled_rules(name: object) -> Rules:
    for variation in VARIATIONS:
        if normalize_name(str(name)) == normalize_name(variation.name):
            line = " | ".join([variation.base, *map("=".join, variation.changes.items())])
            raise RulesError(
                f"{quoted(name)} is not a bundled rule set, but a variation of one. "
                f'Use the rules "{line.replace(PAYS_PREFIX, "")}".'
            )
    return _bundled(pick(name, BUNDLED, what="a bundled rule set", error=RulesError))


@cache
def _bundled(name: str) -> Rules:
    return read_rules((BUNDLED_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def usual_rules(shape: Shape) -> Rules:
    return _bundled(GAMES[shape.name]["usual-rules"])


@cache
def _bare_game(shape: Shape) -> Rules:
    """Return a game with its usual settings, and no bets but any Ante and Play."""
    game = GAMES[shape.name]
    empty = Rules(shape=shape, wagers=FrozenMap(), table=TableSettings(meters=FrozenMap()))
    rules, _ = read_settings(empty, {"ranking": "poker", **game["settings"]})
    wagers = {
        name: read_wager(blank_wager(name, shape), table, rules)[0]
        for name, table in game["bets"].items()
    }
    return replace(rules, wagers=FrozenMap(wagers))


def read_rules(text: str, *, default_name: str = "custom") -> Rules:
    """Read the text of a rule file. The bundled sets are read by this too."""
    keys, fields = read_rule_file(text)
    stored = int(str(keys["format"])) < 4
    if stored:
        fields = _METER_BEFORE_FORMAT_4 | fields
    return replace(
        changed(_base_of(keys), list(fields.items()), stored=stored),
        name=one_line(keys.get("name", default_name))[:60] or "custom",
        description=one_line(keys.get("description", "")),
    )


def _base_of(keys: Mapping[str, object]) -> Rules:
    game = pick(keys["game"], SHAPES, what="a game", error=RulesError) if "game" in keys else None
    if "base" in keys:
        base = bundled_rules(keys["base"])
        if game not in (None, base.shape.name):
            raise RulesError(
                f"base {base.name} is a game of {base.shape.title}. Remove the line 'game'."
            )
        return base
    if game is None:
        raise RulesError(
            """A rule file needs a line such as 'game = "three-card"' or 'base = "standard"'."""
        )
    return _bare_game(SHAPES[game])


@lru_cache(maxsize=64)
def read_one_line(text: str, *, stored: bool = False) -> Rules:
    """Read a bundled set and what differs from it, as in `standard | ties=player`.

    This never opens a file, so it is safe on any text. A round log's rules are `stored`.
    """
    require_small(text, "The rules")
    name, *parts = text.split("|")
    base = bundled_rules(name)
    pairs = [split_pair(part, "ties=player") for part in parts if part.strip()]
    written = [key.removeprefix(BET_PREFIX) for key, _ in pairs if key.startswith(BET_PREFIX)]
    bets = set(map(normalize_name, (ANTE, *base.usual_bets, *base.wagers, *written, *BET_ALIASES)))
    bets -= set(map(normalize_name, SETTINGS))
    fields: list[tuple[str, object]] = [
        (PAYS_PREFIX + key if normalize_name(key) in bets else key, value) for key, value in pairs
    ]
    return changed(base, fields, stored=stored) if fields else base
