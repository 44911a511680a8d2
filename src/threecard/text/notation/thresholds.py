"""A threshold is the weakest hand of a qualifier or a strategy: `Q-6-4`, `queen high` or `17`."""

import re

from threecard.cards.deck import ACE, QUEEN, write_ranks
from threecard.cards.points import Points
from threecard.cards.ranking import Ranking, Scorer
from threecard.core.errors import RulesError, quoted
from threecard.game.model import Threshold
from threecard.text.notation.cards import read_ranks


def read_threshold(ranking: Scorer, text: str) -> Threshold:
    """Read a number of points in a scored game, or else the ranks of an unsuited hand."""
    words = re.sub(r"or (better|higher|lower|more|less)$", "", text.casefold().strip()).rstrip()
    if isinstance(ranking, Points):
        return _read_points(ranking, words.removesuffix("points").rstrip(), text)
    assert isinstance(ranking, Ranking)
    is_a_score = re.fullmatch(r"(?!10)\d\d", words)
    ranks = () if is_a_score else read_ranks(words.removesuffix("high").rstrip(" -"))
    size = ranking.size
    if len(ranks) == 1 and ranks[0] >= size:
        # One rank stands for the weakest hand that it leads. A-3-2 would be a straight.
        second = size - 1 if ranks[0] == ACE else size - 2
        ranks = (*ranks, second, *range(size - 2))
    if len(ranks) != size:
        example = write_ranks((QUEEN, *reversed(range(size - 1))))
        raise RulesError(
            f"{quoted(text)} is not a hand of {size} cards. Give {size} ranks, such as {example}."
        )
    score = ranking.score_ranks(ranks)
    return Threshold(ranking.label(score), score, score)


def _read_points(scorer: Points, words: str, text: str) -> Threshold:
    if words in scorer.named:
        return Threshold(words, scorer.named[words], scorer.named[words])
    least = scorer.possible_points[0]
    most = scorer.possible_points[-1]
    if not re.fullmatch(r"-?[0-9]{1,5}", words) or not least <= int(words) <= most:
        raise RulesError(
            f"{quoted(text)} is not a score, and these rules rank hands by their scores. "
            f"Give a number from {least} to {most}."
        )
    low, high = scorer.strengths_of(int(words))
    return Threshold(str(int(words)), low // 2, high // 2)
