"""Results that print themselves, and whose JSON is their own fields."""

from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass
from fractions import Fraction
from functools import cached_property, singledispatch
from typing import Any, TypeVar

T = TypeVar("T")


def internal(**options: Any) -> Any:
    """Declare a dataclass field that the JSON leaves out. It takes the options of `field`.

    Mypy takes this for a default value, so such fields come last.
    """
    return field(metadata={"internal": True}, **options)


def optional() -> Any:
    """Declare a dataclass field that defaults to None, and that the JSON then leaves out."""
    return field(metadata={"optional": True}, default=None)


class published(cached_property[T]):
    """A property that the JSON includes. It is computed once, when it is first asked for."""


def json_keys(kind: type) -> dict[str, bool]:
    """Return the keys in the JSON of a class's instances, each with whether it is optional."""
    keys = dict.fromkeys(getattr(kind, "_fields", ()), False)
    if is_dataclass(kind):
        for one in fields(kind):
            if "internal" not in one.metadata and not one.name.startswith("_"):
                keys[one.name] = "optional" in one.metadata
    for base in reversed(kind.__mro__):
        for name, member in vars(base).items():
            if isinstance(member, published):
                keys[name] = False
    return keys


@singledispatch
def as_json(value: object) -> Any:
    """Return a value as `json.dumps` takes it. An exact number becomes text.

    >>> as_json({5: (Fraction(402, 5525), None)})
    {'5': ['402/5525', None]}
    """
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if keys := json_keys(type(value)):
        return {
            key: as_json(getattr(value, key))
            for key, is_optional in keys.items()
            if not is_optional or getattr(value, key) is not None
        }
    if isinstance(value, tuple | list):
        return [as_json(item) for item in value]
    raise TypeError(f"{type(value).__name__} has no JSON. Mark the field that holds it internal().")


# Results are declared in layers below `present`, which therefore supplies these two from above.
@singledispatch
def whole_json(result: object) -> dict[str, Any]:
    """Return a result's JSON, with how its paytables were read and any warnings."""
    raise NotImplementedError


@singledispatch
def render(result: object, *, html: bool) -> str:
    """Return a result's view, as text or as HTML."""
    raise NotImplementedError


class Result:
    """The base of the public results. Declare each with `repr=False`, to keep this `__repr__`."""

    def to_dict(self) -> dict[str, Any]:
        """Return what the command prints with `--json`."""
        return whole_json(self)

    def __repr__(self) -> str:
        return render(self, html=False)

    def _repr_html_(self) -> str:
        return render(self, html=True)
