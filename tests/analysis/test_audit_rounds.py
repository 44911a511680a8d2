"""Which rows of a log make one round."""

import random

import pytest

import threecard as tc
from tests.oracle import poker

COLUMNS = ["round", "seat", "player", "dealer", "action", "ante", "net"]


def folded_rounds(seed, count, seats, **extra):
    chance, rows = random.Random(seed), []
    for number in range(1, count + 1):
        cards = chance.sample(poker.DECK, 3 + 3 * len(seats))
        for at, seat in enumerate(seats, 1):
            cells = [
                number,
                seat,
                poker.text(cards[3 * at : 3 * at + 3]),
                poker.text(cards[:3]),
                "fold",
                5,
                -5,
            ]
            rows.append(dict(zip(COLUMNS, cells, strict=True)) | extra)
    return rows


def as_text(rows, columns=COLUMNS):
    return "".join(
        ",".join(map(str, cells)) + "\n"
        for cells in (columns, *(map(row.get, columns) for row in rows))
    )


@pytest.fixture
def audit(tmp_path):
    def run(text):
        (tmp_path / "log").write_text(text)
        return tc.audit("standard", tmp_path / "log")

    return run


def found(audit):
    return [(finding.line, finding.kind) for finding in audit.findings]


@pytest.mark.parametrize("labels", [["seat"], ["round"], [], ["Hand #", "seat"], ["name"]])
def test_a_shared_dealer_is_counted_once_however_the_rows_are_labelled(audit, labels):
    rows = [
        row | {"Hand #": row["round"], "name": row["seat"]} for row in folded_rounds(1, 120, "ABCD")
    ]
    labelled, result = audit(as_text(rows)), audit(as_text(rows, [*labels, *COLUMNS[2:]]))
    assert result.findings == ()
    assert result.tests[:4] == labelled.tests[:4]
    if labels in (["round"], []):
        assert [seat.at_least for seat in result.seats] == [None]
        assert "needs a seat column" in result.notes[-1]
    else:
        assert result.seats == labelled.seats


def test_a_number_for_each_hand_does_not_count_the_dealer_again(audit):
    rows = folded_rounds(1, 120, "ABCD")
    assert (
        audit(as_text([row | {"round": at} for at, row in enumerate(rows)])).tests
        == audit(as_text(rows)).tests
    )


def test_a_dealer_who_always_holds_the_same_hand_is_still_flagged(audit):
    rows = [
        row | {"dealer": "As Ah Ad"}
        for row in folded_rounds(1, 200, "A")
        if "A" not in row["player"]
    ]
    findings = audit(as_text(rows, COLUMNS[:1] + COLUMNS[2:])).findings
    assert any(finding.reason.startswith("The dealer's cards") for finding in findings)


def test_seats_with_no_round_number_still_share_a_deck(audit):
    rows = folded_rounds(1, 3, "AB")
    rows[3]["player"] = rows[2]["player"]
    assert found(audit(as_text(rows, COLUMNS[1:]))) == [(5, "impossible")]


def test_joined_logs_and_several_tables_may_repeat_numbers(audit):
    ann, bob = folded_rounds(1, 30, ["Ann"], table=1), folded_rounds(2, 30, ["Bob"], table=2)
    mixed = [row for pair in zip(ann, bob, strict=True) for row in pair]
    for text in (
        as_text(ann) + as_text(bob),
        as_text(mixed, [*COLUMNS, "table"]),
        as_text(ann + folded_rounds(2, 30, ["Ann"])),
    ):
        assert (audit(text).rounds, audit(text).findings) == (60, ())


def test_a_page_header_inside_a_round_does_not_split_it(audit):
    first, second = folded_rounds(1, 1, "AB")
    assert found(audit(as_text([first]) + as_text([second | {"player": first["player"]}]))) == [
        (4, "impossible")
    ]


def test_a_log_sorted_by_seat(audit):
    rows = sorted(folded_rounds(1, 2, "AB"), key=lambda row: row["seat"])
    assert found(audit(as_text(rows))) == []
    rows[2] |= {"player": "As 8h 5c", "dealer": "Jh 7c 4d"}
    assert found(audit(as_text(rows))) == [(4, "impossible")]


def test_the_odd_dealers_hand_is_blamed_and_the_other_seats_are_still_checked(audit):
    rows = folded_rounds(1, 1, "ABCD")
    rows[0] |= {"player": "As 8h 5c", "dealer": "Jh 7c 4d"}
    rows[2]["net"] = 95
    assert found(audit(as_text(rows))) == [(2, "impossible"), (4, "mispayment")]


@pytest.mark.parametrize(
    ("royal", "kind", "numbered"),
    [
        ("Ah Kh Qx,2c 5d 9h", "unreadable", True),
        ("Ah Kh Qx,2c 5d 9h", "unreadable", False),
        ("Ah Kh Qh,2c 5d 9s", "impossible", True),
    ],
)
def test_a_royal_that_cannot_be_settled_does_not_make_its_neighbours_envy_a_mispayment(
    audit, royal, kind, numbered
):
    rows = [
        "round,seat,player,dealer,progressive,envy,net",
        f"1,1,{royal},1,,499",
        "1,2,3c 6d Th,2c 5d 9h,1,25,24",
        "1,3,4c 7d Jh,2c 5d 9h,1,25,24",
    ]
    assert found(audit("\n".join(row if numbered else row.partition(",")[2] for row in rows))) == [
        (2, kind)
    ]
