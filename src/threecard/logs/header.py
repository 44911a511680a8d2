"""A log's header: which column holds what."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from threecard.core.errors import FileError, quoted
from threecard.core.names import listed, normalize_name
from threecard.game.wager import ANTE, ANTE_BONUS
from threecard.logs.writing import meter_column
from threecard.text.rule_files.catalogue import BET_ALIASES, USUAL_BETS
from threecard.text.rule_files.rules import Rules

HANDS = ("player", "dealer")
NEEDED = "A log needs player, dealer, action, a stake and net."

# Each column's name, and the other titles that it may have.
_COLUMNS = {
    "round": "round no, round number, round id, hand no, hand number, game no, "
    "game number, game id",
    "time": "date, timestamp, date time",
    "seat": "seat no, seat number, position, spot",
    "name": "player name",
    "dealer name": "croupier, dealer id, dealt by",
    "table": "table no, table number, table id",
    "player": "player cards, player hand, players cards, players hand, hand, cards, my cards, "
    "my hand",
    "dealer": "dealer cards, dealer hand, dealers cards, dealers hand, dealer up card, up card",
    "board": "board cards, community cards, shared cards",
    "player score": "player points",
    "dealer score": "dealer points",
    "action": "decision, player action",
    "play": "play bet, play stake, play wager, play amount, raise, raise bet, raise stake, "
    "raise wager, raise amount",
    "net": "net win, net result, net profit, profit, win/loss, p/l, profit/loss, pnl",
    "envy": "envy bonus",
    **dict.fromkeys(("rules", "meter", "banker", "banker net", "sitting"), ""),
}
_PROPER = {normalize_name(name): name for name in _COLUMNS}
_SYNONYMS = {
    normalize_name(title): name
    for name, titles in _COLUMNS.items()
    for title in titles.split(", ")
    if title
}
_CARD_COLUMNS = {
    key: name
    for key, name in _SYNONYMS.items()
    if name in (*HANDS, "board") and key.startswith(name)
}
# A `result` column often holds a word such as Win, so it is the net only if no other column is.
_LAST_RESORTS = {"result": "net"}
_NAMES = _LAST_RESORTS | _SYNONYMS | _PROPER
# Of two such columns, the first will do.
_LABELS = ("time", "table", "name", "dealer name")
_ONE_CARD = re.compile(r"(p|d|players?|dealers?)(?:card|c|hand)?[1-6]|card[1-6]")
_UNIT = re.compile(
    r"(?i)[(\[] ?(?:[$€£]|usd|eur|gbp|(?:in )?credits?) ?[)\]]|[ _](?:usd|eur|gbp|credits)$"
)
_MOST_CARDS = 6


class Header(NamedTuple):
    line: int
    titles: tuple[str, ...]
    # The place of each column that is known by name. A hand may have one for each card.
    columns: dict[str, tuple[int, ...]]

    @property
    def others(self) -> list[int]:
        """The places of the titled columns that are not known by name, such as the stakes."""
        known = {at for places in self.columns.values() for at in places}
        return [at for at, title in enumerate(self.titles) if title.strip() and at not in known]

    def stake_columns(self, rules: Rules) -> dict[str, int]:
        """Return the place of each bet's stake.

        Any game's usual bets count, so that a stake on one that is not offered is reported.
        """
        labels = {bet: bet for bet in (ANTE, *USUAL_BETS)} | dict(BET_ALIASES)
        labels = {key: bet for key, bet in labels.items() if bet != ANTE_BONUS and key != "jackpot"}
        for bet in (*rules.bets, *rules.tied_bets):
            labels |= {rules.title(bet): bet, bet: bet}
        bets = {
            normalize_name(f"{label} {word}"): bet
            for word in ("amount", "wager", "stake", "bet", "")
            for label, bet in labels.items()
        }
        # A bet's own name wins over any other meaning of a title, but for a hand or the net.
        own = {normalize_name(bet): bet for bet in rules.bets}
        optional = [at for name, (at, *_) in self.columns.items() if name not in (*HANDS, "net")]
        found: dict[str, int] = {}
        for at in (*self.others, *(at for at in optional if _key(self.titles[at]) in own)):
            key = _key(self.titles[at])
            bet = own.get(key) or bets.get(key, "")
            # A second name for one bet may be the name of another, in the rules that a row gives.
            if bet in found and ("rules" not in self.columns or key.startswith(_key(bet))):
                raise _clash(self.line, self.titles[found[bet]], self.titles[at], bet)
            if bet:
                found.setdefault(bet, at)
        return found

    def meter_columns(self, rules: Rules) -> dict[str, int]:
        """Return the place of each meter's balance."""
        meters = {
            _key(title): name
            for name in rules.meters
            for title in (meter_column(name), f"meter {name}", f"{name} meter")
        }
        return {meters[key]: at for at, key in enumerate(map(_key, self.titles)) if key in meters}


@lru_cache(1024)
def _key(title: str) -> str:
    """Return a title without its unit, its letter case and its punctuation."""
    words = _UNIT.sub("", " ".join(title[:200].split()))
    return normalize_name(re.sub("#$", "no", words))


def _hand_of_card(key: str) -> str | None:
    """Return the hand of a column that holds one card, such as `p1` or `dealer card 2`."""
    if not _ONE_CARD.fullmatch(key):
        return None
    return "dealer" if key.startswith("d") else "player"


def columns_named(cells: list[str]) -> set[str]:
    return set(filter(None, (_NAMES.get(key) or _hand_of_card(key) for key in map(_key, cells))))


def _missing(names: set[str], rules: Rules) -> list[str]:
    """Return the columns that a log needs and lacks. Some games have no dealer's hand."""
    hands = HANDS if rules.has_dealer and "rules" not in names else HANDS[:1]
    return [name for name in (*hands, "net") if name not in names]


def is_header(cells: list[str], rules: Rules) -> bool:
    return not _missing(columns_named(cells), rules)


def _clash(line: int, first: str, second: str, name: str) -> FileError:
    return FileError(
        f"Line {line}: the columns {quoted(first)} and {quoted(second)} could both be {name}. "
        "Rename or remove one."
    )


def read_header(line: int, titles: list[str], rules: Rules) -> Header:
    """Read a row of titles. `Player cards` wins over `Player`, and that over `Hand`."""
    keys = list(map(_key, titles))
    columns = {hand: places for hand in HANDS if len(places := _card_places(keys, hand)) > 1}
    # Where `Dealer` stands beside the dealer's cards it holds a name, and so `Player` does too.
    has_people = "dealer" in keys and "dealer" in map(_CARD_COLUMNS.get, keys)
    hands = {key: name for key, name in _SYNONYMS.items() if has_people and name in HANDS}
    for names in (_CARD_COLUMNS, hands, _PROPER, _SYNONYMS, _LAST_RESORTS):
        settled = set(columns)
        for at, name in enumerate(map(names.get, keys)):
            if not name or name in settled:
                continue
            if name in columns and name not in _LABELS:
                raise _clash(line, titles[columns[name][0]], titles[at], name)
            columns.setdefault(name, _with_untitled(keys, at) if name in HANDS else (at,))
    for title, name in (("player", "name"), ("dealer", "dealer name")):
        if has_people and title in keys and keys.index(title) not in columns.get(title, ()):
            columns.setdefault(name, (keys.index(title),))
    if missing := _missing(set(columns), rules):
        where = f"Line {line}: the header has" if columns else "No header found: there is"
        raise FileError(f"{where} no column for {listed(missing)}. {NEEDED}")
    return Header(line, tuple(titles), columns)


def _card_places(keys: list[str], hand: str) -> tuple[int, ...]:
    """Return the columns of a hand's single cards: numbered, or three or more with one title."""
    same = tuple(at for at, key in enumerate(keys) if key == hand)
    numbered = tuple(at for at, key in enumerate(keys) if _hand_of_card(key) == hand)
    return same if len(same) > 2 else numbered


def _with_untitled(keys: list[str], first: int) -> tuple[int, ...]:
    """Return a column with the untitled ones after it. A merged title is saved in the first."""
    following = keys[first + 1 : first + _MOST_CARDS]
    untitled = list(takewhile(re.compile(r"|unnamed\d+").fullmatch, following))
    return tuple(range(first, first + 1 + len(untitled)))
