"""Rows that are not a round to settle: asides, totals, seats that sat out, and faults, each named by its cause."""

import re

from threecard.cards.deck import require_count, require_distinct
from threecard.core.errors import AmountError, BetError, CardError
from threecard.core.names import normalize_name
from threecard.game.outcome import needs_the_board
from threecard.logs.cells import EMPTY, is_blank, read_amount, read_hand
from threecard.logs.header import HANDS, is_header
from threecard.logs.layout import AMOUNTS, Layout
from threecard.text.rule_files.catalogue import BUNDLED

_TOTAL = re.compile(
    r"(?i)\W*+(?:(?:grand|sub|running|page|session|day)[ -]?)?(?:totals?|sum|average|mean)\b"
)
_LOG_WORDS = {"play", "fold", *map(normalize_name, BUNDLED)}


def is_shifted(row: list[str], width: int) -> bool:
    """Whether it runs on past the header, as it would after an unquoted comma. A note in words is no sign of that."""
    extra = row[width].strip() if len(row) > width else ""
    return bool(extra) and (
        not re.search(r"[^\W\d_]{3}", extra)
        or is_header(row)
        or "|" in extra
        or normalize_name(extra) in _LOG_WORDS
    )


def is_aside(layout: Layout, row: list[str]) -> bool:
    """Whether all that it holds is in columns that are no part of the log."""
    places = (*layout.stakes, *(at for places in layout.header.columns.values() for at in places))
    return not any(row[at].strip() for at in places)


def is_total(layout: Layout, row: list[str], net_so_far: int) -> bool:
    if any(layout.shows(row, hand) for hand in HANDS):
        return False
    unlabelled = not any(
        "".join(layout.cells(row, name)).strip() for name in (*HANDS, "round", "seat", "action")
    )
    return any(map(_TOTAL.match, row)) or (unlabelled and layout.net(row) == net_so_far)


def require_sound(layout: Layout, row: list[str], given: list[str]) -> None:
    """The checks that rows.py makes on whole columns, one by one and in words."""
    if is_shifted(given, layout.width):
        raise AmountError(
            "The row has more cells than the header. Is a comma in an amount or a hand unquoted?"
        )
    setup = layout.setup(row)
    paid, *_ = (read_amount(name, layout.cells(row, name), layout.decimal_mark) for name in AMOUNTS)
    for at in layout.meters.values():
        read_amount("meter", row[at], layout.decimal_mark)
    if setup is None:
        written = (
            "".join(layout.cells(row, name)).strip().casefold() for name in ("player", "action")
        )
        if paid not in (0, EMPTY) or not all(
            is_blank(text) or text in ("out", "sit out") for text in written
        ):
            raise BetError("The row has cards, an action or a net, but no stake.")
        if not layout.cells(row, "seat").strip():
            raise BetError("The row has no stake and no cards, so it is not a round.")
        return
    ours, theirs = (read_hand(hand, layout.cells(row, hand)) for hand in HANDS)
    if not ours:
        raise CardError("player is empty, so the row cannot be checked.")
    require_count(ours, setup.rules.shape.seat_cards, "The player's hand")
    board = read_hand("board", layout.cells(row, "board")) if setup.rules.board else ()
    require_distinct(ours + theirs + board)
    if board:
        require_count(board, setup.rules.board, "The board")
    elif needs_the_board(setup.rules, setup.stakes):
        raise CardError(
            "board is empty, and these bets depend on the board, so the row cannot be checked."
        )
    if paid == EMPTY:
        raise AmountError("net is empty. Write 0 for a round that broke even.")
    if not theirs:
        raise CardError(
            "dealer is empty, and these bets depend on the dealer's cards, so the row cannot be checked."
        )
    require_count(theirs, setup.rules.shape.dealer_cards, "The dealer's hand")
