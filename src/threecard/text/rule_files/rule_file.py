"""This module takes a rule file apart, as people paste it. `assembly` reads the parts."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from threecard.core.errors import LimitError, RulesError, quoted
from threecard.core.files import require_small
from threecard.core.names import named, normalize_name
from threecard.text.rule_files.settings import SETTINGS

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

# The time and memory that tomllib takes grow with the square of a dotted key's depth.
_DEEPEST_KEY = 8
_STRINGS = re.compile(
    r'"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|"(?:\\.|[^"\\\n])*+"?|\'[^\'\n]*+\'?|#.*'
)
_LONGEST_BARE_VALUE = 100


def read_toml(text: str) -> dict[str, Any]:
    require_small(text, "The rule file")
    # Text copied from a page may have no-break spaces, and a code fence around it.
    lines = text.lstrip("\ufeff").replace("\xa0", " ").splitlines()
    plain = "\n".join("" if line.startswith("```") else line for line in lines)
    _require_plain_shape(plain)
    try:
        return tomllib.loads(plain)
    except (ValueError, RecursionError) as error:
        hint = ""
        if "\0" in text:
            hint = " It holds zero bytes, as UTF-16 with no mark does. Save it as UTF-8."
        elif re.search("[“”‘’]", text):
            hint = " Use straight quotes, not curly ones."
        elif "value" in str(error):
            hint = ' A word or a paytable needs quotes, as in ties = "player".'
        raise RulesError(f"This is not valid TOML: {str(error)[:200]}.{hint}") from None


def _require_plain_shape(text: str) -> None:
    outside_strings = _STRINGS.sub("s", text)
    for part in re.split(r"[\n,=]", outside_strings):
        if part.count(".") > _DEEPEST_KEY:
            raise LimitError(
                f"A key may have {_DEEPEST_KEY} dots, and one here has {part.count('.'):,}."
            )
    if max(map(len, re.findall(r"\w+", outside_strings)), default=0) > _LONGEST_BARE_VALUE:
        raise LimitError(
            f"A key or a number may have {_LONGEST_BARE_VALUE} characters, and one here has more."
        )


def read_rule_file(text: str) -> tuple[dict[str, object], dict[str, object]]:
    """Return all of a file's keys under their proper names, and the fields among them."""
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
    return keys, fields


def _require_rules_above_bets(fields: Mapping[str, object]) -> None:
    """In TOML, a rule that is added at the end of a file falls into the last table."""
    rules = set(map(normalize_name, SETTINGS))
    for field, value in fields.items():
        heading, _, name = field.partition(".")
        inside: Iterable[str] = ()
        if heading == "pays" and BET_PREFIX + name not in fields:
            inside = [name]
        elif heading == "bets" and isinstance(value, dict):
            inside = value
        for key in inside:
            if normalize_name(key) in rules:
                raise RulesError(
                    f"{quoted(key)} is a rule, not part of a bet. Move it above the first table."
                )
