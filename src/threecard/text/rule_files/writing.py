"""Rules are written as a whole file, or as one line for a log, a link or a command.

Both read back as equal rules. One line names a bundled set and what differs from it, so stored
logs rely on the bets of the bundled sets never changing.
"""

from functools import lru_cache

from threecard.core.errors import RulesError
from threecard.game.wager import ANTE, Wager
from threecard.text.paytables.reader import read_paytable
from threecard.text.rule_files.assembly import reread
from threecard.text.rule_files.catalogue import BUNDLED, RULE_SETS, VARIATIONS, blank_wager
from threecard.text.rule_files.progressive import as_written
from threecard.text.rule_files.rule_file import BET_PREFIX, FORMAT, METER_PREFIX, PAYS_PREFIX
from threecard.text.rule_files.rules import Rules, bundled_rules
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.rule_files.wagers import toml_value, wager_table


def write_rules(rules: Rules) -> str:
    """Write a rule file in which every setting, and every line of every bet, can be edited."""
    lines = [
        f"format = {FORMAT}",
        f"name = {toml_value(rules.name)}",
        f"description = {toml_value(rules.description)}",
        f"game = {toml_value(rules.shape.name)}",
        "",
    ]
    for key, text in rules.settings().items():
        if key in SETTINGS:
            assignment = f"{key} = {text if text.isdigit() else toml_value(text)}"
            lines.append(f"{assignment:<26}  # {SETTINGS[key].help}")
    if ANTE not in rules.wagers:
        lines.append(f'pays.{ANTE} = "none"')
    lines += ["", "# In each bet the first line that holds is paid. With none, the stake is lost."]
    for wager in rules.every_wager.values():
        lines += _wager_lines(as_written(wager), rules)
    return "\n".join(lines)


def _wager_lines(wager: Wager, rules: Rules) -> list[str]:
    table = wager_table(wager, rules.table.meters)
    pay_lines = table.pop("lines")
    table |= {METER_PREFIX + name: meter for name, meter in table.pop("meters", {}).items()}
    blank = blank_wager(wager.name, rules.shape)
    if wager.stake == blank.stake == "free":
        table.pop("stake", None)
    if not (wager.main or blank.main):
        table.pop("main", None)
    return [
        f"[{BET_PREFIX}{wager.name}]",
        *(f"{key} = {toml_value(value)}" for key, value in table.items()),
        "lines = [",
        *(f"  {toml_value(line)}," for line in pay_lines),
        "]\n",
    ]


def _changes(base: Rules, rules: Rules) -> dict[str, str]:
    """Return the bets and then the settings that make `rules` of `base`."""
    ours = rules.every_wager
    changes = {}
    for name, wager in base.every_wager.items():
        # What comes with the Ante goes with it.
        if name not in ours and (ANTE in ours or wager.takes_a_stake):
            changes[name] = "none"
    for wager in map(as_written, ours.values()):
        if wager != _inherited(wager.name, base, rules):
            changes |= _bet_change(wager, base, rules)
    for key, text in rules.settings().items():
        if text != base.setting_texts.get(key):
            changes[key] = text
    return changes


def _inherited(bet: str, base: Rules, rules: Rules) -> Wager | None:
    """Return the base's bet as it would read in these rules, if it has one and that can be read."""
    try:
        return reread(as_written(base.every_wager[bet]), base, rules)
    except (KeyError, RulesError):
        return None


def _bet_change(wager: Wager, base: Rules, rules: Rules) -> dict[str, str]:
    """Return a bet's pays alone if they say all of it, and otherwise its whole table."""
    paytable = rules.paytable(wager.name)
    if paytable.ladder and base.paytable(wager.name).ladder:
        pays = paytable.text(wager)
        # A table of nothing but prizes, for one, would be read as odds.
        if read_paytable(paytable, pays) == wager:
            return {wager.name: pays}
    return {BET_PREFIX + wager.name: toml_value(wager_table(wager))}


@lru_cache(maxsize=64)
def differences(rules: Rules) -> tuple[str, dict[str, str]]:
    """Return the nearest bundled set, and what differs from it. A written bet counts for most."""
    if rules.name in BUNDLED and bundled_rules(rules.name) == rules:
        return rules.name, {}
    bases = [base for base in map(bundled_rules, BUNDLED) if base.shape == rules.shape]
    nearest = min(bases, key=lambda base: _distance(base, rules))
    return nearest.name, _changes(nearest, rules)


def _distance(base: Rules, rules: Rules) -> tuple[int, int]:
    """Count the bets that would have to be written out, and then all that differs."""
    theirs = base.every_wager
    ours = rules.every_wager
    other_pays = [
        name for name in ours if name not in theirs or ours[name].pays != theirs[name].pays
    ]
    written = [name for name in other_pays if name not in rules.usual_bets]
    settings = rules.settings().items() - base.setting_texts.items()
    return len(written), len(other_pays) + len(theirs.keys() - ours) + len(settings)


def write_one_line(rules: Rules, *, balances: bool = True) -> str:
    """Write rules on one line. A log leaves out `balances`, which have columns of their own."""
    base, changes = differences(rules)
    parts = [
        f"{key}={text}"
        for key, text in changes.items()
        if balances or not (key == "meter" or key.startswith(METER_PREFIX))
    ]
    return " | ".join([base, *parts])


def as_options(rules: Rules) -> list[str]:
    """Return the words of a command line that give these rules."""
    base, changes = differences(rules)
    words = [] if base == BUNDLED[0] else ["--rules", base]
    for key, text in changes.items():
        words += ["--set" if key in SETTINGS or "." in key else "--pays", f"{key}={text}"]
    return words


def rules_title(rules: Rules) -> str:
    """Return the name, marked if it is that of a bundled set which these rules no longer equal."""
    if rules.rule_set and rules != bundled_rules(rules.name):
        base, changes = differences(rules)
        return f"{rules.name}, changed" if changes else base
    return rules.name


def display_title(rules: Rules) -> str:
    """Return a title for a page, such as `Muflis` or `Three Card Poker, with house rules`."""
    if not rules.rule_set and rules.name != "custom":
        return rules.name
    base, changes = differences(rules)
    # Meters move as a table is played, and it is the same game for that.
    changes = {key: text for key, text in changes.items() if not key.startswith("meter")}
    for variation in VARIATIONS:
        own = {key.removeprefix(PAYS_PREFIX): text for key, text in variation.changes.items()}
        if (variation.base, own) == (base, changes):
            return variation.title
    return RULE_SETS[base].title + (", with house rules" if changes else "")
