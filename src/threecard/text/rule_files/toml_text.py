"""This module reads TOML as people paste it, within bounds on its size."""

import re
import tomllib
from typing import Any

from threecard.core.errors import LimitError, RulesError
from threecard.core.files import require_small

# The time and memory that tomllib takes grow with the square of a dotted key's depth.
_DEEPEST_KEY = 8
_STRINGS = re.compile(
    r'"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|"(?:\\.|[^"\\\n])*+"?|\'[^\'\n]*+\'?|#.*'
)
_LONGEST_BARE_VALUE = 100


def read_toml(text: str) -> dict[str, Any]:
    require_small(text, "The rule file")
    # Text copied from a page may have no-break spaces, and a code fence around it.
    lines = text.lstrip("\ufeff").replace("\xa0", " ").splitlines()
    plain = "\n".join("" if line.startswith("```") else line for line in lines)
    _require_plain_shape(plain)
    try:
        return tomllib.loads(plain)
    except (ValueError, RecursionError) as error:
        hint = ""
        if "\0" in text:
            hint = " It holds zero bytes, as UTF-16 with no mark does. Save it as UTF-8."
        elif re.search("[“”‘’]", text):
            hint = " Use straight quotes, not curly ones."
        elif "value" in str(error):
            hint = ' A word or a paytable needs quotes, as in ties = "player".'
        raise RulesError(f"This is not valid TOML: {str(error)[:200]}.{hint}") from None


def _require_plain_shape(text: str) -> None:
    outside_strings = _STRINGS.sub("s", text)
    for part in re.split(r"[\n,=]", outside_strings):
        if part.count(".") > _DEEPEST_KEY:
            raise LimitError(
                f"A key may have {_DEEPEST_KEY} dots, and one here has {part.count('.'):,}."
            )
    if max(map(len, re.findall(r"\w+", outside_strings)), default=0) > _LONGEST_BARE_VALUE:
        raise LimitError(
            f"A key or a number may have {_LONGEST_BARE_VALUE} characters, and one here has more."
        )
