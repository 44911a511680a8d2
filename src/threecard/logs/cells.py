"""What a log's cells say: amounts, hands, and each mix of rules, stakes and action."""

import re
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from threecard.cards.deck import Cards
from threecard.core.amounts import credits, read_cents, read_number
from threecard.core.errors import AmountError, BetError, ThreecardError, located, quoted
from threecard.core.names import listed
from threecard.game.model import ACTION_OF, FOLD
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.logs.workbook import UNCOMPUTED
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_action

K = TypeVar("K", bound=Hashable)
REFUSED, EMPTY = (
    -(2**63),
    -(2**63) + 1,
)  # what a `Memo` gives for a cell that cannot be read, and for a blank amount
LARGEST_NET = 2**62
_BLANK = ("", "-", "–", "—", "n/a", "na", "nan", "none", "null")
_UNSEEN = (
    *_BLANK,
    "?",
    "??",
    "???",
    "? ? ?",
    "x",
    "xx xx xx",
    "unknown",
    "not shown",
    "hidden",
    "muck",
    "mucked",
)
_MOST_REMEMBERED = 300_000
_FLOAT_NOISE = Fraction(1, 10**6)  # of a cent


class Memo(dict[K, int], Generic[K]):
    """Reads each distinct cell once. Looking one up is quick enough for millions of rows."""

    def __init__(self, read: Callable[[K], int]) -> None:
        self.read = read

    def __missing__(self, key: K) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        try:
            value = self.read(key)
        except ThreecardError:
            value = REFUSED
        self[key] = value
        return value


class Setup(NamedTuple):
    """What many rows share."""

    rules: Rules
    stakes: Stakes
    action: str | None


def is_blank(text: str) -> bool:
    return text.strip().casefold() in _BLANK


def _require_computed(column: str, text: str) -> None:
    if UNCOMPUTED in text:
        raise AmountError(
            f"{column} is a formula with no stored value. Open the workbook in a spreadsheet and save it."
        )


def read_amount(column: str, text: str, decimal_mark: str | None) -> int:
    """In cents, or EMPTY."""
    _require_computed(column, text)
    text = text.strip().removeprefix("'")
    if re.fullmatch(r"[$€£]?[-–—]{1,2}[$€£]?", "".join(text.split())) and (
        column.endswith("net") or len(text) > 1
    ):
        return 0  # in a spreadsheet's accounting format
    if is_blank(text):
        return EMPTY
    with located(column):
        if re.search(
            r"[.,]\d{9}|\de-\d", text[:80], re.IGNORECASE
        ):  # as floating point leaves a whole number of cents
            cents = read_number(text.replace(",", "."), what="an amount") * 100
            if abs(cents - round(cents)) < _FLOAT_NOISE:
                text = credits(round(cents), grouped=False)
        amount = read_cents(text, signed=column.endswith("net"), decimal_mark=decimal_mark)
    if abs(amount) > LARGEST_NET:
        raise AmountError("The row's net is too large to audit.")
    return amount


def read_hand(column: str, cells: str | tuple[str, ...]) -> Cards:
    """From one cell, or from a cell for each card. Empty if the cards are not shown."""
    if not isinstance(cells, str):
        first = read_hand(column, cells[0])
        return (
            first
            if len(first) > 1
            else read_hand(column, " ".join(cell for cell in cells if not is_blank(cell)))
        )
    _require_computed(column, cells)
    if cells.strip().casefold() in _UNSEEN:
        return ()
    try:  # not `located`, which costs more than reading the cards does
        return read_cards(cells)
    except ThreecardError as error:
        raise type(error)(f"{column}: {error}") from None


def read_logged_action(
    rules: Rules, stakes: Stakes, action: str, play: str | None, decimal_mark: str | None
) -> str | None:
    """From the action's cell, the Play bet's, or both. `play` is None if the log has no such column."""
    _require_computed("action", action)
    if ANTE not in stakes:
        return None
    if re.fullmatch(r"[$€£]? ?[\d.,]+", action.strip()) and play is None:
        action, play = "", action
    if (
        play is not None
        and re.search("[a-wyz]", play.casefold())
        and not is_blank(play)
        and UNCOMPUTED not in play
    ):
        words = {"y": "play", "yes": "play", "true": "play", "n": FOLD, "no": FOLD, "false": FOLD}
        action, play = (
            words.get(play.strip().casefold(), play) if is_blank(action) else action,
            None,
        )
    if play is None or (is_blank(play) and not is_blank(action)):
        return read_action(rules, None if is_blank(action) else action)
    antes, rest = divmod(max(read_amount("play", play, decimal_mark), 0), stakes[ANTE])
    if rest or antes not in (0, *rules.raises):
        sizes = listed(map(str, rules.raises), "or")
        raise BetError(
            f"A Play bet of {quoted(play)} is not {sizes} times the Ante of {credits(stakes[ANTE])}."
        )
    said = ACTION_OF[antes] if is_blank(action) else read_action(rules, action)
    if said != ACTION_OF[antes] and not (said == "play" and antes):
        raise BetError(
            f"The action {quoted(action)} does not go with a Play bet of {quoted(play)}."
        )
    return ACTION_OF[antes]
