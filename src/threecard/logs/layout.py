"""Turns the cells under one header into numbers, reading each distinct text once."""

from contextlib import suppress
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any

import numpy as np

from threecard.core.amounts import credits
from threecard.core.errors import BetError, LimitError, RulesError, located
from threecard.game.condition import BOARD_HANDS
from threecard.game.model import FOLD, RAISE_OF
from threecard.game.outcome import needs_the_board
from threecard.game.wager import ANTE
from threecard.logs.blocks import Block, PlainBlock
from threecard.logs.cells import EMPTY, Memo, Setup, read_amount, read_hand, read_logged_action
from threecard.logs.header import Header
from threecard.logs.packing import packed, packed_from_notation
from threecard.lookup.hands import Array
from threecard.text.rule_files.rules import Rules, read_one_line
from threecard.text.seat.choices import check_stakes

AMOUNTS = ("net", "envy", "banker net")
_NO_STAKE = -1  # in place of a setup's number


class Catalogue:
    """Numbers the rule sets, setups and seats of a whole log, in order of first appearance."""

    def __init__(self, given: Rules) -> None:
        self.rule_sets: dict[Rules, int] = {}
        self.setups: dict[Setup, int] = {}
        self.seats: dict[str, int] = {}
        self.names: dict[str, int] = {"": 0}  # of players and of dealers
        self._labels: dict[str, int] = {}  # of rounds
        self._spellings: dict[str, str] = {}  # the first of each name
        self.rules = lru_cache(4096)(self._rules)
        self._given = given
        self._traits = np.zeros(
            (1, 7), np.int64
        )  # the last row stays empty, for rows with no setup

    def _rules(self, text: str) -> Rules:
        with located("rules"):
            return read_one_line(text) if text.strip() else self._given

    def seat_number(self, text: str) -> int:
        return self.seats.setdefault(text.strip(), len(self.seats))

    def name_number(self, text: str) -> int:
        """One person, whatever the letter case or the spaces."""
        name = " ".join(text.split())
        return self.names.setdefault(
            self._spellings.setdefault(name.casefold(), name), len(self.names)
        )

    def round_key(self, label: str) -> int:
        """Equal only for equal labels, and never negative. A plain number needs no remembering."""
        if label.isascii() and label.isdigit() and len(label) < 18:
            return 2 * int(label)
        return 2 * self._labels.setdefault(label, len(self._labels)) + 1

    def round_keys(self, labels: list[str]) -> Array:
        """`round_key` of each. None may be empty."""
        joined = " ".join(labels)
        if joined.isascii() and "".join(labels).isdigit() and max(map(len, labels)) < 18:
            return 2 * np.fromstring(joined, np.int64, sep=" ")
        return np.fromiter(map(self.round_key, labels), np.int64, len(labels))

    def setup_number(self, setup: Setup | None) -> int:
        if setup is None:
            return _NO_STAKE
        number, (rules, stakes, action) = self.setups.setdefault(setup, len(self.setups)), setup
        if number + 1 >= len(self._traits):
            self._traits = np.concatenate([self._traits, np.zeros_like(self._traits)])
        live = [
            rules.wagers[bet]
            for bet in stakes
            if action != FOLD or not rules.lost_by_a_fold(rules.wagers[bet])
        ]
        self._traits[number] = (
            self.rule_sets.setdefault(rules, len(self.rule_sets)),
            RAISE_OF[action] if action else -1,
            rules.shape.seat_cards,
            rules.shape.dealer_cards,
            any(
                wager.name == ANTE or wager.mentions - {"player", "folded", *BOARD_HANDS}
                for wager in live
            ),
            rules.board,
            needs_the_board(rules, stakes),
        )
        return number

    def traits(self, setups: Array) -> Array:
        """[trait, row]: its rules' number, the Antes raised, the size of each hand, if it needs the dealer's, the size
        of the board, and if it needs that."""
        return self._traits.take(np.maximum(setups, _NO_STAKE), axis=0).T


class Layout:
    """How to read the rows under one header."""

    def __init__(self, header: Header, decimal_mark: str | None, catalogue: Catalogue) -> None:
        self.header, self.width, self.decimal_mark = header, len(header.titles), decimal_mark
        self._catalogue, self._stake_columns = catalogue, cache(header.stake_columns)
        self.stakes: set[int] = set()  # the places of those of all the rules met so far
        self.meters: dict[str, int] = {}  # the same, by meter
        self._meet(catalogue.rules(""))
        self.lacks_actions = (
            False  # whether a row has an Ante, and there is no column for its action
        )
        self._hands: Memo[Any] = Memo(lambda cells: packed(read_hand("hand", cells)))
        tables: dict[str, int] = {}
        self._memos: dict[str, Memo[Any]] = {
            **{
                name: Memo(partial(read_amount, name, decimal_mark=decimal_mark))
                for name in (*AMOUNTS, "meter")
            },
            **dict.fromkeys(("name", "dealer name"), Memo(catalogue.name_number)),
            "seat": Memo(catalogue.seat_number),
            "table": Memo(lambda text: tables.setdefault(text.strip(), len(tables))),
        }
        self._setups: dict[tuple[int, ...], Memo[Any]] = {}

    def _meet(self, rules: Rules) -> None:
        self.stakes.update(self._stake_columns(rules).values())
        self.meters |= self.header.meter_columns(rules)

    def balances(self, block: Block) -> dict[str, Array]:
        """By the name of its field in `Rows`."""
        return {
            f"meter {name}": block.looked_up(self._memos["meter"], [at])
            for name, at in self.meters.items()
        }

    def cells(self, row: list[str], name: str) -> Any:
        return itemgetter(*self.header.columns[name])(row) if name in self.header.columns else ""

    def texts(self, block: Block, name: str) -> list[str]:
        places = self.header.columns.get(name)
        return block.texts(places[0]) if places else [""] * len(block.lines)

    def column(self, block: Block, name: str) -> Array:
        """[row]: an amount, or the number of a seat, a name or a table."""
        places, memo = self.header.columns.get(name), self._memos[name]
        return (
            block.looked_up(memo, places)
            if places
            else np.full(len(block.lines), memo[""], np.int64)
        )

    def seats(self, block: Block) -> Array:
        """[row]: where there is no seat, a name tells the round's rows apart."""
        seats = self.column(block, "seat")
        if (names := self.header.columns.get("name")) is None:
            return seats
        return np.where(
            seats == self._catalogue.seat_number(""),
            block.looked_up(self._memos["seat"], names),
            seats,
        )

    def hands(self, block: Block, name: str) -> Array:
        """[row]: as `packed` gives it."""
        places = self.header.columns.get(name, ())
        if not places or places[0] in self.stakes:
            return np.zeros(len(block.lines), np.int64)
        if not isinstance(block, PlainBlock) or len(places) > 1:
            return block.looked_up(self._hands, places)
        hands = packed_from_notation(
            block.characters(places[0])
        )  # too varied for a memo to save much
        if len(others := np.flatnonzero(hands == 0)):
            hands[others] = block.part(others).looked_up(self._hands, places)
        return hands

    def shows(self, row: list[str], name: str) -> bool:
        """Whether the row has cards that can be read for that hand."""
        return self._hands[self.cells(row, name)] > 0

    def net(self, row: list[str]) -> int:
        return self._memos["net"][self.cells(row, "net")]

    def setup_numbers(self, block: Block) -> Array:
        columns = self.header.columns
        for text in block.distinct(columns["rules"][0]) if "rules" in columns else ():
            with suppress(RulesError, LimitError):
                self._meet(self._catalogue.rules(text))
        own = [columns[name][0] for name in ("rules", "action", "play") if name in columns]
        places = (*own, *sorted(self.stakes)) or (0,)
        places *= 2 if len(places) == 1 else 1  # so that the memo is given a tuple
        if places not in self._setups:
            self._setups[places] = Memo(partial(self._setup_number, places))
        return block.looked_up(self._setups[places], places)

    def _setup_number(self, places: tuple[int, ...], texts: tuple[str, ...]) -> int:
        row = [""] * self.width
        for place, text in zip(places, texts, strict=True):
            row[place] = text
        return self._catalogue.setup_number(self.setup(row))

    def setup(self, row: list[str]) -> Setup | None:
        """None with no stake."""
        rules = self._catalogue.rules(self.cells(row, "rules"))
        amounts = {
            bet: read_amount(bet, row[at], self.decimal_mark)
            for bet, at in self._stake_columns(rules).items()
        }
        for bet in rules.tied_bets:
            if (logged := amounts.pop(bet, EMPTY)) != EMPTY and logged != max(
                amounts.get(ANTE, 0), 0
            ):
                raise BetError(f"The {rules.title(bet)} of {credits(logged)} must equal the Ante.")
        if not (cents := {bet: amount for bet, amount in amounts.items() if amount > 0}):
            return None
        stakes = check_stakes(rules, cents)
        if ANTE in stakes and self.header.columns.keys().isdisjoint(("action", "play")):
            self.lacks_actions = True
        is_play_bet = (
            "play" in self.header.columns
            and self.header.columns["play"][0] not in self._stake_columns(rules).values()
        )
        play = self.cells(row, "play") if is_play_bet else None
        action = read_logged_action(
            rules, stakes, self.cells(row, "action"), play, self.decimal_mark
        )
        return Setup(rules, stakes, action)
