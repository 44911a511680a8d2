"""Draws blocks with Rich. Nothing that a user wrote is read as markup."""

import io
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text as RichText

from threecard.core.names import printable
from threecard.present.blocks import Block, Chart, DataTable, Facts, Text, flatten

PIPE_WIDTH = 120
_STYLES = {
    "lead": "bold",
    "note": "dim",
    "warning": "yellow",
    "heading": "bold cyan",
    "code": "green",
}


def draw(console: Console, blocks: Sequence[Block]) -> None:
    """Print the blocks with an empty line between them, except under a heading."""
    needs_gap = False
    for block in flatten(blocks):
        if isinstance(block, Chart):
            continue
        if needs_gap:
            console.print()
        needs_gap = True
        if isinstance(block, Text):
            text = f"Warning: {block.text}" if block.tone == "warning" else block.text
            console.print(
                _literal(text, _STYLES.get(block.tone, "")), soft_wrap=block.tone == "code"
            )
            needs_gap = block.tone != "heading"
        elif isinstance(block, Facts):
            grid = Table.grid(Column(overflow="fold"), Column(overflow="fold"), padding=(0, 2))
            for label, value in block.items:
                grid.add_row(_literal(label), _literal(value, "bold"))
            console.print(grid)
        elif isinstance(block, DataTable):
            _draw_table(console, block)


def _literal(text: str, style: str = "") -> RichText:
    return RichText(printable(text), style)


def _draw_table(console: Console, block: DataTable) -> None:
    if block.title:
        console.print(_literal(block.title, "bold"))
    table = Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        header_style="dim",
    )
    is_cramped = console.width < PIPE_WIDTH and len(block.columns) >= 5
    for at, title in enumerate(block.columns):
        table.add_column(_literal(title), overflow="fold")
        if at not in block.words:
            table.columns[at].justify = "right"
            if is_cramped:
                # The column is as wide as its numbers, so that only words ever wrap.
                texts = [*title.split(), *(row[at] for row in block.rows)]
                table.columns[at].width = max(map(len, texts), default=0)
    for at, row in enumerate(block.rows):
        if at in block.marked:
            row = [f"* {row[0]}", *row[1:]]
        is_total = block.total and at == len(block.rows) - 1
        table.add_row(*map(_literal, row), style="bold" if is_total or at in block.marked else "")
    console.print(table)


def as_text(blocks: Sequence[Block]) -> str:
    file = io.StringIO()
    draw(Console(file=file, width=100, color_system=None, force_jupyter=False), blocks)
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines())
