"""The table's state as JSON. Cards reach a reply only through a round's `dealer_shown` and `cards_shown`."""

from dataclasses import replace

from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12

from threecard.core.cards import Cards, write_cards
from threecard.core.names import sentence
from threecard.present.odds_view import mistake_sentence, net_sentence
from threecard.present.rules_view import fold_words, house_words, paytable_rows, qualifier_words
from threecard.rules.actions import FOLD, all_actions, legal_actions
from threecard.rules.model import Rules
from threecard.rules.outcome import Deal
from threecard.rules.settlement import winning_cards
from threecard.rules.stakes import Stakes, cents_to_cover, tied_bets
from threecard.rules.wager import ANTE
from threecard.rules.writing import at_usual_meter, rules_title, write_one_line
from threecard.store.records import RoundRecord, Stack, TableState
from threecard.table.round import Seat


class BetJson(TypedDict):
    name: str
    title: str
    main: bool
    min_cents: int
    max_cents: int


class PaytableJson(TypedDict):
    bet: str
    title: str
    metered: bool
    lines: list[tuple[str, str]]


class RulesJson(TypedDict):
    name: str
    line: str
    fingerprint: str
    game: str
    seat_cards: int
    dealer_cards: int
    qualifier_words: str
    player_bank: bool
    actions: list[str]
    bets: list[BetJson]
    paytables: list[PaytableJson]
    tied_bets: list[str]
    house_words: str
    least_cents: int


class LineJson(TypedDict):
    bet: str
    title: str
    stake_cents: int
    net_cents: int
    reason: str
    winning_cards: list[str]


class HandJson(TypedDict):
    seat: int
    name: str
    cents: dict[str, int]
    cards: list[str]
    description: str | None
    action: str | None
    actions: list[str]
    prompt: str | None
    raised_cents: int
    mistake: str | None
    net_cents: int | None
    result: str | None
    lines: list[LineJson]


class RoundJson(TypedDict):
    number: int
    time: str
    rules: str
    rules_name: str
    to_act: int | None
    dealer: list[str]
    dealer_group: str | None
    dealer_description: str | None
    sitting: int
    banker: int | None
    banker_name: str | None
    banker_net_cents: int | None
    hands: list[HandJson]


class SeatJson(TypedDict):
    seat: int
    name: str
    balance_cents: int
    rounds: int
    net_cents: int
    house_edge_cents: int
    mistakes_cents: int
    luck_cents: int


class TableJson(TypedDict):
    rules: RulesJson
    meter_cents: int
    banker: int | None
    bank_rotates: bool
    seats: list[SeatJson]
    next_round: int
    round: RoundJson | None


def rules_json(rules: Rules) -> RulesJson:
    game = rules.game
    bets: list[BetJson] = [
        {
            "name": bet,
            "title": rules.title(bet),
            "main": bet == ANTE or rules.wagers[bet].main,
            "min_cents": low,
            "max_cents": high,
        }
        for bet in rules.bets
        for low, high in [rules.limits(bet)]
    ]
    return {
        "name": rules_title(rules),
        "line": write_one_line(rules),
        "fingerprint": rules.fingerprint,
        "game": game.name,
        "seat_cards": game.seat_cards,
        "dealer_cards": game.dealer_cards,
        "qualifier_words": qualifier_words(rules),
        "player_bank": rules.bank == "player",
        "actions": list(all_actions(rules)),
        "bets": bets,
        "paytables": [
            {"bet": bet, "title": wager.title, "metered": wager.progressive, "lines": paytable_rows(wager)}
            for bet, wager in rules.wagers.items()
            if bet in rules.paytables
        ],
        "tied_bets": tied_bets(rules),
        "house_words": " ".join(house_words(rules, meter=False)),
        "least_cents": min(cents_to_cover(rules, {bet: rules.limits(bet)[0]}) for bet in rules.bets),
    }


def decision_prompt(rules: Rules, stakes: Stakes) -> str:
    return f"Fold and lose {fold_words(rules, stakes)}, or make the Play bet and face the dealer."


def card_list(cards: Cards) -> list[str]:
    return write_cards(cards).split()


def _description(rules: Rules, cards: Cards) -> str | None:
    ranking = rules.ranking
    return sentence(ranking.describe(ranking.score(cards))) if len(cards) >= rules.game.seat_cards else None


def _hand_json(record: RoundRecord, seat: Seat) -> HandJson:
    dealt, hand = record.round, record.hands[seat.number]
    cards, settled = dealt.cards_shown(seat), hand.settlement
    wrong = seat.action and hand.best_action and hand.cost_cents
    return {
        "seat": seat.number,
        "name": hand.name,
        "cents": dict(seat.stakes),
        "cards": card_list(cards),
        "description": _description(dealt.rules, cards),
        "action": seat.action,
        "actions": list(legal_actions(dealt.rules, cards)) if seat is dealt.to_act else [],
        "prompt": decision_prompt(dealt.rules, seat.stakes) if seat is dealt.to_act else None,
        "raised_cents": seat.raised_cents,
        "mistake": mistake_sentence(str(seat.action), str(hand.best_action), hand.cost_cents) if wrong else None,
        "net_cents": settled.net_cents if settled else None,
        "result": net_sentence(settled.net_cents) if settled else None,
        "lines": [
            {
                "bet": line.bet,
                "title": dealt.rules.title(line.bet),
                "stake_cents": line.stake_cents,
                "net_cents": line.net_cents,
                "reason": line.reason,
                "winning_cards": card_list(
                    winning_cards(Deal.of(dealt.rules, cards, dealt.dealer_shown), line.bet, folded=seat.action == FOLD)
                ),
            }
            for line in (settled.lines if settled else ())
        ],
    }


def round_json(record: RoundRecord) -> RoundJson:
    dealt = record.round
    nets = [hand.settlement.net_cents for hand in record.hands.values() if hand.settlement]
    return {
        "number": dealt.number,
        "time": record.dealt_at,
        "rules": write_one_line(dealt.rules),
        "rules_name": rules_title(at_usual_meter(dealt.rules)),
        "to_act": dealt.to_act.number if dealt.to_act else None,
        "dealer": card_list(dealt.dealer_shown),
        "dealer_group": dealt.group_shown.title if dealt.group_shown else None,
        "sitting": record.sitting,
        "dealer_description": _description(dealt.rules, dealt.dealer_shown),
        "banker": dealt.banker,
        "banker_name": record.banker_name,
        "banker_net_cents": -sum(nets) if dealt.banker and nets else None,
        "hands": [_hand_json(record, seat) for seat in dealt.seats],
    }


def seat_json(stack: Stack) -> SeatJson:
    """The three parts are rounded to cents so that they still add up to the net."""
    edge, mistakes = round(stack.expected_cents), round(stack.mistakes_cents)
    return {
        "seat": stack.seat,
        "name": stack.name,
        "balance_cents": stack.balance_cents,
        "rounds": stack.rounds,
        "net_cents": stack.net_cents,
        "house_edge_cents": edge,
        "mistakes_cents": mistakes,
        "luck_cents": stack.net_cents - edge - mistakes,
    }


def table_json(state: TableState) -> TableJson:
    """`round` is the one on the felt: open, or just settled in this sitting under these rules."""
    last = state.last
    current = (
        last
        and last.sitting == state.sitting
        and replace(last.round.rules, meter_cents=state.rules.meter_cents) == state.rules
    )
    return {
        "rules": rules_json(state.rules),
        "meter_cents": state.meter_cents,
        "banker": state.banker,
        "bank_rotates": state.bank_rotates,
        "seats": list(map(seat_json, state.stacks)),
        "next_round": state.next_round,
        "round": round_json(last) if last and current else None,
    }
