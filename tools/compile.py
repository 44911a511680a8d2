"""Run under Pyodide by compile.mjs, to pack the engine and Python's own library.

What every start imports is packed as bytecode, which saves seconds. The rest stays as source, which is smaller.
"""

import importlib
import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_UNCHECKED = b"\1\0\0\0" + bytes(8)  # the rest of a bytecode file's header: there is no source to check it against
_READ_THEIR_OWN_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")


def pack(files: Iterable[tuple[str, bytes]], folder: str, target: str) -> None:
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files:
            if name.endswith(".py") and f"{folder}/{name}" in imported and name not in _READ_THEIR_OWN_SOURCE:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.append("/engine")
    importlib.import_module("threecard.web.in_browser").Engine("/table")
    found = (file for file in sorted(Path("/engine").rglob("*")) if file.is_file())
    pack(((str(file.relative_to("/engine")), file.read_bytes()) for file in found), "/engine", "/files/engine.zip")
    path = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(path) as library:
        pack(((name, library.read(name)) for name in library.namelist()), path, "/files/pyodide/python_stdlib.zip")
