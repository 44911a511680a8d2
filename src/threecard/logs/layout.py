"""Reads and checks one row of a log: its stakes, its action, its cards and its amounts."""

import re
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from threecard.cards.deck import Cards, require_count
from threecard.core.amounts import credits, read_cents, read_number
from threecard.core.errors import AmountError, BetError, CardError, located, quoted
from threecard.core.names import listed
from threecard.game.condition import BOARD_HANDS
from threecard.game.model import ACTION_OF, FOLD
from threecard.game.outcome import needs_the_board
from threecard.game.wager import ANTE
from threecard.logs.header import HANDS, Header
from threecard.logs.log import Setup, packed
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes, read_action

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


# A long log says the same things again and again. This holds every order of three cards.
REMEMBERED = 1 << 18
_WITHOUT_THE_DEALER = {"player", "folded", *BOARD_HANDS}
NO_ACTIONS = "The header has a column for ante but none for action. Add one, with play or fold."


class RowAmounts(NamedTuple):
    paid: int
    logged_envy: int
    banked: int


class RowCards(NamedTuple):
    """Holds a row's cards, as `Row` has them."""

    player: int
    dealt: int
    shown: int
    dealer: int
    board: int


class Layout:
    """Where the cells are in the rows that have one header and one set of rules.

    A row is given with one empty cell after its last, which stands for each column it lacks.
    """

    def __init__(self, header: Header, rules: Rules, decimal_mark: str | None) -> None:
        self.rules = rules
        self.stakes = header.stake_columns(rules)
        self.meters = header.meter_columns(rules)
        self.columns = {
            name: places
            for name, places in header.columns.items()
            if places[0] not in self.stakes.values()
        }
        self._absent = len(header.titles)
        self._decimal_mark = decimal_mark
        self.amount = lru_cache(1024)(partial(read_amount, decimal_mark=decimal_mark))
        self.amounts = lru_cache(REMEMBERED)(self._amounts)
        self.label_cells = itemgetter(
            *self._places("round", "seat", "name", "dealer name", "table")
        )
        self.amount_cells = itemgetter(*self._places("net", "envy", "banker net"))
        self.bet_cells = itemgetter(*self._places("action", "play"), *self.stakes.values())
        self._hands = [
            itemgetter(*self.columns.get(name, (self._absent,))) for name in (*HANDS, "board")
        ]
        self._usable = frozenset(rules.deck.cards)

    def _places(self, *names: str) -> list[int]:
        return [self.columns[name][0] if name in self.columns else self._absent for name in names]

    def text(self, cells: list[str], *names: str) -> str:
        """Return all that a row holds in those columns."""
        return "".join(cells[at] for name in names for at in self.columns.get(name, ())).strip()

    def setup(self, action: str, play: str, *amounts: str) -> Setup | None:
        """Read a row's `bet_cells`. Return None if nothing is staked."""
        rules = self.rules
        cents = dict(zip(self.stakes, map(self.amount, self.stakes, amounts), strict=True))
        ante_cents = max(cents.get(ANTE, 0), 0)
        for bet in rules.tied_bets:
            logged = cents.pop(bet, EMPTY)
            if logged not in (EMPTY, ante_cents):
                raise BetError(f"The {rules.title(bet)} of {credits(logged)} must equal the Ante.")
        staked = {bet: amount for bet, amount in cents.items() if amount > 0}
        if not staked:
            return None
        stakes = check_stakes(rules, staked)
        if not ante_cents:
            return Setup(rules, stakes, None, ANTE in rules.wagers and not is_blank(action + play))
        if self.columns.keys().isdisjoint(("action", "play")):
            raise BetError(NO_ACTIONS)
        play_bet = play if "play" in self.columns else None
        taken = read_logged_action(rules, ante_cents, action, play_bet, self._decimal_mark)
        return Setup(rules, stakes, taken)

    def _amounts(self, net: str, envy: str, banked: str) -> RowAmounts:
        """Read a row's `amount_cells`: its net, its envy bonus and the banker's net."""
        paid = self.amount("net", net)
        if paid == EMPTY:
            raise AmountError("net is empty. Write 0 for a round that broke even.")
        return RowAmounts(paid, self.amount("envy", envy), self.amount("banker net", banked))

    def cards(self, cells: list[str], setup: Setup) -> RowCards:
        """Read and check a row's cards."""
        rules = self.rules
        player_cells, dealer_cells, board_cells = self._hands
        player, player_packed, _ = _read_player(player_cells(cells))
        dealer, dealt, dealer_sorted = _read_dealer(dealer_cells(cells))
        board, _, board_sorted = _read_board(board_cells(cells) if rules.board else "")
        if not player:
            raise CardError("player is empty, so the row cannot be checked.")
        cards = player + dealer + board
        if len(self._usable.intersection(cards)) < len(cards):
            rules.deck.require_holds(cards)
        if dealer and not rules.shape.dealer_cards:
            # The dealer's up-card at a blackjack table is the third card of every seat's hand.
            player += dealer
            player_packed = packed(player)
        require_count(player, rules.shape.seat_cards, "The player's hand")
        if len(dealer) != rules.shape.dealer_cards:
            dealer_sorted = 0
        if rules.board or not dealer_sorted:
            dealt = packed(_completed(setup, player, dealer, board))
        return RowCards(player_packed, dealt, len(dealer), dealer_sorted, board_sorted)


def _hand(column: str, cells: str | tuple[str, ...]) -> tuple[Cards, int, int]:
    """Return the cards in a hand's cells, and those packed: as they are, and sorted."""
    cards = read_hand(column, (cells,) if isinstance(cells, str) else cells)
    return cards, packed(cards), packed(sorted(cards))


_read_player, _read_dealer, _read_board = (
    lru_cache(REMEMBERED)(partial(_hand, column)) for column in (*HANDS, "board")
)


def _completed(setup: Setup, player: Cards, dealer: Cards, board: Cards) -> Cards:
    """Return the dealer's cards and the board. Those that no bet needs may be left out of a log.

    Any cards that the deck still holds then stand in for them.
    """
    rules = setup.rules
    size = rules.shape.dealer_cards
    if board:
        require_count(board, rules.board, "The board")
    elif rules.board and needs_the_board(rules, setup.stakes):
        raise CardError(
            "board is empty, and these bets depend on it, so the row cannot be checked."
        )
    # The wagers that a fold loses need no cards.
    wagers = (rules.wagers[bet] for bet in setup.stakes)
    live = (wager for wager in wagers if setup.action != FOLD or not rules.lost_by_a_fold(wager))
    is_needed = len(dealer) < size and any(
        wager.name == ANTE or wager.mentions - _WITHOUT_THE_DEALER for wager in live
    )
    if size and (is_needed or len(dealer) > size):
        if not dealer:
            raise CardError(
                "dealer is empty, and these bets depend on the dealer's cards, "
                "so the row cannot be checked."
            )
        require_count(dealer, size, "The dealer's hand")
    taken = player + dealer + board
    spare = chain((card for card in rules.deck.cards if card not in taken), rules.deck.cards)
    dealer += tuple(islice(spare, max(size - len(dealer), 0)))
    return dealer + (board or tuple(islice(spare, rules.board)))
