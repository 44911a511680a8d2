"""Questions about one seat: what it costs, what to do, what it is paid, and what it could pay."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from threecard.analysis.design.paytables import Design, design_paytables
from threecard.analysis.odds.comparison import Comparison, compare_tables
from threecard.analysis.odds.cost import Odds, compute_odds
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules
from threecard.cards.deck import Cards, cards_in
from threecard.cards.ranking import FIVE_CARD, FOUR_CARD, THREE_CARD, Hand
from threecard.core.amounts import read_count
from threecard.core.errors import BetError, CardError, RulesError, located, quoted
from threecard.core.names import listed, named
from threecard.exact.advice import Advice, advise
from threecard.game.model import MOST_SEATS
from threecard.game.wager import ANTE
from threecard.table.solo import Round, deal_round
from threecard.text.notation.card_words import group_named
from threecard.text.notation.cards import CardsLike, read_cards, read_loose_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes, read_action
from threecard.text.seat.strategy import read_strategy
from threecard.text.wording.settlement import DealtSeat, Settlement, TableSettlement, settle_cards


def evaluate(cards: CardsLike, *, best: int | None = None, rules: RulesLike | None = None) -> Hand:
    """Rank three cards as in Three Card Poker, or the best four of up to six as in Four Card.

    `best=5` ranks the best five of five or six in ordinary poker order, as the Six Card Bonus does.
    With `rules`, a seat's or the dealer's hand is ranked or scored as in that game.
    """
    if rules is not None:
        table = as_rules(rules)
        held = read_cards(cards, table.deck)
        sizes = (table.shape.seat_cards, table.shape.dealer_cards)
        if best is not None or not held or len(held) not in sizes:
            raise CardError(f"With rules, give the {sizes[0]} cards of a hand, and leave out best.")
        return table.ranking.evaluate(held)
    held = read_cards(cards)
    if not 3 <= len(held) <= 6:
        raise CardError(
            f"{quoted(cards)} has {len(held)} cards. "
            "Give three, or four to six for Four Card Poker."
        )
    if len(held) == 3:
        rankings = {3: THREE_CARD}
    else:
        rankings = {one.size: one for one in (FOUR_CARD, FIVE_CARD) if one.size <= len(held)}
    if best not in (None, *rankings):
        choices = listed(map(str, rankings), "or")
        raise CardError(f"With {len(held)} cards, best may be {choices}, and not {quoted(best)}.")
    return rankings[best or min(rankings)].evaluate(held)


def deal(
    rules: RulesLike = "standard", *, cents: Cents = None, seed: int | None = None, number: int = 1
) -> Round:
    """Deal one seat the table's round of that `number` and `seed`. With no seed it is random."""
    table = as_rules(rules)
    if seed is not None:
        seed = read_count(seed, what="a seed", least=0, most=2**128)
    return deal_round(
        table, check_stakes(table, cents), seed, read_count(number, what="the number of a deal")
    )


def compare(
    tables: Sequence[RulesLike], *, cents: Cents = None, strategy: StrategyLike = "optimal"
) -> Comparison:
    """Find what each of two or more tables costs, at the same stakes."""
    if isinstance(tables, str) or not isinstance(tables, Sequence):
        raise RulesError(
            f"{quoted(tables)} is not a list of tables. Give one such as ['standard', 'original']."
        )
    return compare_tables(list(map(as_rules, tables)), cents, strategy)


def odds(
    rules: RulesLike = "standard",
    *,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    seen: CardsLike = "",
) -> Odds:
    """Price each bet alone, and all the stakes together. With no `cents`, price every bet.

    `seen` are cards known to be out of the deck, with one copy taken out for each mention.
    """
    table = _without_seen(rules, seen)
    stakes = None if cents is None else check_stakes(table, cents)
    return compute_odds(table, stakes, read_strategy(table, strategy))


def hand(
    rules: RulesLike,
    cards: CardsLike,
    *,
    dealer: CardsLike = "",
    cents: Cents = None,
    seen: CardsLike = "",
) -> Advice:
    """Value each action with `cards`, against the `dealer` cards shown, with the `seen` ones out.

    Ranks that are given alone get mixed suits. Under a read, `dealer` may name groups.
    """
    table = _without_seen(rules, seen)
    read = partial(read_loose_cards, deck=table.deck)
    held, assumed = read(cards)
    shown = _cards_read_as(table, dealer, held)
    shown_assumed = False
    if not shown:
        # Cards with suits of their own are placed first.
        shown, shown_assumed = read(dealer, taken=held)
        if not shown_assumed:
            held, _ = read(cards, taken=shown)
    if len(held) == 5 and table.shape.seat_cards != 5:
        raise CardError(
            f"A hand needs {table.shape.seat_cards} cards under these rules, but {quoted(cards)} "
            "has 5. Did you mean the four-card rules?"
        )
    advice = advise(table, check_stakes(table, cents), held, shown)
    return replace(advice, suits_assumed=assumed or shown_assumed)


def _without_seen(rules: RulesLike, seen: CardsLike) -> Rules:
    table = as_rules(rules)
    with located("seen"):
        cards = read_cards(seen, table.deck)
    return table.with_seen(cards)


def _cards_read_as(rules: Rules, groups: CardsLike, held: Cards) -> Cards:
    """Return a card to stand for each group that is named, or none if these are not groups."""
    names = groups.split(";") if isinstance(groups, str) else [groups]
    cards: Cards = ()
    for name in names:
        group = group_named(rules.read, name)
        if not group:
            return ()
        left = [card for card in cards_in(group.mask) if rules.deck.holds((*held, *cards, card))]
        if not left:
            raise CardError(f"No card that is read as {quoted(group.name)} is left in the deck.")
        cards += (left[0],)
    return cards


def settle(
    rules: RulesLike,
    *,
    player: CardsLike,
    dealer: CardsLike = "",
    action: str | None = None,
    cents: Cents = None,
    board: CardsLike | None = None,
) -> Settlement:
    """Find what one seat's round pays. A seat with no Ante has no action."""
    seat = {"player": player, "action": action, "cents": cents}
    return settle_table(rules, dealer=dealer, board=board, seats=[seat]).seats[0]


def settle_table(
    rules: RulesLike,
    *,
    dealer: CardsLike = "",
    seats: Sequence[Mapping[str, Any]],
    board: CardsLike | None = None,
) -> TableSettlement:
    """Find what a whole table's round pays. Each seat has `player`, `cents` and any `action`."""
    table = as_rules(rules)
    if not isinstance(seats, list | tuple) or not 1 <= len(seats) <= MOST_SEATS:
        raise BetError(
            f"seats is a list of 1 to {MOST_SEATS} seats, each with player, cents and action."
        )
    dealt = []
    for number, seat in enumerate(seats, 1):
        with located(f"Seat {number}") if len(seats) > 1 else nullcontext():
            dealt.append(_read_seat(table, seat))
    return settle_cards(
        table, dealt, read_cards(dealer, table.deck), read_cards(board or "", table.deck)
    )


def _read_seat(rules: Rules, seat: Mapping[str, Any]) -> DealtSeat:
    given: dict[str, Any] = named(seat, ("player", "cents", "action"), what="a key of a seat")
    stakes = check_stakes(rules, given.get("cents"))
    cards = read_cards(given.get("player", ""), rules.deck)
    action = given.get("action")
    if ANTE in stakes:
        return DealtSeat(stakes, cards, read_action(rules, action))
    if str(action or "").strip(" -–"):
        # A seat with no Ante has no use for an action, but one that makes no sense is refused.
        read_action(rules, action)
    return DealtSeat(stakes, cards)


def design(
    rules: RulesLike,
    bet: str,
    *,
    edge: str | tuple[float, float],
    pin: Mapping[str, int | str | tuple[int, int]] | None = None,
    limit: int = 10,
    cents: Cents = None,
) -> Design:
    """Find the nearest whole-number paytables whose house edge lies in `edge`.

    `edge` is in percent, as "2..4" or (2, 4). `pin` holds lines to one pay or to a range of pays.
    `cents` gives the stake to price the tables at.
    """
    if not isinstance(pin, Mapping | None):
        raise RulesError(
            f"{quoted(pin)} is not a mapping. Give pin as lines and pays, as in {{'flush': 4}}."
        )
    return design_paytables(as_rules(rules), bet, edge, (pin or {}).items(), limit, cents)
