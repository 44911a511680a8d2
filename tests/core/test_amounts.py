from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from threecard.core.amounts import (
    MAX_CENTS,
    credits,
    read_cents,
    read_chance,
    read_count,
    read_rounds,
)
from threecard.core.errors import AmountError, FileError
from threecard.core.files import replacing

CENTS = {
    **{
        "10": 1000,
        "$10": 1000,
        "2.50": 250,
        "2,50": 250,
        "2,5": 250,
        "1,000": 100_000,
        "1,000.50": 100_050,
    },
    **{
        "1.000,50": 100_050,
        "1 000": 100_000,
        "10 €": 1000,
        ".5": 50,
        "1e9": 10**11,
        "2k": 200_000,
        "0.10": 10,
    },
}


@pytest.mark.parametrize(("text", "cents"), CENTS.items())
def test_amounts(text, cents):
    assert read_cents(text) == cents


@pytest.mark.parametrize("text", ["-5", "−5", "(5.00)", "5.00-", "-$5", "$-5"])
def test_only_a_net_may_be_negative(text):
    assert read_cents(text, signed=True) == -500
    with pytest.raises(AmountError, match="negative"):
        read_cents(text)


@pytest.mark.parametrize(
    "text",
    [
        "0.001",
        "nan",
        "1€50",
        "40²",
        "inf",
        "",
        "ten",
        "1000000001",
        "1e999",
        "1,0000",
        "0,500",
        "1 2",
        "9" * 5000,
    ],
)
def test_bad_amounts(text):
    with pytest.raises(AmountError):
        read_cents(text)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1e9", 10**9),
        ("200_000", 200_000),
        ("200k", 200_000),
        ("10M", 10**7),
        ("1B", 10**9),
        ("1.5k", 1500),
    ],
)
def test_counts(text, count):
    assert read_count(text, what="rounds") == count


@pytest.mark.parametrize("text", ["0", "-1", "1.5", "1e16"])
def test_bad_counts(text):
    with pytest.raises(AmountError, match="whole number from 1"):
        read_count(text, what="rounds")


@pytest.mark.parametrize("reader", [read_cents, read_count])
def test_a_point_before_three_digits_is_refused(reader):
    with pytest.raises(AmountError, match=r"decimal point or a thousands mark\. Write 5000 or 5\."):
        reader("5.000", what="it")
    assert reader("1.500k", what="it") == reader(1500, what="it")


def test_a_programs_number_is_a_probability():
    assert {read_chance(value, what="it") for value in ("5%", "5", "0.05", 0.05)} == {
        Fraction(1, 20)
    }
    with pytest.raises(AmountError, match="above 0 and below 1"):
        read_chance(1.0, what="it")


def test_hours_at_a_pace():
    assert read_rounds(None, "2,5", "40") == 100
    with pytest.raises(AmountError, match="hours"):
        read_rounds(None, "0.001", "60")


@given(st.integers(-MAX_CENTS, MAX_CENTS), st.booleans())
def test_credits_round_trip(cents, grouped):
    assert read_cents(credits(cents, sign=True, grouped=grouped), signed=True) == cents


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "kept").write_text("old")
    with pytest.raises(FileError, match="disk full"), replacing(path, force=True) as scratch:
        scratch.write_text("new")
        raise OSError("disk full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
