"""A view is a list of blocks. The terminal, the pages, notebooks and reports all draw the same."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, Union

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
    total: bool = False  # the last row is a total
    marked: Sequence[int] = ()  # the rows that stand out, with a star
    # For each row, the label and the value of a button, which only a page shows.
    actions: Sequence[tuple[str, str]] = ()


class Chart(NamedTuple):
    """A Plotly figure and the numbers behind it. A terminal leaves it out."""

    title: str
    figure: Json
    numbers: DataTable


class Group(NamedTuple):
    """Blocks that a page folds away under `title`, or sets side by side if there is none."""

    title: str
    blocks: Sequence["Block"]


class Detail(NamedTuple):
    """Blocks that a command prints only with `--detail`. Pages and reports always show them."""

    blocks: Sequence["Block"]


Block = Union[Text, Facts, DataTable, Chart, Group, Detail]  # noqa: UP007
View = TypeVar("View", bound=Callable[..., Sequence[Block]])

VIEWS: dict[type, Callable[..., Sequence[Block]]] = {}


def view_of(kind: type) -> Callable[[View], View]:
    """Make the decorated function the view that results of that class print themselves with."""

    def register(view: View) -> View:
        VIEWS[kind] = view
        return view

    return register


def flatten(blocks: Sequence[Block], *, detail: bool = True) -> Iterator[Block]:
    """Yield the blocks in order, with each group opened and its title made a heading."""
    for block in blocks:
        if isinstance(block, Detail):
            if detail:
                yield from flatten(block.blocks)
        elif isinstance(block, Group):
            if block.title:
                yield Text(block.title, "heading")
            yield from flatten(block.blocks, detail=detail)
        else:
            yield block
