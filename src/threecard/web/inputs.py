"""What requests carry. Rules arrive as text or by name, never as a path."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict, Field

from threecard.core.amounts import read_cents, read_pace
from threecard.core.errors import ThreecardError
from threecard.present.words import USUAL_PACE
from threecard.rules.games import ANTE
from threecard.rules.model import Rules
from threecard.rules.one_line import read_one_line, write_one_line
from threecard.rules.stakes import Stakes, read_stakes
from threecard.rules.strategy import OPTIMAL, Strategy, read_strategy
from threecard.store.saved_rules import saved_rules
from threecard.store.table import Table

T = TypeVar("T")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


Whole = Annotated[int, Field(strict=True)]


async def _table(request: Request) -> Table:
    table: Table = request.app.state.table
    return table


TheTable = Annotated[Table, Depends(_table)]


def find_rules(table: Table, text: str) -> Rules:
    """A saved set by its name, or rules on one line. Those take the name of a saved set that they equal."""
    saved = saved_rules(table.database)
    if named := next((rules for rules in saved if rules.name.casefold() == text.strip().casefold()), None):
        return named
    rules = read_one_line(text)
    return next((replace(rules, name=own.name) for own in saved if own == rules and "|" in text), rules)


class RulesBody(Body):
    rules: str = Field(
        "standard", description="A bundled or saved rule set, or rules on one line: `standard | ties=player`."
    )
    pays: dict[str, str] = Field({}, description="Paytables to replace, as `--pays` reads them.")
    set: dict[str, str] = Field({}, description="Rules to change, as `--set` reads them.")

    def load(self, table: Table) -> Rules:
        rules = find_rules(table, self.rules)
        changed = rules.change(pays=self.pays, set=self.set)
        return rules if changed == rules else find_rules(table, write_one_line(changed))


class FieldError(ThreecardError):
    """An error that a page shows beside one of its fields."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except FieldError:
        raise
    except ThreecardError as error:
        raise FieldError(str(error), field) from None


class Form:
    """A page's fields as they were typed, read by the same readers as the command line's options."""

    def __init__(self, table: TheTable, fields: dict[str, str]) -> None:
        self.table, self._fields = table, fields

    def __getitem__(self, name: str) -> str:
        return self._fields.get(name, "").strip()

    def read(self, name: str, reader: Callable[[str], T]) -> T:
        with blaming(name):
            return reader(self[name])

    def optional(self, name: str, reader: Callable[[str], T]) -> T | None:
        return self.read(name, reader) if self[name] else None

    @cached_property
    def rules(self) -> Rules:
        return self.read("rules", lambda text: find_rules(self.table, text or "standard"))

    @cached_property
    def stakes(self) -> Stakes:
        """Bets that the rules do not offer have no field on the page, so any left in a link are passed over."""
        written = [(bet, self[bet]) for bet in self.rules.bets if self[bet]]
        for bet, text in written:
            with blaming(bet):
                if read_cents(text, what="a stake"):
                    read_stakes(self.rules, [(bet, text)])
        with blaming(ANTE):
            return read_stakes(self.rules, written)

    @property
    def pace(self) -> Fraction:
        return self.read("pace", lambda text: read_pace(text or USUAL_PACE))

    def strategy(self, name: str = "strategy") -> Strategy:
        return self.read(name, lambda text: read_strategy(self.rules, text or OPTIMAL.name))


TheForm = Annotated[Form, Depends()]
