"""Imported first, so that the command loads quickly, and Ctrl-C meanwhile ends it without a traceback."""

import gc
import os
import sys
from types import TracebackType


def _quiet_on_ctrl_c(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if not issubclass(kind, KeyboardInterrupt):
        sys.__excepthook__(kind, error, trace)


_AS_SCRIPT = os.path.basename(sys.argv[0] if sys.argv else "").removesuffix(".exe") == "threecard"  # noqa: PTH119
if _AS_SCRIPT or sys.orig_argv[1:3] == [
    "-m",
    "threecard",
]:  # a program that imports us keeps its own settings
    sys.excepthook = _quiet_on_ctrl_c
    gc.set_threshold(
        200_000
    )  # loading makes many objects and little garbage, so the usual 700 only wastes time
