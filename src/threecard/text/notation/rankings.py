"""This module reads and writes the rules `ranking` and `score`."""

import re

from threecard.cards.deck import RANKS, cards_in, is_suit_blind, rank_of
from threecard.cards.points import MOST_POINTS, SCORES, USUAL_POINTS, Points
from threecard.cards.ranking import RANKINGS, THREE_CARD, Ranking
from threecard.core.amounts import read_count
from threecard.core.errors import RulesError, quoted
from threecard.core.names import listed, pick
from threecard.game.model import Game, Shape
from threecard.text.notation.card_words import read_card_word
from threecard.text.notation.hand_names import hand_names, hand_title

BY_SCORE = "score"


def named_rankings(shape: Shape) -> dict[str, Ranking]:
    return {ranking.name: ranking for ranking in RANKINGS if ranking.size == shape.best_of}


def read_ranking(text: str, game: Game) -> Ranking | None:
    """Read a ranking's name, or the hands in order with `>`. Return None for `score`."""
    names = re.split("[>,;]", text)
    if len(names) > 1 and game.shape.best_of == THREE_CARD.size:
        return _read_order(names)
    rankings = named_rankings(game.shape)
    what = f"a ranking of {game.shape.title}"
    name = pick(text, [*rankings, BY_SCORE], what=what, error=RulesError)
    if name == BY_SCORE and not game.score:
        raise RulesError("Hands cannot be ranked by a score until there is one. Set score too.")
    return rankings.get(name)


def _read_order(names: list[str]) -> Ranking:
    lowest, *wanted = THREE_CARD.categories
    order = []
    for name in names:
        hand = hand_names(THREE_CARD).find(name)
        if hand not in THREE_CARD.categories:
            choices = listed(map(hand_title, wanted))
            raise RulesError(f"{quoted(name.strip())} is not a hand to rank. Use {choices}.")
        if hand in order:
            raise RulesError(
                f"It names {hand_title(hand)} twice. Name each hand once, the best first."
            )
        order.append(hand)
    if lowest in order[:-1]:
        raise RulesError("High card is always the lowest hand. Put it last, or leave it out.")
    if missing := [hand_title(hand) for hand in wanted if hand not in order]:
        raise RulesError(f"It leaves out {listed(missing)}. Name all five hands, the best first.")
    best_first = order[: len(wanted)]
    categories = (lowest, *reversed(best_first))
    if categories == THREE_CARD.categories:
        return THREE_CARD
    return Ranking(" > ".join(map(hand_title, best_first)), "the table's own order", 3, categories)


def read_score(text: str) -> Points:
    """Read a score's name, or a table of points such as `{ A = 11, K = 4 }` or `A:11, K:4`."""
    if not re.search("[=:]", text):
        shown = [*SCORES, "points such as { A = 11, K = 4 }"]
        return SCORES[pick(text, SCORES, what="a score", error=RulesError, shown=shown)]
    points: dict[int, int] = {}
    for entry in re.split("[,;]", text.strip(" {},;")):
        word, _, number = entry.replace(":", "=").partition("=")
        mask = read_card_word(word.strip(" '\""))
        if not is_suit_blind(mask):
            raise RulesError(f"{quoted(word.strip())} is not a rank. Give points by rank: A = 11.")
        for rank in {rank_of(card) for card in cards_in(mask)}:
            if rank in points:
                raise RulesError(f"The points of {RANKS[rank]} are given twice. Give them once.")
            what = f"the points of {RANKS[rank]}"
            points[rank] = read_count(number, what=what, least=-MOST_POINTS, most=MOST_POINTS)
    return Points.table(points)


def write_score(score: Points) -> str:
    if score.name in SCORES:
        return score.name
    # The ace is always named, so that the table is never empty.
    entries = [
        f"{rank} = {points}"
        for rank, points, usual in zip(RANKS, score.values, USUAL_POINTS, strict=True)
        if points != usual or rank == "A"
    ]
    return f"{{ {', '.join(reversed(entries))} }}"
