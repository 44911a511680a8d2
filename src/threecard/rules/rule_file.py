"""What a rule file says, before any of it is applied. `model` turns that into `Rules`."""

from collections.abc import Mapping
from typing import NamedTuple

from threecard.core.errors import RulesError, quoted
from threecard.core.names import named, one_line, pick, squash
from threecard.rules.games import GAMES, Game
from threecard.rules.settings import SETTINGS
from threecard.rules.toml_text import read_toml

FORMAT = 2
BET_PREFIX = "bets."  # before a bet's name, where it stands among settings
_HEAD_KEYS = ("format", "name", "description", "game", "base", "pays", "bets")


class RuleFile(NamedTuple):
    name: str
    description: str
    game: Game | None
    base: object | None
    pays: Mapping[str, object]
    settings: Mapping[str, object]  # with each written bet, under BET_PREFIX and its name


def read_rule_file(text: str, default_name: str) -> RuleFile:
    document = read_toml(text)
    version = next((value for key, value in document.items() if squash(key) == "format"), None)
    if isinstance(version, int) and version > FORMAT:
        raise RulesError(f"This is format {quoted(version)}, but this threecard reads up to {FORMAT}. Upgrade it.")
    keys = named(document, (*_HEAD_KEYS, *SETTINGS), what="a key of a rule file")
    if str(version) not in map(str, range(1, FORMAT + 1)):
        raise RulesError(f"A rule file needs the line 'format = {FORMAT}'.")
    newer = [key for key in keys if key == "bets" or (key in SETTINGS and SETTINGS[key].first_format > 1)]
    if newer and str(version) == "1":
        raise RulesError(f"{newer[0]} came with format 2. Change the first line to 'format = 2'.")
    pays, bets = _table(keys, "pays", "one bet to a line below it"), _table(keys, "bets.NAME", "its lines below it")
    for heading, table in {"pays": pays, **{f"bets.{name}": bet for name, bet in bets.items()}}.items():
        for key in table if isinstance(table, dict) else ():
            if squash(key) in map(squash, SETTINGS):
                raise RulesError(
                    f"{quoted(key)} is a rule, not part of a bet. Move it above the [{heading[:60]}] line."
                )
    settings = {key: value for key, value in keys.items() if key in SETTINGS}
    return RuleFile(
        name=one_line(keys.get("name", default_name))[:60] or "custom",
        description=one_line(keys.get("description", "")),
        game=GAMES[pick(keys["game"], GAMES, what="a game", error=RulesError)] if "game" in keys else None,
        base=keys.get("base"),
        pays=pays,
        settings=settings | {BET_PREFIX + name: bet for name, bet in bets.items()},
    )


def _table(keys: Mapping[str, object], heading: str, contents: str) -> dict[str, object]:
    key = heading.partition(".")[0]
    table = keys.get(key, {})
    if not isinstance(table, dict):
        raise RulesError(f"{key} must be a table: put [{heading}] on a line, with {contents}.")
    return table
