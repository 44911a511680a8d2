"""Results that print themselves. The words live in `present`, which registers them here."""

from functools import singledispatch


@singledispatch
def render(result: object, *, html: bool) -> str:
    raise NotImplementedError(f"No view is registered for {type(result).__name__}")


class Shown:
    """Base of the public results. Declare them with `repr=False`, or the dataclass overrides this."""

    def __repr__(self) -> str:
        return render(self, html=False)

    def _repr_html_(self) -> str:
        return render(self, html=True)
