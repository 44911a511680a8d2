import os
import subprocess
import sys

import numpy as np
import pytest

import threecard as tc
from threecard.core.progress import listening
from threecard.exact.fast import cache
from threecard.exact.fast.cache import cached_counts


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setenv("THREECARD_CACHE", str(tmp_path))

    def make():
        fetched.makes += 1
        return np.arange(5000)

    def fetched(key="one"):
        assert cached_counts("test", key, make).tolist() == list(range(5000))
        return fetched.makes

    fetched.makes = 0
    return fetched


def test_counts_are_made_once_for_each_key(fetch):
    assert [fetch(), fetch(), fetch("two"), fetch()] == [1, 1, 2, 2]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-50],
        lambda data: data[:9000] + b"!" + data[9001:],
        lambda data: data.replace(b"(5000,)", b"(1000,)"),
    ],
)
def test_a_damaged_file_is_made_again(fetch, tmp_path, damage):
    fetch()
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [fetch(), fetch()] == [2, 2]


def test_a_stale_file_is_made_again(fetch, tmp_path):
    fetch()
    (first,) = tmp_path.iterdir()
    fetch("two")
    next(file for file in tmp_path.iterdir() if file != first).replace(first)
    assert fetch() == 3


def test_an_unwritable_cache_costs_only_time(fetch, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("THREECARD_CACHE", str(tmp_path / "file" / "cache"))
    notices = []
    with listening(lambda text, _: notices.append(text)):
        assert [fetch(), fetch()] == [1, 2]
    assert "made again next time" in notices[0]


def test_the_folder_may_start_with_a_tilde(fetch, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("THREECARD_CACHE", "~/counts")
    assert [fetch(), fetch()] == [1, 1]
    assert [folder.name for folder in tmp_path.iterdir()] == ["counts"]


def test_beyond_its_size_the_files_used_longest_ago_go(fetch, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_CACHED_BYTES", int(2.5 * np.arange(5000).nbytes))
    (tmp_path / "somebody-elses.npz").write_bytes(bytes(cache.MOST_CACHED_BYTES))
    for second, key in enumerate(["one", "two"], 1):
        before = set(tmp_path.iterdir())
        fetch(key)
        os.utime((set(tmp_path.iterdir()) - before).pop(), (second, second))
    assert [fetch("one"), fetch("three"), fetch("one"), fetch("two")] == [2, 3, 3, 4]
    assert len(list(tmp_path.iterdir())) == 3
    assert (tmp_path / "somebody-elses.npz").exists()


REPRICE = """
import sys
import threecard as tc
from threecard.core import progress
progress._QUIET_SECONDS = -1
with progress.listening(lambda text, _: print(text)):
    tc.odds(tc.Rules.load('four-card', pays={'ante-bonus': '3-9-9'}))
print('numba' in sys.modules)
"""


def test_a_new_process_reprices_four_card_without_solving():
    tc.odds("four-card")
    tasks = subprocess.check_output([sys.executable, "-c", REPRICE], text=True)
    assert "Finding best play" in tasks
    assert "Solving" not in tasks
    assert tasks.endswith("\nFalse\n")  # nor is Numba loaded
