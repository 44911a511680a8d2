"""`threecard serve`."""

from typing import Annotated

from typer import Option

from threecard.cli.options import (
    DataOption,
)
from threecard.core.amounts import read_count


def run(
    port: Annotated[str, Option(metavar="P", help="If it is taken, another is used.")] = "8333",
    data: DataOption = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the web app, on this machine only.

    \b
    Example:
      threecard serve --port 9000 --no-browser
    """
    from threecard.web.server import serve

    serve(read_count(port, what="a port", least=0, most=65535), data, open_browser=not no_browser)
