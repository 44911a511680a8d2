"""Turns the cells under one header into numbers, reading each distinct text once."""

from contextlib import suppress
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any

import numpy as np

from threecard.analysis.audit.blocks import Block, PlainBlock
from threecard.analysis.audit.cells import EMPTY, Memo, Setup, read_amount, read_hand, read_logged_action
from threecard.analysis.audit.header import Header
from threecard.analysis.audit.packing import packed, packed_from_notation
from threecard.core.amounts import credits
from threecard.core.errors import BetError, LimitError, RulesError, located
from threecard.lookup.hands import Array
from threecard.rules.actions import FOLD, RAISE_OF
from threecard.rules.model import Rules, read_one_line
from threecard.rules.settle import lost_by_a_fold
from threecard.rules.stakes import check_stakes, tied_bets
from threecard.rules.wager import ANTE

AMOUNTS = ("net", "meter", "envy")
_NO_STAKE = -1  # in place of a setup's number


class Catalogue:
    """Numbers the rule sets, setups and seats of a whole log, in order of first appearance."""

    def __init__(self, given: Rules) -> None:
        self.rule_sets: dict[Rules, int] = {}
        self.setups: dict[Setup, int] = {}
        self.seats: dict[str, int] = {}
        self.rules = lru_cache(4096)(self._rules)
        self._given = given
        self._traits = np.zeros((1, 5), np.int64)  # the last row stays empty, for rows with no setup

    def _rules(self, text: str) -> Rules:
        with located("rules"):
            return read_one_line(text) if text.strip() else self._given

    def seat_number(self, text: str) -> int:
        return self.seats.setdefault(text.strip(), len(self.seats))

    def setup_number(self, setup: Setup | None) -> int:
        if setup is None:
            return _NO_STAKE
        number, (rules, stakes, action) = self.setups.setdefault(setup, len(self.setups)), setup
        if number + 1 >= len(self._traits):
            self._traits = np.concatenate([self._traits, np.zeros_like(self._traits)])
        live = [rules.wagers[bet] for bet in stakes if action != FOLD or not lost_by_a_fold(rules, rules.wagers[bet])]
        self._traits[number] = (
            self.rule_sets.setdefault(rules, len(self.rule_sets)),
            RAISE_OF[action] if action else -1,
            rules.game.seat_cards,
            rules.game.dealer_cards,
            any(wager.name == ANTE or wager.mentions - {"player", "folded"} for wager in live),
        )
        return number

    def traits(self, setups: Array) -> Array:
        """[trait, row]: its rules' number, the Antes raised, the size of each hand, and if it needs the dealer's."""
        return self._traits.take(np.maximum(setups, _NO_STAKE), axis=0).T


class Layout:
    """How to read the rows under one header."""

    def __init__(self, header: Header, decimal_mark: str | None, catalogue: Catalogue) -> None:
        self.header, self.width, self.decimal_mark = header, len(header.titles), decimal_mark
        self._catalogue, self._stake_columns = catalogue, cache(header.stake_columns)
        self.stakes = set(self._stake_columns(catalogue.rules("")).values())  # the places of all that were met so far
        self.lacks_actions = False  # whether a row has an Ante, and there is no column for its action
        self._hands: Memo[Any] = Memo(lambda cells: packed(read_hand("hand", cells)))
        self._memos: dict[str, Memo[Any]] = {
            **{name: Memo(partial(read_amount, name, decimal_mark=decimal_mark)) for name in AMOUNTS},
            **dict.fromkeys(("seat", "name"), Memo(catalogue.seat_number)),
            "table": Memo(lambda text: hash(text.strip())),
        }
        self._setups: dict[tuple[int, ...], Memo[Any]] = {}

    def cells(self, row: list[str], name: str) -> Any:
        return itemgetter(*self.header.columns[name])(row) if name in self.header.columns else ""

    def texts(self, block: Block, name: str) -> list[str]:
        places = self.header.columns.get(name)
        return block.texts(places[0]) if places else [""] * len(block.lines)

    def column(self, block: Block, name: str) -> Array:
        """[row]: an amount, or the number of a seat or a table."""
        places, memo = self.header.columns.get(name), self._memos[name]
        return block.looked_up(memo, places) if places else np.full(len(block.lines), memo[""], np.int64)

    def hands(self, block: Block, name: str) -> Array:
        """[row]: as `packed` gives it."""
        places = self.header.columns[name]
        if not isinstance(block, PlainBlock) or len(places) > 1:
            return block.looked_up(self._hands, places)
        hands = packed_from_notation(block.characters(places[0]))  # too varied for a memo to save much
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
                self.stakes.update(self._stake_columns(self._catalogue.rules(text)).values())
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
        amounts = {bet: read_amount(bet, row[at], self.decimal_mark) for bet, at in self._stake_columns(rules).items()}
        for bet in tied_bets(rules):
            if (logged := amounts.pop(bet, EMPTY)) != EMPTY and logged != max(amounts.get(ANTE, 0), 0):
                raise BetError(f"The {rules.title(bet)} of {credits(logged)} must equal the Ante.")
        if not (cents := {bet: amount for bet, amount in amounts.items() if amount > 0}):
            return None
        stakes = check_stakes(rules, cents)
        if ANTE in stakes and self.header.columns.keys().isdisjoint(("action", "play")):
            self.lacks_actions = True
        play = self.cells(row, "play") if "play" in self.header.columns else None
        action = read_logged_action(rules, stakes, self.cells(row, "action"), play, self.decimal_mark)
        return Setup(rules, stakes, action)
