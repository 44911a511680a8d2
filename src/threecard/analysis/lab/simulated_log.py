"""The simulator's own deals, as a round log."""

from functools import partial
from typing import TextIO

import numpy as np

from threecard.analysis.lab.experiment import Experiment
from threecard.cards.deck import DECK, card_texts, rank_of
from threecard.logs.writing import (
    SCORE_COLUMNS,
    amount_cell,
    board_column,
    csv_text,
    log_columns,
    meter_column,
    score_cells,
    stake_cells,
)
from threecard.lookup.hands import Array
from threecard.sim.streams import Batch
from threecard.text.rule_files.writing import write_one_line

_HIGH_FIRST = sorted(DECK, key=lambda card: (rank_of(card), card), reverse=True)
_PLACE = np.argsort(_HIGH_FIRST)  # [card]
_TEXTS = np.array(card_texts(_HIGH_FIRST), object)  # [place]


class SimulatedLog:
    """Deals an experiment's rounds, and writes each as a row."""

    def __init__(self, experiment: Experiment, file: TextIO) -> None:
        self._file = file
        self._dealer = experiment.dealer
        self._rules = rules = experiment.rules
        self._written = 0
        stakes = stake_cells(experiment.stakes, experiment.stakes)
        # The meters are written out, so that the log still audits if a bundled set's should change.
        meters = {
            meter_column(meter.name): amount_cell(rules.table.meters[meter.name])
            for bet in experiment.stakes
            for meter in rules.wagers[bet].meters
        }
        line = write_one_line(rules)
        # [cell]: the part of a row that does not depend on its cards.
        self._endings = [
            (action or "", *stakes, amount_cell(net), line, *meters.values())
            for action, nets in zip(experiment.actions(), experiment.nets(), strict=True)
            for net in nets
        ]
        extras = list(meters)
        if rules.board:
            extras.append(board_column(experiment.stakes))
        if rules.score:
            extras += SCORE_COLUMNS
        file.writelines(csv_text([log_columns(experiment.stakes, *extras)]))

    def deal(self, batch: Batch) -> Array:
        """Write a batch's rounds, and return their counts."""
        cards, cells = self._dealer.record(batch)
        shape = self._rules.shape
        seat, dealer, board = np.hsplit(cards, np.cumsum([shape.seat_cards, shape.dealer_cards]))
        exposed, hidden = np.hsplit(dealer, [self._rules.exposed])
        columns = [cells.tolist(), _hand_texts(seat), _hand_texts(exposed, hidden)]
        if self._rules.board:
            columns.append(_hand_texts(board))
        if self._rules.score:
            scores = map(partial(score_cells, self._rules), seat.tolist(), dealer.tolist())
            columns += zip(*scores, strict=True)
        numbered = enumerate(zip(*columns, strict=True), self._written + 1)
        rows = (
            (number, "", 1, ours, theirs, *self._endings[cell], *extras)
            for number, (cell, ours, theirs, *extras) in numbered
        )
        self._file.writelines(csv_text(rows))
        self._written += len(cells)
        return self._dealer.counted(cells)


def _hand_texts(*parts: Array) -> list[str]:
    """Return each round's cards as text: those of each part in turn, the highest first."""
    places = np.hstack([np.sort(_PLACE[part]) for part in parts])
    return list(map(" ".join, _TEXTS[places].tolist()))
