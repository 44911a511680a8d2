"""Rule sets that the user has saved by name."""

from dataclasses import replace

from threecard.core.errors import RulesError, quoted
from threecard.table.store.database import Database
from threecard.table.store.records import stored_rules
from threecard.table.store.table import check_name
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import write_rules


def saved_rules(database: Database) -> list[Rules]:
    """Return the saved rule sets, in order of name."""
    with database.reading() as sql:
        rows = sql.execute("SELECT toml FROM saved_rules ORDER BY name")
        return [stored_rules(toml) for (toml,) in rows]


def save_rules(database: Database, name: str, rules: Rules, *, update: bool = False) -> Rules:
    """Save rules and return them under their new name.

    Other rules of that name, in any letter case, are replaced only with `update`. A saved set may
    share its name with a bundled one, but not with `standard`, which every request defaults to.
    """
    name = check_name(name)
    if name.casefold() == BUNDLED[0] or "|" in name:
        raise RulesError(
            f"{quoted(name)} is the default rule set's name, or has a '|'. Choose another."
        )
    description = "" if rules.rule_set else rules.description
    named = replace(rules, name=name, description=description)
    with database.writing() as sql:
        for other, toml in sql.execute("SELECT name, toml FROM saved_rules").fetchall():
            if other.casefold() != name.casefold():
                continue
            if stored_rules(toml) == rules:
                return stored_rules(toml)
            if not update:
                raise RulesError(
                    f"Other rules are saved as {quoted(other)}. "
                    "Choose another name, or update those."
                )
            sql.execute("DELETE FROM saved_rules WHERE name = ?", (other,))
        sql.execute("INSERT INTO saved_rules VALUES (?, ?)", (name, write_rules(named)))
    return named


def forget_rules(database: Database, name: str) -> None:
    """Delete a saved rule set. The rounds that were dealt under it keep their own copy."""
    with database.writing() as sql:
        if not sql.execute("DELETE FROM saved_rules WHERE name = ?", (name,)).rowcount:
            raise RulesError(f"No rules are saved as {quoted(name)}.")
