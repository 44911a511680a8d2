"""Whose rows are whose. A person is followed by name across seats, and by seat only where there is no name."""

from typing import NamedTuple

import numpy as np

from threecard.logs.log import Log, groups
from threecard.lookup.hands import Array

MOST_PEOPLE, MOST_DEALERS, MOST_PAIRINGS = 20, 20, 60


class People(NamedTuple):
    """The rows of each, in order of first appearance, for those with the most."""

    players: list[Array]
    dealers: list[Array]
    pairings: list[Array]  # each player with each dealer; none if one dealer dealt it all
    left_out: bool


def find_people(log: Log) -> People:
    rows, dealt = log.rows, np.flatnonzero(log.rows["dealer_name"])
    players, dealers = (
        groups(rows, np.arange(len(rows)), ["person"]),
        groups(rows, dealt, ["dealer_name"]),
    )
    pairings = (
        groups(rows, dealt, ["person", "dealer_name"])
        if len(dealers) > 1 and len(players) > 1
        else []
    )
    every = ((players, MOST_PEOPLE), (dealers, MOST_DEALERS), (pairings, MOST_PAIRINGS))
    players, dealers, pairings = (
        sorted(sorted(found, key=len, reverse=True)[:most], key=lambda own: int(own[0]))
        for found, most in every
    )
    return People(players, dealers, pairings, any(len(found) > most for found, most in every))


def player_title(log: Log, own: Array) -> str:
    name = log.person(own[0])
    return f"Seat {name}" if name and not log.rows["name"][own[0]] else name


def dealer_name(log: Log, own: Array) -> str:
    return log.names[int(log.rows["dealer_name"][own[0]])]


def pairing_title(log: Log, own: Array) -> str:
    return f"{player_title(log, own) or 'Player'} with dealer {dealer_name(log, own)}"
