"""Draws blocks with Rich. All text goes in as `Text`, so nothing a user wrote is read as markup."""

import io
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text as RichText

from threecard.core.names import printable
from threecard.present.blocks import Block, DataTable, Facts, Text, flatten

PIPE_WIDTH = 120
_STYLES = {
    "lead": "bold",
    "note": "dim",
    "warning": "yellow",
    "heading": "bold cyan",
    "code": "green",
}


def draw(console: Console, blocks: Sequence[Block]) -> None:
    previous: Block | None = None
    for block in flatten(blocks):
        if not isinstance(block, Text | Facts | DataTable):
            continue
        if previous is not None and not (isinstance(previous, Text) and previous.tone == "heading"):
            console.print()
        previous = block
        if isinstance(block, Text):
            text = ("Warning: " if block.tone == "warning" else "") + block.text
            console.print(
                RichText(printable(text), _STYLES.get(block.tone, "")),
                soft_wrap=block.tone == "code",
            )
        elif isinstance(block, Facts):
            grid = RichTable.grid(padding=(0, 2))
            for _ in range(2):
                grid.add_column(overflow="fold")
            for label, value in block.items:
                grid.add_row(RichText(printable(label)), RichText(printable(value), "bold"))
            console.print(grid)
        else:
            _draw_table(console, block)


def _draw_table(console: Console, block: DataTable) -> None:
    if block.title:
        console.print(RichText(printable(block.title), "bold"))
    table = RichTable(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        header_style="dim",
    )
    for at, title in enumerate(block.columns):
        if at in block.words:
            table.add_column(RichText(printable(title)), overflow="fold")
        else:  # as wide as its numbers, so that only words ever wrap
            width = max(
                len(text) for text in (*title.split(), *(row[at] for row in block.rows), "")
            )
            roomy = console.width >= PIPE_WIDTH or len(block.columns) < 5
            table.add_column(
                RichText(printable(title)),
                justify="right",
                overflow="fold",
                width=None if roomy else width,
            )
    for at, row in enumerate(block.rows, 1):
        style = "bold" if (block.total and at == len(block.rows)) or at - 1 in block.marked else ""
        row = [f"* {row[0]}", *row[1:]] if at - 1 in block.marked else row
        table.add_row(*(RichText(printable(cell)) for cell in row), style=style)
    console.print(table)


def as_text(blocks: Sequence[Block]) -> str:
    file = io.StringIO()
    draw(Console(file=file, width=100, color_system=None, force_jupyter=False), blocks)
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines())
