"""An error as a reply."""

from threecard.core.errors import StaleError, StoppedError, StoreError
from threecard.present.blocks import Json

_STATUS: dict[type, int] = {StaleError: 409, StoreError: 503, StoppedError: 503}


def refused(error: Exception) -> tuple[int, Json]:
    """Its status, and its body."""
    more = {
        key: value
        for key in ("field", "choices", "understood")
        if (value := getattr(error, key, None))
    }
    return _STATUS.get(type(error), 422), {
        "error": str(error).encode(errors="replace").decode(),
        **more,
    }
