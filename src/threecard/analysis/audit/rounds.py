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


def number_deals(log: Log, rounds: Array) -> Array:
    """[row]: as `rounds`, but joining neighbours that seem to share a deck. Statistics must not count a deal twice."""
    rows = log.rows
    unlabelled = (rows["round"] == rows["line"]) & np.array([not seat for seat in log.seats])[rows["seat"]]
    apart = rows["player"] & np.roll(rows["player"], 1) == 0
    follows = ~_changes(rows["dealer"]) & apart & (unlabelled | _changes(rows["seat"]))
    deals: Array = rounds[~follows][np.cumsum(~follows) - 1]
    return deals


def _odd_dealers(rows: Array, rounds: Array) -> dict[int, str]:
    """By row: those whose dealer's hand is not the one that most of their round has, or the first of those tied."""
    keys = rows["round"] ^ rows["source"]
    by_seat = np.lexsort((rows["seat"], keys))
    numbers_repeat = not (_changes(keys[by_seat]) | _changes(rows["seat"][by_seat])).all()
    # Where logs were joined and repeat their numbers, only neighbouring rows can be taken for one round.
    order = np.arange(len(rows)) if numbers_repeat else np.argsort(keys, kind="stable")
    starts = _changes(keys[order])
    runs = np.cumsum(starts) - 1
    leaders = order[np.lexsort((-np.bincount(rounds)[rounds[order]], runs))][starts][runs]
    return {
        int(order[at]): f"The dealer's hand differs from that on line {rows['line'][leaders[at]]}, in the same round."
        for at in np.flatnonzero(rows["dealer"][order] != rows["dealer"][leaders]).tolist()
    }


def impossible_rows(log: Log, rounds: Array) -> dict[int, Finding]:
    """By row. Of two rows that clash, the later is named."""
    rows, found = log.rows, _odd_dealers(log.rows, rounds)
    lines = rows["line"]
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
    envied = np.array([[envy_cents(rules, outcome.hand) for outcome in log.outcomes] for rules in log.rule_sets])
    own = envied[rows["rules"], rows["outcome"]]
    due = np.bincount(rounds, own)[rounds].astype(np.int64) - own
    # One seat's own log cannot show its neighbours' hands, nor can a round with a row that could not be read.
    unseen = np.isin(rows["round"], log.incomplete) | (rounds.max() + 1 == len(rows))
    notes = []
    for at in np.flatnonzero(due | rows["envy"]).tolist():
        rules, logged = log.rule_sets[rows["rules"][at]], int(rows["envy"][at])
        possible = map(sum, combinations_with_replacement((0, *rules.envy_cents.values()), 3))
        if not metered_stake(rules, log.stakes(rows[at])):
            due[at] = 0
        elif unseen[at] and logged > due[at] and logged in possible:
            due[at], notes = logged, ["Where the log does not show the other seats, envy bonuses were taken as logged."]
    rows["envy"] = due
    rows["due"] += rows["envy"]
    return notes
