"""What typed and pasted pays have in common: the bet that they make, and an unknown line."""

from dataclasses import replace

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import listed
from threecard.game.wager import JACKPOT, Pay, Wager
from threecard.text.notation.hand_names import misspelling
from threecard.text.paytables.lines import Paytable


def with_pays(table: Paytable, pays: dict[str, Pay], notes: list[str]) -> Wager:
    """Return the bet with these pays. A progressive keeps its jackpot if they leave that out."""
    has_a_share = any(pay.meter_share for pay in pays.values())
    if table.bet.progressive and table.one_more and not has_a_share:
        pays = {table.one_more: JACKPOT} | pays
    return replace(
        table.with_pays(pays), notes=tuple(f"{table.bet.title} {note}" for note in notes)
    )


def unknown_line(table: Paytable, label: str) -> PaytableError:
    """Return the refusal of a name that no line of the bet can have."""
    meant = misspelling(label, table.labels)
    hint = f" Did you mean {table.title(meant)!r}?" if meant else ""
    choices = listed(map(table.title, table.keys), "or")
    error = PaytableError(
        f"{quoted(label)} is not a line of {table.bet.title}.{hint} "
        f"Use {choices}; or remove that line."
    )
    error.understood = {meant: ""} if meant else None
    return error
