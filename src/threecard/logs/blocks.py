"""Some rows of a sheet, held so that a whole column can be read at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threecard.lookup.hands import Array, number_rows

_LONGEST_PLAIN_CELL = 248  # so that a length fits a byte
_NEWLINE, _SPACE = b"\n "
_FIRST_BYTES = np.array(
    [(1 << 8 * count) - 1 for count in range(9)], np.uint64
)  # [count]: a mask for a word


@dataclass(frozen=True)
class ListBlock:
    """Any rows, as lists of cells."""

    lines: Array  # [row]: its line number
    rows: list[list[str]]

    def row(self, at: int) -> list[str]:
        return self.rows[at]

    def part(self, which: slice) -> "ListBlock":
        return ListBlock(self.lines[which], self.rows[which])

    def has_width(self, width: int) -> bool:
        return set(map(len, self.rows)) == {width}

    def texts(self, place: int) -> list[str]:
        return list(map(itemgetter(place), self.rows))

    def distinct(self, place: int) -> set[str]:
        return set(self.texts(place))

    def looked_up(self, memo: Mapping[Any, int], places: Sequence[int]) -> Array:
        """[row]: what `memo` holds for its cell, or for the tuple of its cells if there are several places."""
        return np.fromiter(
            map(memo.__getitem__, map(itemgetter(*places), self.rows)), np.int64, len(self.rows)
        )


@dataclass(frozen=True)
class PlainBlock:
    """Lines of CSV that need no more than splitting. A cell becomes a string only if no earlier row had its like."""

    lines: Array
    data: Array  # the text's bytes, and enough zeros for any cell to be read at full length
    starts: Array  # [place, row]: where its cell is in `data`
    lengths: Array

    def row(self, at: int) -> list[str]:
        cells = zip(self.starts[:, at].tolist(), self.lengths[:, at].tolist(), strict=True)
        return [self.data[start : start + length].tobytes().decode() for start, length in cells]

    def part(self, which: slice | Array) -> "PlainBlock":
        return replace(
            self,
            lines=self.lines[which],
            starts=self.starts[:, which],
            lengths=self.lengths[:, which],
        )

    def has_width(self, width: int) -> bool:
        return len(self.starts) == width

    def _words(self, place: int) -> list[Array]:
        """[word, row]: its cell, eight bytes at a time, filled up with zeros."""
        every_word = sliding_window_view(self.data, 8).view("<u8")[:, 0]
        starts, lengths = self.starts[place], self.lengths[place].astype(np.intp)
        return [
            every_word[starts + skipped] & _FIRST_BYTES.take(lengths - skipped, mode="clip")
            for skipped in range(0, int(lengths.max(initial=1)) or 1, 8)
        ]

    def characters(self, place: int) -> Array:
        """[row, byte]: its cell, filled up with zeros."""
        return np.stack(self._words(place), axis=1).view(np.uint8)

    def texts(self, place: int) -> list[str]:
        ended = np.pad(self.characters(place), ((0, 0), (0, 1)), constant_values=_NEWLINE)
        return ended.tobytes().replace(b"\0", b"").decode().split("\n")[:-1]

    def _alike(self, places: Sequence[int]) -> tuple[Array, "PlainBlock"]:
        """Numbers the rows that differ in those places, in order of first appearance, and gives one of each."""
        numbers, examples = number_rows(
            word.view(np.int64) for place in places for word in self._words(place)
        )
        order = np.argsort(examples)
        return np.argsort(order)[numbers], self.part(examples[order])

    def distinct(self, place: int) -> set[str]:
        return set(self._alike([place])[1].texts(place))

    def looked_up(self, memo: Mapping[Any, int], places: Sequence[int]) -> Array:
        numbers, examples = self._alike(places)
        columns = [examples.texts(place) for place in places]
        keys = columns[0] if len(places) == 1 else zip(*columns, strict=True)
        found: Array = np.fromiter(map(memo.__getitem__, keys), np.int64)[numbers]
        return found


Block = ListBlock | PlainBlock


def plain_block(text: str, delimiter: str, width: int, first_line: int) -> PlainBlock | None:
    """None unless splitting at each delimiter gives `width` short cells a line, just as the `csv` module would."""
    text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
    if any(mark in text for mark in '"\r\0'):
        return None
    data = np.frombuffer(text.encode() + bytes(_LONGEST_PLAIN_CELL + 8), np.uint8)
    ends = np.flatnonzero((data == ord(delimiter)) | (data == _NEWLINE))
    line_count = text.count("\n")
    if len(ends) != line_count * width or (data[ends[width - 1 :: width]] != _NEWLINE).any():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    lengths = ends - starts
    if lengths.max() > _LONGEST_PLAIN_CELL or (data[starts] == _SPACE).any():
        return None
    lines = np.arange(line_count, dtype=np.int64) + first_line
    return PlainBlock(
        lines, data, starts.reshape(-1, width).T, lengths.astype(np.uint8).reshape(-1, width).T
    )


def fitted(block: Block, width: int) -> Block:
    """With every row cut, or filled up with empty cells, to `width`."""
    if block.has_width(width):
        return block
    return ListBlock(
        block.lines, [(block.row(at) + [""] * width)[:width] for at in range(len(block.lines))]
    )
