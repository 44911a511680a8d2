"""The simulator's own deals, as a round log."""

from typing import TextIO

import numpy as np

from threecard.analysis.lab.experiment import Experiment
from threecard.cards.deck import DECK, write_cards
from threecard.logs.writing import amount_cell, board_column, csv_text, log_columns, stake_cells
from threecard.lookup.hands import Array
from threecard.text.rule_files.writing import write_one_line

_HIGH_FIRST = np.array(sorted(DECK, key=lambda card: (-(card % 13), -card)))
_PLACE = np.argsort(_HIGH_FIRST)  # [card]
_TEXTS = np.array([write_cards([card]).encode() + b" " for card in _HIGH_FIRST.tolist()])  # [place]
_ROWS_AT_ONCE = 1 << 14


class SimulatedLog:
    def __init__(self, experiment: Experiment, file: TextIO) -> None:
        self._file, self._written = file, 0
        self._rules = experiment.rules
        stakes, rules = (
            stake_cells(experiment.stakes, experiment.stakes),
            write_one_line(experiment.rules),
        )
        self._endings = [  # [cell]
            (action or "", *stakes, amount_cell(net), rules)
            for action, nets in zip(experiment.actions(), experiment.nets(), strict=True)
            for net in nets.tolist()
        ]
        file.writelines(
            csv_text(
                [
                    log_columns(
                        experiment.stakes,
                        *[board_column(experiment.stakes)] * bool(self._rules.board),
                    )
                ]
            )
        )

    def write(self, cards: Array, cells: Array) -> Array:
        """Write what `Dealer.record` returned, and pass its cells on."""
        size, exposed = self._rules.shape.seat_cards, self._rules.exposed
        for start in range(0, len(cells), _ROWS_AT_ONCE):
            ends = [size, size + exposed, size + self._rules.shape.dealer_cards]
            seat, up, hidden, board = np.split(cards[start : start + _ROWS_AT_ONCE], ends, axis=1)
            boards = zip(_hands(board)) if self._rules.board else [()] * len(seat)
            dealt = zip(
                _hands(seat),
                _hands(up, hidden),
                boards,
                cells[start : start + _ROWS_AT_ONCE].tolist(),
                strict=True,
            )
            numbered = enumerate(dealt, self._written + 1)
            self._file.writelines(
                csv_text(
                    (n, "", 1, ours, theirs, *self._endings[cell], *shared)
                    for n, (ours, theirs, shared, cell) in numbered
                )
            )
            self._written += len(seat)
        return cells


def _hands(*parts: Array) -> list[str]:
    """The cards of each part in turn, the highest first, as text."""
    places = np.hstack([np.sort(_PLACE[part], axis=1) for part in parts])
    texts = np.ascontiguousarray(_TEXTS[places]).view(f"S{3 * places.shape[1]}")
    return [text[:-1].decode() for text in texts.ravel().tolist()]
