"""The rules that are not bets. `--set`, rule files and round logs all read and write them here."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from threecard.cards.deck import ACE, QUEEN, write_ranks
from threecard.cards.ranking import RANKINGS, THREE_CARD, Ranking
from threecard.core.amounts import (
    credits,
    read_cents,
    read_count,
    read_positive,
    read_share,
    split_range,
    write_share,
)
from threecard.core.errors import RulesError, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.names import listed, normalize_name, pick
from threecard.game.condition import Condition
from threecard.game.model import Shape
from threecard.text.notation.card_words import (
    read_card_words,
    read_groups,
    write_card_words,
    write_groups,
)
from threecard.text.notation.cards import read_ranks
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.hand_names import hand_names, hand_title
from threecard.text.rule_files.catalogue import BET_ALIASES, hand_ladder

MOST_RAISE, MOST_BOARD = 3, 2


class Context(NamedTuple):
    """What a setting's text is read against."""

    shape: Shape
    ranking: Ranking
    side_bets: Collection[str]


@dataclass(frozen=True)
class Setting:
    field: str  # of `Rules`, or after "table." of its table
    read: Callable[[Context, str], Any]
    write: Callable[[Any], str]
    help: str
    first_format: int = 1


def _items(text: str) -> list[str]:
    return (
        []
        if normalize_name(text) in ("", "none")
        else [item.strip() for item in re.split(r"[,;]", text) if item.strip()]
    )


def _choice(what: str, *choices: str, **aliases: str) -> Callable[[Context, str], str]:
    return lambda _, text: pick(text, choices, what=what, error=RulesError, aliases=aliases)


def named_rankings(shape: Shape) -> dict[str, Ranking]:
    return {ranking.name: ranking for ranking in RANKINGS if ranking.size == shape.best_of}


def read_ranking(shape: Shape, text: object) -> Ranking:
    """A name; or for three cards, the hands in order: `three of a kind > straight flush > straight > flush > pair`."""
    rankings = named_rankings(shape)
    if shape.best_of != THREE_CARD.size or not re.search("[>,;]", str(text)):
        return rankings[pick(text, rankings, what=f"a ranking of {shape.title}", error=RulesError)]
    lowest, *wanted = THREE_CARD.categories
    order = []
    for name in re.split("[>,;]", str(text)):
        hand = (
            lowest
            if normalize_name(name) == normalize_name(lowest)
            else hand_names(THREE_CARD).find(name)
        )
        if hand not in THREE_CARD.categories:
            raise RulesError(
                f"{quoted(name.strip())} is not a hand to rank. Use {listed(map(hand_title, wanted))}."
            )
        if hand in order:
            raise RulesError(
                f"It names {hand_title(hand)} twice. Name each hand once, the best first."
            )
        order.append(hand)
    if lowest in order[:-1]:
        raise RulesError("High card is always the lowest hand. Put it last, or leave it out.")
    if missing := [hand_title(hand) for hand in wanted if hand not in order]:
        raise RulesError(f"It leaves out {listed(missing)}. Name all five hands, the best first.")
    categories = (lowest, *(hand for hand in reversed(order) if hand != lowest))
    name = " > ".join(map(hand_title, categories[:0:-1]))
    return (
        THREE_CARD
        if categories == THREE_CARD.categories
        else Ranking(name, "the table's own order", 3, categories)
    )


def _for_three_cards(
    read: Callable[[Context, str], Any], usual: object
) -> Callable[[Context, str], Any]:
    def checked(context: Context, text: str) -> Any:
        if (value := read(context, text)) != usual and context.shape.seat_cards > 3:
            raise RulesError(
                f"This rule is for three-card games, and cannot be counted exactly in {context.shape.title}."
            )
        return value

    return checked


def _read_board(_: Context, text: str) -> int:
    return (
        0
        if normalize_name(text) == "none"
        else read_count(text, what="the cards of the board", least=0, most=MOST_BOARD)
    )


def read_threshold(shape: Shape, ranking: Ranking, text: str) -> tuple[int, ...]:
    """The ranks of an unsuited hand, the most important first. `Q` or `queen high` is the weakest such hand."""
    words = re.sub(r"or (better|higher|lower)$", "", text.casefold().strip())
    ranks = read_ranks(words.rstrip().removesuffix("high").rstrip(" -"))
    if len(ranks) == 1 and ranks[0] > ranking.size - 1:
        second = (
            ranking.size - 1 if ranks[0] == ACE else ranking.size - 2
        )  # A-3-2 would be a straight
        ranks = (*ranks, second, *range(ranking.size - 2))
    if len(ranks) != ranking.size:
        example = write_ranks((QUEEN, *reversed(range(ranking.size - 1))))
        raise RulesError(
            f"{quoted(text)} is not a hand of {shape.title}. Give {ranking.size} ranks, such as {example}."
        )
    return ranking.ranks(ranking.score_ranks(ranks))


def _read_qualifier(context: Context, text: str) -> tuple[int, ...] | None:
    return (
        None
        if normalize_name(text) == "none"
        else read_threshold(context.shape, context.ranking, text)
    )


def _read_exposed(context: Context, text: str) -> int:
    what = f"exposed dealer cards in {context.shape.title}"
    return (
        0
        if normalize_name(text) == "none"
        else read_count(text, what=what, least=0, most=context.shape.most_exposed)
    )


def _read_raises(_: Context, text: str) -> tuple[int, ...]:
    sizes = {
        read_count(item, what="a raise in Antes", most=MOST_RAISE)
        for item in _items(text) or [text]
    }
    return tuple(sorted(sizes))


def _read_raise_condition(context: Context, text: str) -> Condition | None:
    if normalize_name(text) == "none":
        return None
    condition = read_condition(text, context.ranking)
    if others := sorted(condition.mentions - {"player"}):
        raise RulesError(
            f"A raise can depend only on the player's hand, so {others[0]!r} will not do here."
        )
    return condition


def _read_forfeits(context: Context, text: str) -> tuple[str, ...]:
    what = f"a side bet of {context.shape.title}"
    named = {
        pick(item, context.side_bets, what=what, error=RulesError, aliases=BET_ALIASES)
        for item in _items(text)
    }
    return tuple(name for name in context.side_bets if name in named)


def _read_amount(_: Context, text: str) -> int:
    return read_cents(text)


def _read_fee(_: Context, text: str) -> int:
    return 0 if normalize_name(text) == "none" else read_cents(text)


def _read_positive(_: Context, text: str) -> int:
    return read_positive(text)


def _read_cap(context: Context, text: str) -> int | None:
    return None if normalize_name(text) == "none" else _read_positive(context, text)


def _read_envy(context: Context, text: str) -> FrozenMap[str, int]:
    hands = hand_ladder(context.shape, named_rankings(context.shape)["poker"])
    bonuses: dict[str, int] = {}
    for item in (
        []
        if normalize_name(text) in ("", "none")
        else re.split(r"[,;] ?(?=[A-Za-z])", " ".join(text.split()))
    ):
        name, _, amount = item.rpartition(":")
        hand = pick(name or item, hands, what="a hand, as in 'straight-flush:25'", error=RulesError)
        if hand in bonuses:
            raise RulesError(f"{hand} is given twice.")
        bonuses[hand] = read_cents(amount)
    return FrozenMap((hand, bonuses[hand]) for hand in hands if hand in bonuses)


def _read_limits(context: Context, text: str) -> tuple[int, int]:
    ends = split_range(text)
    if len(ends) != 2 or _read_positive(context, ends[0]) > read_cents(ends[1]):
        raise RulesError(
            f"{quoted(text)} is not a range. Give the least and the most, as in 5..500."
        )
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
        _choice(
            "a rule for ties",
            "push",
            "player",
            "dealer",
            house="dealer",
            win="player",
            lose="dealer",
        ),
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
    "raises": Setting(
        "raises", _read_raises, _write_list, "the sizes a Play bet may have, in Antes"
    ),
    "raise-more-when": Setting(
        "raise_more_when",
        _read_raise_condition,
        lambda condition: condition.text if condition else "none",
        "what any raise above the smallest needs of the hand, or none",
        2,
    ),
    "ranking": Setting(
        "ranking",
        lambda context, _: context.ranking,
        lambda ranking: ranking.name,
        "poker, teen-patti, brag, or the hands in order with >",
        2,
    ),
    "wins": Setting(
        "wins",
        _for_three_cards(
            _choice("which hand wins", "high", "low", higher="high", lower="low", muflis="low"),
            "high",
        ),
        str,
        "high or low",
        3,
    ),
    "wild": Setting(
        "ranking.wild",
        _for_three_cards(lambda _, text: read_card_words(text), 0),
        write_card_words,
        "cards that stand for any other, or none",
        3,
    ),
    "board": Setting(
        "board",
        _for_three_cards(_read_board, 0),
        str,
        "shared cards, turned after the seats act",
        3,
    ),
    "read": Setting(
        "read",
        lambda _, text: read_groups(text),
        write_groups,
        "the groups that an exposed card is seen as, or none",
        2,
    ),
    "max-win": Setting(
        "max_win_cents",
        _read_cap,
        _write_optional,
        "the most a seat's bets win in a round, or none",
        2,
    ),
    "fee": Setting(
        "fee_cents", _read_fee, _write_optional, "taken from each seat that bets, or none", 2
    ),
    "fold-forfeits": Setting(
        "fold_forfeits", _read_forfeits, _write_list, "side bets that a fold loses, or none"
    ),
    "bank": Setting(
        "table.bank",
        _choice("a bank", "house", "player"),
        str,
        "house, or player for the home game",
    ),
    "bank-fee": Setting(
        "table.bank_fee_cents",
        _read_fee,
        _write_optional,
        "taken from the bank each round, or none",
        3,
    ),
    "table-max-win": Setting(
        "table.max_win_cents",
        _read_cap,
        _write_optional,
        "the most all seats win together, or none",
        3,
    ),
    "meter": Setting(
        "meter_cents", _read_amount, _write_amount, "the progressive meter, in credits"
    ),
    "meter-reset": Setting(
        "meter_reset_cents", _read_amount, _write_amount, "the meter after a jackpot"
    ),
    "meter-share": Setting(
        "meter_share",
        lambda _, text: read_share(text),
        write_share,
        "what the meter takes of each stake",
    ),
    "progressive-stake": Setting(
        "progressive_cents", _read_positive, _write_amount, "the progressive's fixed stake"
    ),
    "envy": Setting(
        "envy_cents", _read_envy, _write_envy, "paid to each other seat with a progressive bet"
    ),
    "start": Setting(
        "table.start_cents", _read_positive, _write_amount, "each seat's first stack at the table"
    ),
    "main-limits": Setting(
        "table.main_limits", _read_limits, _write_limits, "on the Ante and the main side bet"
    ),
    "side-limits": Setting(
        "table.side_limits", _read_limits, _write_limits, "on the other side bets"
    ),
}
# These describe a progressive that has no meters of its own.
USUAL_PROGRESSIVE_KEYS = ("meter", "meter-reset", "meter-share", "progressive-stake", "envy")
# What a setting was before it could be set, where that is not "none".
UNSAID = {"ranking=poker", "wins=high", "board=0"}
