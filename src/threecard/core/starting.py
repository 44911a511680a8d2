"""Imported first, so that the command loads quickly and Ctrl-C meanwhile gives no traceback."""

import gc
import sys
from pathlib import Path
from types import TracebackType


def _quiet_on_ctrl_c(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if not issubclass(kind, KeyboardInterrupt):
        sys.__excepthook__(kind, error, trace)


_AS_SCRIPT = bool(sys.argv) and Path(sys.argv[0]).name in ("threecard", "threecard.exe")
# A program that imports the package keeps its own settings.
if _AS_SCRIPT or sys.orig_argv[1:3] == ["-m", "threecard"]:
    sys.excepthook = _quiet_on_ctrl_c
    # Loading makes many objects and little garbage, so the usual 700 only wastes time.
    gc.set_threshold(200_000)
