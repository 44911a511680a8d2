"""A view is a list of blocks. The terminal, the pages, a notebook and the reports each draw the same ones."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, Union

Json = dict[str, Any]


class Text(NamedTuple):
    text: str
    tone: Literal["plain", "lead", "note", "warning", "heading", "code"] = "plain"


class Facts(NamedTuple):
    items: Sequence[tuple[str, str]]


class DataTable(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)  # the columns that hold words; the rest are numbers
    total: bool = False  # the last row is one
    marked: Sequence[int] = ()  # the rows to stand out, with a star
    actions: Sequence[
        tuple[str, str]
    ] = ()  # [row]: a button's label and value, which only a page shows


class Chart(NamedTuple):
    """Left out of a terminal."""

    title: str
    figure: Json  # Plotly's
    numbers: DataTable


class Group(NamedTuple):
    """Blocks that a page may fold away under `title`, or set side by side if there is none."""

    title: str
    blocks: Sequence["Block"]


Block = Union[Text, Facts, DataTable, Chart, Group]  # noqa: UP007


def flatten(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Group):
            yield from flatten(
                [Text(block.title, "heading"), *block.blocks] if block.title else block.blocks
            )
        else:
            yield block
