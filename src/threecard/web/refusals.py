"""An error as a reply."""

from threecard.core.errors import StaleError, StoppedError, StoreError
from threecard.present.blocks import Json

_STATUS: dict[type, int] = {StaleError: 409, StoreError: 503, StoppedError: 503}


def error_text(error: object) -> str:
    """Return a message that JSON can carry, even if it quotes half of a surrogate pair."""
    return str(error).encode(errors="replace").decode()


def refused(error: Exception) -> tuple[int, Json]:
    """Return the status and the body of the reply to an error."""
    body: Json = {"error": error_text(error)}
    for key in ("field", "choices", "understood"):
        if value := getattr(error, key, None):
            body[key] = value
    return _STATUS.get(type(error), 422), body
