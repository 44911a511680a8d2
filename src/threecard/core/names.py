"""Names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from threecard.core.errors import ThreecardError, quoted


def squash(text: str) -> str:
    """Letters and digits only, in lower case, so that `Pair_Plus` and `pair plus` compare equal."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold().replace("+", "plus"))


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *head, tail = list(items) or ["none"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def pick(
    text: object,
    choices: Iterable[str],
    *,
    what: str,
    error: type[ThreecardError],
    aliases: Mapping[str, str] | None = None,
    shown: Iterable[str] | None = None,
) -> str:
    """The choice that `text` names. A near miss is refused with a suggestion and the choices `shown` (or all)."""
    names = list(choices)
    known = {squash(alias): name for alias, name in (aliases or {}).items() if name in names}
    known |= {squash(name): name for name in names}
    key = squash(str(text))
    if key in known:
        return known[key]
    close = difflib.get_close_matches(key[:80], known, n=1, cutoff=0.6)
    hint = f" Did you mean {known[close[0]]!r}?" if close else ""
    raise error(f"{quoted(text)} is not {what}.{hint} Use {listed(shown or names, 'or')}.")


def printable(text: str) -> str:
    """`text` with control characters replaced, so that it cannot drive a terminal or corrupt a file.

    The zero-width joiner stays, since emoji and some scripts need it.
    """
    return "".join(c if c.isprintable() or c in "\n\u200d" else " " if c.isspace() else "?" for c in text)


def counted(count: int, noun: str) -> str:
    """`1 round`, `2,000 rounds`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    """`text` with a capital first letter and the rest untouched."""
    return text[:1].upper() + text[1:]
