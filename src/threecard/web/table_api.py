"""The table, its history and the saved rule sets."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from threecard.exact.advice import Advice
from threecard.present.blocks import Json
from threecard.present.views.table import round_json, rule_sets_json, table_json
from threecard.present.views.table_replies import RoundJson, RuleSets, TableJson
from threecard.table.store.history import round_log, settled_rounds, top_ups
from threecard.table.store.saved_rules import forget_rules, save_rules, saved_rules
from threecard.web.described import described
from threecard.web.inputs import Body, RulesBody, TheTable, Whole, find_rules
from threecard.web.work import WATCHED

router = APIRouter(tags=["table"])

# This is above any round's number, and within SQLite's integers.
_NO_ROUND = 2**62


class Changes(Body):
    rules: str | None = Field(
        None, description="A bundled or saved rule set, or rules on one line."
    )
    seats: Whole | None = None
    names: dict[int, str] | None = Field(None, description="By seat.")
    banker: Whole | None = None
    bank_rotates: StrictBool | None = None


class Deal(Body):
    round: Whole = Field(
        description="The table's `next_round`. The same deal sent again changes nothing."
    )
    bets: dict[int, dict[str, Whole]] = Field(
        description="Cents, by seat and bet.", examples=[{1: {"ante": 1000}}]
    )
    fingerprint: str | None = Field(
        None, description="Deal only if these are still the table's rules."
    )


class Decision(Body):
    round: Whole
    seat: Whole
    action: str = Field(examples=["play"])


class Restart(Body):
    round: Whole = Field(
        description="The table's `next_round`, so that a late retry cannot undo later rounds."
    )


class NewStack(Restart):
    seat: Whole


class TopUp(TypedDict):
    """A new stack that one seat took."""

    before_round: int
    sitting: int
    name: str
    cents: int


class History(TypedDict):
    """Settled rounds, and the new stacks that single seats took among and since them."""

    rounds: list[RoundJson]
    top_ups: list[TopUp]


class NamedRules(RulesBody):
    name: str


@router.get("/table")
def read_table(table: TheTable) -> TableJson:
    """The rules, the stacks, and the round on the felt."""
    return table_json(table.state())


@router.patch("/table")
def change_table(table: TheTable, body: Changes) -> TableJson:
    """Change the rules, the seats or the bank, between rounds."""
    rules = None if body.rules is None else find_rules(table, body.rules)
    return table_json(table.configure(rules=rules, **body.model_dump(exclude={"rules"})))


@router.post("/table/deal", dependencies=WATCHED)
def deal(table: TheTable, body: Deal) -> TableJson:
    """Take the bets and deal. A round with no Ante is settled at once."""
    return table_json(table.deal(body.round, body.bets, fingerprint=body.fingerprint))


@router.post("/table/decision", dependencies=WATCHED)
def decide(table: TheTable, body: Decision) -> TableJson:
    """Fold or play. The last decision settles the round. One sent again changes nothing."""
    return table_json(table.decide(body.round, body.seat, body.action))


@router.post("/table/restart")
def start_again(table: TheTable, body: Restart) -> TableJson:
    """Give every seat a new stack. The history stays."""
    return table_json(table.start_again(body.round))


@router.post("/table/top-up")
def top_up(table: TheTable, body: NewStack) -> TableJson:
    """Add a new stack to one seat's. The same request sent again changes nothing."""
    return table_json(table.top_up(body.round, body.seat))


@router.get("/table/advice", response_model=described(Advice))
def read_advice(table: TheTable) -> Json:
    """The exact value of each action for the seat to act."""
    return table.advice().to_dict()


@router.get("/history")
def read_history(
    table: TheTable,
    before: Annotated[int, Query(ge=1, description="Only rounds with a lower number.")] = _NO_ROUND,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
) -> History:
    """Settled rounds under `rounds`, the newest first."""
    records = settled_rounds(table.database, before=before, limit=limit)
    first = records[-1].round.number if records else 0
    taken = top_ups(table.database, first, min(before, _NO_ROUND) - 1)
    return {"rounds": list(map(round_json, records)), "top_ups": taken}


@router.get("/history.csv", response_class=StreamingResponse)
def export_history(table: TheTable) -> StreamingResponse:
    """Every settled round, as the round log that `threecard audit` reads."""
    headers = {"Content-Disposition": 'attachment; filename="threecard-rounds.csv"'}
    return StreamingResponse(round_log(table.database), media_type="text/csv", headers=headers)


@router.get("/rules")
def list_rules(table: TheTable) -> RuleSets:
    """The bundled and the saved rule sets, under `rule_sets`."""
    return rule_sets_json(saved_rules(table.database))


@router.post("/rules")
def save(table: TheTable, body: NamedRules) -> RuleSets:
    """Save rules by name, and list the rule sets."""
    save_rules(table.database, body.name, body.load(table))
    return list_rules(table)


@router.delete("/rules")
def forget(table: TheTable, name: str) -> RuleSets:
    """Delete a saved rule set, and list the rest."""
    forget_rules(table.database, name)
    return list_rules(table)
