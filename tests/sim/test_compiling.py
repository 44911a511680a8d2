"""The kernels' disk cache, with a small kernel in a new process each time."""

import os
import subprocess
import sys

import pytest

KERNEL = """
from threecard.sim.kernels.compiling import compiled
from helper import STEP

@compiled
def stepped(number):
    return number + STEP

print(stepped(1), "cached" if stepped.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "kernel.py").write_text(KERNEL)
    (tmp_path / "helper.py").write_text("STEP = 1")
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    return lambda: subprocess.check_output(
        [sys.executable, "-B", tmp_path / "kernel.py"], text=True, env=env
    ).strip()


@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbc", 100)])
@pytest.mark.slow
def test_a_damaged_file_is_compiled_again(run, tmp_path, suffix, kept):
    run()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept])
    assert [run(), run()] == ["2 compiled", "2 cached"]


def test_a_change_in_a_file_beside_the_kernel_is_noticed(run, tmp_path):
    assert run() == "2 compiled"
    (tmp_path / "helper.py").write_text("STEP = 5")
    assert run() == "6 compiled"
