"""Counts that are slow to make are kept in the user's cache folder, which is safe to delete.

That saves every later answer about Four Card Poker two seconds.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from threecard.core.errors import FileError
from threecard.core.files import file_errors, replacing, user_path
from threecard.core.progress import announce
from threecard.lookup.hands import Array

# Beyond this, the files that were used longest ago are deleted.
MOST_CACHED_BYTES = 300_000_000
_DIGEST_LENGTH = 16


def cache_folder() -> Path:
    usual = platformdirs.user_cache_dir("threecard", appauthor=False)
    return user_path(os.environ.get("THREECARD_CACHE") or usual)


def cached_counts(name: str, key: str, make: Callable[[], Array]) -> Array:
    """Return what `make` does. `key` must say all that this depends on.

    A file that is missing, damaged or stale is made again.
    """
    digest = hashlib.sha256(key.encode()).hexdigest()[:_DIGEST_LENGTH]
    path = cache_folder() / f"{name}-{digest}.npz"
    # Damage can surface as nearly any error, and the remedy is always to count again.
    with suppress(Exception), path.open("rb") as file, np.load(file) as kept:
        if kept.zip.testzip() is None:
            with suppress(OSError):
                path.touch()
            return np.asarray(kept[digest])
    counts = make()
    try:
        with file_errors(path.parent, "create"):
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, force=True) as scratch, scratch.open("wb") as out:
            np.savez(out, allow_pickle=False, **{digest: counts})
    except FileError as error:
        announce(f"{error} The counts will be made again next time.")
    with suppress(OSError):
        _trim(path.parent)
    return counts


def _trim(folder: Path) -> None:
    ours = folder.glob(f"*-{'[0-9a-f]' * _DIGEST_LENGTH}.npz")
    room = MOST_CACHED_BYTES
    for file in sorted(ours, key=os.path.getmtime, reverse=True):
        room -= file.stat().st_size
        if room < 0:
            file.unlink()
