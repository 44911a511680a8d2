"""Reads a log's rows, settles each again, and keeps them as one compact array."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from threecard.analysis.audit.findings import IMPOSSIBLE, UNREADABLE, Finding
from threecard.analysis.audit.header import Header, is_header, read_header
from threecard.analysis.audit.sheet import Sheet
from threecard.core.amounts import read_cents
from threecard.core.cards import Cards, read_cards, require_count, require_distinct
from threecard.core.errors import AmountError, BetError, CardError, DealError, ThreecardError, located
from threecard.lookup.hands import Array
from threecard.rules.games import STAKED_BETS, Fact
from threecard.rules.model import ACTIONS, Rules
from threecard.rules.one_line import read_one_line
from threecard.rules.outcome import Outcome, classify, shared_facts
from threecard.rules.settle import metered_stake, net_cents
from threecard.rules.stakes import Stakes, check_stakes, read_action

_FIELDS = (
    *("line", "seat", "rules", "meter", "action", "outcome"),  # `action` is -1 for none
    "round",  # a hash of its number; with no number, its first line
    "source",  # a hash of its table and of the header that it is under
    *("player", "dealer", "seen"),  # masks of cards
    *("due", "paid", "envy"),  # `due` leaves envy out until the round's other seats are known
    *STAKED_BETS,
)
_ROW = np.dtype([(name, np.int64) for name in _FIELDS])
_TEXT_COLUMNS = ("round", "seat", "name", "table", "player", "dealer", "net", "meter", "envy")
_CACHED = 1 << 16
_BLANK = ("", "-", "–", "—", "n/a", "na", "none", "null")


@dataclass
class Log:
    rows: Array  # those that could be settled, with the fields in _FIELDS
    total: int  # all the rows under the header, but for empty ones
    headers: list[Header]  # logs joined end to end have one each
    rule_sets: list[Rules]
    seats: list[str]
    outcomes: list[Outcome]
    findings: list[Finding]
    incomplete: list[int]  # the rounds that had a row which could not be settled

    def stakes(self, row: np.void) -> Stakes:
        return Stakes((bet, int(row[bet])) for bet in STAKED_BETS if row[bet])


class _Setup(NamedTuple):
    """What many rows share: rules, stakes and an action."""

    rules: Rules
    stakes: Stakes
    action: str | None
    facts: frozenset[Fact]
    metered: str | None
    rules_number: int
    action_number: int
    stake_fields: tuple[int, ...]
    dues: dict[Outcome, int]


class _Round(NamedTuple):
    key: int
    dealer_mask: int
    numbered: bool
    seats: set[str]


class _Reader:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self.default_rules, self.decimal_mark = rules, sheet.decimal_mark
        self.rule_sets: dict[Rules, int] = {}
        self.last_round = _Round(0, 0, False, set())
        self.seats: dict[str, int] = {}
        self.outcomes: dict[Outcome, int] = {}
        self.setup = lru_cache(4096)(self._setup)
        self.rules = lru_cache(4096)(self._rules)
        self.amount = lru_cache(_CACHED)(self._amount)
        self.hand = lru_cache(3 * _CACHED)(_hand)
        self.action = lru_cache(256)(self._action)
        self.headers: list[Header] = []
        self.follow(sheet.header)

    def follow(self, header: Header) -> None:
        """Read the rows from here on by this header."""
        columns = header.columns
        if self.headers and columns != self.headers[-1].columns:
            self.setup.cache_clear()
        self.headers.append(header)
        self.bets = [bet for bet in STAKED_BETS if bet in columns]
        self.width = len(header.titles)
        self.texts = itemgetter(*(columns.get(name, -1) for name in _TEXT_COLUMNS))  # -1 is a blank, appended
        self.shared = itemgetter(*(columns.get(name, -1) for name in ("rules", "action", *self.bets)))

    def read(self, line: int, cells: list[str]) -> tuple[int, ...] | None:
        """A row's fields; None for a seat that sat the round out."""
        if len(cells) != self.width:
            if "".join(cells[self.width :]).strip():
                raise AmountError("The row has more cells than the header. Is a comma in an amount or a hand unquoted?")
            cells = (cells + [""] * self.width)[: self.width]
        cells.append("")
        number, seat, name, table, player, dealer, net, meter, envy = self.texts(cells)
        seat = seat.strip() or name.strip()
        setup = self.setup(self.shared(cells))
        paid = self.amount("net", net)
        if setup is None:
            written = {player.strip().casefold(), self.shared(cells)[1].strip().casefold()}
            if paid or written - {*_BLANK, "out", "sit out"}:
                raise BetError("The row has cards, an action or a net, but no stake.")
            return None
        rules = setup.rules
        (ours, our_mask), (theirs, their_mask) = self.hand("player", player), self.hand("dealer", dealer)
        if our_mask & their_mask or (len(ours), len(theirs)) != (rules.game.seat_cards, rules.game.dealer_cards):
            require_count(ours, rules.game.seat_cards, "The player's hand")
            require_count(theirs, rules.game.dealer_cards, "The dealer's hand")
            require_distinct(ours + theirs)
        if paid is None:
            raise AmountError("net is empty. Write 0 for a round that broke even.")
        outcome = classify(rules, ours, theirs, setup.facts)
        meter_cents = self.amount("meter", meter) if setup.metered else None
        due = setup.dues.get(outcome)
        if due is None:
            due = setup.dues[outcome] = net_cents(rules, setup.stakes, setup.action, outcome)
        if meter_cents is not None and setup.metered and rules.paytables[setup.metered].meter_share(outcome.hand):
            due = net_cents(replace(rules, meter_cents=meter_cents), setup.stakes, setup.action, outcome)
        if abs(due) > 2**62 or abs(paid) > 2**62:
            raise AmountError("The row's net is too large to audit.")
        return (
            line,
            self.seats.setdefault(seat, len(self.seats)),
            setup.rules_number,
            rules.meter_cents if meter_cents is None else meter_cents,
            setup.action_number,
            self.outcomes.setdefault(outcome, len(self.outcomes)),
            self.round_key(line, number.strip(), seat, their_mask),
            hash((len(self.headers), table.strip())),
            our_mask,
            their_mask,
            sum([1 << card for card in theirs[: rules.exposed]]) if rules.exposed else 0,
            due,
            paid,
            self.amount("envy", envy) or 0,
            *setup.stake_fields,
        )

    def padded_texts(self, cells: list[str]) -> Sequence[str]:
        texts: Sequence[str] = self.texts([*cells, *[""] * (self.width + 1)])
        return texts

    def round_key(self, line: int, number: str, seat: str, dealer_mask: int) -> int:
        """A row with no number joins the round above if it has that dealer's hand, and either that round has a number
        (as with merged cells) or this is a new seat."""
        last = self.last_round
        if number or dealer_mask != last.dealer_mask or not (last.numbered or (seat and seat not in last.seats)):
            last = self.last_round = _Round(hash(number) if number else line, dealer_mask, bool(number), set())
        last.seats.add(seat)
        return last.key

    def rounds_near(self, line: int, cells: list[str]) -> tuple[int, ...]:
        """The keys of the rounds that an unreadable row may be part of."""
        number = self.padded_texts(cells)[0].strip()
        return (hash(number),) if number else (self.last_round.key, line + 1)

    def _rules(self, text: str) -> tuple[Rules, int]:
        with located("rules"):
            rules = read_one_line(text) if text.strip() else self.default_rules
        return rules, self.rule_sets.setdefault(rules, len(self.rule_sets))

    def _action(self, rules_text: str, text: str, bets: tuple[str, ...]) -> str | None:
        blank = text.strip().casefold() in _BLANK
        return read_action(self.rules(rules_text)[0], Stakes(dict.fromkeys(bets, 1)), None if blank else text)

    def _setup(self, texts: tuple[str, ...]) -> _Setup | None:
        rules, rules_number = self.rules(texts[0])
        cents = {
            bet: stake for bet, text in zip(self.bets, texts[2:], strict=True) if (stake := self.amount(bet, text))
        }
        if not cents:
            return None
        stakes = check_stakes(rules, cents)
        action = self.action(texts[0], texts[1], tuple(cents))
        fields = tuple([cents.get(bet, 0) for bet in STAKED_BETS])
        facts, metered = shared_facts(rules.game, cents), metered_stake(rules, stakes)
        return _Setup(
            rules, stakes, action, facts, metered, rules_number, ACTIONS.index(action) if action else -1, fields, {}
        )

    def _amount(self, column: str, text: str) -> int | None:
        text = text.strip().removeprefix("'")
        if text.casefold() in _BLANK:
            return None
        if re.fullmatch(r"[$€£]\s*-", text):  # zero, in a spreadsheet's accounting format
            return 0
        with located(column):
            return read_cents(text, signed=column == "net", decimal_mark=self.decimal_mark)


def _hand(column: str, text: str) -> tuple[Cards, int]:
    if text.strip().casefold() in _BLANK:
        raise CardError(f"{column} is empty, so the row cannot be checked.")
    try:
        cards = read_cards(text)
    except ThreecardError as error:
        raise type(error)(f"{column}: {error}") from None
    return cards, sum([1 << card for card in cards])


def read_log(sheet: Sheet, rules: Rules) -> Log:
    """`rules` settle the rows that do not name their own."""
    reader, fields, findings = _Reader(sheet, rules), array("q"), []
    incomplete: list[int] = []
    for line, cells in sheet.rows:
        try:
            fields.extend(reader.read(line, cells) or _skipped(reader, cells))
        except ThreecardError as error:
            if is_header(cells):
                reader.follow(read_header(line, cells))
            else:
                findings.append(Finding(line, IMPOSSIBLE if isinstance(error, DealError) else UNREADABLE, str(error)))
                incomplete += reader.rounds_near(line, cells)
    rows = np.frombuffer(fields, _ROW)
    known = [*reader.rule_sets], [*reader.seats], [*reader.outcomes]
    return Log(rows, len(rows) + len(findings), reader.headers, *known, findings, incomplete)


def _skipped(reader: _Reader, cells: list[str]) -> tuple[int, ...]:
    """Let an empty row, or a numbered seat that made no bet, pass. Anything else is reported."""
    if "".join(cells).strip(" \t`\x1a") and not reader.padded_texts(cells)[1].strip():
        raise BetError("The row has no stake and no cards, so it is not a round.")
    return ()
