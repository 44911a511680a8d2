"""The rules that are not paytables. `--set`, rule files and round logs all read and write them here."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from threecard.core.amounts import credits, decimal, read_cents, read_count, read_percent
from threecard.core.cards import QUEEN, RANK_NAMES, read_ranks, write_ranks
from threecard.core.errors import RulesError, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.names import pick, squash
from threecard.rules.games import ANTE_BONUS, BET_ALIASES, Game

MOST_RAISE = 3


@dataclass(frozen=True)
class Setting:
    field: str  # of `Rules`
    read: Callable[[Game, str], Any]
    write: Callable[[Any], str]
    help: str


def _items(text: str) -> list[str]:
    return [] if squash(text) in ("", "none") else [item.strip() for item in re.split(r"[,;]", text) if item.strip()]


def _choice(what: str, *choices: str, **aliases: str) -> Callable[[Game, str], str]:
    return lambda _, text: pick(text, choices, what=what, error=RulesError, aliases=aliases)


def read_threshold(game: Game, text: str) -> tuple[int, ...]:
    """The ranks of an unsuited hand, the most important first. `Q` or `queen high` is the weakest such hand."""
    ranking = game.ranking
    ranks = read_ranks(re.sub(r"(?i)[\s-]*high$", "", text.strip()))
    if len(ranks) == 1 and ranks[0] > ranking.size - 1:
        low = (*range(ranking.size - 2), ranking.size - 2 + (RANK_NAMES[ranks[0]] == "ace"))  # A-3-2 is a straight
        ranks = (*ranks, *low)
    if len(ranks) != ranking.size:
        example = write_ranks((QUEEN, *reversed(range(ranking.size - 1))))
        raise RulesError(f"{quoted(text)} is not a hand of {game.title}. Give {ranking.size} ranks, such as {example}.")
    return ranking.ranks(ranking.score_ranks(ranks))


def _read_qualifier(game: Game, text: str) -> tuple[int, ...] | None:
    return None if squash(text) == "none" else read_threshold(game, text)


def _read_exposed(game: Game, text: str) -> int:
    return read_count(text, what=f"exposed dealer cards in {game.title}", least=0, most=game.most_exposed)


def _read_raises(_: Game, text: str) -> tuple[int, ...]:
    sizes = {read_count(item, what="a raise in Antes", most=MOST_RAISE) for item in _items(text) or [text]}
    return tuple(sorted(sizes))


def _read_forfeits(game: Game, text: str) -> tuple[str, ...]:
    side_bets = [name for name in game.bets if name != ANTE_BONUS]
    what = f"a side bet of {game.title}"
    named = {pick(item, side_bets, what=what, error=RulesError, aliases=BET_ALIASES) for item in _items(text)}
    return tuple(name for name in side_bets if name in named)


def _read_amount(_: Game, text: str) -> int:
    return read_cents(text)


def _read_positive(_: Game, text: str) -> int:
    if cents := read_cents(text):
        return cents
    raise RulesError(f"{quoted(text)} is nothing. Give at least 0.01.")


def _read_share(_: Game, text: str) -> Fraction:
    share = read_percent(text, what="a share")
    if not 0 <= share <= 1 or decimal(share) is None or ("%" not in text and 0 < share < Fraction(1, 100)):
        raise RulesError(f"{quoted(text)} is not a share. Give a percentage from 0% to 100%, such as 20%.")
    return share


def _read_envy(game: Game, text: str) -> FrozenMap[str, int]:
    bonuses: dict[str, int] = {}
    for item in [] if squash(text) in ("", "none") else re.split(r"[,;]\s*(?=[A-Za-z])", text):
        name, _, amount = item.rpartition(":")
        grade = pick(name or item, game.grader.grades, what="a hand, as in 'mini-royal:25'", error=RulesError)
        if grade in bonuses:
            raise RulesError(f"{grade} is given twice.")
        bonuses[grade] = read_cents(amount)
    return FrozenMap((grade, bonuses[grade]) for grade in game.grader.grades if grade in bonuses)


def _read_limits(game: Game, text: str) -> tuple[int, int]:
    ends = re.split(r"\s*(?:\.\.|\bto\b|[-–]|,\s)\s*", text.strip())
    if len(ends) != 2 or _read_positive(game, ends[0]) > read_cents(ends[1]):
        raise RulesError(f"{quoted(text)} is not a range. Give the least and the most, as in 5..500.")
    return read_cents(ends[0]), read_cents(ends[1])


def _write_amount(cents: int) -> str:
    return credits(cents, grouped=False)


def _write_list(items: tuple[object, ...]) -> str:
    return ",".join(map(str, items)) or "none"


def _write_limits(limits: tuple[int, int]) -> str:
    return "..".join(map(_write_amount, limits))


def _write_envy(bonuses: FrozenMap[str, int]) -> str:
    return _write_list(tuple(f"{grade}:{_write_amount(cents)}" for grade, cents in bonuses.items()))


SETTINGS = {
    "ties": Setting(
        "ties",
        _choice("a rule for ties", "push", "player", "dealer", house="dealer", win="player", lose="dealer"),
        str,
        "push, player or dealer",
    ),
    "qualifier": Setting(
        "qualifier",
        _read_qualifier,
        lambda ranks: write_ranks(ranks) if ranks else "none",
        "the dealer's weakest qualifying hand, or none",
    ),
    "exposed": Setting("exposed", _read_exposed, str, "dealer cards seen before the decision"),
    "raises": Setting("raises", _read_raises, _write_list, "the sizes a Play bet may have, in Antes"),
    "fold-forfeits": Setting("fold_forfeits", _read_forfeits, _write_list, "side bets that a fold loses, or none"),
    "bank": Setting("bank", _choice("a bank", "house", "player"), str, "house, or player for the home game"),
    "meter": Setting("meter_cents", _read_amount, _write_amount, "the progressive meter, in credits"),
    "meter-reset": Setting("meter_reset_cents", _read_amount, _write_amount, "the meter after a jackpot"),
    "meter-share": Setting(
        "meter_share", _read_share, lambda share: f"{decimal(share * 100)}%", "what the meter takes of each stake"
    ),
    "progressive-stake": Setting("progressive_cents", _read_positive, _write_amount, "the progressive's fixed stake"),
    "envy": Setting("envy_cents", _read_envy, _write_envy, "paid to each other seat with a progressive bet"),
    "start": Setting("start_cents", _read_positive, _write_amount, "each seat's first stack at the table"),
    "main-limits": Setting("main_limits", _read_limits, _write_limits, "on the Ante and the main side bet"),
    "side-limits": Setting("side_limits", _read_limits, _write_limits, "on the other side bets"),
}
