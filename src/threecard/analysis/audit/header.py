"""A log's header: which column holds what."""

import re
from functools import lru_cache
from typing import NamedTuple

from threecard.core.errors import FileError, quoted
from threecard.core.names import listed, squash
from threecard.rules.games import BET_ALIASES, STAKED_BETS

_REQUIRED = ("player", "dealer", "net")
_LABELS = ("time", "table", "name")  # of two such columns, the first will do
_COLUMNS = {
    "round": ("round no", "round number", "round id", "hand no", "hand number", "game no", "game number", "game id"),
    "time": ("date", "timestamp", "date time"),
    "seat": ("seat no", "seat number", "position", "spot"),
    "name": ("player name",),
    "table": ("table no", "table number", "table id"),
    "player": ("player cards", "player hand", "players cards", "players hand", "hand", "cards"),
    "dealer": ("dealer cards", "dealer hand", "dealers cards", "dealers hand"),
    "action": ("decision", "player action"),
    "net": ("net win", "net result", "net profit", "profit", "win/loss", "p/l", "p&l", "result"),
    "rules": (),
    "meter": (),
    "envy": ("envy bonus",),
    "banker": (),
    **{
        bet: tuple(
            f"{name} {suffix}"
            for name in (bet, *(alias for alias, meant in BET_ALIASES.items() if meant == bet and alias != "jackpot"))
            for suffix in ("", "bet", "stake", "wager")
        )
        for bet in STAKED_BETS
    },
}
_SYNONYMS = {squash(synonym): name for name, synonyms in _COLUMNS.items() for synonym in synonyms}
_PROPER = {squash(name): name for name in _COLUMNS}
_CARD_COLUMNS = {key: name for key, name in _SYNONYMS.items() if name in ("player", "dealer") and key.startswith(name)}
_UNIT = re.compile(r"(?i)[(\[]\s*(?:[$€£]|usd|eur|gbp|(?:in )?credits?)\s*[)\]]|[\s_](?:usd|eur|gbp|credits)$")


class Header(NamedTuple):
    line: int
    titles: list[str]
    columns: dict[str, int]

    @property
    def unused(self) -> list[str]:
        return [title for at, title in enumerate(self.titles) if title.strip() and at not in self.columns.values()]


@lru_cache(1024)
def _key(title: str) -> str:
    return squash(re.sub("#$", "no", _UNIT.sub("", title.strip())))


def columns_named(cells: list[str]) -> set[str]:
    return {name for key in map(_key, cells) if (name := _PROPER.get(key) or _SYNONYMS.get(key))}


def _missing(names: set[str]) -> list[str]:
    return [name for name in _REQUIRED if name not in names] + ["a stake such as ante"] * names.isdisjoint(STAKED_BETS)


def is_header(cells: list[str]) -> bool:
    return not _missing(columns_named(cells))


def read_header(line: int, titles: list[str]) -> Header:
    """The more telling title wins: "player cards" over "player" (perhaps a name), and that over "hand"."""
    columns: dict[str, int] = {}
    for names in (_CARD_COLUMNS, _PROPER, _SYNONYMS):
        settled = set(columns)
        for at, title in enumerate(titles):
            name = names.get(_key(title))
            if name and name not in settled:
                if name in columns and name not in _LABELS:
                    raise FileError(
                        f"Line {line}: the columns {quoted(titles[columns[name]])} and {quoted(title)} "
                        f"could both be {name}. Rename or remove one."
                    )
                columns.setdefault(name, at)
    if missing := _missing(set(columns)):
        where = f"Line {line}: the header has" if columns else "No header found: there is"
        raise FileError(
            f"{where} no column for {listed(missing)}. A log needs player, dealer, action, a stake and net."
        )
    return Header(line, titles, columns)
