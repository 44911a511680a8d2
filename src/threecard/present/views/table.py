"""The table's state as JSON. Cards reach a reply only through a round's `..._shown` members."""

from collections.abc import Collection, Iterable
from functools import cache

from threecard.cards.deck import Cards, card_texts
from threecard.core.names import sentence
from threecard.game.model import FOLD, RAISE_OF, seen_as
from threecard.game.outcome import Deal, needs_the_board
from threecard.game.wager import ANTE, PLAY, Balances, Wager
from threecard.present.views.rules import (
    envy_words,
    fold_words,
    house_words,
    larger_raise_words,
    paytable_rows,
    qualifier_words,
    twist_words,
)
from threecard.present.views.table_replies import (
    BetJson,
    ChoiceJson,
    HandJson,
    Held,
    LineJson,
    MeterJson,
    PaytableJson,
    RoundJson,
    RuleSet,
    RuleSets,
    RulesJson,
    SeatJson,
    TableJson,
)
from threecard.present.words import mistake_sentence, net_sentence
from threecard.table.limits import least_stack_cents
from threecard.table.round import SeatHand, TableRound
from threecard.table.store.records import RoundRecord, Stack, TableState
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules, bundled_rules
from threecard.text.rule_files.writing import display_title, rules_title, write_one_line
from threecard.text.wording.reasons import SettledLine, winning_cards


def table_json(state: TableState) -> TableJson:
    last = state.last
    on_the_felt = None
    if last and last.sitting == state.sitting and last.round.rules == state.rules:
        on_the_felt = round_json(last)
    return {
        "rules": rules_json(state.rules),
        "meter_cents": state.meters.get("progressive", 0),
        "meters": meters_json(state.rules, state.meters, state.rules.bets),
        "banker": state.banker,
        "bank_rotates": state.bank_rotates,
        "seats": [_seat_json(state, stack) for stack in state.stacks],
        "sitting": state.sitting,
        "start_cents": state.start_cents,
        "next_round": state.next_round,
        "round": on_the_felt,
    }


def rules_json(rules: Rules) -> RulesJson:
    return {
        "name": rules_title(rules),
        "title": display_title(rules),
        "line": write_one_line(rules),
        "fingerprint": rules.fingerprint,
        "seat_cards": rules.shape.seat_cards,
        "dealer_cards": rules.shape.dealer_cards,
        "board_cards": rules.board,
        "has_ante": ANTE in rules.wagers,
        "first_words": _first_words(rules),
        "qualifier_words": qualifier_words(rules),
        "player_bank": rules.table.bank == "player",
        "own_bet": rules.own_bet,
        "bets": [_bet_json(rules, name) for name in rules.bets],
        "paytables": [_paytable_json(one) for one in rules.wagers.values() if _is_printed(one)],
        "house_words": " ".join(
            [*twist_words(rules), larger_raise_words(rules), *house_words(rules)]
        ).strip(),
    }


def _first_words(rules: Rules) -> str:
    """Return what is said to someone who has yet to bet."""
    if ANTE in rules.wagers:
        return (
            "The Ante plays against the dealer. "
            "A side bet pays on the cards, and may be made alone."
        )
    return (
        "There is nothing to decide: the cards are turned at once, "
        "and each bet pays by its own table."
    )


def _bet_json(rules: Rules, name: str) -> BetJson:
    least, most = rules.limits(name)
    # A board would seem to do nothing if the bets that use it were folded away.
    is_featured = name in (rules.bets[0], rules.own_bet) or needs_the_board(rules, [name])
    return {
        "name": name,
        "title": rules.title(name),
        "main": is_featured or rules.wagers[name].main,
        "min_cents": least,
        "max_cents": most,
    }


def _is_printed(wager: Wager) -> bool:
    """Return whether a wager's pays go on the felt. Even money on the Ante or Play does not."""
    return wager.name not in (ANTE, PLAY) or any(line.pay.odds > 1 for line in wager.lines)


def _paytable_json(wager: Wager) -> PaytableJson:
    return {
        "bet": wager.name,
        "title": wager.title,
        "tied": wager.stake == "ante",
        "lines": paytable_rows(wager),
        "envy_words": f"Envy: {envy_words(wager)}." if wager.envy else "",
    }


def meters_json(rules: Rules, balances: Balances, bets: Collection[str]) -> list[MeterJson]:
    """Return the meters that those bets feed, at these balances."""
    return [
        {
            "name": meter.name,
            "title": meter.title,
            "bet": bet,
            "cents": balances[meter.name],
        }
        for bet, wager in rules.wagers.items()
        if bet in bets
        for meter in wager.meters
    ]


def _seat_json(state: TableState, stack: Stack) -> SeatJson:
    # Luck is what is left after rounding, so that the three parts add up to the net.
    edge = round(stack.expected_cents)
    mistakes = round(stack.mistakes_cents)
    least = least_stack_cents(state.rules, banking=stack.seat == state.banker)
    return {
        "seat": stack.seat,
        "name": stack.name,
        "balance_cents": stack.balance_cents,
        "rounds": stack.rounds,
        "net_cents": stack.net_cents,
        "house_edge_cents": edge,
        "mistakes_cents": mistakes,
        "luck_cents": stack.net_cents - edge - mistakes,
        "bank_fees_cents": stack.bank_fees_cents,
        "topped_up_cents": stack.topped_up_cents,
        "running_low": stack.balance_cents < least,
    }


def round_json(record: RoundRecord) -> RoundJson:
    dealt = record.round
    rules = dealt.rules
    staked = {bet for seat in dealt.seats for bet in seat.stakes}
    return {
        "number": dealt.number,
        "time": record.dealt_at,
        "rules": write_one_line(rules),
        "rules_name": rules_title(rules),
        "rules_title": display_title(rules),
        "to_act": dealt.to_act.number if dealt.to_act else None,
        "dealer": card_list(dealt.dealer_shown),
        "dealer_hand": held_json(rules, dealt.dealer_shown),
        "board": card_list(dealt.board_shown),
        "dealer_groups": group_titles(rules, dealt.exposed) if dealt.to_act else [],
        "seen": ("; " if rules.read else " ").join(seen_as(rules.read, dealt.exposed)),
        "sitting": record.sitting,
        "banker": dealt.banker,
        "banker_name": record.banker_name,
        "banker_net_cents": record.bank_net_cents if dealt.banker and not dealt.to_act else None,
        "bank_fee_cents": rules.table.bank_fee_cents if dealt.banker else 0,
        "meters": meters_json(rules, dealt.meters, staked),
        "hands": [_hand_json(record, seat) for seat in dealt.seats],
    }


def _hand_json(record: RoundRecord, seat: SeatHand) -> HandJson:
    dealt = record.round
    hand = record.hands[seat.number]
    cards = dealt.cards_shown(seat)
    shown: HandJson = {
        **held_json(dealt.rules, cards),
        "seat": seat.number,
        "name": hand.name,
        "cents": dict(seat.stakes),
        "action": seat.action,
        "raised_cents": seat.raised_cents,
        "choices": [],
        "prompt": None,
        "mistake": None,
        "net_cents": None,
        "result": None,
        "lines": [],
    }
    if seat is dealt.to_act:
        shown["choices"] = choices_json(dealt.rules, cards)
        lost = fold_words(dealt.rules, seat.stakes)
        shown["prompt"] = f"Fold and lose {lost}, or make the Play bet and face the dealer."
        if len(shown["choices"]) < len(dealt.rules.actions):
            shown["prompt"] = f"{shown['prompt']} {larger_raise_words(dealt.rules)}"
    if seat.action and hand.best_action and hand.cost_cents:
        shown["mistake"] = mistake_sentence(seat.action, hand.best_action, hand.cost_cents)
    if settlement := hand.settlement:
        shown["net_cents"] = settlement.net_cents
        shown["result"] = net_sentence(settlement.net_cents)
        shown["lines"] = [_line_json(dealt, seat, line) for line in settlement.lines]
    return shown


def _line_json(dealt: TableRound, seat: SeatHand, line: SettledLine) -> LineJson:
    deal = Deal.of(dealt.rules, seat.cards, dealt.dealer, dealt.board)
    return {
        "bet": line.bet,
        "title": dealt.rules.title(line.bet),
        "stake_cents": line.stake_cents,
        "net_cents": line.net_cents,
        "reason": line.reason,
        "winning_cards": card_list(winning_cards(deal, line.bet, folded=seat.action == FOLD)),
    }


def choices_json(rules: Rules, cards: Cards) -> list[ChoiceJson]:
    """Return a button for each action that a hand may take. A button shows its first key."""
    fold, *raises = rules.legal_actions(Deal(rules, cards))
    choices: list[ChoiceJson] = [{"action": fold, "label": "Fold", "keys": "F"}]
    if raises == ["play"]:
        return [*choices, {"action": "play", "label": "Play", "keys": "P 1"}]
    for action in raises:
        antes = RAISE_OF[action]
        keys = f"{antes} P" if action == raises[0] else str(antes)
        choices.append({"action": action, "label": f"Play {antes}x", "keys": keys})
    return choices


def card_list(cards: Iterable[int]) -> list[str]:
    return list(card_texts(cards))


def held_json(rules: Rules, cards: Cards) -> Held:
    """Describe a hand. It is named, and its cards are counted, only if it is all face up."""
    is_whole = len(cards) >= rules.shape.seat_cards
    return {
        "cards": card_list(cards),
        "description": sentence(_hand_words(rules, cards)) if is_whole else None,
        "uncounted": card_list(rules.ranking.uncounted(cards)) if is_whole else [],
        "wild": card_list(card for card in cards if rules.poker.wild >> card & 1),
    }


def _hand_words(rules: Rules, cards: Cards) -> str:
    if not rules.score:
        return rules.ranking.describe_cards(cards)
    points = rules.score.describe(rules.score.score(cards))
    # Where poker ranks the hand, some bet may still pay by its points.
    return points if rules.by_score else f"{rules.ranking.describe_cards(cards)} ({points})"


def group_titles(rules: Rules, exposed: Cards) -> list[str]:
    """Return the group that each exposed card is read as. The order tells nothing more."""
    return [group.title for group in rules.read for card in exposed if group.mask >> card & 1]


# Writing a line takes milliseconds, and each listing writes one for every saved rule set.
_saved_line = cache(write_one_line)


def rule_sets_json(saved: Iterable[Rules]) -> RuleSets:
    """List the bundled rule sets, and then the saved ones."""
    sets = [_rule_set_json(bundled_rules(name), saved=False) for name in BUNDLED]
    sets += [_rule_set_json(rules, saved=True) for rules in saved]
    return {"rule_sets": sets}


def _rule_set_json(rules: Rules, *, saved: bool) -> RuleSet:
    return {
        "name": rules.name,
        "description": rules.description,
        "line": _saved_line(rules) if saved else rules.name,
        "saved": saved,
        "player_bank": rules.table.bank == "player",
    }
