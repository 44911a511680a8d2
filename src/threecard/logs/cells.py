"""What a log's cells say: amounts, hands and actions."""

import re
from fractions import Fraction

from threecard.cards.deck import Cards
from threecard.core.amounts import credits, read_cents, read_number
from threecard.core.errors import AmountError, BetError, CardError, located, quoted
from threecard.core.names import listed
from threecard.game.model import ACTION_OF, FOLD
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_action

# What stands for an amount that is not given, and for a workbook's formula that has no value.
EMPTY = -(2**63) + 1
UNCOMPUTED = "=(a formula with no stored value)"
LARGEST_NET = 2**62

_BLANK = re.compile(r"(?i)\s*(?:[-–—]|n/?a|nan|none|null)?\s*")
_UNSEEN = re.compile(r"(?i)[?x ]+|unknown|not shown|hidden|muck(?:ed)?")
_ACCOUNTANTS_ZERO = re.compile(r"[$€£]? *[-–—]{1,2} *[$€£]?")
_FLOAT_NOISE = Fraction(1, 10**6)  # of a cent


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def _require_computed(column: str, text: str) -> None:
    if UNCOMPUTED in text:
        raise AmountError(
            f"{column} is a formula with no stored value. "
            "Open the workbook in a spreadsheet and save it."
        )


def read_amount(column: str, text: str, decimal_mark: str | None) -> int:
    """Return a cell's amount in cents, or EMPTY. Only a net may be negative."""
    _require_computed(column, text)
    text = text.strip().removeprefix("'")
    is_a_net = column.endswith("net")
    if _ACCOUNTANTS_ZERO.fullmatch(text) and (is_a_net or len(text) > 1):
        return 0
    if is_blank(text):
        return EMPTY
    with located(column):
        # Floating point may leave a whole number of cents a hair off.
        if re.search(r"[.,]\d{9}|\d[eE]-\d", text[:80]):
            cents = read_number(text.replace(",", "."), what="an amount") * 100
            if abs(cents - round(cents)) < _FLOAT_NOISE:
                text = credits(round(cents), grouped=False)
        amount = read_cents(text, signed=is_a_net, decimal_mark=decimal_mark)
    if abs(amount) > LARGEST_NET:
        raise AmountError("The row's net is too large to audit.")
    return amount


def read_hand(column: str, cells: tuple[str, ...]) -> Cards:
    """Return the cards of one cell, or of a cell for each card; none if they are not shown."""
    if len(cells) > 1:
        first = read_hand(column, cells[:1])
        if len(first) > 1:
            return first
    text = " ".join(cell.strip() for cell in cells if not is_blank(cell))
    _require_computed(column, text)
    if not text or _UNSEEN.fullmatch(text):
        return ()
    try:
        return read_cards(text, deck=None)
    except CardError as error:
        raise CardError(f"{column}: {error}") from None


def read_logged_action(
    rules: Rules, ante_cents: int, action: str, play: str | None, decimal_mark: str | None
) -> str | None:
    """Return what a seat did, from the action's cell, the Play bet's, or both.

    `play` is None if the log has no such column. Either column may hold a word or an amount.
    """
    _require_computed("action", action)
    _require_computed("play", play or "")
    if play is None and re.fullmatch(r"[$€£]? ?[\d.,]+", action.strip()):
        return read_logged_action(rules, ante_cents, "", action, decimal_mark)
    if play and re.search("(?i)[a-wyz]", play) and not is_blank(play):
        word = re.sub(r"(?i)^(y|yes|true)$", "play", play.strip())
        word = re.sub(r"(?i)^(n|no|false)$", FOLD, word)
        return read_action(rules, word if is_blank(action) else action)
    if play is None or (is_blank(play) and not is_blank(action)):
        return read_action(rules, None if is_blank(action) else action)
    antes, rest = divmod(max(read_amount("play", play, decimal_mark), 0), ante_cents)
    if rest or antes not in (0, *rules.raises):
        sizes = listed(map(str, rules.raises), "or")
        raise BetError(
            f"A Play bet of {quoted(play)} is not {sizes} times the Ante of {credits(ante_cents)}."
        )
    said = ACTION_OF[antes] if is_blank(action) else read_action(rules, action)
    if said != ACTION_OF[antes] and not (said == "play" and antes):
        raise BetError(
            f"The action {quoted(action)} does not go with a Play bet of {quoted(play)}."
        )
    return ACTION_OF[antes]
