"""Counts that are slow to make, kept in the user's cache folder. Deleting the folder loses nothing but time."""

import hashlib
import os
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from threecard.core.errors import FileError
from threecard.core.files import file_errors, replacing, user_path
from threecard.core.progress import announce
from threecard.lookup.hands import Array

MOST_CACHED_BYTES = 300_000_000  # beyond this, the files used longest ago are deleted


def cache_folder() -> Path:
    return user_path(
        os.environ.get("THREECARD_CACHE")
        or platformdirs.user_cache_dir("threecard", appauthor=False)
    )


def cached_arrays(name: str, key: str, make: Callable[[], list[Array]]) -> list[Array]:
    """What `make` returns. `key` must say all that it depends on; a missing, damaged or stale file is made again."""
    path = cache_folder() / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.npz"
    if (arrays := _read(path, key)) is not None:
        with suppress(OSError):
            path.touch()
        return arrays
    arrays = make()
    try:
        with file_errors(path.parent, "create"):
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, *arrays, key=np.array(key), count=np.array(len(arrays)))
    except FileError as error:
        announce(f"{error} The counts will be made again next time.")
    _trim(path.parent)
    return arrays


def _trim(folder: Path) -> None:
    with suppress(OSError):
        ours = [
            file for file in folder.glob("*.npz") if re.fullmatch(r"[\w-]+-[0-9a-f]{16}", file.stem)
        ]
        room = MOST_CACHED_BYTES
        for file in sorted(ours, key=lambda file: -file.stat().st_mtime):
            room -= file.stat().st_size
            if room < 0:
                file.unlink()


def _read(path: Path, key: str) -> list[Array] | None:
    try:
        with zipfile.ZipFile(path) as archive:
            if str(_member(archive, "key")) != key:
                return None
            return [_member(archive, f"arr_{at}") for at in range(_member(archive, "count"))]
    except (
        Exception
    ):  # damage can surface as nearly any error, and the remedy is always to count again
        return None


def _member(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(f"{name}.npy") as file:
        array: Array = np.lib.format.read_array(file)
        file.read()  # reaching the end is what checks the checksum
    return array
