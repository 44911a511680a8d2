"""Results that print themselves. Their words and JSON live in `present`, which registers them here."""

from functools import singledispatch
from typing import Any


@singledispatch
def render(result: object, *, html: bool) -> str:
    raise NotImplementedError(f"No view is registered for {type(result).__name__}")


@singledispatch
def as_json(result: object) -> dict[str, Any]:
    raise NotImplementedError(f"No JSON is registered for {type(result).__name__}")


class Result:
    """Base of the public results. Declare them with `repr=False`, or the dataclass overrides this."""

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return as_json(self)

    def __repr__(self) -> str:
        return render(self, html=False)

    def _repr_html_(self) -> str:
        return render(self, html=True)
