"""Run under Pyodide by compile.mjs, to pack Python's own library and the engine, stage by stage.

A stage holds what the engine imports to get that far, as bytecode, which saves seconds. The last
stage also holds the rest of the packages, as source, which is smaller.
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
from typing import Any

Files = dict[str, bytes]

# The header of a bytecode file that has no source to be checked against.
_HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)
_READ_THEIR_OWN_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")
_READ_THEIR_DOCSTRINGS = ("threecard", "numpy", "fastapi", "pydantic", "pyodide", "_pyodide")
_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# The browser imports these one at a time, so that a move may come between any two.
IMPORTS = {
    "counting": ["numpy", "threecard.exact.pricing", "threecard.exact.advice"],
    "app": [
        "asyncio",
        "pydantic_core",
        "pydantic.fields",
        "pydantic.main",
        "starlette.applications",
        "jinja2",
        "fastapi",
        "threecard.api",
        "threecard.web.table_api",
        "threecard.web.odds_api",
        "threecard.web.app",
    ],
}
_COUNTING_FOLDERS = (
    "threecard/exact/",
    "threecard/lookup/",
    "platformdirs/",
    "numpy/_core/",
    "numpy/lib/",
)
_NEVER_USED = re.compile(
    r"pydoc|_pyrepl|unittest|xmlrpc|wsgiref|multiprocessing|curses|dbm|venv|[bp]db|doctest|"
    r"(imap|smtp|ftp|pop|plist)lib|pickletools|optparse|mailbox|modulefinder|_pydatetime|_pyio|"
    r"trace\.|c?[pP]rofile|pstats|encodings/(?!__init__|aliases|utf_|ascii|latin_1|cp437|cp1252|"
    r"idna|punycode|(raw_)?unicode_escape)"
)


def _imported() -> set[str]:
    """The files of all the modules that have been imported so far."""
    found = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {name.removeprefix(f"{_LIBRARY}/").removeprefix("/engine/") for name in found}


def _bytecode(name: str, source: bytes) -> bytes:
    optimize = 0 if name.startswith(_READ_THEIR_DOCSTRINGS) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return _HEADER + marshal.dumps(code)


def _pack(stage: str, files: Files, compiled: set[str]) -> None:
    """Write a stage as one gzipped zip, which is smaller than a zip of compressed files."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py") and name in compiled and name not in _READ_THEIR_OWN_SOURCE:
                archive.writestr(zipfile.ZipInfo(f"{name}c"), _bytecode(name, content))
            else:
                archive.writestr(zipfile.ZipInfo(name), content)
    Path(f"/files/{stage}.bin").write_bytes(gzip.compress(packed.getvalue(), 6, mtime=0))


def _take(files: Files, names: set[str], folders: tuple[str, ...]) -> Files:
    """Remove and return the files that have these names or are in these folders."""
    taken = [name for name in files if name in names or name.startswith(folders)]
    return {name: files.pop(name) for name in taken}


def _take_from_library(library: Files, names: set[str]) -> Files:
    """Python looks for a package in one place only, so each is taken whole."""
    packages = {name.partition("/")[0] for name in names & set(library) if "/" in name}
    return _take(library, names, tuple(f"{package}/" for package in packages))


def _deal(engine: Any) -> None:
    """Do the first stage's work, so that whatever it imports on the way is in that stage."""
    bets = json.dumps({"round": 1, "bets": {"1": {"ante": 1000}}})
    for route, body in (("GET api/v1/rules", ""), ("POST api/v1/table/deal", bets)):
        reply = engine.move(route, body, lambda *_: True)
        assert engine.status == 200, reply
    assert "numpy" not in sys.modules, "the table must not need NumPy before a decision"


def _read_library() -> Files:
    with zipfile.ZipFile(_LIBRARY) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        return {name: archive.read(name) for name in names if not _NEVER_USED.match(name)}


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append("/engine")
    library = _read_library()
    files = {
        str(file.relative_to("/engine")): file.read_bytes()
        for file in Path("/engine").rglob("*")
        if file.is_file()
    }

    engine = import_module("threecard.web.in_browser").Engine("/table")
    engine.open()
    _deal(engine)
    table = _imported() | {"encodings/cp437.py", "encodings/utf_8_sig.py"}
    # The rule sets and other data are small, and any move may read them.
    table |= {name for name in files if name.startswith("threecard/") and name.endswith(".toml")}
    for module in IMPORTS["counting"]:
        import_module(module)
    engine.count_ahead()
    counting = _imported()
    for module in IMPORTS["app"]:
        import_module(module)
    engine.start_the_app()
    used = _imported()

    _pack("library", _take_from_library(library, table), used)
    _pack("table", _take(files, table, ()), used)
    for_counting = _take_from_library(library, counting) | _take(files, counting, _COUNTING_FOLDERS)
    _pack("counting", for_counting, used)
    _pack("app", library | files, used)
    Path("/files/imports.json").write_text(json.dumps(IMPORTS))


if __name__ == "__main__":
    main()
