"""Imported first, so that Ctrl-C while the command is still loading ends it without a traceback."""

import os
import sys
from types import TracebackType


def _quiet_on_ctrl_c(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if not issubclass(kind, KeyboardInterrupt):
        sys.__excepthook__(kind, error, trace)


_AS_SCRIPT = os.path.basename(sys.argv[0] if sys.argv else "").removesuffix(".exe") == "threecard"  # noqa: PTH119
if _AS_SCRIPT or sys.orig_argv[1:3] == ["-m", "threecard"]:  # a program that imports us keeps its own hook
    sys.excepthook = _quiet_on_ctrl_c
