"""The kernel's own deals, as a round log."""

from typing import TextIO

import numpy as np

from threecard.analysis.rig import Rig
from threecard.core.cards import DECK, write_cards
from threecard.lookup.hands import Array
from threecard.rules.one_line import write_one_line
from threecard.table.log import amount_cell, csv_text, log_columns, stake_cells

_HIGH_FIRST = np.array(sorted(DECK, key=lambda card: (-(card % 13), -card)))
_TEXTS = np.array([write_cards([card]).encode() + b" " for card in _HIGH_FIRST.tolist()])
_ROWS_AT_ONCE = 1 << 14


class SimulatedLog:
    def __init__(self, rig: Rig, file: TextIO) -> None:
        self._file, self._written = file, 0
        stakes, rules = stake_cells(rig.stakes, rig.stakes), write_one_line(rig.rules)
        self._endings = [  # [cell]
            (action or "", *stakes, amount_cell(net), rules)
            for action, nets in zip(rig.actions(), rig.nets(), strict=True)
            for net in nets.ravel().tolist()
        ]
        file.writelines(csv_text([log_columns(rig.stakes)]))

    def write(self, counts: Array, rounds: Array) -> Array:
        """Write what `Dealer.record` returned, and pass its counts on."""
        for start in range(0, len(rounds), _ROWS_AT_ONCE):
            seat, dealer, exposed, cells = rounds[start : start + _ROWS_AT_ONCE].T
            dealt = zip(_hands(seat), _hands(exposed, dealer & ~exposed), cells.tolist(), strict=True)
            numbered = enumerate(dealt, self._written + 1)
            self._file.writelines(
                csv_text((n, "", 1, ours, theirs, *self._endings[cell]) for n, (ours, theirs, cell) in numbered)
            )
            self._written += len(cells)
        return counts


def _hands(*masks: Array) -> list[str]:
    """The cards of each mask in turn, as text."""
    places = np.hstack([np.nonzero(mask[:, None] >> _HIGH_FIRST & 1)[1].reshape(len(mask), -1) for mask in masks])
    return [text[:-1].decode() for text in _TEXTS[places].view(f"S{3 * places.shape[1]}").ravel().tolist()]
