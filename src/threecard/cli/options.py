"""The options that the commands share. Values stay text until our own readers have seen them."""

import re
from collections.abc import Sequence
from typing import Annotated

from typer import Option

from threecard.core.errors import PaytableError, quoted
from threecard.core.files import read_small_text
from threecard.rules.model import Rules, split_pair
from threecard.rules.settings import SETTINGS
from threecard.rules.stakes import Stakes, read_stakes

RulesOption = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="NAME|FILE",
        help="A bundled rule set (see 'threecard rules') or a TOML file. [default: standard]",
    ),
]
PaysOption = Annotated[
    list[str] | None,
    Option("--pays", metavar="BET=TEXT", help="Replace a paytable: pair-plus=1-4-6-30-40, or BET=@FILE. Repeatable."),
]
SetOption = Annotated[
    list[str] | None,
    Option(
        "--set", metavar="KEY=VALUE", help=f"Change a rule, as in ties=player. Repeatable. Keys: {', '.join(SETTINGS)}."
    ),
]
BetOption = Annotated[
    list[str] | None,
    Option("--bet", metavar="BET=CREDITS", help="A stake: ante=10 or pair-plus=2.50. Repeatable. [default: ante=1]"),
]
StrategyOption = Annotated[
    str,
    Option(
        "--strategy",
        metavar="S",
        help="optimal, always, mimic, the weakest hand to play (Q-6-4), or for Four Card, simple.",
    ),
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
RoundsOption = Annotated[str | None, Option("--rounds", metavar="N", help="How many rounds: 180, 200k, 1e9.")]
HoursOption = Annotated[str | None, Option("--hours", metavar="H", help="Hours of play, in place of --rounds.")]
PaceOption = Annotated[str, Option("--pace", metavar="N", help="Rounds an hour.")]
SeedOption = Annotated[
    str | None, Option("--seed", metavar="S", help="A whole number that makes the deals repeatable.")
]
PlotOption = Annotated[str | None, Option("--plot", metavar="FILE.html", help="Also write the charts to a web page.")]
DataOption = Annotated[
    str | None, Option("--data", metavar="DIR", help="The folder for the table's database. [default: your data folder]")
]


def load_rules(source: str | None, pays: Sequence[str] | None, changes: Sequence[str] | None) -> Rules:
    tables = [split_pair(text, "pair-plus=1-4-6-30-40") for text in pays or ()]
    return Rules.load(
        "standard" if source is None else source,
        pays=[(bet, _paytable_text(bet, text)) for bet, text in tables],
        set=[split_pair(text, "ties=player") for text in changes or ()],
    )


def _paytable_text(bet: str, text: str) -> str:
    if re.fullmatch(r"[^@\n]+\.(txt|csv|tsv|md)", text):
        raise PaytableError(f"{quoted(text)} looks like a file. To read it, write {quoted(f'{bet}=@{text}')}.")
    return read_small_text(text[1:]) if text.startswith("@") else text


def load_stakes(rules: Rules, bets: Sequence[str] | None) -> Stakes | None:
    return read_stakes(rules, [split_pair(text, "ante=10") for text in bets]) if bets else None
