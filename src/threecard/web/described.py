"""Describes a result's JSON for `/openapi.json`, from the result's own class."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from types import GenericAlias, UnionType
from typing import Any, NotRequired, Union, get_args, get_origin, get_type_hints

from typing_extensions import TypedDict

from threecard.core.shown import json_keys
from threecard.game.settle import Stakes
from threecard.text.rule_files.rules import Rules

# What `to_dict` adds to a result that has rules.
_READING = {"paytables_read": dict[str, dict[str, str]], "warnings": list[str]}


@cache
def described(kind: type, *, whole: bool = True) -> Any:
    """Return the model of `to_dict()` for that class, or if not `whole` that of `as_json`."""
    hints = get_type_hints(kind)
    keys = {}
    for key, is_optional in json_keys(kind).items():
        hint = hints.get(key) or get_type_hints(getattr(kind, key).func)["return"]
        keys[key] = NotRequired[_json_type(hint)] if is_optional else _json_type(hint)
    if whole and "rules" in hints:
        keys |= _READING
    model = TypedDict(kind.__name__, keys)  # type: ignore[misc]
    model.__doc__ = kind.__doc__
    return model


def _json_type(hint: Any) -> Any:
    """Return the type of what `as_json` makes of a value of type `hint`."""
    origin = get_origin(hint)
    parts = get_args(hint)
    if hint in (Fraction, Rules):
        return str
    if hint == Stakes:
        return dict[str, int]
    if origin in (Union, UnionType):
        return reduce(or_, map(_json_type, parts))
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return GenericAlias(dict, (str, _json_type(parts[1])))
    if isinstance(origin, type) and issubclass(origin, Sequence):
        return GenericAlias(list, _json_type(parts[0]))
    if isinstance(hint, type) and json_keys(hint):
        return described(hint, whole=False)
    return hint
