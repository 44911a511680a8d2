"""How large a log may be. One that is larger is refused before it is read."""

from threecard.core.errors import LimitError

MOST_ROWS = 5_000_000
MOST_BYTES = 500_000_000
MOST_COLUMNS = 256
LONGEST_LINE = 1 << 20  # bytes


def too_large() -> LimitError:
    return LimitError(
        f"A log may have {MOST_ROWS:,} rows and {MOST_BYTES // 10**6} MB. Split this one."
    )
