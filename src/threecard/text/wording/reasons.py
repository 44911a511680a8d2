"""Why each bet came to what it did: what happened in the cards, and then what that pays."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from threecard.cards.deck import Cards, write_cards
from threecard.cards.ranking import FIVE_CARD, STRONGEST, Scorer
from threecard.core.amounts import credits
from threecard.core.names import listed, sentence, uncapitalised
from threecard.game.condition import (
    AS_POKER,
    COMPARISONS,
    FLAGS,
    Classifier,
    Count,
    Flag,
    Operation,
    Score,
    Total,
    Within,
    conjuncts,
    leaves,
    mentions,
    value_of,
)
from threecard.game.outcome import AHEAD, BEHIND, EVEN, Deal, showdown
from threecard.game.settle import Payout
from threecard.game.wager import ANTE, FEE, LOSE, PLAY, PUSH, TABLE_MAX_WIN, PayLine, Wager
from threecard.text.notation.hand_names import with_article
from threecard.text.notation.pays import spoken_pay
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.condition_words import (
    HOLDERS,
    amount_words,
    assuming,
    condition_words,
    count_words,
)

_PLAIN_SHOWDOWNS = {
    "no_qualify": "Dealer does not qualify",
    "win": "A win",
    "tie": "A tie",
    "loss": "A loss",
}
_FRAMES: dict[tuple[Flag, ...], str] = {
    (): "",
    (Flag("won"),): "a win with ",
    (Flag("lost"),): "a loss with ",
}
# A bet that counts more kinds of card than this is not explained by listing each count.
_MOST_COUNTS = 2


class SettledLine(NamedTuple):
    """What one bet came to."""

    bet: str
    stake_cents: int
    net_cents: int
    reason: str


def explain(
    rules: Rules, deal: Deal, payouts: list[Payout], *, folded: bool, name_cards: bool = True
) -> tuple[SettledLine, ...]:
    """Give each payout a reason. Without `name_cards`, it fits every deal that is paid alike."""
    by_bet = {payout.bet: payout for payout in payouts}

    def reason(payout: Payout) -> str:
        wager = rules.wagers.get(payout.bet)
        if wager is None:
            return _table_words(rules, payout)
        if folded and wager.name in rules.fold_forfeits:
            return "Forfeited by the fold"
        if folded and rules.lost_by_a_fold(wager):
            return f"Folded: {wager.title} is lost"
        if wager.name == ANTE:
            plain = _PLAIN_SHOWDOWNS[showdown(deal)]
            cards = _showdown_words(deal) if name_cards else plain
            return f"{cards}: {_ante_and_play_words(rules, by_bet)}{_because(deal, payout.line)}"
        if wager.name == PLAY:
            line = payout.line
            pay = f" {spoken_pay(wager, line)}" if line and line.pay.wins else ""
            return f"{wager.title} {_verb(line)}{pay}{_because(deal, line)}"
        return _side_bet_words(rules, deal, payout, folded=folded, name_cards=name_cards)

    return tuple(
        SettledLine(one.bet, one.stake_cents, one.net_cents, reason(one)) for one in payouts
    )


def _table_words(rules: Rules, payout: Payout) -> str:
    """Return the reason for a payout that is no bet: an envy bonus, a cap or the fee."""
    if payout.line:
        return f"Another seat holds {line_words(payout.line)}"
    if payout.bet == TABLE_MAX_WIN:
        most = credits(rules.table.max_win_cents or 0)
        return f"The seats together win at most {most}, so each win is scaled down"
    if payout.bet == FEE:
        return "Taken from each seat that bets"
    return f"A round wins at most {credits(rules.max_win_cents or 0)}"


def _verb(line: PayLine | None) -> str:
    if line and line.pay.wins:
        return "wins"
    return "pushes" if line and line.pay == PUSH else "loses"


def _ante_and_play_words(rules: Rules, payouts: dict[str, Payout]) -> str:
    line = payouts[ANTE].line
    ante = _verb(line)
    play = _verb(payouts[PLAY].line)
    if line and line.pay.wins and line.pay.odds != 1:
        ante += f" {spoken_pay(rules.wagers[ANTE], line)}"
    if ante != play:
        return f"{rules.title(ANTE)} {ante}, {rules.title(PLAY)} {play}"
    plural = {"wins": "win", "pushes": "push", "loses": "lose"}[ante]
    return f"{rules.title(ANTE)} and {rules.title(PLAY)} {plural}"


def _because(deal: Deal, line: PayLine | None) -> str:
    """Return what a line of the Ante or Play asks for beyond the showdown, if anything."""
    if line is None:
        return ""
    rest = assuming(line.when.root, {name: deal.flag(name) for name in FLAGS})
    return f", because {condition_words(rest)}" if mentions(rest) else ""


def _describe(scorer: Scorer, cards: Cards) -> str:
    return scorer.describe(scorer.score(cards))


def _comparison_words(deal: Deal) -> str:
    """Say how the two hands compared, and why where their names would not show it."""
    game = deal.game
    ours = _describe(game.ranking, deal.seat)
    theirs = _describe(game.ranking, deal.dealer)
    if deal.comparison == EVEN:
        ties = "" if game.ties == "push" else f", and ties go to the {game.ties}"
        return sentence(f"{ours} tied with the dealer{ties}")
    verb = "beat" if deal.flag("won") else "lost to"
    words = f"{ours} {verb} the dealer's {theirs.removeprefix('a ').removeprefix('an ')}"
    if ours == theirs:
        words += " on the side cards"
    if game.wins == "low":
        words += f", as the lower {'score' if game.by_score else 'hand'} wins"
    return sentence(words)


def _showdown_words(deal: Deal) -> str:
    if deal.qualified:
        return _comparison_words(deal)
    words = f"Dealer has {_describe(deal.game.ranking, deal.dealer)} and does not qualify"
    # The comparison is told only if another would have been paid otherwise.
    others = [replace(deal, comparison=other) for other in (BEHIND, EVEN, AHEAD)]
    for bet in (ANTE, PLAY):
        if len({one.classify(deal.game.wagers[bet].classifiers[False]) for one in others}) > 1:
            return f"{words}, and your hand {('is lower', 'ties', 'is higher')[deal.comparison]}"
    return words


def _side_bet_words(
    rules: Rules, deal: Deal, payout: Payout, *, folded: bool, name_cards: bool
) -> str:
    wager = rules.wagers[payout.bet]
    line = payout.line
    name = wager.title if wager.takes_a_stake else f"The {wager.title}"
    best = winning_cards(deal, wager.name, folded=folded) if name_cards else ()
    if line and line.pay not in (PUSH, LOSE):
        pay = spoken_pay(wager, line)
        in_full = line.pay.net_cents(payout.stake_cents, rules.table.meters)
        if payout.claim and payout.net_cents < in_full:
            pay += ", shared with the other winners"
        if line_name(line) and wager.mentions.isdisjoint(FLAGS):
            cards = f" ({write_cards(best)})" if best else ""
            return f"{line_name(line)} pays {pay}{cards}"
        lines = [line] if line.when.mentions else list(wager.lines)
        result = f"{name} pays {pay}."
    else:
        lines = list(wager.lines)
        result = f"{name} {_what_would_pay(deal, wager)}, {_fate(deal, wager, line)}."
    happened = _what_happened(deal, lines, best, folded=folded) if name_cards else ()
    return " ".join([*map(sentence, happened), result])


def _what_happened(deal: Deal, lines: list[PayLine], best: Cards, *, folded: bool) -> Iterator[str]:
    """Yield a sentence for each thing that these lines look at."""
    game = deal.game
    facts = list(dict.fromkeys(leaf for line in lines for leaf in leaves(line.when.root)))
    flags = {fact.name for fact in facts if isinstance(fact, Flag)}
    # In a scored game a hand is named by its score, whatever a line asks of it.
    naming = (Within, Score) if game.by_score else (Within,)
    ranked = dict.fromkeys(fact.hand for fact in facts if isinstance(fact, naming))
    compared = not flags.isdisjoint(COMPARISONS)
    if "folded" in flags:
        yield "You folded." if folded else "You did not fold."
    if compared:
        yield f"{_comparison_words(deal)}."
    for hand in ranked:
        if hand in AS_POKER:
            cards = f" ({write_cards(best)})" if best else ""
            yield f"{HOLDERS[hand][0]} {_describe(FIVE_CARD, deal.cards(hand))}{cards}."
        elif not compared:
            yield f"{HOLDERS[hand][0]} {_describe(game.ranking, deal.cards(hand))}."
    if "qualified" in flags and not (compared and deal.qualified):
        yield "The dealer qualifies." if deal.qualified else "The dealer does not qualify."
    counts = [fact for fact in facts if isinstance(fact, Count) and fact.hand not in ranked]
    if len(counts) <= _MOST_COUNTS:
        yield from (f"{count_words(count, value_of(count, deal))}." for count in counts)
    for fact in facts:
        if isinstance(fact, Total) or (isinstance(fact, Score) and not game.by_score):
            yield f"{amount_words(fact)} is {value_of(fact, deal)}."


def _what_would_pay(deal: Deal, wager: Wager) -> str:
    """Return what a bet that did not win would have needed."""
    paying = paying_lines(wager)
    hand = hand_needed(wager)
    flags = tuple(flags_needed(wager))
    has_flags = all(deal.flag(flag.name) for flag in flags)
    if hand and flags in _FRAMES and not (has_flags and value_of(hand, deal)):
        return f"pays only on {_FRAMES[flags]}{hand.words}"
    if 0 < len(paying) <= 2 and all(map(line_name, paying)) and wager.mentions.isdisjoint(FLAGS):
        return f"pays only on {listed(map(line_words, reversed(paying)), 'or')}"
    if len(paying) == 1:
        return f"pays only when {paying[0].when.words}"
    return "has no pay for these cards"


def _fate(deal: Deal, wager: Wager, line: PayLine | None) -> str:
    """Return why a bet that did not win was lost or came back."""
    if line is None or line.pay != PUSH:
        return "so it is lost"
    if not line.when.mentions:
        return "and otherwise comes back"
    rest = assuming(line.when.root, {name: deal.flag(name) for name in COMPARISONS})
    if mentions(rest):
        return f"but comes back when {condition_words(rest)}"
    if deal.flag("won"):
        return f"but comes back on {'any other' if hand_needed(wager) else 'a'} win"
    return f"but comes back on a {'tie' if deal.flag('tied') else 'loss'}"


def winning_cards(deal: Deal, bet: str, *, folded: bool) -> Cards:
    """Return the five cards that won a line on both hands or with the board, and otherwise none."""
    wager = deal.game.wagers.get(bet)
    if wager is None or (folded and deal.game.lost_by_a_fold(wager)):
        return ()
    number = deal.classify(wager.classifiers[folded])
    if number is None or wager.lines[number].pay == LOSE:
        return ()
    for leaf in leaves(wager.lines[number].when.root):
        if isinstance(leaf, Within) and leaf.hand in AS_POKER:
            return FIVE_CARD.best(deal.cards(leaf.hand))
    return ()


def held_classifier(rules: Rules, bet: str) -> Classifier:
    """Return a classifier of the common hands of a paytable, paid or not, the best first."""
    paytable = rules.paytable(bet)
    conditions = map(paytable.condition, reversed(paytable.ladder))
    return Classifier(f"(held for {bet})", tuple(conditions))


def held_title(rules: Rules, deal: Deal, wager: Wager, paid: PayLine | None) -> str:
    """Return the name of the line that was paid, or with none, of the hand that was held."""
    if paid:
        return paid.title
    paytable = rules.paytable(wager.name)
    number = deal.classify(held_classifier(rules, wager.name))
    if number is None:
        return sentence(paytable.nothing or "hand that is on no line")
    return sentence(paytable.title(paytable.ladder[-1 - number]))


def line_name(line: PayLine) -> str:
    """Return a line's own name, or that of the one hand that it asks for, or else nothing."""
    root = line.when.root
    if line.name or not isinstance(root, Within | Operation) or "dealer" in line.when.mentions:
        return line.name
    return sentence(root.words.removeprefix("a ").removeprefix("an "))


def line_words(line: PayLine) -> str:
    """Return words that fit after "holds", such as `a mini royal`."""
    name = line_name(line)
    return with_article(uncapitalised(name)) if name else f"cards for which {line.when.words}"


def paying_lines(wager: Wager) -> list[PayLine]:
    return [line for line in wager.lines if line.pay.wins]


def flags_needed(wager: Wager) -> list[Flag]:
    """Return the flags, such as `won`, that every paying line requires."""
    needs = [list(conjuncts(line.when.root)) for line in paying_lines(wager)]
    shared = [part for part in needs[0] if all(part in parts for parts in needs)] if needs else []
    return [part for part in shared if isinstance(part, Flag)]


def hand_needed(wager: Wager) -> Within | None:
    """Return the least that every paying line requires of one hand: `a flush or better`."""
    hands: list[Within] = []
    for line in paying_lines(wager):
        # A name such as `suited three of a kind` is a plain hand, and then a count of its suit.
        parts = [
            part.left if isinstance(part, Operation) and part.symbol == "and" else part
            for part in conjuncts(line.when.root)
        ]
        own = [part for part in parts if isinstance(part, Within) and part.hand != "dealer"]
        if not own:
            return None
        hands.append(own[0])
    if len({hand.hand for hand in hands}) != 1:
        return None
    # A special case of a hand comes before the hand itself, so of two that start alike the later
    # one is the wider.
    weakest = min(reversed(hands), key=lambda hand: hand.low)
    if weakest.high == STRONGEST or len(hands) == 1:
        return weakest
    if weakest.low == 0:
        return None
    words = f"{weakest.words.removesuffix(' or better')} or better"
    return replace(weakest, high=STRONGEST, words=words)
