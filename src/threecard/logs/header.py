"""A log's header: which column holds what."""

import re
from functools import lru_cache
from typing import NamedTuple

from threecard.core.errors import FileError, quoted
from threecard.core.names import listed, normalize_name
from threecard.game.wager import ANTE, ANTE_BONUS, USUAL_METER
from threecard.text.rule_files.catalogue import BET_ALIASES, USUAL_BETS
from threecard.text.rule_files.rules import Rules

HANDS = ("player", "dealer")
_REQUIRED = (*HANDS, "net")
_LABELS = ("time", "table", "name", "dealer name")  # of two such columns, the first will do
_STAKE_WORDS = ("", "bet", "stake", "wager", "amount")
_COLUMNS = {
    "round": (
        "round no",
        "round number",
        "round id",
        "hand no",
        "hand number",
        "game no",
        "game number",
        "game id",
    ),
    "time": ("date", "timestamp", "date time"),
    "seat": ("seat no", "seat number", "position", "spot"),
    "name": ("player name",),
    "dealer name": ("croupier", "dealer id", "dealt by"),
    "table": ("table no", "table number", "table id"),
    "player": (
        "player cards",
        "player hand",
        "players cards",
        "players hand",
        "hand",
        "cards",
        "my cards",
        "my hand",
    ),
    "dealer": ("dealer cards", "dealer hand", "dealers cards", "dealers hand"),
    "board": ("board cards", "community cards", "shared cards"),
    "action": ("decision", "player action"),
    "play": tuple(f"{bet} {word}" for bet in ("play", "raise") for word in _STAKE_WORDS),
    "net": (
        "net win",
        "net result",
        "net profit",
        "profit",
        "win/loss",
        "p/l",
        "p&l",
        "profit/loss",
        "pnl",
    ),
    "envy": ("envy bonus",),
    **dict.fromkeys(("rules", "meter", "banker", "banker net", "sitting"), ()),
}
_SYNONYMS = {
    normalize_name(synonym): name for name, synonyms in _COLUMNS.items() for synonym in synonyms
}
_PROPER = {normalize_name(name): name for name in _COLUMNS}
_CARD_COLUMNS = {
    key: name
    for key, name in _SYNONYMS.items()
    if name in (*HANDS, "board") and key.startswith(name)
}
_LAST_RESORTS = {"result": "net"}  # which as often holds a word, such as Win
_ONE_CARD = re.compile(r"(p|d|players?|dealers?)(?:card|c|hand)?[1-6]|card[1-6]")
_UNIT = re.compile(
    r"(?i)[(\[] ?(?:[$€£]|usd|eur|gbp|(?:in )?credits?) ?[)\]]|[ _](?:usd|eur|gbp|credits)$"
)
_MOST_CARDS = 6


class Header(NamedTuple):
    line: int
    titles: list[str]
    columns: dict[
        str, tuple[int, ...]
    ]  # one place each, but for a hand that has a column for each card

    @property
    def others(self) -> list[int]:
        """The titled columns that are not known by name. A stake is one, under rules that offer its bet."""
        known = {at for places in self.columns.values() for at in places}
        return [at for at, title in enumerate(self.titles) if title.strip() and at not in known]

    def stake_columns(self, rules: Rules) -> dict[str, int]:
        """By bet. Any game's usual bets count, so that a stake on one that is not offered is reported."""
        labels = {name: name for name in (ANTE, *USUAL_BETS) if name != ANTE_BONUS}
        labels |= {
            alias: name
            for alias, name in BET_ALIASES.items()
            if name in labels and alias != "jackpot"
        }
        labels |= {
            label: bet
            for bet in (*rules.bets, *rules.tied_bets)
            for label in (rules.title(bet), bet)
        }
        bets = {
            normalize_name(f"{label} {word}"): bet
            for word in reversed(_STAKE_WORDS)
            for label, bet in labels.items()
        }
        found: dict[str, int] = {}
        own = {
            normalize_name(bet) for bet in rules.bets if bet != ANTE
        }  # a bet's own name wins over another meaning of it
        taken = [
            places[0]
            for name, places in self.columns.items()
            if name not in _REQUIRED and _key(self.titles[places[0]]) in own
        ]
        bets |= {normalize_name(bet): bet for bet in rules.bets}
        for at in (*self.others, *taken):
            if bet := bets.get(_key(self.titles[at])):
                if (
                    bet in found
                    and "rules" in self.columns
                    and not _key(self.titles[at]).startswith(normalize_name(bet))
                ):
                    continue  # the rules that a row names may have a bet of that name
                if bet in found:
                    raise _clash(self.line, self.titles[found[bet]], self.titles[at], bet)
                found[bet] = at
        return found

    def meter_columns(self, rules: Rules) -> dict[str, int]:
        """By meter."""
        names = {
            normalize_name(title): name
            for name in rules.meters
            for title in (f"meter {name}", f"{name} meter")
        }
        found = {names[key]: at for at in self.others if (key := _key(self.titles[at])) in names}
        return found | ({USUAL_METER: self.columns["meter"][0]} if "meter" in self.columns else {})


@lru_cache(1024)
def _key(title: str) -> str:
    return normalize_name(re.sub("#$", "no", _UNIT.sub("", " ".join(title[:200].split()))))


def _card_column(key: str) -> str | None:
    return HANDS[key.startswith("d")] if _ONE_CARD.fullmatch(key) else None


def columns_named(cells: list[str]) -> set[str]:
    names = (
        _PROPER.get(key) or _SYNONYMS.get(key) or _LAST_RESORTS.get(key) or _card_column(key)
        for key in map(_key, cells)
    )
    return {name for name in names if name}


def is_header(cells: list[str]) -> bool:
    return columns_named(cells) >= set(_REQUIRED)


def _clash(line: int, first: str, second: str, name: str) -> FileError:
    return FileError(
        f"Line {line}: the columns {quoted(first)} and {quoted(second)} could both be {name}. Rename or remove one."
    )


def read_header(line: int, titles: list[str]) -> Header:
    """The more telling title wins: "player cards" over "player" (perhaps a name), and that over "hand"."""
    keys = list(map(_key, titles))
    columns = {hand: places for hand in HANDS if len(places := _spread(keys, hand)) > 1}
    # Where "dealer" stands beside the dealer's cards it holds a name, and so "player" does too.
    people = "dealer" in keys and any(_CARD_COLUMNS.get(key) == "dealer" for key in keys)
    hands = {key: name for key, name in _SYNONYMS.items() if people and name in HANDS}
    for names in (_CARD_COLUMNS, hands, _PROPER, _SYNONYMS, _LAST_RESORTS):
        settled = set(columns)
        for at, name in enumerate(map(names.get, keys)):
            if name and name not in settled:
                if name in columns and name not in _LABELS:
                    raise _clash(line, titles[columns[name][0]], titles[at], name)
                columns.setdefault(name, _with_untitled(keys, at) if name in HANDS else (at,))
    for title, name in (("player", "name"), ("dealer", "dealer name")) if people else ():
        if title in keys and keys.index(title) not in columns.get(title, ()):
            columns.setdefault(name, (keys.index(title),))
    if missing := [name for name in _REQUIRED if name not in columns]:
        where = f"Line {line}: the header has" if columns else "No header found: there is"
        raise FileError(
            f"{where} no column for {listed(missing)}. A log needs player, dealer, action, a stake and net."
        )
    return Header(line, titles, columns)


def _spread(keys: list[str], hand: str) -> tuple[int, ...]:
    """The columns of a hand's single cards: numbered, or three or more under one title."""
    same = tuple(at for at, key in enumerate(keys) if key == hand)
    return (
        same
        if len(same) > 2
        else tuple(at for at, key in enumerate(keys) if _card_column(key) == hand)
    )


def _with_untitled(keys: list[str], first: int) -> tuple[int, ...]:
    """A title merged over several columns is saved in the first of them."""
    last = first
    while last + 1 < min(len(keys), first + _MOST_CARDS) and re.fullmatch(
        r"|unnamed\d+", keys[last + 1]
    ):
        last += 1
    return tuple(range(first, last + 1))
