"""Rule sets that the user has saved by name."""

from dataclasses import replace

from threecard.core.errors import RulesError, quoted
from threecard.core.names import normalize_name
from threecard.table.store.database import Database
from threecard.table.store.records import stored_rules
from threecard.table.store.table import check_name
from threecard.text.rule_files.catalogue import BUNDLED, RESERVED_NAMES
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import write_rules


def saved_rules(database: Database) -> list[Rules]:
    with database.reading() as sql:
        return [
            stored_rules(row[0])
            for row in sql.execute("SELECT toml FROM saved_rules ORDER BY name")
        ]


def save_rules(database: Database, name: str, rules: Rules, *, update: bool = False) -> Rules:
    """Other rules of that name are replaced only with `update`."""
    name = check_name(name)
    named = replace(
        rules, name=name, description="" if rules.name in BUNDLED else rules.description
    )
    with database.writing() as sql:
        saved = sql.execute("SELECT name, toml FROM saved_rules").fetchall()
        other, toml = next(
            (row for row in saved if row["name"].casefold() == name.casefold()), (None, "")
        )
        if other is None and (
            normalize_name(name) in map(normalize_name, RESERVED_NAMES) or "|" in name
        ):
            raise RulesError(
                f"{quoted(name)} is a bundled rule set's name, or has a '|'. Choose another."
            )
        if other is not None and stored_rules(toml) == rules:
            return stored_rules(toml)
        if other is not None and not update:
            raise RulesError(
                f"Other rules are saved as {quoted(other)}. Choose another name, or update those."
            )
        sql.execute("DELETE FROM saved_rules WHERE name = ?", (other,))
        sql.execute("INSERT INTO saved_rules VALUES (?, ?)", (name, write_rules(named)))
    return named


def forget_rules(database: Database, name: str) -> None:
    """Rounds dealt under them keep their own copy."""
    with database.writing() as sql:
        if not sql.execute("DELETE FROM saved_rules WHERE name = ?", (name,)).rowcount:
            raise RulesError(f"No rules are saved as {quoted(name)}.")
