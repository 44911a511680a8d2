"""Pairs the hands in pasted text with its pays: whichever stand next to one another, or in the same order."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple, cast

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import listed, normalize_name
from threecard.text.notation.hand_names import misspelling
from threecard.text.paytables.paste_tokens import NEUTRAL, REST, Token, tokens_of
from threecard.text.rule_files.templates import Template

_HARMLESS = re.compile(
    r"(?i)an?|the|and|or|on|for|at|of|with|if|when|is|are|be|will|it|your?|player|hands?|pay(s|ing|outs?)?|paid|out|"
    r"(win|get|receive|return|hold|make|hit)s?|odds|any|have|has|dealt|while|whereas|then|finally|down|to|bet|wager|x|in"
)
_NARROWS = re.compile(
    r"(?i)or (?:better|higher)|\b(?:less|lower|below|not|without|only|except|up to|max\w*|cap\w*|limit\w*|dealer|"
    r"jacks|queens|kings|aces|tens|\w+(?:ades|earts|monds|lubs))\b"
)
_ASIDE = re.compile(
    r"(?i)\s*[*(]|\W*(house|edge|total|return|rtp|payback|hit |st\w*d|variance|source|note|max|minim)"
)
_ELSEWHERE = re.compile(
    r"(?i)\([^()]*\b(?:casinos|tables|elsewhere|sometimes|formerly|used to)\b[^()]*\)"
)
_TITLE_WORD = re.compile(
    r"(?i)^#|\b(pay ?tables?|table|payouts?|pays?|schedule|version|poker|plus|casino|updated|exported|revised|"
    r"effective|card bonus|ties?|if|when|ante|play)\b"
)
_HAND_WORD = re.compile(r"(?i)royal|straight|flush|pair|kind|trips|quads|house|colou?r|aces|suited")
ODDS = re.compile(r"(?i)\d ?(to|for|[:/-]) ?[12]\b(?![:/-]\d)")


class Entry(NamedTuple):
    key: str  # of the template's line
    label: str  # as written
    cells: list[str]


@dataclass
class Section:
    """What stands under one set of headings."""

    headings: list[str] = field(default_factory=list)
    items: list[list[Entry | str]] = field(
        default_factory=list
    )  # [row]: its hands, as yet with no cells, and pays
    remarks: list[str] = field(default_factory=list)  # what was passed over
    fault: PaytableError | None = None  # which matters only if this section is the one wanted
    row_titles: list[str] = field(default_factory=list)  # of the rows that hold pays alone


def read_sections(template: Template, rows: list[str]) -> list[Section]:
    elsewhere, rows = (
        [_ELSEWHERE.findall(row) for row in rows],
        [_ELSEWHERE.sub("", row) for row in rows],
    )
    read = [tokens_of(template, row) for row in rows]
    orders = [
        kinds[0]
        for tokens in read
        if len(set(kinds := [one.kind for one in tokens if one.kind != "word"])) > 1
    ]
    if orders.count("pay") > orders.count("hand"):
        read = [tokens_of(template, row, pay_first=True) for row in rows]
    sections = [Section()]
    for row, tokens, asides in zip(rows, read, elsewhere, strict=True):
        section = sections[-1]
        section.remarks += asides
        if not _is_prose(template, row, tokens, first=not section.items):
            _take_row(template, section, row, tokens)
        elif section.items and (
            _ASIDE.match(row) or (len(row.split()) >= 6 and "\t" not in row and row[-1] != ":")
        ):
            section.remarks.append(row)
        elif section.items:
            sections.append(Section([row]))
        else:
            section.headings.append(row)
    if len(sections) > 1 and not sections[-1].items and not sections[-1].fault:
        sections[-2].remarks += sections.pop().headings
    return sections


def _strange(tokens: Iterable[Token]) -> list[Token]:
    return [
        token for token in tokens if token.kind == "word" and not _HARMLESS.fullmatch(token.value)
    ]


def _is_prose(template: Template, row: str, tokens: list[Token], *, first: bool) -> bool:
    """Whether it is a heading or a remark, and no part of the table."""
    hands, pays = (
        [token for token in tokens if token.kind == kind and token.value]
        for kind in ("hand", "pay")
    )
    if normalize_name(row) in map(normalize_name, (template.blank.title, *template.aliases)):
        return not hands or (first and len(template.shorthand) > 1)
    if not (pays and hands):
        strange, is_titled = _strange(tokens), bool(_TITLE_WORD.search(row) or _ASIDE.match(row))
        if hands:
            if (
                re.search(r"(?i)\b(to|for) 1\b", row) and not is_titled
            ):  # a line whose pay we could not read
                return False
            return len(strange) > len(hands) // 3 and (is_titled or first or len(row.split()) >= 6)
        if strange and not pays:  # such as a title, which a spreadsheet pads with empty cells
            return True
        if not pays or not strange or len(pays) > 2 + len(strange):
            return not any(token.kind == "pay" for token in tokens) or (
                len(pays) == 1 and is_titled and not ODDS.search(row)
            )
        ends_in_a_pay = pays[-1] in (tokens[0], tokens[-1])
        if ends_in_a_pay and _HAND_WORD.search(row) and not is_titled:  # a hand that we do not know
            return False
        return not ends_in_a_pay or len(row.split()) >= 6 or is_titled
    return bool(_ASIDE.match(row) and _strange(tokens)) or (
        len(_strange(tokens)) > 4 * len(hands) and not ODDS.search(row)
    )


def _without_descriptions(row: str, tokens: list[Token]) -> Iterator[Token]:
    """In `straight flush: three suited cards in sequence`, the second hand's name is only a word."""
    described = waiting = False  # whether a hand has had other words, and no pay yet
    for token in tokens:
        if token.kind == "hand" and described:
            yield token._replace(kind="word", value=row[token.start : token.end])
            continue
        waiting = waiting if token.kind == "word" else token.kind == "hand"
        described = (
            waiting
            and (described or bool(_strange([token])))
            and sum(one.kind == "pay" for one in tokens) == 1
        )
        yield token


def _take_row(template: Template, section: Section, row: str, tokens: list[Token]) -> None:
    items: list[Entry | str] = []
    tokens = list(_without_descriptions(row, tokens))
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.kind == "word")]
    for at, run in enumerate(runs):
        if run[0].kind != "word":
            items += (
                Entry(one.value, row[one.start : one.end], []) if one.kind == "hand" else one.value
                for one in run
            )
        elif _strange(run):
            before, after = (
                runs[at - 1][-1] if at else None,
                runs[at + 1][0] if runs[at + 1 :] else None,
            )
            section.fault = section.fault or _doubt(template, row, tokens, run, before, after)
            (section.remarks if at else section.row_titles).append(row[run[0].start : run[-1].end])
    if section.fault and not any(isinstance(item, Entry) for item in items):
        return  # its pay belongs to no hand that we know
    keys = [item.key if isinstance(item, Entry) else None for item in items]
    if re.search(r"\(", row):  # a hand may be said again in brackets, as in `SF (Straight Flush)`
        items = [
            item
            for at, item in enumerate(items)
            if not (at and keys[at] and keys[at] == keys[at - 1])
        ]
    section.items.append(items)


def _doubt(
    template: Template,
    row: str,
    tokens: list[Token],
    run: list[Token],
    before: Token | None,
    after: Token | None,
) -> PaytableError | None:
    """Words that could make a hand another one, or change its pay, are never passed over."""
    words, pays = (
        row[run[0].start : run[-1].end],
        [token for token in tokens if token.kind == "pay"],
    )
    if not any(token.kind == "hand" for token in tokens):
        rest = row[: pays[0].start] if pays and run[0].start < pays[0].start else words
        return None if len(pays) > 2 else unknown_line(template, rest.strip(" \t:=-.,;"))
    aside = row[run[0].start :].partition(")")[0]
    if before and re.search(r"\(\s*$", row[: run[0].start]) and _NARROWS.search(aside):
        advice = (
            "Remove it; a cap is the rule max-win"
            if re.search(r"\d", aside)
            else "Remove it if it does not"
        )
        return PaytableError(
            f"In {quoted(' '.join(row.split()))}, {quoted(aside)} may change the pay. {advice}."
        )
    strange = _strange(run)
    touches = [
        hand
        for hand, word in ((before, run[0]), (after, run[-1]))
        if hand
        and hand.kind == "hand"
        and word in strange
        and not row[min(hand.end, word.end) : max(hand.start, word.start)].strip(" ")
        and not NEUTRAL.match(row, word.start)
    ]
    between_pays = (
        before
        and after
        and before.kind == after.kind == "pay"
        and "\t" not in row
        and len(pays) < 3
    )
    if touches or between_pays or (_NARROWS.search(words) and ":" not in row[run[-1].end :][:1]):
        ends = [run[0].start, run[-1].end, *(end for hand in touches for end in hand[2:])]
        return unknown_line(template, row[min(ends) : max(ends)])
    return None


def paired(template: Template, section: Section) -> list[Entry]:
    """A row with both hands and pays stands alone. The rows between such rows are read as one."""
    entries: list[Entry] = []
    for mixed, rows in groupby(
        section.items, lambda items: len({isinstance(item, Entry) for item in items}) > 1
    ):
        for items in rows if mixed else [list(chain.from_iterable(rows))]:
            if any(isinstance(item, Entry) for item in items):
                entries += _in_turn(items)
            elif (
                entries or len(template.shorthand) == 1
            ):  # they run on from the row above, or need no hand
                entries = entries or [Entry(template.shorthand[0], template.blank.title, [])]
                entries[-1].cells.extend(map(str, items))
            else:
                section.fault = section.fault or PaytableError(
                    f"{quoted(items[0])} has no hand beside it. Write 'Flush 3 to 1'."
                )
    return entries


def _in_turn(items: list[Entry | str]) -> list[Entry]:
    runs = [list(run) for _, run in groupby(items, lambda item: isinstance(item, Entry))]
    leading = [] if isinstance(runs[0][0], Entry) else runs.pop(0)
    hands, pays = runs[::2], runs[1::2]
    if len(hands) > len(pays):
        pays = [leading, *pays] if leading else [*pays, []]
    elif not (
        len(leading) == 1 and re.fullmatch(r"\d\d?", str(leading[0]))
    ):  # which only numbers the row
        pays[0] = leading + pays[0]
    entries = []
    for own, cells in zip(hands, pays, strict=True):
        named, texts = cast(list[Entry], own), list(map(str, cells))
        if len(named) > 1 and len(texts) % len(named) and not (len(texts) == 1 and len(items) < 5):
            named = [one for one in named if one.key != REST]
        shared = (
            len(named) > 1 and len(texts) == 1 and len(runs) + bool(leading) == 2
        )  # `straight or flush: 5`
        for at, hand in enumerate(named):
            whole = (
                texts[at :: len(named)]
                if len(texts) % len(named) == 0
                else texts * (shared or at == len(named) - 1)
            )
            entries.append(hand._replace(cells=whole))
    return entries


def unknown_line(template: Template, label: str) -> PaytableError:
    meant = misspelling(label, template.labels)
    hint = f" Did you mean {template.title(meant)!r}?" if meant else ""
    choices = listed(map(template.title, template.usual), "or")
    error = PaytableError(
        f"{quoted(label)} is not a line of {template.blank.title}.{hint} Use {choices}; or remove that line."
    )
    error.understood = {meant: ""} if meant else None
    return error
