"""The envy bonus: what one seat's hand pays each other seat that has a progressive bet."""

from fractions import Fraction
from functools import lru_cache

from threecard.core.cards import Cards
from threecard.core.frozen import FrozenMap
from threecard.core.ranking import Ranking
from threecard.rules.condition_text import read_condition
from threecard.rules.games import Game, hand_ladder
from threecard.rules.hand_names import hand_title
from threecard.rules.model import Rules
from threecard.rules.outcome import Deal
from threecard.rules.pay import Pay
from threecard.rules.paytable import Form
from threecard.rules.wager import ENVY, PayLine, Wager


def envy_wager(rules: Rules) -> Wager:
    """The bonuses as lines of prizes, so that they are counted like any other."""
    return _wager(rules.game, rules.ranking, rules.envy_cents if rules.progressive else FrozenMap())


@lru_cache(maxsize=16)
def _wager(game: Game, ranking: Ranking, bonuses: FrozenMap[str, int]) -> Wager:
    titles = {hand: hand_title(hand) for hand in hand_ladder(ranking, game.named_hands)}
    when = {hand: read_condition(f"player == '{title}'", ranking) for hand, title in titles.items()}
    form = Form(ENVY, "Envy bonus", "bonus", False, titles, when, shorthand=())
    return form.fill({hand: Pay(Fraction(0), prize_cents=cents) for hand, cents in bonuses.items()})


def envied_line(rules: Rules, cards: Cards) -> PayLine | None:
    wager = envy_wager(rules)
    number = Deal.of_hand(rules, cards).line(wager, folded=False)
    return None if number is None or not wager.lines[number].pay.prize_cents else wager.lines[number]
