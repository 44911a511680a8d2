"""Checks that need a round's seats together: one deck, one dealer's hand, and the envy bonus."""

from itertools import combinations_with_replacement

import numpy as np

from threecard.analysis.audit.findings import IMPOSSIBLE, Finding
from threecard.analysis.audit.rows import Log
from threecard.core.cards import card_name, write_cards
from threecard.lookup.hands import Array
from threecard.rules.settle import envy_cents, metered_stake
from threecard.table.round import MOST_SEATS


def number_rounds(rows: Array) -> Array:
    """[row]: its round. Rows share one by round number and dealer's hand, since joined logs repeat numbers."""
    order = np.lexsort((rows["dealer"], rows["round"]))
    numbers = np.empty(len(rows), np.int64)
    numbers[order] = np.cumsum(_changes(rows["round"][order]) | _changes(rows["dealer"][order])) - 1
    return numbers


def _changes(values: Array) -> Array:
    return np.concatenate([[True], values[1:] != values[:-1]])[: len(values)]


def impossible_rows(log: Log, rounds: Array) -> dict[int, Finding]:
    """By row. Of two rows that clash, the later is named."""
    rows, found = log.rows, {}
    lines = rows["line"]
    for at in np.flatnonzero(~_changes(rows["round"]) & _changes(rows["dealer"])).tolist():
        first = at - 1
        while first and at - first < MOST_SEATS and rows["round"][first - 1] == rows["round"][at]:
            first -= 1
        if rows["dealer"][at] != rows["dealer"][first]:
            found[at] = f"The dealer's hand differs from that on line {lines[first]}, in the same round."
    order = np.argsort(rounds, kind="stable")
    named = np.array([bool(seat) for seat in log.seats])
    for gap in range(MOST_SEATS, 0, -1):
        together = rounds[order[gap:]] == rounds[order[:-gap]]
        later, earlier = order[gap:][together], order[:-gap][together]
        shared = rows["player"][later] & rows["player"][earlier]
        same_seat = (rows["seat"][later] == rows["seat"][earlier]) & named[rows["seat"][later]]
        for at in np.flatnonzero((shared != 0) | same_seat | (gap == MOST_SEATS)).tolist():
            other, card = lines[earlier[at]], int(shared[at]).bit_length() - 1
            if shared[at]:
                reason = (
                    f"{write_cards([card])} (the {card_name(card)}) is also dealt on line {other}, in the same round."
                )
            elif same_seat[at]:
                reason = f"This seat already has a hand in the round, on line {other}."
            else:
                reason = f"The round has more than {MOST_SEATS} seats."
            found[int(later[at])] = reason
    return {at: Finding(int(lines[at]), IMPOSSIBLE, reason) for at, reason in found.items()}


def add_envy(log: Log, rounds: Array) -> list[str]:
    """Put the envy bonus that is due into each row's `envy` and `due`. Returns notes."""
    rows = log.rows
    logged, notes = rows["envy"].copy(), []
    rows["envy"] = 0
    if len(rows) and rounds.max() + 1 == len(rows):  # one seat's own log, which cannot show its neighbours' hands
        for at in np.flatnonzero(logged).tolist():
            rules = log.rule_sets[rows["rules"][at]]
            sums = set(map(sum, combinations_with_replacement((0, *rules.envy_cents.values()), 3)))
            if metered_stake(rules, log.stakes(rows[at])) and logged[at] in sums:
                rows["envy"][at] = logged[at]
                notes = ["The log shows one seat a round, so its envy bonuses were taken as logged."]
    else:
        envied = np.array([[envy_cents(rules, outcome.hand) for outcome in log.outcomes] for rules in log.rule_sets])
        own = envied[rows["rules"], rows["outcome"]] if len(rows) else np.zeros(0, np.int64)
        others = np.bincount(rounds, own)[rounds].astype(np.int64) - own
        for at in np.flatnonzero(others).tolist():
            if metered_stake(log.rule_sets[rows["rules"][at]], log.stakes(rows[at])):
                rows["envy"][at] = others[at]
    rows["due"] += rows["envy"]
    return notes
