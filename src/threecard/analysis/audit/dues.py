"""What each row of a log is due.

Each distinct outcome is settled once, as if its seat were alone. Then each round in which the
seats affect one another is settled whole.
"""

from itertools import combinations_with_replacement

import numpy as np

from threecard.core.progress import tracked
from threecard.game.outcome import CountSpec, Outcome, illegal_words, wagers_of
from threecard.game.settle import net_of, won_cents
from threecard.game.table import Seat, reaches_others, settle_table, table_spec
from threecard.game.wager import ENVY
from threecard.logs.findings import IMPOSSIBLE, UNREADABLE
from threecard.logs.layout import LARGEST_NET
from threecard.logs.log import Log, card_rows, split_by, unpacked
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.reasons import held_classifier


def outcomes_of(spec: CountSpec, log: Log, among: Array) -> Array:
    """Return the number of each of those rows' outcomes."""
    seats = card_rows(log.rows["player"][among], spec.shape.seat_cards)
    dealers = card_rows(log.rows["dealt"][among], spec.shape.dealer_cards + spec.board)
    return grading_for(spec).classify(seats, dealers)


def rules_in_force(log: Log, among: Array) -> Rules:
    """Return the rules of some rows of one round, with the meters where those rows have them."""
    rules = log.rule_sets[int(log.rows["rules"][among[0]])]
    lines = log.rows["line"][among].tolist()
    logged = {
        name: balances[line]
        for name, balances in log.meters.items()
        for line in lines
        if line in balances
    }
    return rules.at(logged) if logged else rules


def seat_of(log: Log, at: int) -> Seat:
    setup = log.setups[log.rows["setup"][at]]
    return Seat(setup.stakes, setup.action, log.outcomes[log.rows["outcome"][at]])


def settle_rows(log: Log) -> None:
    """Fill in each row's outcome and what it is due alone. Drop the rows that cannot be settled."""
    rows = log.rows
    faults = {}
    for same in log.groups(np.arange(len(rows)), "rules"):
        rules = log.rule_sets[rows["rules"][same[0]]]
        bets = {bet for setup in log.setups if setup.rules == rules for bet in setup.stakes}
        # With the hands held counted too, one reason fits all the rows that share an outcome.
        laddered = (one.name for one in wagers_of(rules, bets) if rules.paytable(one.name).ladder)
        spec = table_spec(rules, bets, *(held_classifier(rules, bet) for bet in laddered))
        outcomes = grading_for(spec).outcomes
        numbers = outcomes_of(spec, log, same)
        rows["outcome"][same] = numbers + len(log.outcomes)
        log.outcomes += outcomes
        # A row that is paid from a logged meter is settled on its own.
        claims = np.array([_may_claim(rules, bets, outcome) for outcome in outcomes])
        own_line = np.where(claims[numbers] & bool(log.meters), rows["line"][same], 0)
        groups = split_by(same, rows["setup"][same], numbers, own_line)
        for alike in tracked("Settling the log", groups):
            faults.update(_settle_alike(log, alike, bets))
    log.drop(faults)


def _may_claim(rules: Rules, bets: set[str], outcome: Outcome) -> bool:
    lines = ((bet, outcome.answers.get((bet, folded))) for bet in bets for folded in (False, True))
    return any(at is not None and rules.wagers[bet].lines[at].pay.meter_share for bet, at in lines)


def _settle_alike(log: Log, alike: Array, bets: set[str]) -> dict[int, tuple[str, str]]:
    """Settle rows with one setup and one outcome. Return the kind and the reason of any faults."""
    rows = log.rows
    seat = seat_of(log, alike[0])
    rules = rules_in_force(log, alike[:1])
    if seat.action and seat.action not in rules.legal_actions(seat.deal):
        return {
            at: (IMPOSSIBLE, illegal_words(rules, seat.action, unpacked(rows["player"][at])))
            for at in alike
        }
    (payouts,) = settle_table(rules, rules.table, [seat]).payouts
    net = net_of(payouts)
    if max(abs(net), won_cents(payouts)) > LARGEST_NET:
        return dict.fromkeys(alike, (UNREADABLE, "The row's net is too large to audit."))
    rows["due"][alike] = net
    rows["won"][alike] = won_cents(payouts)
    rows["reaches_others"][alike] = reaches_others(rules, bets, payouts, seat.deal)
    if not log.setups[rows["setup"][alike[0]]].lacks_its_ante:
        return {}
    unexplained = alike[rows["paid"][alike] - rows["logged_envy"][alike].clip(0) != net]
    reason = "The row has an action but no Ante, and its other bets do not explain its net."
    return dict.fromkeys(unexplained, (UNREADABLE, reason))


def settle_rounds(log: Log, rounds: Array) -> None:
    """Put what a round's other seats change into each row's `due` and `envy`."""
    rows = log.rows
    caps = np.array([rules.table.max_win_cents or np.inf for rules in log.rule_sets])
    is_linked = np.bincount(rounds, rows["reaches_others"])[rounds] > 0
    is_linked |= np.bincount(rounds, rows["won"])[rounds] > caps[rows["rules"]]
    linked = np.flatnonzero(is_linked & (np.bincount(rounds)[rounds] > 1))
    tables = split_by(linked, rounds[linked], rows["rules"][linked])
    for together in tracked("Settling the tables", tables):
        rules = rules_in_force(log, together)
        settled = settle_table(rules, rules.table, [seat_of(log, at) for at in together])
        for at, payouts in zip(together, settled.payouts, strict=True):
            own = [payout for payout in payouts if payout.bet != ENVY]
            log.shared_payouts[rows["line"][at]] = own
            rows["due"][at] = net_of(payouts)
            rows["envy"][at] = net_of(payouts) - net_of(own)
    # One seat's own log cannot show its neighbours' hands, and nor can a round with a bad row.
    is_unseen = np.isin(rows["round"], log.incomplete) | (np.bincount(rounds).max() == 1)
    for at in np.flatnonzero(is_unseen & (rows["logged_envy"] > rows["envy"])):
        setup = log.setups[rows["setup"][at]]
        logged = rows["logged_envy"][at]
        bonuses = {line.envy_cents for bet in setup.stakes for line in setup.rules.wagers[bet].envy}
        if logged in map(sum, combinations_with_replacement({0, *bonuses}, 3)):
            rows["due"][at] += logged - rows["envy"][at]
            rows["envy"][at] = logged
            log.notes.append(
                "Where the log does not show the other seats, envy bonuses were taken as logged."
            )
