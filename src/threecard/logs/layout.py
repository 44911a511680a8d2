"""Checks one row of a log: its stakes, its action, its cards and its amounts."""

from functools import lru_cache, partial
from itertools import chain, islice
from operator import itemgetter

from threecard.cards.deck import Cards, require_count
from threecard.cards.points import Points
from threecard.core.amounts import credits
from threecard.core.errors import AmountError, BetError, CardError, DealError, quoted
from threecard.game.condition import BOARD_HANDS
from threecard.game.model import FOLD
from threecard.game.outcome import needs_the_board
from threecard.game.wager import ANTE
from threecard.logs.cells import EMPTY, is_blank, read_amount, read_hand, read_logged_action
from threecard.logs.header import HANDS, Header
from threecard.logs.log import Setup, packed
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes

# A long log says the same things again and again. This holds every order of three cards.
REMEMBERED = 1 << 18
NO_ACTIONS = "The header has a column for ante but none for action. Add one, with play or fold."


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
        self.labels = self._getter("round", "seat", "name", "dealer name", "table")
        self.amounts = lru_cache(REMEMBERED)(self._amounts)
        self.amount_cells = self._getter("net", "envy", "banker net")
        self._scores = self._getter("player score", "dealer score")
        self.bet_cells = itemgetter(
            self._place("action"), self._place("play"), *self.stakes.values()
        )
        self._hands = [
            itemgetter(*self.columns.get(name, (self._absent,))) for name in (*HANDS, "board")
        ]
        self._usable = frozenset(rules.deck.cards)

    def _place(self, name: str) -> int:
        return self.columns.get(name, (self._absent,))[0]

    def _getter(self, *names: str) -> "itemgetter[tuple[int, ...]]":
        return itemgetter(*map(self._place, names))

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

    def _amounts(self, net: str, envy: str, banked: str) -> tuple[int, int, int]:
        """Read a row's `amount_cells`: its net, its envy bonus and the banker's net."""
        paid = self.amount("net", net)
        if paid == EMPTY:
            raise AmountError("net is empty. Write 0 for a round that broke even.")
        return paid, self.amount("envy", envy), self.amount("banker net", banked)

    def cards(self, cells: list[str], setup: Setup) -> tuple[int, int, int, int, int]:
        """Return a row's `player`, `dealt`, `shown`, `dealer` and `board`, as `Row` has them."""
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
        if rules.score:
            for whose, hand, logged in zip(
                HANDS, (player, dealer), self._scores(cells), strict=True
            ):
                _check_score(rules.score, whose, hand, logged.strip())
        if len(dealer) != rules.shape.dealer_cards:
            dealer_sorted = 0
        if rules.board or not dealer_sorted:
            dealt = packed(_completed(setup, player, dealer, board))
        return player_packed, dealt, len(dealer), dealer_sorted, board_sorted


@lru_cache(REMEMBERED)
def _check_score(scorer: Points, whose: str, cards: Cards, logged: str) -> None:
    is_given = len(cards) == scorer.size and logged.removeprefix("-").isdecimal()
    if is_given and logged != str(scorer.points(cards)):
        raise DealError(
            f"The {whose}'s score is given as {quoted(logged)}, "
            f"but the cards make {scorer.describe(scorer.score(cards))}."
        )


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
    if size and (len(dealer) > size or (len(dealer) < size and _needs_the_dealer(setup))):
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


def _needs_the_dealer(setup: Setup) -> bool:
    rules, stakes, action, _ = setup
    wagers = [rules.wagers[bet] for bet in stakes]
    live = [wager for wager in wagers if action != FOLD or not rules.lost_by_a_fold(wager)]
    own = {"player", "folded", *BOARD_HANDS}
    return any(wager.name == ANTE or wager.mentions - own for wager in live)
