// Runs pytest under Pyodide: node under_pyodide.mjs ROOT PACKAGES TEST_TOOLS ARGUMENTS...
import { loadPyodide } from "pyodide";

const [root, packages, tools, ...words] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1", PYTHONDONTWRITEBYTECODE: "1" } });
for (const [place, folder] of Object.entries({ root, packages, tools })) pyodide.mountNodeFS(`/${place}`, folder);
pyodide.globals.set("words", pyodide.toPy(words));
process.exitCode = pyodide.runPython(`
import os, sys
from unittest.mock import MagicMock
os.chdir("/root")
sys.path += ["/root/src", "/packages", "/tools"]
# These have compiled parts, for another machine. No test that is run here uses them.
sys.modules |= {"numba": None, "hypothesis": MagicMock()}
import pytest
int(pytest.main(["--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler", *words]))
`);
