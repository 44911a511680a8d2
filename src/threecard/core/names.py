"""Names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from threecard.core.errors import RulesError, ThreecardError, quoted

Changes = Mapping[str, object] | Iterable[tuple[str, object]]


def normalize_name(text: str) -> str:
    """Keep the letters and digits in lower case, so that `Pair_Plus` equals `pair plus`."""
    if text.isascii() and (plain := text.replace("-", "")).isalnum():  # as nearly every name is
        return plain.lower()
    return re.sub(
        r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold().replace("+", "plus")
    )


def slug(text: str) -> str:
    """Turn a title such as `Bad Beat` into `bad-beat`."""
    return "-".join(re.findall(r"[^\W_]+", text.casefold()))


def one_line(value: object) -> str:
    """Return a name or a title on one line, safe to show anywhere."""
    return " ".join(printable(unicodedata.normalize("NFC", str(value))).split())


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join items as `a, b and c`."""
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
    """Return the choice that `text` names.

    Anything else is refused, with a suggestion and with the choices `shown`, or else all of them.
    """
    names = list(choices)
    known = {
        normalize_name(alias): name for alias, name in (aliases or {}).items() if name in names
    }
    known |= {normalize_name(name): name for name in names}
    key = normalize_name(str(text))
    if key in known:
        return known[key]
    meant = _slip_for(key[:80], known)
    hint = f" Did you mean {known[meant]!r}?" if meant else ""
    raise error(f"{quoted(text)} is not {what}.{hint} Use {listed(shown or names, 'or')}.")


def _slip_for(key: str, known: Iterable[str]) -> str | None:
    """Find a name at most two letters off. One that only shares a word means something else."""
    for close in difflib.get_close_matches(key, list(known), n=1, cutoff=0.6):
        shared = sum(
            block.size for block in difflib.SequenceMatcher(None, key, close).get_matching_blocks()
        )
        if max(len(key), len(close)) - shared <= 2:
            return close
    return None


def printable(text: str) -> str:
    """Replace control characters, so that the text cannot drive a terminal or corrupt a file.

    The zero-width joiner stays, since emoji and some scripts need it.
    """
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable() or character in "\n\u200d":
        return character
    return " " if character.isspace() else "?"


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, such as `1 round` or `2,000 rounds`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    """Give the text a capital first letter, and leave the rest untouched."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    """Lower the first letter, unless the first word has other capitals, as `A-K-Q` does."""
    first = text.partition(" ")[0]
    return text[:1].lower() + text[1:] if first[1:].islower() or first == "A" else text


def named(
    changes: Changes, choices: Iterable[str], *, what: str, aliases: Mapping[str, str] | None = None
) -> dict[str, object]:
    """Return `changes` under their proper names. One that is given twice is refused."""
    found: dict[str, object] = {}
    for key, value in as_pairs(changes):
        name = pick(key, choices, what=what, error=RulesError, aliases=aliases)
        if name in found:
            raise RulesError(f"{name} is given twice. Give it once.")
        found[name] = value
    return found


def as_pairs(changes: Changes) -> list[tuple[str, object]]:
    try:
        pairs = list(changes.items() if isinstance(changes, Mapping) else changes)
        if not isinstance(changes, str) and not any(isinstance(pair, str) for pair in pairs):
            return [(str(key), value) for key, value in pairs]
    except (TypeError, ValueError):
        pass
    raise RulesError(
        f"{quoted(changes)} is not a mapping. Give names and values, as in {{'ties': 'player'}}."
    )


def split_pair(text: str, example: str) -> tuple[str, str]:
    """Return the two sides of `NAME=VALUE`."""
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise RulesError(f"{quoted(text)} needs a name, '=' and a value, as in {example}.")
    return name.strip(), value.strip()
