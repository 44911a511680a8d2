"""The shapes of the table's JSON. `replies.d.ts` and the OpenAPI description are made from them."""

# Pydantic needs this TypedDict before Python 3.12.
from typing_extensions import TypedDict


class BetJson(TypedDict):
    """A bet that takes a stake. A `main` one has its spot on the felt itself."""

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
    """A paytable as it is printed on the felt. Each line is a hand and its pay.

    A `tied` bet, such as the Blind, is made with every Ante and is equal to it.
    """

    bet: str
    title: str
    tied: bool
    envy_words: str
    lines: list[tuple[str, str]]


class RulesJson(TypedDict):
    """The table's rules. `title` is what a page calls them, and `line` spells them out."""

    name: str
    title: str
    line: str
    fingerprint: str
    seat_cards: int
    dealer_cards: int
    board_cards: int
    has_ante: bool
    qualifier_words: str
    first_words: str
    player_bank: bool
    own_bet: str
    bets: list[BetJson]
    paytables: list[PaytableJson]
    house_words: str


class LineJson(TypedDict):
    """What one bet came to, and why."""

    bet: str
    title: str
    stake_cents: int
    net_cents: int
    reason: str
    winning_cards: list[str]


class ChoiceJson(TypedDict):
    """An action as a button, with the keys that press it."""

    action: str
    label: str
    keys: str


class Held(TypedDict):
    """The cards of a hand that are face up. `uncounted` are those that add nothing to its score."""

    cards: list[str]
    description: str | None
    uncounted: list[str]
    wild: list[str]


class HandJson(Held):
    """One seat's part in a round. Its cards are left out until its turn has come."""

    seat: int
    name: str
    cents: dict[str, int]
    action: str | None
    choices: list[ChoiceJson]
    prompt: str | None
    raised_cents: int
    mistake: str | None
    net_cents: int | None
    result: str | None
    lines: list[LineJson]


class RoundJson(TypedDict):
    """A round, with only the cards that are face up.

    `meters` are those of the bets that were made, before their stakes. `banker_net_cents` is after
    `bank_fee_cents`. `dealer_groups` are what the seats have read of the dealer's hidden cards, and
    `seen` is all that they knew of those cards when they acted, as the `hand` route takes it.
    """

    number: int
    time: str
    rules: str
    rules_name: str
    rules_title: str
    to_act: int | None
    dealer: list[str]
    dealer_hand: Held
    board: list[str]
    dealer_groups: list[str]
    seen: str
    sitting: int
    banker: int | None
    banker_name: str | None
    banker_net_cents: int | None
    bank_fee_cents: int
    meters: list[MeterJson]
    hands: list[HandJson]


class SeatJson(TypedDict):
    """A seat's stack and totals. Its net is the house edge, plus mistakes, plus luck.

    The house edge includes `bank_fees_cents`, which it paid as the banker. A seat is `running_low`
    if it cannot make the smallest stake on the first bet or, as the banker, cover it.
    """

    seat: int
    name: str
    balance_cents: int
    rounds: int
    net_cents: int
    house_edge_cents: int
    mistakes_cents: int
    luck_cents: int
    bank_fees_cents: int
    topped_up_cents: int
    running_low: bool


class TableJson(TypedDict):
    """The table. `round` is open, or was just settled in this sitting under these rules.

    `start_cents` is the size of a new stack. `meter_cents` is the meter named progressive, or 0.
    """

    rules: RulesJson
    meter_cents: int
    meters: list[MeterJson]
    banker: int | None
    bank_rotates: bool
    seats: list[SeatJson]
    sitting: int
    start_cents: int
    next_round: int
    round: RoundJson | None


class RuleSet(TypedDict):
    name: str
    description: str
    line: str
    saved: bool
    player_bank: bool


class RuleSets(TypedDict):
    rule_sets: list[RuleSet]
