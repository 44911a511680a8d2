"""All rules are made here, from a base and the fields that differ from it.

There is one way down: read the settings, then the bets, assemble them, and check the whole. So the
order in which fields are given never matters.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from threecard.core.amounts import read_cents
from threecard.core.errors import RulesError, located
from threecard.core.frozen import FrozenMap
from threecard.core.names import named, normalize_name, pick
from threecard.game.model import Game, comes_with_the_ante
from threecard.game.wager import ANTE, ANTE_BONUS, PLAY, Balances, Wager
from threecard.text.notation.conditions import read_condition
from threecard.text.paytables.lines import paytable_of
from threecard.text.paytables.reader import read_paytable
from threecard.text.rule_files.catalogue import BET_ALIASES, blank_wager
from threecard.text.rule_files.checks import check, needs_one_deck, require_few_bets
from threecard.text.rule_files.progressive import (
    METER_NAME,
    ProgressiveKeys,
    as_written,
    with_meters,
)
from threecard.text.rule_files.rule_file import BET_PREFIX, METER_PREFIX, PAYS_PREFIX
from threecard.text.rule_files.settings import PROGRESSIVE_KEYS, SETTINGS
from threecard.text.rule_files.wagers import check_bet_name, read_wager

if TYPE_CHECKING:
    from threecard.text.rule_files.rules import Rules

Fields = list[tuple[str, object]]
PREFIXES = (BET_PREFIX, PAYS_PREFIX, METER_PREFIX)


def changed(base: "Rules", fields: Fields, *, stored: bool = False) -> "Rules":
    """Return `base` with the fields applied.

    Rules that were `stored` may have been written by an earlier release. They may have the
    progressive's keys where those describe nothing, and shorthand that is now refused as unclear.
    """
    plain = [(key, value) for key, value in fields if not key.startswith(PREFIXES)]
    given = named(plain, SETTINGS, what="a rule")
    rules, keys = read_settings(base, given)

    wagers = {name: as_written(wager) for name, wager in base.every_wager.items()}
    balances = {**base.table.meters, METER_NAME: keys.balance_cents}
    balances |= _write_bets(wagers, _under(BET_PREFIX, fields), rules)
    names = dict.fromkeys((*rules.usual_bets, *wagers, ANTE))
    what = f"a paytable of {rules.shape.title}"
    pays = named(_under(PAYS_PREFIX, fields), names, what=what, aliases=BET_ALIASES)
    _withdraw(wagers, pays)
    wagers = {name: reread(wager, base, rules) for name, wager in wagers.items()}
    _give_pays(wagers, pays, rules, stored)

    rules = replace(rules, fold_forfeits=_forfeits(rules, wagers, "fold-forfeits" in given))
    rules = _assembled(rules, wagers, keys, balances)
    if not stored:
        _require_keys_to_apply(rules, given)
    return rules.at(_read_balances(rules, _under(METER_PREFIX, fields)))


def _assembled(
    rules: "Rules", written: Mapping[str, Wager], keys: ProgressiveKeys, balances: Balances
) -> "Rules":
    """Return the rules with these wagers, whole and in order, and check them."""
    offered = {}
    withheld = {}
    for name in _in_order(written, rules):
        wager = with_meters(written[name], keys, rules)
        if rules.decks == 1 or not needs_one_deck(wager):
            offered[name] = wager
        elif comes_with_the_ante(wager):
            raise RulesError(withheld_words(wager))
        else:
            withheld[name] = wager
    if withheld and not offered:
        raise RulesError(withheld_words(next(iter(withheld.values()))))
    meters = FrozenMap(
        (meter.name, balances.get(meter.name, meter.reset_cents))
        for wager in (offered | withheld).values()
        for meter in wager.meters
    )
    table = replace(rules.table, meters=meters)
    rules = replace(rules, wagers=FrozenMap(offered), withheld=FrozenMap(withheld), table=table)
    check(rules)
    return rules


def withheld_words(wager: Wager) -> str:
    return (
        f"{wager.title} ({wager.name}) cannot be offered with several decks, since it ranks "
        "'both', and six cards from a shoe have no agreed order. It needs decks=1."
    )


def _under(prefix: str, fields: Fields) -> Fields:
    return [(key.removeprefix(prefix), value) for key, value in fields if key.startswith(prefix)]


def _as_text(value: object) -> str:
    """Write a value from TOML or from Python as it would be typed after `--set KEY=`."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key}:{_as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_text, value))
    if isinstance(value, int) and value.bit_length() > 200:
        return "too large a number"
    return str(value)


def read_settings(base: "Rules", given: Mapping[str, object]) -> tuple["Rules", ProgressiveKeys]:
    """Return the rules with other settings, whose wagers are yet to be read under them."""
    rules = base
    local: dict[str, dict[str, Any]] = {"table": {}, "progressive": {}}
    for key, setting in SETTINGS.items():
        # These three depend on the score or the ranking, so they are read again if not given.
        if key not in given and key not in ("ranking", "qualifier", "raise-more-when"):
            continue
        with located(key):
            value = setting.value(_as_text(given.get(key, base.setting(key))), rules)
        owner, _, field = setting.field.rpartition(".")
        if owner:
            local[owner][field] = value
        else:
            rules = replace(rules, **{field: value})
    table = replace(rules.table, **local["table"])
    return replace(rules, table=table), ProgressiveKeys.of(base)._replace(**local["progressive"])


def reread(wager: Wager, before: Game, after: Game) -> Wager:
    """Return a wager as it reads under another ranking or score. Each hand keeps its pay."""
    if (before.poker, before.score) == (after.poker, after.score):
        return wager
    if paytable_of(wager, before).ladder:
        return paytable_of(replace(wager, lines=()), after).with_pays(wager.pays)
    with located(BET_PREFIX + wager.name):
        lines = [
            replace(line, when=read_condition(line.when.text, after.poker, after.score))
            for line in wager.lines
        ]
    return replace(wager, lines=tuple(lines))


def _write_bets(wagers: dict[str, Wager], written: Fields, rules: "Rules") -> dict[str, int]:
    """Put the written bets among the wagers, and return the balances that they give."""
    require_few_bets(len(written))
    known = {normalize_name(name): name for name in (*wagers, *rules.usual_bets)}
    sources: dict[str, object] = {}
    for text, source in written:
        name = known.get(normalize_name(text)) or check_bet_name(text)
        if name in sources:
            raise RulesError(f"The bet {name} is given twice. Give each its own name.")
        sources[name] = source

    balances: dict[str, int] = {}
    for name, source in sources.items():
        if not _is_none(source):
            like = wagers.get(name) or blank_wager(name, rules.shape)
            wagers[name], own_balances = read_wager(like, source, rules)
            balances |= own_balances
    _withdraw(wagers, sources)
    return balances


def _give_pays(
    wagers: dict[str, Wager], pays: Mapping[str, object], rules: "Rules", stored: bool
) -> None:
    for name, source in pays.items():
        if _is_none(source):
            continue
        if name == ANTE and ANTE not in wagers:
            raise RulesError(
                "These rules have no Ante to give pays to. Start from a set that has one."
            )
        paytable = paytable_of(wagers.get(name) or blank_wager(name, rules.shape), rules)
        if wager := read_paytable(replace(paytable, stored=stored), source):
            wagers[name] = wager


def _is_none(source: object) -> bool:
    return isinstance(source, str) and normalize_name(source) in ("none", "notoffered")


def _withdraw(wagers: dict[str, Wager], sources: Mapping[str, object]) -> None:
    """Take off the bets that are given as `none`. The Ante takes all that comes with it."""
    names = [name for name in wagers if _is_none(sources.get(name))]
    if PLAY in names and ANTE not in names:
        raise RulesError(
            "Every Ante comes with a Play bet, so it cannot be none. For neither, set ante=none."
        )
    for name, wager in list(wagers.items()):
        if name in names or (ANTE in names and comes_with_the_ante(wager)):
            del wagers[name]


def _in_order(wagers: Mapping[str, Wager], rules: "Rules") -> list[str]:
    """Put the main game first, then the game's usual side bets, then the rest by name."""
    if ANTE in wagers:
        leading = [name for name, wager in wagers.items() if wager.stake == "ante"]
    else:
        leading = [name for name in wagers if wagers[name].main and name not in rules.usual_bets]
    order = (ANTE, PLAY, ANTE_BONUS, *sorted(leading), *rules.usual_bets, *sorted(wagers))
    return [name for name in dict.fromkeys(order) if name in wagers]


def _forfeits(rules: "Rules", wagers: Mapping[str, Wager], given: bool) -> tuple[str, ...]:
    """Return the side bets that `fold-forfeits` names. One that has since gone is passed over."""
    every = {name: blank_wager(name, rules.shape) for name in rules.usual_bets}
    every |= {name: wagers[name] for name in _in_order(wagers, rules)}
    side_bets = [name for name, wager in every.items() if not comes_with_the_ante(wager)]
    names = rules.fold_forfeits
    if given:
        what = f"a side bet of {rules.shape.title}"
        with located("fold-forfeits"):
            names = tuple(
                pick(text, side_bets, what=what, error=RulesError, aliases=BET_ALIASES)
                for text in names
            )
    return tuple(name for name in side_bets if name in names)


def _require_keys_to_apply(rules: "Rules", given: Mapping[str, object]) -> None:
    """Refuse a key that was meant for a progressive, but would not change the one on offer."""
    if METER_NAME in rules.table.meters or not rules.meters:
        return
    wager = next(wager for wager in rules.wagers.values() if wager.meters)
    for key in PROGRESSIVE_KEYS:
        if key in given:
            raise RulesError(
                f"{key}: {wager.title} has meters of its own, so it does not follow this key. To "
                f"move a meter, set {METER_PREFIX}{wager.meters[0].name}. Its other figures are "
                f"under [{BET_PREFIX}{wager.name}] in a rule file."
            )


def _read_balances(rules: "Rules", given: Fields) -> dict[str, int]:
    balances = {}
    for name, value in named(given, rules.table.meters, what="a meter at this table").items():
        with located(METER_PREFIX + name):
            balances[name] = read_cents(_as_text(value))
    return balances
