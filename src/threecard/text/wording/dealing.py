"""How a game is dealt and how its hands are ordered, in sentences."""

from collections.abc import Iterator

from threecard.cards.deck import ACE, JACK, RANK_COUNT, RANK_NAMES, write_ranks
from threecard.cards.points import USUAL_POINTS, Points
from threecard.core.names import counted, listed, sentence
from threecard.game.wager import ANTE
from threecard.text.notation.hand_names import hand_title
from threecard.text.rule_files.rules import Rules

_SCORES = {
    "blackjack": (
        "A hand's score is the sum of its three cards. A face counts 10, and an ace 1, or 11 if "
        "that does not take the score past 21."
    ),
    "best-21": (
        "A hand's score is the highest sum of two or three of its cards that does not pass 21. A "
        "face counts 10, and an ace 1 or 11. An ace with a ten or a face is a blackjack, which "
        "beats any other 21."
    ),
    "baccarat": (
        "A hand's score is the last digit of the sum of its cards. An ace counts 1, and a ten or a "
        "face nothing. Of two equal scores, the hand with more faces is the higher. Three faces "
        "score 0, but are the highest hand of all."
    ),
    "rummy": (
        "A hand's score is the sum of its cards, with an ace as 1 and a face as 10. One pair, "
        "three of a kind, or run of two or three cards in a suit counts nothing, whichever leaves "
        "the least. A-2 is a run, and K-A is not."
    ),
}


def deal_words(rules: Rules) -> str:
    return " ".join([*deck_words(rules), *_hands_words(rules), *_exposed_words(rules)])


def deck_words(rules: Rules) -> Iterator[str]:
    deck = f"One {rules.deck.size}-card deck"
    if rules.decks > 1:
        deck = f"A shoe of {rules.decks} decks ({rules.deck.size} cards)"
    yield f"{deck} is shuffled for every round."
    if rules.removed:
        which = "each deck" if rules.decks > 1 else "the deck"
        yield f"These cards are taken out of {which}: {listed(rules.setting('remove').split())}."


def _hands_words(rules: Rules) -> Iterator[str]:
    shape = rules.shape
    if not rules.has_dealer:
        yield f"Every bet is on one hand of {shape.seat_cards} cards. There is no dealer's hand."
    elif shape.seat_cards > shape.best_of:
        yield f"You get {shape.seat_cards} cards and the dealer gets {shape.dealer_cards}."
        yield f"Each uses the best {shape.best_of}."
    else:
        yield f"You and the dealer get {shape.seat_cards} cards each."
    if rules.board:
        turned = ", face down until every seat has acted" if ANTE in rules.wagers else ""
        yield f"Then comes the board: {counted(rules.board, 'shared card')}{turned}."
        yield "It counts only for the bets that name it."


def _exposed_words(rules: Rules) -> Iterator[str]:
    if ANTE not in rules.wagers or not rules.exposed:
        return
    cards = f"{('one', 'two', 'three')[rules.exposed - 1]} of the dealer's cards"
    groups = "; ".join(group.title for group in rules.read)
    if not rules.read:
        yield sentence(f"{cards} {'is' if rules.exposed == 1 else 'are'} face up.")
    elif rules.exposed == 1:
        yield f"You glimpse {cards}, and can tell only which of these it is: {groups}."
    else:
        yield f"You glimpse {cards}, and can tell only how many are in each group: {groups}."


def score_words(score: Points) -> str:
    if score.name in _SCORES:
        return _SCORES[score.name]
    ranks = reversed(range(RANK_COUNT))
    named = (rank for rank in ranks if rank >= JACK or score.values[rank] != USUAL_POINTS[rank])
    points = ", ".join(f"{RANK_NAMES[rank]} {score.values[rank]}" for rank in named)
    return f"A hand's score is the sum of its cards: {points}, and any other card its number."


def poker_words(rules: Rules) -> Iterator[str]:
    """Yield the order of the poker hands, and whatever the deck or the ranking changes in it."""
    ranking = rules.poker
    best = "highest" if rules.wins == "low" else "best"
    hands = ", ".join(map(hand_title, reversed(ranking.categories)))
    yield ranking.say(f"The hands, {best} first, are: {hands}.")
    for ranks, scored_as in ranking.promoted:
        # A hand is promoted either above the aces, or to just below A-K-Q.
        place = best if scored_as[0] > ACE else f"second {best}"
        ace_first = sorted(ranks, key=lambda rank: (rank != ACE, rank))
        category = hand_title(ranking.category(ranking.score_ranks(ranks)))
        yield ranking.say(f"{write_ranks(ace_first)} is the {place} {category}.")
    if rules.decks > 1:
        yield ranking.say(
            "Three cards of one suit that hold a pair are a flush, and three of the very same "
            "card are three of a kind."
        )
    if rules.removed:
        yield ranking.say("Ranks keep their places, so a straight never skips a missing rank.")
