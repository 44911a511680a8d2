"""This module reads a wager from its TOML table, naming every mistake, and writes it back."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from threecard.core.amounts import credits, read_cents, read_positive, read_share, write_share
from threecard.core.errors import LimitError, RulesError, ThreecardError, located, quoted
from threecard.core.names import named, normalize_name, one_line, pick, slug
from threecard.game.model import Game
from threecard.game.wager import (
    ENVY,
    FEE,
    MAIN_GAME,
    MAX_WIN,
    TABLE_MAX_WIN,
    Balances,
    Meter,
    PayLine,
    Stake,
    Wager,
)
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.pays import pay_text, read_pay
from threecard.text.rule_files.rule_file import read_toml

MOST_LINES = 40
MOST_METERS = 8
LONGEST_BET_NAME = 30
LONGEST_TITLE = 80

_KEYS = ("title", "stake", "main", "lines", "fixed-stake", "meters")
_LOG_COLUMNS = (
    "round time date seat name table player dealer action net rules meter banker banker-net sitting"
)
_TAKEN_NAMES = (*_LOG_COLUMNS.split(), ENVY, MAX_WIN, TABLE_MAX_WIN, FEE, "none")
_METER_EXAMPLE = 'meters.mega = { now = 15_000, reset = 10_000, share = "10%" }'
_LINE_EXAMPLE = """{ when = "player >= 'flush'", pays = "9 to 1" }"""


@contextmanager
def _part(name: str) -> Iterator[None]:
    """Mark an error with the part of the bet that it is about, so that a form can show it there."""
    try:
        yield
    except ThreecardError as error:
        error.part = name
        raise


def check_bet_name(text: str) -> str:
    """Return a new bet's name as commands, links and logs spell it."""
    name = slug(text)
    is_plain = re.fullmatch(r"[A-Za-z0-9 _-]+", text) and re.search("[a-z]", name)
    with _part("bet-name"):
        if len(text) > LONGEST_BET_NAME or not is_plain:
            raise RulesError(
                f"{quoted(text)} will not do for a bet's name. Use up to {LONGEST_BET_NAME} "
                "letters from a to z, digits and hyphens, as in bad-beat. "
                "Its title may be anything."
            )
        if normalize_name(name) in map(normalize_name, _TAKEN_NAMES):
            raise RulesError(
                f"{quoted(text)} already means something in a round log. Give the bet another name."
            )
    return name


def read_wager(like: Wager, source: object, game: Game) -> tuple[Wager, dict[str, int]]:
    """Read a table or its inline TOML, and return the wager and any balances of its meters.

    What the table leaves out comes from `like`.
    """
    with located(f"bets.{like.name}"):
        if isinstance(source, str) and "{" in source:
            source = read_toml(f"bet = {source}").get("bet")
        if not isinstance(source, Mapping):
            raise RulesError(f"A bet is a table with its lines, such as lines = [{_LINE_EXAMPLE}].")
        keys = named(source, _KEYS, what="a key of a bet")
        wager = _with_stake(like, keys["stake"]) if "stake" in keys else like
        main = keys.get("main", wager.main)
        if not isinstance(main, bool):
            raise RulesError(f"main is true or false, without quotes, and not {quoted(main)}.")
        wager = replace(wager, title=_read_title(keys.get("title", "")) or wager.title, main=main)
        if keys.get("fixed-stake", "") != "":
            with located("fixed-stake"), _part("bet-fixed"):
                wager = replace(wager, fixed_cents=read_positive(keys["fixed-stake"]))
        balances: dict[str, int] = {}
        if "meters" in keys:
            meters, balances = _read_meters(keys["meters"])
            wager = replace(wager, meters=meters)
        if "lines" in keys or not wager.lines:
            wager = replace(wager, lines=_read_lines(keys.get("lines"), wager, game), notes=())
        has_envy = any(line.envy_cents for line in wager.lines)
        if (wager.fixed_cents or wager.meters or has_envy) and not wager.progressive:
            raise RulesError(
                "Only a progressive has meters, envy or a fixed stake. "
                """Add 'stake = "progressive"'."""
            )
        return wager, balances


def _with_stake(wager: Wager, text: object) -> Wager:
    if wager.name in MAIN_GAME:
        raise RulesError(f"The stake of {wager.title} is part of the game. Remove the key 'stake'.")
    stake = pick(text, ("free", "ante", "progressive"), what="a kind of stake", error=RulesError)
    # A progressive's pays are "for 1", so lines cannot pass between it and another kind of bet.
    lines = wager.lines if (stake == "progressive") == wager.progressive else ()
    return Wager(wager.name, wager.title, cast(Stake, stake), lines, wager.main)


def _required(keys: Mapping[str, object], key: str, example: str) -> object:
    if keys.get(key, "") == "":
        raise RulesError(f"It needs {key!r}, as in {example}.")
    return keys[key]


def _read_meters(source: object) -> tuple[tuple[Meter, ...], dict[str, int]]:
    if not isinstance(source, Mapping) or not all(
        isinstance(table, Mapping) for table in source.values()
    ):
        raise RulesError(f"Each meter has a name and a table, as in {_METER_EXAMPLE}.")
    if len(source) > MOST_METERS:
        raise LimitError(f"A bet may have {MOST_METERS} meters, and this one has {len(source):,}.")
    meters = []
    balances = {}
    for place, (text, table) in enumerate(source.items()):
        if not re.fullmatch(rf"[A-Za-z][A-Za-z0-9 _-]{{0,{LONGEST_BET_NAME - 1}}}", text):
            with _part(f"meter-name-{place}"):
                raise RulesError(
                    f"{quoted(text)} will not do for a meter's name. Use a word such as mega."
                )
        with located(f"meters.{text}"):
            keys = named(table, ("now", "reset", "share"), what="a key of a meter")
            with _part(f"meter-reset-{place}"):
                reset_cents = read_cents(_required(keys, "reset", _METER_EXAMPLE))
            with _part(f"meter-share-{place}"):
                share = read_share(_required(keys, "share", _METER_EXAMPLE))
            if keys.get("now", "") != "":
                with _part(f"meter-now-{place}"):
                    balances[slug(text)] = read_cents(keys["now"])
        meters.append(Meter(slug(text), reset_cents, share))
    taken = sum((meter.share for meter in meters), Fraction(0))
    if taken > 1:
        raise RulesError(
            f"The meters take {write_share(taken)} of each stake. They may take 100% at most."
        )
    return tuple(meters), balances


def _read_title(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TITLE:
        raise RulesError(
            f"{quoted(value)} will not do for a title or name. "
            f"Use text of up to {LONGEST_TITLE} letters."
        )
    return one_line(value)


def _read_lines(source: object, wager: Wager, game: Game) -> tuple[PayLine, ...]:
    if not isinstance(source, list | tuple) or not source:
        raise RulesError(f"A bet needs at least one line, as in lines = [{_LINE_EXAMPLE}].")
    if len(source) > MOST_LINES:
        raise LimitError(f"A bet may have {MOST_LINES} lines, and this one has {len(source):,}.")
    lines = []
    for place, table in enumerate(source):
        name = table.get("name") if isinstance(table, Mapping) else None
        with located(f"line {place + 1} ({quoted(name)})" if name else f"line {place + 1}"):
            lines.append(_read_line(table, place, wager, game))
    return tuple(lines)


def _read_line(table: object, place: int, wager: Wager, game: Game) -> PayLine:
    if not isinstance(table, Mapping):
        raise RulesError(f"{quoted(table)} is not a line. Write one such as {_LINE_EXAMPLE}.")
    aliases = {"pay": "pays", "if": "when"}
    keys = named(table, ("name", "when", "pays", "envy"), what="a key of a line", aliases=aliases)
    with _part(f"when-{place}"):
        when = read_condition(_required(keys, "when", _LINE_EXAMPLE), game.poker, game.score)
    with _part(f"pays-{place}"):
        pays = _required(keys, "pays", _LINE_EXAMPLE)
        if turned := re.fullmatch(r"1 ?[:/-] ?([3-9]|\d{2,20})", str(pays).strip()):
            raise RulesError(
                f"{quoted(pays)} can be read two ways. Write {turned[1]} to 1, or 1 to {turned[1]}."
            )
        meters = [meter.name for meter in wager.meters]
        pay = read_pay(pays, progressive=wager.progressive, meters=meters)
    with _part(f"envy-{place}"):
        envy_cents = read_cents(keys.get("envy") or 0, what="an envy bonus")
    return PayLine(_read_title(keys.get("name", "")), when, pay, envy_cents)


def wager_table(wager: Wager, balances: Balances | None = None) -> dict[str, Any]:
    """Return the table from which `read_wager` gives this wager, whatever it replaces."""
    table: dict[str, Any] = {"title": wager.title}
    if wager.name not in MAIN_GAME:
        table |= {"stake": wager.stake, "main": wager.main}
    if wager.fixed_cents:
        table["fixed-stake"] = credits(wager.fixed_cents)
    for name, reset_cents, share in wager.meters:
        meter = {"now": credits(balances[name])} if balances else {}
        meter |= {"reset": credits(reset_cents), "share": write_share(share)}
        table.setdefault("meters", {})[name] = meter
    return table | {"lines": [_line_table(wager, line) for line in wager.lines]}


def _line_table(wager: Wager, line: PayLine) -> dict[str, str]:
    table = {"name": line.name} if line.name else {}
    table |= {"when": line.when.text, "pays": pay_text(wager, line)}
    if line.envy_cents:
        table["envy"] = credits(line.envy_cents)
    return table


def toml_value(value: object) -> str:
    """Write a value on one line and with no `|`, so that it can be part of rules on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("|", "\\u007c")
