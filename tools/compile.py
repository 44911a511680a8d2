"""Run under Pyodide by compile.mjs, to pack Python's own library and the engine, stage by stage.

A stage holds what the engine imports to get that far, as bytecode, which saves seconds. The last also holds the rest of
the packages, as source, which is smaller.
"""

import gzip
import io
import json
import marshal
import re
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_UNCHECKED = b"\1\0\0\0" + bytes(
    8
)  # the rest of a bytecode file's header: there is no source to check it against
_READ_THEIR_OWN_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")
_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# Each is imported apart in the browser, and a move may come between two.
IMPORTS = {
    "counting": ["numpy", "threecard.exact.pricing", "threecard.exact.advice"],
    "app": [
        *(
            "asyncio",
            "pydantic_core",
            "pydantic.fields",
            "pydantic.main",
            "starlette.applications",
            "jinja2",
        ),
        *(
            "fastapi",
            "threecard.analysis.odds.cost",
            "threecard.api",
            "threecard.web.table_api",
            "threecard.web.odds_api",
        ),
        *("threecard.web.odds_panels", "threecard.web.app"),
    ],
}
_NEVER_USED = re.compile(
    r"pydoc|_pyrepl|unittest|xmlrpc|wsgiref|multiprocessing|curses|dbm|venv|[bp]db|doctest|(imap|smtp|ftp|pop|plist)lib|"
    r"pickletools|optparse|mailbox|modulefinder|_pydatetime|_pyio|trace\.|c?[pP]rofile|pstats|"
    r"encodings/(?!__init__|aliases|utf_|ascii|latin_1|cp437|cp1252|idna|punycode|(raw_)?unicode_escape)"
)


def _imported() -> set[str]:
    found = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {name.removeprefix(f"{_LIBRARY}/").removeprefix("/engine/") for name in found}


def _pack(target: str, files: dict[str, bytes], compiled: set[str]) -> None:
    """As one gzipped zip, which is smaller than a zip of compressed files, and which the browser itself inflates."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py") and name in compiled and name not in _READ_THEIR_OWN_SOURCE:
                ours = name.startswith(
                    ("threecard", "numpy", "fastapi", "pydantic", "pyodide", "_pyodide")
                )
                level = 0 if ours else 2  # which drops docstrings
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content)
    Path(f"/files/{target}.bin").write_bytes(gzip.compress(packed.getvalue(), 6, mtime=0))


def _play(engine: object) -> None:
    """The first stage's work, so that what it imports on the way is in it."""
    bets = json.dumps({"round": 1, "bets": {"1": {"ante": 1000}}})
    for route, body in (("GET api/v1/rules", ""), ("POST api/v1/table/deal", bets)):
        engine.move(route, body, lambda *_: True)  # type: ignore[attr-defined]
    assert "numpy" not in sys.modules, "the table must not need NumPy before a decision"


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append("/engine")
    with zipfile.ZipFile(_LIBRARY) as archive:
        library = {
            name: archive.read(name)
            for name in archive.namelist()
            if not _NEVER_USED.match(name) and name[-1] != "/"
        }
    files = {
        str(file.relative_to("/engine")): file.read_bytes()
        for file in Path("/engine").rglob("*")
        if file.is_file()
    }
    engine = import_module("threecard.web.in_browser").Engine("/table")
    engine.open()
    _play(engine)
    table = _imported() | {"encodings/cp437.py", "encodings/utf_8_sig.py"}
    for module in IMPORTS["counting"]:
        import_module(module)
    engine.count_ahead()
    counting = _imported()
    engine.start_the_app()
    used = _imported()

    def take(source: dict[str, bytes], names: set[str], *folders: str) -> dict[str, bytes]:
        return {
            name: source.pop(name)
            for name in list(source)
            if name in names or name.startswith(folders)
        }

    def packages(names: set[str]) -> list[str]:
        """Of the library. A package is found in one place only, so it goes there whole."""
        return [f"{name.split('/')[0]}/" for name in names & set(library) if "/" in name]

    _pack("library", take(library, table, *packages(table)), used)
    _pack("table", take(files, table, "threecard/text/rule_files/bundled/"), used)
    needed = take(library, counting, *packages(counting))
    _pack(
        "counting",
        needed
        | take(
            files,
            counting,
            "threecard/exact/",
            "threecard/lookup/",
            "platformdirs/",
            "numpy/_core/",
            "numpy/lib/",
        ),
        used,
    )
    _pack("app", library | files, used)
    Path("/files/imports.json").write_text(json.dumps(IMPORTS))


if __name__ == "__main__":
    main()
