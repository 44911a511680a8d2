"""Users' files: whatever encoding they were saved in, and never left half written."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from threecard.core.errors import FileError, LimitError, quoted

MAX_TEXT_BYTES = 1_000_000
StrPath = str | os.PathLike[str]


def user_path(path: StrPath) -> Path:
    """Return the path with `~` expanded. `Path.expanduser` would raise on an unknown user."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextmanager
def file_errors(path: StrPath, doing: str) -> Iterator[None]:
    """Turn the operating system's refusal into our own error."""
    if "\0" in str(path):
        raise FileError(f"Cannot {doing} {quoted(path)}: that is not a file name.")
    try:
        yield
    except OSError as error:
        raise FileError(
            f"Cannot {doing} {str(path)[-200:]!r}: {error.strerror or error}."
        ) from None


def read_small_text(path: StrPath) -> str:
    with file_errors(path, "read"), user_path(path).open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise LimitError(f"{quoted(path)} is above the limit of 1 MB for a rule file or paytable.")
    return decode(data)


def decode(data: bytes) -> str:
    """Return the text of a file in UTF-8, in UTF-16 with its mark, or in Windows-1252."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup
    return text or ""


def require_small(text: str, what: str) -> None:
    if len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise LimitError(f"{what} is above the limit of 1 MB.")


@contextmanager
def replacing(path: StrPath, *, force: bool = False) -> Iterator[Path]:
    """Yield a scratch file that becomes `path` only if the block ends well.

    A file that is already there is refused, before the work and again after it, unless `force`.
    """
    with file_errors(path, "write"):
        target = user_path(path)
        if target.exists() and not target.is_file():
            # A pipe or a device cannot be swapped, and a folder fails when it is opened.
            yield target
            return
        target = target.resolve()
        _require_free(path, force=force)
        scratch = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
        scratch.touch()
        try:
            yield scratch
            _require_free(path, force=force)
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            with suppress(OSError):
                scratch.unlink()


def _require_free(path: StrPath, *, force: bool) -> None:
    if user_path(path).exists() and not force:
        raise FileError(
            f"{str(path)[-200:]!r} already exists. Choose another name, or replace it with --force "
            "(force=True in Python)."
        )


def as_cell_text(text: str) -> str:
    """Keep a spreadsheet from running a CSV cell as a formula."""
    is_a_formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return "'" + text if is_a_formula else text
