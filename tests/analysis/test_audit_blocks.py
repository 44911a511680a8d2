"""The quick ways to read a column agree with the plain ones, or stand aside."""

import csv
import io
import random

import numpy as np
import pytest

import threecard as tc
from threecard.cards.deck import DECK, card_texts
from threecard.logs import rows, sheet
from threecard.logs.blocks import fitted, plain_block
from threecard.logs.cells import Memo
from threecard.logs.packing import packed, packed_from_notation
from threecard.text.notation.cards import read_cards

CELLS = ["", "1", "10", "12345678", "123456789", "123456788", "Q♠ 6♥", "Q♠ 6♦", "play ", "x" * 248]
ODD = [" 1", '"a,b"', "a\rb", "a\0", "a,b", "a\nb", "y" * 249]


def test_a_plain_block_holds_what_the_csv_module_reads():
    rng, plain = random.Random(1), 0
    for _ in range(300):
        table = [rng.choices(CELLS, k=3) for _ in range(rng.randint(1, 9))]
        if is_odd := rng.random() < 0.4:
            rng.choice(table)[rng.randrange(3)] = rng.choice(ODD)
        ending = rng.choice(["\n", "\r\n"])
        text = ending.join(map(",".join, table)) + rng.choice([ending, ""])
        block = plain_block(text, ",", 3, 7)
        assert (block is None) == is_odd
        if block:
            plain += 1
            read = list(csv.reader(io.StringIO(text, newline=""), skipinitialspace=True))
            assert [block.row(at) for at in range(len(block.lines))] == read
            assert block.lines.tolist() == list(range(7, 7 + len(read)))
            assert block.texts(1) == [row[1] for row in read]
            assert block.distinct(2) == {row[2] for row in read}
            assert block.looked_up(Memo(hash), [2, 0]).tolist() == [
                hash((row[2], row[0])) for row in read
            ]
    assert plain > 100


def from_notation(texts):
    characters = np.array([text.encode() for text in texts]).view(np.uint8).reshape(len(texts), -1)
    return packed_from_notation(characters).tolist()


def test_our_notation_is_read_by_column():
    rng = random.Random(2)
    hands = [" ".join(card_texts(rng.sample(DECK, rng.randint(1, 6)))) for _ in range(500)]
    assert from_notation(hands) == [packed(read_cards(hand)) for hand in hands]


def test_any_other_notation_is_left_to_the_card_reader():
    others = [
        "",
        "Q",
        "Qs ",
        "Qs 6",
        "Qs6h",
        "Qs  6h",
        "Qs 6h Qs",
        "qs 6h",
        "10s 6h",
        "Qs,6h",
        "Qs 6hh",
        "Q♠ 6♥",
        "?? 6h",
    ]
    assert from_notation(others) == [0] * len(others)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("characters", [1, 50, 333, 1 << 20])
def test_where_a_block_ends_changes_no_finding(monkeypatch, characters, ending):
    """Plain lines, with a wrapped cell, a blank line and a second header among them."""
    monkeypatch.setattr(sheet, "_CHARACTERS_AT_ONCE", characters)
    monkeypatch.setattr(sheet, "_ROWS_AT_ONCE", sheet._ROWS_BETWEEN_LOOKS)
    lines = ["round,player,dealer,action,ante,net,note"]
    lines += [
        f"{number},Ks 9h 4c,Jh 7c 3d,play,10,{11 if number % 50 == 0 else 10},"
        for number in range(1, 151)
    ]
    lines[70] += f'"wrapped{ending}note"'
    lines += ["", "note,player,dealer,action,net,ante,round"]
    lines += [
        f",Ks 9h 4c,Jh 7c 3d,play,{6 if number == 200 else 5},5,{number}"
        for number in range(151, 221)
    ]
    audit = tc.audit("standard", io.BytesIO(ending.join(lines).encode()))
    assert audit.rounds == 220
    wrong = [
        (found.line, found.due_cents, found.paid_cents)
        for found in audit.findings
        if found.kind != "review"
    ]
    assert wrong == [(51, 1000, 1100), (102, 1000, 1100), (152, 1000, 1100), (204, 500, 600)]


def test_a_header_that_keeps_changing_does_not_make_the_work_grow_by_squares(monkeypatch):
    looked_at = []
    monkeypatch.setattr(
        rows,
        "fitted",
        lambda block, width: looked_at.append(len(block.lines)) or fitted(block, width),
    )
    headers = ("round,player,dealer,action,ante,net", "round,player,dealer,action,net,ante")
    lines = [
        line for n in range(200) for line in (headers[n % 2], f"{n},Ks 9h 4c,Jh 7c 3d,play,10,10")
    ]
    assert tc.audit("standard", io.StringIO("\n".join(lines))).rounds == 200
    assert len(lines) <= sum(looked_at) < 10 * len(lines)
