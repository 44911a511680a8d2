"""What each row of a log is due: each distinct outcome is settled once, as if its seat were alone; and then each
round in which the seats affect one another, whole."""

from itertools import combinations_with_replacement

import numpy as np

from threecard.cards.deck import cards_in
from threecard.core.progress import tracked
from threecard.game.outcome import CountSpec, Outcome
from threecard.game.settle import net_of, won_cents
from threecard.game.table import Seat, reaches_others, settle_table, table_spec
from threecard.game.wager import ANTE, ENVY
from threecard.logs.cells import EMPTY, LARGEST_NET
from threecard.logs.findings import IMPOSSIBLE, UNREADABLE, Finding
from threecard.logs.log import Log, Rows, groups, split_by
from threecard.logs.packing import card_count, unpacked
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, cards_of, masks_of
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import illegal_words
from threecard.text.wording.reasons import held_classifier

_ROWS_AT_ONCE = 1 << 16


def dealt_cards(rules: Rules, rows: Rows, among: Array) -> tuple[Array, Array]:
    """[row, card] of the seat's, and of the dealer's and the board. Those not shown get stand-ins."""
    shape, players, boards = rules.shape, rows["player"][among], rows["board"][among]
    seats, dealers = (
        cards_of(players, shape.seat_cards),
        unpacked(rows["dealt"][among], shape.dealer_cards),
    )
    if len(partial := np.flatnonzero(rows["dealer"][among] == 0)):
        dealers[partial] = cards_of(~(players | boards)[partial], shape.dealer_cards)
    if rules.board:
        dealers = np.hstack(
            [
                dealers,
                cards_of(np.where(boards, boards, ~(players | masks_of(dealers))), rules.board),
            ]
        )
    return seats, dealers


def has_exposed_cards(log: Log) -> Array:
    """[row]: whether the log shows all that the seat saw."""
    shown: Array = (
        card_count(log.rows["dealt"])
        >= np.array([rules.exposed for rules in log.rule_sets])[log.rows["rules"]]
    )
    return shown


def outcomes_of(spec: CountSpec, rules: Rules, rows: Rows, among: Array) -> Array:
    """The number of each of those rows' outcomes."""
    grading, starts = grading_for(spec), range(0, len(among), _ROWS_AT_ONCE)
    parts = (among[start : start + _ROWS_AT_ONCE] for start in tracked("Settling the log", starts))
    return np.concatenate([grading.classify(*dealt_cards(rules, rows, part)) for part in parts])


def _bets_under(log: Log, rules: Rules) -> set[str]:
    return {bet for setup in log.setups if setup.rules == rules for bet in setup.stakes}


def rules_in_force(log: Log, among: Array) -> Rules:
    """Of the rows of one round, with the meters that they give."""
    rules = log.rule_sets[int(log.rows["rules"][among[0]])]
    logged = {name: int(log.rows.meter(name, among).max()) for name in rules.meters}
    return rules.at({name: cents for name, cents in logged.items() if cents != EMPTY})


def seat_of(log: Log, at: int) -> Seat:
    _, stakes, action = log.setups[log.rows["setup"][at]]
    return Seat(stakes, action, log.outcomes[log.rows["outcome"][at]])


def settle_rows(log: Log) -> None:
    """Fill in each row's outcome and what it is due alone, and drop those whose action or size rules them out."""
    rows, faults = log.rows, dict[int, Finding]()
    for same in groups(rows, np.arange(len(rows)), ["rules"]):
        rules = log.rule_sets[rows["rules"][same[0]]]
        bets = _bets_under(log, rules)
        usual = (
            bet
            for bet, wager in rules.paytables.items()
            if wager.usual and (bet if wager.takes_a_stake else ANTE) in bets
        )
        # So an outcome has one reason.
        spec = table_spec(rules, bets, *(held_classifier(rules, bet) for bet in usual))
        outcomes, numbers = grading_for(spec).outcomes, outcomes_of(spec, rules, rows, same)
        rows["outcome"][same] = numbers + len(log.outcomes)
        log.outcomes += outcomes
        on_a_meter = np.array([_may_claim(rules, bets, outcome) for outcome in outcomes])[numbers]
        balances = (rows.meter(name, same) * on_a_meter for name in rules.meters)
        for alike in tracked(
            "Settling the log", split_by(same, [rows["setup"][same], numbers, *balances])
        ):
            faults |= _settle_alike(
                log, alike, bets, bool(on_a_meter[np.searchsorted(same, alike[0])])
            )
    log.drop(faults)


def _may_claim(rules: Rules, bets: set[str], outcome: Outcome) -> bool:
    lines = ((bet, outcome.answers.get((bet, folded))) for bet in bets for folded in (False, True))
    return any(
        line is not None and rules.wagers[bet].lines[line].pay.meter_share for bet, line in lines
    )


def _settle_alike(log: Log, alike: Array, bets: set[str], on_a_meter: bool) -> dict[int, Finding]:
    rows, seat = log.rows, seat_of(log, alike[0])
    rules = rules_in_force(log, alike[:1]) if on_a_meter else log.rule_sets[rows["rules"][alike[0]]]
    if seat.action and seat.action not in rules.legal_actions(seat.deal):
        words = (
            illegal_words(rules, seat.action, cards_in(mask))
            for mask in rows["player"][alike].tolist()
        )
        return {at: log.finding(rows["line"][at], IMPOSSIBLE, next(words)) for at in alike.tolist()}
    (payouts,) = settle_table(rules, rules.table, [seat]).payouts
    if abs(net_of(payouts)) > LARGEST_NET or won_cents(payouts) > LARGEST_NET:
        return {
            at: log.finding(rows["line"][at], UNREADABLE, "The row's net is too large to audit.")
            for at in alike.tolist()
        }
    rows["due"][alike], rows["won"][alike] = net_of(payouts), won_cents(payouts)
    rows["reaches_others"][alike] = reaches_others(rules, bets, payouts, seat.deal)
    return {}


def settle_rounds(log: Log, rounds: Array) -> list[str]:
    """Put what the round's other seats change into each row's `due` and `envy`. Returns notes."""
    rows = log.rows
    caps = np.array([rules.table.max_win_cents or np.inf for rules in log.rule_sets])[rows["rules"]]
    shared = (np.bincount(rounds, rows["reaches_others"])[rounds] > 0) | (
        np.bincount(rounds, rows["won"])[rounds] > caps
    )
    linked = np.flatnonzero(shared & (np.bincount(rounds)[rounds] > 1))
    for together in tracked(
        "Settling the tables", split_by(linked, [rounds[linked], rows["rules"][linked]])
    ):
        rules, seats = rules_in_force(log, together), [seat_of(log, at) for at in together]
        for at, payouts in zip(
            together, settle_table(rules, rules.table, seats).payouts, strict=True
        ):
            log.shared[int(rows["line"][at])] = [payout for payout in payouts if payout.bet != ENVY]
            rows["due"][at], rows["envy"][at] = (
                net_of(payouts),
                net_of(one for one in payouts if one.bet == ENVY),
            )
    # One seat's own log cannot show its neighbours' hands, nor can a round with a row that could not be read.
    unseen = np.isin(rows["round"], log.incomplete) | (rounds.max() + 1 == len(rows))
    notes = []
    for at in np.flatnonzero(unseen & (rows["logged_envy"] > rows["envy"])).tolist():
        (rules, stakes, _), logged = log.setups[rows["setup"][at]], int(rows["logged_envy"][at])
        bonuses = {0, *(line.envy_cents for bet in stakes for line in rules.wagers[bet].envy)}
        if logged in map(sum, combinations_with_replacement(bonuses, 3)):
            rows["due"][at] += logged - rows["envy"][at]
            rows["envy"][at] = logged
            notes = [
                "Where the log does not show the other seats, envy bonuses were taken as logged."
            ]
    return notes
