"""What a rule file says, before any of it is applied. `model` turns that into `Rules`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from threecard.core.errors import RulesError, quoted
from threecard.core.names import named, normalize_name, one_line, pick
from threecard.game.model import Shape
from threecard.text.rule_files.catalogue import SHAPES
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.rule_files.toml_text import read_toml

FORMAT = 3
BET_PREFIX, METER_PREFIX = "bets.", "meters."  # before a name, where it stands among settings
_HEAD_KEYS = ("format", "name", "description", "game", "base", "pays", "bets", "meters")


class RuleFile(NamedTuple):
    name: str
    description: str
    shape: Shape | None
    base: object | None
    pays: Mapping[str, object]
    settings: Mapping[str, object]  # with each written bet, under BET_PREFIX and its name


def read_rule_file(text: str, default_name: str) -> RuleFile:
    document = read_toml(text)
    version = next(
        (value for key, value in document.items() if normalize_name(key) == "format"), None
    )
    if isinstance(version, int) and version > FORMAT:
        raise RulesError(
            f"This is format {quoted(version)}, but this threecard reads up to {FORMAT}. Upgrade it."
        )
    keys = named(document, (*_HEAD_KEYS, *SETTINGS), what="a key of a rule file")
    if str(version) not in map(str, range(1, FORMAT + 1)):
        raise RulesError(f"A rule file needs the line 'format = {FORMAT}'.")
    pays, bets = (
        _table(keys, "pays", "one bet to a line below it"),
        _table(keys, "bets.NAME", "its lines below it"),
    )
    for key, first in _formats(keys, bets):
        if first > int(str(version)):
            raise RulesError(
                f"{key} came with format {first}. Change the first line to 'format = {first}'."
            )
    for heading, table in {
        "pays": pays,
        **{f"bets.{name}": bet for name, bet in bets.items()},
    }.items():
        for key in table if isinstance(table, dict) else ():
            if normalize_name(key) in map(normalize_name, SETTINGS) and key not in bets:
                raise RulesError(
                    f"{quoted(key)} is a rule, not part of a bet. Move it above the [{heading[:60]}] line."
                )
    settings = {key: value for key, value in keys.items() if key in SETTINGS}
    settings |= {
        METER_PREFIX + name: now
        for name, now in _table(keys, "meters", "a name and its credits").items()
    }
    return RuleFile(
        name=one_line(keys.get("name", default_name))[:60] or "custom",
        description=one_line(keys.get("description", "")),
        shape=SHAPES[pick(keys["game"], SHAPES, what="a game", error=RulesError)]
        if "game" in keys
        else None,
        base=keys.get("base"),
        pays=pays,
        settings=settings | {BET_PREFIX + name: bet for name, bet in bets.items()},
    )


def _formats(keys: Mapping[str, object], bets: Mapping[str, object]) -> Iterator[tuple[str, int]]:
    """Keys, each with the format that it came with."""
    for key in keys:
        yield (
            key,
            SETTINGS[key].first_format if key in SETTINGS else {"bets": 2, "meters": 3}.get(key, 1),
        )
    for bet in bets.values():
        yield from (
            (key, 3) for key in ("meters", "fixed-stake") if isinstance(bet, dict) and key in bet
        )


def _table(keys: Mapping[str, object], heading: str, contents: str) -> dict[str, object]:
    key = heading.partition(".")[0]
    table = keys.get(key, {})
    if not isinstance(table, dict):
        raise RulesError(f"{key} must be a table: put [{heading}] on a line, with {contents}.")
    return table
