"""This module takes a rule file apart. `assembly` reads the parts."""

from collections.abc import Mapping
from typing import NamedTuple

from threecard.core.errors import RulesError, quoted
from threecard.core.names import named, normalize_name, one_line, pick
from threecard.game.model import Shape
from threecard.text.rule_files.catalogue import SHAPES
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.rule_files.toml_text import read_toml

FORMAT = 4

# A field is a setting's key, or one of these prefixes and a name.
BET_PREFIX = "bets."
PAYS_PREFIX = "pays."
METER_PREFIX = "meters."

_TABLES = {
    "bets": "[bets.NAME] on a line, with its lines below it",
    "pays": "[pays] on a line, with one bet to a line below it",
    "meters": "[meters] on a line, with a name and its credits below it",
}
_KEYS = ("format", "name", "description", "game", "base", *_TABLES, *SETTINGS)


class RuleFile(NamedTuple):
    format: int
    name: str
    description: str
    shape: Shape | None
    base: object | None
    fields: Mapping[str, object]


def read_rule_file(text: str, default_name: str) -> RuleFile:
    document = read_toml(text)
    version = next((document[key] for key in document if normalize_name(key) == "format"), None)
    if isinstance(version, int) and version > FORMAT:
        raise RulesError(
            f"This is format {quoted(version)}, but this threecard reads up to {FORMAT}. "
            "Upgrade it."
        )
    keys = named(document, _KEYS, what="a key of a rule file")
    if str(version) not in map(str, range(1, FORMAT + 1)):
        raise RulesError(f"A rule file needs the line 'format = {FORMAT}'.")

    fields = {key: value for key, value in keys.items() if key in SETTINGS}
    for heading, cure in _TABLES.items():
        table = keys.get(heading, {})
        if not isinstance(table, dict):
            raise RulesError(f"{heading} must be a table: put {cure}.")
        fields |= {f"{heading}.{name}": value for name, value in table.items()}
    _require_rules_above_bets(fields)

    game = keys.get("game")
    return RuleFile(
        format=int(str(version)),
        name=one_line(keys.get("name", default_name))[:60] or "custom",
        description=one_line(keys.get("description", "")),
        shape=None if game is None else SHAPES[pick(game, SHAPES, what="a game", error=RulesError)],
        base=keys.get("base"),
        fields=fields,
    )


def _require_rules_above_bets(fields: Mapping[str, object]) -> None:
    """In TOML, a rule that is added at the end of a file falls into the last table."""
    rules = set(map(normalize_name, SETTINGS))
    for field, value in fields.items():
        heading, _, name = field.partition(".")
        if heading == "pays" and BET_PREFIX + name not in fields:
            inside = {name: heading}
        elif heading == "bets" and isinstance(value, dict):
            inside = dict.fromkeys(value, field[:60])
        else:
            continue
        for key, table in inside.items():
            if normalize_name(key) in rules:
                raise RulesError(
                    f"{quoted(key)} is a rule, not part of a bet. Move it above the [{table}] line."
                )
