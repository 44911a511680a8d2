"""The simulator's own deals, as a round log."""

from typing import TextIO

import numpy as np

from threecard.analysis.lab.experiment import Experiment
from threecard.cards.deck import DECK, card_texts
from threecard.logs.writing import amount_cell, board_column, csv_text, log_columns, stake_cells
from threecard.lookup.hands import Array
from threecard.sim.streams import Batch
from threecard.text.rule_files.writing import write_one_line

_HIGH_FIRST = sorted(DECK, key=lambda card: (card % 13, card), reverse=True)
_PLACE = np.argsort(_HIGH_FIRST)  # [card]
_TEXTS = np.array(card_texts(_HIGH_FIRST), object)  # [place]


class SimulatedLog:
    """Deals an experiment's rounds, and writes each as a row."""

    def __init__(self, experiment: Experiment, file: TextIO) -> None:
        self._file = file
        self._dealer = experiment.dealer
        self._rules = experiment.rules
        self._written = 0
        stakes = stake_cells(experiment.stakes, experiment.stakes)
        rules = write_one_line(experiment.rules)
        # [cell]: the part of a row that does not name its cards.
        self._endings = [
            (action or "", *stakes, amount_cell(net), rules)
            for action, nets in zip(experiment.actions(), experiment.nets(), strict=True)
            for net in nets
        ]
        extras = [board_column(experiment.stakes)] if self._rules.board else []
        file.writelines(csv_text([log_columns(experiment.stakes, *extras)]))

    def deal(self, batch: Batch) -> Array:
        """Write a batch's rounds, and return their counts."""
        cards, cells = self._dealer.record(batch)
        shape = self._rules.shape
        seat, dealer, board = np.hsplit(cards, np.cumsum([shape.seat_cards, shape.dealer_cards]))
        exposed, hidden = np.hsplit(dealer, [self._rules.exposed])
        hands = [_hand_texts(seat), _hand_texts(exposed, hidden)]
        if self._rules.board:
            hands.append(_hand_texts(board))
        numbered = enumerate(zip(cells.tolist(), *hands, strict=True), self._written + 1)
        rows = (
            (number, "", 1, ours, theirs, *self._endings[cell], *shared)
            for number, (cell, ours, theirs, *shared) in numbered
        )
        self._file.writelines(csv_text(rows))
        self._written += len(cells)
        return self._dealer.counted(cells)


def _hand_texts(*parts: Array) -> list[str]:
    """Return each round's cards as text: those of each part in turn, the highest first."""
    places = np.hstack([np.sort(_PLACE[part]) for part in parts])
    return list(map(" ".join, _TEXTS[places].tolist()))
