"""Reads a log's rows a column at a time. Only a row that fails is looked at on its own, to say why."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any

import numpy as np

from threecard.analysis.audit.cells import (
    EMPTY,
    REFUSED,
    Memo,
    Setup,
    is_blank,
    packed,
    read_amount,
    read_hand,
    read_logged_action,
)
from threecard.analysis.audit.findings import IMPOSSIBLE, UNREADABLE
from threecard.analysis.audit.header import HANDS, Header, is_header, read_header
from threecard.analysis.audit.log import LINES_A_SHEET, ROW, Log, card_count, mask_of_packed
from threecard.analysis.audit.sheet import MOST_ROWS, Sheet, too_large
from threecard.core.amounts import credits
from threecard.core.cards import require_count, require_distinct
from threecard.core.errors import (
    AmountError,
    BetError,
    CardError,
    DealError,
    FileError,
    LimitError,
    RulesError,
    ThreecardError,
    located,
)
from threecard.core.names import listed, squash
from threecard.lookup.hands import Array
from threecard.rules.actions import FOLD, RAISE_OF
from threecard.rules.games import BUNDLED
from threecard.rules.model import Rules, read_one_line
from threecard.rules.settle import lost_by_a_fold
from threecard.rules.stakes import check_stakes, tied_bets
from threecard.rules.wager import ANTE

_NO_STAKE = -1  # in place of a setup's number
_TOTAL = re.compile(r"(?i)\W*+(?:(?:grand|sub|running|page|session|day)[ -]?)?(?:totals?|sum|average|mean)\b")
_AMOUNTS = ("net", "meter", "envy")


def read_log(sheets: list[Sheet], rules: Rules) -> Log:
    """`rules` are for the rows that do not name their own. Nothing is settled yet."""
    reader = _Reader(rules)
    for sheet in sheets:
        reader.read_sheet(sheet)
    return reader.finished()


def _packed_hand(column: str, cells: str | tuple[str, ...]) -> int:
    return packed(read_hand(column, cells))


def _looked_up(memo: Memo[Any], getter: Callable[[list[str]], Any], rows: list[list[str]]) -> Array:
    return np.fromiter(map(memo.__getitem__, map(getter, rows)), np.int64, len(rows))


class _Layout:
    """How to read the rows under one header."""

    def __init__(self, header: Header, decimal_mark: str | None, reader: "_Reader") -> None:
        self.header, self.width, self.decimal_mark, self._reader = header, len(header.titles), decimal_mark, reader
        self._stake_columns = cache(header.stake_columns)
        self.stakes = set(self._stake_columns(reader.rules("")).values())  # the places of all that were met so far
        self._memos: dict[str, Memo[Any]] = {hand: Memo(partial(_packed_hand, hand)) for hand in HANDS}
        self._memos |= {name: Memo(partial(read_amount, name, decimal_mark=decimal_mark)) for name in _AMOUNTS}
        self._memos |= {"seat": Memo(reader.seat_number), "table": Memo(lambda text: hash(text.strip()))}
        self._setups: dict[tuple[int, ...], Memo[Any]] = {}

    def cells(self, row: list[str], name: str) -> Any:
        return itemgetter(*self.header.columns[name])(row) if name in self.header.columns else ""

    def column(self, rows: list[list[str]], name: str, title: str = "") -> Array:
        """What its memo makes of each cell of a column, or of the column `title`."""
        places, memo = self.header.columns.get(title or name), self._memos[name]
        return _looked_up(memo, itemgetter(*places), rows) if places else np.full(len(rows), memo[""], np.int64)

    def texts(self, rows: list[list[str]], name: str) -> list[str]:
        return (
            list(map(itemgetter(*self.header.columns[name]), rows)) if name in self.header.columns else [""] * len(rows)
        )

    def setup_numbers(self, rows: list[list[str]]) -> Array:
        for text in set(self.texts(rows, "rules")):
            with suppress(RulesError, LimitError):
                self.stakes.update(self._stake_columns(self._reader.rules(text)).values())
        own = [self.header.columns[name][0] for name in ("rules", "action", "play") if name in self.header.columns]
        places = (*own, *sorted(self.stakes)) or (0,)
        places *= 2 if len(places) == 1 else 1  # so that the getter gives a tuple
        if places not in self._setups:
            self._setups[places] = Memo(lambda texts: self._reader.setup_number(self._setup_from(places, texts)))
        return _looked_up(self._setups[places], itemgetter(*places), rows)

    def _setup_from(self, places: tuple[int, ...], texts: tuple[str, ...]) -> Setup | None:
        row = [""] * self.width
        for place, text in zip(places, texts, strict=True):
            row[place] = text
        return self.setup(row)

    def setup(self, row: list[str]) -> Setup | None:
        """None with no stake."""
        rules = self._reader.rules(self.cells(row, "rules"))
        amounts = {bet: read_amount(bet, row[at], self.decimal_mark) for bet, at in self._stake_columns(rules).items()}
        for bet in tied_bets(rules):
            if (logged := amounts.pop(bet, EMPTY)) != EMPTY and logged != max(amounts.get(ANTE, 0), 0):
                raise BetError(f"The {rules.title(bet)} of {credits(logged)} must equal the Ante.")
        if not (cents := {bet: amount for bet, amount in amounts.items() if amount > 0}):
            return None
        stakes = check_stakes(rules, cents)
        if ANTE in stakes and self.header.columns.keys().isdisjoint(("action", "play")):
            self._reader.lacks_actions = True
        play = self.cells(row, "play") if "play" in self.header.columns else None
        return Setup(
            rules, stakes, read_logged_action(rules, stakes, self.cells(row, "action"), play, self.decimal_mark)
        )


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.log, self.lacks_actions = Log(), False
        self._given = rules
        self.rules = lru_cache(4096)(self._rules)
        self._numbers: dict[str, dict[Any, int]] = {"rules": {}, "setups": {}, "seats": {}}
        # [setup]: its rules' number, the Antes raised, the cards of each hand, and whether it needs the dealer's
        self._traits = np.zeros((1, 5), np.int64)
        self._layouts: dict[tuple[tuple[str, ...], str | None], _Layout] = {}
        self._parts: list[Array] = []
        self._headers = self._row_count = self._net_so_far = 0
        self._totals: list[int] = []
        self._last_round = 0, 0, False, set[int]()  # its key, its dealer's mask, whether it is numbered, and its seats

    def _rules(self, text: str) -> Rules:
        with located("rules"):
            return read_one_line(text) if text.strip() else self._given

    def _number(self, kind: str, item: object) -> int:
        return self._numbers[kind].setdefault(item, len(self._numbers[kind]))

    def seat_number(self, text: str) -> int:
        return self._number("seats", text.strip())

    def setup_number(self, setup: Setup | None) -> int:
        if setup is None:
            return _NO_STAKE
        number, (rules, stakes, action) = self._number("setups", setup), setup
        if number + 1 >= len(self._traits):
            self._traits = np.concatenate([self._traits, np.zeros_like(self._traits)])
        live = [rules.wagers[bet] for bet in stakes if action != FOLD or not lost_by_a_fold(rules, rules.wagers[bet])]
        needs_dealer = any(wager.name == ANTE or wager.mentions - {"player", "folded"} for wager in live)
        sizes = rules.game.seat_cards, rules.game.dealer_cards
        self._traits[number] = self._number("rules", rules), RAISE_OF[action] if action else -1, *sizes, needs_dealer
        return number

    def read_sheet(self, sheet: Sheet) -> None:
        first_line = len(self.log.sheets) * LINES_A_SHEET
        self.log.sheets.append(sheet.name)
        layout, self._net_so_far = self._follow(sheet.header, sheet.decimal_mark), 0
        for numbers, rows in sheet.blocks:
            self._row_count += len(rows)
            if self._row_count > MOST_ROWS:
                raise too_large()
            lines = np.array(numbers, np.int64) + first_line
            while rows:
                end, header = self._read_rows(layout, lines, rows)
                layout = self._follow(header, sheet.decimal_mark) if header else layout
                lines, rows = lines[end:], rows[end:]

    def _follow(self, header: Header, decimal_mark: str | None) -> _Layout:
        self._headers += 1
        key = tuple(header.titles), decimal_mark
        if key not in self._layouts:
            self._layouts[key] = _Layout(header, decimal_mark, self)
        return self._layouts[key]

    def _read_rows(self, layout: _Layout, lines: Array, given: list[list[str]]) -> tuple[int, Header | None]:
        """Up to and including any header with other titles. Says how many rows that was, and gives that header."""
        rows = (
            given
            if set(map(len, given)) == {layout.width}
            else [(row + [""] * layout.width)[: layout.width] for row in given]
        )
        player, is_a_header, header = layout.column(rows, "player"), np.zeros(len(rows), bool), None
        for at in np.flatnonzero(player <= 0).tolist():
            if is_header(given[at]):
                is_a_header[at] = True
                if given[at] != layout.header.titles:
                    header = read_header(int(lines[at] % LINES_A_SHEET), given[at])
                    rows, player, is_a_header = rows[: at + 1], player[: at + 1], is_a_header[: at + 1]
                    break
        part, sound = self._fields(layout, lines[: len(rows)], rows, player)
        if rows is not given:
            sound &= [not _is_shifted(row, layout.width) for row in given[: len(rows)]]
        part["source"] = layout.column(rows, "table") // 2**20 + self._headers + np.cumsum(is_a_header)
        self._headers += int(is_a_header.sum())
        keys = self._number_rounds(part, sound, layout.texts(rows, "round"))
        nets = self._net_so_far + np.cumsum(part["paid"] * sound)
        for at in np.flatnonzero(~sound & ~is_a_header).tolist():
            self._explain(layout, int(lines[at]), rows[at], given[at], keys[at], int(nets[at]))
        self._parts.append(part[sound])
        self._net_so_far = int(nets[-1])
        return len(rows), header

    def _fields(self, layout: _Layout, lines: Array, rows: list[list[str]], player: Array) -> tuple[Array, Array]:
        """The rows' fields, and which rows are sound."""
        setups, dealer = layout.setup_numbers(rows), layout.column(rows, "dealer")
        paid, meter, envy = (layout.column(rows, name) for name in _AMOUNTS)
        rules, action, seat_cards, dealer_cards, needs_dealer = self._traits[np.maximum(setups, -1)].T
        ours, theirs, whole = mask_of_packed(player), mask_of_packed(dealer), card_count(dealer) == dealer_cards
        sound = (setups >= 0) & (card_count(player) == seat_cards) & (ours & theirs == 0) & (paid > EMPTY)
        sound &= whole | ((card_count(dealer) < dealer_cards) & (needs_dealer == 0))
        sound &= (np.array([player, dealer, meter, envy]) != REFUSED).all(axis=0)
        seats = layout.column(rows, "seat")
        if "name" in layout.header.columns:
            seats = np.where(seats == self.seat_number(""), layout.column(rows, "seat", "name"), seats)
        part = np.zeros(len(rows), ROW)
        fields = {
            "line": lines,
            "player": ours,
            "dealer": theirs * whole,
            "dealt": dealer,
            "meter": meter,
            "paid": paid,
        }
        for name, values in (
            fields | {"logged_envy": envy, "seat": seats, "setup": setups, "rules": rules, "action": action}
        ).items():
            part[name] = values
        return part, sound

    def _number_rounds(self, part: Array, sound: Array, numbers: list[str]) -> Sequence[int]:
        """Give each sound row its round. Also gives, for every row, the round of the last sound one.

        A row with no number joins the round above if it has that dealer's hand, and either that round has a number (as
        with merged cells) or this is a new seat.
        """
        numbers = list(map(str.strip, numbers))
        if all(numbers) and sound.all():
            part["round"] = keys = list(map(hash, numbers))
            self._last_round = keys[-1], int(part["dealer"][-1]), True, {int(part["seat"][-1])}
            return keys
        keys, no_seat = [], self._numbers["seats"].get("")
        key, last_dealer, numbered, seats = self._last_round
        for number, counts, line, dealer, seat in zip(
            numbers, sound.tolist(), *(part[name].tolist() for name in ("line", "dealer", "seat")), strict=True
        ):
            joins = (
                not number
                and dealer
                and dealer == last_dealer
                and (numbered or (seat != no_seat and seat not in seats))
            )
            if counts and not joins:
                key, last_dealer, numbered, seats = hash(number) if number else line, dealer, bool(number), set()
            seats.update([seat] * counts)
            keys.append(key)
        part["round"], self._last_round = keys, (key, last_dealer, numbered, seats)
        return keys

    def _explain(
        self, layout: _Layout, line: int, row: list[str], given: list[str], last_key: int, net_so_far: int
    ) -> None:
        """Report a row that is not sound, unless it is empty, a total, or a seat that sat the round out."""
        if not "".join(row).strip(" \t`\x1a") or _is_aside(layout, row):
            return
        if _is_total(layout, row, net_so_far):
            self._totals.append(line)
            return
        try:
            _require_sound(layout, row, given)
        except ThreecardError as error:
            self.log.findings.append(
                self.log.finding(line, IMPOSSIBLE if isinstance(error, DealError) else UNREADABLE, str(error))
            )
            number = layout.cells(row, "round").strip()
            self.log.incomplete += (hash(number),) if number else (last_key, line + 1)

    def finished(self) -> Log:
        log = self.log
        log.rows = np.concatenate([log.rows, *self._parts])
        log.rule_sets, log.setups, log.seats = (list(numbers) for numbers in self._numbers.values())
        for layout in self._layouts.values():
            if not layout.stakes:
                raise FileError(
                    f"Line {layout.header.line}: the header has no column for a stake such as ante. "
                    "A log needs player, dealer, action, a stake and net."
                )
            log.unused_columns |= dict.fromkeys(
                layout.header.titles[at] for at in layout.header.others if at not in layout.stakes
            )
        if self.lacks_actions and not len(log.rows):
            raise FileError("The header has a column for ante but none for action. Add one, with play or fold.")
        if self._totals:
            log.notes.append(f"Rows of totals were passed over: {listed(map(log.place, self._totals[:20]))}.")
        return log


def _is_shifted(row: list[str], width: int) -> bool:
    """Whether it runs on past the header, as it would after an unquoted comma. A note in words is no sign of that."""
    extra = row[width].strip() if len(row) > width else ""
    return bool(extra) and (
        not re.search(r"[^\W\d_]{3}", extra) or is_header(row) or "|" in extra or squash(extra) in _WORDS
    )


_WORDS = {"play", "fold", *map(squash, BUNDLED)}


def _is_aside(layout: _Layout, row: list[str]) -> bool:
    """Whether all that it holds is in columns that are no part of the log."""
    places = (*layout.stakes, *(at for places in layout.header.columns.values() for at in places))
    return not any(row[at].strip() for at in places)


def _is_total(layout: _Layout, row: list[str], net_so_far: int) -> bool:
    if any(layout.column([row], hand)[0] > 0 for hand in HANDS):
        return False
    unlabelled = not any("".join(layout.cells(row, name)).strip() for name in (*HANDS, "round", "seat", "action"))
    return any(map(_TOTAL.match, row)) or (unlabelled and layout.column([row], "net")[0] == net_so_far)


def _require_sound(layout: _Layout, row: list[str], given: list[str]) -> None:
    """The checks of `_Reader._fields`, one by one and in words."""
    if _is_shifted(given, layout.width):
        raise AmountError("The row has more cells than the header. Is a comma in an amount or a hand unquoted?")
    setup = layout.setup(row)
    paid, *_ = (read_amount(name, layout.cells(row, name), layout.decimal_mark) for name in _AMOUNTS)
    if setup is None:
        written = ("".join(layout.cells(row, name)).strip().casefold() for name in ("player", "action"))
        if paid not in (0, EMPTY) or not all(is_blank(text) or text in ("out", "sit out") for text in written):
            raise BetError("The row has cards, an action or a net, but no stake.")
        if not layout.cells(row, "seat").strip():
            raise BetError("The row has no stake and no cards, so it is not a round.")
        return
    ours, theirs = (read_hand(hand, layout.cells(row, hand)) for hand in HANDS)
    if not ours:
        raise CardError("player is empty, so the row cannot be checked.")
    require_count(ours, setup.rules.game.seat_cards, "The player's hand")
    require_distinct(ours + theirs)
    if paid == EMPTY:
        raise AmountError("net is empty. Write 0 for a round that broke even.")
    if not theirs:
        raise CardError("dealer is empty, and these bets depend on the dealer's cards, so the row cannot be checked.")
    require_count(theirs, setup.rules.game.dealer_cards, "The dealer's hand")
