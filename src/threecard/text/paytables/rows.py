"""Tidies pasted text into rows whose cells are parted by tabs, whatever printed it."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import compress, groupby

from threecard.core.amounts import FOOTNOTE_MARKS

_FRACTIONS = str.maketrans({"½": ".5", "¼": ".25", "¾": ".75"})
_MARKS = str.maketrans("−–—‑’×\xa0", "----'x ", "\ufeff\ufe0f\u200b")
_REPLACEMENTS = {
    # A side bet does not look at the dealer unless its lines say so.
    r"(?i),? (?:regardless of|independent of|whatever|no matter what|whether or not"
    r"|even (?:if|when)(?: you lose to)?) the dealer"
    r"(?:'s| hand| cards| has| holds| wins| qualifies| does not qualify| or not)*": "",
    # What other casinos pay is no part of this table.
    r"(?i)\((?:(?:some|other|many|most|a few) (?:casinos|tables)|formerly|used to)\b[^()]*\)"
    r"|\([^()]* (?:elsewhere|(?:at|in) (?:some|other) casinos)\)|\((?:where|if) offered\)": "",
    r"(?i)</t[dh]>": "\t",
    r"(?i)</?(?:table|thead|tbody|t[rdh])>": "",
    r"(?i)\b(to|for) one\b": r"\1 1",
    r"(?i)\b(?:even[ -]money|evens)[ ,(]+1 ?(?:to|[:/-]) ?1\b\)?"
    r"|\b1 ?(?:to|[:/-]) ?1[ ,(]+(?:even[ -]money|evens)\)?": "1 to 1",
    # Dotted leaders, arrows and Markdown's emphasis and quotes.
    r"(?m)[.·_=](?: ?[.·_=]){2,}+|-{3,}+|\*\*|[-=]>|^>": " ",
    # Cells that were run together, as in `Flush3 to 1Pair`.
    r"(?<=\d)(?=[A-Za-z]{4})|(?<=[ :]1)(?=[2-6] (?i:of|card|pair))": " ",
    # Bullets.
    r"(?m)^ *(?:#?\d{1,2}\.|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|[-•*]) +(?=\w)": "",
}
# Two rows that differ only in a score, as `Any 20 pays 2` and `Any 19 pays 2`, may be one line.
_TWO_SCORES = re.compile(r"(?m)^(?=(([^\d\n]*)(\d+)([^\d\n].*)\n\2(\d+)\4)$)")
_ILLUSTRATION = re.compile(r"(?i)examples?|casinos?|seen at|found at|where|source")


def tidy_rows(text: str, is_hand: Callable[[str], object]) -> list[str]:
    """Return the rows that hold anything. A grid with its hands across the top is turned."""
    text = FOOTNOTE_MARKS.sub("", text).translate(_FRACTIONS)
    text = unicodedata.normalize("NFKC", text).translate(_MARKS)
    for pattern, replacement in _REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text)
    text = "\n".join(line for line in text.splitlines() if re.search(r"\w", line))
    for pair in _TWO_SCORES.finditer(text):
        if is_hand(name := pair.expand(r"\3 or \5")):
            text = text.replace(pair[1], pair[2] + name + pair[4])
    lines = text.splitlines()
    records = _as_csv(lines, ",") or _as_csv(lines, ";") or list(map(_printed_cells, lines))
    return [
        "\t".join(cells)
        for _, grid in groupby(records, len)
        for cells in _upright(list(grid), is_hand)
    ]


def _as_csv(lines: list[str], delimiter: str) -> list[list[str]] | None:
    """Return the cells that are in use, if the lines are a CSV file with a row of headings."""
    records = [next(csv.reader([line], delimiter=delimiter), []) for line in lines]
    wide = [cells for cells in records if len(cells) > 1]
    if len(wide) < 2 or len(set(map(len, wide))) > 1:
        return None
    headings = wide[0]
    if re.match(r"\W*\d", headings[-1]) or (len(headings) == 2 and re.search(r"\d", headings[0])):
        return None
    used = [any(map(str.strip, column)) for column in zip(*wide, strict=True)]
    return [list(compress(cells, used)) if len(cells) > 1 else cells for cells in records]


def _printed_cells(line: str) -> list[str]:
    """Split a line at its tabs, its bars and its runs of spaces."""
    line = line.replace('"', " ").strip().strip("|")
    return re.split(r" *[|\t] *| {2,}", line.strip(" "))


def _upright(grid: list[list[str]], is_hand: Callable[[str], object]) -> Iterator[list[str]]:
    """Yield a grid's rows with a hand to each, and without its columns of examples or casinos."""
    shown = [not _ILLUSTRATION.fullmatch(heading.strip()) for heading in grid[0]]
    if len(shown) > 2:
        grid = [list(compress(cells, shown)) for cells in grid]
    hands_on_top = sum(bool(is_hand(cell)) for cell in grid[0])
    if len(grid) > 1 and hands_on_top > max(2, len(grid[0]) / 2):
        yield from map(list, zip(*grid, strict=True))
    else:
        yield from grid
