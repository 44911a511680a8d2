"""A wager as a TOML table: read with every mistake named, and written back."""

import json
import re
from collections.abc import Mapping

from threecard.core.errors import LimitError, RulesError, located, quoted
from threecard.core.names import named, one_line, pick, slug, squash
from threecard.core.ranking import Ranking
from threecard.rules.condition_text import read_condition
from threecard.rules.pay import read_pay
from threecard.rules.toml_text import read_toml
from threecard.rules.wager import ENVY, FEE, MAIN_GAME, MAX_WIN, PayLine, Stake, Wager

MOST_BETS = 24
MOST_LINES = 40  # in one bet
LONGEST_BET_NAME, LONGEST_TITLE = 30, 80

_STAKES: dict[str, Stake] = {"free": "free", "ante": "ante", "progressive": "progressive"}
_LOG_COLUMNS = "round time date seat name table player dealer action net rules meter banker banker-net sitting"
_RESERVED = set(map(squash, (*_LOG_COLUMNS.split(), ENVY, MAX_WIN, FEE, "none")))
_EXAMPLE = """{ when = "player >= 'flush'", pays = "9 to 1" }"""


def check_bet_name(text: str) -> str:
    """The name as commands, links and logs spell it."""
    name = slug(text)
    if len(text) > LONGEST_BET_NAME or not re.fullmatch(r"[A-Za-z0-9 _-]+", text) or not re.search("[a-z]", name):
        raise RulesError(
            f"{quoted(text)} will not do for a bet's name. Use up to {LONGEST_BET_NAME} letters from a to z, digits "
            "and hyphens, as in bad-beat. Its title may be anything."
        )
    if squash(name) in _RESERVED:
        raise RulesError(f"{quoted(text)} already means something in a round log. Give the bet another name.")
    return name


def read_wager(name: str, source: object, ranking: Ranking, like: Wager | None = None) -> Wager:
    """`source` is a table, or its inline TOML. What it leaves out comes from the wager that it replaces."""
    with located(f"bets.{name}"):
        table = read_toml(f"bet = {source}").get("bet") if isinstance(source, str) and "{" in source else source
        if not isinstance(table, Mapping):
            raise RulesError(f"A bet is a table with its lines, such as lines = [{_EXAMPLE}].")
        keys = named(table, ("title", "stake", "main", "lines"), what="a key of a bet")
        title, stake = (like.title, like.stake) if like else MAIN_GAME.get(name, (_title(name), "free"))
        if "stake" in keys:
            if name in MAIN_GAME:
                raise RulesError(f"The stake of {title} is part of the game. Remove the key 'stake'.")
            stake = _STAKES[pick(keys["stake"], _STAKES, what="a kind of stake", error=RulesError)]
        main = keys.get("main", bool(like and like.main))
        if not isinstance(main, bool):
            raise RulesError(f"main is true or false, without quotes, and not {quoted(main)}.")
        if like and like.lines and "lines" not in keys and (stake == "progressive") == like.progressive:
            lines = like.lines
        else:
            lines = _read_lines(keys.get("lines"), ranking, progressive=stake == "progressive")
        return Wager(name, _read_title(keys.get("title", "")) or title, stake, lines, main)


def _title(name: str) -> str:
    return name.replace("-", " ").title()


def _read_title(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TITLE:
        raise RulesError(f"{quoted(value)} will not do for a title or name. Use text of up to {LONGEST_TITLE} letters.")
    return one_line(value)


def _read_lines(source: object, ranking: Ranking, *, progressive: bool) -> tuple[PayLine, ...]:
    if not isinstance(source, list | tuple) or not source:
        raise RulesError(f"A bet needs at least one line, as in lines = [{_EXAMPLE}].")
    if len(source) > MOST_LINES:
        raise LimitError(f"A bet may have {MOST_LINES} lines, and this one has {len(source):,}.")
    lines = []
    for number, table in enumerate(source, 1):
        called = f" ({quoted(table['name'])})" if isinstance(table, Mapping) and table.get("name") else ""
        with located(f"line {number}{called}"):
            if not isinstance(table, Mapping):
                raise RulesError(f"{quoted(table)} is not a line. Write one such as {_EXAMPLE}.")
            keys = named(table, ("name", "when", "pays"), what="a key of a line", aliases={"pay": "pays", "if": "when"})
            if missing := next((key for key in ("when", "pays") if keys.get(key, "") == ""), None):
                raise RulesError(f"It needs {missing!r}, as in {_EXAMPLE}.")
            if turned := re.fullmatch(r"1 ?[:/-] ?([3-9]|\d{2,20})", str(keys["pays"]).strip()):
                raise RulesError(
                    f"{quoted(keys['pays'])} can be read two ways. Write {turned[1]} to 1, or 1 to {turned[1]}."
                )
            name, when = _read_title(keys.get("name", "")), read_condition(keys["when"], ranking)
            lines.append(PayLine(name, when, read_pay(keys["pays"], progressive=progressive)))
    return tuple(lines)


def wager_table(wager: Wager) -> dict[str, object]:
    """All that `read_wager` needs to give the same wager, whatever it replaces."""
    own = {} if wager.name in MAIN_GAME else {"stake": wager.stake, "main": wager.main}
    lines = [
        ({"name": line.name} if line.name else {}) | {"when": line.when.text, "pays": wager.pay_text(line)}
        for line in wager.lines
    ]
    return {"title": wager.title, **own, "lines": lines}


def toml_value(value: object) -> str:
    """On one line, and with no `|`, so that it can be a part of rules on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("|", "\\u007c")
