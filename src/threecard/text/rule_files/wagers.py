"""A wager as a TOML table: read with every mistake named, and written back."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from threecard.cards.ranking import Ranking
from threecard.core.amounts import (
    credits,
    decimal,
    read_cents,
    read_positive,
    read_share,
    write_share,
)
from threecard.core.errors import LimitError, RulesError, located, quoted
from threecard.core.names import named, normalize_name, one_line, pick, slug
from threecard.game.wager import (
    ANTE,
    ANTE_BONUS,
    ENVY,
    FEE,
    MAX_WIN,
    PLAY,
    TABLE_MAX_WIN,
    Balances,
    Meter,
    PayLine,
    Stake,
    Wager,
)
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.pays import pay_text, read_pay
from threecard.text.rule_files.toml_text import read_toml

MOST_BETS = 24
MOST_LINES = 40  # in one bet
LONGEST_BET_NAME, LONGEST_TITLE = 30, 80

MOST_METERS = 8  # of one bet
MAIN_GAME: dict[str, tuple[str, Stake]] = {
    ANTE: ("Ante", "free"),
    PLAY: ("Play", "raise"),
    ANTE_BONUS: ("Ante Bonus", "bonus"),
}

_STAKES: dict[str, Stake] = {"free": "free", "ante": "ante", "progressive": "progressive"}
_LOG_COLUMNS = (
    "round time date seat name table player dealer action net rules meter banker banker-net sitting"
)
_RESERVED = set(
    map(normalize_name, (*_LOG_COLUMNS.split(), ENVY, MAX_WIN, TABLE_MAX_WIN, FEE, "none"))
)
_METER_EXAMPLE = 'meters.mega = { now = 15_000, reset = 10_000, share = "10%" }'
_EXAMPLE = """{ when = "player >= 'flush'", pays = "9 to 1" }"""


def check_bet_name(text: str) -> str:
    """The name as commands, links and logs spell it."""
    name = slug(text)
    if (
        len(text) > LONGEST_BET_NAME
        or not re.fullmatch(r"[A-Za-z0-9 _-]+", text)
        or not re.search("[a-z]", name)
    ):
        raise RulesError(
            f"{quoted(text)} will not do for a bet's name. Use up to {LONGEST_BET_NAME} letters from a to z, digits "
            "and hyphens, as in bad-beat. Its title may be anything."
        )
    if normalize_name(name) in _RESERVED:
        raise RulesError(
            f"{quoted(text)} already means something in a round log. Give the bet another name."
        )
    return name


def read_wager(
    name: str, source: object, ranking: Ranking, like: Wager | None = None
) -> tuple[Wager, dict[str, int]]:
    """The wager, and what it says that its meters stand at.

    `source` is a table, or its inline TOML. What it leaves out comes from the wager that it replaces.
    """
    with located(f"bets.{name}"):
        table = (
            read_toml(f"bet = {source}").get("bet")
            if isinstance(source, str) and "{" in source
            else source
        )
        if not isinstance(table, Mapping):
            raise RulesError(f"A bet is a table with its lines, such as lines = [{_EXAMPLE}].")
        keys = named(
            table,
            ("title", "stake", "main", "lines", "fixed-stake", "meters"),
            what="a key of a bet",
        )
        wager = like or Wager(
            name, *MAIN_GAME.get(name, (name.replace("-", " ").title(), "free")), ()
        )
        if "stake" in keys:
            if name in MAIN_GAME:
                raise RulesError(
                    f"The stake of {wager.title} is part of the game. Remove the key 'stake'."
                )
            stake = _STAKES[pick(keys["stake"], _STAKES, what="a kind of stake", error=RulesError)]
            lines = wager.lines if (stake == "progressive") == wager.progressive else ()
            wager = Wager(name, wager.title, stake, lines, wager.main)
        main = keys.get("main", wager.main)
        if not isinstance(main, bool):
            raise RulesError(f"main is true or false, without quotes, and not {quoted(main)}.")
        wager = replace(wager, title=_read_title(keys.get("title", "")) or wager.title, main=main)
        balances: dict[str, int] = {}
        if "fixed-stake" in keys:
            with located("fixed-stake"):
                wager = replace(wager, fixed_cents=read_positive(keys["fixed-stake"]))
        if "meters" in keys:
            meters, balances = _read_meters(keys["meters"])
            wager = replace(wager, meters=meters)
        if "lines" in keys or not wager.lines:
            wager = replace(wager, lines=_read_lines(keys.get("lines"), ranking, wager), notes=())
        if owns_a_progressives_parts(wager) and not wager.progressive:
            raise RulesError(
                """Only a progressive has meters, envy or a fixed stake. Add 'stake = "progressive"'."""
            )
        return replace(wager, usual=False), balances


def owns_a_progressives_parts(wager: Wager) -> bool:
    return bool(wager.fixed_cents or wager.meters or any(line.envy_cents for line in wager.lines))


def _read_meters(source: object) -> tuple[tuple[Meter, ...], dict[str, int]]:
    if not isinstance(source, Mapping) or not all(
        isinstance(table, Mapping) for table in source.values()
    ):
        raise RulesError(f"Each meter has a name and a table, as in {_METER_EXAMPLE}.")
    if len(source) > MOST_METERS:
        raise LimitError(f"A bet may have {MOST_METERS} meters, and this one has {len(source):,}.")
    meters, balances = [], {}
    for text, table in source.items():
        if not re.fullmatch(rf"[A-Za-z][A-Za-z0-9 _-]{{0,{LONGEST_BET_NAME - 1}}}", text):
            raise RulesError(
                f"{quoted(text)} will not do for a meter's name. Use a word such as mega."
            )
        with located(f"meters.{text}"):
            keys = named(table, ("now", "reset", "share"), what="a key of a meter")
            if missing := next(
                (key for key in ("reset", "share") if keys.get(key, "") == ""), None
            ):
                raise RulesError(f"It needs {missing!r}, as in {_METER_EXAMPLE}.")
            meters.append(Meter(slug(text), read_cents(keys["reset"]), read_share(keys["share"])))
            if keys.get("now", "") != "":
                balances[slug(text)] = read_cents(keys["now"])
    if (taken := sum(meter.share for meter in meters)) > 1:
        raise RulesError(
            f"The meters take {decimal(Fraction(taken * 100))}% of each stake. They may take 100% at most."
        )
    return tuple(meters), balances


def _read_title(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TITLE:
        raise RulesError(
            f"{quoted(value)} will not do for a title or name. Use text of up to {LONGEST_TITLE} letters."
        )
    return one_line(value)


def _read_lines(source: object, ranking: Ranking, wager: Wager) -> tuple[PayLine, ...]:
    if not isinstance(source, list | tuple) or not source:
        raise RulesError(f"A bet needs at least one line, as in lines = [{_EXAMPLE}].")
    if len(source) > MOST_LINES:
        raise LimitError(f"A bet may have {MOST_LINES} lines, and this one has {len(source):,}.")
    lines = []
    for number, table in enumerate(source, 1):
        called = (
            f" ({quoted(table['name'])})"
            if isinstance(table, Mapping) and table.get("name")
            else ""
        )
        with located(f"line {number}{called}"):
            lines.append(_read_line(table, ranking, wager))
    return tuple(lines)


def _read_line(table: object, ranking: Ranking, wager: Wager) -> PayLine:
    if not isinstance(table, Mapping):
        raise RulesError(f"{quoted(table)} is not a line. Write one such as {_EXAMPLE}.")
    keys = named(
        table,
        ("name", "when", "pays", "envy"),
        what="a key of a line",
        aliases={"pay": "pays", "if": "when"},
    )
    if missing := next((key for key in ("when", "pays") if keys.get(key, "") == ""), None):
        raise RulesError(f"It needs {missing!r}, as in {_EXAMPLE}.")
    if turned := re.fullmatch(r"1 ?[:/-] ?([3-9]|\d{2,20})", str(keys["pays"]).strip()):
        raise RulesError(
            f"{quoted(keys['pays'])} can be read two ways. Write {turned[1]} to 1, or 1 to {turned[1]}."
        )
    return PayLine(
        _read_title(keys.get("name", "")),
        read_condition(keys["when"], ranking),
        read_pay(
            keys["pays"],
            progressive=wager.progressive,
            meters=[meter.name for meter in wager.meters],
        ),
        read_cents(keys.get("envy") or 0, what="an envy bonus"),
    )


def wager_table(wager: Wager, balances: Balances | None = None) -> dict[str, Any]:
    """All that `read_wager` needs to give the same wager, whatever it replaces."""
    table: dict[str, Any] = {"title": wager.title}
    if wager.name not in MAIN_GAME:
        table |= {"stake": wager.stake, "main": wager.main}
    if wager.fixed_cents:
        table["fixed-stake"] = credits(wager.fixed_cents)
    for name, reset_cents, share in wager.meters:
        now = {"now": credits(balances[name])} if balances else {}
        table.setdefault("meters", {})[name] = now | {
            "reset": credits(reset_cents),
            "share": write_share(share),
        }
    parts = (
        {
            "name": line.name,
            "when": line.when.text,
            "pays": pay_text(wager, line),
            "envy": credits(line.envy_cents),
        }
        for line in wager.lines
    )
    return table | {
        "lines": [
            {key: text for key, text in part.items() if text and (key, text) != ("envy", "0")}
            for part in parts
        ]
    }


def toml_value(value: object) -> str:
    """On one line, and with no `|`, so that it can be a part of rules on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("|", "\\u007c")
