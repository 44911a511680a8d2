"""What requests carry. Rules arrive as text or by name, never as a path."""

import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict, Field

from threecard.analysis.lab.experiment import choose_seed
from threecard.core.amounts import read_cents, read_pace
from threecard.core.errors import LimitError, StoppedError, StoreError, ThreecardError
from threecard.core.names import normalize_name
from threecard.exact.policies import policy_for
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL, Strategy
from threecard.game.wager import ANTE
from threecard.present.words import USUAL_PACE
from threecard.table.store.saved_rules import saved_rules
from threecard.table.store.table import Table, check_name
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules, read_one_line
from threecard.text.rule_files.writing import write_one_line
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy

T = TypeVar("T")
# People may type what an empty field shows.
_WORDS_FOR_NOTHING = ("none", "nogoal", "random")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


Whole = Annotated[int, Field(strict=True)]


async def _table(request: Request) -> Table:
    table: Table = request.app.state.table
    return table


TheTable = Annotated[Table, Depends(_table)]


def find_rules(table: Table, text: str) -> Rules:
    """Return a saved set by name, or rules on one line. Changed rules take a saved twin's name."""
    saved = saved_rules(table.database)
    for own in saved:
        if own.name.casefold() == text.strip().casefold():
            return own
    rules = read_one_line(text)
    if "|" in text and rules in saved:
        return replace(rules, name=saved[saved.index(rules)].name)
    return rules


class RulesBody(Body):
    rules: str = Field(
        "standard",
        description="A bundled or saved rule set, or rules on one line: `standard | ties=player`.",
    )
    pays: dict[str, Any] = Field({}, description="Paytables to replace, as `--pays` reads them.")
    set: dict[str, Any] = Field({}, description="Rules to change, as `--set` reads them.")

    def load(self, table: Table) -> Rules:
        rules = find_rules(table, self.rules)
        changed = rules.change(pays=self.pays, set=self.set)
        return rules if changed == rules else find_rules(table, write_one_line(changed))


def page_rules(table: Table, text: str, name: str = "") -> Rules:
    """Return rules on one line, or a saved set. They go by `name` unless other rules have it."""
    try:
        rules = read_one_line(text or "standard")
    except ThreecardError:
        return find_rules(table, text)
    if not name:
        return rules
    for own in saved_rules(table.database):
        if own.name == name:
            return own if own == rules else rules
    return rules if name in BUNDLED else replace(rules, name=check_name(name), description="")


class FieldError(ThreecardError):
    """An error that a page shows beside one of its fields."""

    def __init__(self, error: ThreecardError, field: str) -> None:
        super().__init__(str(error))
        self.field = field
        self.choices = getattr(error, "choices", ())


@contextmanager
def attributed_to(field: str) -> Iterator[None]:
    """Have the page show any mistake that is found inside beside this field."""
    try:
        yield
    except (FieldError, StoppedError, StoreError):
        raise
    except ThreecardError as error:
        raise FieldError(error, field) from None


class Form:
    """A page's fields as they were typed. They are read as the command line's options are."""

    def __init__(self, table: TheTable, fields: dict[str, str]) -> None:
        self.table = table
        self.fields = fields

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def read(self, name: str, reader: Callable[[str], T]) -> T:
        with attributed_to(name):
            return reader(self[name])

    def optional(self, name: str, reader: Callable[[str], T]) -> T | None:
        if not self[name] or normalize_name(self[name]) in _WORDS_FOR_NOTHING:
            return None
        return self.read(name, reader)

    @cached_property
    def rules(self) -> Rules:
        return self.read("rules", lambda text: page_rules(self.table, text, self["set"]))

    def cents(self, name: str, what: str, *, signed: bool = False) -> int:
        return self.read(name, partial(read_cents, what=what, signed=signed))

    def seed(self, name: str) -> int:
        """Read a seed. An empty field gets a random one."""
        return choose_seed(self.optional(name, choose_seed))

    def stake(self, bet: str) -> int:
        return self.optional(f"bet.{bet}", partial(read_cents, what="a stake")) or 0

    @cached_property
    def stakes(self) -> Stakes:
        """The stakes on the bets on offer. A page also remembers stakes on other bets."""
        cents = {bet: stake for bet in self.rules.bets if (stake := self.stake(bet))}
        for bet, stake in cents.items():
            with attributed_to(f"bet.{bet}"):
                check_stakes(self.rules, {bet: stake})
        with attributed_to(f"bet.{self.rules.bets[0]}"):
            return check_stakes(self.rules, cents)

    @property
    def pace(self) -> Fraction:
        return self.read("pace", lambda text: read_pace(text or USUAL_PACE))

    def strategy(self, name: str = "strategy") -> Strategy:
        """Read a strategy and try it on every hand, so that an illegal raise marks its field."""
        if not self[name] or not self.rules.actions:
            return OPTIMAL
        with attributed_to(name):
            strategy = read_strategy(self.rules, self[name])
            if strategy.clauses:
                policy_for(self.rules, Stakes({ANTE: 100}), strategy)
            return strategy

    @property
    def seat(self) -> dict[str, Any]:
        """The rules, stakes and strategy, as the library's functions take them."""
        return {"rules": self.rules, "cents": self.stakes, "strategy": self.strategy().name}


TheForm = Annotated[Form, Depends()]


@asynccontextmanager
async def uploaded(request: Request, most_bytes: int) -> AsyncIterator[Path]:
    """Yield the request's body as a temporary file."""
    too_large = LimitError(
        f"The file is above the limit of {most_bytes // 10**6:,} MB. "
        "Split it, or use a smaller one."
    )
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        with path.open("wb") as file:
            async for part in request.stream():
                file.write(part)
                if file.tell() > most_bytes:
                    raise too_large
        yield path
