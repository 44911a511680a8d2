"""Draws blocks as HTML, for the pages, notebooks and files. Jinja escapes all text."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

import jinja2

from threecard.core.files import as_cell_text
from threecard.core.names import normalize_name
from threecard.core.version import VERSION
from threecard.logs.writing import csv_text
from threecard.present.blocks import Block, Chart, DataTable, flatten

TEMPLATES = Path(__file__).parent / "templates"


def plotly_script() -> Path:
    """Find the script in the installed Plotly package, without the cost of importing that."""
    spec = find_spec("plotly")
    assert spec and spec.submodule_search_locations
    return Path(spec.submodule_search_locations[0]) / "package_data" / "plotly.min.js"


def _csv_link(table: DataTable) -> str:
    rows = (
        [as_cell_text(cell) if at in table.words else cell for at, cell in enumerate(row)]
        for row in table.rows
    )
    return "data:text/csv;charset=utf-8," + quote("".join(csv_text([table.columns, *rows])))


@cache
def environment(*folders: Path) -> jinja2.Environment:
    loader = jinja2.FileSystemLoader([*folders, TEMPLATES])
    jinja = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {
        "csv_link": _csv_link,
        "kind": lambda block: type(block).__name__,
        "json": json.dumps,
        "squash": normalize_name,
    }
    jinja.globals["version"] = VERSION
    return jinja


def as_html(blocks: Sequence[Block], *, charts: bool = True) -> str:
    """Draw a fragment. Charts need a script to draw them, so a notebook goes without."""
    if not charts:
        blocks = [block for block in flatten(blocks) if not isinstance(block, Chart)]
    return environment().get_template("fragment.html").render(blocks=blocks)


def as_document(title: str, blocks: Sequence[Block]) -> str:
    """Draw a whole page that needs no network."""
    flat = list(flatten(blocks))
    has_charts = any(isinstance(block, Chart) for block in flat)
    script = plotly_script().read_text(encoding="utf-8") if has_charts else ""
    template = environment().get_template("document.html")
    return template.render(title=title, blocks=flat, plotly=script)
