"""A log gives the same result however it was saved."""

import csv
import io

import openpyxl
import pytest

import threecard as tc
from tests.helpers import DATA, cli, cli_json
from threecard.logs import limits

HEADER = ["round", "player", "dealer", "action", "ante", "pair_plus", "net"]
ROWS = [
    ["1", "Ks 9h 4c", "Jh 7c 3d", "play", "2.50", "", "2.50"],
    ["2", "Ks 9s 4s", "Qh 7c 3d", "play", "1000", "5", "2020"],  # mispaid by 5
    ["3", "7s 5h 2c", "Jh Tc 3d", "fold", "10", "2.50", "-12.50"],
]


def as_csv(rows, delimiter=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def each_cell(change, columns=range(7)):
    return [
        HEADER,
        *(
            [change(cell) if at in columns and cell else cell for at, cell in enumerate(row)]
            for row in ROWS
        ),
    ]


CLEAN = as_csv([HEADER, *ROWS])
AMOUNTS = (4, 5, 6)
SAVED = {
    "tsv": as_csv([HEADER, *ROWS], "\t").encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": as_csv([HEADER, *ROWS], "\t", "\r\n").encode("utf-16"),
    "euros in windows-1252": as_csv(
        each_cell(lambda cell: f"{cell} €".replace(".", ","), AMOUNTS), ";"
    ).encode("cp1252"),
    "dollars": as_csv(
        each_cell(
            lambda cell: f"(${-float(cell):,.2f})" if "-" in cell else f"${float(cell):,.2f}",
            AMOUNTS,
        )
    ).encode(),
    "headers": as_csv(
        [
            ["Round #", " Player Cards", "DEALER", "Decision", "Ante ($)", "Pair Plus", "Net Win"],
            *ROWS,
        ]
    ).encode(),
    "order and extras": as_csv(
        [[*row[::-1], "note, with a comma"] for row in (HEADER, *ROWS)]
    ).encode(),
    "raise": CLEAN.replace("play,", "Raise,", 1)
    .replace("play,", "call,")
    .replace("fold", "F")
    .encode(),
    "names beside cards": as_csv(
        [
            ["player", "Player cards", "Dealer cards", *HEADER[3:], "game"],
            *(["Sam", *row[1:], "3CP"] for row in ROWS),
        ]
    ).encode(),
    "thousands points": CLEAN.replace(",", ";")
    .replace(".", ",")
    .replace("1000", "1.000")
    .replace("2020", "2.020")
    .encode(),
    "three decimals": CLEAN.replace(".50", ".500").encode(),
    "fenced": (CLEAN + "```\n").encode(),
    "P": CLEAN.replace("play,", "P,").encode(),
    "symbols": as_csv(
        each_cell(lambda cell: cell.replace("s", "♠").replace("T", "10").upper(), (1, 2))
    ).encode(),
    "padded": CLEAN.replace(",", " , ").encode(),
    "empty rows at the end": (CLEAN + "\n,,,,,,\n \n").encode(),
}


def summary(path):
    audit = tc.audit("standard", path)
    return (
        audit.rounds,
        [(f.line, f.kind, f.due_cents, f.paid_cents) for f in audit.findings],
        audit.seats[0].net_cents,
    )


def write(tmp_path, content):
    (path := tmp_path / "log").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return path


@pytest.mark.parametrize("content", [CLEAN, *SAVED.values()], ids=["clean", *SAVED])
def test_as_people_save_it(tmp_path, content):
    assert summary(write(tmp_path, content)) == (3, [(3, "mispayment", 201_500, 202_000)], 201_000)


def test_lines_are_numbered_as_an_editor_shows_them(tmp_path):
    rows = [
        ["Table 7, player and dealer log"],
        [],
        [*HEADER, "note"],
        [*ROWS[0], "two\nlines"],
        [],
        ROWS[1],
        [*HEADER, "note"],
        ROWS[2],
    ]
    assert summary(write(tmp_path, as_csv(rows)))[:2] == (3, [(7, "mispayment", 201_500, 202_000)])


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Cover sheet"])
    page = book.create_sheet("Rounds")
    for row in (
        ["A title"],
        [],
        HEADER,
        *([*row[:4], *(float(cell) if cell else None for cell in row[4:])] for row in ROWS),
    ):
        page.append(row)
    book.save(tmp_path / "log.xlsx")
    assert summary(tmp_path / "log.xlsx") == (3, [(5, "mispayment", 201_500, 202_000)], 201_000)


def test_the_known_rounds_audit_clean():
    assert cli_json("audit", DATA / "rounds.csv")["findings"] == []


@pytest.mark.parametrize(
    ("row", "kind", "cause"),
    [
        ("4,Ks 9h 4c,Ks 7c 3d,play,10,,10", "impossible", "Ks (the king of spades) appears twice"),
        ("4,Ks 9h,Jh 7c 3d,play,10,,10", "impossible", "needs 3 cards"),
        (
            "3,7s Ah Ad,Jh Tc 3d,play,10,,10",
            "impossible",
            "7s (the seven of spades) is also dealt on line 4",
        ),
        ("3,As Ah Ad,Jh Tc 4d,fold,10,,-10", "impossible", "dealer's hand differs"),
        (",7s Ah Ad,Jh Tc 3d,play,10,,10", "impossible", "is also dealt on line 4"),
        ("4,,Jh 7c 3d,play,,,", "unreadable", "no stake"),
        ("4,Ks 9h 4x,Jh 7c 3d,play,10,,10", "unreadable", "player: Cannot read a card"),
        ("4,Ks 9h 4c,Jh 7c 3d,,10,,10", "unreadable", "needs an action"),
        ("4,Ks 9h 4c,Jh 7c 3d,play,10,,", "unreadable", "net is empty"),
        ("4,Ks 9h 4c,Jh 7c 3d,play,2,50,,2,50", "unreadable", "more cells than the header"),
        ("Carried,,,,,,2010", "unreadable", "no stake"),
        ("see over", "unreadable", "not a round"),
    ],
)
def test_no_row_is_skipped_silently(tmp_path, row, kind, cause):
    result = cli_json("audit", write(tmp_path, f"{CLEAN}{row}\n"), status=1)
    finding = result["findings"][-1]
    assert (result["rounds"], finding["line"], finding["kind"]) == (4, 5, kind)
    assert cause in finding["reason"]


@pytest.mark.parametrize("delimiter", ";\t|")
def test_an_ambiguous_amount_names_its_line(tmp_path, delimiter):
    text = CLEAN.replace(",", delimiter).replace(".50", "").replace("1000", "1.000")
    finding = tc.audit("standard", write(tmp_path, text)).findings[0]
    assert (finding.line, finding.kind) == (3, "unreadable")
    assert "'1.000' could have a decimal point or a thousands mark" in finding.reason


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "No header found"),
        (CLEAN.replace("net", "nett"), "Line 1: the header has no column for net"),
        (CLEAN.replace("round", "Ante"), "could both be ante"),
        (CLEAN.replace("action", "remark"), "none for action"),
        (CLEAN.replace("2.50\n2", '"2.50\n2'), "Line 2: a quotation mark is not closed"),
        (
            as_csv([["Title"], ROWS[1], HEADER, ROWS[0]]),
            "Line 2 holds a round, but is above the header on line 3",
        ),
        (b"PK\x03\x04 broken", "not a workbook"),
        (bytes(range(256)) * 9, "No header found"),
    ],
    ids=range(8),
)
def test_files_that_are_not_logs(tmp_path, content, cause):
    ran = cli("audit", write(tmp_path, content))
    assert ran.status == 2
    assert cause in ran.err


def test_a_log_beyond_the_limit_is_refused_before_it_is_read(tmp_path):
    assert (
        "5,000,000 rows"
        in cli("audit", write(tmp_path, CLEAN + "\n" * (limits.MOST_ROWS + 5000))).err
    )


def test_a_wrapped_header_cell(tmp_path):
    wrapped = as_csv([[*HEADER[:5], "pair\nplus", "net"], *ROWS])
    assert summary(write(tmp_path, wrapped))[:2] == (3, [(4, "mispayment", 201_500, 202_000)])


def test_a_later_header_may_name_other_columns(tmp_path):
    longer = as_csv([["seat", *HEADER[::-1]], *(["1", *row[:0:-1], "1" + row[0]] for row in ROWS)])
    assert summary(write(tmp_path, CLEAN + longer))[:2] == (
        6,
        [(3, "mispayment", 201_500, 202_000), (7, "mispayment", 201_500, 202_000)],
    )


def test_a_log_with_no_rounds_is_not_called_correct(tmp_path):
    assert "nothing was checked" in cli("audit", write(tmp_path, as_csv([HEADER]))).out


def saved_workbook(tmp_path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "log.xlsx")
    return tmp_path / "log.xlsx"


def test_a_carriage_return_in_a_workbooks_header(tmp_path):
    header = [*HEADER[:5], "Pair_x000D_\nPlus", "Net_x000D_"]
    path = saved_workbook(tmp_path, [header, *ROWS])
    assert summary(path) == summary(write(tmp_path, CLEAN))


def test_a_formula_with_no_stored_value_is_unreadable(tmp_path):
    path = saved_workbook(tmp_path, [HEADER, ROWS[0], [*ROWS[2][:5], "=5/2", "-12.50"]])
    (finding,) = tc.audit("standard", path).findings
    assert (finding.line, finding.kind) == (3, "unreadable")
    assert "pair-plus is a formula with no stored value" in finding.reason


def test_a_name_in_windows_1252_far_down_a_log(tmp_path):
    rows = [["name", *HEADER[1:]], *[["Al", *ROWS[0][1:]]] * 200, ["Zoë", *ROWS[2][1:]]]
    audit = tc.audit("standard", write(tmp_path, as_csv(rows).encode("cp1252")))
    assert [seat.seat for seat in audit.seats] == ["Al", "Zoë"]


def test_an_action_with_no_ante_is_sound_if_the_side_bets_explain_the_net(tmp_path):
    row = ["1", "Ks 9s 4s", "Qh 7c 3d", "play", "", "5", "15"]
    assert tc.audit("standard", write(tmp_path, as_csv([HEADER, row]))).findings == ()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_wrapped_cell_a_blank_line_and_a_second_header_keep_the_line_numbers(ending):
    lines = [
        "round,player,dealer,action,ante,net,note",
        f'1,Ks 9h 4c,Jh 7c 3d,play,10,11,"wrapped{ending}note"',
        "2,Ks 9h 4c,Jh 7c 3d,play,10,11,",
        "",
        "note,player,dealer,action,net,ante,round",
        ",Ks 9h 4c,Jh 7c 3d,play,6,5,3",
    ]
    audit = tc.audit("standard", io.BytesIO(ending.join(lines).encode()))
    assert [(one.line, one.paid_cents) for one in audit.findings] == [
        (2, 1100),
        (4, 1100),
        (7, 600),
    ]
