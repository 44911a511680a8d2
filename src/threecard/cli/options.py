"""The options that the commands share. Values stay text until our own readers have seen them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import Signature, signature
from typing import Annotated, Any

from typer import Option

from threecard.cli.output import make_console, print_json
from threecard.core.errors import PaytableError, quoted
from threecard.core.files import read_small_text
from threecard.core.names import normalize_name, split_pair
from threecard.game.settle import Stakes
from threecard.present.blocks import Block, Detail, Json, Text, flatten
from threecard.present.render.terminal import draw
from threecard.present.views.reading import reading_view
from threecard.text.rule_files.catalogue import USUAL_BETS
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.seat.choices import read_stakes

RoundsOption = Annotated[
    str | None, Option("--rounds", metavar="N", help="How many rounds: 180, 200k, 1e9.")
]
HoursOption = Annotated[
    str | None, Option("--hours", metavar="H", help="Hours of play, in place of --rounds.")
]
PaceOption = Annotated[str, Option("--pace", metavar="N", help="Rounds an hour.")]
SeedOption = Annotated[
    str | None,
    Option("--seed", metavar="S", help="A whole number that makes the deals repeatable."),
]
ThreadsOption = Annotated[
    str | None,
    Option("--threads", metavar="T", help="It never changes the counts. [default: every core]"),
]
PlotOption = Annotated[
    str | None, Option("--plot", metavar="FILE.html", help="Also write the charts to a web page.")
]
ForceOption = Annotated[bool, Option("--force", help="Replace a file that already exists.")]
DataOption = Annotated[
    str | None,
    Option(
        "--data",
        metavar="DIR",
        help="The folder for the table's database. [default: your data folder]",
    ),
]

_RULES = Option(
    "--rules",
    metavar="NAME|FILE",
    help="A bundled rule set (see 'threecard rules'), a TOML file, or rules on one line. "
    "[default: standard]",
)
_PAYS = Option(
    "--pays",
    metavar="BET=TEXT",
    help="Replace a paytable: pair-plus=1-4-6-30-40, or BET=@FILE. Repeatable.",
)
_SET = Option(
    "--set",
    metavar="KEY=VALUE",
    help=f"Change a rule, as in ties=player. Repeatable. Keys: {', '.join(SETTINGS)}.",
)
_BET = Option(
    "--bet",
    metavar="BET=CREDITS",
    help="A stake: ante=10 or pair-plus=2.50. Repeatable. [default: ante=1]",
)
_STRATEGY = Option(
    "--strategy",
    metavar="S",
    help="optimal, chart, always, mimic, simple (Four Card), the weakest hand to play (Q-6-4, or "
    "a score), or conditions: \"play if player >= 'pair'\". [default: optimal]",
)
_JSON = Option("--json", help="Print one JSON object and nothing else.")
_DETAIL = Option("--detail", help="Also print the tables behind the answer.")

NO_STAKES = ("bets", "strategy_text")
Command = Callable[..., None]


@dataclass(frozen=True)
class Given:
    """The options that commands share. Each is read when it is first asked for."""

    source: Annotated[str | None, _RULES] = None
    pays: Annotated[list[str] | None, _PAYS] = None
    changes: Annotated[list[str] | None, _SET] = None
    bets: Annotated[list[str] | None, _BET] = None
    strategy_text: Annotated[str | None, _STRATEGY] = None
    as_json: Annotated[bool, _JSON] = False
    detail: Annotated[bool, _DETAIL] = False

    @property
    def names_rules(self) -> bool:
        return bool(self.source is not None or self.pays or self.changes)

    @cached_property
    def rules(self) -> Rules:
        tables = [split_pair(text, "pair-plus=1-4-6-30-40") for text in self.pays or ()]
        return Rules.load(
            "standard" if self.source is None else self.source,
            pays=[(bet, _paytable_text(bet, text)) for bet, text in tables],
            set=[split_pair(text, "ties=player") for text in self.changes or ()],
        )

    @property
    def typed_paytables(self) -> list[str]:
        """The bets that `--pays` names."""
        names = {normalize_name(text.partition("=")[0]) for text in self.pays or ()}
        return [
            bet
            for bet in self.rules.wagers
            if not names.isdisjoint(map(normalize_name, (bet, *USUAL_BETS.get(bet, ()))))
        ]

    def stakes_under(self, rules: Rules) -> Stakes | None:
        if not self.bets:
            return None
        return read_stakes(rules, [split_pair(text, "ante=10") for text in self.bets])

    @property
    def cents(self) -> Stakes | None:
        return self.stakes_under(self.rules)

    @property
    def strategy(self) -> str:
        return "optimal" if self.strategy_text is None else self.strategy_text

    def show(
        self,
        shape: Callable[[], Json],
        view: Callable[[], Sequence[Block]],
        *,
        check: Sequence[str] = (),
        as_read: bool = False,
    ) -> None:
        """Print a result as JSON, or as its view under any warnings about the user's bets.

        The bets in `check` are looked at even if the user did not change them. The paytables as
        they were read follow the answer if there is a warning, or with `as_read` or `--detail`.
        """
        if self.as_json:
            print_json(shape())
            return
        reading = reading_view(self.rules, typed=self.typed_paytables, check=check)
        warnings = [block for block in reading if isinstance(block, Text)]
        tables: list[Block] = [block for block in reading if block not in warnings]
        if not as_read and not warnings:
            tables = [Detail(tables)]
        self.print([*warnings, *view(), *tables])

    def print(self, blocks: Sequence[Block]) -> None:
        """Draw the blocks, and say so if `--detail` would add to them."""
        shown = list(flatten(blocks, detail=self.detail))
        if len(shown) < len(list(flatten(blocks))):
            shown.append(Text("Add --detail for the tables behind this.", "note"))
        draw(make_console(), shown)


def with_shared_options(*, but: Sequence[str] = ()) -> Callable[[Command], Command]:
    """Give a command the options of `Given`, `but` for some, and pass it those as one argument."""
    # A command that prints no result has no details either.
    left_out = (*but, "detail") if "as_json" in but else but
    shared = [one for one in signature(Given).parameters.values() if one.name not in left_out]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**options: Any) -> None:
            given = Given(**{one.name: options.pop(one.name) for one in shared})
            command(given, **options)

        # Typer finds a command's options in its signature and annotations.
        _, *own = signature(command).parameters.values()
        vars(run)["__signature__"] = Signature(own + shared)
        run.__annotations__ = {one.name: one.annotation for one in own + shared}
        return run

    return decorate


def _paytable_text(bet: str, text: str) -> str:
    """Return the value of a `--pays`, or the text of the file that it names after an `@`."""
    if re.fullmatch(r"[^@\n]{1,500}\.(txt|csv|tsv|md)", text):
        raise PaytableError(
            f"{quoted(text)} looks like a file. To read it, write {quoted(f'{bet}=@{text}')}."
        )
    return read_small_text(text[1:]) if text.startswith("@") else text
