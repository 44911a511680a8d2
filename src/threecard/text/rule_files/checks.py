"""These checks refuse rules whose parts are each sound, but do not go together."""

from threecard.core.errors import LimitError, RulesError, located
from threecard.core.names import counted
from threecard.game.condition import BOARD_HANDS, COMPARISONS, Condition
from threecard.game.model import Game, GameAtTable
from threecard.game.wager import ANTE, PLAY, Wager

MOST_BETS = 24
# With five cards a seat, only these words of a condition can be counted exactly.
_FIVE_CARD_WORDS = ("player", "qualified", *COMPARISONS, "folded")


def check(game: GameAtTable) -> None:
    _check_cards(game)
    _check_bets(game)
    _check_meters(game)
    for wager in game.wagers.values():
        for number, line in enumerate(wager.lines, 1):
            with located(f"bets.{wager.name}: line {number}"):
                _check_condition(game, line.when)
        if "with_board" in wager.ranked_hands and game.board < 2:
            raise RulesError(
                f"bets.{wager.name}: with_board is ranked only when it has five cards. "
                "Set board=2, or count it."
            )


def needs_one_deck(wager: Wager) -> bool:
    """Return whether a wager ranks all six cards, for which a shoe has no agreed order of hands."""
    return "both" in wager.ranked_hands


def require_few_bets(count: int) -> None:
    if count > MOST_BETS:
        raise LimitError(f"A table may offer {MOST_BETS} bets, the Ante and Play included.")


def _check_cards(game: Game) -> None:
    shape = game.shape
    in_use = {
        "decks": game.decks > 1,
        "remove": game.removed,
        "seen": game.seen,
        "score": game.score,
        "wins": game.wins == "low",
        "wild": game.wild,
        "board": game.board,
    }
    for key in filter(in_use.get, in_use):
        if shape.seat_cards > 3:
            raise RulesError(
                f"{key}: This is for three-card games, and cannot be counted exactly in "
                f"{shape.title}."
            )
        if key in ("wild", "board") and game.decks > 1:
            raise RulesError(
                f"{key}: This cannot be counted exactly with several decks. "
                f"Set decks=1, or {key}=none."
            )
    if game.wild and (game.wins == "low" or game.by_score):
        other = "ranking=score" if game.by_score else "wins=low"
        raise RulesError(
            f"A wild card makes the highest poker hand, so wild cannot go with {other}. "
            "Drop one of them."
        )
    if game.read and not game.exposed:
        raise RulesError(
            "read groups the exposed cards, and none is exposed. Set exposed=1, or read=none."
        )
    if game.board and not game.has_dealer:
        raise RulesError(f"board: {shape.title} deals nothing but the seat's cards.")
    if game.most_seats < 1:
        raise RulesError(
            f"The deck is too small to deal: it has {counted(game.deck.size, 'card')} left, and "
            f"a round takes {shape.seat_cards + shape.dealer_cards + game.board}."
        )


def _check_bets(game: Game) -> None:
    wagers = game.wagers
    require_few_bets(len(wagers))
    if not wagers:
        raise RulesError("With no Ante, the table has no bet left. Offer one, such as pair-plus.")
    if (ANTE in wagers) != (PLAY in wagers):
        raise RulesError(
            "The Ante and the Play bet go together, and these rules have only one. Write both."
        )
    if ANTE in wagers and not game.has_dealer:
        raise RulesError(f"An Ante is played against the dealer, and {game.shape.title} has none.")
    if ANTE not in wagers and game.with_the_ante:
        stray = game.with_the_ante[0]
        raise RulesError(
            f"{stray.title} comes with the Ante, and these rules have none. Take it off."
        )


def _check_meters(game: GameAtTable) -> None:
    owners: dict[str, str] = {}
    for wager in game.wagers.values():
        for meter in wager.meters:
            if game.table.bank == "player":
                raise RulesError(
                    "A player's bank has no meter. "
                    f"Set bank=house, or {wager.name}=none under pays."
                )
            if meter.name in owners:
                raise RulesError(
                    f"{owners[meter.name]} and {wager.name} would both have a meter named "
                    f"{meter.name}. Give each progressive meters of its own, with different names."
                )
            owners[meter.name] = wager.name


def _check_condition(game: Game, condition: Condition) -> None:
    for word in sorted(condition.mentions - {"player"}):
        if game.shape.seat_cards > 3 and word not in _FIVE_CARD_WORDS:
            raise RulesError(
                f"{word!r} cannot be counted exactly in {game.shape.title}. "
                f"Use {', '.join(_FIVE_CARD_WORDS)}."
            )
        if not game.has_dealer:
            raise RulesError(
                f"{word!r} has no meaning in {game.shape.title}, which deals only the seat's "
                "three cards. Use player."
            )
        if word in BOARD_HANDS and not game.board:
            raise RulesError(
                "It looks at the board, and this table has none. Set board=2, or board=1."
            )
