"""A plan in words, and as a chart by the dealer's exposed cards."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from threecard.core.cards import RANKS, write_ranks
from threecard.core.names import listed, sentence
from threecard.exact.plan import Plan
from threecard.lookup.classes import colours
from threecard.lookup.hands import Array, all_hands, hand_masks, hand_rank_sets, rank_sets
from threecard.lookup.levels import scores
from threecard.rules.games import Game
from threecard.rules.grades import grade_title
from threecard.rules.model import ACTIONS
from threecard.rules.outcome import SHOWDOWNS

_NEVER = 255


class Summary(NamedTuple):
    words: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class _Step(NamedTuple):
    """Where raising at least `size` Antes begins, by level."""

    size: int
    sometimes: int  # the weakest that ever does
    always: int | None  # the weakest from which all do


def level_name(game: Game, level: int) -> str:
    """`Q-6-4`, or `7-4-2 suited`."""
    score = int(scores(game.ranking)[level])
    return write_ranks(game.ranking.ranks(score)) + (" suited" if "flush" in game.ranking.category(score) else "")


@lru_cache(maxsize=16)
def summarise(plan: Plan) -> Summary:
    spots, game = plan.spots, plan.spots.game
    if spots.exposed == game.dealer_cards:
        return _open_summary(plan)
    # The least and the most that each class raises, against each set of exposed ranks.
    choices = np.where(spots.weight > 0, plan.raised, np.uint8(_NEVER))[spots.kind_of.T]
    starts = np.flatnonzero(np.diff(spots.classes.level, prepend=-1))
    ladders = []
    for view in range(len(rank_sets(spots.exposed))):
        facing = choices[hand_rank_sets(spots.exposed) == view]
        least = np.minimum.reduceat(facing.min(axis=0), starts)
        most = np.maximum.reduceat(facing.view(np.int8).max(axis=0), starts)
        ladders.append(_ladder(spots.classes.level[starts], least, most))
    held = np.flatnonzero(np.bincount(spots.classes.level))
    phrases = [_phrase(game, ladder, held) for ladder in ladders]
    if len(set(phrases)) == 1:
        return Summary(sentence(phrases[0]) + "." + (_exceptions(plan, ladders[0]) if not spots.exposed else ""))
    views = [write_ranks(reversed(ranks)) for ranks in rank_sets(spots.exposed).tolist()]
    sizes = sorted({step.size for ladder in ladders for step in ladder})
    columns = ("Dealer shows", *(sentence(_verb(size, sizes)) + " with" for size in sizes))
    rows = tuple(
        (view, *(_cell(game, next((s for s in ladder if s.size >= size), None), held) for size in sizes))
        for view, ladder in zip(views, ladders, strict=True)
    )
    plain = all(step.sometimes == step.always for ladder in ladders for step in ladder)
    if spots.exposed == 1 and plain and len(set(phrases)) <= 5:
        return Summary(" ".join(f"Against {ranks}, {phrase}." for ranks, phrase in _runs(phrases)), columns, rows)
    words = "The action depends on what the dealer shows. Follow the chart, and fold whatever it does not play."
    return Summary(words + ("" if plain else " In a range marked 'some', suits or spare cards decide."), columns, rows)


def _ladder(levels: Array, least: Array, most: Array) -> tuple[_Step, ...]:
    possible = most >= 0
    levels, least, most = levels[possible], least[possible], most[possible]
    steps = []
    for size in range(1, len(ACTIONS)):
        if (most == size).any() or (least == size).any():
            short = np.flatnonzero(least < size)
            start = short[-1] + 1 if len(short) else 0
            first = int(np.argmax(most >= size))
            always = None if start == len(levels) else int(levels[start]) if start else 0
            steps.append(_Step(size, int(levels[first]) if first else 0, always))
    return tuple(steps)


def _verb(size: int, sizes: list[int]) -> str:
    return "play" if sizes == [1] else f"play {size}x"


def _threshold_name(game: Game, level: int, held: Array) -> str:
    """`Q-6-4`; or `a pair of tens` for the weakest such pair among the levels that a seat can have `held`."""
    at = int(np.searchsorted(held, level))
    here, below = (game.ranking.describe(int(scores(game.ranking)[held[place]])) for place in (at, at - 1))
    return here if here != below and not here.endswith(" high") else level_name(game, int(held[at]))


def _cell(game: Game, step: _Step | None, held: Array) -> str:
    if step is None:
        return "no hand"
    some = f"some from {_threshold_name(game, step.sometimes, held)}"
    if step.always is None:
        return some
    every = f"{_threshold_name(game, step.always, held)} or better" if step.always else "any hand"
    return every if step.sometimes == step.always else f"{every} ({some})"


def _phrase(game: Game, ladder: tuple[_Step, ...], held: Array) -> str:
    if not ladder:
        return "always fold"
    sizes = [step.size for step in ladder]
    if len(ladder) == 1 and ladder[0].always == 0:
        return f"always {_verb(sizes[0], sizes)}"
    joint = " " if sizes == [1] else " with "
    parts = [_verb(step.size, sizes) + joint + _cell(game, step, held) for step in reversed(ladder)]
    return ", ".join(parts) + ("" if ladder[0].always == 0 else " and fold the rest")


def _exceptions(plan: Plan, ladder: tuple[_Step, ...]) -> str:
    """Which hands below the threshold are played, where a short rule about suits says it exactly."""
    spots = plan.spots
    if len(ladder) != 1 or ladder[0].sometimes == ladder[0].always:
        return ""
    step, size = ladder[0], spots.game.seat_cards
    band = (spots.level >= step.sometimes) & (spots.level < (step.always or np.inf))
    examples = spots.classes.example[band]
    suits = np.sort(all_hands(size)[examples] // 13)
    traits = {"each card is of a different suit": (np.diff(suits) > 0).all(axis=1)}
    if "colour" in spots.facts:
        traits["its cards are all one colour"] = colours(hand_masks(size)[examples]) > 0
    for words, has in traits.items():
        if np.array_equal(has, plan.raised[band] > 0):
            first = level_name(spots.game, max(step.sometimes, int(spots.level[0])))
            return f" From {first} up, a weaker hand is played only when {words}."
    return " In that range, the suits and exact cards decide."


def _runs(phrases: list[str]) -> list[tuple[str, str]]:
    """Neighbouring ranks that share a phrase, named as a range."""
    runs, start = [], 0
    for end, phrase in enumerate(phrases):
        if end + 1 == len(phrases) or phrases[end + 1] != phrase:
            runs.append((RANKS[start] if start == end else f"{RANKS[start]} to {RANKS[end]}", phrase))
            start = end + 1
    return runs


def _open_summary(plan: Plan) -> Summary:
    """With all the dealer's cards exposed, the seat knows the showdown."""
    spots = plan.spots
    showdown = spots.counts.argmax(axis=1) // (spots.counts.shape[1] // len(SHOWDOWNS))
    rows = []
    for grade, name in enumerate(spots.game.grader.grades):
        here = (spots.grade == grade) & (spots.weight > 0)
        taken = [np.unique(plan.raised[here & (showdown == at)]).tolist() for at in range(len(SHOWDOWNS))]
        cells = (listed([ACTIONS[size] for size in sizes], "or") if sizes else "-" for sizes in taken)
        rows.append((sentence(grade_title(name)), *cells))
    columns = ("Your hand", "Dealer does not qualify", "You are ahead", "A tie", "You are behind")
    return Summary("You can see who wins: follow the chart for your hand and the showdown.", columns, tuple(rows[::-1]))
