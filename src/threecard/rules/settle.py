"""The one place where a payout is decided."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from threecard.core.cards import Cards, require_count, require_distinct, write_cards
from threecard.core.distribution import Distribution
from threecard.core.names import sentence
from threecard.core.ranking import FIVE_CARD
from threecard.core.shown import Shown
from threecard.rules.games import ANTE, ANTE_BONUS, ENVY, PLAY
from threecard.rules.grades import grade_title
from threecard.rules.model import ACTIONS, FOLD, Rules
from threecard.rules.outcome import Outcome, Tally, classify, shared_facts
from threecard.rules.stakes import Stakes

_TIES = {"push": "tie", "player": "win", "dealer": "loss"}
_SHOWDOWN_PAYS = {  # what the Ante and the Play bet each net, per unit
    "no_qualify": (1, 0, "Ante wins, Play pushes"),
    "win": (1, 1, "Ante and Play win"),
    "tie": (0, 0, "Ante and Play push"),
    "loss": (-1, -1, "Ante and Play lose"),
}
_SHOWDOWN_WORDS = {
    "no_qualify": "Dealer has {theirs} and does not qualify",
    "win": "{ours} beats the dealer's {theirs}",
    "tie": "{ours} ties with the dealer",
    "loss": "{ours} loses to the dealer's {theirs}",
}
_PLAY_WORDS = {1: "Play wins 1 to 1", 0: "Play is returned", -1: "Play is lost with the Ante"}


class Line(NamedTuple):
    """What one bet came to."""

    bet: str
    stake_cents: int
    net_cents: int
    reason: str


@dataclass(frozen=True, repr=False)
class Settlement(Shown):
    lines: tuple[Line, ...]

    @property
    def net_cents(self) -> int:
        return sum(line.net_cents for line in self.lines)


def settle(rules: Rules, stakes: Stakes, action: str | None, outcome: Outcome, *, showdown: str = "") -> list[Line]:
    """A line for each bet. `showdown` words the comparison of the hands, for a caller that has the cards."""
    lines = []
    for bet, stake in stakes.items():
        if bet != ANTE:
            forfeited = action == FOLD and bet in rules.fold_forfeits
            lost = Line(bet, stake, -stake, "Forfeited by the fold")
            lines.append(lost if forfeited else _paytable_line(rules, bet, stake, outcome))
        elif action is None or action == FOLD:
            lines.append(Line(ANTE, stake, -stake, "Folded: Ante is lost"))
        else:
            raised = stake * ACTIONS.index(action)
            on_ante, on_play, words = _SHOWDOWN_PAYS[
                _TIES[rules.ties] if outcome.showdown == "tie" else outcome.showdown
            ]
            lines.append(Line(ANTE, stake, stake * on_ante, f"{showdown}: {words}" if showdown else words))
            lines.append(Line(PLAY, raised, raised * on_play, _PLAY_WORDS[on_play]))
            if ANTE_BONUS in rules.paytables:
                bonus = _paytable_line(rules, ANTE_BONUS, stake, outcome)
                if bonus.net_cents > 0:
                    lines.append(bonus._replace(stake_cents=0))
    return lines


def _paytable_line(rules: Rules, bet: str, stake: int, outcome: Outcome) -> Line:
    table = rules.paytables[bet]
    grade = getattr(outcome, table.kind.pays_on)
    line = table.line_for[grade]
    net = table.lines[line].net_cents(stake, rules.meter_cents) if line else -stake
    return Line(bet, stake, net, table.reasons[grade])


def net_cents(rules: Rules, stakes: Stakes, action: str | None, outcome: Outcome) -> int:
    return sum([line.net_cents for line in settle(rules, stakes, action, outcome)])


def price(rules: Rules, stakes: Stakes, tally: Tally) -> Distribution:
    """The distribution of the net over counted deals."""
    return Distribution.of((net_cents(rules, stakes, *key), count) for key, count in tally.items())


def settle_cards(rules: Rules, stakes: Stakes, action: str | None, seat: Cards, dealer: Cards) -> Settlement:
    """Settle dealt cards, with reasons that name the hands."""
    game = rules.game
    require_count(seat, game.seat_cards, "The player's hand")
    require_count(dealer, game.dealer_cards, "The dealer's hand")
    require_distinct(seat + dealer)
    outcome = classify(rules, seat, dealer, shared_facts(game, stakes))
    ours, theirs = (game.ranking.evaluate(cards).description for cards in (seat, dealer))
    if outcome.showdown in ("win", "loss"):
        close = ours == theirs
        theirs = theirs.removeprefix("a ").removeprefix("an ") + (" on the side cards" if close else "")
    words = sentence(_SHOWDOWN_WORDS[outcome.showdown].format(ours=ours, theirs=theirs))
    if outcome.showdown == "tie" and rules.ties != "push":
        words += f", and ties go to the {rules.ties}"
    lines = settle(rules, stakes, action, outcome, showdown=words)
    for at, line in enumerate(lines):
        if cards := winning_cards(rules, line, seat, dealer):
            lines[at] = line._replace(reason=f"{line.reason} ({write_cards(cards)})")
    return Settlement(tuple(lines))


def winning_cards(rules: Rules, line: Line, seat: Cards, dealer: Cards) -> Cards:
    """The five cards that won a bet on both hands together; empty for any other line."""
    kind = rules.game.bets.get(line.bet)
    if kind is None or kind.pays_on != "six_card" or line.net_cents < 0:
        return ()
    return FIVE_CARD.best(seat + dealer)


def envy_cents(rules: Rules, grade: str) -> int:
    """What each other seat with a progressive bet gets when a seat holds `grade`."""
    for table in rules.paytables.values():
        if table.kind.metered:
            return next((rules.envy_cents[case] for case in table.kind.cases(grade) if case in rules.envy_cents), 0)
    return 0


def metered_stake(rules: Rules, stakes: Stakes) -> str | None:
    """The progressive bet among `stakes`, if there is one."""
    return next((bet for bet in stakes if bet != ANTE and rules.game.bets[bet].metered), None)


def envy_lines(rules: Rules, stakes: Stakes, other_grades: Iterable[str]) -> list[Line]:
    """A seat's envy bonuses, given the grades of the other seats' hands."""
    if not metered_stake(rules, stakes):
        return []
    return [
        Line(ENVY, 0, cents, f"Another seat holds a {grade_title(grade)}")
        for grade in other_grades
        if (cents := envy_cents(rules, grade))
    ]
