"""The table's state as JSON. Cards reach a reply only through a round's `..._shown` members."""

from collections.abc import Collection, Iterable, Sequence

from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12

from threecard.cards.deck import Cards, write_cards
from threecard.core.names import sentence
from threecard.game.model import FOLD, RAISE_OF
from threecard.game.outcome import Deal
from threecard.game.settle import Stakes, cents_to_cover
from threecard.game.wager import ANTE, USUAL_METER, Balances
from threecard.present.views.rules import (
    envy_words,
    fold_words,
    house_words,
    meter_title,
    paytable_rows,
    qualifier_words,
    twist_words,
)
from threecard.present.words import mistake_sentence, net_sentence
from threecard.table.limits import smallest_stakes
from threecard.table.round import Place
from threecard.table.store.records import RoundRecord, Stack, TableState
from threecard.text.notation.hand_names import hand_words
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules, bundled_rules
from threecard.text.rule_files.writing import rules_title, write_one_line
from threecard.text.wording.reasons import winning_cards


class BetJson(TypedDict):
    name: str
    title: str
    main: bool
    min_cents: int
    max_cents: int


class MeterJson(TypedDict):
    name: str
    title: str
    bet: str
    cents: int


class PaytableJson(TypedDict):
    bet: str
    title: str
    metered: bool
    envy_words: str
    lines: list[tuple[str, str]]


class RulesJson(TypedDict):
    name: str
    line: str
    fingerprint: str
    game: str
    seat_cards: int
    dealer_cards: int
    board_cards: int
    has_ante: bool
    qualifier_words: str
    first_words: str  # for someone who has yet to bet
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


class ChoiceJson(TypedDict):
    action: str
    label: str
    keys: str


class HandJson(TypedDict):
    seat: int
    name: str
    cents: dict[str, int]
    cards: list[str]
    description: str | None
    action: str | None
    actions: list[str]
    choices: list[ChoiceJson]  # the same, as buttons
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
    board: list[str]  # once it is turned
    wild: list[str]  # of the cards shown in the hands
    dealer_group: str | None
    dealer_description: str | None
    sitting: int
    banker: int | None
    banker_name: str | None
    banker_net_cents: int | None
    meters: list[MeterJson]  # of the bets that were made, before their stakes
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
    topped_up_cents: int
    running_low: bool  # it cannot cover the smallest round on the first bet


class TableJson(TypedDict):
    rules: RulesJson
    meter_cents: int  # of the meter named progressive
    meters: list[MeterJson]
    banker: int | None
    bank_rotates: bool
    seats: list[SeatJson]
    sitting: int
    start_cents: int  # of a new stack
    next_round: int
    round: RoundJson | None


def rules_json(rules: Rules) -> RulesJson:
    shape = rules.shape
    bets: list[BetJson] = [
        {
            "name": bet,
            "title": rules.title(bet),
            "main": bet == rules.bets[0] or rules.wagers[bet].main,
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
        "game": shape.name,
        "seat_cards": shape.seat_cards,
        "dealer_cards": shape.dealer_cards,
        "board_cards": rules.board,
        "has_ante": ANTE in rules.wagers,
        "first_words": "The Ante plays against the dealer. A side bet pays on the cards, and may be made alone."
        if ANTE in rules.wagers
        else "There is nothing to decide: the cards are turned at once, and each bet pays by its own table.",
        "qualifier_words": qualifier_words(rules),
        "player_bank": rules.table.bank == "player",
        "actions": list(rules.actions),
        "bets": bets,
        "paytables": [
            {
                "bet": bet,
                "title": wager.title,
                "metered": wager.progressive,
                "lines": paytable_rows(wager),
                "envy_words": f"Envy: {envy_words(wager)}." if wager.envy else "",
            }
            for bet, wager in rules.paytables.items()
        ],
        "tied_bets": rules.tied_bets,
        "house_words": " ".join([*twist_words(rules), *house_words(rules)]),
        "least_cents": min(
            cents_to_cover(rules, {bet: rules.limits(bet)[0]}) for bet in rules.bets
        ),
    }


def decision_prompt(rules: Rules, stakes: Stakes) -> str:
    return f"Fold and lose {fold_words(rules, stakes)}, or make the Play bet and face the dealer."


def choices_json(legal: Sequence[str]) -> list[ChoiceJson]:
    choices = []
    for action in legal:
        antes, sized = RAISE_OF[action], max(map(RAISE_OF.__getitem__, legal)) > 1
        keys = (
            "F"
            if not antes
            else "P 1"
            if not sized
            else f"{antes} P"
            if action == legal[1]
            else str(antes)
        )
        choices.append(
            ChoiceJson(
                action=action,
                label=f"Play {antes}x" if antes and sized else sentence(action),
                keys=keys,
            )
        )
    return choices


def card_list(cards: Cards) -> list[str]:
    return write_cards(cards).split()


def _description(rules: Rules, cards: Cards) -> str | None:
    return (
        sentence(hand_words(rules.ranking, cards)) if len(cards) >= rules.shape.seat_cards else None
    )


def _hand_json(record: RoundRecord, seat: Place) -> HandJson:
    dealt, hand = record.round, record.hands[seat.number]
    cards, settled = dealt.cards_shown(seat), hand.settlement
    legal = dealt.rules.legal_actions(Deal(dealt.rules, cards)) if seat is dealt.to_act else ()
    wrong = seat.action and hand.best_action and hand.cost_cents
    return {
        "seat": seat.number,
        "name": hand.name,
        "cents": dict(seat.stakes),
        "cards": card_list(cards),
        "description": _description(dealt.rules, cards),
        "action": seat.action,
        "actions": list(legal),
        "choices": choices_json(legal),
        "prompt": decision_prompt(dealt.rules, seat.stakes) if seat is dealt.to_act else None,
        "raised_cents": seat.raised_cents,
        "mistake": mistake_sentence(str(seat.action), str(hand.best_action), hand.cost_cents)
        if wrong
        else None,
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
                    winning_cards(
                        Deal.of(dealt.rules, cards, dealt.dealer_shown, dealt.board),
                        line.bet,
                        folded=seat.action == FOLD,
                    )
                ),
            }
            for line in (settled.lines if settled else ())
        ],
    }


def _meters_json(rules: Rules, balances: Balances, bets: Collection[str]) -> list[MeterJson]:
    meters = (
        (bet, meter.name) for bet in rules.bets if bet in bets for meter in rules.wagers[bet].meters
    )
    return [
        MeterJson(name=name, title=meter_title(name), bet=bet, cents=balances[name])
        for bet, name in meters
    ]


def round_json(record: RoundRecord) -> RoundJson:
    dealt = record.round
    shown = [
        *dealt.dealer_shown,
        *(card for seat in dealt.seats for card in dealt.cards_shown(seat)),
    ]
    return {
        "number": dealt.number,
        "time": record.dealt_at,
        "rules": write_one_line(dealt.rules_in_force),
        "rules_name": rules_title(dealt.rules),
        "to_act": dealt.to_act.number if dealt.to_act else None,
        "dealer": card_list(dealt.dealer_shown),
        "board": card_list(dealt.board_shown),
        "wild": card_list(tuple(card for card in shown if dealt.rules.ranking.wild >> card & 1)),
        "dealer_group": dealt.group_shown.title if dealt.group_shown else None,
        "sitting": record.sitting,
        "dealer_description": _description(dealt.rules, dealt.dealer_shown),
        "banker": dealt.banker,
        "banker_name": record.banker_name,
        "banker_net_cents": record.bank_net_cents if dealt.banker else None,
        "meters": _meters_json(
            dealt.rules, dealt.meters, {bet for seat in dealt.seats for bet in seat.stakes}
        ),
        "hands": [_hand_json(record, seat) for seat in dealt.seats],
    }


def seat_json(rules: Rules, stack: Stack) -> SeatJson:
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
        "topped_up_cents": stack.topped_up_cents,
        "running_low": stack.balance_cents < cents_to_cover(rules, smallest_stakes(rules)),
    }


def table_json(state: TableState) -> TableJson:
    """`round` is the one on the felt: open, or just settled in this sitting under these rules."""
    last = state.last
    current = (
        last
        and last.sitting == state.sitting
        and last.round.rules.at(state.rules.table.meters) == state.rules
    )
    return {
        "rules": rules_json(state.rules),
        "meter_cents": state.meters[USUAL_METER],
        "meters": _meters_json(state.rules, state.meters, state.rules.bets),
        "banker": state.banker,
        "bank_rotates": state.bank_rotates,
        "seats": [seat_json(state.rules, stack) for stack in state.stacks],
        "sitting": state.sitting,
        "start_cents": state.start_cents,
        "next_round": state.next_round,
        "round": round_json(last) if last and current else None,
    }


class RuleSet(TypedDict):
    name: str
    description: str
    line: str
    saved: bool
    player_bank: bool


class RuleSets(TypedDict):
    rule_sets: list[RuleSet]


def rule_sets_json(own: Iterable[Rules]) -> RuleSets:
    return {
        "rule_sets": [
            {
                "name": one.name,
                "description": one.description,
                "line": write_one_line(one),
                "saved": saved,
                "player_bank": one.table.bank == "player",
            }
            for saved, sets in ((False, map(bundled_rules, BUNDLED)), (True, own))
            for one in sets
        ]
    }
