"""Rule files. The bundled rule sets are read by the same code as a user's own."""

import json
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from threecard.core.errors import RulesError, located, quoted
from threecard.core.files import StrPath, read_small_text, require_small
from threecard.core.frozen import FrozenMap
from threecard.core.names import pick, printable, squash
from threecard.rules.games import GAMES, BetKind
from threecard.rules.model import Rules, named
from threecard.rules.paytable import Paytable
from threecard.rules.paytable_text import read_paytable
from threecard.rules.settings import SETTINGS

FORMAT = 1
BUNDLED = ("standard", "original", "home", "card-up", "four-card")
_FOLDER = Path(__file__).parent / "bundled"
_HEAD_KEYS = ("format", "name", "description", "game", "base", "pays")
_METER_KEYS = ("meter", "meter-reset", "meter-share", "progressive-stake", "envy")


def load_rules(source: StrPath) -> Rules:
    """A bundled set by name, else a file. Only this function and `Rules.load` ever open a path."""
    text = str(source)
    looks_like_path = not isinstance(source, str) or any(mark in text for mark in "./\\")
    if looks_like_path or (squash(text) not in map(squash, BUNDLED) and len(text) < 200 and Path(text).is_file()):
        content = read_small_text(source)
        with located(printable(text)):
            return read_rules(content, default_name=Path(text).stem)
    return bundled_rules(text)


def bundled_rules(name: object) -> Rules:
    return _bundled(pick(name, BUNDLED, what="a bundled rule set", error=RulesError))


@cache
def _bundled(name: str) -> Rules:
    return read_rules((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"), default_name=name)


def read_rules(text: str, *, default_name: str = "custom") -> Rules:
    require_small(text, "The rule file")
    try:
        lines = text.lstrip("\ufeff").replace("\xa0", " ").splitlines()  # as copied from a page, perhaps in a fence
        document = tomllib.loads("\n".join("" if line.startswith("```") else line for line in lines))
    except (ValueError, RecursionError) as error:
        hint = " Use straight quotes, not curly ones." if any(mark in text for mark in "“”‘’") else ""
        hint = hint or (' A word or a paytable needs quotes, as in ties = "player".' if "value" in str(error) else "")
        raise RulesError(f"This is not valid TOML: {error}.{hint}") from None
    version = next((value for key, value in document.items() if squash(key) == "format"), None)
    if isinstance(version, int) and version > FORMAT:
        raise RulesError(f"This is format {quoted(version)}, but this threecard reads up to {FORMAT}. Upgrade it.")
    keys = named(document, (*_HEAD_KEYS, *SETTINGS), what="a key of a rule file")
    if str(version) != str(FORMAT):
        raise RulesError(f"A rule file needs the line 'format = {FORMAT}'.")
    pays = keys.get("pays", {})
    if not isinstance(pays, dict):
        raise RulesError("pays must be a table: put [pays] on a line, with one bet to a line below it.")
    if misplaced := next((key for key in pays if squash(key) in map(squash, SETTINGS)), None):
        raise RulesError(f"{quoted(misplaced)} is a rule, not a paytable. Move it above the [pays] line.")
    name = str(keys.get("name", default_name))
    rules = _starting_point(keys).change(pays=pays, set={key: value for key, value in keys.items() if key in SETTINGS})
    return replace(rules, name=_one_line(name)[:60] or "custom", description=_one_line(keys.get("description", "")))


def _one_line(value: object) -> str:
    return " ".join(printable(str(value)).split())


def _starting_point(keys: dict[str, object]) -> Rules:
    """`base` whole; or the game's usual settings, with no bets but those that the file lists."""
    game = GAMES[pick(keys["game"], GAMES, what="a game", error=RulesError)] if "game" in keys else None
    if "base" in keys:
        base = bundled_rules(keys["base"])
        if game not in (None, base.game):
            raise RulesError(f"base {base.name} is a game of {base.game.title}. Remove the line 'game'.")
        return base
    if game is None:
        raise RulesError("""A rule file needs a line such as 'game = "three-card"' or 'base = "standard"'.""")
    if all(key in keys for key in SETTINGS):  # which is how the game's usual settings get their values
        return Rules(game)
    return replace(_bundled(game.default_rules), paytables=FrozenMap())


def write_rules(rules: Rules) -> str:
    """A file that `read_rules` reads back as equal rules."""
    texts = rules.as_text()
    usual = _bundled(rules.game.default_rules).as_text()
    metered = any(table.kind.metered for table in rules.paytables.values())
    lines = [f"format = {FORMAT}", f"name = {_string(rules.name)}", f"description = {_string(rules.description)}"]
    lines += [f"game = {_string(rules.game.name)}", ""]
    for key, setting in SETTINGS.items():
        if metered or key not in _METER_KEYS or texts[key] != usual[key]:
            value = texts[key] if texts[key].isdigit() else _string(texts[key])
            lines.append(f"{f'{key} = {value}':<26}  # {setting.help}")
    for name, table in rules.paytables.items():
        lines += ["", f"[pays.{name}]", *(f"{line} = {_string(table.pay_text(line))}" for line in table.lines)]
    return "\n".join(lines) + "\n"


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


@cache
def known_paytables(kind: BetKind) -> tuple[Paytable, ...]:
    """The tables in circulation for a bet."""
    document = tomllib.loads((_FOLDER / "paytables.toml").read_text(encoding="utf-8"))
    game = next(game for game in GAMES.values() if kind in game.bets.values())
    return tuple(
        table for text in document.get(game.name, {}).get(kind.name, ()) if (table := read_paytable(kind, text))
    )
