"""What the lines of a bet are called, and what they have in common."""

from dataclasses import replace

from threecard.cards.ranking import STRONGEST
from threecard.core.names import sentence, uncapitalised
from threecard.game.condition import Flag, Operation, Within, conjuncts
from threecard.game.wager import PayLine, Wager
from threecard.text.notation.hand_names import with_article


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
