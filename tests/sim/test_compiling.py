"""The kernels' disk cache, with a new process for each run."""

import os
import shutil
import subprocess
import sys

import pytest

from threecard.sim.kernels import compiling

pytestmark = pytest.mark.slow

SMALL_KERNEL = """
from compiling import compiled
from helper import STEP

@compiled
def stepped(number):
    return number + STEP

print(stepped(1), "cached" if stepped.stats.cache_hits else "compiled")
"""
A_SHOE = """
import threecard as tc
from threecard.analysis.lab.experiment import Experiment
from threecard.game.settle import Stakes

dealer = Experiment(tc.Rules.load("standard | decks=6"), Stakes({"prime": 100}), []).dealer
dealer.prepare(10**9, wait=True)
print(type(dealer._kernel).__name__)
"""


def printed(cache, *words):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-B", *words], text=True, env=environment)


def test_a_change_in_a_file_beside_the_kernel_is_noticed(tmp_path):
    shutil.copy(compiling.__file__, tmp_path)
    (tmp_path / "kernel.py").write_text(SMALL_KERNEL)
    said = []
    for step in (1, 1, 5):
        (tmp_path / "helper.py").write_text(f"STEP = {step}")
        said.append(printed(tmp_path / "cache", tmp_path / "kernel.py").strip())
    assert said == ["2 compiled", "2 cached", "6 compiled"]


def test_a_damaged_cache_is_compiled_again(tmp_path):
    assert printed(tmp_path, "-c", A_SHOE) == "ScalarDealer\n"
    (index,) = tmp_path.rglob("*deal_cells*.nbi")
    index.write_bytes(b"")
    assert printed(tmp_path, "-c", A_SHOE) == "ScalarDealer\n"
    assert index.read_bytes()
