"""One error for each kind of mistake. A message names the value, the cause and a cure."""

from collections.abc import Iterator
from contextlib import contextmanager


class ThreecardError(ValueError):
    """Something the user can put right. Anything else that escapes is a bug."""

    part = ""  # the place inside a written bet, such as `when-0`


class CardError(ThreecardError):
    """Cards that cannot be read."""


class DealError(CardError):
    """Cards that cannot have been dealt: a card twice, or a hand of the wrong size."""


class AmountError(ThreecardError):
    """An amount or a count that cannot be read or is out of range."""


class RulesError(ThreecardError):
    """A rule, rule file or strategy that cannot be read or is not supported."""


class PaytableError(RulesError):
    """A paytable that cannot be read."""

    # The pay of each line of a paste, or empty text where that is in doubt.
    understood: dict[str, str] | None = None


class ChoiceError(PaytableError):
    """Text that holds several paytables. Each of `choices` reads as one of them."""

    def __init__(self, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.choices = choices


class BetError(ThreecardError):
    """A bet or action that the rules or the table do not allow."""


class StackError(BetError):
    """Bets that a seat's stack or the banker's cannot cover."""

    field = "stack"  # which tells a page to offer a way on


class LimitError(ThreecardError):
    """Work too large to finish in reasonable time or memory."""


class StoppedError(ThreecardError):
    """Work that was stopped, because whoever asked for it no longer waits."""


class FileError(ThreecardError):
    """A file that cannot be read or written."""


class StaleError(ThreecardError):
    """A request made for a table that has since moved on."""


class StoreError(ThreecardError):
    """A database that is newer than this program, damaged or unwritable."""


class ClusterError(ThreecardError):
    """A cluster that cannot be reached or cannot do the work."""


def quoted(value: object) -> str:
    """Return a user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "that number"
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any of our errors raised inside."""
    try:
        yield
    except ThreecardError as error:
        error.args = (f"{place}: {error}",)
        raise
