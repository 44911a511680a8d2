"""The rules that are not bets. `--set`, rule files and round logs all read and write them here."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from threecard.core.amounts import credits, decimal, read_cents, read_count, read_percent, split_range
from threecard.core.card_text import read_ranks
from threecard.core.cards import ACE, QUEEN, write_ranks
from threecard.core.errors import RulesError, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.names import pick, squash
from threecard.core.ranking import Ranking
from threecard.rules.condition import Condition
from threecard.rules.condition_text import read_condition
from threecard.rules.games import BET_ALIASES, Game, hand_ladder
from threecard.rules.reads import read_groups, write_groups

MOST_RAISE = 3


class Context(NamedTuple):
    """What a setting's text is read against."""

    game: Game
    ranking: Ranking
    side_bets: Collection[str]


@dataclass(frozen=True)
class Setting:
    field: str  # of `Rules`
    read: Callable[[Context, str], Any]
    write: Callable[[Any], str]
    help: str
    first_format: int = 1


def _items(text: str) -> list[str]:
    return [] if squash(text) in ("", "none") else [item.strip() for item in re.split(r"[,;]", text) if item.strip()]


def _choice(what: str, *choices: str, **aliases: str) -> Callable[[Context, str], str]:
    return lambda _, text: pick(text, choices, what=what, error=RulesError, aliases=aliases)


def read_ranking(game: Game, text: object) -> str:
    return pick(text, game.rankings, what=f"a ranking of {game.title}", error=RulesError)


def read_threshold(game: Game, ranking: Ranking, text: str) -> tuple[int, ...]:
    """The ranks of an unsuited hand, the most important first. `Q` or `queen high` is the weakest such hand."""
    ranks = read_ranks(text.casefold().strip().removesuffix("or better").rstrip().removesuffix("high").rstrip(" -"))
    if len(ranks) == 1 and ranks[0] > ranking.size - 1:
        second = ranking.size - 1 if ranks[0] == ACE else ranking.size - 2  # A-3-2 would be a straight
        ranks = (*ranks, second, *range(ranking.size - 2))
    if len(ranks) != ranking.size:
        example = write_ranks((QUEEN, *reversed(range(ranking.size - 1))))
        raise RulesError(f"{quoted(text)} is not a hand of {game.title}. Give {ranking.size} ranks, such as {example}.")
    return ranking.ranks(ranking.score_ranks(ranks))


def _read_qualifier(context: Context, text: str) -> tuple[int, ...] | None:
    return None if squash(text) == "none" else read_threshold(context.game, context.ranking, text)


def _read_exposed(context: Context, text: str) -> int:
    what = f"exposed dealer cards in {context.game.title}"
    return 0 if squash(text) == "none" else read_count(text, what=what, least=0, most=context.game.most_exposed)


def _read_raises(_: Context, text: str) -> tuple[int, ...]:
    sizes = {read_count(item, what="a raise in Antes", most=MOST_RAISE) for item in _items(text) or [text]}
    return tuple(sorted(sizes))


def _read_raise_condition(context: Context, text: str) -> Condition | None:
    if squash(text) == "none":
        return None
    condition = read_condition(text, context.ranking)
    if others := sorted(condition.mentions - {"player"}):
        raise RulesError(f"A raise can depend only on the player's hand, so {others[0]!r} will not do here.")
    return condition


def _read_forfeits(context: Context, text: str) -> tuple[str, ...]:
    what = f"a side bet of {context.game.title}"
    named = {pick(item, context.side_bets, what=what, error=RulesError, aliases=BET_ALIASES) for item in _items(text)}
    return tuple(name for name in context.side_bets if name in named)


def _read_amount(_: Context, text: str) -> int:
    return read_cents(text)


def _read_fee(_: Context, text: str) -> int:
    return 0 if squash(text) == "none" else read_cents(text)


def _read_positive(_: Context, text: str) -> int:
    if cents := read_cents(text):
        return cents
    raise RulesError(f"{quoted(text)} is nothing. Give at least 0.01.")


def _read_cap(context: Context, text: str) -> int | None:
    return None if squash(text) == "none" else _read_positive(context, text)


def _read_share(_: Context, text: str) -> Fraction:
    share = read_percent(text, what="a share")
    if not 0 <= share <= 1 or decimal(share) is None or ("%" not in text and 0 < share < Fraction(1, 100)):
        raise RulesError(f"{quoted(text)} is not a share. Give a percentage from 0% to 100%, such as 20%.")
    return share


def _read_envy(context: Context, text: str) -> FrozenMap[str, int]:
    hands = hand_ladder(context.game.rankings["poker"], context.game.named_hands)
    bonuses: dict[str, int] = {}
    for item in [] if squash(text) in ("", "none") else re.split(r"[,;] ?(?=[A-Za-z])", " ".join(text.split())):
        name, _, amount = item.rpartition(":")
        hand = pick(name or item, hands, what="a hand, as in 'straight-flush:25'", error=RulesError)
        if hand in bonuses:
            raise RulesError(f"{hand} is given twice.")
        bonuses[hand] = read_cents(amount)
    return FrozenMap((hand, bonuses[hand]) for hand in hands if hand in bonuses)


def _read_limits(context: Context, text: str) -> tuple[int, int]:
    ends = split_range(text)
    if len(ends) != 2 or _read_positive(context, ends[0]) > read_cents(ends[1]):
        raise RulesError(f"{quoted(text)} is not a range. Give the least and the most, as in 5..500.")
    return read_cents(ends[0]), read_cents(ends[1])


def _write_optional(cents: int | None) -> str:
    return _write_amount(cents) if cents else "none"


def _write_amount(cents: int) -> str:
    return credits(cents, grouped=False)


def _write_list(items: tuple[object, ...]) -> str:
    return ",".join(map(str, items)) or "none"


def _write_limits(limits: tuple[int, int]) -> str:
    return "..".join(map(_write_amount, limits))


def _write_envy(bonuses: FrozenMap[str, int]) -> str:
    return _write_list(tuple(f"{hand}:{_write_amount(cents)}" for hand, cents in bonuses.items()))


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
    "raise-more-when": Setting(
        "raise_more_when",
        _read_raise_condition,
        lambda condition: condition.text if condition else "none",
        "what any raise above the smallest needs of the hand, or none",
        2,
    ),
    "ranking": Setting(
        "ranking_name", lambda context, text: read_ranking(context.game, text), str, "poker, teen-patti or brag", 2
    ),
    "read": Setting(
        "read",
        lambda _, text: read_groups(text),
        write_groups,
        "the groups that an exposed card is seen as, or none",
        2,
    ),
    "max-win": Setting(
        "max_win_cents", _read_cap, _write_optional, "the most a seat's bets win in a round, or none", 2
    ),
    "fee": Setting("fee_cents", _read_fee, _write_optional, "taken from each seat that bets, or none", 2),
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
