"""Questions about one seat and one round."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from threecard.analysis.odds.comparison import Comparison, compare_tables
from threecard.analysis.odds.cost import Odds, compute_odds
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules
from threecard.cards.deck import cards_in, write_cards
from threecard.cards.ranking import FIVE_CARD, FOUR_CARD, THREE_CARD, Hand
from threecard.core.amounts import read_count
from threecard.core.errors import (
    BetError,
    CardError,
    RulesError,
    located,
    quoted,
)
from threecard.core.names import listed, named
from threecard.exact.advice import Advice, advise
from threecard.game.model import MOST_SEATS
from threecard.game.wager import ANTE
from threecard.table.solo import Round, deal_round
from threecard.text.notation.card_words import group_named
from threecard.text.notation.cards import CardsLike, read_cards, read_loose_cards
from threecard.text.rule_files.catalogue import SHAPES
from threecard.text.rule_files.rules import usual_rules
from threecard.text.seat.choices import check_stakes, read_action
from threecard.text.seat.strategy import read_strategy
from threecard.text.wording.settlement import DealtSeat, Settlement, TableSettlement, settle_cards


def evaluate(cards: CardsLike, *, best: int | None = None, rules: RulesLike | None = None) -> Hand:
    """Rank three cards as in Three Card Poker, or the best four of four to six as in Four Card Poker.

    `best=5` ranks the best five of five or six in ordinary poker order, as the Six Card Bonus does. With `rules`, a
    seat's or the dealer's hand is ranked as they do, wild cards included.
    """
    held = read_cards(cards)
    if rules is not None:
        table = as_rules(rules)
        if best is not None or len(held) not in (table.shape.seat_cards, table.shape.dealer_cards):
            raise CardError(
                f"With rules, give the {table.shape.seat_cards} cards of a hand, and leave out best."
            )
        return table.ranking.evaluate(held)
    if not 3 <= len(held) <= 6:
        raise CardError(
            f"{quoted(cards)} has {len(held)} cards. Give three, or four to six for Four Card Poker."
        )
    rankings = (
        {3: THREE_CARD}
        if len(held) == 3
        else {4: FOUR_CARD, 5: FIVE_CARD}
        if len(held) > 4
        else {4: FOUR_CARD}
    )
    if best not in (None, *rankings):
        raise CardError(
            f"With {len(held)} cards, best may be {listed(map(str, rankings), 'or')}, and not {quoted(best)}."
        )
    return rankings[best or min(rankings)].evaluate(held)


def deal(
    rules: RulesLike = "standard", *, cents: Cents = None, seed: int | None = None, number: int = 1
) -> Round:
    """A round for one seat: the table's deal of that `number` with that `seed`, or with no seed a fresh one."""
    table = as_rules(rules)
    if seed is not None:
        seed = read_count(seed, what="a seed", least=0, most=2**128)
    return deal_round(
        table, check_stakes(table, cents), seed, read_count(number, what="the number of a deal")
    )


def compare(
    tables: Sequence[RulesLike], *, cents: Cents = None, strategy: StrategyLike = "optimal"
) -> Comparison:
    """What each of two or more tables costs, at the same stakes."""
    if isinstance(tables, str) or not isinstance(tables, Sequence):
        raise RulesError(
            f"{quoted(tables)} is not a list of tables. Give one such as ['standard', 'original']."
        )
    return compare_tables(list(map(as_rules, tables)), cents, strategy)


def odds(
    rules: RulesLike = "standard", *, cents: Cents = None, strategy: StrategyLike = "optimal"
) -> Odds:
    """Each bet priced alone, and all the stakes together. With no `cents`, every bet on offer is priced."""
    table = as_rules(rules)
    return compute_odds(
        table, None if cents is None else check_stakes(table, cents), read_strategy(table, strategy)
    )


def hand(
    rules: RulesLike, cards: CardsLike, *, dealer: CardsLike = "", cents: Cents = None
) -> Advice:
    """The value of each action with `cards`, given the `dealer` cards seen. Ranks alone get mixed suits."""
    table = as_rules(rules)
    if group := group_named(table.read, dealer):  # any of its cards will do
        held, _ = read_loose_cards(cards)
        dealer = write_cards(
            [card for card in cards_in(group.mask) if card not in held][:1]
            or cards_in(group.mask)[:1]
        )
    seen, assumed_seen = read_loose_cards(dealer)
    held, assumed = read_loose_cards(cards, taken=() if assumed_seen else seen)
    if assumed_seen:
        seen, _ = read_loose_cards(dealer, taken=held)
    for shape in SHAPES.values():
        if len(held) == shape.seat_cards != table.shape.seat_cards:
            wanted = f"A hand needs {table.shape.seat_cards} cards under these rules"
            raise CardError(
                f"{wanted}, but {quoted(cards)} has {len(held)}. Did you mean the {usual_rules(shape).name} rules?"
            )
    return replace(
        advise(table, check_stakes(table, cents), held, seen), suits_assumed=assumed or assumed_seen
    )


def settle(
    rules: RulesLike,
    *,
    player: CardsLike,
    dealer: CardsLike,
    action: str | None = None,
    cents: Cents = None,
    board: CardsLike | None = None,
) -> Settlement:
    """What one seat's round pays. A seat with no Ante has no action."""
    return settle_table(
        rules,
        dealer=dealer,
        board=board,
        seats=[{"player": player, "action": action, "cents": cents}],
    ).seats[0]


def settle_table(
    rules: RulesLike,
    *,
    dealer: CardsLike,
    seats: Sequence[Mapping[str, Any]],
    board: CardsLike | None = None,
) -> TableSettlement:
    """What a whole table's round pays. Each seat has `player`, `cents` and, with an Ante, `action`."""
    table, dealt = as_rules(rules), []
    if not isinstance(seats, list | tuple) or not 1 <= len(seats) <= MOST_SEATS:
        raise BetError(
            f"seats is a list of 1 to {MOST_SEATS} seats, each with player, cents and action."
        )
    for number, seat in enumerate(seats, 1):
        with located(f"Seat {number}") if len(seats) > 1 else nullcontext():
            given: dict[str, Any] = named(
                seat, ("player", "cents", "action"), what="a key of a seat"
            )
            stakes, action = check_stakes(table, given.get("cents")), given.get("action")
            chosen = (
                read_action(table, action)
                if ANTE in stakes or str(action or "").strip(" -–")
                else None
            )
            dealt.append(
                DealtSeat(
                    stakes, read_cards(given.get("player", "")), chosen if ANTE in stakes else None
                )
            )
    return settle_cards(table, dealt, read_cards(dealer), read_cards(board or ""))
