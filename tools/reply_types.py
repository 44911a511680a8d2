"""Writes the pages' reply types from the app's OpenAPI description: `make types`."""

import tempfile
from contextlib import closing
from typing import Any

from threecard.table.store.database import Database
from threecard.table.store.table import Table
from threecard.web.app import create_app
from threecard.web.pages import STATIC

TARGET = STATIC / "app" / "replies.d.ts"
_PLAIN = {
    "string": "string",
    "integer": "number",
    "number": "number",
    "boolean": "boolean",
    "null": "null",
}
Schema = dict[str, Any]


def _type_of(schema: Schema | bool, named: list[str]) -> str:
    """Return a schema as TypeScript, and add the names that it refers to to `named`."""
    if not isinstance(schema, dict) or not schema:
        return "unknown"
    if "$ref" in schema:
        named.append(schema["$ref"].rpartition("/")[2])
        return named[-1].partition("-")[0]
    if "anyOf" in schema:
        return " | ".join(_type_of(one, named) for one in schema["anyOf"])
    if "prefixItems" in schema:
        return f"[{', '.join(_type_of(one, named) for one in schema['prefixItems'])}]"
    if schema["type"] == "array":
        return f"Array<{_type_of(schema['items'], named)}>"
    if "properties" in schema:
        fields = []
        for name, one in schema["properties"].items():
            mark = "" if name in schema.get("required", ()) else "?"
            fields.append(f"  {name}{mark}: {_type_of(one, named)};\n")
        return "{\n" + "".join(fields) + "}"
    if schema["type"] == "object":
        return f"Record<string, {_type_of(schema.get('additionalProperties', True), named)}>"
    return _PLAIN[schema["type"]]


def reply_types() -> str:
    with tempfile.TemporaryDirectory() as folder, closing(Database(folder)) as database:
        description = create_app(Table(database), describe_pages=True).openapi()
    named: list[str] = []
    routes = []
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            content = route["responses"]["200"].get("content", {})
            schema = content.get("application/json", {}).get("schema", {})
            routes.append(f'  "{method.upper()} {path[1:]}": {_type_of(schema, named)};\n')
    types = {"Replies": "{\n" + "".join(routes) + "}"}
    # The list grows as it is read. FastAPI adds "-Input" or "-Output" to some names.
    for name in named:
        plain = name.partition("-")[0]
        if plain not in types:
            types[plain] = _type_of(description["components"]["schemas"][name], named)
    declared = "\n".join(f"export type {name} = {text};\n" for name, text in types.items())
    return f"// Written by `make types` from the OpenAPI description. Do not edit it.\n\n{declared}"


if __name__ == "__main__":
    TARGET.write_text(reply_types(), encoding="utf-8")
