"""Why each bet came to what it did: what happened in the cards, and then what that pays."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from threecard.cards.deck import Cards, write_cards
from threecard.cards.ranking import FIVE_CARD
from threecard.core.amounts import credits
from threecard.core.names import sentence, uncapitalised
from threecard.game.condition import (
    AS_POKER,
    COMPARISONS,
    Classifier,
    Count,
    Total,
    Within,
    leaves,
    value_of,
)
from threecard.game.outcome import EVEN, Deal, showdown
from threecard.game.settle import Payout
from threecard.game.wager import (
    ANTE,
    FEE,
    LOSE,
    PLAY,
    PUSH,
    TABLE_MAX_WIN,
    Pay,
    PayLine,
    Wager,
    line_key,
)
from threecard.text.notation.hand_names import hand_names, with_article
from threecard.text.notation.pays import spoken_pay, write_pay
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.condition_words import CARDS_OF, HOLDERS

_PLAIN_SHOWDOWNS = {
    "no_qualify": "Dealer does not qualify",
    "win": "A win",
    "tie": "A tie",
    "loss": "A loss",
}


class SettledLine(NamedTuple):
    """What one bet came to."""

    bet: str
    stake_cents: int
    net_cents: int
    reason: str


def explain(
    rules: Rules, deal: Deal, payouts: list[Payout], *, folded: bool, name_cards: bool = True
) -> tuple[SettledLine, ...]:
    """Without `name_cards`, the reasons fit every deal that is paid alike."""
    by_bet, lines = {payout.bet: payout for payout in payouts}, []
    for payout in payouts:
        wager = rules.wagers.get(payout.bet)
        if wager is None:
            reason = _table_words(rules, payout)
        elif folded and rules.lost_by_a_fold(wager):
            reason = (
                "Forfeited by the fold"
                if wager.name in rules.fold_forfeits
                else f"Folded: {wager.title} is lost"
            )
        elif wager.name == ANTE:
            cards = (
                _showdown_words(deal, by_bet) if name_cards else _PLAIN_SHOWDOWNS[showdown(deal)]
            )
            reason = f"{cards}: {_ante_and_play_words(rules, by_bet)}"
        elif wager.name == PLAY:
            lost = "is lost with the Ante" if by_bet[ANTE].net_cents < 0 else "is lost"
            pay = _pay(payout)
            reason = f"{wager.title} " + (
                lost if pay == LOSE else "is returned" if pay == PUSH else _wins(pay)
            )
        else:
            best = winning_cards(deal, wager.name, folded=folded) if name_cards else ()
            if wager.usual:
                reason = _line_words(rules, deal, wager, payout) + (
                    f" ({write_cards(best)})" if best else ""
                )
            else:
                happened = (
                    [*_what_happened(deal, wager, payout.line, best, folded=folded)]
                    if name_cards
                    else []
                )
                reason = " ".join([*happened, _what_it_pays(rules, wager, payout)])
        lines.append(SettledLine(*payout[:3], reason))
    return tuple(lines)


def _table_words(rules: Rules, payout: Payout) -> str:
    if payout.line:  # of an envy bonus
        return f"Another seat holds {line_words(payout.line)}"
    if payout.bet == TABLE_MAX_WIN:
        return f"The seats together win at most {credits(rules.table.max_win_cents or 0)}, so each win is scaled down"
    return (
        "Taken from each seat that bets"
        if payout.bet == FEE
        else f"A round wins at most {credits(rules.max_win_cents or 0)}"
    )


def line_words(line: PayLine) -> str:
    """What fits after "holds"."""
    root = line.when.root
    return with_article(uncapitalised(line.name)) or (
        root.words if isinstance(root, Within) else f"cards for which {line.when.words}"
    )


def _pay(payout: Payout) -> Pay:
    return payout.line.pay if payout.line else LOSE


def _wins(pay: Pay) -> str:
    return f"wins {write_pay(pay, progressive=False)}"


def _ante_and_play_words(rules: Rules, payouts: dict[str, Payout]) -> str:
    ante, play = rules.title(ANTE), rules.title(PLAY)
    pays = _pay(payouts[ANTE]), _pay(payouts[PLAY])
    verbs = ["wins" if pay.wins else "pushes" if pay == PUSH else "loses" for pay in pays]
    if pays[0].wins and not (pays[0].is_odds and pays[0].odds == 1):
        verbs[0] = _wins(pays[0])
    if verbs[0] == verbs[1]:
        return f"{ante} and {play} " + {"wins": "win", "pushes": "push", "loses": "lose"}[verbs[0]]
    return f"{ante} {verbs[0]}, {play} {verbs[1]}"


def _showdown_words(deal: Deal, payouts: dict[str, Payout]) -> str:
    game, ranking = deal.game, deal.game.ranking
    ours, theirs = (ranking.describe(ranking.score(cards)) for cards in (deal.seat, deal.dealer))
    if not deal.qualified:
        compared = any(_was_compared(game.wagers[bet], payouts[bet].line) for bet in (ANTE, PLAY))
        result = ("is lower", "ties", "is higher")[deal.comparison]
        return f"Dealer has {theirs} and does not qualify" + (
            f", and your hand {result}" if compared else ""
        )
    if deal.comparison == EVEN:
        return sentence(f"{ours} ties with the dealer") + f", and ties go to the {game.ties}" * (
            game.ties != "push"
        )
    other = theirs.removeprefix("a ").removeprefix("an ") + (
        " on the side cards" if ours == theirs else ""
    )
    low = ", as the lower hand wins" * (game.wins == "low")
    return sentence(
        f"{ours} {'beats' if deal.flag('won') else 'loses to'} the dealer's {other}{low}"
    )


def _was_compared(wager: Wager, paid: PayLine | None) -> bool:
    tried = wager.lines[: wager.lines.index(paid) + 1] if paid else wager.lines
    return any(not line.when.mentions.isdisjoint(COMPARISONS) for line in tried)


def held_classifier(rules: Rules, bet: str) -> Classifier:
    """For a usual bet: which of the hands that it commonly names is held, paid or not, the best first."""
    template = rules.templates[bet]
    return Classifier(f"(held for {bet})", tuple(map(template.condition, reversed(template.usual))))


def held_title(rules: Rules, deal: Deal, wager: Wager, paid: PayLine | None) -> str:
    if not wager.usual:
        return paid.title if paid else "Hand that is on no line"
    template, number = (
        rules.templates[wager.name],
        deal.classify(held_classifier(rules, wager.name)),
    )
    if paid and line_key(paid.name) not in template.usual:
        return paid.title
    return sentence(
        template.nothing if number is None else template.title(template.usual[-1 - number])
    )


def _line_words(rules: Rules, deal: Deal, wager: Wager, payout: Payout) -> str:
    line = payout.line
    held = held_title(rules, deal, wager, line)
    if line is None:
        return f"{held}: no pay"
    counts_as = f" counts as {line.title.lower()} and" if held != line.title else ""
    verb = "pushes" if line.pay == PUSH else "loses" if line.pay == LOSE else ""
    return f"{held}{counts_as} " + (
        verb if verb and not wager.progressive else f"pays {_paid(rules, wager, payout, line)}"
    )


def _paid(rules: Rules, wager: Wager, payout: Payout, line: PayLine) -> str:
    shared = payout.claim and payout.net_cents < line.pay.net_cents(
        payout.stake_cents, rules.table.meters
    )
    return spoken_pay(wager, line) + ", shared with the other winners" * bool(shared)


def _what_happened(
    deal: Deal, wager: Wager, paid: PayLine | None, best: Cards, *, folded: bool
) -> Iterator[str]:
    """A sentence for each thing that the winning line looks at; or if none won, that any line does."""
    lines = [paid] if paid and paid.pay.wins and paid.when.mentions else wager.lines
    asked, ranking = {word for line in lines for word in line.when.mentions}, deal.game.ranking
    facts = list(dict.fromkeys(leaf for line in lines for leaf in leaves(line.when.root)))
    ranked = dict.fromkeys(leaf.hand for leaf in facts if isinstance(leaf, Within))
    if "folded" in asked:
        yield "You folded." if folded else "You did not fold."
    no_showdown = "qualified" in asked and not deal.qualified
    if not asked.isdisjoint(COMPARISONS) and not (
        no_showdown and paid and "qualified" in paid.when.mentions
    ):
        ours, theirs = (
            ranking.describe(ranking.score(cards)) for cards in (deal.seat, deal.dealer)
        )
        verb = "won" if deal.flag("won") else "lost" if deal.flag("lost") else "tied"
        against = (
            ""
            if verb == "tied" or ("player" in ranked and "dealer" not in ranked)
            else f" against {theirs}"
        )
        kickers = ", on the side cards" * (ours == theirs and deal.comparison != EVEN)
        low = ", as the lower hand wins" * (deal.game.wins == "low" and deal.comparison != EVEN)
        who = "Your hand" if folded or ANTE not in deal.game.wagers else "You"
        yield f"{who} {verb} with {ours}{against}{kickers}{low}."
        ranked = {hand: None for hand in ranked if hand in AS_POKER}
    for hand in ranked:
        order = FIVE_CARD if hand in AS_POKER else ranking
        cards = f" ({write_cards(best)})" if best and hand in AS_POKER else ""
        yield sentence(
            f"{HOLDERS[hand][0]} {order.describe(order.score(deal.cards(hand)))}{cards}."
        )
    if no_showdown or ("qualified" in asked and asked.isdisjoint(COMPARISONS)):
        yield "The dealer qualifies." if deal.qualified else "The dealer does not qualify."
    for fact in facts:
        if isinstance(fact, Total):
            yield sentence(f"{CARDS_OF[fact.hand]} total {value_of(fact, deal)}.")
        elif isinstance(fact, Count) and fact.words and fact.hand not in ranked:
            count = value_of(fact, deal)
            yield sentence(
                f"{count or 'none'} of {CARDS_OF[fact.hand]} {'are' if count > 1 else 'is'} {fact.words}."
            )


def _what_it_pays(rules: Rules, wager: Wager, payout: Payout) -> str:
    name, line = ("" if wager.takes_a_stake else "The ") + wager.title, payout.line
    if line and (line.pay.wins or line.pay not in (PUSH, LOSE)):
        return f"{name} pays {_paid(rules, wager, payout, line)}."
    fate = "it comes back" if line and line.pay == PUSH else "it is lost"
    if line and line.when.mentions and line.when.mentions <= {"tied"}:
        return (
            f"A tie does not pay, so {name.replace('The ', 'the ', 1)} {fate.removeprefix('it ')}."
        )
    paying = [one for one in wager.lines if one.pay.wins]
    if hands := _paying_hands(rules, wager, paying):
        return f"{name} pays on {hands}, so {fate}."
    if len(paying) == 1:
        return f"{name} pays when {paying[0].when.words}, so {fate}."
    return f"{name} has no pay for that, so {fate}."


def _paying_hands(rules: Rules, wager: Wager, paying: list[PayLine]) -> str:
    """`a win with a flush or better`, where the lines are for every hand from some hand up; otherwise nothing."""
    spans: list[Within] = []
    for line in paying:
        own = [leaf for leaf in leaves(line.when.root) if isinstance(leaf, Within)]
        if len(own) != 1 or re.search(r"\b(or|not)\b|!=", re.sub("'[^']*'", "", line.when.text)):
            return ""
        spans += own
    if len({span.hand for span in spans}) != 1 or spans[0].hand == "dealer":
        return ""
    spans.sort(key=lambda span: span.low)
    order = FIVE_CARD if spans[0].hand in AS_POKER else rules.ranking
    above = (
        span
        for key, span in hand_names(order).spans.items()
        if key in order.categories and span.low > spans[0].low
    )
    if not all(
        any(span.low <= other.low and other.high <= span.high for span in spans) for other in above
    ):
        return ""
    needs = set.intersection(*(set(line.when.mentions) for line in paying)) - {spans[0].hand}
    frames = {
        frozenset(): "",
        frozenset({"won"}): "a win with ",
        frozenset({"lost"}): "a loss with ",
    }
    if frozenset(needs) not in frames or any(
        isinstance(leaf, Count | Total) for leaf in leaves(paying[-1].when.root)
    ):
        return ""
    return f"{frames[frozenset(needs)]}{spans[0].words.removesuffix(' or better')} or better"


def winning_cards(deal: Deal, bet: str, *, folded: bool) -> Cards:
    """The five cards that won a line on both hands together, or on a hand with the board; empty for any other."""
    wager = deal.game.wagers.get(bet)
    if (
        wager is None
        or wager.mentions.isdisjoint(AS_POKER)
        or (folded and deal.game.lost_by_a_fold(wager))
    ):
        return ()
    number = deal.classify(wager.classifiers[folded])
    if number is None or wager.lines[number].pay == LOSE:
        return ()
    ranked = (
        leaf.hand for leaf in leaves(wager.lines[number].when.root) if isinstance(leaf, Within)
    )
    return next((FIVE_CARD.best(deal.cards(hand)) for hand in ranked if hand in AS_POKER), ())
