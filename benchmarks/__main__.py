"""Runs the benchmarks, or the groups named: `make bench ARGS="dealing exact"`."""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import dealing, exact, server, site, tools
from benchmarks.measure import ROOT, Baseline

GROUPS = {
    "dealing": dealing.dealing,
    "exact": exact.exact,
    "tools": tools.tools,
    "server": server.server,
    "site": site.site,
}


def main() -> None:
    names = sys.argv[1:] or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"No such group: {', '.join(unknown)}. Use {', '.join(GROUPS)}.")
    compileall.compile_dir(ROOT / "src", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["THREECARD_CACHE"] = folder
        baseline = Baseline(Path(folder))
        print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
        print("| Work | Measured | Target | |\n|---|---|---|---|")
        for name in names:
            for row in GROUPS[name](baseline):
                verdict = {None: "", True: "met", False: "MISSED"}[row.met]
                print(f"| {row.work} | {row.measured} | {row.target} | {verdict} |", flush=True)


main()
