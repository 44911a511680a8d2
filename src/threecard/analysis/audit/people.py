"""Whose rows are whose."""

from typing import NamedTuple

import numpy as np

from threecard.logs.log import Log
from threecard.lookup.hands import Array

MOST_PEOPLE = 20
MOST_PAIRINGS = 60


class Share(NamedTuple):
    """The rows of one player, of one dealer, or of one player with one dealer."""

    name: str  # As a table's row is headed.
    title: str  # As a sentence starts.
    rows: Array


class People(NamedTuple):
    """Those with the most rows, in order of first appearance."""

    players: list[Share]
    dealers: list[Share]
    pairings: list[Share]  # There are none unless there are several players and several dealers.


def find_people(log: Log) -> People:
    people = People([], [], [])
    dealt = np.flatnonzero(log.rows["dealer_name"])
    for own in _busiest(log, log.groups(np.arange(len(log.rows)), "person"), MOST_PEOPLE):
        person = log.people[log.rows["person"][own[0]]]
        people.players.append(Share(person.name, person.title, own))
    for own in _busiest(log, log.groups(dealt, "dealer_name"), MOST_PEOPLE):
        dealer = log.people[log.rows["dealer_name"][own[0]]]
        people.dealers.append(Share(dealer.name, f"Dealer {dealer.name}", own))
    if len(people.players) > 1 and len(people.dealers) > 1:
        for own in _busiest(log, log.groups(dealt, "person", "dealer_name"), MOST_PAIRINGS):
            person, dealer = (
                log.people[log.rows[key][own[0]]] for key in ("person", "dealer_name")
            )
            title = f"{person.title} with dealer {dealer.name}"
            people.pairings.append(Share(title, title, own))
    return people


def _busiest(log: Log, groups: list[Array], most: int) -> list[Array]:
    if len(groups) > most:
        log.notes.append(
            "Results and hidden-card tests cover those with the most rounds: up to "
            f"{MOST_PEOPLE} players, as many dealers, and {MOST_PAIRINGS} pairings of the two."
        )
    return sorted(sorted(groups, key=len, reverse=True)[:most], key=lambda own: own[0])
