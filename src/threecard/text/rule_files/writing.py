"""Rules as text that reads back as equal rules: a whole file, or one line for a log, a link or a command.

One line is a bundled set and what differs from it, so stored logs rely on the bundled sets never changing.
"""

import json
from functools import lru_cache

from threecard.game.wager import ANTE, Wager
from threecard.text.rule_files.catalogue import BUNDLED, RESERVED_NAMES, main_game
from threecard.text.rule_files.rule_file import BET_PREFIX, METER_PREFIX
from threecard.text.rule_files.rules import Rules, bundled_rules, bundled_shape, usual_rules
from threecard.text.rule_files.settings import SETTINGS, USUAL_PROGRESSIVE_KEYS, named_rankings
from threecard.text.rule_files.wagers import (
    MAIN_GAME,
    owns_a_progressives_parts,
    toml_value,
    wager_table,
)


def write_rules(rules: Rules) -> str:
    """A file in which every line of every bet can be edited. It is of format 2, unless it needs 3."""
    usual, settings = usual_rules(rules.shape), []
    needs_usual_keys = any(
        wager.progressive and not wager.meters for wager in rules.written.values()
    )
    for key, setting in SETTINGS.items():
        text = rules.setting(key)
        optional = setting.first_format > 2 or (
            key in USUAL_PROGRESSIVE_KEYS and not needs_usual_keys
        )
        if not optional or text != usual.setting(key):
            assignment = f"{key} = {text if text.isdigit() else _string(text)}"
            settings.append(f"{assignment:<26}  # {setting.help}")
    lines = [
        f"format = {_format_of(rules)}",
        f"name = {_string(rules.name)}",
        f"description = {_string(rules.description)}",
    ]
    no_ante = [] if ANTE in rules.wagers else [f'pays.{ANTE} = "none"']
    lines += [f"game = {_string(rules.shape.name)}", "", *settings, *no_ante]
    lines += ["", "# In each bet the first line that holds is paid. With none, the stake is lost."]
    return (
        "\n".join(lines)
        + "\n"
        + "\n".join(_wager_text(rules, wager) for wager in rules.written.values())
    )


def _format_of(rules: Rules) -> int:
    usual = usual_rules(rules.shape)
    newer = any(
        one.first_format > 2 and rules.setting(key) != usual.setting(key)
        for key, one in SETTINGS.items()
    )
    newer |= ANTE not in rules.wagers or rules.ranking.name not in named_rankings(rules.shape)
    banked = rules.table.bank == "player" and rules.paytables
    return (
        3 if newer or banked or any(map(owns_a_progressives_parts, rules.written.values())) else 2
    )


def _wager_text(rules: Rules, wager: Wager) -> str:
    table = wager_table(wager, rules.table.meters)
    unsaid = (
        {"title": MAIN_GAME[wager.name][0]}
        if wager.name in MAIN_GAME
        else {"stake": "free", "main": False}
    )
    if (
        wager.name in rules.templates and wager.name not in MAIN_GAME
    ):  # what is left out comes from the template
        unsaid = {
            key: value
            for key, value in unsaid.items()
            if getattr(rules.templates[wager.name].blank, key) == value
        }
    lines = table.pop("lines")
    table |= {METER_PREFIX + name: meter for name, meter in table.pop("meters", {}).items()}
    heads = [
        f"{key} = {toml_value(value)}" for key, value in table.items() if unsaid.get(key) != value
    ]
    return "\n".join(
        [
            f"[bets.{wager.name}]",
            *heads,
            "lines = [",
            *(f"  {toml_value(one)}," for one in lines),
            "]\n",
        ]
    )


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _changes(base: Rules, rules: Rules) -> dict[str, str]:
    reranked = (
        base
        if base.ranking == rules.ranking
        else base.change(set={"ranking": rules.setting("ranking")})
    )
    drops_ante = ANTE in base.wagers and ANTE not in rules.wagers
    gone = [
        key
        for wager in base.with_the_ante * drops_ante
        for key in (wager.name, BET_PREFIX + wager.name)
    ]
    theirs = {key: text for key, text in reranked.as_text().items() if key not in gone} | {
        "ranking": base.setting("ranking")
    }
    ours = rules.as_text()
    changes = {
        key: text
        for key, text in ours.items()
        if theirs.get(key, "none") != text or (key == ANTE and drops_ante)
    }
    for key in theirs:
        if (
            key.startswith(BET_PREFIX) and key not in ours
        ):  # these rules lack that bet, or have the usual one
            usual = main_game(rules.shape, rules.ranking).get(key.removeprefix(BET_PREFIX))
            changes[key] = toml_value(wager_table(usual)) if usual else "none"
    return changes


@lru_cache(maxsize=64)
def differences(rules: Rules) -> tuple[str, dict[str, str]]:
    """The nearest bundled set, and what differs from it. A change that format 1 could not say counts for most."""

    def distance(name: str) -> tuple[int, int]:
        keys = _changes(bundled_rules(name), rules)
        return sum(
            "." in key or (key in SETTINGS and SETTINGS[key].first_format > 1) for key in keys
        ), len(keys)

    if same := next(
        (
            name
            for name in (rules.name, *BUNDLED[:1])
            if name in BUNDLED and bundled_rules(name) == rules
        ),
        "",
    ):
        return same, {}
    alike = (name for name in BUNDLED if bundled_shape(name) == rules.shape)
    nearest = min(
        (name for name in alike if ANTE in bundled_rules(name).wagers or ANTE not in rules.wagers),
        key=distance,
    )
    return nearest, _changes(bundled_rules(nearest), rules)


def write_one_line(rules: Rules, *, balances: bool = True) -> str:
    """A log leaves out the meters' `balances`, which have columns of their own."""
    base, changes = differences(rules)
    said = (
        key for key in changes if balances or not (key == "meter" or key.startswith(METER_PREFIX))
    )
    return " | ".join([base, *(f"{key}={changes[key]}" for key in said)])


def as_options(rules: Rules) -> list[str]:
    """Command-line words that give these rules."""
    base, changes = differences(rules)
    words = [] if base == BUNDLED[0] else ["--rules", base]
    for key, text in changes.items():
        words += ["--pays" if key in (*rules.templates, ANTE) else "--set", f"{key}={text}"]
    return words


def rules_title(rules: Rules) -> str:
    """The name, marked when it is that of a bundled set which these rules no longer equal."""
    is_bundled = rules.name in RESERVED_NAMES or (rules.name in BUNDLED and bool(rules.description))
    if is_bundled and rules != bundled_rules(rules.name):
        base, changes = differences(rules)
        return f"{rules.name}, changed" if changes else base
    return rules.name
