"""A strategy as a table, which is all that the simulator is told about it."""

from typing import NamedTuple

from threecard.lookup.classes import HandClasses
from threecard.lookup.hands import Array


class Playbook(NamedTuple):
    classes: HandClasses
    exposed: int
    choices: Array  # [class, exposed cards as the class's example would see them]: a small number, such as an action
