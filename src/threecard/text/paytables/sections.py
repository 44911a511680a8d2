"""Divides a paste at its headings, and pairs the hands under each with their pays.

A row with a hand or a pay is read whole: any word on it that is not understood is a fault.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import normalize_name
from threecard.text.paytables.given import unknown_line
from threecard.text.paytables.lines import Paytable
from threecard.text.paytables.remarks import doubtful, is_remark
from threecard.text.paytables.tokens import OTHER_HANDS, Token, Tokenizer, of_kind

_TO_ONE = re.compile(r"(?i)(?<=\d) ?(?::|to) ?1(?![\d.])")


class Entry(NamedTuple):
    """A hand, and what stands beside it in each column."""

    key: str
    label: str  # The hand as it was written.
    cells: list[str]


class Row(NamedTuple):
    text: str
    tokens: list[Token]  # Only its hands and pays.

    @property
    def is_mixed(self) -> bool:
        return len({token.kind for token in self.tokens}) > 1


@dataclass
class Section:
    """What stands under one set of headings."""

    headings: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)
    # These matter only if the section is the one wanted.
    faults: list[PaytableError] = field(default_factory=list)

    def absorb(self, later: "Section") -> None:
        """Take in a section whose headings were only subheadings or a footer."""
        self.rows += later.rows
        self.footnotes += later.headings + later.footnotes
        self.faults += later.faults


def read_sections(table: Paytable, rows: list[str]) -> list[Section]:
    tokenizer = _tokenizer_for(table, rows)
    sections = [Section()]
    if len(rows) > 1 and normalize_name(rows[0]) in map(normalize_name, table.aliases):
        rows = [table.bet.title, *rows[1:]]
    for row in chain.from_iterable(_title_apart(tokenizer, row) for row in rows):
        section = sections[-1]
        tokens = tokenizer.tokens(row)
        if not is_remark(tokenizer, row):
            _add_row(table, section, row, tokens)
        elif not section.rows:
            section.headings.append(row)
        elif _is_footnote(row, tokens):
            section.footnotes.append(row)
        else:
            sections.append(Section([row]))
    if len(sections) > 1 and not sections[-1].rows:
        footer = sections.pop()
        sections[-1].absorb(footer)
    return sections


def _tokenizer_for(table: Paytable, rows: list[str]) -> Tokenizer:
    """Return one that expects pays first if most rows have them first. `1 pair` can be either."""
    tokenizer = Tokenizer(table)
    read = (Row(row, of_kind(tokenizer.tokens(row), "hand", "pay")) for row in rows)
    firsts = [row.tokens[0].kind for row in read if row.is_mixed]
    return Tokenizer(table, pay_first=firsts.count("pay") > firsts.count("hand"))


def _title_apart(tokenizer: Tokenizer, row: str) -> list[str]:
    """Make two rows of one such as `Ante Bonus: straight 1, trips 4`."""
    tokens = tokenizer.tokens(row)
    content = of_kind(tokens, "hand", "pay", "unknown")
    if content and content[0].kind != "unknown" and not is_remark(tokenizer, row):
        start = content[0].start
        title = row[:start]
        names_a_bet = of_kind(tokenizer.tokens(title), "this bet", "other bet")
        if ":" in title or (names_a_bet and len(of_kind(content, "pay")) > 1):
            return [title.replace("\t", " ").strip(), row[start:]]
    return [row]


def _is_footnote(row: str, tokens: list[Token]) -> bool:
    """Say whether a remark below a table belongs to it, or else heads another."""
    if of_kind(tokens, "this bet", "other bet") or "envy" in row.lower():
        return False
    is_a_sentence = len(tokens) > 5 and "\t" not in row and not row.endswith(":")
    is_an_aside = bool(re.match(r"\s*[*(]", row))
    return is_a_sentence or is_an_aside or all(token.kind == "filler" for token in tokens)


def _add_row(table: Paytable, section: Section, row: str, tokens: list[Token]) -> None:
    kept: list[Token] = []
    for token in of_kind(tokens, "hand", "pay"):
        # A hand may be said twice, as in `SF (Straight Flush)`.
        if not (kept and token.kind == "hand" and token[:2] == kept[-1][:2]):
            kept.append(token)
    if fault := _fault_in(table, row, tokens):
        section.faults.append(fault)
        # The page's form shows the row's hands, with their pays left to be typed.
        kept = of_kind(kept, "hand")
    if kept:
        section.rows.append(Row(row, kept))


def _fault_in(table: Paytable, row: str, tokens: list[Token]) -> PaytableError | None:
    hands = of_kind(tokens, "hand")
    for token, following in pairwise(tokens):
        is_a_longer_name = (token.kind, following.kind) == ("this bet", "hand") or (
            token.kind == "hand" and following.value.lower() == "bonus"
        )
        if is_a_longer_name and row[token.end : following.start] == " ":
            return unknown_line(table, row[token.start : following.end])
        if hands and re.match(r",\d+,\d\d?(?!\d)", row[following.start - 1 : following.end]):
            return PaytableError(
                f"A comma in {quoted(row)} can be read two ways. Write '40 to 1' or '2.5'."
            )
    for hand, following in pairwise(of_kind(tokens, "hand", "pay")):
        # `Losing flush` and `pair or lower` are not two lines.
        is_one_phrase = not re.search(r"[\t,;]| and ", row[hand.end : following.start])
        are_hands = hand.kind == following.kind == "hand" and hand.value != following.value
        if is_one_phrase and are_hands and OTHER_HANDS in (hand.value, following.value):
            return unknown_line(table, row[hand.start : following.end])
    unknown = of_kind(tokens, "unknown", "other bet")
    if len(hands) > 2:
        # A sentence may run from the best hand `down to` the least, naming each.
        unknown = [token for token in unknown if token.value.lower() != "down"]
    if not unknown:
        return None
    if not hands and len(tokens) < 7:
        label = of_kind(tokens, "unknown", "filler", "this bet", "other bet")
        return unknown_line(table, row[label[0].start : label[-1].end])
    return doubtful(row, row[unknown[0].start : unknown[-1].end])


def shorthand_in(table: Paytable, section: Section) -> str | None:
    """Return a section's numbers, if it holds nothing else."""
    text = " ".join(row.text.replace("\t", " ") for row in section.rows)
    # The lines of a scored game have numbers for names.
    are_lines = all(row.is_mixed and len(row.tokens) == 2 for row in section.rows)
    if are_lines or section.faults or len(table.shorthand) == 1:
        return None
    if not table.bet.progressive and len(_TO_ONE.findall(text)) > 1:
        text = _TO_ONE.sub("", text)
    return None if re.search(r"[^\W\d_]{2}", text) else text


def paired(table: Paytable, section: Section) -> list[Entry]:
    """Return each hand with its pays. A row that has both stands alone, and others run on."""
    entries: list[Entry] = []
    for is_mixed, group in groupby(_unnumbered(section.rows), lambda row: row.is_mixed):
        for row in group if is_mixed else [_joined(list(group))]:
            pays = [token.value for token in row.tokens]
            if of_kind(row.tokens, "hand"):
                entries += _entries_in(row)
            elif entries:
                entries[-1].cells.extend(pays)
            elif len(table.shorthand) == 1:
                entries.append(Entry(table.shorthand[0], table.bet.title, pays))
            else:
                message = f"{quoted(pays[0])} has no hand beside it. Write 'Flush 3 to 1'."
                section.faults.append(PaytableError(message))
    return entries


def _unnumbered(rows: list[Row]) -> list[Row]:
    """Take off a first column that only counts the rows, up or down."""
    if not all(len(row.tokens) > 2 and row.tokens[1].kind == "hand" for row in rows):
        return rows
    counting = [str(number) for number in range(1, len(rows) + 1)]
    if [row.tokens[0].value for row in rows] not in (counting, counting[::-1]):
        return rows
    return [row._replace(tokens=row.tokens[1:]) for row in rows]


def _joined(rows: list[Row]) -> Row:
    text = ""
    tokens = []
    for row in rows:
        for token in row.tokens:
            tokens.append(token._replace(start=token.start + len(text), end=token.end + len(text)))
        text += row.text + "\n"
    return Row(text, tokens)


def _entries_in(row: Row) -> Iterator[Entry]:
    """Pair each run of hands with the run of pays after it, or before it if pays come first."""
    runs = [list(run) for _, run in groupby(row.tokens, lambda token: token.kind)]
    leading = runs.pop(0) if runs[0][0].kind == "pay" else []
    hand_runs = runs[::2]
    pay_runs = runs[1::2]
    if len(hand_runs) == len(pay_runs):
        pay_runs[0] = leading + pay_runs[0]
    elif leading:
        pay_runs.insert(0, leading)
    else:
        pay_runs.append([])
    for hands, pays in zip(hand_runs, pay_runs, strict=True):
        cells = [pay.value for pay in pays]
        if len(hands) > 1 and len(cells) % len(hands):
            hands = [hand for hand in hands if hand.value != OTHER_HANDS] or hands
        for at, hand in enumerate(hands):
            if len(cells) % len(hands) == 0:
                own = cells[at :: len(hands)]
            elif hand == hands[-1] or _share_a_pay(row, hands):
                own = list(cells)
            else:
                own = []
            yield Entry(hand.value, row.text[hand.start : hand.end], own)


def _share_a_pay(row: Row, hands: list[Token]) -> bool:
    """Say whether hands are listed as in `straight or flush`. `Three aces or kings` is no list."""
    between = row.text[hands[-2].end : hands[-1].start]
    is_a_pair = {hand.value.startswith("pair-of") for hand in hands}
    return bool(re.search(r"(?i)\b(or|and)\b|[/&]", between)) and len(is_a_pair) == 1
