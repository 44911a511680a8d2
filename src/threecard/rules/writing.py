"""Rules as text that reads back as equal rules: a whole file, or one line for a log, a link or a command.

One line is a bundled set and what differs from it, so stored logs rely on the bundled sets never changing.
"""

import json
from dataclasses import replace
from functools import lru_cache

from threecard.rules.games import BUNDLED, RESERVED_NAMES, usual_wagers
from threecard.rules.model import Rules, bundled_rules
from threecard.rules.rule_file import BET_PREFIX, FORMAT
from threecard.rules.settings import SETTINGS
from threecard.rules.wager import MAIN_GAME, Wager
from threecard.rules.wager_text import toml_value, wager_table

_METER_KEYS = ("meter", "meter-reset", "meter-share", "progressive-stake", "envy")


def write_rules(rules: Rules) -> str:
    """A file in which every line of every bet can be edited."""
    usual = bundled_rules(rules.game.usual_rules)
    lines = [f"format = {FORMAT}", f"name = {_string(rules.name)}", f"description = {_string(rules.description)}"]
    lines += [f"game = {_string(rules.game.name)}", ""]
    for key, setting in SETTINGS.items():
        text = rules.setting(key)
        if rules.progressive or key not in _METER_KEYS or text != usual.setting(key):
            assignment = f"{key} = {text if text.isdigit() else _string(text)}"
            lines.append(f"{assignment:<26}  # {setting.help}")
    lines += ["", "# In each bet the first line that holds is paid. With none, the stake is lost."]
    return "\n".join(lines) + "\n" + "\n".join(_wager_text(rules, wager) for wager in rules.wagers.values())


def _wager_text(rules: Rules, wager: Wager) -> str:
    table = wager_table(wager)
    unsaid = {"title": MAIN_GAME[wager.name][0]} if wager.name in MAIN_GAME else {"stake": "free", "main": False}
    if wager.name in rules.forms and wager.name not in MAIN_GAME:  # where what is left out comes from the form
        unsaid = {key: value for key, value in unsaid.items() if getattr(rules.forms[wager.name], key) == value}
    lines = table.pop("lines")
    assert isinstance(lines, list)
    heads = [f"{key} = {toml_value(value)}" for key, value in table.items() if unsaid.get(key) != value]
    return "\n".join([f"[bets.{wager.name}]", *heads, "lines = [", *(f"  {toml_value(one)}," for one in lines), "]\n"])


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _changes(base: Rules, rules: Rules) -> dict[str, str]:
    reranked = base if base.ranking is rules.ranking else base.change(set={"ranking": rules.ranking_name})
    theirs, ours = reranked.as_text() | {"ranking": base.ranking_name}, rules.as_text()
    changes = {key: text for key, text in ours.items() if theirs.get(key, "none") != text}
    for key in theirs:
        name = key.removeprefix(BET_PREFIX)
        if (
            key not in ours and key != name
        ):  # a bet that the base writes, and these rules lack or have in its usual form
            usual = usual_wagers(rules.game, rules.ranking).get(name)
            changes[key] = toml_value(wager_table(usual)) if usual else "none"
    return changes


@lru_cache(maxsize=64)
def differences(rules: Rules) -> tuple[str, dict[str, str]]:
    """The nearest bundled set, and what differs from it. A change that format 1 could not say counts for most."""

    def distance(name: str) -> tuple[int, int]:
        keys = _changes(bundled_rules(name), rules)
        newer = [
            key for key in keys if key.startswith(BET_PREFIX) or (key in SETTINGS and SETTINGS[key].first_format > 1)
        ]
        return len(newer), len(keys)

    if rules.name in BUNDLED and bundled_rules(rules.name) == rules:
        return rules.name, {}
    nearest = min((name for name in BUNDLED if bundled_rules(name).game is rules.game), key=distance)
    return nearest, _changes(bundled_rules(nearest), rules)


def write_one_line(rules: Rules) -> str:
    base, changes = differences(rules)
    return " | ".join([base, *(f"{key}={text}" for key, text in changes.items())])


def as_options(rules: Rules) -> list[str]:
    """Command-line words that give these rules."""
    base, changes = differences(rules)
    words = [] if base == BUNDLED[0] else ["--rules", base]
    for key, text in changes.items():
        words += ["--pays" if key in rules.forms else "--set", f"{key}={text}"]
    return words


def at_usual_meter(rules: Rules) -> Rules:
    """A round's rules hold the meter as it then stood, which does not make them other rules."""
    return replace(rules, meter_cents=bundled_rules(rules.game.usual_rules).meter_cents)


def rules_title(rules: Rules) -> str:
    """The name, marked when it is that of a bundled set which these rules no longer equal."""
    is_bundled = rules.name in RESERVED_NAMES or (rules.name in BUNDLED and bool(rules.description))
    if is_bundled and rules != bundled_rules(rules.name):
        base, changes = differences(rules)
        return f"{rules.name}, changed" if changes else base
    return rules.name
