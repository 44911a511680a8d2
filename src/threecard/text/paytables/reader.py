"""Reads a paytable as people give it: shorthand, a mapping, or hands and pays in any layout."""

import re
from collections.abc import Mapping

from threecard.core.errors import PaytableError, located, quoted
from threecard.core.files import require_small
from threecard.core.names import normalize_name
from threecard.game.wager import Wager
from threecard.text.paytables.given import unknown_line, with_pays
from threecard.text.paytables.lines import Paytable
from threecard.text.paytables.shorthand import line_list, shorthand_pays


def read_paytable(table: Paytable, source: object) -> Wager | None:
    """Return the bet with the pays in `source`, or None if that is `none`.

    `source` is text, a list of shorthand numbers, or a mapping of each line's name to its pay.
    """
    with located(f"{table.bet.title} paytable"):
        text = ", ".join(map(str, source)) if isinstance(source, list | tuple) else str(source)
        require_small(text, "The text")
        if normalize_name(text) in ("none", "notoffered"):
            return None
        if text in table.known or re.fullmatch(r"[\d.%]+(-[\d.%]+){2,}", text):
            return with_pays(table, shorthand_pays(table, text), [])
        # The patterns of a paste take 40 ms to compile, and the bundled rules need none of them.
        from threecard.text.paytables.paste import read_lines, read_paste

        if isinstance(source, Mapping):
            lines = [(read_line_name(table, str(name)), str(pay)) for name, pay in source.items()]
            wager = read_lines(table, lines)
        else:
            wager = read_paste(table, text)
        if wager is None:
            raise PaytableError(
                f"No pays found in {quoted(source)}. Write one number for each of "
                f"{line_list(table)}, or lines such as '{table.title(table.keys[-1])} 40 to 1', "
                "or 'none'."
            )
    return wager


def known_paytables(table: Paytable) -> list[Wager]:
    """Return the bet with each of its paytables that casinos offer."""
    return [wager for text in table.known if (wager := read_paytable(table, text))]


def read_line_name(table: Paytable, label: str) -> str:
    """Return the key of the line that `label` names."""
    if key := table.find(label):
        return key
    raise unknown_line(table, label)
