"""A settled round, with a reason in words for each of its lines."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from threecard.core.amounts import credits
from threecard.core.cards import Cards, require_count, require_distinct, write_cards
from threecard.core.names import sentence
from threecard.core.ranking import FIVE_CARD
from threecard.core.shown import Result
from threecard.rules.actions import FOLD, require_legal
from threecard.rules.condition import COMPARISONS, Within, leaves
from threecard.rules.envy import envied_line
from threecard.rules.model import Rules
from threecard.rules.outcome import EVEN, Deal
from threecard.rules.pay import LOSE, PUSH, Pay
from threecard.rules.paytable import WrittenForm
from threecard.rules.settle import Payout, lost_by_a_fold, settle
from threecard.rules.stakes import Stakes, has_progressive
from threecard.rules.wager import ANTE, ENVY, FEE, MAX_WIN, PLAY, Wager

_PLAIN_SHOWDOWNS = {"no_qualify": "Dealer does not qualify", "win": "A win", "tie": "A tie", "loss": "A loss"}


class SettledLine(NamedTuple):
    """What one bet came to."""

    bet: str
    stake_cents: int
    net_cents: int
    reason: str


@dataclass(frozen=True, repr=False)
class Settlement(Result):
    lines: tuple[SettledLine, ...]
    rules: Rules = field(compare=False)

    @property
    def net_cents(self) -> int:
        return sum(line.net_cents for line in self.lines)


def require_dealt(rules: Rules, seat: Cards, dealer: Cards) -> None:
    require_count(seat, rules.game.seat_cards, "The player's hand")
    require_count(dealer, rules.game.dealer_cards, "The dealer's hand")
    require_distinct(seat + dealer)


def settle_cards(rules: Rules, stakes: Stakes, action: str | None, seat: Cards, dealer: Cards) -> Settlement:
    require_dealt(rules, seat, dealer)
    if action:
        require_legal(rules, action, seat)
    return explain(Deal.of(rules, seat, dealer), stakes, action)


def explain(deal: Deal, stakes: Stakes, action: str | None, *, name_cards: bool = True) -> Settlement:
    """Without `name_cards`, the reasons fit every deal that is paid alike."""
    payouts = {payout.bet: payout for payout in settle(deal.rules, stakes, action, deal)}
    lines = (
        SettledLine(*payout[:3], _reason(deal, payouts, bet, action == FOLD, name_cards))
        for bet, payout in payouts.items()
    )
    return Settlement(tuple(lines), deal.rules)


def _reason(deal: Deal, payouts: dict[str, Payout], bet: str, folded: bool, name_cards: bool) -> str:
    rules = deal.rules
    if bet in (MAX_WIN, FEE):
        return (
            "Taken from each seat that bets"
            if bet == FEE
            else f"A round wins at most {credits(rules.max_win_cents or 0)}"
        )
    wager, payout = rules.wagers[bet], payouts[bet]
    if folded and lost_by_a_fold(rules, wager):
        return "Forfeited by the fold" if bet in rules.fold_forfeits else f"Folded: {wager.title} is lost"
    if bet == ANTE:
        showdown = _showdown_words(deal, payouts) if name_cards else _PLAIN_SHOWDOWNS[deal.showdown]
        return f"{showdown}: {_ante_and_play_words(rules, payouts)}"
    pay = _pay(wager, payout)
    if bet == PLAY:
        lost = "is lost with the Ante" if payouts[ANTE].net_cents < 0 else "is lost"
        return f"{wager.title} " + (lost if pay == LOSE else "is returned" if pay == PUSH else _wins(wager, payout))
    cards = winning_cards(deal, bet, folded=folded) if name_cards else ()
    return _line_words(deal, wager, payout) + (f" ({write_cards(cards)})" if cards else "")


def _pay(wager: Wager, payout: Payout) -> Pay:
    return LOSE if payout.line is None else wager.lines[payout.line].pay


def _wins(wager: Wager, payout: Payout) -> str:
    return f"wins {wager.pay_text(wager.lines[payout.line or 0])}"


def _ante_and_play_words(rules: Rules, payouts: dict[str, Payout]) -> str:
    ante, play = rules.wagers[ANTE], rules.wagers[PLAY]
    pays = _pay(ante, payouts[ANTE]), _pay(play, payouts[PLAY])
    verbs = ["wins" if pay.wins else "pushes" if pay == PUSH else "loses" for pay in pays]
    if pays[0].wins and not (pays[0].is_odds and pays[0].odds == 1):
        verbs[0] = _wins(ante, payouts[ANTE])
    if verbs[0] == verbs[1]:
        return f"{ante.title} and {play.title} " + {"wins": "win", "pushes": "push", "loses": "lose"}[verbs[0]]
    return f"{ante.title} {verbs[0]}, {play.title} {verbs[1]}"


def _showdown_words(deal: Deal, payouts: dict[str, Payout]) -> str:
    rules, ranking = deal.rules, deal.rules.ranking
    ours, theirs = (ranking.describe(ranking.score(cards)) for cards in (deal.seat, deal.dealer))
    if not deal.qualified:
        compared = any(_was_compared(rules.wagers[bet], payouts[bet]) for bet in (ANTE, PLAY))
        result = ("is lower", "ties", "is higher")[deal.comparison]
        return f"Dealer has {theirs} and does not qualify" + (f", and your hand {result}" if compared else "")
    if deal.comparison == EVEN:
        return sentence(f"{ours} ties with the dealer") + (
            f", and ties go to the {rules.ties}" * (rules.ties != "push")
        )
    other = theirs.removeprefix("a ").removeprefix("an ") + (" on the side cards" if ours == theirs else "")
    return sentence(f"{ours} {'beats' if deal.showdown == 'win' else 'loses to'} the dealer's {other}")


def _was_compared(wager: Wager, payout: Payout) -> bool:
    tried = wager.conditions if payout.line is None else wager.conditions[: payout.line + 1]
    return any(not condition.mentions.isdisjoint(COMPARISONS) for condition in tried)


def held_title(deal: Deal, wager: Wager, payout: Payout) -> str:
    """The line that holds. A usual paytable has a name for every hand, paid or not."""
    form = deal.rules.paytables[wager.name].form
    if isinstance(form, WrittenForm):
        return "No line holds" if payout.line is None else wager.lines[payout.line].title
    return sentence(
        next((form.titles[key] for key in reversed(list(form.when)) if form.when[key].holds(deal)), form.nothing)
    )


def _line_words(deal: Deal, wager: Wager, payout: Payout) -> str:
    held, line = held_title(deal, wager, payout), None if payout.line is None else wager.lines[payout.line]
    if line is None:
        return f"{held}: no pay"
    counts_as = f" counts as {line.title.lower()} and" if held != line.title else ""
    verb = "pushes" if line.pay == PUSH else "loses" if line.pay == LOSE else f"pays {wager.pay_text(line)}"
    if wager.progressive and not line.pay.prize_cents:
        verb = f"pays {wager.pay_text(line)}"
    return f"{held}{counts_as} {verb}" if line.name else f"{held}: {verb}"


def winning_cards(deal: Deal, bet: str, *, folded: bool) -> Cards:
    """The five cards that won a line on both hands together; empty for any other."""
    wager = deal.rules.wagers.get(bet)
    if wager is None or "both" not in wager.mentions or (folded and lost_by_a_fold(deal.rules, wager)):
        return ()
    number = deal.line(wager, folded=folded)
    if number is None or wager.lines[number].pay == LOSE:
        return ()
    ranked = any(isinstance(leaf, Within) and leaf.hand == "both" for leaf in leaves(wager.lines[number].when.root))
    return FIVE_CARD.best(deal.seat + deal.dealer) if ranked else ()


def envy_lines(rules: Rules, stakes: Stakes, other_hands: Iterable[Cards]) -> list[SettledLine]:
    """A seat's envy bonuses, given the other seats' hands."""
    if not has_progressive(rules, stakes):
        return []
    envied = filter(None, (envied_line(rules, cards) for cards in other_hands))
    return [SettledLine(ENVY, 0, line.pay.prize_cents, f"Another seat holds a {line.title.lower()}") for line in envied]
