"""An `Outcome` is the few facts about a deal that pay. It holds no cards and no money."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from threecard.core.cards import Cards
from threecard.rules.games import Fact, Game
from threecard.rules.grades import COLOUR_GRADES, SIX_CARD_GRADES, grade_colour, grade_six_card
from threecard.rules.model import Rules

SHOWDOWNS = ("no_qualify", "win", "tie", "loss")  # from the seat's side, before the rule on ties is applied


class Outcome(NamedTuple):
    """A fact that no stake depends on may be left at its default."""

    hand: str = "high-card"
    showdown: str = SHOWDOWNS[0]
    six_card: str = SIX_CARD_GRADES[0]
    colour: str = COLOUR_GRADES[0]


Tally = dict[tuple[str | None, Outcome], int]  # deals or rounds, by action and outcome


def shared_facts(game: Game, bets: Iterable[str]) -> frozenset[Fact]:
    """The facts that `bets` pay on which depend on the dealer's cards too."""
    return frozenset(game.bets[name].pays_on for name in bets if name in game.bets) - {"hand"}


def classify(rules: Rules, seat: Cards, dealer: Cards, facts: Collection[Fact]) -> Outcome:
    """The outcome of a deal, with those of the shared `facts` graded."""
    game = rules.game
    ours, theirs = game.ranking.score(seat), game.ranking.score(dealer)
    showdown = 0 if theirs < rules.qualifying_score else 1 + (ours <= theirs) + (ours < theirs)
    return Outcome(
        game.grader.grade(ours, seat[0] // 13),
        SHOWDOWNS[showdown],
        grade_six_card(seat, dealer) if "six_card" in facts else SIX_CARD_GRADES[0],
        grade_colour(seat, dealer) if "colour" in facts else COLOUR_GRADES[0],
    )
