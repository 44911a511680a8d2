"""One seat's round as a value, for bots, notebooks and other people's games."""

from threecard.cards.deck import Cards, card_texts
from threecard.cards.ranking import Hand
from threecard.core.errors import BetError
from threecard.core.shown import Result, published
from threecard.exact.decision import net_cents
from threecard.game.model import seen_as
from threecard.game.outcome import Deal
from threecard.game.settle import Stakes
from threecard.table.round import TableRound
from threecard.table.shuffle import shuffled
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_action
from threecard.text.wording.reasons import SettledLine

_SEAT = 1


class Round(Result):
    """One seat's round. It shows no hidden card until it is over, which with no Ante is at once.

    It is no dataclass, since pandas and `asdict` would then list the hidden cards among its fields.
    """

    _dealt: TableRound

    def __init__(self, dealt: TableRound) -> None:
        vars(self)["_dealt"] = dealt

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A round does not change, so {name} cannot be set. Use act.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Round) and self._dealt == other._dealt

    def __hash__(self) -> int:
        return hash(self._dealt)

    @property
    def _seat(self) -> Cards:
        return self._dealt.seats[0].cards

    @published
    def rules(self) -> Rules:
        return self._dealt.rules

    @published
    def cents(self) -> Stakes:
        return self._dealt.seats[0].stakes

    @published
    def action(self) -> str | None:
        return self._dealt.seats[0].action

    @published
    def over(self) -> bool:
        return self._dealt.to_act is None

    @published
    def player(self) -> tuple[str, ...]:
        return card_texts(self._seat)

    @property
    def hand(self) -> Hand:
        """The player's cards, ranked under these rules."""
        return self.rules.ranking.evaluate(self._seat)

    @published
    def dealer(self) -> tuple[str, ...]:
        """The exposed cards or the groups that they are read as, and at the end all the cards."""
        if self.over:
            return card_texts(self._dealt.dealer)
        return seen_as(self.rules.read, self._dealt.exposed)

    @published
    def board(self) -> tuple[str, ...]:
        """The shared cards, once the round is over."""
        return card_texts(self._dealt.board_shown)

    @published
    def actions(self) -> tuple[str, ...]:
        """The actions that this hand may take."""
        return () if self.over else self.rules.legal_actions(Deal(self.rules, self._seat))

    def act(self, action: str) -> "Round":
        """Return the round after that action. This one stays as it is."""
        if self.over:
            raise BetError("This round is over, so it has no decision left. Deal another.")
        return Round(self._dealt.decide(_SEAT, read_action(self.rules, action)))

    @published
    def net_cents(self) -> int | None:
        """The round's result, once it is over."""
        if not self.over:
            return None
        # Adding up `lines` would also put each one into words, which slows a bot severalfold.
        deal = Deal.of(self.rules, self._seat, self._dealt.dealer, self._dealt.board)
        return net_cents(self.rules, self.cents, self.action, deal)

    @published
    def lines(self) -> tuple[SettledLine, ...]:
        """What each bet came to and why, once the round is over."""
        return self._dealt.settled().seats[0].lines if self.over else ()


def deal_round(rules: Rules, stakes: Stakes, seed: int | None, number: int) -> Round:
    """Deal one seat the cards that the table's deal of that number and seed would give it."""
    needed = rules.shape.seat_cards + rules.shape.dealer_cards + rules.board
    cards = shuffled(seed, number, rules.deck, count=needed)
    return Round(TableRound.deal(0, rules, rules.table.meters, {_SEAT: stakes}, cards, None))
